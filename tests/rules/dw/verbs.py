"""Shorthand for these tests, whose expected numbers all come from the book.

Everyone has STR +2, DEX +1, CON +1 (13), INT 0, WIS 0 and CHA −1, and no gear but what the class always carries. The
ally is a fighter with 23 HP. Dice that the app throws show their highest face, which tells a d4 from a d6. Changes are
written as in `tests.rules.moves.verbs`.
"""

from tests.rules.book.verbs import roll
from tests.rules.moves.verbs import HIGHEST, changes
from tests.support.playtest import Party, book

SCORES = {"str": 16, "dex": 15, "con": 13, "int": 12, "wis": 9, "cha": 8}
ANSWERS = {"who": "ally", "mark": "shaky", "clear": "shaky", "record": "Mara"}
BASIC = "dw/basic/"
HACK, VOLLEY, DEFY, DEFEND = (BASIC + name for name in ("hack-and-slash", "volley", "defy-danger", "defend"))
LORE, DISCERN, PARLEY, AID = (
    BASIC + name for name in ("spout-lore", "discern-realities", "parley", "aid-or-interfere")
)
MISSILE, FIREBALL, CURE, BLESS = (
    "dw/wizard/magic-missile",
    "dw/wizard/fireball",
    "dw/cleric/cure-light-wounds",
    "dw/cleric/bless",
)


def adventurer(playbook, *moves, level=1, party=None, **build):
    """`moves` are the class's own, by the end of their ids, and each comes with the move that it replaces."""
    party = party or Party("dw")
    hero = party.make(playbook=playbook, scores=SCORES, **build)
    party.make(name="ally", playbook="fighter", scores=SCORES)
    hero.act("numbers", level=level)
    for name in moves:
        move = book("dw").moves[name if "/" in name else f"dw/{playbook}/{name}"]
        for one in filter(None, (move.replaces, move.id)):
            if one not in hero.sheet.moves:
                hero.act("take_move", move=one)
    return hero


def ally_of(hero):
    return hero.party.members[1]


def rolled(hero, move, total, *pick, on=(), dice=HIGHEST, stat=None, **answer):
    fields = {"pick": pick, "on": on, "dice": dice, "stat": stat, "answer": ANSWERS | answer}
    return changes(hero, lambda: roll(hero, move, total, **fields))


def used(hero, words, *pick, **answer):
    return changes(hero, lambda: hero.use(words, pick=pick, dice=HIGHEST, answer=ANSWERS | answer))


def struck(hero, amount, *on, **answer):
    return changes(hero, lambda: hero.hit(amount, on=on, dice=HIGHEST, answer=ANSWERS | answer))


def bonus(hero, move, *on, stat=None):
    """What is added to a roll besides its stat, with these toggles on."""
    offered = hero.preview(move, stat=stat).toggles
    keys = [next(one.key for one in offered if words in f"{one.label} {one.reason}") for words in on]
    tray = hero.preview(move, stat=stat, toggles=keys)
    return sum(term.value for term in tray.terms) - ((tray.stat and hero.sheet.modifier(tray.stat)) or 0)


def stats(hero, move):
    return {option.stat for option in hero.preview(move).stats}


def prepare(hero, *spells):
    move = "dw/wizard/prepare-spells" if "dw/wizard/prepare-spells" in hero.sheet.moves else "dw/cleric/commune"
    return changes(hero, lambda: hero.act("prepare_spells", move=move, spells=list(spells)))


def cast(hero, spell, total, *pick, on=(), **answer):
    move = "dw/wizard/cast-a-spell" if "dw/wizard/cast-a-spell" in hero.sheet.moves else "dw/cleric/cast-a-spell"
    known = {"answers": {"cast": spell}}
    standing = sum(term.value for term in hero.preview(move, **known).terms)
    answers = ANSWERS | {"cast": spell, "target": "ally"} | answer
    fields = {"bonus": total - 7 - standing, "pick": pick, "on": on, "dice": HIGHEST, "answer": answers}
    return changes(hero, lambda: hero.roll(move, 3, 4, **fields))


def castable(hero):
    move = next(key for key in hero.sheet.moves if key.endswith("/cast-a-spell"))
    return {words.partition(" (")[0] for _, words in hero.preview(move).asks[0].options}


def choose(hero, move, **choices):
    hero.act("choose", move=move, choices=choices)


def carry(hero, *items):
    for item in items:
        hero.act("take_gear", item=f"dw/gear/{item}")


def wound(*characters, by=20):
    for one in characters:
        one.act("heal", amount=-by)


def offered(hero):
    """The ids of the moves that the open offers would take."""
    return {move for slot in hero.sheet.picks.open_slots for move in slot.accepts or ()}
