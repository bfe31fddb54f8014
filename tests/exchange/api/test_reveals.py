from tests.guards.access.visitor import ANYONE, Call, Visitor
from tests.support.cast import make


def test_clues_reveals_and_whispers_through_the_api(gm, owner, teammate):
    hero, ally = make(owner), make(teammate, name="Ally West")
    keys = {seat: Visitor(seat) for seat in (gm, owner, teammate)}
    table = f"campaigns/{gm.campaign_id}"

    def call(seat, method, path, status=200, **body):
        response = keys[seat].send(Call(ANYONE, method, f"/api/v1/{path}", body))
        assert response.status_code == status, response.text
        return response.json() if response.content else None

    def act(seat, kind, status=200, **fields):
        return call(seat, "POST", f"{table}/actions", status, type=kind, **fields)

    clue = call(gm, "POST", f"{table}/clues", 201, text="Frost.")
    assert clue == {"id": clue["id"], "text": "Frost.", "known_to": "gm"}
    npc = call(gm, "POST", f"{table}/npcs", 201, name="Anna", secrets=["Dead."])
    assert (npc["known_to"], npc["secrets"][0]["known_to"]) == ("gm", "gm")
    for row in (clue, npc, npc["secrets"][0]):
        act(gm, "reveal", id=row["id"], to=[hero])
    assert call(gm, "PATCH", f"npcs/{npc['id']}", revealed=False)["known_to"] == [hero]
    seen = call(owner, "GET", f"{table}/npcs")["items"][0]
    assert "known_to" not in seen and seen["hp"] is None and not seen["revealed"]
    assert seen["secrets"] == [{"id": npc["secrets"][0]["id"], "text": "Dead.", "revealed": False}]
    assert call(owner, "GET", f"{table}/clues")["items"] == [{"id": clue["id"], "text": "Frost."}]
    call(teammate, "GET", f"clues/{clue['id']}", 404)
    call(owner, "PATCH", f"clues/{clue['id']}", 403, text="Mine.")
    act(owner, "reveal", 403, id=clue["id"], to="all")
    assert act(gm, "reveal", 422, id=clue["id"], to="some")["error"]["field"] == "to"
    act(teammate, "tell_others", 404, id=clue["id"])
    act(owner, "tell_others", id=clue["id"], to=[ally])
    assert call(gm, "PATCH", f"clues/{clue['id']}", text="Ice.")["known_to"] == sorted([hero, ally])
    said = act(owner, "whisper", text="Follow me.", to=[ally])["entry"]
    assert (said["text"], said["whisper"]) == ("Follow me.", {"by": "Hero North", "to": [ally]})
    assert call(teammate, "GET", f"{table}/log")["items"][0] == said
    act(owner, "whisper", 422, text="x" * 2001, to="all")
    call(gm, "DELETE", f"clues/{clue['id']}", 204)
    call(teammate, "GET", f"clues/{clue['id']}", 404)
