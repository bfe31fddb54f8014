"""Taking, changing, counting and dropping gear."""

from typing import Annotated, Any, Literal

from rules.common.adjustments import within
from rules.common.inputs import Amount, Count, Filled, Key, Line, Name
from rules.common.refusal import Refusal, invalid
from rules.common.revising import Revising
from rules.engine.building import kit
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.state import Gear, add, find

_NUMBERS = {"weight", "armor", "armor_bonus", "damage", "piercing", "max_ammo", "max_uses"}


class TakeGear(SheetAction):
    """Takes one of the playbook's options, or an item from the rules' own list."""

    type: Literal["take_gear"] = "take_gear"
    in_api = True
    item: Key

    def apply(self, edit: CharacterEdit[Any]) -> None:
        playbook = edit.sheet.playbook
        if playbook and (bundle := playbook.bundles.get(self.item)):
            if bundle.id in edit.state.kit:
                raise Refusal(f"{edit.name} has chosen “{bundle.name}” already.", field="gear")
            kit.take(edit, bundle)
            edit.tell(f"took {bundle.name}", quiet=not edit.state.ready)
            return
        items = {**edit.rules.gear, **{item.id: item for item in (playbook.gear if playbook else ())}}
        if self.item not in items:
            raise invalid(f"There is no gear with the id “{self.item}”.", "gear")
        add(edit.state.gear, Gear.of(items[self.item]))
        edit.tell(f"took {items[self.item].name}", quiet=not edit.state.ready)


class WriteGear(SheetAction, Revising):
    """Adds gear, or with a `key` rewrites it. What is left out stays as it was."""

    type: Literal["write_gear"] = "write_gear"
    types_numbers = True
    in_api = True
    key: Key | None = None
    name: Annotated[Name, Filled]
    text: Line | None = None
    tags: Line | None = None  # with commas between
    weight: Count | None = None
    armor: Count | None = None
    armor_bonus: Count | None = None
    damage: Amount | None = None
    piercing: Count | None = None
    max_ammo: Count | None = None
    max_uses: Count | None = None

    def apply(self, edit: CharacterEdit[Any]) -> None:
        key = self.key or add(edit.state.gear, Gear(name=self.name))
        gear = find(edit.state.gear, key)
        # Making room for more fills it, so that new gear starts full.
        gear.ammo = edit.adjust(("gear", key, "ammo"), gear.ammo, {"by": max(0, (self.max_ammo or 0) - gear.max_ammo)})
        gear.uses = edit.adjust(("gear", key, "uses"), gear.uses, {"by": max(0, (self.max_uses or 0) - gear.max_uses)})
        for name, value in self.model_dump(include=_NUMBERS, exclude_none=True).items():
            setattr(gear, name, value)
        gear.name = self.revised("name", gear.name, self.name, Name)
        gear.text = self.revised("text", gear.text, self.text)
        if self.tags is not None:
            tags = self.revised("tags", ", ".join(gear.tags), self.tags)
            gear.tags = [tag.strip().lower() for tag in tags.split(",") if tag.strip()]
        edit.tell(f"{'changed' if self.key else 'took'} {gear.name}", quiet=bool(self.key) or not edit.state.ready)


class CountGear(SheetAction):
    type: Literal["count_gear"] = "count_gear"
    in_api = True
    key: Key
    what: Literal["ammo", "uses"]
    amount: Amount

    def apply(self, edit: CharacterEdit[Any]) -> None:
        gear = find(edit.state.gear, self.key)
        before = getattr(gear, self.what)
        if before + self.amount < 0:
            raise Refusal(f"{gear.name} has {before or 'no'} {self.what} left.")
        asked = within(self.amount, 0, getattr(gear, f"max_{self.what}"))
        setattr(gear, self.what, edit.adjust(("gear", self.key, self.what), before, asked))
        edit.tell(f"{'restocked' if self.amount > 0 else 'used'} {gear.name}")
        edit.say(f"{self.what} {before} to {getattr(gear, self.what)}")


class CarryGear(SheetAction):
    type: Literal["carry_gear"] = "carry_gear"
    in_api = True
    key: Key
    carried: bool = False

    def apply(self, edit: CharacterEdit[Any]) -> None:
        gear = find(edit.state.gear, self.key)
        gear.carried = self.carried
        edit.tell(f"{'picked up' if self.carried else 'stowed'} {gear.name}")


class DropGear(SheetAction):
    type: Literal["drop_gear"] = "drop_gear"
    in_api = True
    key: Key

    def apply(self, edit: CharacterEdit[Any]) -> None:
        edit.tell(f"got rid of {find(edit.state.gear, self.key).name}", quiet=not edit.state.ready)
        del edit.state.gear[self.key]
        # In the builder it is only a choice that is unticked.
        edit.report.removes = edit.state.ready
