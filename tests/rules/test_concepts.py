"""Every concept is a whole, legal character. The counts and arrays are the books'."""

import re
from pathlib import Path
from typing import get_args

import pytest

from rules.common.refusal import Refusal
from rules.engine.actions import dispatch
from rules.engine.building import concepts
from rules.engine.building.saving_concepts import draft_of
from rules.engine.rolls.results import Tray
from rules.games import GAMES
from rules.packs import checks, loading
from rules.packs.catalogue import Catalogue
from rules.packs.schema.concepts import Concept, Emblem
from tests.rules.test_catalogue import first_answers
from tests.support.playtest import Member, Party, book

EVERY = [(game, key) for game in GAMES for key in book(game).concepts]
# The rulebook's paths for a new character. The eighteenth, Meta, is open to anyone on one of these.
SUPERNATURAL = (
    "angelic demonic dragon elemental empath fae galatea ghost haunted hunter lucky mage oracle psychic scarred "
    "shapeshifter vampire meta"
)


def made(key, game="umf", **settings):
    party = Party(game, **settings)
    hero = Member(party, "hero")
    party.members.append(hero)
    hero.run(lambda edit: dispatch.apply(edit, concepts.FromConcept(concept=key)))
    return hero


def offered(*closed):
    return {one.name for one in concepts.offered(GAMES["umf"], book(), {"closed_paths": list(closed)})}


@pytest.mark.parametrize(("game", "key"), EVERY)
def test_a_concept_builds_with_no_warning_and_rolls_each_of_its_moves(game, key):
    hero, concept = made(key, game), book(game).concepts[key]
    sheet = hero.sheet
    assert list(sheet.warnings()) == []
    assert {gap.code for gap in sheet.gaps()} <= {"kult": {"traits", "secrets"}, "dw": {"bonds"}}.get(game, set())
    assert all(gap.example for gap in sheet.gaps())
    assert sheet.look and sheet.gear and len(set(concepts.names_for(book(game), concept))) >= 6
    shown = [one.id for one in concept.moves if one.shown_as]
    assert len(shown) == 3 and {one.id for one in concept.moves} <= {move.id for move in sheet.all_moves}
    hero.party.make(**{"kult": {"archetype": "agent"}, "dw": {"playbook": "bard"}}.get(game, {}))
    rolling = [move for move in sheet.all_moves if move.roll and (move.id in sheet.moves or move.id in shown)]
    # In the order of the sheet, as at a table: an elemental charges up before commanding anything.
    for move in [*rolling, sheet.rules.moves[sheet.move_for(next(iter(sheet.stat_names)))]]:
        answers = first_answers(hero.preview(move.id).asks)
        tray = Tray.model_validate(hero.act("roll", move=move.id, faces=[6, 6], answers=answers).data["tray"])
        assert tray.total >= 10 and tray.outcomes[0].text, move.name


@pytest.mark.parametrize("key", book().concepts)
def test_a_concept_is_built_as_the_book_says_and_is_good_at_its_own_moves(key):
    sheet, concept = made(key).sheet, book().concepts[key]
    assert sorted(sheet.state.scores.values()) == [8, 9, 12, 13, 15, 16]
    tags = [held.tag for held in sheet.moves.values()]
    assert [tags.count(tag) for tag in ("Signature", "Background", "Pick 1", "Pick 2", "Extra")] == [1, 1, 1, 1, 0]
    assert sheet.background and sheet.gear_picked == 2 and len(sheet.gear) == 3 and len(sheet.state.edges) == 1
    for move in sheet.all_moves:
        for choice in (choice for choice in move.choices if choice.kind == "options"):
            assert set(sheet.chosen(move, choice.id)) <= {option.id for option in choice.options}, move.name
    for move in (held.move for held in sheet.moves.values() if held.move.roll):
        stats = [sheet.stat_choice(move.roll.stat_from)[1]] if move.roll.stat_from else move.roll.stats
        assert max(map(sheet.modifier, stats), default=1) >= 1, move.name
    assert all(len(lines) == 2 for _, lines in concept.examples)


def test_the_concepts_cover_every_path_and_playbook():
    sheets = [made(key).sheet for key in book().concepts]
    paths = {held.path.id for sheet in sheets for held in sheet.moves.values() if held.paid}
    wanted = {f"umf/{name}" for name in SUPERNATURAL.split()}
    assert wanted == {path.id for path in book().paths.values() if path.kind == "supernatural"} and wanted <= paths
    assert {sheet.state.playbook for sheet in sheets} == set(book().playbooks) and len(sheets) >= 18


def test_the_werewolfs_numbers():
    """The Strong has 8 + Constitution HP, and a leather jacket is 1 armor."""
    sheet = made("umf/concept/werewolf-bouncer").sheet
    assert (sheet.headline, sheet.tagline) == (["23 HP", "1 armor"], "Strong · Shapeshifter")


