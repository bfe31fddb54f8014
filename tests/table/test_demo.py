from characters.queries import party
from table.demo.script import start_demo
from tests.support.playtest import move_id


def test_the_demos_hero_north_is_the_books_and_nobody_waits_for_the_gm(db):
    members = party(start_demo("umf"))
    hero = next(one.sheet for one in members if one.name == "Hero North")
    chosen = {name: hero.moves[move_id(name)].move for name in ("Deep Wisdom", "Investigative Specialist")}
    answers = [answer.lower() for move in chosen.values() for answer in hero.answers(move, move.choices[0])]
    assert answers == ["empathetic", "forensic art"]
    assert [held.move.name for one in members for held in one.sheet.moves.values() if held.pending] == []
