"""A new version of a campaign's own game: its preview, what it keeps, and undoing it."""

import gc
import weakref

import pytest

from campaigns.models import Campaign, Entry
from characters.models import Character
from rules import own_games
from rules.games import GAMES
from rules.models import GameVersion
from rules.packs import yaml_text
from tests.support import cast
from tests.support.cast import act, post, sheet_of
from tests.table.homebrew.verbs import error, fresh, undo, upload
from tests.table.own_game.verbs import FEND_OFF, FERRY, READ_THE_WATER, SMALLEST, ferry, replace, send, words

TOUGHER = ferry(("base_hp: 6", "base_hp: 9"))
# All that a sheet could be holding on to is gone from this one.
GUTTED = {**yaml_text.load(SMALLEST), "game": "ferry"}


@pytest.fixture
def pilot(gm, owner):
    pilot = cast.make(owner, name="Odile", playbook="pilot", debt="A name")
    act(gm, pilot, "take_move", move="ferry/crew/oilskin", free=True)
    act(owner, pilot, "roll", move=READ_THE_WATER, faces=[8, 8])
    act(owner, pilot, "debility", name="chilled", marked=True)
    return pilot


def preview(client, campaign, game):
    return words(send(client, f"{campaign.url}game/check", game))


def stored(pilot):
    return Character.objects.get(pk=pilot).state


def test_the_preview_says_what_happens_to_each_sheet_and_changes_nothing(gm_client, campaign, owner, pilot):
    cast.make(owner, name="Wen", playbook="usher")
    said = preview(gm_client, campaign, TOUGHER)
    assert "Odile goes from 8 to 11 maximum HP." in said and "Wen" not in said
    assert "Changed (1) Playbooks: Pilot" in said
    said = preview(gm_client, campaign, GUTTED)
    wanted = ("choose another berth", "loses Read the Water, Oilskin", "sets aside Nerve +2", "gains Luck at +0")
    assert [
        one
        for one in (*wanted, "loses 2 Bearings", "no longer Chilled", "sets aside Debt", "Taken out")
        if one not in said
    ] == []
    assert (sheet_of(fresh(owner), pilot).max_hp, GameVersion.objects.count()) == (8, 1)


def test_a_version_is_played_at_once_and_undone(gm_client, owner_client, campaign, owner, pilot):
    assert replace(gm_client, campaign, TOUGHER).status_code == 200
    assert "/ 11" in words(owner_client.get(f"/ch/{pilot}/"))
    assert gm_client.get(f"{campaign.url}game.yaml").text == TOUGHER
    act(fresh(owner), pilot, "xp", amount=2)
    assert post(gm_client, campaign, "undo", entry=Entry.objects.get(kind="game").id).status_code == 200
    sheet = sheet_of(fresh(owner), pilot)
    assert (sheet.max_hp, sheet.state.xp) == (8, 2)


def test_what_a_version_takes_out_is_back_with_the_rules_though_play_went_on(gm_client, campaign, owner, pilot):
    before, narrow = stored(pilot), {**GUTTED, "manifest": {**GUTTED["manifest"], "scores": {"most": 1}}}
    assert replace(gm_client, campaign, narrow).status_code == 200
    act(fresh(owner), pilot, "xp", amount=1)
    sheet = sheet_of(fresh(owner), pilot)
    assert (list(sheet.moves), sheet.counters) == ([], [])
    assert replace(gm_client, campaign, FERRY).status_code == 200
    assert stored(pilot) == {**before, "xp": 1}


def test_a_tap_that_waited_through_a_new_version_is_refused_in_plain_words(gm_client, owner_client, campaign, pilot):
    replace(gm_client, campaign, ferry(("chilled:", "soaked:")))
    tap = owner_client.post(f"/ch/{pilot}/do", {"type": "debility", "name": "chilled"}, headers=cast.HTMX)
    assert error(tap) == ("name", "That isn't one of the choices now.")


def test_old_rolls_can_be_read_and_are_not_rolled_again_wrongly(gm_client, owner_client, campaign, owner, pilot):
    with_great = ferry(
        ("strong: 13", "strong: 13, great: 15"),
        ("      weak: {text: It t", "      great: {text: Ha.}\n      weak: {text: It t"),
    )
    replace(gm_client, campaign, with_great)
    entry = act(fresh(owner), pilot, "roll", move=FEND_OFF, faces=[8, 8])
    assert entry.data["tray"]["band"] == "great"
    replace(gm_client, campaign, GUTTED)
    for page in (f"{campaign.url}log", f"/ch/{pilot}/", f"/ch/{pilot}/roll?entry={entry.id}"):
        assert owner_client.get(page).status_code == 200, page
    assert owner_client.post(
        f"/ch/{pilot}/roll", {"entry": entry.id, "move": FEND_OFF, "bonus": 1}, headers=cast.HTMX
    ).status_code in (409, 422)


