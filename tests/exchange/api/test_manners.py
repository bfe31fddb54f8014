"""Keys, repeats and errors: what every call has in common."""

import pytest

from campaigns.models import Receipt

ONCE = {"Idempotency-Key": "tap-1"}


def test_who_may_act(api, gm, owner, teammate, spectator, stranger, hero):
    callers = {"": 401, "wrong": 401, stranger: 404, teammate: 403, spectator: 403, owner: 200, gm: 200}
    for who, status in callers.items():
        api(who).act(hero, "xp", status, amount=1)
        api(who).act(hero, "xp", 422 if status == 200 else status)
    assert api(teammate).get(hero)["xp"]["value"] == 2


def test_a_cookie_opens_nothing(owner_client, hero):
    response = owner_client.get(f"/api/v1{hero}")
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"{", b"[]", b"null", b"\xff", b"[" * 5000, b'{"type": "xp", "amount": NaN}'),
        b'{"type": "hold", "name": "\\ud800", "amount": 1}',
        *({"type": "xp", "amount": amount} for amount in (True, "1", 1.5, None, 1000, -1000, 10**40)),
        *({"type": kind} for kind in ("fly", ["xp"], None, "play_now")),
        {"type": "damage", "amount": -1},
        {"type": "xp", "amount": 1, "colour": "red"},
        {"type": "debility", "name": "dazed", "marked": 1},
        {"type": "roll", "stat": "wis", "faces": [True, 2]},
        {"type": "roll", "stat": "wis", "faces": [7, 1]},
        {"type": "roll", "stat": "wis", "own_dice": False},
    ],
    ids=lambda body: ascii(body)[:60],
)
def test_bad_input_is_refused_in_words(api, owner, hero, body):
    before = api(owner).get(hero)
    error = api(owner).call("POST", f"{hero}/actions", body, 422)["error"]
    assert error["code"] == "invalid" and error["message"]
    assert api(owner).get(hero) == before


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code"),
    [
        ("GET", "/nowhere", None, 404, "not_found"),
        ("POST", "/nowhere", {}, 404, "not_found"),
        ("POST", "/", {}, 404, "not_found"),
        ("GET", "/campaigns", None, 405, "method_not_allowed"),
        ("DELETE", "/characters/x", None, 405, "method_not_allowed"),
        ("POST", "/openapi.json", {}, 405, "method_not_allowed"),
        ("GET", "/characters/x", None, 401, "unauthorized"),
        ("POST", "/join", {"code": "wrong"}, 404, "not_found"),
        ("POST", "/campaigns", {"name": "x", "game": "chess"}, 422, "invalid"),
        ("POST", "/campaigns", {"name": "x" * 2**20}, 413, "too_large"),
    ],
)
def test_every_failure_has_one_shape(api, method, path, body, status, code):
    error = api().call(method, path, body, status)["error"]
    assert error["code"] == code and error["message"]


def test_pages_actions_are_not_offered(api, gm, table):
    assert api(gm).act(table, "replace_link", 422)["error"]["field"] == "type"


def test_a_repeat_gets_the_first_reply(api, gm, owner, hero):
    def mark(seat, amount, status=200):
        return api(seat).call("POST", f"{hero}/actions", {"type": "xp", "amount": amount}, status, ONCE)

    mark(owner, 1000, 422)
    first = mark(owner, 1)
    mark(gm, 1)
    assert mark(owner, 1) == first
    mark(owner, 2, 409)
    api(owner).call("POST", f"/entries/{first['entry']['id']}/undo", {"type": "xp", "amount": 1}, 409, ONCE)
    assert api(owner).get(hero)["xp"]["value"] == 2


def test_a_repeated_creation_makes_one(api, gm, table):
    for path, body in [("threads", {"text": "x"}), ("npcs", {"name": "x"}), ("characters", {"playbook": "dedicated"})]:
        made = [api(gm).call("POST", f"{table}/{path}", body, 201, {"Idempotency-Key": path}) for _ in range(2)]
        assert api(gm).items(f"{table}/{path}") == made[:1] == made[1:]


def test_no_reply_with_a_key_is_stored(api, gm, campaign):
    for path, body in [("/campaigns", {"name": "x"}), ("/join", {"code": campaign.join_code}), ("/seat/keys", {})]:
        assert len({api(gm).call("POST", path, body, 201, ONCE)["key"] for _ in range(2)}) == 2
    assert not Receipt.objects.exists()


def test_the_hosts_key(api, settings):
    settings.CREATE_KEY = "sesame"
    for headers, status in [({}, 403), ({"X-Create-Key": "barley"}, 403), ({"X-Create-Key": "sesame"}, 201)]:
        api().call("POST", "/campaigns", {"name": "After Dark"}, status, headers)


def test_a_seat_makes_and_revokes_keys(api, owner, teammate):
    player = api(owner)
    made = player.call("POST", "/seat/keys", {"label": "Dice bot"}, 201)
    bot, path = api(made.pop("key")), f"/seat/keys/{made['id']}"
    assert bot.get("/seat")["name"] == "Olive"
    assert player.items("/seat/keys")[1:] == [made]
    api(teammate).call("DELETE", path, status=404)
    assert player.send("DELETE", path).status_code == 204
    bot.call("GET", "/seat", status=401)
