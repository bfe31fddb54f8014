"""One request at a time. A round has one of each case, then the sheet, table and roll of a far bigger campaign."""

import statistics
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from bench import data
from bench.against import FIGHT, ROLL, SHEET, TABLE, TAP, WARM_UP
from bench.client import Line, Reply, Tab
from bench.report import Row, against_floor
from tests.support.servers import Server

FLOOR = "The floor, `GET /healthz`"
SHEET_AGAIN, TABLE_AGAIN = "Whole sheet, unchanged", "GM's table, unchanged"
TRAY = "Opening the roll tray"
DEBILITY = "Marking a debility, which redraws the whole sheet"
MATE_TAP, MATE_ROLL = "A teammate's sheet fetches after a tap", "A teammate's sheet fetches after a roll"
GM_TAP, GM_ROLL = "The GM's table fetches after a tap", "The GM's table fetches after a roll"
SAME_TAP = "The same sheet, open for the GM, fetches after a tap"
PICKER, SEARCH, FIRST_SEARCH = "Move picker, a keystroke", "Search, a keystroke", "Search, first key after a change"
TARGETS = {
    **{SHEET: 15, SHEET_AGAIN: 15, TABLE: 16, TABLE_AGAIN: 16, FIGHT: 16, TAP: 8, ROLL: 8},
    **dict.fromkeys((TRAY, DEBILITY)),
    **dict.fromkeys((MATE_TAP, MATE_ROLL, GM_TAP, GM_ROLL, SAME_TAP), 5),
    **dict.fromkeys((PICKER, SEARCH, FIRST_SEARCH), 10),
}
# What is typed, letter by letter, with what must be found once it is whole.
MOVES_TYPED = {"poltergeist": "Poltergeist", "data spider": "Data Spider", "tough minded": "Tough-Minded"}
WORDS_TYPED = {"okafor": "Okafor", "defy danger": "Defy Danger", "door of pier": "door of pier"}


def keystroke(phrases: dict[str, str], number: int) -> tuple[str, str]:
    keys = [
        (phrase[:end], hit if end == len(phrase) else "")
        for phrase, hit in phrases.items()
        for end in range(1, len(phrase) + 1)
    ]
    return keys[number % len(keys)]


def _with_party_hp(reply: Reply, hp: int) -> Reply:
    """Looks in Hero North's own row, since a teammate may have the same HP."""
    reply.find(rf"Hero North’s HP </span>\s*<span><b[^>]*>({hp})</b>")
    return reply


