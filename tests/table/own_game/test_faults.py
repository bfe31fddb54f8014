"""A faulty game is refused with its file, its line and a plain reason, and a sound one however it was saved."""

import pytest
from django.test import override_settings

from campaigns.models import Campaign
from rules.common.refusal import Refusal
from rules.engine.character import spells
from rules.games.own import reading
from rules.models import GameVersion
from tests.table.own_game.verbs import FERRY, SMALLEST, ferry, send, words

WORDS = "words: {playbook: berth}"
# What is replaced, what by, and the reason. The fault is on the line that was changed.
FAULTS = [
    ("name: Last Ferry", "name: [Last Ferry]", "this should be text"),
    ("name: Last Ferry", "name: !!python/object/apply:os.system [ls]", "no YAML tags"),
    (WORDS, "palette: 'night\" style=\"x'", "use night, gilt or moss"),
    (WORDS, "wrods: {}", "there is no such field"),
    (WORDS, "words: {playbook: ''}", "write a word or two"),
    (WORDS, "id: other", "must be “ferry”"),
    (WORDS, "borrows: [{game: umf}]", "can't borrow"),
    (WORDS, "gm_screen: {aids: {harm: Harm}}", "pages of its own"),
    (WORDS, "gear: {coin: obols}", "there is no pool “obols”"),
    (WORDS, "gear: {leeway: 99999999999}", "from -999 to 999"),
    (WORDS, "gear_numbers: {__class__: X}", "there is no number of gear"),
    (WORDS, "sheet: {lists: [{id: bonds}]}", "there is no list “bonds”"),
    (WORDS, "sheet: {rests: [ferry/crew/oilskin]}", "there is no move that everyone has"),
    (WORDS, "settings: [{id: closed_paths, kind: switch, label: X}]", "use paths"),
    (WORDS, "settings: [{id: tone, kind: choice, label: X}]", "two options"),
    (WORDS, "steps: [{id: review, name: R}]", "start with playbook"),
    (WORDS, "primer: [{title: T, dice: [{face: 9}]}]", "shows one of them"),
    (WORDS, "threat_builder: {questions: [{text: Q, answers: [{id: a, label: A, die: 6}]}]}", "threat_builder.dice"),
    ("heart: {label: Heart}", "hp: {label: Heart}", "means something else in a sum"),
    ("start: [2, 1, 0]", "start: [2, 1]", "one score for each of the 3 stats"),
    ("start: [2, 1, 0]", "start: [16, 1, 0]", "keep these from -3 to 3"),
    ("sides: [8, 8]", "sides: [20]", "this needs filling in"),
    ("{weak: 9, strong: 13}", "{weak: 13, strong: 9}", "give weak, a higher strong"),
    ("{weak: 9, strong: 13}", "{strong: 9}", "give weak, a higher strong"),
    ("stat('nerve')", "has('ferry/crew/oilskin')", "can't use “has”"),
    ("stat('nerve')", "stat('hp')", "there is no stat “hp”"),
    ("stat('nerve')", "__import__('os').getpid()", "A formula can't use"),
    ("cost: level + 2", "cost: 2d6", "can't use “dice”"),
    ("{id: debt,", "{id: apply,", "the id “apply” is taken"),
    ("core_stat: heart", "core_stat: soul", "there is no stat “soul”"),
    ("id: usher", "id: pilot", "used more than once"),
    ("id: usher", "id: The Usher", "isn't an id"),
    ("id: usher", "id: homebrew-usher", "kept for a table's homebrew"),
    ("moves: [ferry/crew/kind-word]", "moves: [ferry/crew/kind]", "there is no move “ferry/crew/kind”"),
    ("name: Crew moves}", "name: Crew moves, private: true}", "write secret ones as homebrew"),
    ("paths:", "foe_tiers: [{id: a, area: A, rating: 1, name: N, moves: []}]\npaths:", "pages of its own"),
    ("id: ferry/crew/oilskin", "id: crew/oilskin", "start it with “ferry/”"),
    ("{effect: armor}", "{effect: armor, amount: con}", "there is no stat “con”"),
    ("{effect: armor}", "{effect: armour}", "no such kind as “armour”"),
    ("{do: heal, amount: 1}", "{do: heal, amount: 1 / 2}", "can't divide"),
    ("{do: heal, amount: 1}", "{do: heal, amount: heart}", "write stat('heart')"),
    ("Back it goes.", "Back it goes, howling.", "put quotes around a text that has a comma"),
    ("You sold yours.", "You sold yours, and cheaply.", "put quotes around a text that has a comma"),
    ("heart: {label: Heart}", "heart: Heart", "such as {label: …}"),
    ("do: [{do: forward}]", "do: [forward]", "such as {do: …}"),
    ("start: [2, 1, 0]", "start: [2, 1, −1]", "write -1, with a plain hyphen"),
    ("damage_die: 4", "damage_die: d4", "write 4 alone"),
    ("    name: Oilskin", "\tname: Oilskin", "spaces, not tabs"),
]


