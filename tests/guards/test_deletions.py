"""Whatever any action deletes is in the log and under Recently deleted, and comes back 29 days and other changes later.

The actions come from the access matrix, which lists them all. A deletion is found by looking for what has gone.
"""

from datetime import timedelta

import pytest
from django.apps import apps
from django.db.models import F

from campaigns.changes import log
from campaigns.deleted.queries import deletions_for
from campaigns.jobs.purges import purge_undo_data
from campaigns.models import Claim, Credential, Entry, Passage, Row, Seat
from characters.models import Character
from exchange.models import Post, Webhook
from rules import library
from tests.guards.access.actions import ACTION_CALLS
from tests.guards.access.planted import planted
from tests.guards.access.visitor import Visitor, taken_back
from tests.support.cast import act, do
from tests.support.games import drawn_apart

# Undo must never let someone back in, nor keep a copy of Discord's token.
FOR_GOOD = (Credential, Claim, Webhook, Post)
# These parts of a sheet come and go in play, and the log is enough for them.
PASSING = ("boons", "cards", "casting", "wounds", "threats", "wards")


def things(world):
    """Every row of the campaign and its homebrew, and every row on a sheet."""
    # A passage is part of a text, and its note's earlier versions bring it back.
    models = [model for model in apps.get_models() if issubclass(model, Row) and model not in (*FOR_GOOD, Passage)]
    rows = [model.objects.filter(campaign=world.campaign) for model in models]
    rows += [model.objects.filter(pack=world.gm.campaign.pack_id) for model in library.MODELS]
    found = {(some.model.__name__, pk) for some in rows for pk in some.values_list("pk", flat=True)}
    for state in Character.objects.values_list("state", flat=True):
        parts = ((name, part) for name, part in state.items() if isinstance(part, dict) and name not in PASSING)
        found |= {(name, key) for name, part in parts for key, row in part.items() if isinstance(row, dict)}
    return found


@pytest.mark.extended
@pytest.mark.parametrize("game", drawn_apart(others=pytest.mark.slow))
@pytest.mark.on_strictest
def test_whatever_is_deleted_is_listed_and_comes_back(db, game):
    world = planted(game)
    visitors = {name: Visitor(getattr(world, name)) for name in ("owner", "gm", "teammate")}
    before, kinds = things(world), set()
    # Undoing the making of something is refused once it has been changed, so only that one action is lost.
    for call in (call for call in ACTION_CALLS if call.game in ("", game) and call.body["type"] != "undo"):
        with taken_back():
            name = next(name for name in visitors if name in call.who)
            visitors[name].send(call.filled(world))
            if not (gone := before - things(world)):
                continue
            entry = Entry.objects.filter(campaign=world.campaign, undo__isnull=False).latest("seq")
            Entry.objects.update(created=F("created") - timedelta(days=29, hours=23))
            purge_undo_data()
            do(world.gm, "add_thread", text="Something else")
            act(world.teammate, world.ids["ally"], "xp", amount=1)
            actor, gm = (Seat.objects.get(pk=getattr(world, one).id) for one in (name, "gm"))
            for reader in (actor, gm):
                assert entry in [one.entry for one in deletions_for(reader).items], (str(call), gone)
                assert entry.text in [one.text for one in log.listed(reader).entries], str(call)
            do(actor, "undo", entry=entry.id)
            assert before <= things(world), str(call)
            assert entry not in [one.entry for one in deletions_for(gm).items]
            kinds |= {kind for kind, _ in gone}
    assert kinds >= {"Subject", "Secret", "Relation", "Thread", "Note", "Mission", "Beat", "Character", "Move", "gear"}
