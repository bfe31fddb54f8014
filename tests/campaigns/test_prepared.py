"""A prepared query gives what the plain ORM gives, or refuses to be prepared."""

import pkgutil
from datetime import timedelta
from importlib import import_module
from inspect import signature
from itertools import product

import pytest
from django.db import connection
from django.db.models import Exists, F, Max, OuterRef, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import Upper
from django.utils import timezone

from campaigns.models import Campaign, Entry, Seat, Subject, Thread
from campaigns.prepared import LONGEST_LIST, CannotPrepare, Prepared, prepared, prepared_values
from tests.support import factories as make


def described(row):
    """Every value that was loaded, with its type, and the same of each related row."""
    if isinstance(row, tuple):
        return [(type(value), value) for value in row]
    values = {name: (type(value), value) for name, value in vars(row).items() if name != "_state"}
    links = (field for field in row._meta.concrete_fields if field.is_relation and field.is_cached(row))
    related = {link.name: described(other) for link in links if (other := getattr(row, link.name))}
    return values, related, row._state.adding, row._state.db


def same_as_the_orm(query, *arguments, **fixed):
    """Returns the rows. The first call compiles, so the second is the one that runs the kept SQL."""
    plain = query.build(*arguments, **fixed)
    if query.names:
        plain = plain.values_list(*query.names)
    expected = list(plain.select_related(*query.related) if query.related else plain)
    for _ in range(2):
        found = query(*arguments, **fixed)
        if not plain.ordered:
            found, expected = (sorted(rows, key=lambda row: str(getattr(row, "pk", row))) for rows in (found, expected))
        assert [described(row) for row in found] == [described(row) for row in expected], (arguments, fixed)
    return found


def prepared_in(value):
    """A prepared query may also be kept in a module's table, or on an object there."""
    if isinstance(value, Prepared):
        yield value
    elif isinstance(value, dict | tuple):
        for one in value.values() if isinstance(value, dict) else value:
            yield from prepared_in(one)
    elif type(value).__module__.startswith("campaigns."):
        yield from (one for one in getattr(value, "__dict__", {}).values() if isinstance(one, Prepared))


def every_prepared_query():
    found = {}
    for package in ("rules", "campaigns", "characters", "table", "exchange", "umfsite"):
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            for name, value in vars(import_module(module.name)).items():
                for query in () if name.startswith("__") else prepared_in(value):
                    found.setdefault(query, f"{module.name}.{name}")
    return found


def a_city(npc, hero, known, here):
    """One row of each kind that joins subjects, or holds a text or a name. Returns those that lists of ids name."""
    told = {"revealed": known, **here}
    place, faction = (make.SubjectFactory(kind=kind, **told) for kind in ("place", "faction"))
    for factory in (make.SharedDetailFactory, make.RemarkFactory):
        factory(subject=npc, **told)
    make.WhereaboutsFactory(subject=npc, place=place, **told)
    make.MembershipFactory(subject=npc, faction=faction, **told)
    make.TurfFactory(faction=faction, place=place, **told)
    make.GoalFactory(faction=faction, **told)
    make.ClockFactory(faction=faction, **told)
    make.RelationFactory(source=npc, target=hero, secret=not known, **here)
    make.ThreadFactory(kind="entanglement", owner=hero, about=npc, secret=not known, **here)
    make.SceneLinkFactory(subject=npc, scene__played=1, **here)
    make.SpotFactory(layer="gm", **here)
    make.LinkNameFactory(target=npc.id, **here)
    make.NoteFactory(session=1 + known, shared=known, **here)
    pin = make.PinFactory(subject=npc, map__revealed=known, map__picture=make.PictureFactory(), **told)
    card = make.CaseCardFactory(clue=None, subject=npc, case__revealed=known, **here)
    make.ConnectionFactory(source=card, **here)
    passage = make.PassageFactory(note__shared=known, **told)
    make.LinkFactory(source=passage.id, target=npc.id, **here)
    named = [make.AliasFactory(subject=npc, **told), make.RoleFactory(subject=npc, **here).mission]
    named += [make.AttachmentFactory(**here), make.LeadFactory(case=card.case, **here), make.HandoutFactory(**told)]
    return [place, faction, pin.map, card.case, passage, passage.note, npc.profile, *named]


