import pytest
from django.urls import reverse

from campaigns.changes.perform import ACTIONS
from campaigns.missions.queries import board_for
from campaigns.models import Beat, Entry, Mission, Profile, Role, Secret, Subject, Thread
from rules.common.refusal import Refusal
from tests.support.cast import do
from tests.support.factories import SubjectFactory

STARTERS = {"umf/the-revelation": (5, 6), "umf/the-court-of-roses": (6, 6), "umf/the-bloody-wing": (6, 7)}


def rows():
    return [
        list(model.objects.order_by("id").values()) for model in (Mission, Beat, Role, Subject, Profile, Secret, Thread)
    ]


def track(seat):
    return [beat.text for beat in board_for(seat).current.track]


@pytest.fixture
def plan(gm):
    do(gm, "drop_in_mission", source="umf/the-revelation")
    return board_for(gm).current


@pytest.fixture
def changes(plan):
    """One of every action, with fields that suit it."""
    mission, beat, role = plan.mission.id, plan.track[1].id, Role.objects.filter(major=True)[0].id
    return {
        "add_mission": {"name": "Sirens", "kind": "countdown", "steps": 4},
        "drop_in_mission": {"source": "umf/the-bloody-wing"},
        "drop_in_frame": {"source": "umf/trapped"},
        "edit_mission": {"mission": mission, "name": "The Box", "summary": "", "text": "New"},
        "pick_mission": {"mission": mission},
        "finish_mission": {"mission": mission},
        "delete_mission": {"mission": mission},
        "add_role": {"mission": mission, "name": "The night watchman"},
        "edit_role": {"role": role, "major": False},
        "delete_role": {"role": role},
        "add_beat": {"mission": mission, "kind": "hook", "text": "A postcard"},
        "edit_beat": {"beat": beat, "text": "The box hums"},
        "tick_beat": {"beat": beat},
        "copy_motif": {"beat": plan.lines("motif")[0].id},
        "keep_person": {"name": "Vex", "result": "abc"},
        "keep_thread": {"text": "Fog", "secret": True, "result": "abc"},
        "move_beat": {"beat": beat, "by": -1},
        "delete_beat": {"beat": beat},
    }


@pytest.mark.parametrize("source", STARTERS)
def test_a_ready_made_mission_arrives_current_with_its_track_and_secret_people(gm, source):
    do(gm, "drop_in_mission", source=source)
    plan = board_for(gm).current
    assert (len(plan.track), plan.mission.roles.count()) == STARTERS[source]
    assert plan.mission.roles.filter(major=True).count() == 3
    assert not Subject.objects.filter(revealed=True).exists()
    assert all(profile.impulse and len(profile.moves.splitlines()) >= 3 for profile in Profile.objects.all())


def test_revealing_an_actor_does_not_give_away_their_twist(gm, owner, plan):
    anna = Subject.objects.get(name="Anna Forth")
    do(gm, "edit_person", subject=anna.id, revealed=True)
    assert "dead" not in Subject.objects.find(owner, anna.id).tagline
    assert [secret.text for secret in anna.secrets.all()] == ["She is dead."]
    assert not Secret.objects.visible_to(owner).exists()


def test_a_frame_arrives_with_its_questions_and_openers_and_is_not_a_mission(gm):
    do(gm, "drop_in_frame", source="umf/those-who-hunt-monsters")
    board = board_for(gm)
    (frame,) = board.open("frame")
    assert (len(frame.lines("question")), len(frame.lines("opener")), board.current) == (4, 11, None)
    assert [starter.added for starter in board.starters("frame")] == [True] + [False] * 5


def test_every_action_is_the_gms_alone_and_is_undone_exactly(gm, owner, stranger, changes):
    ours = {name for name, action in ACTIONS.items() if action.__module__.startswith("campaigns.missions.")}
    assert ours == set(changes)
    before = rows()
    for name, fields in changes.items():
        with pytest.raises(Refusal, match="Only the GM"):
            do(owner, name, **fields)
        if fields.keys() & {"mission", "beat", "role"}:
            with pytest.raises(Refusal, match="isn't here"):
                do(stranger, name, **fields)
        entry = do(gm, name, **fields)
        assert rows() != before, name
        do(gm, "undo", entry=entry.id)
        assert rows() == before, name
    assert not Entry.objects.visible_to(owner).exists()


