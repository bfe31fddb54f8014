"""Shorthand for these tests, whose expected numbers all come from the book.

Unless a test says otherwise, the character has Hero North's numbers: STR −1, DEX 0, CON 0, INT +1, WIS +2, CHA +1 and
17 HP. Dice that the app throws show 3 unless `dice` gives their faces.
"""

from rules.engine.operations.run import happen
from tests.support.playtest import Party

MISS, WEAK, STRONG, GREAT = 5, 8, 10, 12


def pc(*moves, level=1, party=None, hold=None, **build):
    """`hold` sets pools by id."""
    hero = (party or Party()).make(*moves, **build)
    hero.act("numbers", level=level)
    for pool, amount in (hold or {}).items():
        hero.act("hold", id=pool, amount=amount - hero.sheet.counter(pool).value)
    return hero


def pair(*moves, **build):
    """The second character is a Fast called "ally"."""
    hero = pc(*moves, **build)
    return hero, hero.party.make(name="ally", playbook="fast")


def vampire(*moves, bloodline="fast", blood=3, **build):
    choices = {"Vampiric Advantages": {"bloodline": bloodline}, **build.pop("choices", {})}
    return pc("Vampiric Advantages", *moves, choices=choices, hold={"blood": blood}, **build)


def roll(hero, move, total, **fields):
    """Rolls a 3 and a 4, with whatever free bonus makes this total before any toggle."""
    standing = hero.preview(move, **{key: fields[key] for key in ("stat", "weapon") if key in fields}).terms
    return hero.roll(move, 3, 4, bonus=total - 7 - sum(term.value for term in standing), **fields)


def modifier(hero, move, **fields):
    """All that is added to the dice, with no toggle on."""
    return sum(term.value for term in hero.preview(move, **fields).terms)


def toggles(tray):
    return " | ".join(f"{toggle.label} {toggle.reason}" for toggle in tray.toggles)


def options(tray):
    return [option.text for outcome in tray.outcomes for option in outcome.options]


def said(tray):
    return " ".join(outcome.text for outcome in tray.outcomes)


def marked(hero):
    return {name for name, is_marked in hero.sheet.debilities.items() if is_marked}


def cards(hero):
    return [hero.sheet.rules.moves[card.move].name for card in hero.sheet.state.cards.values()]


def lines(hero, list_id):
    return [line.text for _, line in hero.sheet.lines(list_id)]


def owed(hero):
    return [one.kind for one in hero.report.owed]


def warnings(hero):
    return [flag.code for flag in hero.sheet.warnings()]


def gear(hero, name):
    return next((key, one) for key, one in hero.sheet.gear if one.name == name)


def comes(hero, event):
    return hero.run(lambda play: happen(play, event))