@pytest.fixture
def arguments(gm, owner, teammate, spectator, stranger):
    """Two campaigns with open and hidden rows of each kind, and values to try, by the name of the parameter."""
    now, subjects, entries = timezone.now(), [], []
    scenes, others = [], []
    make.give_homebrew(gm.campaign)
    make.ScratchpadFactory(campaign=gm.campaign)
    for seat, hidden in ((owner, False), (teammate, True), (stranger, False)):
        here = {"campaign": seat.campaign}
        hero = make.CharacterFactory(subject__seat=seat, state={"hp": 3}, **here)
        npc = make.ProfileFactory(subject__revealed=not hidden, in_scene=True, **here).subject
        subjects += [hero.id, npc.id]
        make.PortraitFactory(subject=npc, **here)
        make.ClueFactory(revealed=not hidden, **here)
        make.HandoutFactory(revealed=not hidden, **here)
        make.SecretFactory(subject=npc, revealed=not hidden, **here)
        others += [make.SheetNoteFactory(character=hero, private=hidden, **here)]
        others += a_city(npc, hero.subject, not hidden, here)
        make.ThreadFactory(kind="desire", owner=hero.subject, about=npc, secret=hidden, **here)
        make.ThreadFactory(author=seat, secret=hidden, used_up=1, used_at=now, **here)
        make.NoteFactory(author=seat, shared=not hidden, **here)
        make.ClaimFactory(subject=hero.subject, **here)
        make.TodoFactory(subject=None if hidden else npc, **here)
        make.FoeGroupFactory(revealed=not hidden, lost={"1": 1}, **here)
        make.BeatFactory(**here)
        scenes.append(make.SceneFactory(place=make.SubjectFactory(kind="place", revealed=not hidden, **here), **here))
        make.SceneLinkFactory(scene=scenes[-1], subject=None, clue=make.ClueFactory(**here), **here)
        make.HandoutFactory(**here)
        entries.append(make.EntryFactory(kind="roll", subject=hero.subject, session=1, **here))
        for state in ("waiting", "aloud"):
            make.QuestionFactory(entry=entries[-1], state=state, **here)
        make.ReceiptFactory(seat=seat, key="tap", **here)
        make.CredentialFactory(seat=seat, digest="digest", **here)
        audience = {"audience": "private", "audience_seat": seat} if hidden else {}
        entries.append(make.EntryFactory(seat=seat, undo=[{"id": "%s"}], session=1, **audience, **here))
        entries.append(make.EntryFactory(kind="session_end", session=1, quiet=hidden, **here))
        for closed_by in ([], [seat.id], [hero.id]):
            told = {"audience": "private", "characters": [hero.id], "closed_by": closed_by}
            entries.append(make.EntryFactory(kind="reveal", session=1, **told, **here))
    gm.campaign.scene = scenes[0]
    gm.campaign.save()
    ids = [*subjects, *(row.id for row in (*others, *scenes))]
    return {
        **dict.fromkeys(("ids", "subject_ids", "character_ids"), (ids, subjects[:3], [])),
        "keys": [["anna forth", "%", "nobody"], []],
        **{
            f"{kind}_id": [row.id for row in others if row._meta.model_name == kind] for kind in ("map", "case", "note")
        },
        "folder": ["", "Nowhere"],
        "board": ["city"],
        "layers": [["", "gm"]],
        "gm": [gm, stranger],
        **dict.fromkeys(("scene_id", "staged_id"), (scenes[0].id, scenes[1].id, "")),
        "mission_id": [""],
        "kinds": [("roll", "dice")],
        "seat": [gm, owner, teammate, spectator, stranger],
        "seat_id": [owner.id, stranger.id, "' OR 1=1 --"],
        "campaign_id": [gm.campaign_id, stranger.campaign_id],
        **dict.fromkeys(("character_id", "owner_id", "subject_id"), subjects),
        "newest": [entries[1].seq, entries[-1].seq],
        "cursor": [entries[1].id, "start"],
        "limit": [2],
        **dict.fromkeys(("older", "brief", "by_faction", "only_dangers"), (False, True)),
        **dict.fromkeys(("session", "first_session"), (1, 2)),
        "joined": [now - timedelta(days=1), entries[1].created],
        "key": ["tap", "%"],
        "digest": ["digest", "other"],
        "kind": ["device", "key"],
    }


def test_every_prepared_query_gives_what_the_orm_gives(arguments):
    queries = every_prepared_query()
    assert len(queries) > 20
    for query, name in queries.items():
        parameters = signature(query.build).parameters
        assert parameters.keys() <= arguments.keys(), f"Add values for the parameters of {name} to `arguments`."
        found = []
        for values in product(*(arguments[parameter] for parameter in parameters)):
            call = signature(query.build).bind(**dict(zip(parameters, values, strict=True)))
            found += same_as_the_orm(query, *call.args, **call.kwargs)
        assert found, f"Add a row that {name} finds to `arguments`."


@pytest.mark.parametrize("lookup", ["exact", "contains", "icontains", "istartswith", "endswith", "gt"])
def test_a_lookup_on_text_follows_its_argument(gm, owner, teammate, lookup):
    make.SeatFactory(campaign=gm.campaign, name="100% O_k")
    query = prepared()(lambda name: Seat.objects.filter(**{f"name__{lookup}": name}))
    answers = {frozenset(same_as_the_orm(query, name)) for name in ("Olive", "eo", "oLI", "%", "_", "100% O_k", "")}
    assert len(answers) > 2


