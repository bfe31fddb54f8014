"""Every choice in a roll is in the log, and a choice that can't be had says why."""

import pytest

from campaigns.models import Entry
from exchange.discord.wording import entry_text
from tests.exchange.archive.tables import export, restore
from tests.support import cast
from tests.support.cast import act, do, make, post
from tests.support.terms import unmarked


def log_of(browser_of, seat):
    return " ".join(browser_of(seat).get(f"{seat.campaign.url}log").text.split())


@pytest.mark.parametrize(
    ("move", "faces", "chosen", "lines"),
    [
        ("Last Breath", [4, 4], ["weak:0"], ["Take the deal: you are stable, unconscious at 0 HP."]),
        ("Last Breath", [4, 4], ["weak:1"], ["Refuse it, and die."]),
        ("Discern Realities", [6, 6], ["strong:1", "strong:3"], ["What is coming next?", "other than it seems?"]),
    ],
)
def test_an_option_with_no_number_is_logged(browser_of, owner, teammate, move, faces, chosen, lines):
    entry = act(owner, make(owner), "roll", move=move, faces=faces, chosen=chosen)
    assert len(entry.data["picked"]) == len(lines)
    for line in lines:
        assert f"{line}</i>" in unmarked(log_of(browser_of, teammate))
        assert line.rstrip(".") in entry_text(entry, "umf")


def test_choosing_to_die_is_logged(browser_of, kult_gm):
    player = cast.owner(kult_gm.campaign)
    act(player, make(player, archetype="detective"), "roll", move="Endure Injury", faces=[1, 1], chosen=["miss:2"])
    assert "<i>You die.</i>" in log_of(browser_of, kult_gm)


def test_an_answer_is_logged_by_name(owner, teammate):
    hero, wren = make(owner), make(teammate, name="Wren")
    entry = act(owner, hero, "roll", move="umf/fast/on-my-crew", faces=[6, 6], answers={"who": wren})
    assert any("Wren" in line for line in entry.data["picked"])


def test_choices_go_with_an_export(gm, owner):
    act(owner, make(owner), "roll", move="Last Breath", faces=[4, 4], chosen=["weak:1"])
    restore(export(gm))
    assert [entry.data["picked"] for entry in Entry.objects.filter(kind="roll")] == [["Refuse it, and die"]] * 2


def test_a_third_signature_die_is_refused_with_the_reason(gm, owner, teammate, teammate_client):
    hero, first = make(owner), cast.co_gm(gm.campaign)
    make(first, name="Ash", playbook="genius")
    make(teammate, name="Wren", playbook="fast")
    rolled = act(owner, hero, "roll", move="Volley", signature=True, faces=[1, 1, 1])
    do(first, "assist", entry=rolled.id)
    reply = post(teammate_client, gm.campaign, "assist", entry=rolled.id)
    assert reply.status_code == 409
    assert "Wren's Fast die can't be added: this roll has two signature dice" in reply.json()["error"]["message"]
    assert len(Entry.objects.get(pk=rolled.id).data["choices"]["assist"]) == 1


def test_the_tray_says_which_lent_die_has_no_room(owner, teammate):
    hero = make(owner)
    helpers = [make(teammate, name=name, playbook="fast") for name in ("Ash", "Wren")]
    rolled = act(owner, hero, "roll", move="Volley", signature=True, assist=helpers, faces=[1, 1, 1, 1])
    assert [line[:30] for line in rolled.data["tray"]["warnings"]] == ["Wren's Fast die can't be added"]
