"""Undo, after others have built on a case."""

import pytest

from campaigns import topics
from campaigns.models import Case, CaseCard, Clue, Connection, Entry, Note, Passage, Secret, Subject, Thread
from rules.common.refusal import Refusal
from tests.campaigns.people.verbs import add
from tests.support.cast import do
from tests.table.cases.verbs import NEXT, card, clue, discern, first_question, fresh, lines, places


@pytest.mark.parametrize("since", ["strung", "taken down", "case deleted"])
def test_a_reveal_is_undone_whatever_has_become_of_its_card(gm, owner, case, since):
    clue(gm, "Mud", to="all")
    killer = add(gm, "The killer")
    reveal = do(gm, "reveal", id=killer.id, to="all")
    do(owner, "connect_cards", source=card(owner, case, "The killer"), target=card(owner, case, "Mud"), text="His?")
    if since == "taken down":
        do(owner, "pin_to_case", case=case.id, id=killer.id, pinned=False)
    deletion = do(gm, "delete_case", case=case.id) if since == "case deleted" else None
    do(gm, "undo", entry=reveal.id)
    if deletion:
        do(gm, "undo", entry=deletion.id)
    assert (list(places(owner, case)), lines(owner, case)) == (["Mud"], [])
    do(gm, "reveal", id=killer.id, to="all")
    assert lines(owner, case) == ([] if since == "taken down" else ["His?"])


def test_a_reveal_that_nobody_built_on_leaves_no_card(gm, case):
    do(gm, "undo", entry=do(gm, "reveal", id=add(gm, "The killer").id, to="all").id)
    assert not CaseCard.objects.exists()


def test_undoing_a_pin_tells_nothing_of_the_gms_secret_arrow(gm, owner, hero, case):
    clue(gm, "Prepared", case=case)
    pinning = do(owner, "pin_to_case", case=case.id, id=hero)
    do(gm, "connect_cards", source=card(gm, case, "Prepared"), target=card(gm, case, "Hero North"), text="points to")
    do(owner, "undo", entry=pinning.id)
    assert places(owner, case) == {}
    do(owner, "pin_to_case", case=case.id, id=hero)
    assert lines(gm, case) == ["points to"]


def test_whoever_has_come_to_see_a_lead_or_a_string_hears_of_its_undoing(gm, owner, teammate, hero, ally):
    def heard(seat, entry):
        undone = do(seat, "undo", entry=entry.id)
        since = Entry.objects.visible_to(fresh(teammate)).filter(seq__gte=undone.seq)
        return {topic for one in since for topic in one.topics}

    pk = do(gm, "open_case", title="The Gold Box").data["thing"]
    lead = do(gm, "add_lead", case=pk, text="The docks")
    do(gm, "reveal", id=pk, to="all")
    assert topics.CASES in heard(gm, lead)
    clue(gm, "Public", to="all")
    told = clue(gm, "Private", to=[hero])
    source, target = CaseCard.objects.values_list("pk", flat=True)
    theory = do(owner, "connect_cards", source=source, target=target)
    do(owner, "tell_others", id=told, to=[ally])
    assert topics.BOARD in heard(owner, theory)


def test_undoing_a_creation_gives_no_sign_of_what_is_hidden_on_it(gm, owner, teammate, hero, case):
    hidden = clue(gm, "The GM's own", case=case)
    page = do(owner, "add_note", title="Ours", text="Hm.", shared=True)
    do(gm, "edit_note", note=Note.objects.get().id, text="Hm.\n\n> [!secret]\n> Wrong.")
    discern(owner, hero, NEXT)
    do(gm, "answer_aloud", question=(asked := first_question(gm)))
    found = do(owner, "write_answer", question=asked, text="Mud")
    do(gm, "connect_cards", source=card(gm, case, "Mud"), target=card(gm, case, "The GM's own"))
    opened = do(owner, "open_case", title="Who rang?")
    do(gm, "pin_to_case", case=opened.data["thing"], id=hidden)
    for entry in (page, found, opened):
        do(owner, "undo", entry=entry.id)

    def seen(seat):
        return [model.objects.visible_to(fresh(seat)).count() for model in (Note, Passage, Clue, Case, Connection)]

    assert seen(owner) == seen(teammate) == [0, 0, 0, 1, 0]
    assert seen(gm) == [1, 1, 2, 2, 1]


def test_a_tie_that_the_player_can_see_still_bars_the_undo(gm, owner, teammate, case):
    opened = do(owner, "open_case", title="Who rang?")
    do(teammate, "add_lead", case=opened.data["thing"], text="Mud")
    with pytest.raises(Refusal, match="tied to that since"):
        do(owner, "undo", entry=opened.id)


def test_someone_whom_a_player_named_keeps_the_gms_secret_and_goes_out_of_sight(gm, owner, hero):
    tied = do(owner, "entangle", character=hero, name="Mo", text="He owes me")
    do(gm, "add_secret", subject=Subject.objects.get(name="Mo").id, text="A ghoul")
    do(owner, "undo", entry=tied.id)
    assert [Subject.objects.visible_to(fresh(seat)).filter(name="Mo").count() for seat in (owner, gm)] == [0, 1]
    assert Secret.objects.count() == 1 and not Thread.objects.exists()
