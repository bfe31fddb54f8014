def test_a_fight_through_the_api(api, gm, owner, table, hero):
    keeper, player = api(gm), api(owner)
    asked = keeper.get(f"{table}/threat-builder")["questions"][0]["answers"][0]
    assert (asked["id"], asked["effect"]) == ("horde", "d6, +3 HP, horde")
    made = keeper.call("POST", f"{table}/threats", {"name": "Imp", "plural": "Imps", "answers": ["horde", "hide"]}, 201)
    assert keeper.items(f"{table}/threats?q=imps")[0] == made
    assert (made["hp"], made["armor"], made["damage"], made["own"]) == (3, 1, "d6", True)

    group = keeper.call("POST", f"{table}/foes", {"threat": made["id"], "count": 3, "hidden": True}, 201)["id"]
    assert player.items(f"{table}/foes") == []
    player.call("GET", f"/foes/{group}", status=404)
    keeper.act(table, "harm_foe", group=group, member=2, amount=4)
    assert keeper.call("PATCH", f"/foes/{group}", {"revealed": True})["details"]["hp"] == [3, 0, 3]
    assert [(one["plural"], one["standing"], one["details"]) for one in player.items(f"{table}/foes")] == [
        ("Imps", 2, None)
    ]
    character = hero.rpartition("/")[2]
    blow = keeper.act(table, "attack", subject=group, character=character, attackers=2, amount=3, ignores_armor=True)
    assert "took 4 damage" in blow["entry"]["text"]

    assert keeper.send("DELETE", f"{table}/threats/{made['id']}").status_code == 204
    assert keeper.get(f"/foes/{group}")["name"] == "Imp"
    assert keeper.send("DELETE", f"/foes/{group}").status_code == 204
    keeper.call("GET", f"/foes/{group}", status=404)
