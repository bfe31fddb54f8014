import pytest

from campaigns.changes.snapshots import snapshot
from campaigns.models import Entry, Portrait, Profile, Relation, Role, Secret, Subject, Thread
from rules.common.refusal import Refusal
from rules.common.revising import Conflict
from tests.campaigns.people.verbs import add, picture
from tests.support.cast import do
from tests.support.factories import MissionFactory, RoleFactory, SubjectFactory

MODELS = (Subject, Profile, Secret, Relation, Portrait, Thread, Role)


def state():
    return [[snapshot(row) for row in model.objects.order_by("id")] for model in MODELS]


def profile(subject):
    return Profile.objects.get(subject=subject)


@pytest.fixture
def cast(gm, hero):
    elliot = add(gm, "Elliot", hp={"max": 12}, armor=1, tags="vampire", in_scene=True, secrets=["Wants the box"])
    twin = add(gm, "Eliot", look="Pale", impulse="To own", moves="Bite", tags="rich, vampire", secrets=["Is afraid"])
    mission = MissionFactory(campaign=gm.campaign, name="The Dig")
    for subject in (elliot, twin):
        do(gm, "set_portrait", subject=subject.id, image=picture())
        do(gm, "add_relation", source=subject.id, text="hunts", target=hero.id)
        do(gm, "add_thread", text=f"Where is {subject.name}?", about=subject.id)
        RoleFactory(campaign=gm.campaign, mission=mission, subject=subject)
    do(gm, "add_relation", source=twin.id, text="resembles", target=elliot.id)
    ids = {"secret": elliot.secrets.get().id, "relation": elliot.relations.get().id}
    return {"subject": elliot.id, "source": elliot.id, "into": twin.id, "target": twin.id, **ids}


CASES = [
    ("add_person", [], {"name": "Otto", "hp": {"max": 3}, "secrets": ["One", "Two"]}),
    ("edit_person", ["subject"], {"name": "El", "kind": "faction", "revealed": True, "hp": None, "block": {"a": 1}}),
    ("harm_person", ["subject"], {"amount": 99}),
    ("clear_scene", [], {}),
    ("delete_person", ["subject"], {}),
    ("merge_people", ["subject", "into"], {}),
    ("set_portrait", ["subject"], {"image": picture((9, 9))}),
    ("remove_portrait", ["subject"], {}),
    ("add_secret", ["subject"], {"text": "New"}),
    ("edit_secret", ["secret"], {"text": "Other", "revealed": True}),
    ("delete_secret", ["secret"], {}),
    ("add_relation", ["source", "target"], {"text": "loves"}),
    ("edit_relation", ["relation"], {"text": "fears", "secret": False}),
    ("delete_relation", ["relation"], {}),
]


@pytest.mark.parametrize(("action", "ids", "fields"), CASES, ids=[case[0] for case in CASES])
def test_only_the_gm_can_and_undo_puts_everything_back(action, ids, fields, gm, owner, stranger, cast):
    fields, before = {**fields, **{name: cast[name] for name in ids}}, state()
    for seat in (owner, stranger) if ids else (owner,):
        with pytest.raises(Refusal):
            do(seat, action, **fields)
    entry = do(gm, action, **fields)
    assert state() != before
    do(gm, "undo", entry=entry.id)
    assert state() == before


def test_a_merge_gathers_everything_once(gm, cast):
    kept = do(gm, "merge_people", subject=cast["into"], into=cast["subject"]).subject
    kept.refresh_from_db()
    card = profile(kept)
    assert (kept.name, kept.tagline, card.impulse, card.moves, card.hp) == ("Elliot", "Pale", "To own", "Bite", 12)
    assert (card.tags, card.subject.aliases.get().name) == ("vampire, rich", "Eliot")
    assert {secret.text for secret in kept.secrets.all()} == {"Wants the box", "Is afraid"}
    assert [relation.sentence for relation in Relation.objects.all()] == ["Elliot hunts Hero North"]
    assert (kept.mentions.count(), kept.roles.count(), Portrait.objects.count()) == (2, 1, 1)
    assert Entry.objects.get(text="Added Eliot, in secret.").subject == kept


@pytest.mark.parametrize(
    ("hit", "left"),
    [
        ({"amount": 5}, 9),
        ({"amount": 5, "piercing": 1}, 8),
        ({"amount": 5, "piercing": 7}, 7),
        ({"amount": 5, "ignores_armor": True}, 7),
        ({"amount": 1}, 12),
        ({"amount": 99}, 0),
    ],
)
def test_armor_comes_off_damage_and_piercing_off_armor(hit, left, gm):
    elliot = add(gm, "Elliot", hp={"max": 12}, armor=2)
    do(gm, "harm_person", subject=elliot.id, **hit)
    assert profile(elliot).hp == left


def test_undoing_a_hit_keeps_later_ones_and_never_passes_the_maximum(gm):
    elliot = add(gm, "Elliot", hp={"max": 12})
    first, second = (do(gm, "harm_person", subject=elliot.id, amount=amount) for amount in (3, 4))
    do(gm, "undo", entry=first.id)
    assert profile(elliot).hp == 8
    do(gm, "heal_person", subject=elliot.id, amount=99)
    do(gm, "undo", entry=second.id)
    assert profile(elliot).hp == 12


def test_someone_whom_a_player_only_named_can_be_hit_and_written_up(gm, gm_client):
    stub = SubjectFactory(campaign=gm.campaign, name="Sam", revealed=True)
    assert gm_client.get(f"/people/{stub.id}").status_code == 200
    assert "no HP" in do(gm, "harm_person", subject=stub.id, amount=3).detail
    do(gm, "edit_person", subject=stub.id, impulse="To pry")
    assert profile(stub).impulse == "To pry"


def test_a_character_is_not_deleted_or_renamed_from_here(gm, hero):
    for action, fields in (("delete_person", {}), ("edit_person", {"name": "X"})):
        with pytest.raises(Refusal, match="their sheet"):
            do(gm, action, subject=hero.id, **fields)


def test_a_stale_text_shows_the_other(gm):
    anna = add(gm, "Anna", notes="First")
    do(gm, "edit_person", subject=anna.id, notes="Second", was={"notes": "First"})
    with pytest.raises(Conflict) as refused:
        do(gm, "edit_person", subject=anna.id, notes="Third", was={"notes": "First"})
    assert (refused.value.theirs, refused.value.field) == ("Second", "notes")


def test_the_numbers_form(gm, gm_client):
    anna = add(gm, "Anna")

    def post(**fields):
        form = {"type": "edit_person", "subject": anna.id, "hp.value": "", "hp.max": "", "damage": "", **fields}
        return gm_client.post(f"{gm.campaign.url}do", form, headers={"HX-Request": "true"})

    post(**{"hp.max": "9", "damage": "D8 + 1"})
    assert (profile(anna).hp, profile(anna).hp_max, profile(anna).damage) == (9, 9, "d8+1")
    error = post(damage="lots").json()["error"]
    assert (error["field"], error["message"]) == ("damage", "Write dice like 2d6+1, d8 or b[2d8].")
    post()
    assert (profile(anna).hp, profile(anna).hp_max, profile(anna).damage) == (None, None, "")


def test_an_entanglement_finds_a_known_name_in_any_case_and_alphabet(gm, owner, hero):
    known = add(gm, "Émile Ørsted", revealed=True)
    do(owner, "entangle", character=hero.id, name="émile ørsted", text="He owes me.")
    assert Thread.objects.get().about == known
