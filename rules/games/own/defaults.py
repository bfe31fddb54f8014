"""What a game's file leaves out, worked out from what it holds."""

from collections.abc import Iterator
from typing import Any

from rules.packs.catalogue import Catalogue
from rules.packs.schema.base import Band
from rules.packs.schema.game_file import GameFile, OwnRules
from rules.packs.schema.manifest import Manifest
from rules.packs.schema.mechanics import BuildStep
from rules.packs.schema.moves import Move, Path, Roll
from rules.packs.schema.operations import Step
from rules.packs.schema.pack import SECTIONS, Pack, Playbook

GEAR_NUMBERS = {
    "weight": "Weight",
    "max_uses": "Uses",
    "max_ammo": "Ammo",
    "damage": "+Damage",
    "piercing": "Piercing",
    "armor": "Armor",
    "armor_bonus": "+Armor",
}
_BAND_NAMES = {"great": "Strong hit", "strong": "Strong hit", "weak": "Partial hit", "miss": "Miss"}


def rules_of(file: GameFile, version_id: str) -> OwnRules:
    sections: dict[str, Any] = {name: getattr(file, name) for name in SECTIONS}
    sections["playbooks"] = [_with_gear_picks(playbook) for playbook in file.playbooks]
    if not any(path.kind == "supernatural" for path in file.paths):
        sections["paths"] = [_under_plain_heading(path) for path in file.paths]
    if not file.manifest.dice.stat_move:
        move = _plain_roll(file)
        sections["paths"] = [*sections["paths"], Path(id=move.path, name="Any other roll", kind="common")]
        sections["moves"] = [*file.moves, move]
    return OwnRules.model_construct(game=file.game, stored_as=version_id, **sections)


def _with_gear_picks(playbook: Playbook) -> Playbook:
    if "gear_picks" in playbook.model_fields_set:
        return playbook
    return playbook.model_copy(update={"gear_picks": min(playbook.gear_picks, len(playbook.gear))})


def _under_plain_heading(path: Path) -> Path:
    """A path is called mortal only to tell it from supernatural ones."""
    is_plain = path.kind == "mortal" and not (path.heading or path.exclusive)
    return path.model_copy(update={"heading": "Paths"}) if is_plain else path


def _plain_roll(file: GameFile) -> Move:
    """What a tap on a stat rolls, in a game that names no move for that."""
    roll = Roll(
        stats=list(file.manifest.stats),
        strong=Step(text="You do it."),
        weak=Step(text="You do it in part, or at a price."),
    )
    summary = "When **no move fits**, roll the stat that the GM names."
    return Move(id=f"{file.game}/any-other-roll/roll", name="Plain Roll", summary=summary, roll=roll)


def manifest_of(file: GameFile, pack: Pack) -> Manifest:
    written, rules = file.manifest, Catalogue(pack)
    has_load = "max_load" in written.numbers.model_fields_set or any(one.base_load for one in pack.playbooks)
    common = next((path.id for path in pack.paths if path.kind == "common"), None)
    filled = {
        "id": file.game,
        "bands": _bands(written.dice.floors) | written.bands,
        "band_names": _BAND_NAMES | written.band_names,
        "steps": written.steps or list(_steps(written, rules)),
        "dice": written.dice.model_copy(update={"stat_move": written.dice.stat_move or _plain_roll(file).id}),
        "sheet": written.sheet.model_copy(update={"basic_moves": written.sheet.basic_moves or common}),
        "numbers": written.numbers if has_load else written.numbers.model_copy(update={"max_load": {}}),
    }
    if "gear_numbers" not in written.model_fields_set:
        filled["gear_numbers"] = {name: label for name, label in GEAR_NUMBERS.items() if has_load or name != "weight"}
    if not written.gear.model_fields_set & {"melee", "ranged"}:
        ranges = {"melee": ["hand", "close", "reach"], "ranged": ["near", "far"]}
        filled["gear"] = written.gear.model_copy(update=ranges)
    return written.model_copy(update=filled)


def _bands(floors: dict[Band, int]) -> dict[Band, str]:
    """Even a game with no `great` has a label for it, since its log may hold such rolls from another version."""
    weak, strong = floors.get("weak", 0), floors.get("strong", 0)
    return {
        "great": f"{floors.get('great', strong)}+",
        "strong": f"{strong}+",
        "weak": f"{weak}–{strong - 1}" if strong - 1 > weak else str(weak),
        "miss": f"{weak - 1}−",
    }


def _steps(manifest: Manifest, rules: Catalogue) -> Iterator[BuildStep]:
    """The builder's steps: only those in which this game has something to choose."""
    playbooks = rules.playbooks.values()
    yield BuildStep(id="playbook", name=manifest.words.playbook.capitalize(), also=("background",))
    yield BuildStep(id="stats", name="Stats", also=("scores",))
    yield BuildStep(id="look", name="Name and look")
    details = {one.step: one.label for one in manifest.details if one.step != "gear"}
    for step, label in details.items():
        alone = sum(one.step == step for one in manifest.details) == 1
        yield BuildStep(id=step, name=label if alone else step.replace("-", " ").capitalize(), shows="details")
    if manifest.levels.edges:
        yield BuildStep(id="edge", name="Edge", also=("edge",), shows="details")
    has_gear = any(one.gear or one.fixed_gear or one.kit or one.gear_picks or one.living for one in playbooks)
    if has_gear or any(one.step == "gear" for one in manifest.details):
        yield BuildStep(id="gear", name="Gear")
    yield BuildStep(id="moves", name=manifest.words.moves)
    lists = {one.step: rules.lists[one.id].name for one in manifest.sheet.lists if one.step and one.id in rules.lists}
    yield from (BuildStep(id=step, name=name, shows="lists") for step, name in lists.items())
    if manifest.has_wishes:
        yield BuildStep(id="ties", name=manifest.words.ties)
    yield BuildStep(id="review", name="Review")
