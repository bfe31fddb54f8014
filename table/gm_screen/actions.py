"""What the GM does from the table: secret dice and the to-do list."""

from random import SystemRandom
from typing import Annotated, Literal

from campaigns.changes.perform import Action, Change
from campaigns.models import Todo
from characters.sheet.actions import OnSheet
from rules.common.inputs import Filled, Key, Line, Name
from rules.common.refusal import Refusal
from rules.engine.actions.details import TALENTS, AddLine
from rules.engine.dice import throw


class RollInSecret(Action):
    type: Literal["roll_in_secret"] = "roll_in_secret"
    gm_only = True
    dice: Annotated[Name, Filled]

    def apply(self, change: Change) -> None:
        thrown = throw(self.dice, SystemRandom())
        text = f"{change.seat.name} rolled {thrown.notation} in secret: {thrown.total}"
        change.log(text, kind="dice", data={"public": thrown.as_data()["public"]}, audience="gm")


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
