"""Picks, in any order. The count comes from the book: two at creation, one for each level, and one for a background."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.rules.book.test_taking_moves import level_up, picks_left
from tests.rules.book.verbs import pc
from tests.support.playtest import Party, move_id

# Each move's level, and the move that opens its path.
NEEDS = {
    **dict.fromkeys(["Stoic", "Tactician", "Evasive", "Cold Read", "Sport", "Blatant Liar", "Ritual"], (1, None)),
    **dict.fromkeys(["Grab", "Tough-Minded", "Voice of Experience"], (6, None)),
    "Counterspell": (1, "Ritual"),
    "Medium": (1, None),
    "Sea of Spirits": (1, "Medium"),
    "Lay to Rest": (1, "Medium"),
    **dict.fromkeys(["Push", "Telepathy", "Identify"], (1, None)),
    "Weird Blood": (1, None),
}
PSYCHIC = ("Push", "Telepathy", "Identify")


class Career(RuleBasedStateMachine):
    """The model knows only the list of what was chosen, and counts on its fingers."""

    @initialize(background=st.sampled_from(["", "Lighthouse keeper"]))
    def begin(self, background):
        self.hero = Party().make(background=background, scores={"con": 8})
        self.level, self.earned = 1, 2 + bool(background)
        self.chosen, self.allowed, self.gifts = {}, set(), set()

    def bought(self):
        """The moves that cost a pick, oldest first."""
        free = {"Weird Blood", *self.gifts, *[name for name in self.chosen if name in PSYCHIC][1:2]}
        free |= {"Sea of Spirits"} if "Medium" in self.chosen else set()
        return [name for name in self.chosen if name not in free]

    def waiting(self):
        def is_locked(name):
            level, entry = NEEDS[name]
            return self.chosen[name] < level or (entry and entry not in self.chosen) or name == "Weird Blood"

        return ({*filter(is_locked, self.chosen), *self.bought()[self.earned :]}) - self.allowed

    @rule(name=st.sampled_from(sorted(NEEDS)))
    def take_or_drop(self, name):
        if name in self.chosen:
            self.hero.act("drop_move", move=name)
            del self.chosen[name]
            self.allowed.discard(name)
            self.gifts.discard(name)
        else:
            self.hero.act("take_move", move=name)
            self.chosen[name] = self.level

    @precondition(lambda self: self.waiting())
    @rule(data=st.data())
    def approve(self, data):
        name = data.draw(st.sampled_from(sorted(self.waiting())))
        self.hero.act("approve_move", move=name, as_gm=True)
        self.allowed.add(name)
        if name in self.bought()[self.earned :]:
            self.gifts.add(name)

    @precondition(lambda self: self.level < 10)
    @rule(name=st.none() | st.sampled_from(sorted(NEEDS)))
    def gain_a_level(self, name):
        new = [name] if name and name not in self.chosen else []
        level_up(self.hero, *new)
        self.level, self.earned = self.level + 1, self.earned + 1
        self.chosen.update(dict.fromkeys(new, self.level))

    @invariant()
    def the_picks_left_are_the_books(self):
        assert picks_left(self.hero) == max(0, self.earned - len(self.bought()))
        assert set(self.hero.pending) == self.waiting()
        assert self.hero.move_names == {"Deep Wisdom", *self.chosen}


TestCareer = pytest.mark.extended(Career.TestCase)
TestCareer.settings = settings(max_examples=40, stateful_step_count=30, deadline=None)


@pytest.mark.parametrize("allowed", [False, True])
@pytest.mark.parametrize("locked_at", [1, 3])
def test_a_locked_move_costs_its_pick_for_good(locked_at, allowed):
    moves = ["Stoic", "Tactician", "Evasive", "Cold Read", "Sport"]
    moves.insert(locked_at, "Grab")
    hero = pc(*moves[:2])
    for move in moves[2:]:
        level_up(hero, move)
        if allowed and hero.pending:
            hero.act("approve_move", move="Grab", as_gm=True)
        assert picks_left(hero) == 0
    assert hero.sheet.moves[move_id("Grab")].tag == {1: "Pick 2", 3: "Level 3"}[locked_at]
    assert hero.pending == ([] if allowed else ["Grab"])


def test_a_later_move_cannot_take_the_pick_of_one_that_waits():
    hero = pc("Grab", "Stoic", "Tactician")
    hero.act("approve_move", move="Grab", as_gm=True)
    assert hero.pending == ["Tactician"]


def test_taking_back_a_traded_move_takes_back_its_pick():
    hero = pc(playbook="genius", background="on-staff")
    for _ in range(2):
        hero.use("trade this move")
        assert picks_left(hero) == 3
        hero.act("take_move", move="Ivory Tower")
        assert picks_left(hero) == 2


def test_a_vampire_made_in_play_doesnt_swallow_a_pick_that_comes_back():
    hero = pc("Stoic", "Tactician", "Vampiric Advantages")
    hero.act("drop_move", move="Stoic")
    assert picks_left(hero) == 1


def test_a_move_chosen_too_early_doesnt_slip_into_a_free_offer_later():
    hero = pc("Scar Collector", "Hybrid Form", level=6)
    assert (hero.pending, hero.sheet.moves[move_id("Hybrid Form")].paid) == (["Hybrid Form"], True)


def released(*moves, level):
    """A sheet as release 0.1.0 stored it. Each move is its name, its level and whether the GM allowed it."""
    hero = pc(level=level)
    hero.stored["moves"] = {
        move_id(name): {"order": order, "level": at, "free": False, "approved": allowed}
        for order, (name, at, allowed) in enumerate(moves, 1)
    }
    return hero


def test_a_released_sheet_that_used_the_extra_pick_keeps_its_move_and_the_gm_decides():
    moves = [("Stoic", 1, False), ("Grab", 1, True), ("Evasive", 2, False), ("Sport", 2, False)]
    hero = released(*moves, level=2)
    assert (hero.move_names, hero.pending) == ({"Deep Wisdom", *(name for name, *_ in moves)}, ["Sport"])
    hero.act("approve_move", move="Sport", as_gm=True)
    level_up(hero)
    assert (hero.pending, picks_left(hero)) == ([], 1)


@pytest.mark.parametrize(
    "gift", [("Evasive", 1, True), ("Weird Blood", 1, False), ("Vampiric Advantages", 1, False)], ids=lambda g: g[0]
)
def test_what_a_released_sheet_had_for_no_pick_stays_so(gift):
    hero = released(("Stoic", 1, False), ("Tactician", 1, False), gift, level=2)
    assert (gift[0] in hero.move_names, hero.pending, picks_left(hero)) == (True, [], 1)


def test_an_ordinary_move_is_stored_as_the_release_stored_it():
    assert pc("Stoic").stored["moves"] == released(("Stoic", 1, False), level=1).stored["moves"]


@pytest.mark.parametrize("allowed", [False, True])
def test_what_a_locked_move_offers_is_still_free(allowed):
    hero = pc("Stoic", "With the Dead")
    if allowed:
        hero.act("approve_move", move="With the Dead", as_gm=True)
    hero.act("take_move", move="Telepathy")
    assert (hero.pending, hero.sheet.picks.open_slots) == ([] if allowed else ["With the Dead"], [])
    level_up(hero)
    assert picks_left(hero) == 1
