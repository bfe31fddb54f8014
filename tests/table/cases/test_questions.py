"""Questions that are picked in a roll, and what becomes of their answers."""

import pytest

from campaigns.cases.questions import heard_answers
from campaigns.changes import log
from campaigns.clues.queries import clues_for
from campaigns.models import Clue
from rules.common.refusal import Refusal
from tests.support import cast
from tests.support.cast import act, do
from tests.table.cases.verbs import (
    NEXT,
    OTHER_THAN_IT_SEEMS,
    clue,
    discern,
    first_question,
    fresh,
    pick,
    places,
    waiting,
)


def read_by(seat):
    return " ".join(f"{entry.text} {entry.detail}" for entry in log.listed(fresh(seat)).entries)


def test_questions_follow_what_is_ticked_and_go_with_an_undone_roll(gm, gm_client, owner, hero):
    roll = discern(owner, hero, NEXT, OTHER_THAN_IT_SEEMS)
    assert waiting(gm) == [NEXT, OTHER_THAN_IT_SEEMS]
    assert gm_client.get(gm.campaign.url).text.count('class="item question"') == 2
    unticked = first_question(gm)
    pick(owner, roll, OTHER_THAN_IT_SEEMS)
    assert waiting(gm) == [OTHER_THAN_IT_SEEMS]
    with pytest.raises(Refusal, match="taken that question back"):
        do(gm, "answer_question", question=unticked, text="Rain")
    late = first_question(gm)
    do(owner, "undo", entry=roll.id)
    assert waiting(gm) == []
    with pytest.raises(Refusal, match="undone"):
        do(gm, "answer_question", question=late, text="The mirror")


def test_an_answer_is_a_clue_on_the_case_and_is_given_once(gm, owner, teammate, hero, case):
    roll = discern(owner, hero, NEXT)
    question = first_question(gm)
    answer = do(gm, "answer_question", question=question, text="The ferry")
    (find,) = clues_for(fresh(teammate))
    assert (find.clue.text, find.clue.question, find.finder.id) == ("The ferry", NEXT, hero)
    assert list(places(teammate, case)) == ["The ferry"]
    with pytest.raises(Refusal, match="answered already"):
        do(cast.co_gm(gm.campaign), "answer_question", question=question, text="Nothing")
    pick(owner, roll)
    pick(owner, roll, NEXT)
    assert waiting(gm) == []
    do(gm, "undo", entry=answer.id)
    assert (waiting(gm), places(teammate, case), Clue.objects.count()) == ([NEXT], {}, 0)


@pytest.mark.parametrize("keep", [True, False])
@pytest.mark.parametrize(("secret", "alone"), [(True, False), (False, True)])
def test_a_private_answer_reaches_only_its_asker(gm, owner, teammate, hero, case, secret, alone, keep):
    discern(owner, hero, NEXT, secret=secret)
    do(gm, "answer_question", question=first_question(gm), text="The ferry", alone=alone, keep=keep)
    assert "The ferry" in read_by(owner) and "The ferry" not in read_by(teammate)
    assert (list(places(owner, case)), places(teammate, case)) == (["The ferry"] if keep else [], {})


def test_a_prepared_clue_answers_and_is_then_no_longer_unfound(gm, gm_client, owner, teammate, hero, case):
    prepared = clue(gm, "No reflection", case=case)
    assert f'id="unfound-{prepared}"' in gm_client.get(case.url).text
    discern(owner, hero, NEXT, OTHER_THAN_IT_SEEMS)
    with pytest.raises(Refusal, match="typed an answer too"):
        do(gm, "answer_question", question=first_question(gm), clue=prepared, text="He has no")
    for _ in range(2):
        do(gm, "answer_question", question=first_question(gm), clue=prepared)
    assert (waiting(gm), list(places(teammate, case)), Clue.objects.count()) == ([], ["No reflection"], 1)
    assert f'id="unfound-{prepared}"' not in gm_client.get(case.url).text


@pytest.mark.parametrize("secret", [True, False])
def test_an_answer_given_aloud_is_written_by_its_player(gm, owner, teammate, hero, case, secret):
    discern(owner, hero, NEXT, secret=secret)
    question = first_question(gm)
    do(gm, "answer_aloud", question=question)
    assert do(cast.co_gm(gm.campaign), "answer_aloud", question=question).undo is None
    assert (waiting(gm), len(heard_answers(owner)), heard_answers(teammate)) == ([], 1, [])
    do(owner, "write_answer", question=question, text="The ferry")
    assert (list(places(owner, case)), heard_answers(owner)) == (["The ferry"], [])
    assert list(places(teammate, case)) == ([] if secret else ["The ferry"])


def test_hold_that_is_spent_on_a_question_asks_it_and_a_camp_question_is_not_the_gms(gm, owner, hero):
    act(gm, hero, "take_move", move="umf/psychic/identify", free=True)
    act(owner, hero, "hold", id="identify", amount=1)
    camp = "button:umf/recuperation/make-camp:0"
    assert act(owner, hero, "use", step=camp, chosen=[f"{camp}:0"]).data["picked"][1].endswith("?")
    act(owner, hero, "use", step="pool:identify:1")
    assert waiting(gm) == ["Once it is set off, what will the effect do?"]


def test_in_kult_the_player_words_the_question(db):
    gm = cast.gm("kult")
    owner = cast.owner(gm.campaign)
    hero, answers = cast.make(owner, archetype="detective"), {"strong~question2": "Is he lying?"}
    act(owner, hero, "roll", move="kult/player/read-a-person", faces=[10, 10], answers=answers)
    assert waiting(gm) == ["Is he lying?"] and "Is he lying?" in read_by(owner)


def test_moves_that_ask_in_prose_put_their_questions_too(gm, owner, hero):
    for move in ("umf/weapon-expert/hit-where-it-hurts", "umf/haunted/medium"):
        act(gm, hero, "take_move", move=move, free=True)
    act(owner, hero, "use", step="button:umf/weapon-expert/hit-where-it-hurts:0")
    act(owner, hero, "hold", id="numen", amount=1)
    act(owner, hero, "use", step="pool:numen:0", answers={"pool:numen:0~question1": "Who killed you?"})
    assert waiting(gm) == ["Where would force tell, and what would come of it?", "Who killed you?"]


def test_a_spell_takes_as_many_questions_as_it_gives(db):
    gm = cast.gm("dw")
    owner = cast.owner(gm.campaign)
    hero, typed = cast.make(owner, playbook="cleric"), ["Who?", "Where?", "Why?", "And when?"]
    answers = {f"strong~question{number}": text for number, text in enumerate(typed, 1)}
    act(owner, hero, "prepare_spells", move="dw/cleric/commune", spells=["dw/cleric/speak-with-dead"])
    for spell in ("dw/cleric/light", "dw/cleric/speak-with-dead"):
        act(owner, hero, "roll", move="dw/cleric/cast-a-spell", faces=[6, 6], answers={**answers, "cast": spell})
    assert waiting(gm) == typed[:3]
