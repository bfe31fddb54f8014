from campaigns.models import Subject
from tests.campaigns.people.verbs import picture


def test_a_mission_is_built_read_changed_and_deleted(api, gm, table):
    keeper = api(gm)
    mission = keeper.call("POST", f"{table}/missions", {"name": "High Water", "summary": "It rains.", "steps": 1}, 201)
    address, (blank,) = f"/missions/{mission['id']}", mission["beats"]
    keeper.act(table, "edit_beat", beat=blank["id"], text="The weir gives")
    keeper.act(table, "add_beat", mission=mission["id"], kind="danger", text="Cellars flood")
    keeper.act(table, "move_beat", beat=blank["id"], by=1)
    keeper.act(table, "tick_beat", beat=blank["id"])
    keeper.act(table, "add_role", mission=mission["id"], name="Hesper Crane", major=True)
    mission = keeper.call("PATCH", address, {"text": "Who opened the sluice?"})
    assert (mission["summary"], mission["text"], mission["current"]) == ("It rains.", "Who opened the sluice?", True)
    assert [(one["text"], one["done"]) for one in mission["beats"]] == [
        ("Cellars flood", False),
        ("The weir gives", True),
    ]
    assert [(one["subject"], one["major"]) for one in mission["roles"]] == [(Subject.objects.get().id, True)]
    assert keeper.send("DELETE", address).status_code == 204 and keeper.items(f"{table}/missions") == []
    keeper.call("POST", f"/entries/{keeper.items(f'{table}/deleted')[0]['id']}/undo")
    assert keeper.get(address) == mission


def test_a_ready_made_mission_is_dropped_in(api, gm, table):
    ready = next(one for one in api(gm).items(f"{table}/ready-missions") if one["kind"] == "mission")
    api(gm).act(table, "drop_in_mission", source=ready["id"])
    assert [one["name"] for one in api(gm).items(f"{table}/missions")] == [ready["name"]]


def test_homebrew_goes_in_and_out_as_a_pack(api, gm, table):
    keeper, rope = api(gm), {"id": "homebrew/rope", "name": "Rope 🪢"}
    keeper.call("POST", f"{table}/homebrew", {"game": "umf", "gear": [rope]})
    assert keeper.get(f"{table}/homebrew")["gear"] == [rope]
    keeper.act(table, "delete_rule", section="gear", id=rope["id"])
    assert "gear" not in keeper.get(f"{table}/homebrew")
    assert "name" in keeper.call("POST", f"{table}/homebrew", b"game: umf\ngear: [{id: x}]", 422)["error"]["message"]


def test_a_places_notes_and_secrets_are_the_gms(api, gm, owner, table):
    body = {"name": "Weir End", "revealed": True, "notes": "Sinking.", "secrets": ["A body in the lock"]}
    place = api(gm).call("POST", f"{table}/places", body, 201)
    assert (place["notes"], place["secrets"][0]["text"]) == ("Sinking.", "A body in the lock")
    seen = api(owner).get(f"/places/{place['id']}")
    assert (seen["notes"], seen["secrets"]) == (None, [])


def test_pictures_are_given_and_taken_away(api, gm, table):
    keeper = api(gm)
    npc = keeper.call("POST", f"{table}/npcs", {"name": "Otto"}, 201)["id"]
    for method, body, has in (("PUT", picture(), True), ("DELETE", None, False)):
        for what in ("portrait", "picture"):
            assert keeper.send(method, f"/dossiers/{npc}/{what}", body).status_code == 204
        assert [bool(one) for one in Subject.objects.values_list("portrait_version", "picture").get()] == [has, has]
    keeper.call("PUT", f"/dossiers/{npc}/portrait", b"no picture", 422)
    assert keeper.call("POST", f"{table}/attachments?filename=weir.png", picture(), 201)["embed"].startswith("![[weir")
