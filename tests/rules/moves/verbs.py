"""Verbs that report all that changed at the table, so that a stray sum fails a test as surely as a missing one.

A change reads "hp-3", "blood+5", "gm:fate+1", "dazed+1" or "ally:xp+1". Hold, states and lists go by their ids. "deals"
is damage going out, "todo" the GM's list, and "unpaid" a cost that waits for an answer.

The numbers are Hero North's, as in `tests.rules.book.verbs`, so a hit with DEX deals 3. Unless a test says otherwise,
"Who?" is the ally, a debility is Dazed, and every die that the app throws shows its highest face, which
tells a d4 from a d6.
"""

from collections import Counter

import pytest

from tests.rules.book.verbs import MISS, STRONG, WEAK, comes, pair, roll
from tests.support.playtest import book, move_id

ANSWERS = {"who": "ally", "mark": "dazed", "clear": "dazed", "record": "Mara"}
HIGHEST = (100,) * 12
ANY = "str dex con int wis cha"
DEFY, HACK = "Defy Danger", "Hack and Slash"


class Changes(frozenset):
    """Equal to a string that lists the same changes in any order."""

    __hash__ = frozenset.__hash__

    def __eq__(self, words):
        return set(self) == set(words.split())

    def __repr__(self):
        return repr(" ".join(sorted(self)))


def _numbers(member):
    sheet = member.sheet
    state, found = sheet.state, Counter()
    found.update(hp=sheet.hp, xp=state.xp, forward=sheet.forward, spells=len(state.casting), moves=len(sheet.moves))
    found.update(ongoing=sum(boon.amount for boon in state.boons.values() if boon.kind == "ongoing"))
    found.update(gear=len(state.gear), unpaid=sum(bool(card.owed) for card in state.cards.values()))
    for gear in state.gear.values():
        found.update(ammo=gear.ammo, uses=gear.uses)
    found.update(state.pools)
    found.update({f"gm:{pool}": held for pool, held in state.gm_pools.items()})
    found.update([*state.debilities, *state.states, *(line.list for line in state.lines.values())])
    return found


def changes(hero, play):
    before = [_numbers(member) for member in hero.party.members]
    play()
    found = {"todo": len(hero.report.owed), "deals": hero.report.data.get("damage", {}).get("amount", 0)}
    for member, old in zip(hero.party.members, before, strict=True):
        new, whose = _numbers(member), "" if member is hero else f"{member.id}:"
        found |= {whose + name: new[name] - old[name] for name in {*old, *new}}
    return Changes(f"{name}{by:+}" for name, by in found.items() if by)


def rolled(hero, move, total, *pick, on=(), dice=HIGHEST, stat=None, **answer):
    fields = {"pick": pick, "on": on, "dice": dice, "stat": stat, "answer": ANSWERS | answer}
    return changes(hero, lambda: roll(hero, move, total, **fields))


def used(hero, words, *pick, dice=HIGHEST, **answer):
    return changes(hero, lambda: hero.use(words, pick=pick, dice=dice, answer=ANSWERS | answer))


def struck(hero, amount, *on, **how):
    return changes(hero, lambda: hero.hit(amount, on=on, **{"answer": ANSWERS, **how}))


def after(hero, event):
    return changes(hero, lambda: comes(hero, event))


def band(hero):
    """The result of the roll that was just made."""
    return hero.report.data["tray"]["band"]


def player(*moves, hurt=0, marked=(), states=(), **build):
    """A character with an ally, who has 15 HP. Both have lost `hurt` HP and have these debilities."""
    hero, ally = pair(*moves, **build)
    for one in (hero, ally):
        if hurt:
            one.act("heal", amount=-hurt)
        for name in marked:
            one.act("debility", name=name, marked=True)
    for state in states:
        hero.act("state", id=state, on=True)
    return hero


def ally_of(hero):
    return hero.party.members[1]


def row(move, stats, strong="", weak="", miss="", *, beside=(), xp="xp", answer=None, **build):
    """The stats that a move rolls, and what each result does with no option taken. A miss also marks XP."""
    expected = (set(stats.split()), strong, weak, f"{miss} {xp}+1")
    return pytest.param(move, beside, build, answer or {}, expected, id=move)


def each_result(*rows):
    @pytest.mark.parametrize(("move", "beside", "build", "answer", "expected"), rows)
    def test(move, beside, build, answer, expected):
        hero = player(*beside, *[move] * (book().move(move_id(move)) not in book().common), **build)
        start = [member.stored for member in hero.party.members]
        found = [{option.stat for option in hero.preview(move).stats if option.stat and not option.reason}]
        for total in (STRONG, WEAK, MISS):
            for member, stored in zip(hero.party.members, start, strict=True):
                member.stored = stored
            found.append(rolled(hero, move, total, **answer))
        assert tuple(found) == expected

    return test
