"""Requests made from the OpenAPI document get replies that fit it."""

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]


@pytest.fixture
def application(monkeypatch):
    """As with Django's test client, a request must not close the connection that holds the test's rows."""
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)
    return WSGIHandler()


@pytest.mark.extended
@pytest.mark.parametrize("examples", [4, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.on_strictest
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