def test_a_version_that_was_compared_with_an_older_one_waits_to_be_seen_again(gm_client, campaign):
    replace(gm_client, campaign, TOUGHER)
    assert "has changed since" in error(replace(gm_client, campaign, GUTTED, replaces=campaign.game))[1]
    assert "that very version" in error(replace(gm_client, campaign, TOUGHER))[1]
    assert "the game “coin”" in error(replace(gm_client, campaign, SMALLEST))[1]


def test_only_the_gm_of_such_a_game_can_replace_it(owner_client, campaign, stranger, stranger_client):
    assert replace(owner_client, campaign, TOUGHER).status_code == 403
    assert owner_client.get(f"{campaign.url}game.yaml").status_code == 403
    assert send(owner_client, f"{campaign.url}game/check", TOUGHER).status_code == 403
    assert {replace(stranger_client, one, FERRY).status_code for one in (campaign, stranger.campaign)} == {404}


def test_homebrew_is_broken_neither_by_a_version_nor_by_its_undoing(gm_client, campaign):
    def brew(stat):
        roll = {"stats": [stat], "strong": {"text": "Yes."}, "weak": {"text": "So so."}}
        pack = {"game": "ferry", "moves": [{"id": f"homebrew/moves/{stat}", "name": f"Try {stat}", "roll": roll}]}
        assert upload(gm_client, campaign, pack).status_code == 200

    brew("heart")
    assert "would break the homebrew Try heart: there is no stat “heart”" in preview(gm_client, campaign, GUTTED)
    replace(
        gm_client,
        campaign,
        ferry(("start: [2, 1, 0]", "start: [2, 1, 0, 0]"), ("    heart: {", "    luck: {label: Luck}\n    heart: {")),
    )
    brew("luck")
    refused = post(gm_client, campaign, "undo", entry=Entry.objects.get(kind="game").id)
    assert "would break Try luck" in error(refused)[1]
    assert yaml_text.load(gm_client.get(f"{campaign.url}homebrew/pack.yaml").text)["game"] == "ferry"


def test_undo_reaches_every_version_that_is_kept_and_no_other(gm_client, campaign, monkeypatch):
    monkeypatch.setattr(own_games, "MAX_VERSIONS", 3)
    replace(gm_client, campaign, TOUGHER)
    undo(gm_client, campaign)
    for number in range(4):
        replace(gm_client, campaign, f"# {number}\n{FERRY}")
    assert GameVersion.objects.count() == 3
    entries = Entry.objects.filter(kind="game", undone=False).order_by("-seq")
    assert [post(gm_client, campaign, "undo", entry=one.id).status_code for one in entries] == [200, 200, 409, 409]
    own_games._stored.cache_clear()
    assert GAMES[Campaign.objects.get().game].text.startswith("# 1\n")


def test_the_games_in_memory_are_bounded_and_are_read_again(db, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(own_games, "MOST_KEPT", 5)
    rows = [GameVersion.objects.create(campaign="c", text=SMALLEST) for _ in range(6)]
    assert [GAMES[row.id].name for row in rows] == ["Coin"] * len(rows)
    with django_assert_num_queries(0):
        GAMES[rows[-1].id]
    with django_assert_num_queries(1):
        GAMES[rows[0].id]


def test_nothing_else_keeps_a_game_in_memory(gm, gm_client, campaign):
    concept = "concepts: [{id: ferry/concept/a, name: A, line: A., playbook: pilot}]"
    replace(gm_client, campaign, ferry(("  words:", "  terms: [{name: Nerve, text: Grit.}]\n  words:")) + concept)
    ours = {"id": "homebrew/concepts/b", "name": "B", "line": "B.", "playbook": "usher"}
    assert upload(gm_client, campaign, {"game": "ferry", "concepts": [ours]}).status_code == 200
    campaign.refresh_from_db()
    pilot = cast.make(fresh(gm), playbook="pilot")
    for page in (f"/ch/{pilot}/", f"/ch/{pilot}/roll?move={FEND_OFF}", f"{campaign.url}new"):
        assert gm_client.get(page).status_code == 200
    kept = [weakref.ref(one) for one in (GAMES[campaign.game], GAMES[campaign.game].rules.packs[0])]
    own_games._stored.cache_clear()
    gc.collect()
    assert [one() for one in kept] == [None, None]


def test_a_server_that_never_saw_the_upload_plays_the_new_version(gm_client, campaign, owner, pilot):
    """Its memory holds the earlier version, and only the database has changed."""
    newer = GameVersion.objects.create(campaign=campaign.id, text=TOUGHER)
    assert sheet_of(fresh(owner), pilot).max_hp == 8
    Campaign.objects.update(game=newer.id)
    assert sheet_of(fresh(owner), pilot).max_hp == 11
