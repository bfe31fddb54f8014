from functools import cache

import pytest

from campaigns.changes import log
from exchange.exporters.paper import views
from tests.guards.access.planted import planted
from tests.guards.access.visitor import Visitor
from tests.support import cast
from tests.support.cast import do
from tests.support.games import drawn_apart

_press_once = cache(views.press)


@pytest.fixture(autouse=True)
def _each_document_is_printed_once(monkeypatch):
    """The press is slow, and sees nothing but the document."""
    monkeypatch.setattr(views, "press", _press_once)


@pytest.fixture(autouse=True)
def _the_toast_never_fades(monkeypatch):
    """Pages are compared to the letter, and may be drawn minutes apart."""
    monkeypatch.setattr(log, "TOAST_LIFE", log.UNDO_BAR_LIFE)


# The games share their tables, so one of them is enough for PostgreSQL.
@pytest.fixture(params=drawn_apart(others=pytest.mark.sqlite))
def either(request, db):
    return planted(request.param)


@pytest.fixture
def world(db):
    return planted("umf")


def everyone(world):
    visitors = {name: Visitor(getattr(world, name)) for name in ("gm", "co_gm", "owner", "teammate", "spectator")}
    visitors |= {"stranger": Visitor(cast.stranger(world.game)), "nobody": Visitor()}
    visitors["revoked"] = Visitor(world.revoked)
    do(world.gm, "remove_seat", seat=world.revoked.id, replace_link=False)
    return visitors
