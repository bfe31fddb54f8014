import sys
from types import ModuleType
from typing import Literal

import pytest

from rules.common.inputs import Input
from rules.common.registry import actions_in
from rules.engine.actions.counters import Xp


class Switch(Input):
    type: Literal["on", "off"] = "on"


class Unnamed(Input):
    imported: Xp


def test_only_a_modules_own_typed_actions_are_listed():
    assert actions_in(Input, sys.modules[__name__]) == {"on": Switch, "off": Switch}


def test_two_actions_cannot_share_a_type():
    other = ModuleType("other")
    other.Twin = type("Twin", (Switch,), {"__module__": "other"})
    with pytest.raises(TypeError, match="'on'"):
        actions_in(Input, sys.modules[__name__], other)
