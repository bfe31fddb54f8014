"""The secrecy walk, for what was once revealed: what is hidden again or gone is nowhere that a player can read."""

import pytest

from campaigns.changes import log
from campaigns.models import Relation, Seat, Secret, Thread
from campaigns.recaps.queries import public_recap
from exchange.models import Post
from tests.campaigns.people.verbs import add
from tests.guards.access.planted import planted
from tests.guards.access.test_secrecy import addresses, markers_in, sample_of, walk
from tests.guards.access.visitor import Visitor
from tests.support import cast
from tests.support.cast import do
from tests.table.verbs import cursor_for

FATES = ("hidden", "deleted", "hidden and deleted", "hidden and merged", "reworded")


def fresh(seat):
    return Seat.objects.get(pk=seat.pk)


def told(seat):
    return [entry.text for entry in log.listed(fresh(seat)).entries][::-1]


class Story:
    """A person, a secret, a tie, a thread and a note that everyone has been shown, each named by a marker."""

    def __init__(self, gm, friend, hero, number):
        self.gm, self.friend, self.marks = gm, friend, [f"ZQ{'ABCDE'[number]}{part}" for part in "PLSOTHN"]
        name, look, secret, own_secret, tie, thread, note = self.marks
        self.person = add(gm, name, look=look, secrets=[own_secret], revealed=True).id
        do(gm, "edit_person", subject=self.person, kind="faction")
        do(gm, "attack", subject=self.person, character=hero, amount=1)
        do(gm, "add_secret", subject=friend, text=secret)
        self.own_secret, self.secret = (Secret.objects.get(text=text).id for text in (own_secret, secret))
        for one in (self.own_secret, self.secret):
            do(gm, "edit_secret", secret=one, revealed=True)
        self.tie = do(gm, "add_relation", source=friend, text=tie, target=self.person, secret=False).data["relation"]
        self.thread = do(gm, "add_thread", text=thread).data["thread"]
        do(gm, "undo", entry=do(gm, "use_thread", thread=self.thread).id)
        do(gm, "use_thread", thread=self.thread)
        self.note = do(gm, "add_note", title=note, shared=True).data["note"]

    def meet(self, fate):
        gm = self.gm
        if "hidden" in fate or fate == "reworded":
            do(gm, "edit_thread", thread=self.thread, secret=True)
            do(gm, "edit_note", note=self.note, shared=False)
        if "hidden" in fate:
            do(gm, "edit_secret", secret=self.secret, revealed=False)
            do(gm, "edit_person", subject=self.person, revealed=False)
        if "deleted" in fate:
            for name, pk in (("secret", self.secret), ("relation", self.tie), ("thread", self.thread)):
                do(gm, f"delete_{name}", **{name: pk})
            do(gm, "delete_note", note=self.note)
            do(gm, "delete_person", subject=self.person)
        if "merged" in fate:
            do(gm, "merge_people", subject=self.person, into=self.friend)
        if fate == "reworded":
            do(gm, "edit_person", subject=self.person, name="A stranger", look="Plain")
            do(gm, "edit_relation", relation=self.tie, text="knows")
            for one in (self.own_secret, self.secret):
                do(gm, "edit_secret", secret=one, text="Has a past")


