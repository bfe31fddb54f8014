import pytest

from campaigns.models import Mission, Seat, Secret
from table.search.queries import find
from tests.campaigns.people.verbs import add
from tests.support import cast
from tests.support.cast import do


def found(seat, query):
    return [(hit.kind, hit.title) for hit in find(Seat.objects.get(pk=seat.pk), query)]


def test_every_kind_is_found_and_its_hit_opens(gm, owner, gm_client, homebrew):
    cast.make(owner, name="Quillon Hero")
    for kind in ("npc", "place", "faction"):
        add(gm, f"Quillon {kind}", kind=kind)
    do(gm, "add_thread", text="Quillon lied")
    do(gm, "add_mission", name="Quillon job")
    do(gm, "add_note", title="Quillon note")
    do(gm, "write_session", session=0, text="Quillon")
    homebrew(
        moves=[{"id": "umf/psychic/parry", "name": "Quillon Parry", "text": "Turn it aside."}],
        gear=[{"id": "home/dagger", "name": "Quillon dagger"}],
        tables=[{"id": "home/omens", "name": "Quillon omens", "die": "d2", "rows": [{"text": "a"}, {"text": "b"}]}],
    )
    hits = find(Seat.objects.get(pk=gm.pk), "quillon")
    kinds = "character npc place faction thread mission note session move gear table"
    assert sorted(hit.kind for hit in hits) == sorted(kinds.split())
    for hit in hits:
        assert "Quillon" in gm_client.get(hit.url).text


@pytest.mark.parametrize("query", ["zoe", "ZOË MARCH", "marchetit", "marcheti", "Márchetti"])
def test_typos_and_accents_are_forgiven(gm, query):
    add(gm, "Zoë Marchetti")
    assert found(gm, query)[0] == ("npc", "Zoë Marchetti")


def test_a_rules_name_outranks_a_mention_of_it(gm):
    do(gm, "add_note", title="Ideas", text="A poltergeist?")
    hits = found(gm, "poltergeist")
    assert hits[0] == ("move", "Poltergeist")
    assert ("note", "Ideas") in hits


def test_no_secret_field_gives_a_hit(gm, owner, teammate, spectator):
    fields = ("role", "impulse", "moves", "status", "tags", "notes")
    for field in fields:
        add(gm, "Known", revealed=True, **{field: "xyzzyq"})
    add(gm, "Known", revealed=True, secrets=["xyzzyq"])
    hidden = add(gm, "Xyzzyq")
    do(gm, "add_thread", text="About them", about=hidden.id)
    do(gm, "add_thread", text="xyzzyq", secret=True)
    do(gm, "add_mission", name="Job")
    do(gm, "add_beat", mission=Mission.objects.get().id, kind="hook", text="xyzzyq")
    do(gm, "write_session", session=0, title="xyzzyq")
    do(owner, "add_note", title="Diary", text="xyzzyq")
    do(owner, "write_sheet_note", character=cast.make(owner), private=True, text="xyzzyq")
    assert len(found(gm, "xyzzyq")) == len(fields) + 8
    assert sorted(found(owner, "xyzzyq")) == [("character", "Hero North"), ("note", "Diary")]
    assert found(teammate, "xyzzyq") == found(spectator, "xyzzyq") == []


def test_hits_follow_a_reveal_and_its_undoing(gm, owner):
    add(gm, "Vex", revealed=True, secrets=["xyzzyq"])
    assert found(owner, "xyzzyq") == []
    entry = do(gm, "edit_secret", secret=Secret.objects.get().id, revealed=True)
    assert found(owner, "xyzzyq") == [("npc", "Vex")]
    do(gm, "undo", entry=entry.id)
    assert found(owner, "xyzzyq") == []


def test_a_later_keystroke_only_looks_up_the_seat(campaign, gm, gm_client, django_assert_num_queries):
    add(gm, "Vex")
    gm_client.get(f"{campaign.url}search/hits?q=v")
    with django_assert_num_queries(1):
        assert "Vex" in gm_client.get(f"{campaign.url}search/hits?q=ve").text


@pytest.mark.parametrize("query", ["", "%00", "%3Cscript%3E", "a" * 5000])
def test_odd_queries_are_answered(campaign, owner_client, query):
    response = owner_client.get(f"{campaign.url}search?q={query}")
    assert (response.status_code, "<script" in response.text) == (200, False)


def test_the_gm_finds_a_page_by_whoever_it_links_to_in_other_words(gm, owner):
    stranger, twin = add(gm, "The stranger"), add(gm, "Quillon")
    do(gm, "add_note", title="Met", text="We saw [[The stranger|a tall man]].", shared=True)
    assert ("note", "Met") not in found(gm, "lucifer")
    do(gm, "edit_person", subject=stranger.id, name="Lucifer")
    assert ("note", "Met") in found(gm, "lucifer") and ("note", "Met") not in found(owner, "lucifer")
    do(gm, "merge_people", subject=stranger.id, into=twin.id)
    assert ("note", "Met") in found(gm, "quillon")
