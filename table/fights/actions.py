"""Groups of foes: their coming and going, their wounds, and the start and end of a fight."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.changes.perform import Action, Change
from campaigns.foes.queries import groups_here, prepared_for
from campaigns.foes.staging import send_off, set_fighting, tell_screens
from campaigns.models import FoeGroup, Scene
from campaigns.models.prep.foes import MAX_MEMBERS
from campaigns.people.actions import Blow
from rules.common.adjustments import adjusted, within
from rules.common.inputs import Count, Filled, Input, Key, Line, Name, Prose
from rules.common.refusal import Refusal, invalid
from rules.common.revising import Revising
from rules.engine.dice import DamageDice
from rules.games import GAMES
from table.fights.queries import find_group
from table.fights.threats import find_threat, group_of
from table.sessions.actions import PassPartyTime

MAX_GROUPS = 30  # in one scene

Members = Annotated[int, Field(ge=1, le=MAX_MEMBERS)]
Hp = Annotated[int, Field(ge=1, le=999)]


def log_foes(change: Change, text: str, detail: str = "", *, quiet: bool = False) -> None:
    change.log(text, kind="foes", detail=detail, audience="gm", quiet=quiet)


def bring_in(change: Change, group: FoeGroup, count: int, hidden: bool, scene_id: str | None) -> tuple[FoeGroup, str]:
    """Puts foes on stage, or in a scene's prep. Returns their group, and the words for the log."""
    scene = Scene.objects.find(change.seat, scene_id) if scene_id else None
    group.count, group.revealed, group.scene = count, not hidden, scene
    group.state = FoeGroup.State.PREPARED if scene else FoeGroup.State.HERE
    text = f"Added {group.label}{f' to {scene.name}' if scene else ''}{', in secret' if hidden else ''}."
    there = prepared_for(change.seat, scene) if scene else groups_here(change.seat)
    # On a line of their own, reinforcements would make a second "Deckhand 1".
    if alike := next((one for one in there if _are_alike(one, group) and one.count + count <= MAX_MEMBERS), None):
        group = change.watch(alike)
        group.resize(group.count + count)
        change.save(group)
    elif len(there) >= MAX_GROUPS:
        raise Refusal(f"A scene holds {MAX_GROUPS} groups at most. Take one out first.", 413)
    else:
        change.create(group)
    if not scene:
        set_fighting(change, True)
    if group.is_public:
        tell_screens(change)
    return group, text


def _are_alike(one: FoeGroup, other: FoeGroup) -> bool:
    names = ("name", "revealed", "hp_max", "armor", "damage", "piercing", "tags", "moves", "block")
    return all(getattr(one, name) == getattr(other, name) for name in names)


class NewFoes(Input):
    """A stock or kept threat. It comes on stage, which starts a fight, or is prepared in `scene`."""

    threat: Key
    count: Members = 1
    hidden: bool = Field(False, description="Keeps them off the players' screens and out of their log.")
    scene: Key | None = None


class AddFoes(Action, NewFoes):
    type: Literal["add_foes"] = "add_foes"
    gm_only = True

    def apply(self, change: Change) -> None:
        threat = find_threat(change.seat, self.threat)
        group, text = bring_in(change, group_of(threat), self.count, self.hidden, self.scene)
        change.log(text, kind="foes", data={"foes": group.id}, audience="gm", quiet=True)


class GroupAction(Action):
    gm_only = True
    group: Key

    def load(self, change: Change) -> FoeGroup:
        return change.watch(find_group(change.seat, self.group))


class FoeChanges(Input):
    """What is left out stays as it was, and so do wounds."""

    name: Annotated[Name, Filled] | None = None
    plural: Name | None = None
    look: Line | None = None
    impulse: Line | None = None
    moves: Prose | None = None
    tags: Line | None = None
    notes: Prose | None = None
    attack: Name | None = None
    damage: DamageDice | None = None
    revealed: bool | None = None
    count: Members | None = None
    hp_max: Hp | None = None
    armor: Count | None = None
    piercing: Count | None = None


