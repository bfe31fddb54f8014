"""Putting the numbers of a character from another game or tool on a sheet."""

from collections.abc import Iterator, Mapping

from rules.common.words import listed
from rules.engine.building.conversion import Loss, Stat
from rules.engine.character.edits import CharacterEdit
from rules.engine.rolls.results import total
from rules.games.generic.sheet import GenericSheet
from rules.packs.schema.mechanics import Scores


def adopt(edit: CharacterEdit[GenericSheet], stats: Mapping[str, Stat], numbers: Mapping[str, int]) -> Iterator[Loss]:
    state, manifest, labels = edit.sheet.state, edit.sheet.manifest, edit.sheet.stat_names
    rules, top = manifest.scores, manifest.levels.top
    state.scores = {key: _score(stats[key], rules) if key in stats else rules.usual for key in labels}
    for key, stat in stats.items():
        score = state.scores[key]
        if stat.score not in (None, score) or (stat.score is None and stat.modifier != rules.modifier(score)):
            yield Loss(labels[key], f"It is beyond what a sheet holds, and becomes a score of {score}.")
    for name, lowered in manifest.debilities.items():
        if marked := [key for key in lowered if key in stats and stats[key].weakened]:
            state.debilities[name] = True
            if len(marked) < len(lowered):
                weakens = listed(labels[key] for key in lowered)
                yield Loss(f"{labels[marked[0]]} debility", f"It becomes {name.title()}, which weakens {weakens}.")
    state.level = max(1, min(numbers.get("level", 1), top))
    if numbers.get("level", 1) > top:
        yield Loss(f"Level {numbers['level']}", f"Levels end at {top}.")
    sheet = edit.refresh()
    derived = {"max_hp": sheet.max_hp_terms, "armor": sheet.armor_terms, "max_load": sheet.max_load_terms}
    state.adjustments = {name: numbers[name] - total(terms) for name, terms in derived.items() if name in numbers}
    if "hp" in numbers:
        state.damage = max(0, edit.refresh().max_hp - numbers["hp"])


def _score(stat: Stat, rules: Scores) -> int:
    """A modifier alone becomes the usual score if that gives it, or else the lowest that does, or the nearest."""
    if stat.score is not None:
        return max(rules.least, min(stat.score, rules.most))
    known = rules.by_modifier
    modifier = min(known, key=lambda one: abs(one - (stat.modifier or 0)))
    scores = known[modifier]
    return rules.usual if rules.usual in scores else scores[-1] if modifier == min(known) else scores[0]
