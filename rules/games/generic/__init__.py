"""The game that a manifest and a pack describe, with no Python of its own."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from rules.engine.building.conversion import Loss, Stat
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.state import PendingPrompt, State, add
from rules.engine.game import ManifestGame
from rules.games.generic import advancement, concepts, conversion, harm, inputs
from rules.games.generic.sheet import GenericSheet
from rules.games.generic.state import GenericState
from rules.packs.catalogue import Catalogue
from rules.packs.schema.concepts import Concept
from rules.packs.schema.foes import FoeButton
from rules.packs.schema.moves import Move
from rules.packs.schema.operations import Operation


class GenericGame(ManifestGame):
    templates = "games/generic"

    @cached_property
    def actions(self) -> Mapping[str, type[SheetAction]]:
        return inputs.actions_for(self.manifest)

    @cached_property
    def build(self) -> type[SheetAction]:
        return inputs.build_for(self.manifest)

    @cached_property
    def _state(self) -> type[GenericState]:
        class OwnState(GenericState):
            score_rules = self.manifest.scores

        return OwnState

    def load(self, stored: Mapping[str, Any]) -> State:
        return self._state.model_validate(stored)

    def public(self, state: State, rules: Catalogue) -> State:
        return state

    def sheet(self, state: State, rules: Catalogue, settings: Mapping[str, Any]) -> GenericSheet:
        return GenericSheet(self.manifest, state, rules, settings)

    def do(self, edit: CharacterEdit[GenericSheet], operation: Operation, amount: int, answer: str, move: Move) -> None:
        harm.do(edit, operation, amount, answer, move)

    def start_concept(self, edit: CharacterEdit[GenericSheet], concept: Concept) -> None:
        concepts.start(edit, concept, self.build)

    def concept_fields(self, sheet: GenericSheet) -> dict[str, Any]:
        return concepts.fields_of(sheet)

    def hit(self, amount: int, piercing: int = 0, ignores_armor: bool = False, cover: int = 0) -> SheetAction:
        return harm.TakeDamage(amount=amount, piercing=piercing, ignores_armor=ignores_armor, cover=cover)

    def inflict(self, button: FoeButton, harm: int) -> SheetAction:
        return self.hit((button.harm or harm) + button.extra_harm, ignores_armor=button.ignores_armor)

    def adopt(
        self, edit: CharacterEdit[GenericSheet], stats: Mapping[str, Stat], numbers: Mapping[str, int]
    ) -> Iterator[Loss]:
        return conversion.adopt(edit, stats, numbers)

    def begin_level(self, edit: CharacterEdit[GenericSheet]) -> None:
        advancement.begin_level(edit)

    def start_session(self, edit: CharacterEdit[GenericSheet], downtime: bool) -> None:
        if downtime and (card := self.manifest.session_questions.downtime_card):
            more = card.adds.get(edit.state.details.get(card.detail or "", "").lower(), "")
            add(edit.state.cards, PendingPrompt(move=card.move, text=f"{card.text} {more}".strip()), "downtime")
