from tests.support.playtest import HERO_SCORES, move_id


def held(character, side="hold"):
    return {one["name"]: one["value"] for one in character[side]}


def test_from_no_key_to_the_books_own_character(api):
    made = api().call("POST", "/campaigns", {"name": "After Dark", "game": "umf"}, 201)
    assert made["join_url"].endswith(f"/join/{made['join_code']}") and made["url"].endswith(f"/c/{made['id']}/")
    joined = api().call("POST", "/join", {"code": made["join_code"], "name": "Olive"}, 201)
    player, table = api(joined["key"]), f"/campaigns/{joined['campaign']}"
    body = {
        "name": "Hero North",
        "playbook": "dedicated",
        "background": "law-enforcement",
        "scores": HERO_SCORES,
        "moves": [move_id("Tough-Minded"), {"id": move_id("Object Reading")}, move_id("Poltergeist")],
        "gear": ["field-kit", "shotgun"],
        "talents": ["Risky Parkour"],
        "dread": "Being found out",
        "desires": ["Make rent"],
    }
    hero = player.call("POST", f"{table}/characters", body, 201)
    assert (hero["hp"], hero["load"]) == ({"value": 17, "max": 17}, {"value": 5, "max": 9})
    assert hero["stats"]["wis"] == {"score": 16, "modifier": 2}
    assert [move["name"] for move in hero["moves"] if move["pending"]] == ["Tough-Minded"]
    assert any("Tough-Minded" in warning["message"] for warning in hero["warnings"])
    assert held(hero)["Poltergeist"] == 0
    assert api(made["key"]).items(f"{table}/characters") == [hero] == [player.get(f"/characters/{hero['id']}")]
    assert {one["kind"]: one["text"] for one in player.items(f"{table}/threads")} == {
        "dread": "Being found out",
        "desire": "Make rent",
    }
    assert player.get("/seat")["campaign"]["id"] == made["id"]


def test_a_refused_character_leaves_nothing_behind(api, owner, table):
    for body, field in [({}, "playbook"), ({"playbook": "dedicated", "moves": [7]}, "moves")]:
        assert api(owner).call("POST", f"{table}/characters", body, 422)["error"]["field"] == field
    api(owner).call("POST", f"{table}/characters", {"playbook": "dedicated", "moves": ["umf/no/such"]}, 422)
    assert api(owner).items(f"{table}/characters") == []


def test_the_rules_need_no_key(api):
    moves = {move["name"]: move for move in api().items("/games/umf/moves")}
    assert [moves["Volley"][name] for name in ("rolls", "stats", "min_level")] == [True, ["dex"], 1]
    assert (moves["Trouble Magnet"]["rolls"], moves["Trouble Magnet"]["stats"]) == (True, [])
    assert moves["Level Up"]["rolls"] is False
    playbooks = {one["id"]: one for one in api().items("/games/umf/playbooks")}
    assert len(playbooks) == 6
    assert {"id": "law-enforcement", "name": "Law Enforcement"} in playbooks["dedicated"]["backgrounds"]
    assert "shotgun" in [item["id"] for item in playbooks["dedicated"]["gear"]]
    api().call("GET", "/games/chess/moves", status=404)


def test_a_miss_marks_xp_and_undo_keeps_what_came_later(api, owner, table, hero):
    player = api(owner)
    missed = player.act(hero, "roll", stat="str", faces=[1, 2])
    assert (missed["entry"]["roll"]["total"], missed["entry"]["roll"]["band"]) == (2, "miss")
    assert (missed["entry"]["roll"]["damage"], missed["character"]["xp"]["value"]) == (None, 1)
    hurt = player.act(hero, "damage", amount=5, ignores_armor=True)["entry"]
    assert "roll" not in hurt
    undone = player.call("POST", f"/entries/{missed['entry']['id']}/undo")["entry"]
    assert undone == {**missed["entry"], "undone": True}
    assert [player.get(hero)[name]["value"] for name in ("xp", "hp")] == [0, 12]
    assert player.items(f"{table}/log")[:2] == [hurt, undone]
    player.call("POST", f"/entries/{undone['id']}/undo", status=409)


def test_hold_buys_what_the_buttons_list(api, owner, hero):
    player = api(owner)
    assert held(player.act(hero, "roll", move=move_id("Poltergeist"), faces=[4, 4])["character"])["Poltergeist"] == 3
    step = next(one for one in player.items(f"{hero}/buttons") if one["source"] == "Poltergeist")
    assert held(player.act(hero, "use", step=step["key"])["character"])["Poltergeist"] == 2
    player.act(hero, "hold", 409, name="Poltergeist", amount=-3)


def test_a_retotal_keeps_the_dice_and_earlier_choices(api, owner, teammate, hero):
    player = api(owner)
    entry = player.act(hero, "roll", stat="dex", faces=[2, 3], bonus=1)["entry"]
    path = f"/entries/{entry['id']}"
    again = player.call("POST", f"{path}/retotal", {"stat": "wis"})
    assert (again["entry"]["id"], again["entry"]["roll"]["total"]) == (entry["id"], 2 + 3 + 1 + 2)
    assert again["character"]["xp"]["value"] == 0
    talent = next(one for one in player.get(f"{path}/choices")["toggles"] if "Risky Parkour" in one["reason"])
    assert player.call("POST", f"{path}/retotal", {"toggles": [talent["key"]]})["entry"]["roll"]["total"] == 9
    player.call("POST", f"{path}/retotal", {"move": move_id("Volley")}, 422)
    api(teammate).call("POST", f"{path}/retotal", {"bonus": 3}, 403)
    player.call("POST", f"/entries/{player.act(hero, 'xp', amount=1)['entry']['id']}/retotal", {}, 409)


