"""No pack that uploads may crash or hang a page or a roll."""

import os
import time
from contextlib import suppress
from random import Random

import pytest

from rules import models
from rules.common.refusal import Refusal
from rules.engine.formula import NUMBERS
from rules.engine.operations import steps
from rules.games import GAMES
from tests.support import cast
from tests.support.cast import HTMX, post
from tests.table.homebrew.random_packs import MOVES, Maker
from tests.table.homebrew.verbs import fresh, move, own, send, upload

SEEDS = range(int(os.environ.get("PACK_SEEDS", "2")))


def play_everything(client, gm, hero, move_ids):
    """Each page must open. An action may be refused, in words; an exception fails the test."""
    home, campaign = f"/ch/{hero}/", gm.campaign

    def on_sheet(page, **fields):
        assert client.post(home + page, fields, headers=HTMX).status_code in (200, 409, 413, 422)

    for move_id in move_ids:
        on_sheet("do", type="take_move", move=move_id, free=True)
    for counter in cast.sheet_of(fresh(gm), hero).counters[:4]:
        on_sheet("do", type="hold", id=counter.id, amount=3)
    for move_id in move_ids:
        assert client.get(f"{home}roll", {"move": move_id}).status_code in (200, 409, 422)
        for bonus in (-20, 2, 20):
            with suppress(Refusal):
                cast.act(fresh(gm), hero, "roll", move=move_id, faces=[4, 4], bonus=bonus)
        on_sheet("roll", move=move_id)
        for page in (f"{home}open/move?key={move_id}", f"{campaign.url}homebrew-rule/{move_id}"):
            assert client.get(page).status_code == 200
    sheet = cast.sheet_of(fresh(gm), hero)
    nodes = [node for held in sheet.moves.values() for node in steps.buttons(sheet, held.move)]
    nodes += [node for counter in sheet.counters for node in steps.menu(sheet, counter.id)]
    for node in nodes[:6]:
        assert client.get(f"{home}use", {"step": node.key}).status_code in (200, 409, 422)
        on_sheet("do", type="use", step=node.key)
    on_sheet("do", type="damage", amount=99)
    answers = [True] * len(GAMES[campaign.game].manifest.session_questions.group)
    for action in ("start_session", "end_session"):
        assert post(client, campaign, action, answers=answers).status_code in (200, 409, 413)
    pages = ["", "add-move", "level-up", *(f"build/{step.id}" for step in GAMES[campaign.game].build_steps)]
    for url in (*(home + page for page in pages), *(campaign.url + page for page in ("", "party", "log", "new"))):
        assert client.get(url, follow=True).status_code == 200, url
    assert client.get(f"{home}open/damage").status_code in (200, 404)


@pytest.mark.extended
@pytest.mark.sqlite
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_random_pack_plays_and_survives_its_forms(db, browser_of, game, seed):
    gm = cast.gm(game, "Anything goes")
    client, campaign = browser_of(gm), gm.campaign
    brought = upload(client, campaign, Maker(Random(seed), GAMES[game]).pack())
    assert brought.status_code == 200, brought.text
    (before,) = own(campaign)
    for section in ("moves", "paths", "playbooks", "gear"):
        for rule in before[section]:
            saved = send(client, campaign, f"{section}/edit/{rule['id']}")
            assert saved.status_code == 200, saved.text
    assert own(campaign) == [before]
    hero = cast.make(fresh(gm), **{"archetype" if game == "kult" else "playbook": "homebrew-b"})
    play_everything(client, gm, hero, MOVES)


def rolls(step):
    return {"strong": step, "weak": step}


SELF = "homebrew/moves/m0"
AGAIN = [{"do": "event", "event": "sunset"}] * 150


def chain(fields):
    return [move(f"M{n}", **fields(n, (n + 1) % 600)) for n in range(600)]


