import re
from html import unescape

import pytest

from campaigns.changes.perform import perform
from characters.sheet.actions import NewCharacter, Outline
from rules.games import GAMES
from tests.support.cast import sheet_of
from tests.support.playtest import HERO_SCORES, move_id


def make(seat, *moves, name="Hero", ready=False, playbook="dedicated", **build):
    """Returns the new character's id. A move is a name, or a name and its choices."""
    picks = [{"id": move_id(m[0]), "choices": m[1]} if isinstance(m, tuple) else move_id(m) for m in moves]
    action = GAMES["umf"].build(playbook=playbook, scores=HERO_SCORES, moves=picks, **build)
    return perform(seat, NewCharacter(outline=Outline(name=name), build=action, ready=ready)).subject_id


def tags(seat, character):
    return {held.move.name: held.tag for held in sheet_of(seat, character).moves.values()}


def words(response):
    assert response.status_code == 200, response.content
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def buttons(response):
    """For each move on offer, the words on its button, in the order shown."""
    found = re.findall(r'aria-label="(Take [^:"]+|Ask GM): ([^"]+)"', response.text)
    return {unescape(name): unescape(price) for price, name in found}


@pytest.fixture
def hero(owner):
    return make(owner, background="law-enforcement")
