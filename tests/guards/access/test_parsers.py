"""The parsers that we wrote, fed mangled copies of good input. Each must answer or refuse, and do it soon."""

import json
import time
from contextlib import suppress
from itertools import count, takewhile
from random import Random

import pytest

from campaigns.changes.perform import perform
from campaigns.links.drawing import draw
from exchange.importers import detect
from exchange.importers.actions import Import
from rules.common.link_syntax import unlinked
from rules.common.refusal import Refusal
from rules.engine import formula
from rules.engine.dice import throw
from rules.packs import loading, official, yaml_text
from table.homebrew.actions import UploadPack
from tests.exchange.archive.tables import bring, restore
from tests.guards.access.calls import campaign_file, character_file
from tests.guards.access.test_markup import Inspector
from tests.guards.access.visitor import Visitor, taken_back

SCRAPS = [
    *"[]{}()|\"',:;-+*#\\\n\t \x00dbw%9é٣²İ🦇\u2028\ufeff",
    "[[",
    "]]",
    "<u9>",
    "9" * 40,
    "&a ",
    "*a",
    " if ",
    "not ",
]
VALUES = [None, True, -1, 0, 1000, 10**12, 1.5, "", "x", "\x00", "x" * 600, "level +", [], [None], ["x"], {}, {"x": {}}]
ACTOR = {
    "name": "Anna Forth",
    "type": "npc",
    "system": {"attributes": {"hp": {"value": 4, "max": 9}, "ac": {"value": 1}, "damage": {"value": "d8"}}},
    "items": [{"name": "Call in a favour", "type": "npcMove", "system": {"description": "<p>She knows people.</p>"}}],
}
LISTS = [
    'Name,Look,HP,Armor,Secrets\n"Forth, Anna",Tall,4/9,1,She died\nSam,Short,3,,\n',
    "Name\tRole\tDamage\nAnna\tCop\td8+1\n",
    "| Name | Look |\n|---|---|\n| Anna | Tall |\n",
    "# Cops\n- Anna: tall\n  - owes Sam\n- Sam (short)\n",
]

# Python's own parser warns of some mangled formulas, on its way to refusing them.
pytestmark = pytest.mark.filterwarnings("ignore:invalid (decimal literal|escape sequence)")


def mangled(text, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(text))
        end = start + rng.choice((0, 0, 1, 3, 20))
        text = (
            text[:start] + rng.choice((*rng.sample(SCRAPS, 3), "", text[start:end] * rng.choice((2, 50)))) + text[end:]
        )
    return text


def reshaped(data, rng):
    """A copy with a value or two replaced, dropped, or swapped for another of the same document's."""
    data = json.loads(json.dumps(data))
    for _ in range(rng.randint(1, 2)):
        (holder, key), (other, its) = (_somewhere(data, rng) for _ in range(2))
        if rng.random() < 0.15 and len(holder) > 1:
            del holder[key]
        else:
            holder[key] = json.loads(json.dumps(rng.choice([*rng.sample(VALUES, 2), other[its]])))
    return data


def _somewhere(data, rng):
    while True:
        key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
        if not (isinstance(data[key], dict | list) and data[key]) or rng.random() < 0.08:
            return data, key
        data = data[key]


def dice(world):
    def attempt(rng):
        thrown = throw(mangled(rng.choice(("2d6+1", "b[2d8] - d%", "w[3d10]+4d4-2")), rng), rng)
        assert len(thrown.dice) <= 100 and all(1 <= die.face <= die.sides <= 1000 for die in thrown.dice)

    return attempt


class Facts:
    def number(self, *_):
        return 3

    look_up = throw = number


def formulas(world):
    def attempt(rng):
        text = mangled(
            rng.choice(("2d6 + level", "held('grit') == 0 and level >= 6", "min(hp, 2) if dex else -1")), rng
        )
        try:
            formula.parse(text)
        except ValueError as error:
            raise Refusal(str(error)) from None
        list(formula.mentions(text))
        assert abs(formula.evaluate(text, Facts())) <= 9999

    return attempt


