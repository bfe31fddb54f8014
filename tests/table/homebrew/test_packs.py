"""Packs going out and coming in, in the browser and through check-pack."""

import json
import re
import time

import pytest
from django.core.management import CommandError, call_command

from campaigns.changes.perform import perform
from exchange.importers.actions import one_from_foundry
from rules.games import GAMES
from rules.packs import loading, official, yaml_text
from tests.table.homebrew.verbs import error, move, named, own, undo, upload

HOME = {"id": "homebrew/moves", "name": "Mine"}
PACK = {
    "paths": [HOME],
    "moves": [move("Vanish", text="Gone.\n\nIn *smoke*: née\u2028x ")],
    "tables": [{"id": "homebrew/omens", "name": "Omens", "rows": ["No", "1:30", "007"]}],
    "missions": [{"id": "homebrew/twist", "name": "The butler did it"}],
    "wordings": [{"id": "umf/basic/volley", "words": [{"at": "name", "text": "Shoot"}]}],
}
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
TOWER = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99))


def test_a_pack_is_previewed_brought_in_downloaded_and_undone(gm_client, campaign, stranger_client, stranger):
    preview = upload(gm_client, campaign, PACK, to="check").text
    assert "New (5)" in preview and "Vanish" in preview and own(campaign) == []
    assert upload(gm_client, campaign, PACK).status_code == 200
    file = gm_client.get(f"{campaign.url}homebrew/pack.yaml").content
    assert loading.read(file) == loading.validate({"game": "umf", **PACK})
    assert upload(stranger_client, stranger.campaign, file).status_code == 200
    assert own(stranger.campaign) == own(campaign)
    preview = upload(gm_client, campaign, {**PACK, "moves": [move("Vanish")]}, to="check").text
    assert "campaign&#39;s (1)" in preview and "Here already (4)" in preview
    undo(gm_client, campaign)
    assert own(campaign) == [{"game": "umf"}]


def test_a_player_gets_none_of_the_gms_material(gm_client, owner_client, campaign):
    upload(gm_client, campaign, PACK)
    for page in ("homebrew", "homebrew/pack.yaml"):
        text = owner_client.get(campaign.url + page).text
        assert "Vanish" in text and "butler" not in text
    assert owner_client.get(f"{campaign.url}homebrew-rule/homebrew/twist").status_code == 404


def roll(**fields):
    return {"strong": {"text": "a"}, "weak": {"text": "b"}, **fields}


POOL = {"id": "mine", "name": "Mine"}
FAULTS = {
    "homebrew/moves/x.roll.stats: there is no stat “luck”": [move("X", roll=roll(stats=["luck"]))],
    "homebrew/moves/x.roll.stat_from": [move("X", roll=roll(stat_from="luck"))],
    "homebrew/moves/x.effects.0.use": [move("X", effects=[{"effect": "stat", "use": "luck"}])],
    "homebrew/moves/x.effects.0.move: there is no move": [move("X", effects=[{"effect": "grant", "move": "a/b"}])],
    "homebrew/moves/x.pools: the id “blood” is taken": [move("X", pools=[{"id": "blood", "name": "B"}])],
    "homebrew/moves/y.pools: the id “mine” is taken": [move("X", pools=[POOL]), move("Y", pools=[POOL])],
    "homebrew/moves/x.pools: the id “mine” is taken": [move("X", pools=[POOL, POOL])],
    "homebrew/moves/x.id: used more than once": [move("X"), move("X", text="Again")],
    "homebrew/moves/x.min_level": [move("X", min_level=11)],
    "homebrew/moves/x.colour: there is no such field": [move("X", colour="red")],
    "umf/basic/volley.id: start it with “homebrew/”": [move("X", id="umf/basic/volley")],
    "homebrew/moves/x.options: a list may have 200": [move("X", options=[{"text": "o"}] * 201)],
    "20 steps deep": [move("X", roll=roll(adds="-" * 300 + "1"))],
}
BAD_RULES = {words: {"moves": moves} for words, moves in FAULTS.items()} | {
    "homebrew/p.playbook: there is no playbook": {"paths": [HOME, {"id": "homebrew/p", "name": "P", "playbook": "q"}]},
    "homebrew-b.core_stat": {"playbooks": [{"id": "homebrew-b", "name": "B", "core_stat": "luck"}]},
}
BAD_FILES = {
    "counting what aliases repeat": LAUGHS.encode(),
    "line 24: A pack may nest 24": TOWER.encode(),
    "may nest 24 levels": b"[" * 1_000_000,
    "names nothing before it": b"game: &a [*a]",
    "may be 4 MB": b"#" * 4_000_001,
    "may hold 2,000 rules": b"game: umf\ngear: [" + b"{}, " * 2001 + b"]",
    "in format 2, and this server reads up to 1": b"format_version: 2\ngame: umf\nnovelties: []",
    "line 3: “moves” is given twice": b"game: umf\nmoves: []\nmoves: []",
    "no YAML tags": b"game: !!python/name:os.getcwd",
    "line 2: This isn't UTF-8": "game: umf\n# née".encode("cp1252"),
    "not tabs": b"game: umf\nmoves:\n\t- id: x",
    "backticks": b"```yaml\ngame: umf\n```",
    "non-breaking": "format_version:\xa01\ngame: umf".encode(),
    "moves: this is empty": b"game: umf\nmoves:",
    "without quotes": b"format_version: '1'\ngame: umf",
    "isn't a rule pack": b"",
    "control character": b"PK\x03\x04",
    "“chess”": b"game: chess",
}


