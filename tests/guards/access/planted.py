"""A World with its secrets planted. It is played once for each game, and each test is given a copy of the rows."""

from copy import deepcopy
from functools import cache

from django.apps import apps
from django.db import models
from django.utils import timezone

from tests.guards.access.visitor import taken_back
from tests.guards.access.world import World


def planted(game):
    """The copies have the same ids, so a test that needs two worlds of one game plays the second itself."""
    world, tables, played = deepcopy(_played(game))
    # However long ago that was, the copy is as new: no claim has run out, and the last change can be undone.
    since = timezone.now() - played
    for model, rows in tables.items():
        times = [field.attname for field in model._meta.concrete_fields if isinstance(field, models.DateTimeField)]
        for row in rows:
            vars(row).update({name: time + since for name in times if (time := getattr(row, name))})
        model._base_manager.bulk_create(rows)
    world.campaign.refresh_from_db()
    return world


@cache
def _played(game):
    with taken_back():
        before = {model: list(model._base_manager.values_list("pk", flat=True)) for model in apps.get_models()}
        world = World(game).plant()
        tables = {model: list(model._base_manager.exclude(pk__in=pks)) for model, pks in before.items()}
    return world, tables, timezone.now()
