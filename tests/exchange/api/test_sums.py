"""What one character does for another, warnings and cover, as a program meets them."""

from tests.support.cast import act, do, make


def test_a_program_shifts_a_roll_and_takes_it_back(api, campaign, owner, teammate):
    hero, lucky = make(owner), make(teammate, "Lucky", "Thief of Fate", name="Wren")
    act(teammate, lucky, "hold", id="fate", amount=1)
    rolled, program = act(owner, hero, "roll", move="Spout Lore", faces=[1, 1]), api(teammate)
    (step,) = (one for one in program.items(f"/characters/{lucky}/buttons") if one["text"].endswith("a step up"))
    assert step["asks"][0]["optional"]
    shifted = program.act(f"/characters/{lucky}", "use", step=step["key"], entry=rolled.id)
    assert (shifted["entry"]["roll"]["band"], shifted["character"]["hold"][0]["value"]) == ("weak", 0)
    back = program.act(f"/campaigns/{campaign.id}", "withdraw_shift", entry=rolled.id)
    assert back["entry"]["roll"]["band"] == "miss"


def test_steps_carry_their_warnings_and_whether_more_may_be_picked(api, owner):
    hero = make(owner, "Ritual", "Fire-Breathing Lizard", "Behold My True Form")
    steps = {one["text"]: one for one in api(owner).items(f"/characters/{hero}/buttons")}
    ritual = steps["Hear the GM's conditions"]
    assert (ritual["pick"], ritual["or_more"], ritual["warning"]) == (1, True, "")
    assert "change of shape" in steps["Become the dragon, with double hold"]["warning"]


def test_cover_and_a_halving_meet_the_same_hit_and_undo_returns_the_halving(api, owner):
    hero, program = make(owner), api(owner)
    act(owner, hero, "hold", id="defend", amount=1)
    program.act(f"/characters/{hero}", "use", step="pool:defend:1")
    hit = program.act(f"/characters/{hero}", "damage", amount=8, cover=2)
    assert (hit["character"]["hp"]["value"], hit["character"]["hold"]) == (17 - 3, [])
    do(owner, "undo", entry=hit["entry"]["id"])
    assert program.get(f"/characters/{hero}")["hold"] == [{"id": "halved-hit", "name": "Next hit halved", "value": 1}]


def test_armor_counts_against_each_of_two_hits_on_an_npc(api, campaign, gm):
    program = api(gm)
    npc = program.call("POST", f"/campaigns/{campaign.id}/npcs", {"name": "Ogre", "hp": {"max": 12}, "armor": 1}, 201)
    program.act(f"/campaigns/{campaign.id}", "harm_person", subject=npc["id"], amount=4, hits=2)
    assert program.get(f"/npcs/{npc['id']}")["hp"]["value"] == 12 - 3 - 3
