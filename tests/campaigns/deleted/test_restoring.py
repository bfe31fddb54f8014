from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F

from campaigns.deleted import queries
from campaigns.jobs.purges import purge_undo_data
from campaigns.models import Claim, Entry, Profile, Relation, Seat, Secret, Subject, Thread
from campaigns.seats.claim_actions import ask_for
from rules.common.refusal import Refusal
from tests.campaigns.people.verbs import add
from tests.characters.builder.conftest import words
from tests.support import cast
from tests.support.cast import do


def undo(seat, entry):
    return do(seat, "undo", entry=entry.id)


def test_each_reader_is_shown_what_they_may_bring_back(gm, owner, campaign, gm_client, owner_client, teammate_client):
    add(gm, "Vex", revealed=True, secrets=["Owes the mob"])
    do(gm, "delete_secret", secret=Secret.objects.get().id)
    do(owner, "delete_note", note=do(owner, "add_note", title="Shopping", shared=True).data["note"])
    for_gm, for_owner, for_teammate = (
        words(client.get(f"{campaign.url}deleted")) for client in (gm_client, owner_client, teammate_client)
    )
    assert "Owes the mob" in for_gm and "Shopping" in for_gm and "Bring back" in for_gm
    assert "Shopping" in for_owner and "mob" not in for_owner
    assert "Whatever you delete waits here for 30 days" in for_teammate and "Bring back" not in for_teammate


def test_the_api_lists_it_page_by_page_and_brings_it_back(gm, campaign, program_of, monkeypatch):
    monkeypatch.setattr(queries, "PAGE_SIZE", 2)
    for name in ("Ash", "Bo", "Cy"):
        do(gm, "delete_person", subject=add(gm, name, revealed=True).id)
    program = program_of(gm)
    first = program.get(f"/api/v1/campaigns/{campaign.id}/deleted").json()
    last = program.get(first["next"]).json()
    assert ([one["what"] for one in first["items"] + last["items"]], last["next"]) == (["Cy", "Bo", "Ash"], None)
    assert program.post(f"/api/v1/entries/{last['items'][0]['id']}/undo").status_code == 200
    assert Subject.objects.get().name == "Ash"


def test_it_leaves_the_list_after_30_days_and_stays_in_the_log(gm, campaign, gm_client):
    do(gm, "delete_person", subject=add(gm, "Vex", revealed=True).id)
    Entry.objects.update(created=F("created") - timedelta(days=30, minutes=1))
    purge_undo_data()
    assert queries.deletions_for(gm).items == []
    assert "Deleted Vex." in gm_client.get(f"{campaign.url}log").text


def test_a_person_returns_though_a_thread_about_them_has_gone(gm):
    vex = add(gm, "Vex")
    going, staying = (do(gm, "add_thread", text=text, about=vex.id).data["thread"] for text in ("Debt", "Feud"))
    deletion = do(gm, "delete_person", subject=vex.id)
    do(gm, "delete_thread", thread=going)
    do(gm, "edit_thread", thread=staying, text="An old feud")
    undo(gm, deletion)
    assert [(one.text, one.about.name) for one in Thread.objects.all()] == [("An old feud", "Vex")]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_tie_returns_with_whichever_of_its_ends_is_last(gm, order):
    ends = add(gm, "Vex"), add(gm, "Ash")
    do(gm, "add_relation", source=ends[0].id, text="loves", target=ends[1].id)
    deletions = [do(gm, "delete_person", subject=end.id) for end in ends]
    undo(gm, deletions[order[0]])
    assert (Subject.objects.count(), Relation.objects.count()) == (1, 0)
    undo(gm, deletions[order[1]])
    assert Relation.objects.get().sentence == "Vex loves Ash"


def test_a_secret_waits_for_its_person(gm):
    vex = add(gm, "Vex", secrets=["Owes the mob"])
    first, second = do(gm, "delete_secret", secret=Secret.objects.get().id), do(gm, "delete_person", subject=vex.id)
    with pytest.raises(Refusal, match="Bring that back first"):
        undo(gm, first)
    undo(gm, second)
    undo(gm, first)
    assert Secret.objects.get().subject.name == "Vex"


def test_a_thread_about_a_hidden_person_who_has_gone_returns_hidden(gm, owner):
    mole = add(gm, "The mole")
    thread = do(gm, "add_thread", text="The mole is listening", about=mole.id).data["thread"]
    first, second = do(gm, "delete_thread", thread=thread), do(gm, "delete_person", subject=mole.id)
    undo(gm, first)
    assert Thread.objects.exists() and not Thread.objects.visible_to(owner).exists()
    undo(gm, second)
    assert Thread.objects.get().about.name == "The mole"


def test_a_merge_is_undone_after_the_one_who_stayed_was_edited(gm):
    vex, ash = add(gm, "Vex", secrets=["Owes the mob"], role="Fixer"), add(gm, "Ash")
    merge = do(gm, "merge_people", subject=vex.id, into=ash.id)
    do(gm, "edit_person", subject=ash.id, notes="Written since")
    undo(gm, merge)
    profiles = {one.subject.name: (one.role, one.notes) for one in Profile.objects.all()}
    assert profiles == {"Vex": ("Fixer", ""), "Ash": ("", "Written since")}
    assert Secret.objects.get().subject.name == "Vex"


def test_a_character_whose_player_has_left_returns_for_whoever_claims_it(gm, owner, campaign, client):
    hero = cast.make(owner)
    ask_for(campaign, hero, "Intruder", "0" * 64, "A browser")
    deletion = do(owner, "delete_character", character=hero)
    do(gm, "remove_seat", seat=owner.id, replace_link=False)
    undo(gm, deletion)
    assert (Subject.objects.get().seat, Claim.objects.count()) == (None, 0)
    waiting = client.post(f"/join/{campaign.join_code}/claim", {"subject": hero, "name": "Pat"}).url
    do(gm, "answer_claim", claim=Claim.objects.get().id, approve=True)
    client.get(waiting)
    assert "Hero North" in client.get(f"/ch/{hero}/").text
    assert Subject.objects.get().seat == Seat.objects.get(name="Pat")


def test_an_upgrade_lists_the_deletions_that_were_stored_before(gm):
    do(gm, "delete_person", subject=add(gm, "Vex", revealed=True).id)
    Entry.objects.filter(removal=True).update(removal=False, quiet=True)
    import_module("campaigns.migrations.0003_removals_and_known_names").fill(apps, None)
    assert [(one.what, one.entry.quiet) for one in queries.deletions_for(gm).items] == [("Vex", False)]
