import pytest

from campaigns import homebrew
from campaigns.changes.perform import Action, perform
from rules.common.refusal import Refusal
from rules.games.kult.traits import WriteTrait
from tests.rules.kult.agent import AGENT, write_trait
from tests.support import cast

EDGES = {"attribute": "reason", "strong_tokens": 3, "weak_tokens": 2, "miss_tokens": 1, "spends": ["A name"]}


def test_edges_are_replaced_and_the_gms_hold_builds_up(owner, marta):
    files = write_trait(owner, marta, "Cold Files", **EDGES)
    flaw = write_trait(owner, marta, "Stalked", "disadvantage", rolls=True, weak_tokens=1, miss_tokens=3)
    seen = []
    for faces in ([9, 9], [5, 5], [1, 1]):
        for move in (files, flaw):
            cast.act(owner, marta, "roll", move=move, faces=faces)
        edges, hold = cast.sheet_of(owner, marta).counters
        seen.append((edges.value, hold.gm_value))
    assert seen == [(3, 0), (2, 1), (1, 4)]


def test_an_advantage_typed_once_is_reused_and_edited_for_all(owner, teammate, teammate_client, marta):
    files = write_trait(owner, marta, "Cold Files", **EDGES)
    teammate.campaign.refresh_from_db()
    theo = cast.make(teammate, name="Theo", **AGENT)
    assert "Cold Files" in teammate_client.get(f"/ch/{theo}/open/trait?key=advantage").text
    with pytest.raises(Refusal, match="typed already"):
        write_trait(teammate, theo, "cold files", text="Words that must not vanish")
    cast.act(teammate, theo, "take_trait", move=files)
    write_trait(owner, marta, "Old Files", move=files, **EDGES)
    teammate.campaign.refresh_from_db()
    assert cast.sheet_of(teammate, theo).moves[files].move.name == "Old Files"


def test_the_form_reads_back_as_it_was_typed(owner, marta):
    typed = {**EDGES, "text": "Think back", "strong": "All of it", "bonus": 1, "bonus_when": "At home"}
    files = write_trait(owner, marta, "Cold Files", bonus_move="kult/player/investigate", **typed)
    form = WriteTrait.of(cast.sheet_of(owner, marta).moves[files].move)
    assert {name: getattr(form, name) for name in typed} == typed


def test_an_advantage_adds_to_the_roll_that_it_names(owner, marta):
    write_trait(owner, marta, "Had Worse", bonus=1, bonus_move="kult/player/endure-injury")
    rolls = (cast.act(owner, marta, "roll", move=move, faces=[5, 5]) for move in ("Endure Injury", "Avoid Harm"))
    assert [entry.data["tray"]["total"] for entry in rolls] == [12, 10]


@pytest.mark.parametrize("fields", [{}, {"text": "Always"}, EDGES, {"kind": "disadvantage", "rolls": True}])
def test_whatever_the_form_wrote_it_can_edit(owner, owner_client, marta, fields):
    trait = write_trait(owner, marta, "Cold Files", **fields)
    assert 'value="Cold Files"' in owner_client.get(f"/ch/{marta}/open/trait?key={trait}").text


def test_the_form_never_overwrites_what_it_cannot_hold(gm, gm_client, marta):
    files = write_trait(gm, marta, "Cold Files", **EDGES)
    richer = cast.sheet_of(gm, marta).moves[files].move.model_copy(update={"ruling": "Once a night."})

    class Enrich(Action):
        def apply(self, change):
            homebrew.store(change, "moves", richer)
            change.log("Enriched.")

    perform(gm, Enrich())
    assert "Edit it there" in gm_client.get(f"/ch/{marta}/open/trait?key={files}").text
    with pytest.raises(Refusal, match="under Homebrew"):
        write_trait(gm, marta, "Cold Files", move=files)
