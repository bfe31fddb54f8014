"""No game that passes the check may break a page or a PDF, or put markup on one."""

import os
import re
from contextlib import suppress
from copy import deepcopy
from html import unescape
from random import Random

import pytest
from django.core.management import call_command

from rules.common.refusal import Refusal
from rules.games import GAMES
from rules.games.own import reading
from rules.packs import official, yaml_text
from tests.guards.access.test_markup import MARKUP, Inspector
from tests.support import cast
from tests.support.cast import HTMX, act, post
from tests.table.homebrew.random_packs import MOVES, Maker
from tests.table.homebrew.test_any_pack import play_everything
from tests.table.homebrew.verbs import fresh, upload
from tests.table.own_game.verbs import FERRY, SMALLEST, replace, start

pytestmark = pytest.mark.extended
SEEDS = range(int(os.environ.get("GAME_SEEDS", "1")))

# Added to the manual's game, so that every part of a manifest has something in it. Each T is a text to tamper with.
EVERYTHING = """
manifest:
  {name: T, credit: T, notice: T, palette: gilt, concept_note: T, has_advantage: true, has_wishes: true,
  lends_dice: true, emblems: {pilot: key}, move_hints: {ferry/basic/fend-off: T},
  words: {damage: W, weapon_damage: "{amount.real} {0} {", health: W, impulse: W, playbook: W, background: W, moves: W,
    mission: W, missions: W, level: W, case: W, cases: W, city: W, ties: W, turf: W, ranges: W},
  stats: {nerve: {label: W, name: T}, craft: {label: W}, heart: {label: W}},
  scores: {start: [2, 1, 0], least: -3, most: 5, usual: 0, modifiers: {0: -1, 2: 1}},
  debilities: {chilled: [nerve, heart], drawer: [nerve], idle: []},
  bands: {weak: T, strong: T, miss: T}, band_names: {weak: T, strong: T, miss: T},
  numbers: {max_hp: {T: base_hp}, max_load: {T: 3}, hint: T},
  damage: {parts: [lower_die, stat, playbook_die], text: T},
  gear: {melee: [T], ranged: [far], penalties: {T: -1}, swaps: {T: {instead_of: nerve, use: craft}}, leeway: 1,
    coin: bearings, coins_per_weight: 1},
  gear_numbers: {weight: T, damage: T, max_uses: T},
  levels: {top: 3, cost: 2, starting_picks: 1, edges: [1, 2]},
  looks: {parts: {eyes: T}, other: T, unsaid: [T]},
  details: [{id: debt, label: T, wanted: T, options: {T: T}}, {id: home, label: T, step: gear}],
  sheet: {rests: [ferry/basic/rest], living: [home], lists: [{id: oaths, step: oaths, wanted: T}]},
  settings: [{id: closed_paths, kind: paths, label: T, hint: T}, {id: flat_damage, kind: switch, label: T},
    {id: tone, kind: choice, label: T, options: [[a, T], [b, T]],
      notes: [{value: b, move: ferry/basic/rest, text: T}]}],
  gm_screen: {times: {waking: T, sunset: T}},
  session_questions: {downtime: T, group: [T], personal: T, downtime_card: {move: ferry/basic/rest, text: T}},
  fights: {extra_attacker: 1, cover: [T, T]},
  threat_builder: {credit: T, dice: [4, 6], questions: [{text: T, usual: a, answers: [
    {id: a, label: T, hp: 3, die: 6, die_steps: 1, damage: 1, armor: 1, piercing: 1, write: T}]}]},
  primer: [{title: T, dice: [{face: 2, sides: 8}], bonus: 1, beside: T, outcomes: {great: T, miss: T}, text: T}],
  terms: [{name: Zed, text: T, also: [u9, o9, a, p, W], unless: [W]}],
  examples: {dreads: [T], desires: [T], entanglements: [{name: W, text: T}]}}
playbooks:
  - {id: odd, name: W, summary: T, text: T, base_hp: 4, base_load: 2, damage_die: 6, coin: 2, names: [W],
    name_ideas: [T], looks: {eyes: [T]}, living: {ride: [T]}, suggestions: {oaths: [T]}, signature: ferry/crew/oilskin,
    backgrounds: [{id: a, name: T, move: ferry/crew/kind-word}, {id: b, name: T, playbooks: [pilot]}],
    fixed_gear: [{id: pole, name: T, text: T, tags: [T, far], damage: 1, weight: 1}], gear: [{id: lamp, name: T}],
    kit: [{label: T, options: [{id: a, name: T, items: [ferry/rope], coin: 1}]}]}
moves:
  - {id: ferry/basic/rest, name: T, summary: T, text: T, lists: [{id: oaths, name: T, hint: T}],
    buttons: [{text: T, do: [{do: heal, amount: 1}]}]}
intents: [{id: ferry/fight, name: T, text: T, move: ferry/basic/fend-off, words: [W], own: [ferry/crew/oilskin]}]
gear: [{id: ferry/rope, name: T, uses: 2}]
spells: [{id: ferry/songs/hush, name: T, list: songs, level: 1, text: T}]
articles: [{id: ferry/river, name: T, group: T, text: T}]
gm_lists: [{id: ferry/gm, name: T, kind: moves, entries: [{name: T, text: T}]}]
tables: [{id: ferry/omens, name: T, rows: [T, T]}]
generators: [{id: ferry/soul, name: T, kind: person, parts: [{id: a, label: T, tables: [ferry/omens]}], title: "{a}"}]
threats: [{id: ferry/threats/eel, name: W, look: T, moves: [T], damage: d6}]
missions: [{id: ferry/last, name: W, dangers: [T], actors: [{name: W}]}]
frames: [{id: ferry/night, name: W, text: T}]
concepts: [{id: ferry/concept/odd, name: T, line: T, playbook: odd}]
"""
WORD = """<u9>" o9=1 ' o9=1 {0} {x %s"""
ODD_TEXTS = ["", " ", "x" * 500, "a b " * 125, "名前\nünï", "{", "# - |", "@u9 $x$ \\"]


