from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.models import Portrait
from tests.campaigns.people.verbs import add, picture
from tests.support.cast import do


def upload(client, subject, data):
    form = {"image": SimpleUploadedFile("face.png", data)}
    return client.post(f"/people/{subject.id}/portrait/new", form, headers={"HX-Request": "true"})


def test_a_photo_comes_back_upright_small_and_without_its_metadata(owner_client, teammate_client, hero):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "221B Baker Street"
    photo = picture((2000, 1000), "JPEG", exif=exif, comment="Baker", xmp=b"<x>Baker</x>")
    assert b"Baker" in photo
    assert upload(owner_client, hero, photo).status_code == 200
    response = teammate_client.get(f"/people/{hero.id}/portrait")
    served = Image.open(BytesIO(response.content))
    assert (response["Content-Type"], served.format, served.size) == ("image/webp", "WEBP", (256, 512))
    assert b"Baker" not in response.content
    assert not served.getexif()


@pytest.mark.parametrize(
    ("make", "status", "words"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", 422, "isn't a picture"),
        (lambda: b"", 422, "isn't a picture"),
        (lambda: picture((900, 900))[:200], 422, "damaged"),
        (lambda: picture() + bytes(25 * 2**20), 413, "over 25 MB"),
        (lambda: picture((7300, 7300), mode="1"), 413, "too many pixels"),
    ],
    ids=["svg", "empty", "cut short", "bytes", "pixels"],
)
def test_a_bad_file_gets_a_clear_message_and_the_old_picture_stays(make, status, words, owner_client, hero):
    upload(owner_client, hero, picture())
    old = Portrait.objects.get().id
    response = upload(owner_client, hero, make())
    assert (response.status_code, response.json()["error"]["field"]) == (status, "image")
    assert words in response.json()["error"]["message"]
    assert Portrait.objects.get().id == old


def test_a_teammate_cannot_change_it(teammate_client, hero):
    assert upload(teammate_client, hero, picture()).status_code == 403


def test_a_cached_face_goes_when_its_owner_is_hidden_again(gm, owner_client):
    anna = add(gm, "Anna", revealed=True)
    do(gm, "set_portrait", subject=anna.id, image=picture())
    path = f"/people/{anna.id}/portrait"
    first = owner_client.get(path)
    assert first["Cache-Control"] == "private, no-cache"
    assert owner_client.get(path, headers={"If-None-Match": first["ETag"]}).status_code == 304
    do(gm, "edit_person", subject=anna.id, revealed=False)
    assert owner_client.get(path, headers={"If-None-Match": first["ETag"]}).status_code == 404