KNOTS = {
    "grants in a long loop": chain(lambda n, m: {"effects": [{"effect": "grant", "move": f"homebrew/moves/m{m}"}]}),
    "caps in a long loop": chain(lambda n, m: {"pools": [{"id": f"p{n}", "name": "P", "cap": f"cap('p{m}') + 1"}]}),
    "options that pick themselves": [
        move("M0", roll=rolls({"pick": 1}), options=[{"text": "o", "options": [{"pick": 1}] * 5}] * 20)
    ],
    "options that borrow themselves": [
        move("M0", roll=rolls({"pick": 9999, "repeat": True}), options=[{"text": "o", "borrow": [SELF] * 50}] * 150)
    ],
    "events that set themselves off": [
        move("M0", roll=rolls({"do": AGAIN[:9]}), effects=[{"effect": "hook", "event": "sunset", "do": AGAIN}] * 2)
    ],
    "a heap of dice": [
        move(
            "M0",
            roll=rolls({"text": "t", "do": [{"do": "deal"}, *[{"do": "boost", "times": 10}] * 50]}),
            effects=[
                {"effect": "dice", "sides": [100, 100]},
                *({"effect": "die", "name": f"D{n}", "signature": False} for n in range(190)),
            ],
        )
    ],
    "huge counts": [
        move(
            "M0",
            roll=rolls({"do": [{"do": "xp", "amount": 9999}, {"do": "gain", "pool": "p", "amount": 9999}]}),
            pools=[{"id": "p", "name": "P", "cap": 9999, "start": 9999}],
            choices=[{"id": f"c{n}", "label": "C", "kind": "text", "count": 9999} for n in range(25)],
            offers=[{"id": f"o{n}", "label": f"O{n}", "supernatural": True, "count": 9999} for n in range(190)],
            effects=[{"effect": "armor", "amount": 9999}] * 150,
        )
    ],
}


@pytest.mark.slow
@pytest.mark.sqlite
@pytest.mark.parametrize("knot", KNOTS)
def test_a_pack_tied_in_knots_plays_in_good_time(gm, gm_client, campaign, knot):
    pack = {"paths": [{"id": "homebrew/moves", "name": "Knots"}], "moves": KNOTS[knot]}
    assert upload(gm_client, campaign, pack).status_code == 200
    hero, began = cast.make(fresh(gm)), time.process_time()
    play_everything(gm_client, gm, hero, [SELF])
    # About thirty requests.
    assert time.process_time() - began < 15


@pytest.mark.extended
@pytest.mark.sqlite
@pytest.mark.parametrize("seed", SEEDS)
def test_a_pack_plays_on_when_an_undo_takes_away_rules_that_others_name(gm, gm_client, campaign, seed):
    made = Maker(Random(-1 - seed), GAMES["umf"]).pack()
    made["paths"][0]["kind"] = "mortal"
    assert upload(gm_client, campaign, made).status_code == 200
    hero = cast.make(fresh(gm), *({"id": key} for key in MOVES), playbook="homebrew-b")
    pack = fresh(gm).campaign.pack
    for model, key in (
        (models.Move, MOVES[0]),
        [(models.Path, "homebrew/p"), (models.Playbook, "homebrew-b")][seed % 2],
    ):
        model.objects.get(pack=pack, key=key).delete()
    models.Pack.objects.filter(pk=pack.pk).update(revision="after")
    play_everything(gm_client, gm, hero, MOVES[1:])
    for page in ("homebrew", f"homebrew/moves/edit/{MOVES[1]}"):
        assert gm_client.get(campaign.url + page).status_code == 200


@pytest.mark.extended
def test_no_number_in_a_requirement_leads_back_to_itself(gm, gm_client, campaign):
    names = sorted(NUMBERS)
    moves = [
        {"id": f"homebrew/m{at}", "name": name, "summary": "One.", "text": "One.", "in_path": "homebrew/moves"}
        | {"requires": {"if": f"{name} > 99", "says": f"Needs {name}"}}
        for at, name in enumerate(names)
    ]
    pack = {"paths": [{"id": "homebrew/moves", "name": "Needs"}], "moves": moves}
    assert upload(gm_client, campaign, pack).status_code == 200
    hero = cast.make(fresh(gm), *({"id": one["id"]} for one in moves))
    page = gm_client.get(f"/ch/{hero}/").text
    assert [name for name in names if f"Needs {name}" not in page] == []
