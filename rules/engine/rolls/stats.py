"""Which stats a move may roll."""

from rules.engine.character.sheet import Sheet
from rules.engine.character.state import Gear
from rules.engine.rolls.results import StatOption, total
from rules.packs.schema import effects
from rules.packs.schema.moves import Move


def stat_options(sheet: Sheet, move: Move, weapon: Gear | None = None) -> list[StatOption]:
    """The stats that a move may roll, the one to preselect first. Those with a `reason` depend on the story."""
    assert move.roll
    own = list(move.roll.stats)
    if move.roll.stat_from:
        chosen = (sheet.stat_choice(move.roll.stat_from) or (None, ""))[1]
        own = [chosen] if chosen else sheet.stats_to_choose(move.roll.stat_from)
    found = [stat_option(sheet, stat) for stat in own if stat in sheet.stat_names]
    if not found:
        found = [StatOption(stat="", label=move.roll.adds_label, value=sheet.value(move.roll.adds, move))]
    others, required = sheet.other_stats(move, weapon), []
    for swap in sheet.effects(effects.StatSwap):
        if any(sheet.touches(swap, move, stat) for stat in own or [""]):
            use = swap.effect.use
            stat = use if use in sheet.stat_names else (sheet.stat_choice(use) or (None, ""))[1]
            others += [stat_option(sheet, stat, sheet.fill(swap.effect.when, swap.move))] if stat else []
            required += others[-1:] if stat and swap.effect.always else []
    found += [option for option in others if option.stat not in own]
    # A swap is taken at its word where it names one of the move's own stats, or the move has none.
    urged = [option for option in others if not option.reason and (option.stat in own or not own)]
    best = max(required or urged or (option for option in found if not option.reason), key=lambda option: option.value)
    return [best, *{option.stat: option for option in found if option.stat != best.stat}.values()]


def stat_option(sheet: Sheet, stat: str, reason: str = "") -> StatOption:
    return StatOption(stat=stat, label=sheet.stat_names[stat], value=total(sheet.stat_terms(stat)), reason=reason)
