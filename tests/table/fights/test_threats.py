import pytest

from campaigns.foes.queries import groups_here
from campaigns.homebrew import rules_of
from campaigns.models import Entry
from rules.common.refusal import Refusal
from rules.games import GAMES
from table.fights.builder import ThreatForm
from table.search.queries import find
from tests.support import cast
from tests.support.cast import do, post
from tests.support.games import DRAWN_APART
from tests.support.playtest import book
from tests.table.fights.verbs import DECKHAND, ORDERLY, add_foes, hp_of
from tests.table.homebrew.verbs import upload


def own_threats(gm):
    gm.campaign.refresh_from_db()
    return [threat for pack in rules_of(gm.campaign).packs[1:] for threat in pack.threats]


@pytest.mark.parametrize("game", DRAWN_APART)
def test_opening_a_threat_in_the_builder_changes_nothing(game):
    builder = GAMES[game].manifest.threat_builder
    for threat in book(game).threats.values():
        again = ThreatForm.of(threat, builder).as_threat(threat.id, builder, threat)
        assert sorted(again.answers) == sorted(threat.answers)
        assert again.model_copy(update={"answers": threat.answers}) == threat


def test_a_built_threat_is_kept_brought_in_and_undone_in_one_step(gm, gm_client, campaign):
    form = {"name": "Meter maid", "picked.q1": "group", "picked.q2": "large", "picked.q6": "", "answers": ["strong"]}
    assert "10 HP · d8+3 damage" in gm_client.post(f"{campaign.url}threats/preview", form).text
    post(gm_client, campaign, "save_threat", **form, moves="Tow you\r\n\r\nBoot you", armor="0", hp="", bring=2)
    (threat,), (group,) = own_threats(gm), groups_here(gm)
    assert (threat.damage, threat.moves, hp_of(group.id)) == ("d8+3", ["Tow you", "Boot you"], [10, 10])
    do(gm, "undo", entry=Entry.objects.get(kind="homebrew").id)
    assert (own_threats(gm), groups_here(gm)) == ([], [])


def test_two_gms_edits_to_one_threat_are_both_kept(gm):
    stale = {"name": "Imp", "picked": {"q1": "horde"}}
    threat = do(gm, "save_threat", **stale).data["threat"]
    do(gm, "save_threat", threat=threat, **stale, impulse="To tempt", changed=["impulse"])
    do(gm, "save_threat", threat=threat, name="Imp", picked={"q1": "horde", "q6": "rending"}, changed=["picked.q6"])
    (kept,) = own_threats(gm)
    assert (kept.impulse, kept.piercing) == ("To tempt", 3)
    do(gm, "save_threat", threat=threat, **stale, changed=["picked.q6"])
    assert own_threats(gm)[0].piercing == 0


def test_a_stock_threat_is_copied_and_never_replaced(gm):
    do(gm, "save_threat", threat=DECKHAND, name="Deckhand", hp=9)
    assert ([threat.hp for threat in own_threats(gm)], rules_of(gm.campaign).threats[DECKHAND].hp) == ([9], 3)


@pytest.mark.parametrize(("fields", "words"), [({"name": " "}, "filling in"), ({"moves": "x" * 501}, "500")])
def test_a_threat_that_cannot_be_kept_says_why(gm, fields, words):
    with pytest.raises(Refusal, match=words):
        do(gm, "save_threat", **{"name": "Imp", **fields})


def test_a_kept_stat_block_travels_in_a_pack_that_players_do_not_get(kult_gm, browser_of):
    group = add_foes(kult_gm, ORDERLY, 2)
    do(kult_gm, "edit_foes", group=group, name="Porter", armor=1)
    do(kult_gm, "keep_threat", subject=group)
    do(kult_gm, "make_foe_move", subject=group, move="kult/combat/cover")
    do(kult_gm, "pick_foe_move", subject=group, move="kult/combat/ambush", on=True)
    do(kult_gm, "keep_threat", subject=group)
    address, other = f"{kult_gm.campaign.url}homebrew/pack.yaml", cast.stranger("kult")
    assert b"Porter" not in browser_of(cast.owner(kult_gm.campaign)).get(address).content
    assert upload(browser_of(other), other.campaign, browser_of(kult_gm).get(address).content).status_code == 200
    (threat,) = own_threats(other)
    assert (threat.name, threat.armor, threat.ratings["Combat"]) == ("Porter", 1, 2)
    add_foes(other, threat.id)
    assert "kult/combat/ambush" in groups_here(other)[0].block["moves"]


def test_only_the_gm_finds_threats(gm, owner):
    do(gm, "save_threat", name="Meter maid")
    for query, name in (("dekhand", "Deckhand"), ("meter maid", "Meter maid")):
        assert name in [hit.title for hit in find(gm, query)]
        assert "threat" not in [hit.kind for hit in find(owner, query)]
