"""A picture is stored once, seen only through its row, and forgotten when nothing can show it."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from campaigns.deleted.queries import deletions_for
from campaigns.jobs.purges import erase
from campaigns.models import Entry, Picture, PictureFile
from campaigns.pictures import intake
from campaigns.pictures.queries import backdrop
from campaigns.pictures.storage import purge_pictures
from tests.campaigns.people.verbs import add, picture
from tests.campaigns.pictures.verbs import decoded, give_picture
from tests.support.cast import do


@pytest.fixture
def pier(gm):
    return add(gm, "The Pier", kind="place")


def test_an_upload_is_served_at_the_size_asked_for(gm_client, owner_client, campaign):
    form = {"file": SimpleUploadedFile("cover.png", picture((1300, 130)))}
    sent = gm_client.post(f"/pictures/campaign/{campaign.id}/new", form, headers={"HX-Request": "true"})
    assert sent.status_code == 200
    campaign.refresh_from_db()
    sizes = [decoded(owner_client.get(f"{campaign.picture_url}?w={w}")).size for w in (320, 960, 1920, "", "wide")]
    assert sizes == [(320, 32), (960, 96), (1300, 130), (1300, 130), (1300, 130)]


def test_the_same_picture_is_stored_once_and_never_in_the_log(gm, stranger, pier):
    assert give_picture(gm, pier) == give_picture(gm, gm.campaign) == give_picture(stranger, stranger.campaign)
    assert (Picture.objects.count(), PictureFile.objects.count()) == (1, 1)
    assert "UklGR" not in str(list(Entry.objects.values()))


def test_knowing_its_id_opens_nothing(gm, gm_client, owner_client, stranger, stranger_client, pier):
    secret, street = give_picture(gm, pier), add(gm, "The Street", kind="place", revealed=True)
    give_picture(gm, street, (9, 9))
    theirs = add(stranger, "Elsewhere", kind="place")
    for row in (f"subject/{pier.id}", f"subject/{street.id}", f"campaign/{gm.campaign_id}", f"picture/{secret}"):
        assert owner_client.get(f"/pictures/{row}/{secret}").status_code == 404
    for row in (f"subject/{pier.id}", f"subject/{theirs.id}", f"campaign/{stranger.campaign_id}"):
        assert stranger_client.get(f"/pictures/{row}/{secret}").status_code == 404
    for type in ("set_picture", "remove_picture", "edit_person"):
        fields = {"type": type, "holder": "subject", "row": theirs.id, "subject": theirs.id, "picture": secret}
        stranger_client.post(f"/c/{stranger.campaign_id}/do", fields)
    theirs.refresh_from_db()
    assert theirs.picture_id is None
    assert decoded(gm_client.get(pier.picture_url)).size == (40, 30)


def test_a_cached_picture_goes_when_its_row_is_hidden_again(gm, owner_client):
    street = add(gm, "The Street", kind="place", revealed=True)
    give_picture(gm, street)
    again = {"If-None-Match": owner_client.get(street.picture_url)["ETag"]}
    assert owner_client.get(street.picture_url, headers=again).status_code == 304
    do(gm, "edit_person", subject=street.id, revealed=False)
    assert owner_client.get(street.picture_url, headers=again).status_code == 404


def test_a_hidden_place_lends_its_picture_only_to_the_gm(gm, owner, pier):
    give_picture(gm, pier)
    assert (backdrop(gm, place=pier), backdrop(owner, place=pier)) == (pier, owner.campaign)
    do(gm, "edit_person", subject=pier.id, revealed=True)
    assert backdrop(owner, place=pier) == pier


def test_a_merge_keeps_the_picture_unless_it_was_secret(gm, pier):
    wharf, street = add(gm, "The Wharf", kind="place"), add(gm, "The Street", kind="place", revealed=True)
    kept = give_picture(gm, pier)
    do(gm, "merge_people", subject=pier.id, into=wharf.id)
    wharf.refresh_from_db()
    do(gm, "merge_people", subject=wharf.id, into=street.id)
    street.refresh_from_db()
    assert (wharf.picture_id, street.picture_id) == (kept, None)


def test_a_removed_picture_waits_under_recently_deleted(gm, pier):
    for row in (pier, gm.campaign):
        give_picture(gm, row)
        address = row.picture_url
        for _ in range(2):
            do(gm, "remove_picture", holder=row.picture_holder, row=row.id)
        (deletion,) = deletions_for(gm).items
        do(gm, "undo", entry=deletion.entry.id)
        row.refresh_from_db()
        assert row.picture_url == address


def test_files_are_converted_one_at_a_time_and_outside_any_transaction(gm, program_of, monkeypatch):
    outside, seen, convert = len(connection.atomic_blocks), [], intake._convert

    def watched(*arguments):
        seen.append((len(connection.atomic_blocks), intake._one_at_a_time.locked()))
        convert(*arguments)

    monkeypatch.setattr(intake, "_convert", watched)
    api, sent = f"/api/v1/campaigns/{gm.campaign_id}", {"data": picture(), "content_type": "image/png"}
    assert program_of(gm).post(f"{api}/handouts?title=Map", **sent, headers={"Idempotency-Key": "a"}).status_code == 201
    assert program_of(gm).put(f"{api}/cover", **sent).json()["width"] == 40
    assert seen == [(outside, True)] * 2


def left_after_purge():
    Picture.objects.update(needed_at=timezone.now() - timedelta(days=2))
    purge_pictures()
    assert set(PictureFile.objects.values_list("picture", flat=True)) == set(Picture.objects.in_bulk())
    return set(Picture.objects.in_bulk())


def test_a_picture_stays_for_as_long_as_undo_could_bring_it_back(gm, pier):
    first, second = give_picture(gm, pier, (8, 8)), give_picture(gm, pier, (9, 9))
    old_cover, cover = give_picture(gm, gm.campaign, (10, 10)), give_picture(gm, gm.campaign, (11, 11))
    deletion = do(gm, "delete_person", subject=pier.id)
    assert left_after_purge() == {first, second, old_cover, cover}
    Entry.objects.exclude(pk=deletion.pk).update(undo=None)
    assert left_after_purge() == {second, cover}
    do(gm, "undo", entry=deletion.id)
    pier.refresh_from_db()
    assert pier.picture_id == second


def test_erasing_a_campaign_frees_only_the_pictures_that_no_other_holds(gm, stranger, pier):
    give_picture(gm, pier, (8, 8))
    shared = give_picture(gm, gm.campaign)
    give_picture(stranger, stranger.campaign)
    erase(gm.campaign_id)
    purge_pictures()
    assert Picture.objects.count() == 2, "a new picture may be on its way to a row"
    assert left_after_purge() == {shared}
