"""A move among an actor's items."""

import re

from exchange.importers.found import Found, shortened
from exchange.importers.foundry.actors import Node
from rules.common.inputs import NAME_LENGTH
from rules.engine.building.conversion import ANY_STAT, ForeignCharacter, ForeignMove

TEXT_LENGTH = 20_000
# Each PbtA game chooses its own keys for a roll's results. These are without case or marks.
_BANDS = {
    **dict.fromkeys(("success", "fullsuccess", "completesuccess", "stronghit", "strong", "fullhit", "10"), "strong"),
    **dict.fromkeys(("partial", "partialsuccess", "partialhit", "mixedsuccess", "weakhit", "weak", "79"), "weak"),
    **dict.fromkeys(("failure", "fail", "miss", "6"), "miss"),
}
_ROLL_IN_TEXT = re.compile(r"(?i)\broll ?\+ ?(\w+)")
# As Foundry's Dungeon World compendium has it, and as the book does.
_MISSPELT = {"Doppleganger's Dance": "Doppelgänger's Dance"}


def read_move(item: Node, visitor: ForeignCharacter, where: str, found: Found) -> None:
    system, name = item.system, item["name"].text[:NAME_LENGTH]
    results = [one for one in system["moveResults"] if one.text]
    if secret := "\n\n".join(
        filter(None, (one.secret for one in (system["description"], system["choices"], *results)))
    ):
        visitor.private_notes.append(f"{name}: {secret}")
        found.skip(where, "Its text has a secret part, and everyone reads homebrew. That part is in the private notes.")
    parts = [system["description"].open, system["choices"].open]
    stat, bonus = _roll(system, " ".join(parts), where, found)
    outcomes: dict[str, str] = {}
    for result in results:
        band = _band(result)
        if stat is not None and band and band not in outcomes and len(result.open) <= TEXT_LENGTH:
            outcomes[band] = result.open
        else:
            parts.append(f"{result.label}: {result.open}")
            found.skip(f"{where}, {result.label}", "No roll here has that result. It is kept in the move's text.")
    text = "\n\n".join(filter(None, parts))
    if len(text) > TEXT_LENGTH:
        visitor.notes.append(f"{name}: {text}")
        found.skip(where, f"A move's text holds {TEXT_LENGTH:,} characters. All of it is kept in the notes.")
    name = _MISSPELT.get(name, name)
    visitor.moves.append(ForeignMove(name, shortened(text, TEXT_LENGTH), stat=stat, bonus=bonus, outcomes=outcomes))


def _band(result: Node) -> str | None:
    names = (re.sub(r"[\W_]", "", name.casefold()) for name in (result.key, result.label))
    return next((_BANDS[name] for name in names if name in _BANDS), None)


def _roll(system: Node, text: str, where: str, found: Found) -> tuple[str | None, int]:
    """The stat, as a ForeignMove names it, and what is added."""
    stat, bonus = system["rollType"].text.casefold()[:100] or None, system["rollMod"].number or 0
    formula = system["rollFormula"].text if stat in (None, "formula") else stat
    if formula and (stat in (None, "formula") or re.search(r"\dd\d", formula)):
        flat = re.fullmatch(r"(?:2d6)?([+-]?\d{1,2})?", formula.replace(" ", ""))
        stat, bonus = "", bonus + (int(flat[1] or 0) if flat else 0)
        if not flat:
            found.skip(where, f"Its formula, {formula[:40]}, can't be followed. It rolls with nothing added.")
    elif stat is None and system["rollType"].raw is None and (said := _ROLL_IN_TEXT.search(text)):
        stat = said[1].casefold()
    return {"askmod": ANY_STAT, "prompt": "", "formula": "", "nothing": ""}.get(stat or "", stat), bonus
