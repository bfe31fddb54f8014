"""Putting the numbers of a character from another game on a UMF sheet."""

from collections.abc import Iterator, Mapping

from rules.engine.character.conversion import Loss, Stat
from rules.engine.character.edits import CharacterEdit
from rules.engine.rolls.results import total
from rules.games.umf.sheet import UmfSheet
from rules.games.umf.state import DEBILITIES, MAX_LEVEL, MAX_SCORE, STATS, modifier

# For each modifier, the lowest score that gives it; but +0 is the ordinary 10.
_SCORES = {-3: 3, -2: 4, -1: 6, 0: 10, 1: 13, 2: 16, 3: 18}


def adopt(edit: CharacterEdit[UmfSheet], stats: Mapping[str, Stat], numbers: Mapping[str, int]) -> Iterator[Loss]:
    state = edit.sheet.state
    state.scores = {key: _score(stats[key]) if key in stats else _SCORES[0] for key in STATS}
    for key, stat in stats.items():
        score = state.scores[key]
        if stat.score not in (None, score) or (stat.score is None and stat.modifier != modifier(score)):
            yield Loss(STATS[key], f"It is beyond what a sheet holds, and becomes a score of {score}.")
    for name, pair in DEBILITIES.items():
        if marked := [key for key in pair if key in stats and stats[key].weakened]:
            state.debilities[name] = True
            if len(marked) < len(pair):
                yield Loss(f"{STATS[marked[0]]} debility", f"It becomes {name.title()}, which weakens two stats.")
    state.level = max(1, min(numbers.get("level", 1), MAX_LEVEL))
    if numbers.get("level", 1) > MAX_LEVEL:
        yield Loss(f"Level {numbers['level']}", f"Levels end at {MAX_LEVEL}.")
    sheet = edit.refresh()
    derived = {"max_hp": sheet.max_hp_terms, "armor": sheet.armor_terms, "max_load": sheet.max_load_terms}
    state.adjustments = {name: numbers[name] - total(terms) for name, terms in derived.items() if name in numbers}
    if "hp" in numbers:
        state.damage = max(0, edit.refresh().max_hp - numbers["hp"])


def _score(stat: Stat) -> int:
    if stat.score is not None:
        return max(1, min(stat.score, MAX_SCORE))
    return _SCORES[max(min(_SCORES), min(stat.modifier or 0, max(_SCORES)))]
