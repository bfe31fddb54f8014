import pytest

from tests.support import cast

ATTRIBUTES = {"fortitude": 2, "willpower": 1, "reason": 3, "intuition": 2, "perception": 1, "coolness": 1, "soul": -2}


@pytest.fixture
def kult_player(kult_gm):
    return cast.owner(kult_gm.campaign)


@pytest.fixture
def detective(kult_player):
    made = cast.make(kult_player, name="Ingrid Voss", archetype="detective", attributes={**ATTRIBUTES, "charisma": -1})
    for kind, fields in (
        ("dark_secret", {"name": "The cellar door", "text": "She locked it, and heard him knocking."}),
        (
            "write_trait",
            {"kind": "disadvantage", "name": "Sleepless", "text": "The knocking wakes you.", "rolls": True},
        ),
        ("write_trait", {"kind": "advantage", "name": "Cold Reader", "attribute": "reason", "strong": "Ask twice."}),
        ("relation", {"name": "Maja, her sister", "strength": 2}),
        ("dramatic_hook", {"text": "Go back to the house"}),
        ("wound", {"severity": "serious", "text": "Glass in the thigh"}),
        ("write_gear", {"name": "Service pistol", "damage": 2}),
        ("stability", {"amount": -3}),
    ):
        cast.act(kult_player, made, kind, **fields)
    return made
