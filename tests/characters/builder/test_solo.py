import re

import pytest
from django.apps import apps

from campaigns.changes.perform import ACTIONS, perform
from campaigns.homebrew import rules_of
from campaigns.models import Campaign, Entry, Row, Seat, Subject, Thread
from characters.models import SheetNote
from characters.queries import member
from tests.campaigns.people.verbs import add
from tests.campaigns.pictures.verbs import give_picture
from tests.characters.builder.conftest import buttons, make, words
from tests.support.cast import HTMX, act, do, sheet_of
from tests.support.factories import give_homebrew

OWN_MOVE = "homebrew/tricks/vanish"


def give_vanish(campaign, summary):
    rules = {"paths": [{"id": "homebrew/tricks", "name": "Tricks"}], "moves": [{"id": OWN_MOVE, "name": "Vanish"}]}
    rules["moves"][0].update(summary=summary, choices=[{"id": "where", "label": "Where to", "kind": "text"}])
    give_homebrew(campaign, **rules)


@pytest.fixture
def alone(client, db):
    client.post("/solo")
    return Seat.objects.select_related("campaign").get(campaign__kind="solo")


@pytest.fixture
def loner(alone):
    character = make(alone, "Push", name="Wren")
    perform(alone, ACTIONS["entangle"](character=character, name="Sam", text="Sam must never know"))
    perform(alone, ACTIONS["add_wish"](character=character, kind="dread", text="Too late"))
    perform(alone, ACTIONS["write_sheet_note"](character=character, private=True, text="I did it"))
    return character


def bring(client, campaign, character):
    return client.post(f"/join/{campaign.join_code}/bring", {"character": character, "name": "Kim"}, headers=HTMX)


def kim():
    return Seat.objects.select_related("campaign__pack").get(name="Kim")


def test_making_one_alone_opens_the_concepts(client, db):
    assert "What do you want to be?" in words(client.post("/solo", follow=True))


def test_the_hosts_key_is_asked_for(client, db, settings):
    settings.CREATE_KEY = "sesame"
    assert client.post("/solo", {"create_key": "guess"}).status_code == 403
    assert not Campaign.objects.exists()
    assert client.post("/solo", {"create_key": "sesame"}).status_code == 303


def test_it_joins_with_its_id_and_all_that_is_its_own(client, alone, loner, campaign):
    stored = member(alone, loner).row.state
    assert "Wren" in words(client.get(f"/join/{campaign.join_code}"))
    assert bring(client, campaign, loner)["HX-Redirect"] == f"/ch/{loner}/"
    seat = kim()
    assert (seat.role, member(seat, loner).subject.seat, member(seat, loner).row.state) == ("player", seat, stored)
    threads = {(t.text, t.about and t.about.name) for t in Thread.objects.visible_to(seat)}
    assert threads == {("Sam must never know", "Sam"), ("Too late", None)}
    assert SheetNote.objects.visible_to(seat).get(private=True).text == "I did it"
    assert "Wren" in words(client.get(f"/ch/{loner}/build/ties"))
    assert Campaign.objects.get(pk=alone.campaign_id).deleted_at


def test_no_link_is_left_between_the_two_campaigns(client, alone, loner, campaign):
    other = make(alone, name="Joe")
    perform(alone, ACTIONS["entangle"](character=loner, about=other, text="Joe knows"))
    perform(alone, ACTIONS["entangle"](character=other, name="Sam", text="Sam owes me"))
    bring(client, campaign, loner)
    for model in (model for model in apps.get_models() if issubclass(model, Row)):
        for row in model.objects.all():
            targets = [getattr(row, link.name) for link in model._meta.concrete_fields if link.is_relation]
            assert {one.campaign_id for one in targets if isinstance(one, Row)} <= {row.campaign_id}, row
    assert Thread.objects.count() == 4
    assert not Campaign.objects.get(pk=alone.campaign_id).deleted_at
    assert not Entry.objects.filter(campaign=alone.campaign, undo__isnull=False).exists()


def test_homebrew_is_listed_like_any_path(client, alone, loner):
    give_vanish(alone.campaign, "Gone in smoke.")
    page = client.get(f"/ch/{loner}/build/moves", {"path": "homebrew/tricks"})
    assert buttons(page) == {"Vanish": "Take as pick 2"}
    assert re.search(r'value="homebrew/tricks"\s+checked', page.text)