@pytest.mark.sqlite
@pytest.mark.extended
@pytest.mark.parametrize("spectators_walk", ["sample", pytest.param("whole", marks=pytest.mark.slow)])
def test_what_is_hidden_again_or_gone_is_nowhere(db, spectators_walk):
    world = planted("umf")
    gm, teammate = world.gm, world.teammate
    do(gm, "set_away", character=world.ids["ally"], away=True)
    do(gm, "end_session", answers=[False] * 3)
    do(gm, "start_session", away=[world.ids["ally"]])
    stories = [Story(gm, world.ids["npc"], world.ids["hero"], number) for number in range(len(FATES))]
    do(gm, "end_session", answers=[False] * 3)
    visitors, urls, cursor = (
        [Visitor(teammate), Visitor(world.spectator)],
        addresses(world),
        cursor_for(fresh(teammate)),
    )
    urls.append(f"{world.campaign.url}journal/sessions/2")

    def in_discord():
        return markers_in(dict(Post.objects.values_list("id", "text")))

    marks = {mark for story in stories for mark in story.marks}
    assert set(markers_in(walk(visitors[0], [f"/api/v1/campaigns/{world.campaign.id}/log"]))) >= set(
        stories[-1].marks[2:]
    )
    sheet = walk(visitors[0], [f"/ch/{world.ids['ally']}/"])
    assert "While you were away" in str(sheet)
    assert set(in_discord()) == {mark for mark in marks if not mark.endswith("N")} <= set(markers_in(sheet))
    for story, fate in zip(stories, FATES, strict=True):
        story.meet(fate)
    assert markers_in(walk(visitors[0], urls, cursor)) == {}
    assert markers_in(walk(visitors[1], urls if spectators_walk == "whole" else sample_of(world, urls), cursor)) == {}
    assert in_discord() == {} and "A stranger" in public_recap(world.campaign.id, 2)
    assert set(markers_in(walk(Visitor(gm), [f"{world.campaign.url}files/export"]))) >= marks


def test_an_open_log_drops_what_is_hidden_again(gm, teammate, campaign):
    add(gm, "Ash", revealed=True)
    vex = add(gm, "ZQVEX", revealed=True)
    cursor = cursor_for(fresh(teammate))
    do(gm, "edit_person", subject=vex.id, revealed=False)
    update = walk(Visitor(teammate), [f"{campaign.url}log"], cursor)[f"{campaign.url}log live"]
    assert 'id="log"' in update and "Revealed: Ash" in update and "ZQVEX" not in update


def test_a_page_of_the_log_is_full_however_much_is_hidden(gm, teammate):
    for name in ("Ash", "Bo", "Cy"):
        add(gm, name, revealed=True)
    for number in range(7):
        do(gm, "edit_person", subject=add(gm, f"Spy {number}", revealed=True).id, revealed=False)
    page = log.listed(fresh(teammate), size=2)
    assert [entry.text for entry in page.entries] == ["Revealed: Cy", "Revealed: Bo"]
    assert [entry.text for entry in log.listed(fresh(teammate), page.older, 2).entries] == ["Revealed: Ash"]


def test_a_blow_stays_in_the_log_without_its_hidden_attackers_name(gm, owner):
    vex = add(gm, "Vex", look="Tall", revealed=True)
    do(gm, "attack", subject=vex.id, character=cast.make(owner), amount=3)
    blow, _, reveal = log.listed(fresh(owner)).entries
    assert blow.detail.startswith("Vex hit for 3. HP") and (reveal.text, reveal.detail) == ("Revealed: Vex", "Tall")
    do(gm, "edit_person", subject=vex.id, revealed=False)
    assert log.listed(fresh(owner)).entries[0].detail == blow.detail.replace("Vex", "Something")


def test_a_merge_does_not_tell_who_a_hidden_person_was(gm, teammate):
    vex, ash = add(gm, "Vex", revealed=True), add(gm, "Ash", revealed=True)
    do(gm, "edit_person", subject=vex.id, revealed=False)
    merge = do(gm, "merge_people", subject=vex.id, into=ash.id)
    assert told(teammate) == ["Revealed: Ash"]
    do(gm, "undo", entry=merge.id)
    do(gm, "edit_person", subject=vex.id, revealed=True)
    assert told(teammate) == ["Revealed: Vex", "Revealed: Ash", "Revealed: Vex"]


def test_a_deletion_is_named_only_to_those_whose_thing_it_was(gm, owner, teammate):
    desire = do(owner, "add_wish", character=cast.make(owner), kind="desire", text="Make rent").data["thread"]
    do(gm, "delete_thread", thread=desire)
    assert told(gm)[-1] == told(owner)[-1] == "Desire deleted: Make rent"
    assert told(teammate) == ["Hero North joined the party", "A thread was deleted."]