def everything(text=MARKUP, word=WORD):
    def filled(part):
        if isinstance(part, dict):
            return {filled(key): filled(value) for key, value in part.items()}
        return [filled(one) for one in part] if isinstance(part, list) else {"T": text, "W": word}.get(part, part)

    game = yaml_text.load(FERRY)
    for name, more in filled(yaml_text.load(EVERYTHING)).items():
        game[name] = game[name] | more if name == "manifest" else more + game.get(name, [])
    return game


def places(part):
    for key, value in list(part.items() if isinstance(part, dict) else enumerate(part)):
        yield part, key
        yield from places(value) if isinstance(value, dict | list) else ()


def tampered(rng):
    """A game with parts left out and values made odd, as far as the check lets that go."""
    game = everything("Some words", "Word")
    for _ in range(120):
        trial = deepcopy(game)
        holder, key = rng.choice(list(places(trial if rng.random() < 0.4 else trial["manifest"])))
        if isinstance(holder[key], str) and rng.random() < 0.8:
            holder[key] = rng.choice(ODD_TEXTS)
        elif type(holder[key]) is int:
            holder[key] = rng.choice([0, -1, 1, 99, -99, 999, -999])
        else:
            del holder[key]
        with suppress(Refusal):
            reading.checked("", "", trial, {"game.yaml": reading.Source("")})
            game = trial
    return game


def play(gm, client):
    """Leaves a character with XP, harm and rolls, in a session with a fight. Anything may be refused, in words."""
    game, campaign = GAMES[gm.campaign.game], gm.campaign
    hero = cast.make(gm, playbook=next(iter(game.rules.playbooks)))
    taps = [("xp", {"amount": 99}), ("damage", {"amount": 1}), *(("roll", {"stat": one}) for one in game.stats)]
    taps += [("roll", {"move": move.id}) for move in game.rules.common]
    for kind, fields in taps:
        with suppress(Refusal):
            act(fresh(gm), hero, kind, **fields)
    orders = [
        ("start_session", {"downtime": True}),
        *(("add_foes", {"threat": one}) for one in [*game.rules.threats][:1]),
    ]
    orders += [("drop_in_mission", {"source": one}) for one in game.rules.missions]
    for kind, fields in orders:
        assert post(client, campaign, kind, **fields).status_code < 500
    return hero


