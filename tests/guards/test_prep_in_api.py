"""Whatever a page can do for prep, a program can do too."""

import re
from importlib import import_module

from campaigns.changes.perform import Action
from exchange.api.site import TOPICS

# These modules hold play, seats and the running of a campaign. Every other is taken for prep.
NOT_PREP = re.compile(
    r"campaigns\.(seats|safety|recaps|dates)|characters\.|table\.(demo|gm_screen|sessions|own_game)|exchange\.|tests\."
)
# These are play or housekeeping, in modules that also hold prep.
PLAY = {
    "HistoryCleared",
    "CloseCard",
    "DealBlow",
    "EndProtection",
    "MakeFoeMove",
    "DeleteCampaign",
    "ReplaceSpectatorLink",
}
# A page's shortcut, and the call that comes to the same.
OTHERWISE = {
    "AddToScene": "change_scene",
    "CastInScene": "change_scene",
    "TakeFromScene": "change_scene",
    "WriteSceneClue": "change_scene",
    "WriteCaseClue": "add_clue",
    "CreateLinked": "add_note",
    "KeepPerson": "add_npc",
    "KeepThread": "add_thread",
    "TickNote": "change_note",
    "RestoreNote": "change_note",
    "ChooseReaders": "act_on_campaign",
    "SaveRule": "add_homebrew",
    "Reword": "add_homebrew",
}


def descendants(action):
    for child in action.__subclasses__():
        yield child
        yield from descendants(child)


def test_every_action_of_prep_is_offered_or_has_a_call():
    routes = [import_module(f"exchange.api.routes.{topic}") for topic in TOPICS]
    called = {value for module in routes for value in vars(module).values() if isinstance(value, type)}
    # One with no `type` and with heirs is only their base.
    actions = [one for one in descendants(Action) if "type" in one.model_fields or not one.__subclasses__()]
    prep = [one for one in actions if not NOT_PREP.match(one.__module__)]
    assert {one.__name__ for one in prep if not one.in_api and one not in called} == PLAY | set(OTHERWISE)
    assert [name for name in OTHERWISE.values() if not any(name in vars(module) for module in routes)] == []
