"""A campaign's quota, and the floor of free disk."""

from datetime import timedelta
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.models import Attachment, Campaign, Entry, Handout, Map, Note, NoteVersion, Picture, PictureFile
from campaigns.quota import check_room
from campaigns.space.clearing import erase_now
from campaigns.space.measuring import follow_sizes, measure, usage_of
from campaigns.web.heavy_routes import TAKES_PICTURES
from rules.common.refusal import Refusal
from rules.common.sizes import GB, KB, MB, parse_size, size_text
from tests.campaigns.city.verbs import add_map
from tests.campaigns.people.verbs import add, picture
from tests.campaigns.pictures.verbs import add_handout
from tests.exchange.archive.tables import export
from tests.exchange.archive.zips import archive, attach, bring_back, noise
from tests.support import cast
from tests.support.cast import act, do

HTMX = {"HX-Request": "true"}


def fresh(campaign):
    return Campaign.objects.get(pk=campaign.pk)


def picture_bytes():
    return sum(len(webp) for webp in PictureFile.objects.values_list("webp", flat=True))


def clear(client, campaign, until=None):
    return client.post(f"{campaign.url}space/clear", {"until": (until or timezone.now()).isoformat()}, headers=HTMX)


@pytest.mark.parametrize(("text", "count"), [("5GB", 5 * GB), (" 1.5 gib", 3 * GB // 2), ("500m", 500 * MB), ("0", 0)])
def test_a_size_is_read_as_people_write_it(text, count):
    assert parse_size(text) == parse_size(size_text(count)) == count


@pytest.mark.parametrize("text", ["5", "1,5GB", "-1GB", "lots"])
def test_an_ambiguous_size_is_refused(text):
    with pytest.raises(ValueError, match="Not a size"):
        parse_size(text)


def test_pictures_texts_versions_and_the_log_all_count_in_bytes(gm, owner, stranger, campaign):
    note = do(gm, "add_note", title="Long", text="é" * 10_000).data["note"]
    do(gm, "edit_note", note=note, text="x" * 5000)
    do(gm, "whisper", text="y" * 400, to="all")
    attach(owner, noise(Random(1), (200, 100)))
    do(stranger, "add_note", title="Theirs", text="z" * 50_000)
    usage = usage_of(campaign)
    assert usage.pictures == picture_bytes() > 10 * KB
    assert 5000 < usage.texts < 8000 and 400 < usage.log < 3000
    # The first text is in a version and in two undo records, where JSON may spell each letter in six bytes.
    assert 65_000 < usage.history < 150_000


def test_the_size_follows_the_log_from_above_and_is_measured_afresh_each_hour(gm, owner, campaign):
    measure(campaign)
    for change in (
        lambda: do(gm, "add_note", title="Long", text="x" * 50_000),
        lambda: attach(owner, noise(Random(1), (300, 300))),
        lambda: do(gm, "set_portrait", subject=add(gm, "Anna").id, image=noise(Random(2), (300, 300))),
    ):
        before = fresh(campaign).size
        change()
        follow_sizes()
        assert fresh(campaign).size > before + 40 * KB
    assert sum(usage_of(campaign)) <= fresh(campaign).size < 2 * sum(usage_of(campaign))
    Campaign.objects.update(measured_at=timezone.now() - timedelta(hours=2))
    do(gm, "add_thread", text="More")
    follow_sizes()
    assert fresh(campaign).size == sum(usage_of(campaign))


def test_someone_who_saves_a_long_note_again_and_again_is_stopped_and_play_goes_on(gm, owner, settings, gm_client):
    settings.CAMPAIGN_QUOTA, hero, campaign = 2 * MB, cast.make(owner), gm.campaign
    note, warned = do(owner, "add_note", title="Spam").data["note"], []
    with pytest.raises(Refusal, match="2 MB that a campaign may hold") as refused:
        for number in range(100):
            do(owner, "edit_note", note=note, text=f"{number} " * 15_000)
            follow_sizes()
            warned.append(fresh(campaign).is_nearly_full)
    assert refused.value.status == 413 and not warned[0] and warned[-2]
    assert 2 * MB <= sum(usage_of(campaign)) < 2.2 * MB
    assert "This campaign is full" in gm_client.get(campaign.url).text

    do(gm, "start_session")
    roll = act(owner, hero, "roll", move="umf/basic/defy-danger", stat="wis")
    do(owner, "undo", entry=roll.id)
    do(gm, "end_session", answers=[True] * 3)
    assert bring_back(archive(gm))[0].campaign.size < MB
    do(gm, "delete_note", note=note)

    assert clear(gm_client, campaign).status_code == 200
    assert fresh(campaign).size < 100 * KB and "Make room" not in gm_client.get(campaign.url).text
    do(owner, "add_note", title="Room again", text="x" * 50_000)


def test_far_past_the_quota_only_play_gets_through(gm, owner, campaign):
    Campaign.objects.update(size=6 * GB)
    hero, *_ = [cast.make(owner, name=f"Hero {number}") for number in range(8)]
    do(gm, "start_session")
    do(gm, "end_session", answers=[True] * 3)
    act(owner, hero, "heal", amount=-1)
    act(owner, hero, "roll", move="umf/basic/defy-danger", stat="wis")
    do(owner, "pause")
    with pytest.raises(Refusal, match="too long"):
        do(owner, "add_note", title="Spam", text="x" * 5000)


def test_an_idle_campaign_is_no_longer_full_once_its_history_has_expired(gm, campaign):
    measure(campaign)
    Campaign.objects.update(size=5 * GB, measured_at=timezone.now() - timedelta(hours=2))
    follow_sizes()
    assert fresh(campaign).size == sum(usage_of(campaign))


def test_erasing_an_idle_campaign_takes_the_pictures_that_only_its_undo_kept(gm, campaign):
    do(gm, "delete_handout", handout=add_handout(gm, "Gone").id)
    Campaign.objects.update(active_at=timezone.now() - timedelta(days=5))
    Picture.objects.update(needed_at=timezone.now() - timedelta(days=1))
    erase_now(fresh(campaign))
    assert not Picture.objects.exists()


def test_the_files_page_says_beforehand_that_there_is_no_room_for_an_archive(campaign, gm_client):
    for size, status in ((0, 200), (2**60, 409)):
        Campaign.objects.update(size=size)
        assert gm_client.get(f"{campaign.url}files/archive").status_code == status
        assert ("no room to put an archive" in gm_client.get(f"{campaign.url}files").text) == (status == 409)


def test_only_the_gm_is_warned_and_neither_a_tap_nor_a_page_pays_a_query(gm, owner, campaign, gm_client, owner_client):
    hero = cast.make(owner)

    def look(size):
        Campaign.objects.update(size=size)
        with CaptureQueriesContext(connection) as queries:
            act(owner, hero, "heal", amount=-1)
            pages = [gm_client.get(campaign.url), gm_client.get(f"{campaign.url}log"), owner_client.get(f"/ch/{hero}/")]
        return len(queries), ["#space" in page.text for page in pages]

    look(0)
    count, warned = look(int(3.9 * GB))
    assert warned == [False] * 3
    assert look(4 * GB) == look(5 * GB) == (count, [True, True, False])


def uploads(gm, client, program):
    """The replies to a file sent by each way that there is into a campaign."""
    url, api = gm.campaign.url, f"/api/v1/campaigns/{gm.campaign_id}"
    anna, handout = add(gm, "Anna").id, Handout.objects.get().id
    scene = do(gm, "add_scene", name="Dusk").data["scene"]
    pages = [
        f"{url}{end}" for end in ("handouts/upload", f"handouts/{handout}/upload", "maps/upload", "editor/pictures")
    ]
    pages += [f"/pictures/campaign/{gm.campaign_id}/new", f"/people/{anna}/portrait/new"]
    for page in pages:
        files = {name: SimpleUploadedFile("a.png", picture((9, 9))) for name in ("file", "image")}
        yield client.post(page, files, headers=HTMX)
    for path in (f"{api}/handouts?title=A", f"{api}/maps?name=A", f"{api}/attachments?filename=a.png"):
        yield program.post(path, picture((9, 9)), "image/png")
    replaced = [f"scenes/{scene}/picture", f"maps/{Map.objects.get().id}/picture", f"handouts/{handout}/pages"]
    replaced += [f"dossiers/{anna}/picture", f"dossiers/{anna}/portrait", f"campaigns/{gm.campaign_id}/cover"]
    for path in replaced:
        yield program.put(f"/api/v1/{path}", picture((9, 9)), "image/png")
    yield program.post(f"{api}/npcs/import", b"Name\nOtto", "text/csv")
    yield program.post(f"{api}/characters/import", export(gm, cast.make(gm)), "application/json")


@pytest.mark.parametrize("short_of", ["quota", "disk"])
def test_every_upload_is_refused_without_room_and_play_goes_on(gm, gm_client, program_of, client, settings, short_of):
    add_handout(gm, "Card")
    add_map(gm, "Docks", Picture.objects.get().id)
    sent = archive(gm)
    if short_of == "quota":
        Campaign.objects.update(size=5 * GB)
    else:
        settings.DISK_FLOOR = 2**60
        assert client.post("/api/v1/campaigns/import", sent, "application/zip").status_code == 413
    for reply in uploads(gm, gm_client, program_of(gm)):
        words = "no room for that" if short_of == "quota" else "disk is nearly full"
        assert (reply.status_code, words in reply.text) == (413, True), reply.request["PATH_INFO"]
        assert TAKES_PICTURES.fullmatch(reply.request["PATH_INFO"]) or reply.request["PATH_INFO"].endswith("/import")
    assert Picture.objects.count() == 1
    assert cast.post(gm_client, gm.campaign, "add_thread", text="We play on.").status_code == 200


def test_an_upload_counts_at_once_and_an_estimate_alone_refuses_nobody(gm, owner, campaign, settings):
    do(gm, "edit_note", note=do(gm, "add_note", title="Long", text="x" * 20_000).data["note"], text="Short")
    attach(owner, noise(Random(1), (400, 400)))
    settings.CAMPAIGN_QUOTA = sum(usage_of(campaign)) + KB
    check_room(fresh(campaign), KB)
    with pytest.raises(Refusal, match="no room"):
        check_room(fresh(campaign), KB + 1)


def test_clearing_the_history_takes_only_what_the_gm_was_shown(gm, owner, campaign, gm_client):
    do(gm, "delete_handout", handout=add_handout(gm, "Gone").id)
    shown = attach(owner, picture((50, 50)))
    attach(owner, picture((51, 50)))
    Attachment.objects.update(created=timezone.now() - timedelta(hours=2))
    typing = attach(owner, picture((52, 50)))
    note = do(owner, "add_note", title="Sketch", text="First").data["note"]
    do(gm, "edit_note", note=note, text=shown)
    drawn = gm_client.get(f"{campaign.url}space", headers=HTMX).text
    assert f"<b>{size_text(sum(usage_of(campaign)))}</b> of 5 GB" in drawn and NoteVersion.objects.exists()
    until, later = timezone.now(), do(owner, "add_thread", text="Since then")
    for _ in range(2):
        clear(gm_client, campaign, until)
    assert list(Entry.objects.filter(undo__isnull=False)) == [later] and not NoteVersion.objects.exists()
    assert {f"![[{one.name}]]" for one in Attachment.objects.all()} == {shown, typing}
    assert sorted(Picture.objects.values_list("width", flat=True)) == [50, 52] and Note.objects.get().text == shown
