"""Twice the rows, the same number of queries, on every page that lists any."""

from itertools import count

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver
from django.utils import timezone

from campaigns.models import Campaign, CaseCard, Note, Subject
from campaigns.web.address import url
from tests.guards.test_every_live_page import page_class, routed_pages
from tests.support import cast, sheets
from tests.support import factories as make
from tests.support.cast import do
from tests.support.playtest import book
from tests.table.homebrew.verbs import write

# These draw one rule, or the rules' choices for one character, and list nothing of the campaign's.
LIST_NOTHING = {"AddMove", "Builder", "Editor", "HomebrewRulePage", "LevelUp", "WordingEditor"}


class Town:
    """One place, faction, map, case, scene, mission, handout, note and import, to each of which rows are added."""

    def __init__(self, gm, owner, gm_client):
        self.gm, self.owner, self.gm_client, self.numbers = gm, owner, gm_client, count()
        self.here = here = {"campaign": gm.campaign}
        self.known = known = {"revealed": True, **here}
        self.hero = sheets.hero_north(owner)
        do(gm, "start_session")
        self.place = make.SubjectFactory(kind="place", name="The Pier", **known)
        self.faction = make.SubjectFactory(kind="faction", name="The Choir", **known)
        self.npc = do(gm, "add_person", name="The Harbourmaster", revealed=True).subject
        self.map, self.case, self.mission = (
            make.MapFactory(**known),
            make.CaseFactory(**known),
            make.MissionFactory(**here),
        )
        self.card = make.CaseCardFactory(case=self.case, clue=None, subject=self.place, **here)
        self.scene = make.SceneFactory(place=self.place, mission=self.mission, **here)
        self.handout = make.HandoutFactory(picture=make.PictureFactory(), **known)
        self.note = Note.objects.get(pk=do(gm, "add_note", title="The Ledger", shared=True).data["note"])
        self.job = make.ImportJobFactory(seat=gm, **here)
        self.prepared = make.SceneFactory(**here)
        do(gm, "stage_scene", scene=self.scene.id)

    def grow(self):
        for _ in range(2):
            self._add_one_of_everything(next(self.numbers))

    def _add_one_of_everything(self, number):
        gm, here, known, name = self.gm, self.here, self.known, f"Marsh {number}"
        player = make.SeatFactory(name=f"Player of {name}", **here)
        for seat in (player, self.owner):
            ally = sheets.vampire(seat, f"Friend of {name}")
        npc = do(gm, "add_person", name=name, revealed=True, in_scene=True, damage="d6", secrets=["He lies."]).subject
        faction = make.SubjectFactory(kind="faction", name=f"Kin of {name}", **known)
        make.WhereaboutsFactory(subject=npc, place=self.place, **known)
        make.MembershipFactory(subject=npc, faction=self.faction, **known)
        make.TurfFactory(faction=faction, place=self.place, **known)
        make.MembershipFactory(subject=self.npc, faction=faction, **known)
        make.ClockFactory(faction=faction, **known)
        make.PinFactory(map=self.map, subject=npc, **known)
        make.MapFactory(picture=make.PictureFactory(), **known)
        for subject in (self.place, self.faction, self.npc, Subject.objects.get(pk=self.hero)):
            make.AliasFactory(subject=subject, **known)
            make.SecretFactory(subject=subject, **known)
            make.RemarkFactory(subject=subject, author=player, **known)
            make.RelationFactory(source=npc, target=subject, secret=False, **here)
            make.ThreadFactory(owner_id=ally, about=subject, **here)
        clue = make.ClueFactory(text=f"{name} left frost.", **known)
        handout = make.HandoutFactory(title=f"Letter of {name}", picture=make.PictureFactory(), **known)
        make.HandoutPageFactory(handout=self.handout, **here)
        make.CaseFactory(title=f"Case of {name}", **known)
        make.LeadFactory(case=self.case, text=f"Ask [[{name}]]", taker_id=ally, author=player, **here)
        for field, thing in (("subject", npc), ("clue", clue), ("handout", handout)):
            card, _ = CaseCard.objects.update_or_create({"pinned": True}, case=self.case, **{field: thing}, **here)
            make.ConnectionFactory(source=self.card, target=card, kind="theory", character_id=ally, **here)
            make.SceneLinkFactory(scene=self.prepared, **{"subject": None, field: thing}, **here)
        make.SceneFactory(name=f"Meet {name}", place=self.place, mission=self.mission, **here)
        make.RoleFactory(mission=self.mission, subject=npc, **here)
        make.MissionFactory(name=f"Find {name}", **here)
        make.ImportJobFactory(seat=gm, filename=f"{name}.zip", **here)
        make.PassageFactory(note=self.note, text=f"> [!secret]\n> [[{name}]] paid.", **known)
        do(gm, "add_note", title=f"On {name}", text="[[The Ledger]], [[The Pier]], [[The Choir]]", shared=True)
        make.LimitFactory(text=f"No harm to {name}", **here)
        make.CredentialFactory(seat=player, **here)
        make.ClaimFactory(subject=Subject.objects.get(pk=ally), **here)
        make.TodoFactory(subject=npc, **here)
        roll = cast.act(self.owner, ally, "roll", move="Spout Lore", faces=[4, 4])
        make.QuestionFactory(entry=roll, state="waiting", **here)
        write(self.gm_client, gm.campaign, "moves/new", {"name": f"Trick of {name}", "text": "It works."})
        do(gm, "add_foes", threat=list(book().threats)[number], count=3)
        do(gm, "delete_person", subject=do(gm, "add_person", name=f"Late {name}").subject_id)

    def pages(self):
        """Each address with its readers, and whether it names the newest rows."""
        home, both, gm, owner = self.gm.campaign.url, (self.gm, self.owner), (self.gm,), (self.owner,)
        listing = ("", "scenes", f"scenes/{self.prepared.id}", "missions", f"missions/{self.mission.id}", "imports")
        shared = ("city", f"city?by=faction&at={self.faction.id}", "people", "board", "cases", "case", "clues")
        shared += ("handouts", "party", "seats", "journal", f"journal/notes/{self.note.id}")
        shared += ("threads", "log", "safety/", "homebrew", "board/list")
        yield from ((home + path, both, True) for path in shared)
        yield from ((home + path, gm, True) for path in (*listing, "deleted", "watch", "end-session"))
        dossiers = (self.place.url, self.faction.url, self.npc.url, url("person", self.hero))
        boards = (f"{self.case.url}/board", f"{self.case.url}/board/list")
        yield from ((path, both, True) for path in (*dossiers, *boards))
        yield from ((path, owner, True) for path in (url("sheet", self.hero), f"{home}mine"))
        concept = url("concept", self.gm.campaign_id, next(iter(book().concepts)))
        for path in (f"{home}new", concept, f"{home}new/playbooks", url("intents", self.hero), self.handout.url):
            yield path, owner, False
        yield from ((path, gm, False) for path in (self.job.url, f"{home}start-session"))
        yield from ((home + path, gm, False) for path in ("settings", "files", "generators"))

    def bounds(self):
        """The most queries that each page of play may take, whoever reads it."""
        home = self.gm.campaign.url
        return {
            home: 20,
            f"{home}party": 9,
            f"{home}city": 14,
            f"{home}journal/notes/{self.note.id}": 13,
            f"{self.case.url}/board": 11,
            self.place.url: 21,
            self.npc.url: 18,
        }