def test_gear_and_bonuses_are_named_by_the_keys_on_the_sheet(api, owner, hero):
    player = api(owner)
    key = player.act(hero, "write_gear", name="Flares", max_uses=3)["character"]["gear"][-1]["key"]
    player.act(hero, "count_gear", key=key, what="uses", amount=-1)
    flares = player.act(hero, "carry_gear", key=key, carried=False)["character"]["gear"][-1]
    assert (flares["name"], flares["uses"], flares["carried"]) == ("Flares", 2, False)
    assert flares not in player.act(hero, "drop_gear", key=key)["character"]["gear"]
    item = player.items("/games/umf/gear")[0]
    assert player.act(hero, "take_gear", item=item["id"])["character"]["gear"][-1]["name"] == item["name"]
    [bonus] = player.act(hero, "ongoing", amount=-1)["character"]["bonuses"]
    assert player.act(hero, "end_bonus", key=bonus["key"])["character"]["bonuses"] == []
    assert 3 <= player.act(hero, "dice", dice="2d6+1")["entry"]["dice"]["total"] <= 13


def test_only_the_gm_approves_a_move(api, gm, owner, hero):
    move = move_id("Tough-Minded")
    api(owner).act(hero, "approve_move", 403, move=move)
    assert not any(one["pending"] for one in api(gm).act(hero, "approve_move", move=move)["character"]["moves"])
    assert move not in [one["id"] for one in api(owner).act(hero, "drop_move", move=move)["character"]["moves"]]


def test_events_resume_and_keep_secrets(api, gm, owner, teammate, table, hero):
    player = api(owner)
    first = player.act(hero, "xp", amount=1)["entry"]
    secret = player.act(hero, "roll", stat="wis", secret=True)["entry"]
    last = player.act(hero, "xp", amount=1)["entry"]
    for seat, wanted in [(gm, [secret, last]), (teammate, [last])]:
        stream = api(seat).send("GET", f"{table}/events", headers={"Last-Event-ID": first["id"]})
        assert stream["Content-Type"] == "text/event-stream"
        ids = [line[4:] for line in stream.content.decode().splitlines() if line.startswith("id: ")]
        assert ids == [entry["id"] for entry in wanted]
    for path in ("undo", "retotal"):
        api(teammate).call("POST", f"/entries/{secret['id']}/{path}", {}, 404)


def test_a_second_game_goes_through_the_same_calls(api):
    made = api().call("POST", "/campaigns", {"name": "The Veil", "game": "kult"}, 201)
    gm, body = api(made["key"]), {"archetype": "agent", "attributes": {"fortitude": 1}}
    agent = "/characters/" + gm.call("POST", f"/campaigns/{made['id']}/characters", body, 201)["id"]
    [wound] = gm.act(agent, "wound", severity="serious")["character"]["wounds"]
    endure = move_id("Endure Injury", "kult")
    roll = gm.act(agent, "roll", move=endure, faces=[5, 6], harm=3, armor=1)["entry"]["roll"]
    assert (roll["total"], roll["band"]) == (5 + 6 + 1 - 1 - 3 + 1, "miss")
    assert gm.act(agent, "tend_wound", key=wound["id"], stabilized=True)["character"]["wounds"][0]["stabilized"]
    assert gm.act(agent, "stability", amount=-2)["character"]["stability"]["value"] == 8
    gm.act(agent, "debility", 422, name="dazed", marked=True)


def test_a_hit_takes_the_toggles_that_are_listed_for_it(api, owner, teammate, hero):
    player = api(owner)
    assert player.get(f"{hero}/harm?amount=8") == {"toggles": [], "dying": []}
    player.act(hero, "hold", id="defend", amount=1)
    (halve,) = player.get(f"{hero}/harm?amount=8")["toggles"]
    after = player.act(hero, "damage", amount=8, ignores_armor=True, toggles=[halve["key"]])["character"]
    assert after["hp"] == {"value": 13, "max": 17} and not held(after).get("Defend")
    api(teammate).call("GET", f"{hero}/harm", status=403)
    assert player.call("GET", f"{hero}/harm?amount=1000", status=422)["error"]["field"] == "amount"


def test_the_dying_learn_what_is_open_to_them(api, gm, owner, hero):
    player = api(owner)
    player.act(hero, "damage", amount=99)
    (way,) = player.get(f"{hero}/harm")["dying"]
    assert (way["move"], way["rolls"], way["options"]) == (move_id("Last Breath"), True, [])

    api(gm).act(hero, "take_move", move=move_id("Ghost"), free=True)
    (way,) = player.get(f"{hero}/harm")["dying"]
    assert not way["rolls"]
    assert "Ghost" in player.act(hero, "use", step=way["options"][0]["key"])["entry"]["text"]
