"""Values as people and programs spell them. Each reader raises ValueError, worded for the GM, where it can't tell."""

import re
from decimal import Decimal

_YES = {"yes", "y", "true", "t", "1", "1.0", "x", "on", "✓", "✔", "☑", "ja", "oui", "si", "sí", "wahr", "vrai"}
_NO = {"no", "n", "false", "f", "0", "0.0", "off", "✗", "☐", "nein", "non", "falsch", "faux"}
_NOTHING = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "nan", "none", "null", "nil", "\\n"}
_WHOLE = re.compile(r"'?([+-]?\d{1,9})(?:[.,]0{0,2})?(?:\s*(?:hp|armou?r|piercing))?")


def is_nothing(cell: str) -> bool:
    return cell.casefold() in _NOTHING


def is_flag(cell: str) -> bool:
    return cell.casefold() in _YES | _NO


def flag(cell: str) -> bool | None:
    if is_nothing(cell):
        return None
    if not is_flag(cell):
        raise ValueError(f"“{cell[:40]}” is neither yes nor no.")
    return cell.casefold() in _YES


def number(cell: str) -> int | None:
    if is_nothing(cell):
        return None
    if re.fullmatch(r"\d([.,]\d{1,15})?[eE]\+?0{0,2}\d", cell) and (real := Decimal(cell.replace(",", "."))) % 1 == 0:
        return int(real)
    if not (whole := _WHOLE.fullmatch(cell.casefold().replace("−", "-"))):
        raise ValueError(f"“{cell[:40]}” isn't a whole number.")
    return int(whole[1])


def ignores_armor(cell: str) -> bool:
    """Whether words stand in the place of a number for piercing."""
    return bool(re.fullmatch(r"ignores?[ -]armou?r", cell.casefold()))


def health(cell: str) -> tuple[int | None, int | None]:
    """The HP that is left, and the most, from "12", "7/12" or "7 of 12"."""
    if is_nothing(cell):
        return None, None
    left, _, most = cell.casefold().replace(" of ", "/").partition("/")
    try:
        return number(left.strip()), number(most.strip())
    except ValueError:
        raise ValueError(f"“{cell[:40]}” isn't HP. Write 12, or 7/12 in a cell that is set to text.") from None


def dice(cell: str) -> str:
    """Dice in our notation: Foundry's `2d10kh` is our `b[2d10]`."""
    if is_nothing(cell):
        return ""
    return re.sub(r"(?i)(?<!\d)(\d{1,3}d\d{1,4})k([hl]?)1?(?!\d)", _kept, cell)


def _kept(match: re.Match[str]) -> str:
    return f"{'w' if match[2].lower() == 'l' else 'b'}[{match[1]}]"
