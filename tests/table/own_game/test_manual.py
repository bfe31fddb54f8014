"""Plays the game that the manual builds. The numbers expected here are the ones that its page gives."""

import json
import re

import jsonschema_rs
import pytest
from django.core.management import CommandError, call_command

from rules.common.refusal import Refusal
from rules.packs import loading, official, yaml_text
from tests.support import cast
from tests.support.cast import act, sheet_of
from tests.table.own_game.verbs import FEND_OFF, FERRY, MANUAL, OILSKIN, READ_THE_WATER, ferry, send, start, words


def band(entry):
    return entry.data["tray"]["band"]


def test_a_pilot_is_built_rolls_is_hurt_and_levels(gm, owner):
    pilot = cast.make(owner, playbook="pilot", debt="A name")
    sheet = sheet_of(owner, pilot)
    assert (sheet.state.scores, sheet.max_hp) == ({"nerve": 2, "craft": 1, "heart": 0}, 8)
    assert [*sheet.gaps(), *sheet.warnings()] == []

    # Craft adds 1, so these come to 8, 9, 12 and 13.
    throws = ([3, 4], [4, 4], [8, 3], [8, 4])
    assert [band(act(owner, pilot, "roll", move=READ_THE_WATER, faces=one)) for one in throws] == [
        *("miss", "weak", "weak", "strong")
    ]
    assert (sheet_of(owner, pilot).state.pools, sheet_of(owner, pilot).state.xp) == ({"bearings": 2}, 1)

    # 6 and Nerve would miss, but for a bearing.
    assert band(act(owner, pilot, "roll", move=FEND_OFF, faces=[3, 3], toggles=[f"{READ_THE_WATER}#0"])) == "weak"
    assert (sheet_of(owner, pilot).hp, sheet_of(owner, pilot).state.pools) == (6, {"bearings": 1})

    act(owner, pilot, "debility", name="chilled", marked=True)
    assert band(act(owner, pilot, "roll", move=FEND_OFF, faces=[3, 4])) == "miss"
    act(owner, pilot, "roll", move="ferry/basic/warm-up", faces=[7, 7])
    assert (sheet_of(owner, pilot).hp, sheet_of(owner, pilot).debilities) == (8, {"chilled": False})

    cast.do(gm, "start_session")
    cast.do(gm, "end_session", answers=[True])
    act(owner, pilot, "level_up", score="nerve", moves=[OILSKIN])
    sheet = sheet_of(owner, pilot)
    assert (sheet.state.level, sheet.state.xp, sheet.max_hp, sheet.armor) == (2, 0, 9, 1)


def test_the_best_score_goes_on_the_core_stat_however_they_are_listed(db):
    gm = start(ferry(("[2, 1, 0]", "[0, 1, 2]")))
    assert sheet_of(gm, cast.make(gm, playbook="usher")).state.scores["heart"] == 2


def test_the_sheet_and_the_builder_show_only_what_the_game_has(owner, owner_client):
    pilot = cast.make(owner, playbook="pilot")
    act(owner, pilot, "write_gear", name="An anchor", weight=50)
    page = words(owner_client.get(f"/ch/{pilot}/"))
    assert [one for one in ("Nerve", "Fend Off", "Chilled", "Debt", "An anchor") if one not in page] == []
    assert [one for one in ("Load", "Encumbered", "Look", "Talents", "Coin") if one in page] == []
    builder = owner_client.get(f"/ch/{pilot}/build/playbook")
    steps = re.findall(r'href="/ch/\w+/build/(\w+)"', builder.text)
    assert set(steps) - {"playbook"} == {"stats", "look", "details", "moves", "review"}
    assert "Background" not in builder.text and "Mortal" not in owner_client.get(f"/ch/{pilot}/add-move").text
    assert "Plain Roll" in owner_client.get(f"/ch/{pilot}/roll?stat=heart").text


def test_a_level_can_be_taken_once_every_score_is_at_the_top(owner):
    pilot = cast.make(owner, playbook="pilot")
    act(owner, pilot, "xp", amount=3)
    with pytest.raises(Refusal, match="Choose a score"):
        act(owner, pilot, "level_up")
    act(owner, pilot, "numbers", scores={"nerve": 3, "craft": 3, "heart": 3})
    act(owner, pilot, "level_up")
    assert sheet_of(owner, pilot).state.level == 2


def test_the_manuals_fault_is_the_one_that_is_shown(db, client):
    (shown,) = re.findall(r"```text\n(.*?)\n```", MANUAL, re.DOTALL)
    assert shown in words(send(client, "/own-game/check", ferry(("stats: [nerve]", "stats: [grit]"))))


def test_check_pack_checks_the_whole_game(tmp_path, capsys):
    (file := tmp_path / "ferry.yaml").write_text(FERRY)
    call_command("check_pack", file)
    assert "no faults in 11 rules of the game Last Ferry" in capsys.readouterr().out
    file.write_text(ferry(("[nerve, heart]", "[nerve, hart]")))
    with pytest.raises(
        CommandError, match=r"ferry.yaml, line 11: manifest.debilities.chilled: there is no stat “hart”"
    ):
        call_command("check_pack", file)


def test_check_pack_checks_a_game_in_a_folder(tmp_path):
    data = yaml_text.load(ferry(("[nerve, heart]", "[nerve, hart]"), ("stats: [heart]", "stats: [soul]")))
    (tmp_path / "game.yaml").write_text(yaml_text.dump(data.pop("manifest")))
    (tmp_path / "rules.yaml").write_text(yaml_text.dump(data))
    with pytest.raises(CommandError) as raised:
        call_command("check_pack", tmp_path)
    found = [re.match(r".*/(\S+), line (\d+): ", fault).groups() for fault in str(raised.value).splitlines()]
    lines = [(name, (tmp_path / name).read_text().splitlines()[int(line) - 1].strip()) for name, line in found]
    assert lines == [("game.yaml", "chilled:"), ("rules.yaml", "stats:")]


@pytest.mark.extended
def test_the_schema_takes_every_bundled_file_and_refuses_slips(client, capsys):
    call_command("check_pack", schema=True)
    schema = json.loads(capsys.readouterr().out)
    assert client.get("/rules/pack.schema.json").json() == schema
    editor = jsonschema_rs.validator_for(schema)
    texts = [FERRY, *(file.read_text() for file in loading.pack_files(official.FOLDER))]
    for text in texts:
        # JSON has only texts for keys.
        editor.validate(json.loads(json.dumps(yaml_text.load(text))))
    for slip in (("base_hp: 6", "base_hp: six"), ("do: heal", "do: mend"), ("  stats:\n    n", "  stat:\n    n")):
        assert not editor.is_valid(yaml_text.load(ferry(slip)))
