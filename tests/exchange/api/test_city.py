import json

from tests.campaigns.people.verbs import picture


def test_places_factions_ties_and_an_npcs_place_in_them(gm, owner, program_of):
    keeper, player, table = program_of(gm), program_of(owner), f"campaigns/{gm.campaign_id}"

    def call(method, path, body=None, status=200, client=keeper):
        reply = client.generic(method, f"/api/v1/{path}", json.dumps(body) if body else "", "application/json")
        assert reply.status_code == status, reply.text
        return reply.json() if reply.content else None

    def reveal(*ids):
        for pk in ids:
            call("POST", f"{table}/actions", {"type": "reveal", "id": pk, "to": "all"})

    loop = call("POST", f"{table}/places", {"name": "The Loop"}, 201)
    blank = dict.fromkeys(("look", "role", "impulse", "moves", "status", "tags", "notes"), "") | {"secrets": []}
    assert loop == {"id": loop["id"], "name": "The Loop", **blank, "in": None, "revealed": False, "known_to": "gm"}
    bar = call("POST", f"{table}/places", {"name": "Bar", "look": "Dark", "in": loop["id"]}, 201)["id"]
    crew = call("POST", f"{table}/factions", {"name": "Crew"}, 201)["id"]
    anna = call("POST", f"{table}/npcs", {"name": "Anna", "in": bar, "factions": [crew]}, 201)
    assert (anna["in"], anna["factions"]) == (bar, [crew])
    assert call("PATCH", f"places/{loop['id']}", {"in": bar}, 422)["error"]["field"] == "in"
    assert call("PATCH", f"npcs/{anna['id']}", {"in": crew}, 422)["error"]["message"] == "Crew isn't a place."
    call("GET", f"factions/{bar}", status=404)
    tie = call("POST", f"{table}/ties", {"source": anna["id"], "target": crew}, 201)
    assert tie == {"id": tie["id"], "source": anna["id"], "target": crew, "text": "", "known_to": "gm"}

    reveal(anna["id"], bar, crew)
    seen = call("GET", f"npcs/{anna['id']}", client=player)
    assert (seen["in"], seen["factions"], call("GET", f"{table}/ties", client=player)["items"]) == (None, [], [])
    reveal(tie["id"], *(one["id"] for one in call("GET", f"dossiers/{anna['id']}/facts")["items"]))
    seen = call("GET", f"npcs/{anna['id']}", client=player)
    assert (seen["in"], seen["factions"]) == (bar, [crew])
    assert "known_to" not in call("GET", f"ties/{tie['id']}", client=player)

    assert call("PATCH", f"npcs/{anna['id']}", {"look": "Tired"})["factions"] == [crew]
    moved = call("PATCH", f"npcs/{anna['id']}", {"in": None, "factions": []})
    assert (moved["in"], moved["factions"]) == (None, [])
    assert call("PATCH", f"ties/{tie['id']}", {"target": bar})["known_to"] == "gm"
    for path in (f"ties/{tie['id']}", f"factions/{crew}", f"places/{loop['id']}"):
        call("DELETE", path, status=204)
    assert [(one["id"], one["in"]) for one in call("GET", f"{table}/places")["items"]] == [(bar, None)]

    chart = keeper.post(f"/api/v1/{table}/maps?name=Docks", picture(), content_type="image/png").json()
    call("POST", f"{table}/actions", {"type": "add_pin", "map": chart["id"], "x": 0, "y": 0.5, "opens": bar})
    assert [pin["subject"] for pin in call("GET", f"maps/{chart['id']}")["pins"]] == [bar]
    assert [client.get(chart["url"]).status_code for client in (keeper, player)] == [200, 404]
