import pytest

from rules.engine.building import move_choices
from tests.characters.builder.conftest import buttons, make, tags, words
from tests.support.cast import HTMX, act, sheet_of
from tests.support.playtest import book, move_id

VAMPIRE = "umf/vampire/vampiric-advantages"


def picker(client, character, **filters):
    return client.get(f"/ch/{character}/build/moves", filters, headers=HTMX)


def take(client, character, move, **fields):
    return client.post(f"/ch/{character}/take?move={move_id(move)}", fields, headers=HTMX)


def test_it_opens_on_the_playbooks_own_paths(hero, owner_client):
    offered = buttons(picker(owner_client, hero))
    assert {book().moves[move_id(name)].path for name in offered} == {
        "umf/dedicated",
        "umf/investigator",
        "umf/community-organizer",
    }
    assert (offered["Expert Witness"], offered["Tough-Minded"]) == ("Take as pick 1", "Ask GM")
    assert "Needs level 6 You are level 1" in words(picker(owner_client, hero))


def test_a_psychic_move_puts_the_free_one_first_with_poltergeist(hero, owner, owner_client):
    take(owner_client, hero, "Object Reading")
    offered = buttons(picker(owner_client, hero))
    assert offered["Poltergeist"] == next(iter(offered.values())) == "Take free"
    assert "One more Psychic move" in words(picker(owner_client, hero, q="expert"))
    take(owner_client, hero, "Poltergeist")
    assert tags(owner, hero)["Poltergeist"] == "Free"
    assert buttons(picker(owner_client, hero))["Expert Witness"] == "Take as pick 2"


def test_search_covers_every_path_but_not_the_moves_that_everyone_has(hero, owner_client):
    assert next(iter(buttons(picker(owner_client, hero, q="telepa", path="umf/rogue")))) == "Telepathy"
    assert "Volley" not in buttons(picker(owner_client, hero, q="volley"))
    assert "No move matches" in words(picker(owner_client, hero, q="zzzzqq"))
    assert len(buttons(picker(owner_client, hero, q="you"))) == 6


def test_paths_and_stats_filter(hero, owner_client):
    assert set(buttons(picker(owner_client, hero, path="umf/psychic", stat="cha"))) == {"Push"}
    unrolled = buttons(picker(owner_client, hero, path="umf/psychic", stat="none"))
    assert "Second Sight" in unrolled and "Push" not in unrolled


def test_a_closed_path_is_named_and_only_the_gm_opens_it(hero, campaign, owner_client):
    campaign.settings = {"closed_paths": ["umf/dragon"]}
    campaign.save()
    page = owner_client.get(f"/ch/{hero}/build/moves")
    assert "Your GM has closed: Dragon." in words(page) and 'value="umf/dragon"' not in page.text
    assert buttons(picker(owner_client, hero, q="fire-breathing"))["Fire-Breathing Lizard"] == "Ask GM"


def test_the_moves_step_reaches_every_open_choice_and_every_chosen_move(owner, owner_client):
    page = picker(owner_client, make(owner, "Flex", background="mercenary"))
    assert "Deep Wisdom Make its choices" in words(page) and 'aria-label="Remove Flex"' in page.text


def test_a_long_offer_opens_on_request(owner, owner_client):
    character = make(owner, "Look into the Abyss")
    offer = {"offer": "One supernatural move"}
    few, every = (buttons(picker(owner_client, character, **more)) for more in ({}, offer))
    assert len(few) < 30 < len(every)
    assert set(every.values()) <= {"Take free"}


def test_a_package_is_shown_before_anything_is_stored(hero, owner, owner_client):
    before = tags(owner, hero)
    shown = words(take(owner_client, hero, VAMPIRE, **{"preview": 1, "choices.bloodline": "dedicated"}))
    for part in (
        "Vampiric Weaknesses",
        "Vampiric Thirst",
        "Blood",
        "two signature dice",
        "must be your Bloodline move",
    ):
        assert part in shown.partition("What it brings")[2]
    assert tags(owner, hero) == before


def test_the_owed_move_comes_first(hero, owner_client):
    take(owner_client, hero, VAMPIRE, **{"choices.bloodline": "fast"})
    offered = buttons(picker(owner_client, hero))
    assert next(iter(offered.items())) == ("Celerity", "Take as pick 2")
    assert offered["Expert Witness"] == "Ask GM"


@pytest.mark.parametrize(("bloodline", "kept"), [("tough", 1), ("fast", 0)])
def test_a_brought_moves_choices_count_only_if_it_comes(bloodline, kept, hero, owner, owner_client):
    nails = book().moves[move_id("Tough as Nails")]
    fields = {"choices.bloodline": bloodline, "brought.x.id": nails.id, "brought.x.choices.toughness": "In the gut"}
    take(owner_client, hero, VAMPIRE, **fields)
    sheet = sheet_of(owner, hero)
    assert (nails.id in sheet.moves, sheet.chosen(nails, "toughness")) == (kept, ["In the gut"] * kept)


def test_only_the_gm_grants_a_move_free(owner, owner_client, gm_client):
    character = make(owner, ready=True)
    assert "Grant free" not in words(owner_client.get(f"/ch/{character}/add-move"))
    assert "Grant free" in words(gm_client.get(f"/ch/{character}/add-move"))
    assert take(owner_client, character, "Push", free="true").status_code == 403
    take(gm_client, character, "Push", free="true")
    assert tags(owner, character)["Push"] == "Granted"


def test_every_question_of_every_move_is_asked(hero, owner_client):
    for move in filter(move_choices.has_more_to_it, book().moves.values()):
        if move.id not in (move_id("Deep Wisdom"), move_id("Investigative Specialist"), move_id("Manifest Power")):
            reply = owner_client.get(f"/ch/{hero}/take", {"move": move.id})
            assert move.name in words(reply)
            for choice in move.choices:
                if choice.only_if == 1 and isinstance(choice.count, int):
                    assert f'name="choices.{choice.id}"' in reply.text, move.name


def test_one_answer_opens_the_next_question(hero, owner_client):
    asked = words(take(owner_client, hero, "Bound Weapon", preview=1))
    then = take(owner_client, hero, "Bound Weapon", **{"preview": 1, "choices.enhancements": "glows"})
    assert 'name="choices.glows-near"' in then.text and "Enhancements · choose 2" in asked
    assert 'name="choices.glows-near"' not in take(owner_client, hero, "Bound Weapon", preview=1).text


def test_choices_change_later_and_take_written_in_spells(owner, owner_client):
    character, move = make(owner, "Faerie Magic"), book().moves[move_id("Faerie Magic")]
    act(owner, character, "write_spell", name="Borrowed Face")
    address = f"/ch/{character}/choices?move={move.id}"
    assert "Borrowed Face (0)" in words(owner_client.get(address))
    (own,) = sheet_of(owner, character).state.own_spells
    for given, named in (([own, "Small Rain"], ["Borrowed Face", "Small Rain"]), ([""], [])):
        owner_client.post(address, {"choices.spells": given}, headers=HTMX)
        assert sheet_of(owner, character).answers(move, move.choices[0]) == named


@pytest.mark.parametrize(
    ("path", "status"),
    [("take?move=nope", 422), ("take?move=umf/basic/volley", 422), ("choices?move=umf/psychic/push", 409)],
)
def test_bad_moves_are_refused(path, status, hero, owner_client):
    assert owner_client.get(f"/ch/{hero}/{path}", headers=HTMX).status_code == status
