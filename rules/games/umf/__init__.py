"""Urban/Modern/Fantasy."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.common.registry import actions_in
from rules.engine.actions import SHARED
from rules.engine.character.conversion import Loss, Stat
from rules.engine.character.edits import CharacterEdit, SheetAction
from rules.engine.character.state import PendingPrompt, State, add
from rules.engine.game import BuildStep, Setting
from rules.engine.rolls import resolve
from rules.games.umf import advancement, concepts, conversion, creation, harm
from rules.games.umf.house_rules import SETTINGS
from rules.games.umf.sheet import UmfSheet
from rules.games.umf.state import UmfState
from rules.packs import official
from rules.packs.catalogue import Catalogue
from rules.packs.schema.concepts import Concept
from rules.packs.schema.foes import FoeButton
from rules.packs.schema.moves import Move
from rules.packs.schema.operations import Operation

_START_OF_SESSION = "umf/minor/start-of-session"


class Umf:
    manifest = official.manifest_of("umf")
    id, name = manifest.id, manifest.name
    stats: Mapping[str, str] = UmfSheet.stat_names
    settings: Sequence[Setting] = SETTINGS
    actions: Mapping[str, type[SheetAction]] = actions_in(SheetAction, *SHARED, resolve, harm, creation, advancement)
    build: type[SheetAction] = creation.Build
    build_steps: Sequence[BuildStep] = creation.STEPS

    def load(self, stored: Mapping[str, Any]) -> State:
        return UmfState.model_validate(stored)

    def public(self, state: State, rules: Catalogue) -> State:
        return state

    def sheet(self, state: State, rules: Catalogue, settings: Mapping[str, Any]) -> UmfSheet:
        return UmfSheet(state, rules, settings)

    def do(self, edit: CharacterEdit[UmfSheet], operation: Operation, amount: int, answer: str, move: Move) -> None:
        harm.do(edit, operation, amount, answer, move)

    def start_concept(self, edit: CharacterEdit[UmfSheet], concept: Concept) -> None:
        concepts.start(edit, concept)

    def concept_fields(self, sheet: UmfSheet) -> dict[str, Any]:
        return concepts.fields_of(sheet)

    def hit(self, amount: int, piercing: int = 0, ignores_armor: bool = False, cover: int = 0) -> SheetAction:
        return harm.TakeDamage(amount=amount, piercing=piercing, ignores_armor=ignores_armor, cover=cover)

    def inflict(self, button: FoeButton, harm: int) -> SheetAction:
        return self.hit((button.harm or harm) + button.extra_harm, ignores_armor=button.ignores_armor)

    def adopt(
        self, edit: CharacterEdit[UmfSheet], stats: Mapping[str, Stat], numbers: Mapping[str, int]
    ) -> Iterator[Loss]:
        return conversion.adopt(edit, stats, numbers)

    def begin_level(self, edit: CharacterEdit[UmfSheet]) -> None:
        advancement.begin_level(edit)

    def start_session(self, edit: CharacterEdit[UmfSheet], downtime: bool) -> None:
        if downtime:
            drive = {"mortal": " Your drive says mortal.", "other": " Your drive says supernatural."}
            text = "Where did your downtime go?" + drive.get(edit.state.details.get("drive", "").lower(), "")
            add(edit.state.cards, PendingPrompt(move=_START_OF_SESSION, text=text), "downtime")