def test_no_page_shows_prep_to_anyone_but_the_gm(gm, owner, spectator, stranger, browser_of, plan):
    ids = {"mission": [plan.mission.id], "edit_mission": [plan.mission.id], "edit_beat": [plan.next.id]}
    for name in ("missions", "gm_moves", *ids):
        url = reverse(name, args=[gm.campaign_id, *ids.get(name, [])])
        assert "The Revelation" in browser_of(gm).get(url).text
        for seat in (owner, spectator, stranger):
            reply = browser_of(seat).get(url)
            assert reply.status_code == (404 if name in ids or seat is stranger else 403)
            assert "Revelation" not in reply.text


def test_the_track_advances_once_and_notes_the_session(gm, campaign, plan):
    type(campaign).objects.update(session=3)
    do(gm, "tick_beat", beat=plan.next.id)
    with pytest.raises(Refusal, match="already"):
        do(gm, "tick_beat", beat=plan.next.id)
    after = board_for(gm).current
    assert ([beat.done for beat in after.track], after.next) == ([3, None, None, None, None], plan.track[1])


def test_a_step_ticked_before_the_first_session_counts(gm, plan):
    do(gm, "tick_beat", beat=plan.next.id)
    assert board_for(gm).current.advanced == 1


def test_there_is_one_current_mission_even_after_an_undo(gm, plan):
    do(gm, "add_mission", name="Next")
    assert board_for(gm).current.mission == plan.mission
    deleted = do(gm, "delete_mission", mission=plan.mission.id)
    assert board_for(gm).current is None
    do(gm, "pick_mission", mission=Mission.objects.get().id)
    do(gm, "undo", entry=deleted.id)
    assert board_for(gm).current.mission.name == "Next"
    do(gm, "finish_mission", mission=Mission.objects.get(name="Next").id)
    assert board_for(gm).current.mission == plan.mission


def test_people_outlast_their_mission_and_are_not_made_twice(gm, plan):
    do(gm, "delete_mission", mission=plan.mission.id)
    do(gm, "drop_in_mission", source="umf/the-revelation")
    assert (Subject.objects.count(), Role.objects.count()) == (6, 6)
    with pytest.raises(Refusal, match="already in this mission"):
        do(gm, "add_role", mission=Mission.objects.get().id, name="anna FORTH")


def test_lines_move_past_one_that_shares_their_position(gm):
    do(gm, "add_mission", name="Mine")
    mission = Mission.objects.get().id
    do(gm, "add_beat", mission=mission, kind="danger", text="a")
    deleted = do(gm, "delete_beat", beat=Beat.objects.get().id)
    do(gm, "add_beat", mission=mission, kind="danger", text="b")
    do(gm, "undo", entry=deleted.id)
    order, last = track(gm), board_for(gm).current.track[1].id
    do(gm, "move_beat", beat=last, by=-1)
    assert track(gm) == order[::-1]
    with pytest.raises(Refusal, match="already the first"):
        do(gm, "move_beat", beat=last, by=-1)


def test_bad_input_is_refused_in_words(gm, plan):
    do(gm, "add_mission", name="Sirens", kind="countdown")
    countdown = Mission.objects.get(kind="countdown").id
    for action, fields, words in [
        ("drop_in_mission", {"source": "umf/trapped"}, "no ready-made mission"),
        ("drop_in_frame", {"source": "umf/the-revelation"}, "no frame"),
        ("pick_mission", {"mission": countdown}, "can't be the current"),
        ("add_beat", {"mission": countdown, "kind": "hook", "text": "x"}, "no place"),
        ("edit_beat", {"beat": plan.next.id, "text": "x", "was": {"text": "old"}}, "Someone else changed"),
        ("edit_mission", {"mission": plan.mission.id, "text": "x", "was": {"text": "old"}}, "Someone else changed"),
    ]:
        with pytest.raises(Refusal, match=words):
            do(gm, action, **fields)


def test_a_mission_page_takes_no_more_queries_as_it_grows(gm, gm_client, plan, django_assert_max_num_queries):
    stub = SubjectFactory(campaign=gm.campaign, name="Sam")
    do(gm, "add_role", mission=plan.mission.id, name=stub.name)
    url = reverse("mission", args=[gm.campaign_id, plan.mission.id])
    with django_assert_max_num_queries(12) as before:
        assert f'href="{reverse("person", args=[stub.id])}"' in gm_client.get(url).text
    count = len(before)
    for source in STARTERS:
        do(gm, "drop_in_mission", source=source)
    for name in ("Octavia", "Monique", "Gwen Black"):
        do(gm, "add_role", mission=plan.mission.id, name=name)
    with django_assert_max_num_queries(count):
        gm_client.get(url)
