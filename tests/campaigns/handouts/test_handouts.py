"""Handouts, from the file that the GM sends to the player who is shown it."""

import json
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pypdf import PdfWriter

from campaigns.deleted.queries import deletions_for
from campaigns.handouts.queries import handouts_for
from campaigns.models import Entry, Handout, Picture
from campaigns.pictures import intake
from exchange.archive.actions import import_campaign
from exchange.archive.format import CampaignFile
from exchange.archive.parsing.parse import read
from table.search.queries import find
from tests.campaigns.people.verbs import picture
from tests.campaigns.pictures.verbs import add_handout, decoded, give_picture, pdf
from tests.exchange.archive.tables import export
from tests.support import cast
from tests.support.cast import do


@pytest.fixture
def upload(gm_client, campaign):
    def send(data, name="card.png", key="", to=f"/c/{campaign.id}/handouts"):
        headers = {"HX-Request": "true", "Idempotency-Key": key}
        return gm_client.post(f"{to}/upload", {"file": SimpleUploadedFile(name, data)}, headers=headers)

    return send


@pytest.fixture
def hero(owner):
    return cast.make(owner)


def locked_pdf():
    writer, output = PdfWriter(clone_from=BytesIO(pdf("red"))), BytesIO()
    writer.encrypt("sesame")
    writer.write(output)
    return output.getvalue()


@pytest.mark.parametrize(
    ("name", "title"),
    [("morgue_card.v2.PNG", "morgue card.v2"), ("image.png", "A handout"), ("<b>Żółć 🎲.txt", "<b>Żółć 🎲")],
)
def test_a_file_is_named_after_itself_and_starts_as_the_gms(name, title, upload, gm_client):
    reply = upload(picture(), name).json()
    handout = Handout.objects.get()
    assert (handout.title, handout.known_to) == (title, "gm")
    drawer = gm_client.get(reply["next"]).text
    assert "Show to" in drawer and "<b>Ż" not in drawer


def test_a_repeated_upload_counts_once(upload):
    assert upload(picture(), key="one").json() == upload(picture(), key="one").json()
    assert Handout.objects.count() == 1


@pytest.mark.extended
def test_a_pdf_becomes_its_pages_in_order(upload, gm_client):
    colours = [(20 * page, 0, 200) for page in range(11)]
    assert upload(b"\xef\xbb\xbf" + pdf(*colours, size=(8, 80)), "case.pdf").status_code == 200
    pages = [decoded(gm_client.get(page.picture_url)) for page in Handout.objects.get().pages]
    assert {page.size for page in pages} == {(205, 2048)}
    assert [page.getpixel((100, 100))[0] for page in pages] == pytest.approx([red for red, _, _ in colours], abs=6)


def slowly(*values):
    return pytest.param(*values, marks=pytest.mark.extended)


@pytest.mark.parametrize(
    ("make", "status", "words"),
    [
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", 422, "HEIC photo, which we can't read. Export it as a JPEG"),
        (lambda: b"PK\3\4 a document", 422, "Use a JPEG, PNG, WebP, GIF or PDF."),
        (lambda: b"", 422, "isn't a picture"),
        (lambda: picture((300, 300), "JPEG")[:-400], 422, "damaged or cut short"),
        (lambda: picture((100_000, 1)), 413, "Scale it down to 4,000 a side. A side may have 30,000."),
        (lambda: picture() + bytes(25 * 2**20), 413, "over 25 MB"),
        slowly(lambda: picture((900, 900))[:-900], 422, "damaged or cut short"),
        slowly(lambda: pdf("red")[:400], 422, "damaged or cut short"),
        slowly(locked_pdf, 422, "locked with a password"),
        slowly(lambda: pdf(*["red"] * 51), 413, "more than 50 pages"),
    ],
)
def test_a_bad_file_is_told_what_to_do_and_leaves_nothing(make, status, words, upload):
    refused = upload(make())
    assert refused.status_code == status and words in refused.json()["error"]["message"]
    assert not Handout.objects.exists() and not Picture.objects.exists()


def test_a_file_that_passes_the_bound_on_memory_is_stopped(upload, monkeypatch):
    monkeypatch.setattr(intake, "_MEMORY", 2**20)
    assert "too much memory" in upload(pdf("red")).json()["error"]["message"]


