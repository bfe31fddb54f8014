"""What the GM does from the table: secret dice, a character's blow, an NPC's attack, and the to-do list."""

from random import SystemRandom
from typing import Annotated, Literal

from pydantic import Field

from campaigns import topics
from campaigns.changes.perform import Action, Change
from campaigns.models import Entry, Profile, Subject, Todo
from campaigns.people.actions import HarmPerson
from characters.sheet.actions import OnSheet
from rules.common.inputs import Count, Filled, Key, Line, Name
from rules.common.refusal import Refusal, invalid
from rules.engine.actions.details import TALENTS, AddLine
from rules.engine.dice import blow, throw
from rules.games import GAMES


class RollInSecret(Action):
    type: Literal["roll_in_secret"] = "roll_in_secret"
    gm_only = True
    dice: Annotated[Name, Filled]

    def apply(self, change: Change) -> None:
        thrown = throw(self.dice, SystemRandom())
        text = f"{change.seat.name} rolled {thrown.notation} in secret: {thrown.total}"
        change.log(text, kind="dice", data={"public": thrown.as_data()["public"]}, audience="gm")


class DealBlow(HarmPerson):
    """Deals a log entry's damage to an NPC. `times` is how often the GM's screen knew it to have been dealt."""

    type: Literal["deal_blow"] = "deal_blow"  # type: ignore[assignment]
    in_api = False
    entry: Key
    times: Count = 0

    def apply(self, change: Change) -> None:
        blow = change.watch(Entry.objects.find(change.seat, self.entry))
        if blow.undone or "damage" not in blow.data or blow.data["damage"]["amount"] != self.amount:
            raise Refusal("That roll has been changed or undone since. Look at it in the log again.")
        if len(blow.dealt_to) > self.times:
            raise Refusal("That damage has just been dealt. To deal it once more, open it from the log again.")
        super().apply(change)
        blow.dealt_to = {**blow.dealt_to, change.entry.id: self.subject}
        change.save(blow, (topics.entry(blow.id),))


class Attack(Action):
    """An NPC deals its damage to a character. `amount` stands in for its dice."""

    type: Literal["attack"] = "attack"
    gm_only = True
    subject: Key
    character: Key
    amount: Count | None = None
    ignores_armor: bool = False
    cover: int = Field(0, ge=0, le=2)  # the character's, in a game that has it

    def apply(self, change: Change) -> None:
        attacker = Subject.objects.find(change.seat, self.subject)
        profile = Profile.objects.filter(subject=attacker).first() or Profile()
        if self.amount is None and not profile.damage:
            raise invalid(f"{attacker.title} has no damage written down. Say how much.", "amount")
        amount = blow(profile.damage, SystemRandom()) if self.amount is None else self.amount
        hit = GAMES[change.campaign.game].hit(amount, profile.piercing, self.ignores_armor, self.cover)
        OnSheet(character=self.character, action=hit).apply(change)
        # Everyone reads this entry, so it gives neither a hidden name nor the attacker's dice.
        who = attacker.title if attacker.revealed else "Something"
        change.entry.detail = f"{who} hit for {amount}. {change.entry.detail}".strip()
        if attacker.revealed:
            change.entry.data["attacker"] = attacker.id


class TodoAction(Action):
    gm_only = True
    todo: Key

    def tick(self, change: Change) -> Todo:
        todo = change.watch(Todo.objects.find(change.seat, self.todo))
        if todo.done:
            raise Refusal("That is already done.")
        todo.done = True
        change.save(todo)
        return todo


class FinishTodo(TodoAction):
    type: Literal["finish_todo"] = "finish_todo"

    def apply(self, change: Change) -> None:
        change.log(f"Done: {self.tick(change).text}", kind="todo", audience="gm", quiet=True)


class WriteTalent(TodoAction):
    """Pays a talent that is owed, by writing it onto the sheet."""

    type: Literal["write_talent"] = "write_talent"
    text: Annotated[Line, Filled]

    def apply(self, change: Change) -> None:
        todo = self.tick(change)
        if todo.kind != "talent" or todo.subject_id is None:
            raise Refusal("No talent is owed there.")
        OnSheet(character=todo.subject_id, action=AddLine(list=TALENTS, text=self.text)).apply(change)
