"""Copies the official packs from YAML into the database."""

from django.db import transaction

from rules import library, models
from rules.games import GAMES
from rules.packs import bundled


def seed() -> None:
    """An upsert, skipped when the files haven't changed. It never deletes: a sheet may still name an old rule."""
    stored = dict(models.Pack.objects.filter(pk__in=GAMES).values_list("id", "revision"))
    stale = {game: digest for game in GAMES if (digest := bundled.revision_of(game)) != stored.get(game)}
    for game, pack in bundled.read(stale).items():
        with transaction.atomic():
            row, _ = models.Pack.objects.update_or_create(id=game, defaults={"game": game, "revision": stale[game]})
            _upsert(library.rows_for(pack, row))


def _upsert(rows: list[models.Rule]) -> None:
    for model in library.MODELS:
        model._default_manager.bulk_create(
            [row for row in rows if isinstance(row, model)],
            update_conflicts=True,
            unique_fields=["pack", "key"],
            update_fields=["position", "data"],
        )