def test_only_those_who_know_get_any_part_of_it(gm, owner, teammate, hero, owner_client, teammate_client):
    card = add_handout(gm, "The morgue card", pages=2, description="Frozen through")
    paths = [card.url, f"{card.url}/copy", *(page.picture_url for page in card.pages)]

    def reach(seat, client):
        kept = client.get(f"/c/{gm.campaign_id}/handouts/to-keep").json()["handouts"]
        seat.campaign.refresh_from_db()
        found = [hit for hit in find(seat, "frozen through") if hit.kind == "handout"]
        return {bool(kept), bool(found), *(client.get(path).status_code == 200 for path in paths)}

    assert reach(owner, owner_client) == {False}
    do(gm, "reveal", id=card.id, to=[hero])
    assert (reach(owner, owner_client), reach(teammate, teammate_client)) == ({True}, {False})
    assert 'alt="Frozen through"' in owner_client.get(card.url).text
    told = do(owner, "tell_others", id=card.id)
    assert reach(teammate, teammate_client) == {True}
    do(gm, "undo", entry=told.id)
    assert reach(teammate, teammate_client) == {False}


def test_a_players_shelf_is_in_the_order_of_showing(gm, owner):
    first, second = add_handout(gm, "First", pages=0), add_handout(gm, "Second", pages=0)
    for handout in (second, first):
        do(gm, "reveal", id=handout.id, to="all")
    assert (handouts_for(owner), handouts_for(gm)) == ([first, second], [second, first])


def test_a_deleted_handout_comes_back_whole(gm, hero, owner_client):
    card = add_handout(gm, "The morgue card", pages=3)
    do(gm, "reveal", id=card.id, to=[hero])
    do(gm, "delete_handout", handout=card.id)
    assert owner_client.get(card.picture_url).status_code == 404
    (deletion,) = deletions_for(gm).items
    assert deletion.what == "The morgue card"
    do(gm, "undo", entry=deletion.entry.id)
    assert [decoded(owner_client.get(page.picture_url)).width for page in card.pages] == [40, 41, 42]


def test_a_new_file_takes_the_place_of_every_page_until_it_is_undone(gm, upload, owner_client):
    card = add_handout(gm, "The morgue card", pages=3)
    do(gm, "reveal", id=card.id, to="all")
    old = [page.picture_url for page in card.pages]
    upload(picture((9, 9)), to=card.url)
    assert [decoded(owner_client.get(page.picture_url)).width for page in Handout.objects.get().pages] == [9]
    assert {owner_client.get(path).status_code for path in old} == {404}
    assert deletions_for(gm).items == []
    do(gm, "undo", entry=Entry.objects.filter(kind="handout").latest("seq").id)
    assert [page.picture_url for page in Handout.objects.get().pages] == old


def test_an_export_keeps_the_words_and_names_each_picture_that_it_leaves(gm, owner):
    give_picture(gm, gm.campaign)
    add_handout(gm, "The morgue card", description="Frozen through")
    do(gm, "reveal", id=do(gm, "write_handout", title="A letter", text="Dear Hero").data["thing"], to="all")
    owner.campaign.refresh_from_db()
    assert json.loads(export(owner))["left_out"] == ["the cover"]
    file, skipped = read(CampaignFile, export(gm))
    assert [line.partition(": ")[2] for line in skipped] == ["the cover.", "the handout “The morgue card”."]
    arrived = [(one.title, one.words, one.known_to) for one in handouts_for(import_campaign(file))]
    assert arrived == [("A letter", "Dear Hero", "all"), ("The morgue card", "Frozen through", "gm")]


def test_the_api_takes_bytes_and_gives_pages_that_the_same_key_opens(gm, owner, hero, program_of):
    gms, players = program_of(gm), program_of(owner)
    listed, sent = f"/api/v1/campaigns/{gm.campaign_id}/handouts", picture((60, 20))
    assert gms.post(listed, sent, content_type="image/png").json()["error"]["field"] == "title"
    made = gms.post(f"{listed}?title=Map", sent, content_type="application/x-www-form-urlencoded")
    (page,), own = made.json()["pages"], f"/api/v1/handouts/{made.json()['id']}"
    assert (made.status_code, made.json()["known_to"], page["width"], page["height"]) == (201, "gm", 60, 20)
    assert (players.get(page["url"]).status_code, players.get(listed).json()["items"]) == (404, [])
    do(gm, "reveal", id=made.json()["id"], to=[hero])
    assert gms.patch(own, {"description": "Tunnels"}, content_type="application/json").json()["title"] == "Map"
    assert decoded(players.get(page["url"])).size == (60, 20)
    assert players.get(own).json()["description"] == "Tunnels" and "known_to" not in players.get(own).json()
    assert (gms.delete(own).status_code, gms.get(page["url"]).status_code) == (204, 404)