@pytest.mark.parametrize("clash", [False, True])
def test_its_homebrew_comes_along_and_replaces_nothing(clash, client, alone, loner, campaign):
    give_vanish(alone.campaign, "Gone in smoke.")
    act(alone, loner, "take_move", move=OWN_MOVE, choices={"where": "The roof"})
    if clash:
        give_vanish(campaign, "The table's own.")
    bring(client, campaign, loner)
    sheet = sheet_of(kim(), loner)
    (move,) = (held.move for held in sheet.moves.values() if held.move.name == "Vanish")
    assert (move.summary, sheet.chosen(move, "where")) == ("Gone in smoke.", ["The roof"])
    assert rules_of(kim().campaign).moves[OWN_MOVE].summary == ("The table's own." if clash else "Gone in smoke.")


def test_homebrew_that_it_does_not_use_stays_at_home_and_is_kept(client, alone, loner, campaign):
    give_vanish(alone.campaign, "Gone in smoke.")
    bring(client, campaign, loner)
    assert OWN_MOVE not in rules_of(kim().campaign).moves
    assert not Campaign.objects.get(pk=alone.campaign_id).deleted_at


def test_its_homebrew_cannot_take_the_table_past_the_limit(client, alone, loner, campaign, monkeypatch):
    give_vanish(alone.campaign, "Gone in smoke.")
    act(alone, loner, "take_move", move=OWN_MOVE)
    give_vanish(campaign, "The table's own.")
    monkeypatch.setattr("campaigns.homebrew.MAX_RULES", 1)
    assert bring(client, campaign, loner).status_code == 413
    assert Subject.objects.get(pk=loner).campaign.kind == "solo"


def test_nobody_else_can_bring_it_nor_take_one_from_a_table(loner, hero, campaign, stranger, owner_client, gm_client):
    assert bring(owner_client, campaign, loner).status_code == 404
    assert bring(gm_client, stranger.campaign, hero).status_code == 404
    assert Subject.objects.get(pk=loner).campaign.kind == "solo"


def test_another_games_table_refuses_it_and_gives_no_seat(client, loner, campaign):
    Campaign.objects.filter(pk=campaign.id).update(game="kult")
    assert "Wren" not in words(client.get(f"/join/{campaign.join_code}"))
    assert bring(client, campaign, loner).status_code == 409
    assert not Seat.objects.filter(name="Kim").exists()


def test_its_player_keeps_sight_of_its_secrets_and_threads(client, alone, loner, campaign, teammate):
    do(alone, "add_secret", subject=loner, text="Set the fire")
    do(alone, "add_thread", text="The arson inquiry", about=loner, secret=True)
    do(alone, "add_thread", text="The blackmailer", about=add(alone, "Mister Grey").id, secret=True)
    bring(client, campaign, loner)
    assert "Set the fire" in words(client.get(f"/ch/{loner}/"))
    threads = {(one.text, one.about_name(kim())) for one in Thread.objects.visible_to(kim()).filter(secret=True)}
    assert threads == {("The arson inquiry", "Wren"), ("The blackmailer", "Mister Grey")}
    assert "Set the fire" not in str(SheetNote.objects.visible_to(teammate).values_list("text"))
    assert {one.name for one in Subject.objects.visible_to(teammate)} == {"Wren", "Sam"}
    assert Thread.objects.visible_to(teammate).count() == 2


@pytest.mark.parametrize(("revealed", "namesakes"), [(True, 1), (False, 2)])
def test_someone_whom_the_table_knows_by_name_is_not_doubled(client, alone, loner, gm, campaign, revealed, namesakes):
    theirs = add(gm, "sam", revealed=revealed)
    bring(client, campaign, loner)
    assert Subject.objects.filter(name__iexact="sam").count() == namesakes
    assert (Thread.objects.get(kind="entanglement").about == theirs) == revealed
    assert Campaign.objects.get(pk=alone.campaign_id).deleted_at


def test_ties_across_the_parting_keep_their_names(client, alone, loner, campaign):
    other = make(alone, name="Joe")
    do(alone, "entangle", character=loner, about=other, text="Joe knows")
    do(alone, "entangle", character=other, name="Sam", text="Sam owes me")
    bring(client, campaign, loner)
    assert Thread.objects.get(text="Joe knows").about_name(kim()) == "Joe"
    assert Thread.objects.get(text="Sam owes me").about_name(alone) == "Sam"


def test_someone_who_comes_along_keeps_their_picture(client, campaign, alone, loner):
    picture = give_picture(alone, Subject.objects.get(name="Sam"))
    bring(client, campaign, loner)
    assert Subject.objects.get(campaign=campaign, name="Sam").picture_id == picture