@pytest.mark.parametrize("decorator", [prepared("campaign"), prepared_values("name", "created", "removed")])
def test_a_list_of_any_length_follows_its_argument(gm, owner, teammate, decorator):
    query = decorator(lambda names, role: Seat.objects.filter(name__in=names, role=role))
    for strangers in (*range(6), LONGEST_LIST - 2, LONGEST_LIST):
        for wanted in ([], [owner.name], [teammate.name], [owner.name, teammate.name]):
            assert len(same_as_the_orm(query, [*map(str, range(strangers)), *wanted], "player")) == len(wanted)


def test_a_time_follows_its_argument(gm, owner):
    query = prepared()(lambda since: Seat.objects.filter(created__gte=since))
    assert same_as_the_orm(query, owner.created) == [owner]
    assert same_as_the_orm(query, owner.created + timedelta(microseconds=1)) == []


def test_annotations_come_back_as_their_own_types(gm):
    make.EntryFactory(campaign=gm.campaign, seat=gm, data={"a": [None]})

    @prepared("seat__campaign__pack", "subject")
    def entries(seat):
        columns = {"loud": Upper("text"), "left": RawSQL("7 %% 4", [], Entry._meta.get_field("session"))}
        busy = Exists(Thread.objects.filter(campaign_id=OuterRef("campaign_id")))
        return Entry.objects.visible_to(seat).annotate(busy=busy, copy=F("data"), last=Max("seat__created"), **columns)

    (entry,) = same_as_the_orm(entries, gm)
    assert (entry.left, entry.busy, entry.copy, entry.last) == (3, False, {"a": [None]}, gm.created)


def test_a_query_and_its_related_rows_take_one_trip_from_the_first_call(gm, owner, django_assert_num_queries):
    query = prepared("campaign__pack")(Seat.objects.visible_to)
    for _ in range(2):
        with django_assert_num_queries(1):
            assert [(seat.campaign.name, seat.campaign.pack) for seat in query(gm)] == [("Night Shift", None)] * 2


BEYOND_ONE_SQL = {
    "the time now": lambda seat, text: Seat.objects.filter(created__lt=timezone.now()),
    "today's date": lambda seat, text: Seat.objects.filter(created__date=timezone.now().date()),
    "a seat's name": lambda seat, text: Seat.objects.exclude(name=seat.name),
    "a seat's campaign": lambda seat, text: Seat.objects.filter(campaign=seat.campaign),
    "a whole seat": lambda seat, text: Subject.objects.filter(seat=seat),
    "a changed argument": lambda seat, text: Seat.objects.filter(name=text.title()),
    "an argument in a text": lambda seat, text: Seat.objects.filter(name=f"The {text}"),
    "an argument in a Value": lambda seat, text: Seat.objects.filter(name=Value(text)),
    "a test of an argument": lambda seat, text: Seat.objects.filter(removed=bool(text)),
    "a comparison of an argument": lambda seat, text: Seat.objects.filter(removed=text != "GM"),
    "a query inside": lambda seat, text: Seat.objects.filter(campaign__in=list(Campaign.objects.all())),
    "select_related": lambda seat, text: Seat.objects.select_related("campaign"),
    "prefetch_related": lambda seat, text: Seat.objects.prefetch_related("subjects"),
    "values": lambda seat, text: Seat.objects.values("id"),
    "an annotation of another type": lambda seat, text: Seat.objects.annotate(age=F("created") - F("created")),
}


@pytest.mark.parametrize("case", BEYOND_ONE_SQL)
def test_what_one_piece_of_sql_cannot_repeat_is_an_error_every_time(gm, case):
    query = prepared()(BEYOND_ONE_SQL[case])
    for _ in range(2):
        with pytest.raises(CannotPrepare):
            query(gm, "GM")


def test_a_lookup_that_escapes_its_value_is_right_or_an_error(gm):
    query = prepared()(lambda name: Seat.objects.filter(name__iexact=name))
    if connection.vendor == "sqlite":
        with pytest.raises(CannotPrepare):
            query("gm")
    else:
        assert (same_as_the_orm(query, "gm"), same_as_the_orm(query, "g_")) == ([gm], [])


@pytest.mark.parametrize("argument", [None, True, ["GM"], ("GM",), [1], 1.5])
def test_an_argument_that_would_change_the_sql_is_an_error(db, argument):
    with pytest.raises(CannotPrepare):
        prepared()(lambda name: Seat.objects.filter(name=name))(argument)


def test_only_foreign_keys_are_followed(gm):
    with pytest.raises(CannotPrepare):
        prepared("profile")(Subject.objects.visible_to)(gm)