def faults_on_pages(gm, client, hero, pdfs=True):
    """Follows every link and opens every drawer, one address of each shape."""
    home = fresh(gm).campaign.url
    waiting, seen = [home, f"/ch/{hero}/", f"{home}end-session", f"/join/{gm.campaign.join_code}"], {}
    while waiting:
        address = waiting.pop()
        shape = re.sub(r"[0-9a-f]{8,}|(?<==)[^&]*|(?<=homebrew-rule/).*|(?<=concept/).*|&.*", "", address)
        if shape in seen or re.search(r"/events|/stream|roll\?part=|view-as|size=letter", address):
            continue
        if ".pdf" in address and not pdfs:
            continue
        reply = client.get(address, follow=True)
        html = reply.text if "html" in reply["Content-Type"] else ""
        seen[shape] = [reply.status_code] if reply.status_code >= 400 else Inspector(html).faults
        waiting += map(unescape, re.findall(r'(?:href|hx-get)="(/(?:ch?|rules|rolls|join)/[^"#]+)', html))
    assert len(seen) > 50 and (not pdfs or sum(".pdf" in shape for shape in seen) >= 4)
    return {shape: faults for shape, faults in seen.items() if faults}


@pytest.mark.sqlite
def test_the_smallest_game(db, browser_of):
    gm = start(SMALLEST)
    client = browser_of(gm)
    assert faults_on_pages(gm, client, play(gm, client)) == {}


@pytest.mark.sqlite
def test_a_game_with_markup_in_every_text_and_its_sheets_under_a_gutted_version(db, browser_of):
    gm = start(everything())
    client = browser_of(gm)
    hero = play(gm, client)
    assert faults_on_pages(gm, client, hero) == {}
    assert replace(client, gm.campaign, {**yaml_text.load(SMALLEST), "game": "ferry"}).status_code == 200
    assert faults_on_pages(gm, client, hero, pdfs=False) == {}


@pytest.mark.on_strictest
def test_the_longest_texts_and_lists_fit_their_columns(db, browser_of):
    long = "x" * 500
    game = everything(long, "w" * 40)
    del game["manifest"]["terms"]
    game["playbooks"][0] |= {"name": long, "living": {}}
    game["manifest"]["sheet"]["living"] = []
    game["frames"][0] |= {"name": long, "openers": [long * 30]}
    crowded = {"name": long, "moves": [long] * 200, "secrets": [long] * 200}
    game["missions"] += [{"id": "ferry/long", "name": long, "actors": [crowded], "dangers": [long] * 200}]
    gm = start(game)
    client = browser_of(gm)
    hero = play(gm, client)
    act(gm, hero, "background", background="a")
    assert post(client, gm.campaign, "drop_in_frame", source="ferry/night").status_code < 500
    assert client.post(f"/ch/{hero}/do", {"type": "kit", "option": "a"}, headers=HTMX).status_code == 200
    assert replace(client, gm.campaign, FERRY).status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_that_has_been_tampered_with(db, browser_of, seed):
    gm = start(tampered(Random(seed)))
    client = browser_of(gm)
    assert faults_on_pages(gm, client, play(gm, client)) == {}


@pytest.mark.sqlite
@pytest.mark.parametrize("seed", SEEDS)
def test_random_homebrew_plays_on_a_game_with_no_debilities_gear_or_spells(db, browser_of, seed):
    gm = start(SMALLEST)
    client = browser_of(gm)
    brought = upload(client, gm.campaign, Maker(Random(seed), GAMES[gm.campaign.game]).pack() | {"game": "coin"})
    assert brought.status_code == 200, brought.text
    play_everything(client, gm, cast.make(fresh(gm), playbook="homebrew-b"), MOVES)


@pytest.mark.sqlite
def test_dungeon_world_plays_from_one_file(db, browser_of, capsys):
    call_command("check_pack", official.FOLDER / "dw", join=True)
    gm = start(capsys.readouterr().out)
    fighter = cast.make(gm, playbook="fighter", scores={"con": 15})
    assert browser_of(gm).post(f"/ch/{fighter}/do", {"type": "damage", "amount": 5}, headers=HTMX).status_code == 200
    assert (cast.sheet_of(gm, fighter).hp, gm.campaign.game in GAMES) == (20, False)
