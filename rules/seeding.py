"""Copies the official packs from YAML into the database."""

import hashlib
from pathlib import Path

from django.db import transaction

from rules import library, models
from rules.packs import loading, official


def seed() -> None:
    """An upsert, skipped when the files haven't changed. It never deletes: a sheet may still name an old rule."""
    revisions = dict(models.Pack.objects.filter(pk__in=_folders()).values_list("id", "revision"))
    for game, folder in _folders().items():
        digest = hashlib.sha256(b"".join(file.read_bytes() for file in loading.pack_files(folder))).hexdigest()
        if revisions.get(game) != digest:
            with transaction.atomic():
                stored, _ = models.Pack.objects.update_or_create(id=game, defaults={"game": game, "revision": digest})
                _upsert(library.rows_for(loading.merged(list(loading.read_files(folder).values())), stored))


def _folders() -> dict[str, Path]:
    return {folder.name: folder for folder in sorted(official.FOLDER.iterdir()) if folder.is_dir()}


def _upsert(rows: list[models.Rule]) -> None:
    for model in library.MODELS:
        model._default_manager.bulk_create(
            [row for row in rows if isinstance(row, model)],
            update_conflicts=True,
            unique_fields=["pack", "key"],
            update_fields=["position", "data"],
        )