def test_secrets_and_ties_come_out_with_their_person(gm, teammate, campaign):
    ash, vex = add(gm, "Ash", revealed=True), add(gm, "Vex", secrets=["Owes the mob", "Is a ghoul"])
    do(gm, "edit_secret", secret=Secret.objects.get(text="Owes the mob").id, revealed=True)
    do(gm, "add_relation", source=ash.id, text="loves", target=vex.id, secret=False)
    do(gm, "add_relation", source=vex.id, text="watches", target=ash.id)
    do(gm, "start_session")
    reveal = do(gm, "edit_person", subject=vex.id, revealed=True)
    lines = ["Revealed: Vex", "Revealed about Vex: Owes the mob", "Revealed: Ash loves Vex"]
    assert told(teammate)[-3:] == lines
    assert public_recap(campaign.id, 1).endswith("**Came to light**\n- " + "\n- ".join(lines))
    do(gm, "undo", entry=reveal.id)
    assert [entry.undone for entry in log.listed(fresh(gm)).entries[:3]] == [True] * 3
    assert "Vex" not in str(told(teammate)) + public_recap(campaign.id, 1)


def test_the_table_hears_of_an_undo_that_was_prep_when_it_was_done(gm, teammate):
    vex = add(gm, "Vex", secrets=["Owes the mob"])
    do(gm, "edit_secret", secret=Secret.objects.get().id, revealed=True)
    deletion = do(gm, "delete_secret", secret=Secret.objects.get().id)
    ash = add(gm, "Ash", revealed=True)
    tie = do(gm, "add_relation", source=ash.id, text="loves", target=vex.id, secret=False)
    do(gm, "edit_person", subject=vex.id, revealed=True)
    do(gm, "start_session")
    do(gm, "undo", entry=deletion.id)
    assert told(teammate)[-1] == "Revealed about Vex: Owes the mob"
    cursor = cursor_for(fresh(teammate))
    do(gm, "undo", entry=tie.id)
    assert not Relation.objects.exists()
    assert "ties" in log.since(fresh(teammate), cursor, 5)[0].topics


@pytest.mark.extended
@pytest.mark.parametrize("fate", ["hidden", "deleted", "hidden and deleted", "hidden and merged"])
def test_a_player_keeps_their_own_entanglement_under_the_name_that_they_knew(gm, owner, teammate, campaign, fate):
    hero, ash = cast.make(owner), add(gm, "Ash", revealed=True)
    do(owner, "entangle", character=hero, name="Sam", text="He must never know")
    sam = Thread.objects.get().about_id
    do(gm, "edit_person", subject=sam, name="Samuel")
    if "hidden" in fate:
        do(gm, "edit_person", subject=sam, revealed=False, name="ZQNAME", look="ZQLOOK")
    if "deleted" in fate:
        do(gm, "delete_person", subject=sam)
    if "merged" in fate:
        do(gm, "merge_people", subject=sam, into=ash.id)
    do(owner, "edit_thread", thread=Thread.objects.get().id, text="He must never find out")
    own = [f"/ch/{hero}/{page}" for page in ("", "build/ties", "build/review")]
    own += [campaign.url + page for page in ("threads", "files/export", "files/vault", "search/hits?q=never")]
    others = [campaign.url + page for page in ("people/ties", "log", "people")]
    said = walk(Visitor(owner), [*own, *others, f"/ch/{hero}/export"])
    assert [url for url in own if "Samuel" not in said[url] or "never find out" not in said[url]] == []
    assert markers_in(said) == {} and all(text.startswith("200") for text in said.values())
    assert "Samuel" not in str(walk(Visitor(teammate), [own[0], *own[3:], *others]))


@pytest.mark.parametrize("fate", ["delete_person", "merge_people"])
def test_an_entanglement_that_the_gm_kept_from_the_player_stays_so(gm, owner, fate):
    mole, into = add(gm, "The mole"), {"into": add(gm, "Ash", revealed=True).id} if fate == "merge_people" else {}
    do(gm, "entangle", character=cast.make(owner), about=mole.id, text="Her real father")
    assert not Thread.objects.visible_to(owner).exists()
    do(gm, fate, subject=mole.id, **into)
    assert Thread.objects.exists() and not Thread.objects.visible_to(owner).exists()
