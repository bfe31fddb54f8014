import pytest

from campaigns.changes.perform import ACTIONS, perform
from campaigns.models import Profile
from campaigns.people.actions import AddPerson, HarmPerson
from rules.common.refusal import Refusal
from table.fights.block_actions import MakeFoeMove
from tests.support import cast
from tests.support.playtest import book

BUTTONS = {
    button.label: (move.id, place)
    for tier in book("kult").sections["foe_tiers"].values()
    for move in tier.moves
    for place, button in enumerate(move.buttons)
}


@pytest.fixture
def orderly(gm):
    return perform(gm, AddPerson(name="Orderly", hp={"value": 3, "max": 6}, armor=1, damage="2")).subject_id


@pytest.fixture
def press(gm, orderly, marta):
    def press(label, **fields):
        move, place = BUTTONS[label]
        return perform(gm, MakeFoeMove(subject=orderly, move=move, button=place, character=marta, **fields))

    return press


@pytest.mark.parametrize(
    ("label", "move", "total"),
    [
        ("Endure Injury", "Endure Injury", 10 + 1 + 1 - 2),
        ("+1 Harm", "Endure Injury", 10 + 1 + 1 - 3),
        ("Endure Injury without armor", "Endure Injury", 10 + 1 - 2),
        ("Avoid Harm at −2", "Avoid Harm", 10 - 2),
        ("−1 to all rolls", "Investigate", 10 + 3 - 1),
        ("−1 to attack and avoid", "Investigate", 10 + 3),
        ("−1 to attack and avoid", "Engage in Combat", 10 - 1),
        ("−4 Stability", "Keep it Together", 10 + 2 - 1),
        ("Critical Wound", "Investigate", 10 + 3 - 1),
    ],
)
def test_a_button_shows_in_its_targets_next_roll(owner, marta, press, label, move, total):
    cast.act(owner, marta, "take_gear", item="kult/gear/light-armor")
    press(label)
    assert cast.act(owner, marta, "roll", move=move, faces=[5, 5]).data["tray"]["total"] == total
    assert len(cast.sheet_of(owner, marta).state.threats) == (move == "Avoid Harm")


@pytest.mark.parametrize("label", BUTTONS)
def test_every_button_changes_something_names_no_hidden_npc_and_undoes(gm, marta, orderly, press, label):
    def both():
        return cast.sheet_of(gm, marta).state, Profile.objects.values("hp", "armor").get(subject=orderly)

    before, entry = both(), press(label)
    assert both() != before
    assert entry.audience == "gm" or "Orderly" not in str(entry.as_json())
    perform(gm, ACTIONS["undo"](entry=entry.id))
    assert both() == before


def test_harm_comes_off_an_npcs_wounds_after_armor(gm, orderly):
    assert perform(gm, HarmPerson(subject=orderly, amount=3)).detail == "Wounds 3 to 1."


def test_moves_are_offered_up_to_the_rating(gm, gm_client, orderly):
    url = f"{gm.campaign.url}foes/{orderly}/stat-block"
    html = gm_client.post(url, {"area": "Combat", "rating": 2}, headers={"HX-Request": "true"}).text
    assert ["tier-kult-combat-1" in html, "tier-kult-combat-2" in html, "tier-kult-combat-3" in html] == [1, 1, 0]
    assert gm_client.post(url, {"area": "Combat", "rating": 6}).status_code == 422
    assert gm_client.post(url, {"move": "kult/combat/nothing", "on": "on"}).status_code == 422


def test_a_block_of_any_json_still_draws(gm, gm_client):
    odd = perform(gm, AddPerson(name="Odd", in_scene=True, block={"ratings": [1], "moves": "x"})).subject_id
    assert "Stat block" in gm_client.get(gm.campaign.url).text
    assert gm_client.get(f"{gm.campaign.url}foes/{odd}/stat-block").status_code == 200


def test_stat_blocks_are_the_gms(gm, owner, owner_client, marta):
    known = perform(gm, AddPerson(name="Known", revealed=True)).subject_id
    paths = (f"foes/{known}/stat-block", f"foes/{known}/aim?move=kult/combat/stun", "aids/harm")
    urls = [gm.campaign.url + path for path in paths]
    assert {owner_client.get(url).status_code for url in urls} == {403}
    with pytest.raises(Refusal, match="GM"):
        perform(owner, MakeFoeMove(subject=known, move="kult/combat/stun", character=marta))