class Evening:
    """The tabs that are open at one table."""

    def __init__(self, line: Line, table: data.Table) -> None:
        self.line, self.hero, self.home = line, table.characters[0], f"/ch/{table.characters[0]}/"
        self.url = table.gm.campaign.url
        self.own, self.gm = Tab(line, table.players[0], self.home), Tab(line, table.gm, self.url)
        self.mate = Tab(line, table.players[1], f"/ch/{table.characters[1]}/")
        self.same = Tab(line, table.gm, self.home)
        self.picker = Tab(line, table.players[0], f"{self.home}add-move")
        # It posts from no page, so its changes draw nothing that a later request could reuse.
        self.editor = Tab(line, table.gm, self.url)
        for tab in (self.mate, self.same, self.picker, self.editor):
            tab.load()
        self.editor.path = "/"

    @cached_property
    def fighting(self) -> "Evening":
        """A second usual campaign, so that the other cases are timed with nothing staged."""
        table = data.usual.__wrapped__(1)
        data.stage_fight(table.gm)
        return Evening(self.line, table)

    def round(self, number: int) -> Iterator[tuple[str, Reply]]:
        yield FLOOR, self.line.floor()
        yield from self._pages(number)
        yield FIGHT, dict(self.fighting._pages(number, again=False))[TABLE].showing("Pier 9", "foe-member")
        yield from self._tap(number)
        yield from self._roll(number)
        marked = "false" if number % 2 else "true"
        reply = self.own.post(f"{self.home}do", type="debility", name="dazed", marked=marked)
        yield DEBILITY, reply.showing("Dazed</span>" if number % 2 else "Dazed −1</span>", 'id="moves"')
        yield from self._typing(number)

    def short_round(self, number: int) -> Iterator[tuple[str, Reply]]:
        yield from self._pages(number, again=False)
        yield from self._roll(number)

    def _pages(self, number: int, again: bool = True) -> Iterator[tuple[str, Reply]]:
        """Each round's edit leaves the sheet in a state that it has never been in."""
        job = f"Job number {number}"
        self.editor.post(f"{self.home}do", **{"type": "describe", "details.income": job})
        yield SHEET, (sheet := self.own.load().showing(job, "Poltergeist", 'id="entry-'))
        self.hp = int(sheet.find(r'\.hp" data-value="(\d+)"'))
        yield TABLE, _with_party_hp(self.gm.load().showing("door of pier", self.editor.cursor), self.hp)
        self.mate.refresh()
        if again:
            yield SHEET_AGAIN, self.own.load().showing(job)
            yield TABLE_AGAIN, self.gm.load().showing("Hero North", "door of pier")
            self.same.refresh()

    def _tap(self, number: int) -> Iterator[tuple[str, Reply]]:
        amount = 1 if number // 8 % 2 else -1
        vital = f'.hp" data-value="{self.hp + amount}"'
        yield TAP, (tap := self.own.post(f"{self.home}do", type="heal", amount=amount).showing(vital))
        entry = f'id="entry-{tap.entries[-1]}"'
        yield MATE_TAP, self.mate.refresh().showing(entry)
        yield GM_TAP, _with_party_hp(self.gm.refresh().showing(entry), self.hp + amount)
        yield SAME_TAP, self.same.refresh().showing(entry, vital)

    def _roll(self, number: int) -> Iterator[tuple[str, Reply]]:
        move = data.ROLLS[number % len(data.ROLLS)]
        yield TRAY, (tray := self.own.get(f"{self.home}roll", move=move).showing('id="go"'))
        form = {"tray": tray.find(r'name="tray" value="(\w+)"'), "entry": "", "own_dice": "False", "go": "true"}
        roll = self.own.post(f"{self.home}roll", move=move, advantage=0, bonus=0, **form)
        entry = f'id="entry-{roll.entries[-1]}"'
        yield ROLL, roll.showing('id="tray-result"', entry)
        yield MATE_ROLL, self.mate.refresh().showing(entry)
        yield GM_ROLL, self.gm.refresh().showing(entry)

    def _typing(self, number: int) -> Iterator[tuple[str, Reply]]:
        typed, hit = keystroke(MOVES_TYPED, number)
        yield PICKER, self.picker.get(self.picker.path, q=typed, stat="").showing('id="shelves"', hit)
        yield FIRST_SEARCH, self.gm.get(f"{self.url}search/hits", q="pdo"[number % 3]).showing("Search results")
        typed, hit = keystroke(WORDS_TYPED, number)
        yield SEARCH, self.gm.get(f"{self.url}search/hits", q=typed).showing("Search results", hit)


def measure(server: Server, options: Namespace) -> Iterator[Row]:
    tables, line = (data.usual(1), data.usual(10)), Line(server.port)
    evenings = [Evening(line, table) for table in tables]
    times: list[dict[str, list[float]]] = [defaultdict(list) for _ in evenings]
    for number in range(WARM_UP + options.samples):
        for replies, taken in zip((evenings[0].round(number), evenings[1].short_round(number)), times, strict=True):
            for case, reply in replies:
                taken[case].append(reply.seconds)
    usual, large = ({case: statistics.median(found[WARM_UP:]) for case, found in taken.items()} for taken in times)
    floor = usual[FLOOR]
    yield Row(FLOOR, f"{floor * 1000:.2f} ms")
    for case, most in TARGETS.items():
        verdict = (f"≤ {most}×", usual[case] <= most * floor) if most else ("", None)
        yield Row(case, against_floor(usual[case], floor), *verdict)
    for name, tab, most in (("sheet", evenings[0].own, 10), ("GM's table", evenings[0].gm, 12)):
        count = _queries(tab)
        yield Row(f"Queries for the {name}", str(count), f"≤ {most}", count <= most)
    for name, case in (("sheet", SHEET), ("table", TABLE), ("roll", ROLL)):
        growth = large[case] / usual[case]
        measured = f"{growth:.2f}× the usual ({large[case] * 1000:.2f} ms)"
        yield Row(f"Ten times the campaign: {name}", measured, "≤ 1.3×", growth <= 1.3)


def _queries(tab: Tab) -> int:
    """Counted in this process, which has drawn no page and so has nothing to reuse."""
    with CaptureQueriesContext(connection) as queries:
        assert Client(headers=tab.headers).get(tab.path).status_code == 200
    return len(queries)
