"""The OpenAPI document and the manual against what the server really does."""

import re
from collections import Counter

import pytest
from django.conf import settings as site

from campaigns.changes.perform import ACTIONS
from rules.games import GAMES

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


def test_no_two_shapes_share_a_name():
    """The document keeps one of each name, and would describe the other call wrongly."""
    sources = (path.read_text() for path in (site.ASSETS / "exchange/api").rglob("*.py"))
    names = Counter(name for source in sources for name in re.findall(r"^class (\w+)", source, re.MULTILINE))
    assert len(names) > 50 and [name for name, count in names.items() if count > 1] == []
