from campaigns.models import Campaign
from rules.packs import loading, rewording
from rules.packs.catalogue import Catalogue
from tests.support import cast
from tests.support.cast import post
from tests.support.playtest import book
from tests.table.homebrew.verbs import error, form_at, fresh, own, rules, send, undo, upload

LORE = "umf/basic/spout-lore"
PAGE = f"wording?move={LORE}"


def test_the_gm_rewords_a_move_for_one_campaign_and_reverts_it(gm_client, owner_client, campaign, owner, stranger):
    words = {"words.name": "Know Things", "words.roll-weak-text": "Half a truth.", "words.summary": ""}
    assert "Half a truth." in send(gm_client, campaign, PAGE, words, to="preview").text
    assert send(owner_client, campaign, PAGE, words, form=form_at(gm_client, campaign, PAGE)).status_code == 403
    assert send(gm_client, campaign, PAGE, words).status_code == 200
    assert [phrase["at"] for phrase in own(campaign)[0]["wordings"][0]["words"]] == ["name", "roll.weak.text"]
    tray = cast.act(fresh(owner), cast.make(owner), "roll", move=LORE, faces=[3, 3]).data["tray"]
    assert (tray["total"], tray["outcomes"][0]["text"]) == (7, "Half a truth.")
    assert f"homebrew-rule/{LORE}" in owner_client.get(f"{campaign.url}search/hits?q=know+things").text
    assert "Half a truth." in owner_client.get(f"{campaign.url}homebrew-rule/{LORE}").text
    assert rules(stranger.campaign).moves[LORE].name == "Spout Lore"
    post(gm_client, campaign, "delete_rule", section="wordings", id=LORE)
    assert rules(campaign).moves[LORE] == book().moves[LORE]
    undo(gm_client, campaign)
    assert rules(campaign).moves[LORE].name == "Know Things"


def test_only_words_can_be_replaced_and_only_by_the_gm(gm_client, owner_client, campaign):
    def pack(at):
        return {"wordings": [{"id": LORE, "words": [{"at": at, "text": "str"}]}]}

    assert "has no words at “roll.stats.0”" in error(upload(gm_client, campaign, pack("roll.stats.0")))[1]
    assert "Only the GM" in error(upload(owner_client, campaign, pack("name")))[1]
    assert "official words" in error(send(gm_client, campaign, PAGE))[1]
    assert "500" in error(send(gm_client, campaign, PAGE, {"words.name": "x" * 501}))[1]


def test_wording_follows_a_release_that_changes_the_move():
    roll = {"stats": ["wis"], "strong": {"text": "Mended typo", "pick": 3}, "weak": {"text": "Fair"}}
    options = [{"text": "Added"}, {"text": "Run", "do": [{"do": "xp"}]}, {"text": "Rewritten"}]
    release = loading.validate({"game": "umf", "moves": [{"id": "a/b", "name": "B", "roll": roll, "options": options}]})
    words = [
        {"at": "roll.strong.text", "was": "Tpyo", "text": "Ours"},
        {"at": "options.0.text", "was": "Run", "text": "Scarper"},
        {"at": "options.2.text", "was": "Hide", "text": "Lie low"},
    ]
    move = Catalogue(release, loading.validate({"game": "umf", "wordings": [{"id": "a/b", "words": words}]})).moves[
        "a/b"
    ]
    assert (move.roll.strong.text, move.roll.strong.pick) == ("Ours", 3)
    assert [(one.text, len(one.do)) for one in move.options] == [("Added", 0), ("Scarper", 1), ("Rewritten", 0)]


def test_every_official_move_can_have_all_its_words_replaced():
    for move in (*book().moves.values(), *book("kult").moves.values()):
        words = [{"at": place, "text": "Ours", "was": was} for place, was in rewording.phrases(move).items()]
        wording = loading.validate({"game": "umf", "wordings": [{"id": move.id, "words": words}]}).wordings[0]
        assert set(rewording.phrases(rewording.reworded(move, wording)).values()) == {"Ours"}, move.id


def test_wording_travels_with_an_exported_campaign(gm, gm_client, campaign, client, program_of):
    send(gm_client, campaign, PAGE, {"words.name": "Know Things"})
    file = program_of(gm).get(f"/api/v1/campaigns/{campaign.id}/export").content
    copy = client.post("/api/v1/campaigns/import", file, content_type="application/json").json()
    assert rules(Campaign(pk=copy["id"])).moves[LORE].name == "Know Things"
