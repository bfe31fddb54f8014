"""A character's sheet as Markdown, in any game."""

from collections.abc import Iterator, Mapping
from typing import Any

from exchange.exporters.vault.notes import Names, section
from rules.common.words import counted, signed
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import Gear, Row, State, ordered
from rules.engine.rolls.results import total
from rules.games import GAMES
from rules.packs.schema.moves import Move


def properties(sheet: Sheet) -> dict[str, Any]:
    """The game's own numbers, flattened, since Obsidian shows no nested property."""
    found: dict[str, Any] = {}
    for name, value in sheet.summary().items():
        if isinstance(value, Mapping):
            parts = value.items() if "value" in value else ()
            found |= {name if part == "value" else f"{name}_{part}": number for part, number in parts}
        elif not isinstance(value, list) or all(isinstance(item, str) for item in value):
            found[name] = value
    return found


def blocks(sheet: Sheet, names: Names) -> Iterator[str]:
    state, stats = sheet.state, sheet.stat_names
    rows = (stats.values(), ["---"] * len(stats), [signed(total(sheet.stat_terms(stat))) for stat in stats])
    yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
    yield section(
        "Details", (names.line(f"**{_heading(key)}:** {text}") for key, text in sorted(state.details.items()))
    )
    yield section("Hold", (names.line(f"{one.name}: {one.value}") for one in sheet.counters if one.value))
    yield section("Moves", "\n\n".join(names.prose(_move(sheet, held.move)) for held in sheet.moves.values()))
    yield section("Gear", (names.line(_gear(sheet, gear)) for _, gear in sheet.natural_weapons + sheet.gear))
    for list_id in dict.fromkeys(line.list for _, line in ordered(state.lines)):
        yield section(names.line(_heading(list_id)), (names.line(line.text) for _, line in sheet.lines(list_id)))
    # The lists that only this game has.
    for field, value in state:
        if field not in State.model_fields and isinstance(value, dict):
            lines = {key: row for key, row in value.items() if isinstance(row, Row)}
            yield section(_heading(field), (names.line(_row(row)) for _, row in ordered(lines)))


def _heading(key: str) -> str:
    return key.replace("_", " ").replace("-", " ").capitalize()


def _move(sheet: Sheet, move: Move) -> str:
    from exchange.exporters.vault.moves import rule_text  # On first use: the HTML parser takes 4 MB.

    words = sheet.fill(rule_text(move, sheet.rules), move)
    chosen = [f"{one.label}: {', '.join(said)}" for one in move.choices if (said := sheet.answers(move, one))]
    return "\n\n".join(filter(None, (f"### {move.name}", words, *chosen, sheet.state.move_notes.get(move.id))))


def _gear(sheet: Sheet, gear: Gear) -> str:
    damage = GAMES[sheet.rules.game].manifest.words.for_weapon(gear.damage)
    numbers = (
        (gear.damage, damage),
        (gear.piercing, f"{gear.piercing} piercing"),
        (gear.armor, f"{gear.armor} armor"),
        (gear.armor_bonus, f"{signed(gear.armor_bonus)} armor"),
        (gear.max_ammo or gear.ammo, f"{gear.ammo} ammo"),
        (gear.max_uses or gear.uses, counted(gear.uses, "use")),
        (gear.weight, f"{gear.weight} weight"),
        (not gear.carried, "stowed"),
    )
    facts = ", ".join([*gear.tags, *(words for shown, words in numbers if shown)])
    return " ".join(filter(None, (gear.name, facts and f"({facts})", gear.text)))


def _row(row: Row) -> str:
    fields = row.model_dump(exclude={"order", "option"})
    said = (
        value if isinstance(value, str) else name if value is True else f"{name} {value}"
        for name, value in fields.items()
        if value
    )
    return " · ".join(said)