@pytest.mark.extended
@pytest.mark.sqlite
@pytest.mark.parametrize("words", [*BAD_RULES, *BAD_FILES])
def test_a_bad_pack_is_refused_quickly_and_by_name(gm_client, campaign, tmp_path, words):
    good = {"game": "umf", "paths": [HOME], "gear": [{"id": "homebrew/rope", "name": "Rope"}]}
    text = yaml_text.dump({**good, **BAD_RULES[words]}).encode() if words in BAD_RULES else BAD_FILES[words]
    began = time.process_time()
    place, _, problem = words.partition(": ") if words in BAD_RULES else ("", "", words)
    said = error(upload(gm_client, campaign, text))[1]
    assert problem.lower() in said.lower() and not ("." in place and place in said)
    assert time.process_time() - began < 3
    assert named(campaign, "Rope", "gear") is None
    assert "Nothing was brought in" in upload(gm_client, campaign, text, to="check").text
    (tmp_path / "bad.yaml").write_bytes(text)
    with pytest.raises(CommandError) as refused:
        call_command("check_pack", tmp_path / "bad.yaml")
    assert words in str(refused.value) and re.search("bad.yaml(: |, line )", str(refused.value))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pack_reads_as_editors_save_it(encoding):
    text = "game: umf\r\ntables:\r\n- {id: t, name: No, rows: &rows [née, Yes, 1:30, 1.50, 2024-01-02]}\r\n"
    tables = loading.read(f"{text}- {{id: u, name: U, rows: *rows}}".encode(encoding)).tables
    assert [row.text for row in tables[1].rows] == ["née", "Yes", "1:30", "1.50", "2024-01-02"]


@pytest.mark.parametrize("game", GAMES)
def test_the_official_packs_pass_check_pack(game, capsys):
    call_command("check_pack", official.FOLDER / game)
    assert "no faults" in capsys.readouterr().out


@pytest.mark.extended
@pytest.mark.sqlite
def test_a_campaign_holds_no_more_than_would_upload_again(gm_client, campaign):
    def pack(batch):
        return {"gear": [{"id": f"homebrew/g{batch}-{n}", "name": "G", "text": "x" * 20_000} for n in range(60)]}

    assert [upload(gm_client, campaign, pack(batch)).status_code for batch in (1, 2)] == [200, 413]


def test_what_a_foundry_character_brings_downloads_and_uploads(gm, gm_client, campaign, stranger, stranger_client):
    items = [{"type": "playbook", "name": "The Scout"}, {"type": "move", "name": "Track", "system": {}}]
    actor = {"type": "character", "name": "Wren", "system": {"stats": {"cool": {"value": 1}}}, "items": items}
    perform(gm, one_from_foundry(gm, json.dumps(actor).encode())[0])
    file = gm_client.get(f"{campaign.url}homebrew/pack.yaml").content
    assert upload(stranger_client, stranger.campaign, file).status_code == 200
    assert named(stranger.campaign, "The Scout", "playbooks") and named(stranger.campaign, "Track")


@pytest.mark.parametrize(
    ("section", "rule", "says"),
    [
        ("moves", move("X", entry="maybe"), "Entry: use true or false."),
        ("moves", move("X", effects=["armor"]), "Effect 1: this should be a set of fields, such as {effect: …}."),
        ("moves", move("X", effects=[{"effect": "bonus", "amount": [1]}]), "amount: use a whole number."),
        ("playbooks", {"id": "homebrew-b", "name": "B", "looks": 3}, "each with a colon and its value."),
        ("tables", {"id": "homebrew/t", "name": "T", "rows": [{"roll": "1 to 2", "text": "a"}]}, "such as 5-7."),
    ],
)
def test_a_value_of_the_wrong_kind_is_one_plain_fault(gm_client, campaign, section, rule, says):
    (fault,) = error(upload(gm_client, campaign, {section: [rule]}))[1].splitlines()
    assert fault.endswith(says)