@pytest.mark.parametrize("key", book("kult").concepts)
def test_a_kult_concept_places_the_two_arrays_and_takes_no_trait(key):
    state = made(key, "kult").sheet.state
    passive = [state.attributes.pop(name) for name in ("fortitude", "willpower", "reflexes")]
    assert (sorted(passive), sorted(state.attributes.values())) == ([0, 1, 2], [-2, -1, 0, 1, 1, 2, 3])
    assert not state.moves and not state.secrets


def test_a_closed_path_hides_its_concepts_and_no_others():
    assert offered() - offered("umf/vampire") == {"Vampire"}
    assert offered() - offered("umf/mage", "umf/rogue") == {"Mage", "Warlock", "Thief"}
    # Trouble Magnet is the Oracle's move, and the Lucky path offers it too.
    assert offered() - offered("umf/oracle") == {"Oracle"}
    with pytest.raises(Refusal, match="closed the Vampire path"):
        made("umf/concept/vampire", closed_paths=["umf/vampire"])


@pytest.mark.parametrize(("game", "key"), EVERY)
def test_a_character_saved_as_a_concept_makes_the_same_character(game, key):
    sheet = made(key, game).sheet
    draft = draft_of(GAMES[game], sheet)
    again = concepts.preview(GAMES[game], book(game), Concept(id=key, name="Again", **draft.fields))
    assert again.state.model_dump(exclude={"gear", "lines", "cards"}) == sheet.state.model_dump(
        exclude={"gear", "lines", "cards"}
    )
    assert [gear for _, gear in again.gear] == [gear for _, gear in sheet.gear] and draft.left_out == []
    assert [line.text for line in again.state.lines.values()] == [line.text for line in sheet.state.lines.values()]


def test_a_veteran_is_saved_as_they_began():
    hero = made("umf/concept/thief")
    hero.act("numbers", level=3, scores={"dex": 18})
    hero.act("take_move", move="Evasive")
    draft = draft_of(GAMES["umf"], hero.sheet)
    young = concepts.preview(GAMES["umf"], book(), Concept(id="homebrew/young", name="Young", **draft.fields))
    assert (draft.left_out, young.score("dex"), young.state.level) == (["Evasive"], 16, 1)
    assert list(young.warnings()) == list(young.gaps()) == []


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"playbook": "bard"}, "there is no playbook “bard”"),
        ({"stats": {"luck": 9}}, "there is no stat “luck”"),
        ({"stats": {"str": 40}}, "Use 18 or less."),
        ({"gear": ["tank"]}, "there is no gear “tank”"),
        ({"moves": ["umf/fast/fly"]}, "there is no move “umf/fast/fly”"),
        ({"moves": [{"id": "umf/fast/evasive", "choices": {"how": "well"}}]}, "Evasive has no choice “how”"),
        ({"lists": {"pets": ["Rex"]}}, "there is no list “pets”"),
    ],
)
def test_a_faulty_concept_is_named(fields, fault):
    concept = {"id": "homebrew/one", "name": "One", "playbook": "fast", **fields}
    pack = loading.validate({"game": "umf", "concepts": [concept]})
    rules, game = Catalogue(*book().packs, pack), GAMES["umf"]
    (found,) = list(checks.faults(pack, rules, game.stats)) or concepts.faults(game, rules, pack.concepts)
    assert found.startswith("homebrew/one") and fault in found


def test_every_emblem_is_drawn():
    drawn = re.findall(r'id="([\w-]+)"', (Path(__file__).parents[2] / "static/img/emblems.svg").read_text())
    assert drawn == list(get_args(Emblem))


@pytest.mark.parametrize("game", GAMES)
def test_the_primers_roll_lands_where_it_says(game):
    cards, sheet = GAMES[game].manifest.primer, made(next(iter(book(game).concepts)), game).sheet
    (card,) = (card for card in cards if card.outcomes)
    total = sum(die.face for die in card.dice) + card.bonus
    assert len(cards) == 3 and tuple(die.sides for die in card.dice) == sheet.manifest.dice.sides
    assert [band for band, floor in sheet.manifest.dice.floors.items() if total >= floor][-1] == card.lands_on


def test_a_concept_whose_move_has_gone_is_not_offered():
    own = [{"id": "homebrew/sound", "name": "Sound"}, {"id": "homebrew/broken", "name": "Broken", "moves": ["gone"]}]
    pack = loading.validate({"game": "umf", "concepts": [{**one, "playbook": "fast"} for one in own]})
    names = [one.name for one in concepts.offered(GAMES["umf"], Catalogue(*book().packs, pack), {})]
    assert names[:2] == ["Sound", "Vampire"] and "Broken" not in names
