"""What an edit changed in a rule, for the log."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from rules.common.words import listed
from rules.engine.character.edits import SheetRules
from rules.engine.wording import operations
from rules.engine.wording.moves import Wording
from rules.packs import places
from rules.packs.catalogue import Catalogue
from rules.packs.schema.moves import Move
from rules.packs.schema.operations import Step

MOST_CHANGES = 8
_LONGEST_QUOTE = 120
_CONTEXT = 30  # characters that a quote keeps before the first difference


def what_changed(old: Any, new: Any, rules: Catalogue, game: SheetRules) -> list[str]:
    """A sentence for each part that differs. It names no secret move but this one."""
    rules = rules.shown_to({new.id})
    before, after = dict(_parts(old, rules, game)), dict(_parts(new, rules, game))
    found = []
    for label in {**before, **after}:
        (was, was_words), (now, now_words) = before.get(label, (None, [])), after.get(label, (None, []))
        if was != now:
            found.append(f"{label}: {_difference(was_words, now_words)}.")
    return found if len(found) <= MOST_CHANGES else [*found[:MOST_CHANGES], f"And {len(found) - MOST_CHANGES} more."]


def _difference(before: list[str], after: list[str]) -> str:
    old, new = set(before), set(after)
    gone, come = [one for one in before if one and one not in new], [one for one in after if one and one not in old]
    if len(gone) == len(come) == 1:
        first = next(at for at, (one, other) in enumerate(zip_longest(*gone, *come)) if one != other)
        start = first - _CONTEXT if first > _LONGEST_QUOTE - _CONTEXT else 0
        return f"{_quoted(gone, start)} is now {_quoted(come, start)}"
    parts = [f"{verb} {_quoted(texts)}" for verb, texts in (("took out", gone), ("added", come)) if texts]
    return "; ".join(parts) or "changed"


def _quoted(texts: list[str], start: int = 0) -> str:
    def cut(text: str) -> str:
        shown = " ".join(text[start : start + _LONGEST_QUOTE].replace("**", "").split())
        return f"“{'…' if start else ''}{shown}{'…' if len(text) > start + _LONGEST_QUOTE else ''}”"

    return listed([*map(cut, texts[:3]), *([f"{len(texts) - 3} more"] if len(texts) > 3 else [])])


def _parts(rule: Any, rules: Catalogue, game: SheetRules) -> Iterator[tuple[str, tuple[Any, list[str]]]]:
    """Each part's name, with its value and its words."""
    say = Wording(rule, rules, game) if isinstance(rule, Move) else None
    fields = [([name], value) for name, value in rule if name not in ("id", "roll")]
    fields += [([name], value) for name, value in getattr(rule, "roll", None) or ()]
    for place, value in fields:
        if not value or (say and place == ["summary"] and rule.text.startswith(value)):
            continue
        if say and place == ["effects"]:
            words = [one.sentence.rstrip(".:") for one in say.effects()]
        elif say and place == ["pools"]:
            words = [pool.name for pool in value] + [_step(step, say) for pool in value for step in pool.menu]
            words += [f"at most {say.amount(pool.cap)}" for pool in value if pool.cap is not None]
        elif say and place == ["adds"]:
            words = [str(say.amount(value))]
        else:
            words = _words(value, say, rules, game)
        yield places.in_words(place, game.manifest.bands), (value, words)


def _step(step: Step, say: Wording) -> str:
    sums = [operations.in_full(step.do, say), f"choose {say.amount(step.pick)}" if step.pick else ""]
    return f"{step.text} ({', '.join(filter(None, sums))})".strip() if any(sums) else step.text


def _words(value: Any, say: Wording | None, rules: Catalogue, game: SheetRules) -> list[str]:
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        return [words for item in items for words in _words(item, say, rules, game)]
    if isinstance(value, Step) and say:
        return [_step(value, say)]
    if isinstance(value, str):
        named = rules.moves.get(value) or rules.paths.get(value) or rules.playbooks.get(value)
        hidden = "another rule" if value.startswith("homebrew/") else value
        return [named.name if named else game.stats.get(value, hidden)]
    if isinstance(value, int):
        return ["yes" if value is True else str(value)]
    return [str(getattr(value, field)) for field in ("name", "label", "says", "text") if hasattr(value, field)][:1]
