"""Making a character from a concept, and which concepts a table offers."""

import threading
from collections.abc import Mapping
from random import Random
from typing import Any
from weakref import ref

from cachetools import LRUCache, cached
from pydantic import ValidationError

from rules.common.inputs import Key
from rules.common.refusal import Refusal, from_validation, invalid
from rules.engine.actions import dispatch
from rules.engine.actions.details import AddLine
from rules.engine.actions.gear import TakeGear
from rules.engine.actions.moves import Pick, choose, take
from rules.engine.character.edits import CharacterEdit, PartyEdit, SheetAction, SheetRules
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import Gear, add
from rules.packs.catalogue import Catalogue
from rules.packs.schema.concepts import Concept, ConceptMove, Examples


class FromConcept(SheetAction):
    """A whole character. Its dread, desires and entanglements are left as loose ends."""

    concept: Key

    def apply(self, edit: CharacterEdit[Any]) -> None:
        concept = edit.rules.concepts.get(self.concept)
        if concept is None:
            raise invalid(f"There is no concept with the id “{self.concept}”.", "concept")
        _fill(edit, concept)
        if closed := sorted(_paths(edit.sheet).intersection(edit.party.settings.get("closed_paths", ()))):
            path = edit.rules.paths[closed[0]]
            raise Refusal(f"The GM has closed the {path.name} path. Choose something else to be.", field="concept")
        edit.tell("joined the party")


def _fill(edit: CharacterEdit[Any], concept: Concept) -> None:
    try:
        edit.party.game.start_concept(edit, concept)
        edit.state.concept = concept.id
        edit.state.details.update(concept.details)
        edit.refresh()
        for item in concept.gear:
            if isinstance(item, str):
                TakeGear(item=item).apply(edit)
            else:
                add(edit.state.gear, Gear.of(item))
        edit.refresh()
        for wanted in concept.moves:
            _take(edit, wanted)
        for list_id, lines in concept.lists.items():
            for text in lines:
                AddLine(list=list_id, text=text).apply(edit)
    except ValidationError as error:
        raise from_validation(error) from None
    edit.refresh()


def _take(edit: CharacterEdit[Any], wanted: ConceptMove) -> None:
    move, pick = edit.rules.move(wanted.id), Pick.model_validate(wanted.model_dump(include={"id", "choices"}))
    if move not in edit.sheet.all_moves:
        take(edit, move, free=wanted.free)
        edit.state.moves[move.id].approved = wanted.approved
    choose(edit, move, pick.choices)


def preview(game: SheetRules, rules: Catalogue, concept: Concept) -> Sheet:
    """The sheet that a concept makes at a table with no house rules. Nothing is stored."""
    party = PartyEdit(game, rules, {}, Random(0))
    edit = party.add(concept.id, concept.name, game.load({}))
    _fill(edit, concept)
    dispatch.finish(party)
    sheet: Sheet = edit.sheet
    return sheet


def faults(game: SheetRules, rules: Catalogue, concepts: list[Concept]) -> list[str]:
    """Why any of these makes no character, worded as a pack's faults are."""
    found = []
    for concept in concepts:
        try:
            preview(game, rules, concept)
        except Refusal as refusal:
            found.append(f"{concept.id}: {refusal.message}")
    return found


def _paths(sheet: Sheet) -> frozenset[str]:
    """The paths through which moves were chosen. A move that comes unasked opens none."""
    return frozenset(held.path.id for key, held in sheet.moves.items() if key in sheet.state.moves)


# A weak key doesn't keep a GM's own game in memory.
@cached(LRUCache(256), key=lambda game, rules, concept_id: (ref(rules), concept_id), lock=threading.Lock())
def _paths_of(game: SheetRules, rules: Catalogue, concept_id: str) -> frozenset[str] | None:
    """A concept's paths, or None if it no longer makes a sheet, as when the writing of a move has been undone."""
    try:
        return _paths(preview(game, rules, rules.concepts[concept_id]))
    except Refusal:
        return None


def offered(game: SheetRules, rules: Catalogue, settings: Mapping[str, Any]) -> list[Concept]:
    """The table's own concepts and then the game's, without those of a closed path."""
    closed, official = settings.get("closed_paths", ()), {concept.id for concept in rules.packs[0].concepts}

    def is_open(concept: Concept) -> bool:
        if concept.id in official and not closed:
            return True
        paths = _paths_of(game, rules, concept.id)
        return paths is not None and paths.isdisjoint(closed)

    return sorted(filter(is_open, rules.concepts.values()), key=lambda concept: concept.id in official)


def names_for(rules: Catalogue, concept: Concept) -> list[str]:
    playbook = rules.playbooks.get(concept.playbook)
    return concept.names or (playbook.names_for(concept.background or "") if playbook else [])


def examples_for(game: SheetRules, sheet: Sheet) -> Examples:
    """The examples of the concept that the character was made from, and the game's where it has none."""
    concept, general = sheet.rules.concepts.get(sheet.state.concept), game.manifest.examples
    own = concept.examples if concept else general
    return general.model_copy(update={kind: lines for kind, lines in own if lines})
