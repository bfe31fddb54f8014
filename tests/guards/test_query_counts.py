"""Twice the rows, the same number of queries."""

from itertools import count

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.changes.perform import perform
from campaigns.models import Campaign
from campaigns.seats import seating
from characters.models import Character
from characters.sheet.tie_actions import AddWish
from tests.campaigns.people.verbs import picture
from tests.support import cast, sheets
from tests.support.cast import do
from tests.support.factories import SeatFactory
from tests.support.playtest import book
from tests.table.verbs import cursor_for


class Growing:
    def __init__(self, gm, owner, browser_of):
        self.gm, self.owner, self.url, self.numbers = gm, owner, gm.campaign.url, count()
        self.clients = {gm.id: browser_of(gm), owner.id: browser_of(owner)}
        self.hero = sheets.hero_north(owner)
        self.home = f"/ch/{self.hero}/"
        self.spare = [m.id for path in ("empath", "oracle", "ghost") for m in book().by_path[f"umf/{path}"]]
        self.export = f"/api/v1/campaigns/{gm.campaign_id}/export"
        do(gm, "start_session")

    def key(self, seat):
        return f"Bearer {seating.issue(seat)}"

    def grow(self):
        """Doubles everything."""
        for _ in range(Character.objects.count() - 1 or 3):
            self._add_one_of_everything(next(self.numbers))

    def _add_one_of_everything(self, number):
        gm, hero = self.gm, self.hero
        ally = sheets.vampire(player := SeatFactory(campaign=gm.campaign), f"Ally {number}")
        npc = do(gm, "add_person", name=f"Marsh {number}", revealed=True, in_scene=True, damage="d6").subject_id
        do(gm, "set_portrait", subject=npc, image=picture())
        do(gm, "add_secret", subject=npc, text="Marsh lies.")
        do(gm, "add_relation", source=npc, text="hunts", target=hero, secret=False)
        do(gm, "add_thread", text=f"Where is Marsh {number}?", about=npc)
        do(gm, "add_foes", threat=list(book().threats)[number], count=3)
        do(gm, "add_mission", name=f"Find Marsh {number}", steps=2)
        do(gm, "add_note", title=f"On Marsh {number}", text=f"See [[Marsh {number}]].", shared=True)
        for character in (hero, ally):
            perform(gm, AddWish(character=character, kind="desire", text=f"Outlive Marsh {number}"))
        cast.act(gm, hero, "write_gear", name=f"Charm {number}")
        had = cast.sheet_of(gm, hero).moves
        cast.act(gm, hero, "take_move", move=next(move for move in self.spare if move not in had), free=True)
        cast.act(player, ally, "roll", move="Hack and Slash", faces=[4, 4])

    def get(self, seat, path, showing="", **headers):
        return self._counted(lambda: self.clients[seat.id].get(path, headers=headers), showing)

    def live(self, seat, page):
        seat.campaign = Campaign.objects.get(pk=seat.campaign_id)
        return {"HX-Request": "true", "HX-Current-URL": page, "UMF-Cursor": cursor_for(seat)}

    def post(self, route, showing, **fields):
        headers = self.live(self.owner, self.home)
        client = self.clients[self.owner.id]
        return self._counted(lambda: client.post(self.home + route, fields, headers=headers), showing)

    def refresh(self, seat, page, showing):
        """After a change to every kind of row."""
        headers = self.live(seat, page)
        self._add_one_of_everything(next(self.numbers))
        return self.get(seat, f"{self.url}refresh", showing, **headers)

    @staticmethod
    def _counted(ask, showing):
        with CaptureQueriesContext(connection) as queries:
            response = ask()
        assert response.status_code == 200
        assert showing in response.text
        return len(queries)


# The dice are given: a miss writes more rows than a hit, and doubles load the party.
CASES = {
    "sheet": lambda t: t.get(t.owner, t.home, "Outlive Marsh 2"),
    "table": lambda t: t.get(t.gm, t.url, "Ally 2"),
    "roll": lambda t: t.post("roll", "tray-result", move="umf/basic/spout-lore", go="true", faces=[1, 2]),
    "tap": lambda t: t.post("do", 'id="hp"', type="heal", amount=-1),
    "sheet's refresh": lambda t: t.refresh(t.owner, t.home, "Charm"),
    "table's refresh": lambda t: t.refresh(t.gm, t.url, "Ally"),
    "GM's people": lambda t: t.get(t.gm, f"{t.url}people", "Marsh 2"),
    "player's people": lambda t: t.get(t.owner, f"{t.url}people", "Marsh 2"),
    "threads": lambda t: t.get(t.gm, f"{t.url}threads", "Where is Marsh 2"),
    "party": lambda t: t.get(t.owner, f"{t.url}party", "Ally 2"),
    "log": lambda t: t.get(t.gm, f"{t.url}log", "Ally"),
    "GM's search": lambda t: t.get(t.gm, f"{t.url}search/hits?q=find", "Find Marsh"),
    "player's search": lambda t: t.get(t.owner, f"{t.url}search/hits?q=on+marsh", "On Marsh"),
    "GM's export": lambda t: t.get(t.gm, t.export, "Marsh lies.", Authorization=t.key(t.gm)),
    "player's export": lambda t: t.get(t.owner, t.export, "Marsh 2", Authorization=t.key(t.owner)),
}


def test_queries_stay_flat_as_rows_double(gm, owner, browser_of):
    table = Growing(gm, owner, browser_of)
    # A seat's first search builds its index, and so can't be compared with one that catches up.
    for seat in (gm, owner):
        table.get(seat, f"{table.url}search/hits?q=find")
    table.grow()
    few = {case: queries(table) for case, queries in CASES.items()}
    table.grow()
    assert {case: queries(table) for case, queries in CASES.items()} == few
    assert few["sheet"] <= 9
    # On PostgreSQL a write also notifies the other processes.
    notify = int(connection.vendor == "postgresql")
    assert few["tap"] <= 9 + notify
    assert few["roll"] <= 11 + notify
    assert few["table"] <= 15


class Confiding(Growing):
    """A table with things of each kind that only some know, whose cards are left open."""

    def _add_one_of_everything(self, number):
        gm, hero = self.gm, self.hero
        informant = do(gm, "add_person", name=f"Informant {number}", secrets=["He lies too."]).subject
        do(gm, "add_thread", text=f"Who pays informant {number}?", about=informant.id)
        for pk in (informant.id, informant.secrets.get().id, do(gm, "add_clue", text="Frost.").data["thing"]):
            do(gm, "reveal", id=pk, to=[hero])
        do(gm, "whisper", text="Look behind you.", to=[hero])

    def grow(self):
        for _ in range(4):
            self._add_one_of_everything(next(self.numbers))


def test_queries_stay_flat_as_private_knowledge_doubles(gm, owner, browser_of):
    table = Confiding(gm, owner, browser_of)
    pages = {"clues": "Frost.", "log": "Informant", "people": "Informant 2", "threads": "Who pays informant 2"}

    def counted():
        lists = [table.get(seat, table.url + page, words) for seat in (gm, owner) for page, words in pages.items()]
        return [table.get(owner, table.home, "Informant 0"), CASES["tap"](table), *lists]

    table.grow()
    few = counted()
    table.grow()
    assert counted() == few
