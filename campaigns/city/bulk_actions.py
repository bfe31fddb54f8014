"""One action on many rows of the list. It is one entry, so one undo takes it all back."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.changes.perform import Action, Change
from campaigns.changes.visibility import reveal_of
from campaigns.city import facts
from campaigns.models import Profile, Subject, Whereabouts
from campaigns.models.audience import Readers
from campaigns.people.creation import profile_of
from campaigns.people.fields import MAX_TAGS, join_tags
from campaigns.people.queries import by_name, cast
from campaigns.reveals.actions import Characters, readers_named
from campaigns.reveals.audiences import addressed, log_waiting, set_audience
from rules.common.inputs import Key, Name
from rules.common.refusal import Refusal, invalid

MAX_ROWS = 100
_DONE = {
    "reveal": "Revealed",
    "hide": "Hid",
    "tag": "Tagged",
    "untag": "Took a tag from",
    "status": "Set the status of",
    "move": "Moved",
    "join": "Enlisted",
    "delete": "Deleted",
}


class ChangeMany(Action):
    """Does one thing to up to 100 NPCs, places and factions. If any is refused, nothing changes."""

    type: Literal["change_many"] = "change_many"
    in_api = True
    gm_only = True
    ids: Annotated[list[Key], Field(max_length=MAX_ROWS)] = []
    verb: Literal["reveal", "hide", "tag", "untag", "status", "move", "join", "delete"]
    # For `reveal`: the characters who join the audience, or everyone if there are none.
    to: Characters = []
    with_whereabouts: bool = False
    # The tag or the status.
    text: Name = ""
    # The place to move to, or the faction to join.
    target: Key = ""

    def apply(self, change: Change) -> None:
        subjects = by_name(cast(change.seat).filter(pk__in=self.ids))
        if not self.ids:
            raise invalid("Tick at least one row first.", "ids")
        if len(subjects) < len(set(self.ids)):
            raise Refusal("One of those has been deleted or merged. Nothing was changed, so tick them again.", 404)
        if self.verb in ("tag", "untag") and not Profile(tags=self.text).tag_list:
            raise invalid("Type the tag.", "text")
        whom = subjects[0].title + (f" and {len(subjects) - 1} more" if subjects[1:] else "")
        change.log(f"{_DONE[self.verb]} {whom}.", kind="person", audience="gm")
        for subject in subjects:
            self._change(change, change.watch(subject))

    def _change(self, change: Change, subject: Subject) -> None:
        if subject.is_public and self.verb in ("hide", "delete"):
            facts.tell_everyone(change)
        match self.verb:
            case "reveal":
                self._reveal(change, subject)
            case "hide":
                set_audience(change, subject, Readers())
            case "delete":
                change.delete(subject)
            case "move":
                facts.move(change, subject, facts.find_kind(change.seat, self.target, "place", "target"), "target")
            case "join":
                faction = facts.find_kind(change.seat, self.target, "faction", "target")
                facts.join(change, subject, faction, field="target")
            case _:
                self._write(change, profile_of(change, subject))

    def _reveal(self, change: Change, subject: Subject) -> None:
        """Reveal a subject with no cards, since a player would have to close each one."""
        readers, before = readers_named(change, self.to or "all"), subject.readers
        set_audience(change, subject, before | readers)
        if learned := subject.readers.beyond(before):
            change.log_also(**reveal_of(subject), **addressed(learned))
            log_waiting(change, subject, before)
        if self.with_whereabouts and (where := Whereabouts.objects.filter(subject=subject).first()):
            was_public = where.is_public
            set_audience(change, where, where.chosen | readers)
            if where.is_public and not was_public:
                facts.tell_everyone(change)

    def _write(self, change: Change, profile: Profile) -> None:
        typed = {tag.casefold(): tag for tag in Profile(tags=self.text).tag_list}
        held = {tag.casefold(): tag for tag in profile.tag_list}
        if self.verb == "status":
            profile.status = self.text
        elif self.verb == "untag":
            profile.tags = ", ".join(tag for folded, tag in held.items() if folded not in typed)
        else:
            new = [tag for folded, tag in typed.items() if folded not in held]
            profile.tags = join_tags(profile.tags, ",".join(new))
            if len(profile.tag_list) < len(held) + len(new):
                raise invalid(f"The tags of {profile.subject.title} would run past {MAX_TAGS} characters.", "text")
        change.save(profile)