def links(world):
    def attempt(rng):
        text = mangled(
            "[[Anna Forth|her]] met [[ZQNAME]] `[[Clues]]` [a](javascript:x) <u9> [[Session 1]]\n\n> *b*", rng
        )
        html = draw(world.teammate, text)
        assert not Inspector(html).faults and world.ids["hidden"] not in html
        unlinked(text)

    return attempt


def rule_packs(world):
    """Official moves, uploaded as homebrew and then shown."""
    files = sorted(path for path in (official.FOLDER / "umf").rglob("*.yaml") if "\nmoves:" in path.read_text())
    moves = [move for path in files[::3] for move in yaml_text.load(path.read_text())["moves"]]
    gm = Visitor(world.gm)

    def attempt(rng):
        move = json.loads(json.dumps(rng.choice(moves)).replace('"pool": "', '"pool": "our-'))
        move |= {
            "id": "homebrew/gambler/new",
            "pools": [{**one, "id": f"our-{one['id']}"} for one in move.get("pools", ())],
        }
        pack = {"game": "umf", "moves": [move]}
        text = yaml_text.dump(reshaped(pack, rng)) if rng.random() < 0.7 else mangled(yaml_text.dump(pack), rng)
        perform(world.gm, UploadPack(pack=loading.read(text.encode())))
        for page in ("take?move=", "open/move?key=", "roll?move="):
            assert gm.read(f"/ch/{world.ids['hero']}/{page}homebrew/gambler/new").status_code < 500

    return attempt


def lists(world):
    def attempt(rng):
        text = json.dumps(reshaped(ACTOR, rng)) if rng.random() < 0.3 else mangled(rng.choice(LISTS), rng)
        raw = text.encode(rng.choice(("utf-8", "utf-8", "utf-16", "cp1252")), "replace")
        perform(world.gm, Import(found=detect.read(raw, rng.choice(("npcs", "npcs", "threads")))))

    return attempt


def exports(world):
    """Whatever is let in must then open."""
    campaign, character = (json.loads(make(world)) for make in (campaign_file, character_file))
    gm = Visitor(world.gm)

    def attempt(rng):
        if rng.random() < 0.5:
            reader, urls = gm, [f"/ch/{bring(world.gm, reshaped(character, rng))[0]}/"]
        else:
            seat = restore(reshaped(campaign, rng))[0]
            reader, urls = Visitor(seat), [seat.campaign.url + page for page in ("", "log", "journal", "files/export")]
        assert [reader.read(url).status_code for url in urls] == [200] * len(urls)

    return attempt


# With how many tries each gets in CI.
PARSERS = {dice: 2000, formulas: 2000, links: 100, rule_packs: 40, lists: 100, exports: 12}


def fuzz(attempt, seeds):
    """How many were taken, and how many refused."""
    taken = tried = 0
    for seed in seeds:
        tried += 1
        start = time.process_time()
        try:
            with suppress(Refusal), taken_back():
                attempt(Random(seed))
                taken += 1
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise
        assert time.process_time() - start < 10, f"The seed was {seed}."
    return taken, tried - taken


@pytest.mark.extended
@pytest.mark.sqlite
@pytest.mark.parametrize("parser", PARSERS)
def test_a_few_mangled_inputs(world, parser):
    taken, _ = fuzz(parser(world), range(PARSERS[parser]))
    assert taken


@pytest.mark.slow
@pytest.mark.parametrize("parser", PARSERS)
def test_a_minute_of_mangled_inputs(world, parser):
    end = time.monotonic() + 60
    taken, refused = fuzz(parser(world), takewhile(lambda _: time.monotonic() < end, count()))
    print(f"{parser.__name__}: {taken:,} taken, {refused:,} refused")
    assert taken
