"""KULT: Divinity Lost, unofficially. It needs the rulebook."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.common.registry import actions_in
from rules.engine.actions import SHARED
from rules.engine.building.conversion import Loss, Stat
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.sheet import OWN_POOL
from rules.engine.character.state import State
from rules.engine.game import ManifestGame
from rules.games.kult import advancement, concepts, conversion, creation, harm, roll, story, threats, traits
from rules.games.kult.sheet import KultSheet
from rules.games.kult.state import KultState
from rules.packs.catalogue import Catalogue
from rules.packs.schema.concepts import Concept
from rules.packs.schema.foes import FoeButton
from rules.packs.schema.moves import Move
from rules.packs.schema.operations import Adjust, Operation


class Kult(ManifestGame):
    templates = "games/kult"
    actions: Mapping[str, type[SheetAction]] = actions_in(
        SheetAction, *SHARED, harm, threats, roll, story, traits, creation, advancement
    )
    build: type[SheetAction] = creation.Build

    def load(self, stored: Mapping[str, Any]) -> State:
        return KultState.model_validate(stored)

    def public(self, state: State, rules: Catalogue) -> State:
        """The state without Dark Secrets, recovered memories, disadvantages or the hold that those give the GM."""
        assert isinstance(state, KultState)
        kept = {key: taken for key, taken in state.moves.items() if key in rules.moves and key not in rules.private}
        open_pools = {key for key, (_, move) in rules.pools.items() if move.id not in rules.private}
        shown = {
            "veiled": True,
            "secrets": {},
            "gm_pools": {},
            "moves": kept,
            "pools": {key: held for key, held in state.pools.items() if key in open_pools or key.startswith(OWN_POOL)},
            "move_notes": {
                key: note for key, note in state.move_notes.items() if key in rules.moves and key not in rules.private
            },
            "advancements": {key: one.model_copy(update={"note": ""}) for key, one in state.advancements.items()},
        }
        return state.model_copy(update=shown)

    def sheet(self, state: State, rules: Catalogue, settings: Mapping[str, Any]) -> KultSheet:
        return KultSheet(self.manifest, state, rules, settings)

    def do(self, edit: CharacterEdit[KultSheet], operation: Operation, amount: int, answer: str, move: Move) -> None:
        what = operation.what if isinstance(operation, Adjust) else ""
        if what == "stability":
            harm.shift_stability(edit, amount)
        elif what in ("serious-wound", "critical-wound"):
            harm.adjust_wounds(edit, "serious" if what == "serious-wound" else "critical", amount)
        elif what == "harm":
            threats.adjust_harm(edit, amount)
        elif what == "relation":
            story.deepen(edit, answer, amount)

    def start_concept(self, edit: CharacterEdit[KultSheet], concept: Concept) -> None:
        concepts.start(edit, concept)

    def concept_fields(self, sheet: KultSheet) -> dict[str, Any]:
        return concepts.fields_of(sheet)

    def hit(self, amount: int, piercing: int = 0, ignores_armor: bool = False, cover: int = 0) -> SheetAction:
        return threats.FaceHarm(amount=amount, ignores_armor=ignores_armor)

    def inflict(self, button: FoeButton, harm: int) -> SheetAction:
        return threats.Suffer(button=button, harm=harm)

    def harm_tables(self, rules: Catalogue) -> dict[str, list[tuple[int, str]]]:
        return threats.harm_tables(rules)

    def adopt(
        self, edit: CharacterEdit[KultSheet], stats: Mapping[str, Stat], numbers: Mapping[str, int]
    ) -> Iterator[Loss]:
        return conversion.adopt(edit, stats, numbers)

    def begin_level(self, edit: CharacterEdit[KultSheet]) -> None:
        advancement.begin_level(edit)

    def track(self, sheet: KultSheet) -> list[advancement.Standing]:
        return advancement.track(sheet)

    def trait_form(self, move: Move) -> traits.WriteTrait | None:
        return traits.WriteTrait.of(move)

    def start_session(self, edit: CharacterEdit[KultSheet], downtime: bool) -> None:
        """Nothing is asked of a KULT character when a session starts."""
