"""The manual's own game, and sending a game's file as a browser does."""

import re
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns.models import Campaign, Seat
from rules.packs import yaml_text
from tests.support.cast import HTMX

MANUAL = (Path(__file__).parents[3] / "docs/gm/own-game.md").read_text()
FERRY = "".join(re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL))
SMALLEST = (
    "{game: coin, manifest: {name: Coin, stats: {luck: {label: Luck}}}, playbooks: [{id: a, name: A, base_hp: 1}]}"
)
FEND_OFF, READ_THE_WATER, OILSKIN = "ferry/basic/fend-off", "ferry/crew/read-the-water", "ferry/crew/oilskin"


def ferry(*swaps):
    """The manual's game, with each text in a pair replaced by the other."""
    text = FERRY
    for old, new in swaps:
        assert old in text, old
        text = text.replace(old, new)
    return text


def send(client, url, game, **fields):
    text = game if isinstance(game, str | bytes) else yaml_text.dump(game)
    file = SimpleUploadedFile("ferry.yaml", text if isinstance(text, bytes) else text.encode())
    return client.post(url, {"file": file, **fields}, headers=HTMX)


def start(game=FERRY, name="The crossing"):
    """The GM's seat in a new campaign of this game."""
    reply = send(Client(), "/own-game", game, name=name)
    assert reply.status_code == 200, reply.text
    return Seat.objects.get(campaign=Campaign.objects.latest("created"), role="gm")


def replace(client, campaign, game, replaces=None):
    current = Campaign.objects.get(pk=campaign.pk).game
    return send(client, f"{campaign.url}game/replace", game, replaces=replaces or current)


def words(reply):
    """A page's text, without its tags and its line breaks."""
    return " ".join(re.sub(r"<[^>]+>", " ", reply.text).split())
