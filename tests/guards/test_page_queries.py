"""Twice the rows, the same number of queries, on the pages of the city, cases, scenes, the journal and imports."""

from itertools import count

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver

from campaigns.models import CaseCard, Note, Subject
from campaigns.web.address import url
from tests.guards.test_every_live_page import page_class, routed_pages
from tests.support import factories as make
from tests.support import sheets
from tests.support.cast import do
from tests.support.playtest import book

# These draw the rules, a form or one character, or test_query_counts.py has them.
ELSEWHERE = {
    *("AddMove", "Builder", "Editor", "Files", "GeneratorsPage", "HomebrewPage", "HomebrewRulePage", "LevelUp"),
    *("LogPage", "SafetyPage", "SettingsPage", "ThreadsPage", "WordingEditor"),
}


class Town:
    """One place, faction, map, case, scene, mission, handout, note and import, to each of which rows are added."""

    def __init__(self, gm, owner):
        self.gm, self.owner, self.numbers = gm, owner, count()
        self.here = here = {"campaign": gm.campaign}
        self.known = known = {"revealed": True, **here}
        self.hero = sheets.hero_north(owner)
        do(gm, "start_session")
        self.place = make.SubjectFactory(kind="place", name="The Pier", **known)
        self.faction = make.SubjectFactory(kind="faction", name="The Choir", **known)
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
        make.ClockFactory(faction=faction, **known)
        make.PinFactory(map=self.map, subject=npc, **known)
        make.MapFactory(picture=make.PictureFactory(), **known)
        for subject in (self.place, self.faction):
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
        do(gm, "add_foes", threat=list(book().threats)[number], count=3)
        do(gm, "delete_person", subject=do(gm, "add_person", name=f"Late {name}").subject_id)

    def pages(self):
        """Each address with its readers, and whether it names the newest rows."""
        home, both, gm, owner = self.gm.campaign.url, (self.gm, self.owner), (self.gm,), (self.owner,)
        listing = ("", "scenes", f"scenes/{self.prepared.id}", "missions", f"missions/{self.mission.id}", "imports")
        shared = ("city", f"city?by=faction&at={self.faction.id}", "people", "board", "cases", "case", "clues")
        shared += ("handouts", "party", "seats", "journal", f"journal/notes/{self.note.id}")
        yield from ((home + path, both, True) for path in shared)
        yield from ((home + path, gm, True) for path in (*listing, "deleted", "watch", "end-session"))
        yield from ((path, both, True) for path in (self.place.url, self.faction.url, f"{self.case.url}/board"))
        yield from ((path, owner, True) for path in (url("sheet", self.hero), f"{home}mine"))
        concept = url("concept", self.gm.campaign_id, next(iter(book().concepts)))
        for path in (f"{home}new", concept, f"{home}new/playbooks", url("intents", self.hero), self.handout.url):
            yield path, owner, False
        yield from ((path, gm, False) for path in (self.job.url, f"{home}start-session"))


@pytest.mark.extended
def test_queries_stay_flat_on_every_page_as_rows_double(gm, owner, browser_of):
    town, browsers = Town(gm, owner), {seat: browser_of(seat) for seat in (gm, owner)}
    drawn = {page_class(path).__name__ for path, _, _ in town.pages()}
    assert drawn | ELSEWHERE == {kind.__name__ for kind in routed_pages(get_resolver().url_patterns)}

    def counted(newest):
        counts, lacking = {}, []
        for path, readers, lists in town.pages():
            for seat in readers:
                with CaptureQueriesContext(connection) as queries:
                    response = browsers[seat].get(path, follow=True)
                counts[path, seat.role] = len(queries)
                if response.status_code != 200 or (lists and newest not in response.text):
                    lacking.append((path, seat.role, response.status_code))
        assert not lacking
        return counts

    town.grow()
    few = counted("Marsh 1")
    town.grow()
    assert counted("Marsh 3") == few


def test_looking_up_by_ids_sees_what_any_query_does(gm, owner, stranger):
    for seat in (gm, stranger):
        for revealed in (True, False):
            make.SubjectFactory(campaign=seat.campaign, revealed=revealed)
    for seat, size in ((gm, 2), (owner, 1)):
        assert set(Subject.objects.looked_up_by(seat)) == set(Subject.objects.visible_to(seat))
        assert Subject.objects.looked_up_by(seat).count() == size
