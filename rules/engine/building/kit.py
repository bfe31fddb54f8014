"""Starting gear that a playbook offers in bundles."""

from typing import Any

from rules.engine.character import pools
from rules.engine.character.edits import CharacterEdit
from rules.engine.character.state import Gear, add, ordered
from rules.packs.catalogue import Catalogue
from rules.packs.schema.base import Item
from rules.packs.schema.pack import Bundle


def items_in(bundle: Bundle, rules: Catalogue) -> list[Item]:
    """What it puts among the gear. One that lists nothing is itself the item."""
    if not (bundle.items or bundle.coin):
        return [Item(id=bundle.id, name=bundle.name)]
    found = (rules.gear.get(item) if isinstance(item, str) else item for item in bundle.items)
    return [item for item in found if item]


def add_coin(edit: CharacterEdit[Any], amount: int) -> None:
    if amount and (pool := edit.sheet.manifest.gear.coin):
        pools.gain(edit, pool, amount, mode="add")


def take(edit: CharacterEdit[Any], bundle: Bundle) -> None:
    edit.state.kit[bundle.id] = True
    for item in items_in(bundle, edit.rules):
        add(edit.state.gear, Gear.of(item))
    add_coin(edit, bundle.coin)


def give_back(edit: CharacterEdit[Any], bundle: Bundle) -> None:
    """Takes off whatever is left of it."""
    if edit.state.kit.pop(bundle.id, False):
        for item in items_in(bundle, edit.rules):
            for key in [key for key, gear in ordered(edit.state.gear) if gear.source == item.id][-1:]:
                del edit.state.gear[key]
        add_coin(edit, -bundle.coin)
