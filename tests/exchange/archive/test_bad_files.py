import json
from base64 import b64encode
from random import Random

import pytest
from django.apps import apps
from django.conf import settings as site
from django.db import DatabaseError, connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.jobs import batches
from campaigns.models import Entry, Mission, Note, Subject
from characters.queries import party
from exchange.archive import actions as archive_actions
from exchange.archive.format import MAX_ROWS, CampaignFile
from exchange.archive.parsing.json_text import MAX_BYTES
from exchange.archive.parsing.parse import read
from rules.common.refusal import Refusal
from rules.games import GAMES
from tests.campaigns.people.verbs import picture
from tests.exchange.archive.tables import export, played, restore
from tests.support import cast
from tests.support.cast import act
from tests.support.games import DRAWN_APART

HEAD = {"format_version": 1, "kind": "campaign", "game": "umf", "campaign": {"id": "c", "name": "Small"}}
HERO = {"id": "h", "kind": "character", "name": "Hero"}


def with_sheet(**sheet):
    return {**HEAD, "people": [HERO], "characters": [{"person": "h", "sheet": sheet}]}


def nested(depth):
    return json.loads('{"a":' * depth + "1" + "}" * depth)


def counts():
    return {model: model._base_manager.count() for model in apps.get_models()}


@pytest.mark.parametrize(
    ("file", "status", "words"),
    [
        (lambda: b"", 422, "isn't JSON"),
        (lambda: b'{"format_version": 1, "ki', 422, "cut short"),
        (lambda: b"\xff\xfe\xfd", 422, "isn't JSON"),
        (lambda: b'{"a": "\\ud800"}', 422, "isn't JSON"),
        (lambda: b"PK\x03\x04", 422, "zip file"),
        (lambda: [], 422, "no format_version"),
        (lambda: {**HEAD, "format_version": True}, 422, "no format_version"),
        (lambda: {"format_version": 7}, 422, "in format 7, and this server reads format 1"),
        (lambda: {**HEAD, "kind": "character"}, 422, "holds a character. Import it on a campaign's Files page"),
        (lambda: {**HEAD, "game": "chess"}, 422, "the game “chess”"),
        (lambda: b" " * (MAX_BYTES + 1), 413, "over 30 MB"),
        (lambda: b"[" + b"[]," * 2_000_000 + b"[]]", 413, "3,000,000 values"),
        (lambda: b"[" * 100_000, 413, "nested too deeply"),
        (lambda: {**HEAD, "people": [{"id": "a"}] * (MAX_ROWS + 1)}, 413, "At people: Keep this to 20000"),
        (lambda: {**HEAD, "people": [{"id": "a", "name": "x" * 121}]}, 422, r"people\[0\].name: Keep this to 120"),
        (lambda: {**HEAD, "people": [{"id": "a"}] * 2}, 422, "The id, a, is there twice"),
        (lambda: {**HEAD, "notes": [{"id": n, "session": 1} for n in "ab"]}, 422, "session in notes, 1"),
        (lambda: {**HEAD, "log": [{"text": "x", "created": "0001-01-01T00:00:00+09:00"}]}, 422, "years 1970"),
        (lambda: {**HEAD, "campaign": {"id": "c", "name": "x", "session": 10**9}}, 422, "9999 or less"),
        (lambda: {**HEAD, "homebrew": {"moves": [{"id": "a/b/c"}]}}, 422, "In its homebrew, a/b/c.name"),
        (lambda: with_sheet(details=nested(40)), 422, "nested 32 deep"),
        (lambda: with_sheet(level=5000), 422, "sheet of Hero is faulty: Keep its level"),
        (lambda: with_sheet(moves={str(n): {} for n in range(301)}), 422, "300 moves"),
        (lambda: with_sheet(moves={str(n): {} for n in range(2001)}), 413, "2,000 moves"),
        (lambda: with_sheet(xp="99999999999"), 422, "Keep each number"),
        (lambda: with_sheet(spare_picks=10**6), 422, "spare picks"),
        (lambda: with_sheet(details={"eyes": "\x00"}), 422, "NUL"),
        (lambda: with_sheet(stability=3), 422, "at stability: There is no such field"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(db, file, status, words):
    with pytest.raises(Refusal, match=words) as refused:
        restore(file())
    assert refused.value.status == status


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_opens(db, encoding):
    file = json.dumps({**HEAD, "campaign": {"id": "c", "name": "Ночь"}}, ensure_ascii=False, indent=2)
    assert restore(file.encode(encoding))[0].campaign.name == "Ночь"


def test_what_is_left_out_is_listed(db):
    lost = {"id": "a/b/lost", "name": "Lost", "buttons": [{"text": "Go", "do": [{"do": "gain", "pool": "nowhere"}]}]}
    blank = {"id": "umf/ghost/possession", "words": [{"at": "name", "text": "x" * 600}]}
    file = {
        **HEAD,
        "weather": [],
        "campaign": {**HEAD["campaign"], "house_rules": {"closed_paths": 3}},
        "homebrew": {"moves": [lost], "vehicles": [], "wordings": [blank]},
        "people": [{"id": "a", "name": "Anna", "age": 3}, HERO],
        "portraits": [{"person": "a", "webp": b64encode(picture()).decode()}],
        "secrets": [{"id": "s", "person": "gone", "text": "x"}],
        "threads": [{"id": "t", "text": "x", "about": "gone"}],
    }
    gm, skipped = restore(file)
    assert skipped == [
        "The unknown field weather.",
        "The unknown field people.age.",
        "Homebrew of the unknown kind “vehicles”.",
        "The homebrew rule a/b/lost: there is no pool “nowhere”.",
        "The homebrew rule umf/ghost/possession: String should have at most 500 characters.",
        "A character with no sheet.",
        "A portrait that isn't one of UMF's own.",
        "A link in the threads: its about, gone, isn't in the file.",
        "One of the secrets: its person, gone, isn't in the file.",
        "The house rule “closed_paths”, which isn't one that this game offers.",
    ]
    assert [person.name for person in Subject.objects.visible_to(gm)] == ["Anna"]


def test_a_failure_half_way_stores_nothing(table, monkeypatch):
    file, before = export(table.gm), counts()

    def fail(*_):
        raise DatabaseError("The disk is full.")

    monkeypatch.setattr(archive_actions.seating, "add_seat", fail)
    with pytest.raises(DatabaseError):
        restore(file)
    assert counts() == before


def test_queries_do_not_grow_with_the_rows(db, monkeypatch):
    monkeypatch.setattr(batches, "SMALLEST", 100)

    def queries(people):
        everyone = [{**HERO, "id": f"h{n}"} for n in range(people)]
        file = {**HEAD, "people": everyone, "characters": [{"person": one["id"]} for one in everyone]}
        with CaptureQueriesContext(connection) as made:
            export(restore({**file, "log": [{"text": "x", "person": one["id"]} for one in everyone]})[0])
        return len(made)

    assert queries(2) == queries(20)


def places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from places(value)


def spoil(file, rng):
    """Makes one change of the kind that a person with an editor might."""
    holder, key = rng.choice(list(places({"": file[rng.choice([*file, *["characters", "log"] * 6])]})))
    value = holder[key]
    if isinstance(holder, dict) and rng.random() < 0.4:
        del holder[key]
        holder.update({"odd": value} if rng.random() < 0.5 else {})
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int):
        holder[key] = rng.choice([-999_999, -1, 0, 11, 999, 999_999])
    elif isinstance(value, str):
        holder[key] = rng.choice(["", "odd", "roll", "use", "dice", "great", "a/b/c", "dread", "<{[", "place"])
    else:
        holder[key] = type(value)()


def pages(gm):
    url, here = gm.campaign.url, {"campaign": gm.campaign}
    yield from (url + page for page in ("log", "party", "people", "threads", "missions", "journal", "files"))
    yield from (url + page for page in ("journal/sessions/1", "files/export", "files/vault", "safety/", "settings"))
    yield from (reverse(name, args=[gm.campaign_id]) for name in ("ties", "generators"))
    yield from (f"/api/v1/campaigns/{gm.campaign_id}/{what}" for what in ("log", "characters", "npcs", "threads"))
    yield from (note.url for note in Note.objects.filter(**here))
    yield from (reverse("mission", args=[gm.campaign_id, one.id]) for one in Mission.objects.filter(**here))
    for person in Subject.objects.filter(**here).order_by("created")[:3]:
        yield reverse("person", args=[person.id])
        if person.kind == "character":
            yield from (f"/ch/{person.id}/{page}" for page in ("", "level-up", "build/review"))
    for roll in Entry.objects.filter(**here, kind="roll", subject__kind="character")[:3]:
        yield f"/ch/{roll.subject_id}/roll?entry={roll.id}"
    yield url


@pytest.mark.extended
@pytest.mark.parametrize("rounds", [1, pytest.param(12, marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", DRAWN_APART)
def test_no_file_that_is_accepted_breaks_a_page(db, program_of, game, rounds):
    """Damage piles up for as long as the file is still accepted. Then every page is opened."""
    sound = export(played(game, turns=8).gm)
    for seed in range(rounds):
        rng, text, accepted = Random(seed), sound, 0
        for _ in range(80):
            spoil(file := json.loads(text), rng)
            try:
                read(CampaignFile, json.dumps(file).encode())
            except Refusal:
                continue
            text, accepted = json.dumps(file).encode(), accepted + 1
        assert accepted > 20
        gm, _ = restore(text)
        client = program_of(gm)
        for path in pages(gm):
            assert client.get(path).status_code < 500, path
        assert program_of(cast.teammate(gm.campaign)).get(f"{gm.campaign.url}party").status_code == 200


def odd_sheet(game):
    """Every id on it points at nothing, and every number is far out."""
    far, move = 999_999, {"umf": "umf/ghost/poltergeist", "kult": "kult/player/endure-injury"}[game]
    own = {
        "umf": {"scores": {"odd": 3}, "background": "a/b", "damage": far, "debilities": {"odd": True}}
        | {"edges": {"odd": "odd", "1": ""}, "adjustments": {"odd": 1, "max_hp": -far, "max_load": -far}},
        "kult": {"attributes": {"odd": 1, "soul": far}, "stability": -far}
        | {"threats": {"a/b": {"move": "odd"}, "c": {"move": move, "harm": -far, "modifier": far}}}
        | {"wounds": {str(n): {"severity": "critical"} for n in range(9)}, "relations": {"": {"name": ""}}}
        | {"advancements": {"a": {"option": "odd", "text": ""}}},
    }
    return own[game] | {
        **{"playbook": "odd", "level": 99, "xp": far, "ready": True, "question": "odd", "forward": -far},
        **{name: {"odd": far, "": 1, "a/b c": 2} for name in ("pools", "gm_pools")},
        **{name: {"odd": True} for name in ("states", "lost")},
        **{name: {"odd": "", "": "x"} for name in ("details", "move_notes")},
        **{name: {"a/b": {"name": "", "level": -far}} for name in ("own_spells", "casting")},
        "moves": {"odd": {"level": -far}, move: {"level": 0}},
        "choices": {"odd": ["odd"], "umf/basic/manifest-power:manifest": ["odd"]},
        "boons": {"a/b": {"kind": "ongoing", "amount": far, "label": "", "moves": ["odd"], "paths": ["odd"]}},
        "gear": {"a/b": {"name": "", "move": "odd", "tags": ["", "hand"], "max_ammo": -1, "max_uses": far}},
        "lines": {"a/b": {"list": "odd", "text": ""}, "": {"list": "talents", "text": ""}},
        "cards": {"a": {"move": "odd", "text": ""}, "b": {"move": move, "text": "", "hook": "odd"}},
    }


@pytest.mark.extended
@pytest.mark.parametrize("game", DRAWN_APART)
def test_a_sheet_of_unknown_ids_opens_and_rolls(db, program_of, game):
    file = {**with_sheet(**odd_sheet(game)), "game": game}
    block = {"ratings": {"odd": 999, "Combat": -5}, "moves": {"odd": True}}
    for name, odd in {"fits": block, "unfit": {"ratings": 3, "odd": []}}.items():
        file["people"] = [*file["people"], {"id": name}]
        file["profiles"] = [*file.get("profiles", ()), {"person": name, "in_scene": True, "stat_block": odd}]
    gm, _ = restore(file)
    client, (hero,) = program_of(gm), party(gm)
    folders = (f"{GAMES[game].templates}/drawers", "sheet/drawers")
    drawers = [file.stem for folder in folders for file in (site.ASSETS / "templates" / folder).glob("*.html")]
    own = (*(f"open/{name}?key=a/b" for name in drawers), *(f"build/{step.id}" for step in hero.game.build_steps))
    for path in (*pages(gm), *(f"/ch/{hero.id}/{page}" for page in (*own, "add-move", "sheet.pdf"))):
        assert client.get(path).status_code < 500, path
    assert act(gm, hero.id, "roll", stat=next(iter(hero.game.stats))).kind == "roll"
    for kind in ("escape", "end_bonus", "drop_gear", "dismiss_card"):
        if kind in hero.game.actions:
            assert act(gm, hero.id, kind, key="a" if kind == "dismiss_card" else "a/b").text
    assert restore(export(gm))[1] == []
