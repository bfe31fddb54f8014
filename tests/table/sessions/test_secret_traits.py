"""A disadvantage's counter is named in nothing that the whole table reads."""

import pytest

from campaigns.changes import log
from campaigns.homebrew import rules_of
from characters.queries import member
from rules.games import GAMES
from rules.games.kult.roll import AVOID_HARM
from rules.games.kult.state import DISADVANTAGES
from rules.packs import checks
from tests.support import cast
from tests.support.cast import act, do
from tests.support.factories import give_homebrew

MOVE = "homebrew/disadvantage/nightmares"


@pytest.mark.parametrize("event", ["session_start", "session_end", "waking"])
def test_the_table_is_not_told_its_name(kult_gm, event):
    campaign = kult_gm.campaign
    pool = {"id": "sleep", "name": "Nightmares", "start": 2, "resets": event}
    give_homebrew(campaign, moves=[{"id": MOVE, "in_path": DISADVANTAGES, "name": "Nightmares", "pools": [pool]}])
    rules = rules_of(campaign)
    assert not list(checks.faults(rules.packs[-1], rules, GAMES["kult"].stats))
    marta = cast.make(cast.owner(campaign), archetype="agent")
    act(kult_gm, marta, "take_trait", move=MOVE)
    act(kult_gm, marta, "hold", id="sleep", amount=-1)
    do(kult_gm, "start_session")
    do(kult_gm, "pass_time", event="waking")
    do(kult_gm, "end_session", answers=[False] * 3)
    assert member(kult_gm, marta).state.pools == {"sleep": 2}
    told = " ".join(entry.text + entry.detail for entry in log.listed(cast.teammate(kult_gm.campaign)).entries)
    assert "Session 1 ends" in told and "Nightmares" not in told


def test_its_effect_counts_in_a_roll_without_its_name(kult_gm):
    campaign = kult_gm.campaign
    pool = {"id": "sleep", "name": "Nightmares", "start": 2, "effects": [{"effect": "bonus", "amount": -3}]}
    give_homebrew(campaign, moves=[{"id": MOVE, "in_path": DISADVANTAGES, "name": "Nightmares", "pools": [pool]}])
    rules = rules_of(campaign)
    assert not list(checks.faults(rules.packs[-1], rules, GAMES["kult"].stats))
    owner = cast.owner(campaign)
    marta = cast.make(owner, archetype="agent")
    act(kult_gm, marta, "take_trait", move=MOVE)
    roll = act(owner, marta, "roll", move=AVOID_HARM, faces=[5, 5])
    assert roll.audience == "all"
    assert roll.as_json()["roll"]["total"] == 7
    assert "Nightmares" not in f"{roll.text} {roll.detail} {roll.data}"