def faults_of(text):
    with pytest.raises(Refusal) as raised:
        reading.read("", text.encode(), "ferry.yaml")
    return raised.value.message.splitlines()


@pytest.mark.parametrize(("old", "new", "reason"), FAULTS)
def test_a_fault_has_its_file_line_and_reason(old, new, reason):
    line = FERRY[: FERRY.index(old)].count("\n") + 1
    faults = faults_of(ferry((old, new)))
    assert [
        one
        for one in faults
        if reason in one and one.startswith((f"ferry.yaml, line {line}:", f"ferry.yaml, line {line},"))
    ], faults


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "isn't a whole game"),
        ("game: umf\ngear: []", "isn't a whole game"),
        (SMALLEST.replace(", base_hp: 1", ""), "would have no HP"),
        (SMALLEST.replace("{id: a, name: A, base_hp: 1}", ""), "needs at least one"),
        (FERRY + "#" * reading.MAX_BYTES, "may be 2 MB"),
        (FERRY + "gear:\n" + "".join(f"- {{id: g{n}, name: G}}\n" for n in range(2000)), "may hold 2,000 rules"),
        (ferry(("[{effect: armor}]", str([{"effect": "armor"}] * 201))), "a list may have 200 entries"),
    ],
    ids=range(7),
)
def test_what_is_no_game_or_too_large_is_refused(text, reason):
    (fault,) = faults_of(text)
    assert fault.startswith("ferry.yaml") and reason in fault


@pytest.mark.parametrize(
    "saved",
    [
        FERRY.replace("\n", "\r\n").encode("utf-8-sig"),
        FERRY.encode("utf-16"),
        f"---\n# Ours\n\n{FERRY.rstrip()}\x1a".encode(),
    ],
    ids=["Notepad", "UTF-16", "DOS"],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    clean, game = (reading.read("", one, "ferry.yaml") for one in (FERRY.encode(), saved))
    assert (game.manifest, game.rules.packs) == (clean.manifest, clean.rules.packs)
    assert reading.trusted("", game.text).manifest == clean.manifest


def test_a_spell_effect_that_asks_what_is_prepared_does_not_ask_for_ever():
    moves = """
  - id: ferry/basic/hum
    name: Hum
    choices: [{id: ready, label: Ready, kind: spell, lists: [songs], budget: 1}]
    effects: [{effect: spell, list: songs, spell: ferry/songs/hush, level: 0, if: prepared_spells == 0}]
spells: [{id: ferry/songs/hush, name: Hush, list: songs, level: 1}]
"""
    game = reading.read("", (FERRY + moves).encode(), "ferry.yaml")
    assert spells.prepared(game.sheet(game.load({}), game.rules, {}), "songs") == {"ferry/songs/hush": 1}


def test_a_refused_file_or_a_preview_stores_nothing(db, client):
    assert "No faults" in words(send(client, "/own-game/check", FERRY))
    assert send(client, "/own-game", ferry(("id: usher", "id: pilot")), name="Ours").status_code == 422
    with override_settings(CREATE_KEY="sesame"):
        assert "host&#39;s key" in send(client, "/own-game/check", FERRY).text
        assert send(client, "/own-game", FERRY, name="Ours").status_code == 403
    assert not (Campaign.objects.exists() or GameVersion.objects.exists())