@pytest.mark.extended
def test_queries_stay_flat_on_every_page_as_rows_double(gm, owner, browser_of):
    browsers = {seat: browser_of(seat) for seat in (gm, owner)}
    town = Town(gm, owner, browsers[gm])
    drawn = {kind.__name__ for path, _, _ in town.pages() if (kind := page_class(path))}
    assert drawn | LIST_NOTHING == {kind.__name__ for kind in routed_pages(get_resolver().url_patterns)}

    def counted(pages, newest):
        counts, lacking = {}, []
        for path, readers, lists in pages:
            for seat in readers:
                with CaptureQueriesContext(connection) as queries:
                    response = browsers[seat].get(path, follow=True)
                counts[path, seat.role] = len(queries)
                if response.status_code != 200 or (lists and newest not in response.text):
                    lacking.append((path, seat.role, response.status_code))
        assert not lacking
        return counts

    def in_and_between_sessions(newest):
        playing = counted(town.pages(), newest)
        Campaign.objects.update(session_started=None)
        between = counted([(gm.campaign.url, [gm], True), (f"{gm.campaign.url}party", [owner], True)], newest)
        Campaign.objects.update(session_started=timezone.now())
        return playing, between

    town.grow()
    few = in_and_between_sessions("Marsh 1")
    town.grow()
    assert in_and_between_sessions("Marsh 3") == few
    for path, most in town.bounds().items():
        assert max(queries for (page, _), queries in few[0].items() if page == path) <= most, path


def test_looking_up_by_ids_sees_what_any_query_does(gm, owner, stranger):
    for seat in (gm, stranger):
        for revealed in (True, False):
            make.SubjectFactory(campaign=seat.campaign, revealed=revealed)
    for seat, size in ((gm, 2), (owner, 1)):
        assert set(Subject.objects.looked_up_by(seat)) == set(Subject.objects.visible_to(seat))
        assert Subject.objects.looked_up_by(seat).count() == size
