"""Starts, ends, arrivals, answers, repeats and undos in any order, against a ledger that knows nothing of the code."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from characters.queries import party
from rules.common.refusal import Refusal
from tests.guards.access.visitor import taken_back
from tests.support import cast
from tests.support.cast import act, do
from tests.support.factories import give_homebrew
from tests.support.games import DRAWN_APART
from tests.table.sessions.test_bookkeeping import character, roll

NAMES = ("Ada", "Bo", "Draft")
# It counts, on the sheet, each start and each end that reaches its character.
TALLY = {
    "id": "homebrew/tally",
    "name": "Tally",
    "pools": [{"id": event, "name": event, "refill": "add"} for event in ("start", "end")],
    "effects": [
        {"effect": "hook", "event": f"session_{event}", "do": [{"do": "gain", "pool": event, "amount": 1}]}
        for event in ("start", "end")
    ],
}

who = st.sampled_from(NAMES)
start = st.tuples(st.just("start"), st.frozensets(who, max_size=2))
end = st.tuples(st.just("end"), st.integers(0, 3), st.booleans())
step = st.one_of(
    start,
    end,
    st.tuples(st.sampled_from(["leave", "arrive", "count_in", "roll", "die"]), who),
    st.tuples(st.sampled_from(["arrive", "count_in"]), who),
    st.tuples(st.just("answer"), who, st.integers(0, 1), st.booleans()),
    st.tuples(st.just("undo"), st.integers(0, 3)),
    st.tuples(st.sampled_from(["repeat", "wait"])),
)


@dataclass(eq=False)
class Line:
    """What one step did. `facts` are (what, name, session), and none may be true twice."""

    kind: str
    session: int = 0
    name: str = ""
    minute: int = 0
    facts: list = field(default_factory=list)
    xp: Counter = field(default_factory=Counter)
    away: dict = field(default_factory=dict)
    owed: dict = field(default_factory=dict)
    entry: str = ""


class Ledger:
    """Each method gives the line that a step should write, or None if it should change nothing."""

    def __init__(self, asks_questions):
        self.lines, self.away, self.minute, self.asks_questions = [], set(), 0, asks_questions

    @property
    def latest(self):
        return next((line for line in reversed(self.lines) if line.kind in ("start", "end")), Line("none"))

    @property
    def facts(self):
        return [fact for line in self.lines for fact in line.facts]

    def since_latest(self):
        return {line.kind for line in self.lines[self.lines.index(self.latest) + 1 :]}

    def plays(self, name):
        return name != "Draft" or any(line.name == name and line.kind in ("roll", "die", "late") for line in self.lines)

    def questions(self, name):
        ended = [session for what, one, session in self.facts if (what, one) == ("end", name) and self.asks_questions]
        return sorted(session for session in ended if ("answer", name, session) not in self.facts)

    def start(self, away):
        last = self.latest
        if last.kind == "start" and last.minute == self.minute and not self.since_latest() & {"roll", "die"}:
            return None
        here = [name for name in NAMES if self.plays(name) and name not in away]
        facts = [("start", name, last.session + 1) for name in here]
        return Line("start", last.session + 1, minute=self.minute, facts=facts, away={n: n in away for n in NAMES})

    def end(self, yeses, include_away):
        last = self.latest
        if last.kind == "end" and "roll" not in self.since_latest():
            return None
        line = Line("end", last.session + (last.kind != "start"), away=dict.fromkeys(NAMES, False))
        for name in NAMES:
            here = self.plays(name) and name not in self.away
            line.xp[name] = yeses if here or (self.plays(name) and include_away) else 0
            if here:
                line.facts.append(("end", name, line.session))
            else:
                line.owed[name] = yeses - line.xp[name]
        return line

    def leave(self, name):
        return Line("leave", away={name: True})

    def arrive(self, name):
        fact = ("start", name, self.latest.session)
        if self.latest.kind == "start" and fact not in self.facts:
            return Line("late", name=name, facts=[fact], away={name: False})
        return Line("back", away={name: False})

    def count_in(self, name):
        last = self.latest
        if last.kind == "start":
            return self.arrive(name)
        if name not in last.owed or ("end", name, last.session) in self.facts:
            return None
        return Line("late", name=name, facts=[("end", name, last.session)], xp=Counter({name: last.owed[name]}))

    def roll(self, name):
        return Line("roll", name=name)

    def die(self, name):
        return Line("die", name=name)

    def answer(self, name, back, yes):
        session = max(0, self.latest.session - back)
        if session not in self.questions(name):
            return None
        return Line("answer", facts=[("answer", name, session)], xp=Counter({name: int(yes)}))

    def write(self, line, entry):
        line.entry = entry.id
        line.away = {name: away for name, away in line.away.items() if away != (name in self.away)}
        self.away ^= set(line.away)
        self.lines.append(line)

    def strike(self, line):
        later = self.lines[self.lines.index(line) + 1 :]
        if line.kind in ("start", "end", "late"):
            assert not any(one.kind in ("start", "end") for one in later), "A later start or end rests on it."
        self.lines.remove(line)
        self.away ^= set(line.away)

    def sheet(self, name):
        counts = Counter(what for what, one, _ in self.facts if one == name)
        xp = sum(line.xp[name] for line in self.lines)
        return xp, name in self.away, self.questions(name), counts["start"], counts["end"]

    def check(self):
        facts = self.facts
        assert len(facts) == len(set(facts))
        assert all(("end", name, session) in facts for what, name, session in facts if what == "answer")
        assert all(session <= self.latest.session for _, _, session in facts)


class Table:
    def __init__(self, game):
        self.gm = gm = cast.gm(game)
        give_homebrew(gm.campaign, moves=[TALLY])
        self.ids = {name: character(gm, name, ready=name != "Draft") for name in NAMES}
        for one in self.ids.values():
            act(gm, one, "take_move", move=TALLY["id"], free=True)

    def send(self, session, kind, *given):
        gm, one = self.gm, self.ids.get(given[0])
        calls = {
            "start": lambda away: do(gm, "start_session", away=[self.ids[name] for name in away]),
            "end": lambda yeses, all: do(gm, "end_session", answers=[n < yeses for n in range(3)], include_away=all),
            "leave": lambda _: do(gm, "set_away", character=one, away=True),
            "arrive": lambda _: do(gm, "set_away", character=one, away=False),
            "count_in": lambda _: do(gm, "count_in", character=one, session=session),
            "roll": lambda _: roll(gm, one),
            "die": lambda _: act(gm, one, "dice", dice="d6"),
            "answer": lambda _, back, yes: act(gm, one, "session_answer", yes=yes, session=max(0, session - back)),
            "undo": lambda entry: do(gm, "undo", entry=entry),
        }
        try:
            return calls[kind](*given)
        except Refusal as refusal:
            assert refusal.status == 409, refusal.message
            return None

    def sheets(self):
        def seen(state):
            held = [sum(n for pool, n in state.pools.items() if pool.endswith(event)) for event in ("start", "end")]
            return state.xp, state.away, [int(number) for number in state.open_questions], *held

        return {one.name: seen(one.state) for one in party(self.gm)}


def play(table, ledger, kind, *given):
    if kind == "wait":
        ledger.minute += 2
    elif kind == "undo":
        if given[0] < len(ledger.lines):
            line = ledger.lines[-1 - given[0]]
            if table.send(0, "undo", line.entry):
                ledger.strike(line)
            else:
                assert given[0] > 0, "The latest step can always be undone."
    else:
        line = getattr(ledger, kind)(*given)
        entry = table.send(ledger.latest.session, kind, *given)
        if line:
            assert entry is not None
            ledger.write(line, entry)
        else:
            assert (entry and entry.id) == (ledger.latest.entry if kind == "start" else None)


@pytest.mark.parametrize(
    "examples",
    [4, pytest.param(25, marks=[pytest.mark.extended, pytest.mark.sqlite]), pytest.param(400, marks=pytest.mark.slow)],
)
@pytest.mark.parametrize("game", DRAWN_APART)
def test_each_start_end_and_answer_counts_once_for_whoever_was_there(db, game, examples):
    table, began = Table(game), timezone.now()

    @settings(max_examples=examples, deadline=None, derandomize=True, database=None, suppress_health_check=HealthCheck)
    @given(st.lists(step, min_size=10, max_size=25))
    def in_this_order(steps):
        ledger, last, real_now = Ledger(asks_questions=game == "umf"), ("wait",), timezone.now
        opened = real_now()

        def now():
            return began + (real_now() - opened) / 100 + timedelta(minutes=ledger.minute)

        with taken_back(), patch("django.utils.timezone.now", now):
            for one in steps:
                last = last if one == ("repeat",) else one
                play(table, ledger, *last)
                ledger.check()
                table.gm.campaign.refresh_from_db()
                campaign, latest = table.gm.campaign, ledger.latest
                assert (campaign.session, bool(campaign.session_started)) == (latest.session, latest.kind == "start")
                assert table.sheets() == {name: ledger.sheet(name) for name in NAMES}

    in_this_order()
