"""Today's OpenAPI document still offers all that each release's did."""

import copy
import json
from functools import reduce
from operator import getitem

import pytest

from tests.exchange.api.losses import losses
from tests.hosting.releases.kept import RELEASES, each_release

FIRST = json.loads((RELEASES / "0.1.0" / "openapi.json").read_text(encoding="utf-8"))
GONE = object()
SCHEMAS = ("components", "schemas")
ROLL = (*SCHEMAS, "UmfRollInput")
ACT = ("paths", "/api/v1/characters/{character_id}/actions", "post")
SEARCH = ("paths", "/api/v1/campaigns/{campaign_id}/search")


@each_release
def test_the_document_has_lost_nothing(api, release):
    released = json.loads((release / "openapi.json").read_text(encoding="utf-8"))
    assert losses(released, api().get("/openapi.json")) == []


def changed(place, value):
    document = copy.deepcopy(FIRST)
    holder = reduce(getitem, place[:-1], document)
    if value is GONE:
        del holder[place[-1]]
    else:
        holder[place[-1]] = value
    return document


@pytest.mark.parametrize(
    ("place", "value", "loss"),
    [
        (SEARCH, GONE, "/search is gone"),
        (("paths", "/api/v1/seat/keys", "post"), GONE, "POST /api/v1/seat/keys is gone"),
        ((*SEARCH, "get", "parameters", 1), GONE, "query:q is gone"),
        ((*SEARCH, "get", "responses", "200"), GONE, "/search 200 is gone"),
        ((*SCHEMAS, "UmfHealInput", "properties", "type", "const"), "mend", "<heal>.type: 'heal' is gone"),
        ((*ACT, "requestBody", "content", "application/json", "schema", "anyOf", 0), GONE, "> is gone"),
        ((*ROLL, "properties", "faces"), GONE, "<roll>.faces is gone"),
        ((*ROLL, "required"), ["type", "faces"], "<roll>.faces is newly required"),
        ((*SCHEMAS, "NewCampaignInput", "properties", "game", "enum"), ["umf"], "'kult' is gone"),
        ((*SCHEMAS, "NewCampaignInput", "properties", "name", "maxLength"), 119, "name: maxLength is tighter"),
        ((*SCHEMAS, "UmfHealInput", "properties", "amount", "minimum"), 0, "amount: minimum is tighter"),
        ((*SCHEMAS, "UmfSheetSummary", "properties", "hp"), GONE, "200.hp is gone"),
        ((*SCHEMAS, "Started", "required"), ["id"], "key may now be missing"),
        ((*SCHEMAS, "Started", "properties", "id", "type"), "integer", "id has changed its type"),
    ],
)
def test_a_loss_is_noticed(place, value, loss):
    assert any(line.endswith(loss) for line in losses(FIRST, changed(place, value)))


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ((*ROLL, "properties", "luck"), {"type": "integer"}),
        ((*SCHEMAS, "NewCampaignInput", "properties", "name", "maxLength"), 121),
        ((*SCHEMAS, "NewCampaignInput", "properties", "game", "enum"), ["umf", "kult", "third"]),
    ],
)
def test_a_gain_is_no_loss(place, value):
    assert losses(FIRST, changed(place, value)) == []
