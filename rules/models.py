"""Rules as they are stored. Pages read them from memory, through rules.library."""

import secrets

from django.db import models


def new_id() -> str:
    return secrets.token_hex(8)


class Pack(models.Model):
    """A game's official rules (its id is the game's), or one campaign's homebrew."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    game = models.CharField(max_length=16)
    # Changes with the contents, so that every process knows when its copy is stale.
    revision = models.CharField(max_length=64, default=new_id)


class Rule(models.Model):
    """`key` is the rule's stable id, and `data` is the rule in the pack format."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    pack = models.ForeignKey(Pack, models.CASCADE, related_name="+")
    key = models.CharField(max_length=200)
    position = models.IntegerField(default=0)
    data = models.JSONField()
    # The id of the seat that wrote it, where that is known. It is no foreign key, since seats are a layer above.
    author = models.CharField(max_length=32, default="")

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["pack", "key"], name="%(class)s_key_once_a_pack")]


class Playbook(Rule):
    pass


class Path(Rule):
    pass


class Move(Rule):
    pass


class Extra(Rule):
    """Everything else in a pack: gear, spells, tables and the GM's material. `section` names which."""

    section = models.CharField(max_length=32)


class GameVersion(models.Model):
    """One version of a GM's own game, as its file was written. `Campaign.game` holds the id of the one in play."""

    id = models.CharField(primary_key=True, max_length=16, default=new_id)
    # The campaign's id. It is no foreign key, since campaigns are a layer above.
    campaign = models.CharField(max_length=32, db_index=True)
    text = models.TextField()
    replaces = models.CharField(max_length=16, default="")
