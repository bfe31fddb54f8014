"""Games, concepts and ready characters, for programs."""

from tests.support import cast


def test_every_game_lists_concepts_that_make_a_sheet_with_no_warning(api):
    games = api().items("/games")
    assert {"id": "umf", "name": "Urban/Modern/Fantasy"} in games and len(games) >= 2
    for game in games:
        gm, concepts = cast.gm(game["id"]), api().items(f"/games/{game['id']}/concepts")
        assert concepts and all(set(one) == {"id", "name", "line"} and one["line"] for one in concepts)
        made = api(gm).call(
            "POST", f"/campaigns/{gm.campaign_id}/characters", {"concept": concepts[0]["id"], "name": "Ada"}, 201
        )
        assert (made["name"], made["warnings"]) == ("Ada", []) and made["gear"]
    api().call("GET", "/games/chess/concepts", status=404)


def test_a_concept_that_is_unknown_or_mixed_with_a_build_is_refused(api, owner, table):
    for body, field in (
        ({"concept": "kult/concept/nurse"}, "concept"),
        ({"concept": "umf/concept/mage", "playbook": "fast"}, "playbook"),
    ):
        assert api(owner).call("POST", f"{table}/characters", body, 422)["error"]["field"] == field
    assert api(owner).items(f"{table}/characters") == []


def test_a_program_leaves_a_character_and_another_takes_it(api, gm, campaign, table):
    made = api(gm).call("POST", f"{table}/characters", {"concept": "umf/concept/mage", "name": "Dara"}, 201)
    api(gm).act(table, "leave_character", character=made["id"])
    api(gm).act(table, "set_pitch", pitch="Restless.")
    player = api(api().call("POST", "/join", {"code": campaign.join_code}, 201)["key"])
    assert [one["spare"] for one in player.items(f"{table}/characters")] == [True]
    player.act(table, "take_character", character=made["id"])
    seat = player.get("/seat")
    assert (seat["name"], seat["campaign"]["pitch"]) == ("Dara", "Restless.")
