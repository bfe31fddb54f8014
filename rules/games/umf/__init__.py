"""Urban/Modern/Fantasy."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.engine.actions import SHARED, by_type
from rules.engine.catalogue import Catalogue
from rules.engine.game import BuildStep, Setting
from rules.engine.play import Play, SheetAction
from rules.engine.rolling import Roll
from rules.engine.schema.base import Band
from rules.engine.schema.deeds import Deed
from rules.engine.schema.foes import FoeButton
from rules.engine.state import Card, State, add
from rules.engine.visitors import Loss, Stat
from rules.games.umf import adopting, advancing, building, harm
from rules.games.umf.house_rules import SETTINGS
from rules.games.umf.sheet import UmfSheet
from rules.games.umf.state import UmfState

_START_OF_SESSION = "umf/minor/start-of-session"


class Umf:
    id = "umf"
    name = "Urban/Modern/Fantasy"
    stats: Mapping[str, str] = UmfSheet.stat_names
    bands: Mapping[Band, str] = {"great": "12+", "strong": "10+", "weak": "7–9", "miss": "6−"}
    band_names: Mapping[Band, str] = {
        "great": "Strong hit",
        "strong": "Strong hit",
        "weak": "Partial hit",
        "miss": "Miss",
    }
    notice = ""
    damage_word = "damage"
    weapon_damage = "{signed} damage"
    health_word = "HP"
    impulse_word = "Impulse"
    playbook_word = "playbook"
    moves_word = "Moves"
    level_word = "Level up"
    gear_numbers: Mapping[str, str] = {
        "weight": "Weight",
        "max_uses": "Uses",
        "max_ammo": "Ammo",
        "damage": "+Damage",
        "piercing": "Piercing",
        "armor": "Armor",
        "armor_bonus": "+Armor",
    }
    range_hint = "close or near"
    has_advantage = True
    has_wishes = True
    lends_dice = True
    group_questions: Sequence[str] = (
        "Did we learn something new about the world, and does it matter?",
        "Did we beat a real challenge, or reach a goal we have long been after?",
        "Did we leave a lasting mark on the city?",
    )
    personal_question = "Did a desire go your way, or did you dig deep into an entanglement?"
    downtime_question = "Has there been downtime?"
    settings: Sequence[Setting] = SETTINGS
    actions: Mapping[str, type[SheetAction]] = SHARED | by_type(
        Roll, *harm.ACTIONS, *building.ACTIONS, *advancing.ACTIONS
    )
    build: type[SheetAction] = building.Build
    build_steps: Sequence[BuildStep] = building.STEPS

    def load(self, stored: Mapping[str, Any]) -> State:
        return UmfState.model_validate(stored)

    def public(self, state: State, rules: Catalogue) -> State:
        return state

    def sheet(self, state: State, rules: Catalogue, settings: Mapping[str, Any]) -> UmfSheet:
        return UmfSheet(state, rules, settings)

    def do(self, play: Play[UmfSheet], deed: Deed, amount: int, answer: str) -> None:
        harm.do(play, deed, amount, answer)

    def hit(self, amount: int, piercing: int = 0, ignores_armor: bool = False) -> SheetAction:
        return harm.TakeDamage(amount=amount, piercing=piercing, ignores_armor=ignores_armor)

    def inflict(self, button: FoeButton, harm: int) -> SheetAction:
        return self.hit((button.harm or harm) + button.extra_harm, ignores_armor=button.ignores_armor)

    def adopt(self, play: Play[UmfSheet], stats: Mapping[str, Stat], numbers: Mapping[str, int]) -> Iterator[Loss]:
        return adopting.adopt(play, stats, numbers)

    def begin_level(self, play: Play[UmfSheet]) -> None:
        advancing.begin_level(play)

    def start_session(self, play: Play[UmfSheet], downtime: bool) -> None:
        if downtime:
            drive = {"mortal": " Your drive says mortal.", "other": " Your drive says supernatural."}
            text = "Where did your downtime go?" + drive.get(play.state.details.get("drive", "").lower(), "")
            add(play.state.cards, Card(move=_START_OF_SESSION, text=text), "downtime")
