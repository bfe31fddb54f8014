"""The OpenAPI document and the manual against what the server really does."""

import re

import pytest
import schemathesis
from django.conf import settings as site
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from campaigns.changes.perform import ACTIONS
from rules.games import GAMES

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
MANUAL = (site.ASSETS / "docs/reference/api.md").read_text()


@pytest.fixture
def document(api):
    return api().get("/openapi.json")


def operations(document):
    return [(method.upper(), path, one) for path, item in document["paths"].items() for method, one in item.items()]


def test_the_manual_lists_every_call(document):
    for method, path, _ in operations(document):
        written = re.sub(r"\{\w+_id\}", "{id}", path.removeprefix("/api/v1"))
        assert f"`{method} {written}" in MANUAL


def test_the_manual_lists_every_offered_action_and_field():
    for actions in (ACTIONS, *(game.actions for game in GAMES.values())):
        for kind, action in actions.items():
            rows = "".join(line for line in MANUAL.splitlines() if re.match(rf"\|[^|]*`{kind}`", line))
            if action.in_api:
                assert [name for name in action.model_fields if f"`{name}`" not in rows + "`type`"] == [
                    name for name in action.model_fields if name in action.page_only
                ], kind
                # A stored reply would say whose it was.
                assert rows and not getattr(action, "anonymous", False), kind


def test_a_post_with_a_key_can_be_repeated_unless_it_returns_one(document):
    keyed = [(path, one) for method, path, one in operations(document) if method == "POST" and one.get("security")]
    without = [path for path, one in keyed if "Idempotency-Key" not in str(one["parameters"])]
    assert without == ["/api/v1/seat/keys"]


def test_a_games_own_fields_are_described_and_page_fields_are_not(document):
    schemas = document["components"]["schemas"]
    assert {"$ref": "#/components/schemas/UmfSheetSummary"} in schemas["Character"]["anyOf"]
    assert "hp" in schemas["UmfSheetSummary"]["required"]
    assert "faces" in schemas["UmfRollInput"]["properties"] and "shown" not in schemas["UmfRollInput"]["properties"]


@pytest.fixture
def application(monkeypatch):
    """As with Django's test client, a request must not close the connection that holds the test's rows."""
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)
    return WSGIHandler()


@pytest.mark.extended
@pytest.mark.parametrize("examples", [4, pytest.param(150, marks=pytest.mark.slow)])
def test_generated_requests_meet_no_server_error_or_mismatch(api, application, gm, table, hero, examples):
    keeper = api(gm)
    ids = {
        "campaign_id": gm.campaign_id,
        "character_id": keeper.get(hero)["id"],
        "entry_id": keeper.act(hero, "roll", stat="wis")["entry"]["id"],
        "npc_id": keeper.call("POST", f"{table}/npcs", {"name": "Otto", "secrets": ["x"], "hp": {"max": 3}}, 201)["id"],
        "key_id": keeper.call("POST", "/seat/keys", {}, 201)["id"],
    }
    answered = set()
    for found in schemathesis.openapi.from_wsgi("/api/v1/openapi.json", application).get_all_operations():
        operation = found.ok()
        for mode in schemathesis.GenerationMode if operation.body else [schemathesis.GenerationMode.POSITIVE]:
            # The actions' bodies have many branches.
            tries = examples * 5 if operation.path.endswith("actions") else examples

            @seed(1)
            @settings(
                max_examples=tries,
                database=None,
                deadline=None,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )
            @given(case=operation.as_strategy(generation_mode=mode))
            def check(case):
                case.path_parameters = {name: ids.get(name, made) for name, made in case.path_parameters.items()}
                response = case.call(headers={"Authorization": f"Bearer {keeper.key}", "Accept-Encoding": "identity"})
                case.validate_response(response, checks=CHECKS)
                if response.status_code < 300:
                    answered.add(case.operation.label)

            check()
    assert "POST /api/v1/characters/{character_id}/actions" in answered and len(answered) >= 20
