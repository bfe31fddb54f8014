"""Archives that were damaged, repacked, edited or made to mislead."""

import json
import struct
import tracemalloc
from io import BytesIO
from random import Random

import pytest
from django.db import DatabaseError
from PIL import Image

from campaigns.models import Campaign, Entry, Handout, Note, Picture, PictureFile, Portrait
from campaigns.pictures.intake import take_picture
from exchange.archive import actions
from exchange.archive.zipped.format import HEAD
from rules.common.refusal import Refusal
from tests.campaigns.people.verbs import add, picture
from tests.campaigns.pictures.verbs import add_handout
from tests.exchange.archive import test_bad_files
from tests.exchange.archive.tables import restore
from tests.exchange.archive.test_bad_files import counts
from tests.exchange.archive.zips import archive, bring_back, noise, packed, unpacked
from tests.support.cast import do

pytestmark = pytest.mark.sqlite

SMALL = {HEAD: json.dumps(test_bad_files.HEAD)}


def with_handout(data):
    handout = {"id": "h", "title": "Card", "picture": "pictures/card.webp"}
    return {**SMALL, "lists/handouts.jsonl": json.dumps(handout), **({"pictures/card.webp": data} if data else {})}


@pytest.fixture
def files(gm):
    """An archive, unpacked, whose picture this server doesn't have."""
    add_handout(gm, "Card")
    do(gm, "set_portrait", subject=add(gm, "Zoë").id, image=picture())
    do(gm, "add_note", title="Diary", text="Café\nau lait")
    found = unpacked(archive(gm))
    Picture.objects.all().delete()
    Entry.objects.update(undo=None)
    return found


