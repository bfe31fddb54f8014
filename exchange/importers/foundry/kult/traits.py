"""A k4lt character's advantages and disadvantages, as the homebrew that a player would have typed."""

import re
import secrets
from typing import Any, NamedTuple

from exchange.importers.found import shortened
from exchange.importers.foundry.actors import Node
from exchange.importers.foundry.moves import TEXT_LENGTH
from rules.common.inputs import LINE_LENGTH, NAME_LENGTH
from rules.games.kult.state import ATTRIBUTES
from rules.games.kult.traits import WriteTrait
from rules.packs.schema.moves import Move

KINDS = {
    **dict.fromkeys(("advantage", "ability", "abilitity", "move"), "advantage"),
    **dict.fromkeys(("disadvantage", "limitation"), "disadvantage"),
}
# For each band: its text, the tokens that it wins in version 6, and what an untouched template has for its text.
_BANDS = {
    "strong": ("completesuccess", "completeTokenValue", "Complete Success"),
    "weak": ("partialsuccess", "partialTokenValue", "Partial Success"),
    "miss": ("failure", "failureTokenValue", "Failure!"),
}
# The tokens that our traits count. Version 5 gives their number only in an outcome's words.
_TOKENS = {"advantage": "edge", "disadvantage": "hold"}
_WON = {
    "advantage": re.compile(r"(?i)\b(\d) (?:edge|atout)"),
    "disadvantage": re.compile(r"(?i)\b(\d) (?:hold|retenue|emprise)"),
}
_MAX_TOKENS, _MAX_SPENDS = 9, 12
_LABELS = {"strong": "15+", "weak": "10–14", "miss": "9 or less"}


class Trait(NamedTuple):
    move: Move
    # All that the file says of it, for when the campaign has its own wording.
    words: str
    secret: str
    held: int
    token: str


def read_trait(item: Node) -> Trait:
    system, kind = item.system, KINDS[item.kind]
    rules = [system[key] for key in ("trigger", "effect", "description")]
    outcomes = {band: system[key] for band, (key, _, blank) in _BANDS.items() if system[key].open not in ("", blank)}
    attribute = system["attributemod"].word if system["attributemod"].word in ATTRIBUTES else None
    rolls = system["type"].word != "passive" and bool(attribute or outcomes or system["type"].word == "active")
    token = system["tokenType"].word or _TOKENS[kind]
    counts = rolls and system["hasTokens"].is_ticked and token == _TOKENS[kind]
    won = {f"{band}_tokens": _won(system, band, kind) for band in _BANDS if counts}
    spends = [line[2:] for line in system["options"].open.split("\n") if line.startswith("- ")]
    if kind != "advantage" or not any(won.values()) or not _is_a_menu(system["options"].open, spends):
        spends = []
    text = [*(one.open for one in rules), "" if spends else system["options"].open]
    results = [f"{label}: {outcomes[band].open}" for band, label in _LABELS.items() if band in outcomes]
    whole = "\n\n".join(filter(None, text if rolls else text + results))
    fields: dict[str, Any] = {"kind": kind, "name": shortened(item["name"].text, NAME_LENGTH), "rolls": rolls}
    form = WriteTrait(
        **fields, **won, text=shortened(whole, LINE_LENGTH), attribute=attribute if rolls else None, spends=spends
    )
    # The form's boxes are shorter than a move's.
    written = form.model_copy(update={band: shortened(one.open, TEXT_LENGTH) for band, one in outcomes.items()})
    # The id is random, so that a disadvantage's can't be worked out from its name.
    move = written.as_move(f"homebrew/{kind}/{secrets.token_hex(6)}")
    every = (*rules, system["options"], *(system[key] for key, _, _ in _BANDS.values()))
    return Trait(
        move=move.model_copy(update={"text": shortened(whole, TEXT_LENGTH)}),
        words="\n\n".join(filter(None, (*(one.open for one in (*rules, system["options"])), *results))),
        secret="\n\n".join(filter(None, (one.secret for one in every))),
        held=max(0, system["tokens"].number or 0),
        token=token if system["tokenType"].word not in ("", "none") else "tokens",
    )


def _won(system: Node, band: str, kind: str) -> int:
    text, amount, _ = _BANDS[band]
    said = _WON[kind].search(system[text].open)
    won = system[amount].number
    return max(0, min(won if won is not None else int(said[1]) if said else 0, _MAX_TOKENS))


def _is_a_menu(options: str, lines: list[str]) -> bool:
    """Whether the options are a short list, with nothing beside it but a heading such as "Edges:"."""
    others = [line for line in options.split("\n") if line and not line.startswith("- ")]
    fits = len(lines) <= _MAX_SPENDS and all(len(line) <= LINE_LENGTH for line in lines)
    return fits and all(re.fullmatch(r"\w+ ?:?", line) for line in others)