class EditFoes(GroupAction, FoeChanges, Revising):
    type: Literal["edit_foes"] = "edit_foes"

    def apply(self, change: Change) -> None:
        group = self.load(change)
        shown = _shown(group)
        texts = {"name": Name, "plural": Name, "look": Line, "impulse": Line, "moves": Prose, "tags": Line}
        for name, kind in {**texts, "notes": Prose, "attack": Name, "damage": DamageDice}.items():
            setattr(group, name, self.revised(name, getattr(group, name), getattr(self, name), kind))
        for name in ("revealed", "hp_max", "armor", "piercing"):
            if (value := getattr(self, name)) is not None:
                setattr(group, name, value)
        group.resize(self.count or group.count)
        change.save(group)
        done = {True: "Revealed", False: "Hid", None: "Changed"}[self.revealed]
        log_foes(change, f"{done} {group.label}.", quiet=True)
        if _shown(group) != shown:
            tell_screens(change)


def _shown(group: FoeGroup) -> tuple[object, ...]:
    """All that the players' screens show of a group."""
    return (group.name, group.title, group.standing) if group.is_public else ()


class RemoveFoes(GroupAction):
    type: Literal["remove_foes"] = "remove_foes"

    def apply(self, change: Change) -> None:
        group = self.load(change)
        if group.is_public:
            tell_screens(change)
        if group.state == FoeGroup.State.PREPARED:
            change.delete(group)
        else:
            send_off(change, group)
        log_foes(change, f"Took {group.label} out of the scene.", quiet=True)


class MemberAction(GroupAction):
    member: Members = Field(1, description="Which of the group, counting from 1.")


def move_member_hp(change: Change, group: FoeGroup, member: int, amount: int) -> str:
    """Heals one of a watched group, or below 0 hurts it, and says how it went."""
    if group.state != FoeGroup.State.HERE:
        raise Refusal(f"Stage the scene first: {group.title} can't be hurt or healed in the prep.")
    if member not in group.members:
        raise invalid(f"There is no {group.name} {member}.", "member")
    before, shown, lost = group.members[member], _shown(group), group.lost.get(str(member), 0)
    # A lower maximum can leave more lost than there is to lose.
    excess = max(0, lost - group.hp_max) if amount > 0 else 0
    asked = within(-amount - excess, 0, group.hp_max, ("hp_max",))
    change.note_adjustment(group, ("lost", str(member)), asked)
    group.lost = {**group.lost, str(member): adjusted(lost, asked)}
    change.save(group)
    if _shown(group) != shown:
        tell_screens(change)
    return f"{GAMES[change.campaign.game].manifest.words.health} {before} to {group.members[member]}."


class HarmFoe(MemberAction, Blow):
    """Deals damage to one of a group."""

    type: Literal["harm_foe"] = "harm_foe"
    in_api = True

    def apply(self, change: Change) -> None:
        group = self.load(change)
        name, was_standing = group.member_name(self.member), group.standing
        harm, dealt = self.against(name, group.armor)
        moved = move_member_hp(change, group, self.member, -harm)
        if group.standing < was_standing:
            log_foes(change, f"{name} is down.", f"{dealt} {moved}")
        else:
            log_foes(change, dealt, moved)


class HealFoe(MemberAction):
    type: Literal["heal_foe"] = "heal_foe"
    in_api = True
    amount: Count

    def apply(self, change: Change) -> None:
        group = self.load(change)
        moved = move_member_hp(change, group, self.member, self.amount)
        log_foes(change, f"{group.member_name(self.member)} heals {self.amount}.", moved)


class StartFight(Action):
    """Shows the numbers of everyone on stage, on the GM's table."""

    type: Literal["start_fight"] = "start_fight"
    gm_only = in_api = True

    def apply(self, change: Change) -> None:
        set_fighting(change, True)
        log_foes(change, "A fight begins.", quiet=True)


class EndFight(Action):
    """Ends what lasts for a fight on every sheet. Groups with nobody standing leave the scene."""

    type: Literal["end_fight"] = "end_fight"
    gm_only = in_api = True

    def apply(self, change: Change) -> None:
        if not change.campaign.fighting:
            raise Refusal("The fight is over already.")
        for group in groups_here(change.seat):
            if not group.standing:
                send_off(change, group)
        set_fighting(change, False)
        PassPartyTime(event="fight_end").apply(change)