def with_last_field(data, offset, form, value):
    changed = bytearray(data)
    struct.pack_into(form, changed, data.rindex(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def test_a_bad_archive_is_refused_with_the_reason_and_nothing_is_stored(files, client):
    whole, before = packed(files), counts()
    log = files["lists/log.jsonl"]
    for data, status, reason in [
        (whole[: len(whole) // 2], 422, "cut short"),
        (with_last_field(whole, 24, "<I", 10), 422, "lies about its size"),
        (with_last_field(whole, 8, "<H", 1), 422, "locked"),
        (packed({**files, "../../evil.webp": b"x"}), 422, "escapes its folder"),
        (packed({"Notes/a.md": b"x"}), 422, "isn't a campaign's archive"),
        (packed({name: one for name, one in files.items() if "notes" not in name}), 422, "lacks lists/notes.jsonl"),
        (packed({**files, "lists/log.jsonl": log + b'{"text": "cu'}), 422, "of lists/log.jsonl isn't JSON"),
        (packed({**files, "lists/log.jsonl": b'{"text": 5}'}), 422, "At log[0].text"),
        (packed({**files, "lists/characters.jsonl": b"\n" * 101}), 413, "to 100 lines"),
        (packed({**files, "lists/notes.jsonl": files["lists/notes.jsonl"] * 2}), 422, "is there twice"),
        (packed({**files, HEAD: b'{"format_version": 7}'}), 422, "in format 7"),
    ]:
        reply = client.post("/api/v1/campaigns/import", data, "application/zip")
        assert (reply.status_code, reason in reply.json()["error"]["message"]) == (status, True), reply.json()
        assert counts() == before


@pytest.mark.parametrize("size", [40 * 2**20, 2**20])
def test_an_archive_past_the_quota_is_refused_and_nothing_is_stored(files, settings, size):
    settings.CAMPAIGN_QUOTA, before = 2**19, counts()
    notes = (json.dumps({"id": f"n{number}", "text": "x" * 2**16}) for number in range(size // 2**16))
    with pytest.raises(Refusal, match="unpacks to 40 MB" if size > 2**20 else "more than the 512 KB") as refused:
        bring_back(packed({**files, "lists/notes.jsonl": "\n".join(notes)}))
    assert (refused.value.status, counts()) == (413, before)


def test_a_failure_half_way_takes_its_own_pictures_and_no_others(files, monkeypatch):
    def fail(*_):
        raise DatabaseError("The disk is full.")

    on_its_way = take_picture(picture((77, 30)), None)
    before = counts()
    monkeypatch.setattr(actions.seating, "add_seat", fail)
    for sent in (files, with_handout(bytes(on_its_way.files.get().webp))):
        with pytest.raises(DatabaseError):
            bring_back(packed(sent))
        assert counts() == before


@pytest.mark.parametrize("system", ["macOS", "Windows"])
def test_one_that_was_unpacked_and_zipped_again_opens(files, system):
    if system == "macOS":
        again = {"Nuit Ame\u0301ricaine/": b"", "Nuit Ame\u0301ricaine/.DS_Store": b"x"}
        again |= {f"Nuit Ame\u0301ricaine/{name}": one for name, one in files.items()}
        again |= {f"__MACOSX/Nuit Ame\u0301ricaine/._{HEAD}": b"\0\5\26\7"}
    else:
        # Notepad has saved two of its files.
        saved = {
            name: b"\xef\xbb\xbf" + files[name].replace(b"\n", b"\r\n") + b"\r\n"
            for name in (HEAD, "lists/notes.jsonl")
        }
        again = {"Out\\Night\\" + name.replace("/", "\\"): one for name, one in (files | saved).items()}
        again["Out\\Night\\pictures\\Thumbs.db"] = b"x"
    copy, skipped = bring_back(packed(again))
    here = {"campaign": copy.campaign}
    assert (skipped, Note.objects.get(**here).text) == ([], "Café\nau lait")
    assert Handout.objects.get(**here).picture.width == 40 and Portrait.objects.filter(**here).exists()


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (lambda: b"<svg onload='alert(1)'/>", "isn't a picture"),
        (lambda: picture(format="WEBP")[:30], "damaged"),
        (lambda: picture((31_000, 1)), "too many pixels"),
        (lambda: b"%PDF-1.4", "isn't a picture"),
        (lambda: None, "its picture, pictures/card.webp, isn't in the file"),
    ],
)
def test_a_bad_picture_is_listed_and_its_handout_arrives_without_it(db, data, reason):
    _, [skipped] = bring_back(packed(with_handout(data())))
    assert reason in skipped and "pictures/card.webp" in skipped
    assert (Handout.objects.get().picture, Picture.objects.count()) == (None, 0)


@pytest.mark.parametrize(
    "data",
    [
        lambda: picture(format="WEBP") + b"SMUGGLED",
        lambda: picture(format="WEBP", xmp=b"SMUGGLED"),
        lambda: picture(format="JPEG", comment=b"SMUGGLED"),
        lambda: picture((5000, 8), format="WEBP"),
    ],
)
def test_a_picture_that_we_could_not_have_made_is_made_afresh(db, data):
    assert bring_back(packed(with_handout(data())))[1] == []
    for webp in map(bytes, PictureFile.objects.values_list("webp", flat=True)):
        stored = Image.open(BytesIO(webp))
        assert b"SMUGGLED" not in webp and stored.format == "WEBP" and stored.width <= 4096
    assert Handout.objects.get().picture


def test_naming_another_campaigns_picture_does_not_get_it(db):
    theirs = take_picture(noise(Random(1), (30, 30)), None).id
    path, handout = f"pictures/{theirs}.webp", {"id": "h", "title": "Card"}
    for named, more in ((path, {}), (path, {path: picture()})):
        head = json.dumps({**test_bad_files.HEAD, "cover": named})
        bring_back(packed({HEAD: head, "lists/handouts.jsonl": json.dumps({**handout, "picture": named}), **more}))
    restore({**test_bad_files.HEAD, "cover": theirs, "handouts": [{**handout, "picture": theirs}]})
    assert Handout.objects.count() == 3
    assert not Handout.objects.filter(picture=theirs).exists() and not Campaign.objects.filter(cover=theirs).exists()


def test_a_stray_file_and_a_swapped_portrait_are_listed(files):
    portrait = next(name for name in files if name.startswith("portraits/"))
    assert bring_back(packed({**files, portrait: picture(), "lists/boats.jsonl": b"{}"}))[1] == [
        "A portrait that isn't one of UMF's own.",
        "The file “lists/boats.jsonl”, which nothing in the archive uses.",
    ]


@pytest.mark.extended
def test_long_texts_are_never_all_in_memory_either_way(db):
    """It is also twice what a JSON export may hold."""
    size, text = 60 * 2**20, "x" * 50_000
    notes = "\n".join(json.dumps({"id": f"n{number}", "text": text}) for number in range(size // len(text)))
    data = packed({**SMALL, "lists/notes.jsonl": notes})
    archive(bring_back(packed(SMALL))[0])
    tracemalloc.start()
    try:
        again = archive(bring_back(data)[0])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(unpacked(again)["lists/notes.jsonl"]) > size - len(text) and peak < size * 2 / 3
