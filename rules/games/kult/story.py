"""Relations, Dark Secrets and dramatic hooks."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules.common.adjustments import within
from rules.common.inputs import Filled, Key, Line, Name, Prose
from rules.common.refusal import Refusal
from rules.common.revising import Revising
from rules.engine.character import pools
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.state import add, find
from rules.games.kult.harm import shift_stability
from rules.games.kult.sheet import KultSheet
from rules.games.kult.state import FATES, STRENGTHS, DramaticHook, Relation, Secret


def deepen(edit: CharacterEdit[KultSheet], name: str, amount: int) -> None:
    relations = edit.sheet.state.relations
    known = next((key for key, relation in relations.items() if relation.name.casefold() == name.casefold()), None)
    key = known or add(relations, Relation(name=name))
    relation = relations[key]
    relation.strength = edit.adjust(
        ("relations", key, "strength"), relation.strength, within(amount, 0, max(STRENGTHS))
    )
    edit.say(f"has a {STRENGTHS[relation.strength]} relation with {relation.name}")


class WriteRelation(SheetAction, Revising):
    type: Literal["relation"] = "relation"
    types_numbers = True
    key: Key | None = None
    name: Annotated[Name, Filled]
    strength: Annotated[int, Field(ge=0, le=2)] | None = None
    dead: bool | None = None

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        relations = edit.sheet.state.relations
        relation = find(relations, self.key or add(relations, Relation(name=self.name)))
        relation.name = self.revised("name", relation.name, self.name, Name)
        relation.strength = relation.strength if self.strength is None else self.strength
        relation.dead = relation.dead if self.dead is None else self.dead
        edit.tell(f"has a {STRENGTHS[relation.strength]} relation with {relation.name}", quiet=not edit.state.ready)


_SCENES = {"comfort": "found comfort with", "hurt": "saw grave harm come to", "died": "lost"}


class TouchRelation(SheetAction):
    type: Literal["relation_scene"] = "relation_scene"
    key: Key
    what: Literal["comfort", "hurt", "died"]

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        relation = find(edit.sheet.state.relations, self.key)
        if relation.dead:
            edit.tell(f"has lost {relation.name} already, and Stability stays as it is")
            return
        relation.dead = self.what == "died"
        edit.tell(f"{_SCENES[self.what]} {relation.name}")
        shift_stability(edit, FATES[self.what] * relation.strength)


class WriteSecret(SheetAction, Revising):
    type: Literal["dark_secret"] = "dark_secret"
    key: Key | None = None
    name: Annotated[Name, Filled]
    text: Prose | None = None

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        secrets = edit.sheet.state.secrets
        secret = find(secrets, self.key or add(secrets, Secret(name=self.name)))
        secret.name = self.revised("name", secret.name, self.name, Name)
        secret.text = self.revised("text", secret.text, self.text, Prose)
        edit.tell(f"wrote the Dark Secret {secret.name}", quiet=True)
        edit.report.private = True


class WriteHook(SheetAction, Revising):
    type: Literal["dramatic_hook"] = "dramatic_hook"
    key: Key | None = None
    text: Annotated[Line, Filled]

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        hooks = edit.sheet.state.hooks
        hook = find(hooks, self.key or add(hooks, DramaticHook(text=self.text)))
        hook.text = self.revised("text", hook.text, self.text)
        edit.tell(f"has the hook “{hook.text}”", quiet=bool(self.key) or not edit.state.ready)


class FinishHook(SheetAction):
    type: Literal["finish_hook"] = "finish_hook"
    key: Key

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        hook = find(edit.sheet.state.hooks, self.key)
        if hook.done:
            raise Refusal("That hook has been played out already.")
        hook.done = True
        edit.tell(f"played out the hook “{hook.text}”")
        pools.mark_xp(edit, 1)


class Erase(SheetAction):
    type: Literal["erase"] = "erase"
    key: Key

    def apply(self, edit: CharacterEdit[KultSheet]) -> None:
        state = edit.sheet.state
        lists: dict[str, dict[str, Any]] = {
            "a relation": state.relations,
            "a Dark Secret": state.secrets,
            "a hook": state.hooks,
        }
        for name, rows in lists.items():
            if rows.pop(self.key, None):
                edit.report.removes = True
                return edit.tell(f"crossed off {name}")
        raise Refusal("That is no longer on the sheet.")
