"""An encoding is guessed, named, and can be changed."""

import base64
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.models import Subject
from campaigns.seats import seating
from exchange.importers.decoding import ENCODING_LABELS, decode
from rules.common.refusal import Refusal
from tests.exchange.importers.files import ranger, workbook

SHORT = [
    "Zoë",
    "José\nBjörn\n",
    "Name\nRenée Müller\n",
    "Name,Look\nFrançois,“never” blinks\n",
    "Name;Look\nSøren Ångström;blå frakk\n",
    "- Señor Peña: ¿qué?\n- Old Tom\n",
    "Name,Look\nO’Brien,owes £300 – or €5…\n",
    "Name\tLook\nGroß\tStraße\n",
    "Name\nÞóra\nGuðrún\n",
]
CAST = "Name,Look\nRenée Müller,A café owner\n"


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_short_unicode_and_windows_files_read_as_written(saved_as):
    for text in SHORT:
        read, encoding = decode(text.encode(saved_as))
        assert read == text
        assert encoding == "cp1252" if saved_as == "cp1252" else encoding.startswith("utf")


@pytest.mark.parametrize("encoding", ENCODING_LABELS)
def test_each_encoding_on_offer_reads_its_own_files(encoding):
    text = "Renée Иван Ωμέγα 李".encode(encoding, "ignore").decode(encoding)
    assert decode(text.encode(encoding), encoding) == (text, encoding)


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13", "zlib", "punycode", "unicode_escape", "a\x00b", " "])
def test_what_is_no_text_encoding_is_refused(name):
    with pytest.raises(Refusal, match="isn't a text encoding") as caught:
        decode(b"Ada", name)
    assert (caught.value.status, caught.value.field) == (422, "encoding")


def test_an_encoding_that_does_not_fit_names_the_line():
    with pytest.raises(Refusal, match="Line 2 can't be read as utf-8"):
        decode(CAST.encode("cp1252"), "utf-8")
    with pytest.raises(Refusal, match="binary data"):
        decode(b"+2AA-", "utf-7")
    with pytest.raises(Refusal, match=r"when read as cp1252\. Either that is the wrong encoding"):
        decode(CAST.encode("utf-16"), "cp1252")


@pytest.mark.parametrize(("saved_as", "shown"), [("utf-8", False), ("utf-16", False), ("utf-16-le", True)])
def test_the_choice_is_shown_for_utf_16_that_is_only_a_guess(gm_client, campaign, saved_as, shown):
    upload = {"wanted": "npcs", "list": SimpleUploadedFile("cast.csv", CAST.encode(saved_as))}
    preview = gm_client.post(reverse("look_over_list", args=[campaign.id]), upload).text
    assert ('<details id="encoding" class="details" open>' in preview) == shown


def test_the_preview_names_a_guess_and_takes_another(gm_client, campaign):
    raw = CAST.encode("mac_roman")
    upload = {"wanted": "npcs", "list": SimpleUploadedFile("cast.csv", raw)}
    guessed = gm_client.post(reverse("look_over_list", args=[campaign.id]), upload).text
    assert f"Read as {ENCODING_LABELS[decode(raw)[1]]}" in guessed
    form = {"wanted": "npcs", "content": base64.urlsafe_b64encode(raw).decode(), "encoding": "mac_roman"}
    chosen = gm_client.post(reverse("look_over_list", args=[campaign.id]), form).text
    assert "Read as Mac" in chosen and "Renée Müller" in chosen and not Subject.objects.exists()
    gm_client.post(reverse("bring_in_list", args=[campaign.id]), form)
    assert Subject.objects.get().name == "Renée Müller"


@pytest.fixture
def post(client, gm):
    headers = {"Authorization": f"Bearer {seating.issue(gm)}"}
    return lambda path, raw: client.post(
        f"/api/v1/campaigns/{gm.campaign_id}/{path}", raw, "application/octet-stream", headers=headers
    )


@pytest.mark.parametrize(
    ("raw", "query", "encoding"),
    [
        (CAST.encode(), "", "utf_8"),
        (CAST.encode("cp1252"), "", "cp1252"),
        (CAST.encode("cp850"), "?encoding=cp850", "cp850"),
        (workbook(Cast=[["Name"], ["Renée Müller"]]), "?encoding=cp850", None),
    ],
    ids=["unicode", "guessed", "given", "workbook"],
)
def test_the_api_says_which_encoding_it_used(post, raw, query, encoding):
    reply = post(f"npcs/import{query}", raw).json()
    assert (reply["encoding"], reply["items"][0]["name"]) == (encoding, "Renée Müller")


def test_the_api_refuses_an_unknown_encoding(post):
    response = post("npcs/import?encoding=hex", CAST.encode())
    assert (response.status_code, response.json()["error"]["field"]) == (422, "encoding")
    assert not Subject.objects.exists()


def test_a_foundry_character_takes_an_encoding_too(post):
    raw = json.dumps(ranger() | {"name": "Renée"}, ensure_ascii=False).encode("mac_roman")
    reply = post("characters/import?encoding=mac_roman", raw).json()
    assert (reply["name"], reply["encoding"]) == ("Renée", "mac_roman")


def test_valid_utf_8_is_never_taken_for_a_western_encoding():
    text = "Name,Look\nAda,tall\n" * 100 + "⚔️ Ada"
    assert decode(text.encode()) == (text, "utf_8")
