import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from exchange.api.profiles import OFFERED

ANNA = {"name": "Anna Forth", "look": "Pale", "secrets": ["Died on Tuesday", "Owes money"], "hp": {"max": 6}}


def test_an_npc_is_revealed_one_part_at_a_time(api, gm, owner, table):
    keeper, player = api(gm), api(owner)
    anna = keeper.call("POST", f"{table}/npcs", ANNA, 201)
    path = f"/npcs/{anna['id']}"
    assert (anna["revealed"], anna["hp"]) == (False, {"value": 6, "max": 6})
    assert player.items(f"{table}/npcs") == []
    assert not any("Anna" in hit["title"] for hit in player.items(f"{table}/search?q=anna"))
    player.call("GET", path, status=404)
    player.call("PATCH", path, {"revealed": True}, 404)

    keeper.call("PATCH", path, {"revealed": True})
    assert anna.pop("known_to") == "gm"
    gms = dict.fromkeys(["hp", *(field.name for field in OFFERED)])
    assert player.get(path) == {**anna, **gms, "revealed": True, "secrets": []}
    assert player.items(f"{table}/search?q=anna")[0]["title"] == "Anna Forth"
    player.call("PATCH", path, {"name": "Ann"}, 403)
    player.call("POST", f"{table}/npcs", ANNA, 403)

    keeper.act(table, "edit_secret", secret=anna["secrets"][1]["id"], revealed=True)
    assert player.get(path)["secrets"] == [{"id": anna["secrets"][1]["id"], "text": "Owes money", "revealed": True}]
    assert "Tuesday" not in str(player.items(f"{table}/log"))


def test_a_patch_changes_only_what_it_names(api, gm, table):
    keeper = api(gm)
    anna = keeper.call("POST", f"{table}/npcs", {**ANNA, "armor": 1}, 201)
    path = f"/npcs/{anna['id']}"
    assert keeper.call("PATCH", path, {}) == anna
    keeper.act(table, "harm_person", subject=anna["id"], amount=3)
    assert keeper.call("PATCH", path, {"look": ""}) == {**anna, "look": "", "hp": {"value": 4, "max": 6}}
    assert keeper.call("PATCH", path, {"hp": None})["hp"] is None
    keeper.call("PATCH", path, {"name": " "}, 422)


def test_a_patch_of_hp_alone_keeps_the_maximum(api, gm, table):
    path = f"/npcs/{api(gm).call('POST', f'{table}/npcs', ANNA, 201)['id']}"
    assert api(gm).call("PATCH", path, {"hp": {"value": 2}})["hp"] == {"value": 2, "max": 6}
    assert api(gm).call("PATCH", path, {"hp": {"max": 9}})["hp"] == {"value": 2, "max": 9}
    assert api(gm).call("PATCH", path, {"hp": {"max": 1}})["hp"] == {"value": 1, "max": 1}


def test_a_character_is_no_npc(api, gm, hero):
    api(gm).call("GET", hero.replace("characters", "npcs"), status=404)


def test_threads(api, gm, owner, teammate, table):
    thread = api(owner).call("POST", f"{table}/threads", {"text": "Who took the key?", "secret": True}, 201)
    assert [api(seat).items(f"{table}/threads") for seat in (gm, owner, teammate)] == [[thread], [thread], []]
    api(owner).act(table, "use_thread", 403, thread=thread["id"])
    api(gm).act(table, "use_up_thread", thread=thread["id"])
    assert api(gm).items(f"{table}/threads") == [{**thread, "used_up": True}]


@pytest.mark.parametrize(("kind", "field"), [("threads", "text"), ("npcs", "name"), ("log", "text")])
def test_long_lists_come_in_pages(api, gm, table, monkeypatch, kind, field):
    for module in ("calls", "routes.log"):
        monkeypatch.setattr(f"exchange.api.{module}.PAGE_SIZE", 2)
    keeper, made = api(gm), "threads" if kind == "log" else kind
    for number in range(5):
        keeper.call("POST", f"{table}/{made}", {field: f"Number {number}"}, 201)
    assert len(keeper.get(f"{table}/{kind}")["items"]) == 2
    assert "".join(one[field][-1] for one in keeper.items(f"{table}/{kind}")) == ("43210" if kind == "log" else "01234")


def test_a_cursor_outlives_its_row(api, gm, table, monkeypatch):
    monkeypatch.setattr("exchange.api.calls.PAGE_SIZE", 1)
    keeper = api(gm)
    first, second = (keeper.call("POST", f"{table}/threads", {"text": text}, 201) for text in "ab")
    onward = keeper.get(f"{table}/threads")["next"]
    keeper.act(table, "delete_thread", thread=first["id"])
    assert keeper.items(onward) == [second]
    for junk in ("x", "9" * 30, "1-%00", "²"):
        keeper.call("GET", f"{table}/threads?cursor={junk}", status=422)


def test_more_npcs_take_no_more_queries(api, gm, table):
    keeper, counts = api(gm), []
    for _ in range(2):
        keeper.call("POST", f"{table}/npcs", ANNA, 201)
        with CaptureQueriesContext(connection) as queries:
            keeper.get(f"{table}/npcs")
        counts.append(len(queries))
    assert counts[0] == counts[1]
