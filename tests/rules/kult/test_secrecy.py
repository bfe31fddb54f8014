"""Dark Secrets, memories and disadvantages, with their rolls and hold, reach only their player and the GM."""

import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.conf import settings

from campaigns.changes import log
from campaigns.models import Entry, Subject
from rules.common.refusal import Refusal
from tests.rules.kult.agent import AGENT, write_trait
from tests.support import cast
from tests.support.routes import routes

MARK = "Zyxqw"


@pytest.fixture
def flaw(gm, owner, marta):
    fields = {"text": f"{MARK} trigger", "rolls": True, "miss": f"{MARK} outcome", "miss_tokens": 3}
    flaw = write_trait(owner, marta, f"{MARK} flaw", "disadvantage", **fields)
    cast.act(owner, marta, "dark_secret", name=f"{MARK} secret", text=f"{MARK} story")
    cast.act(owner, marta, "roll", move=flaw, faces=[1, 1])
    (counter,) = cast.sheet_of(owner, marta).counters
    gm.campaign.refresh_from_db()
    cast.act(gm, marta, "hold", id=counter.id, amount=-1, gm=True)
    for amount in (0, 1):
        cast.act(owner, marta, "hold", id=counter.id, amount=amount)
    for _ in range(2):  # the second time, nothing changes
        cast.act(owner, marta, "choose", move=flaw, note=f"{MARK} note")
    cast.act(owner, marta, "xp", amount=5)
    cast.act(owner, marta, "level_up", option="own", note=f"{MARK} memory")
    return flaw


def addresses(campaign, character, flaw):
    """Every route of the site that a campaign, a character or a move is enough for, later ones too."""
    ids = {"campaign_id": campaign.id, "character_id": character, "subject_id": character, "key": flaw}
    for route in routes(prefix="/"):
        url = re.sub(r"<(?:\w+:)?(\w+)>", lambda found: ids.get(found[1], "<"), route)
        if url != route and "<" not in url and not url.endswith(".pdf"):
            yield from (url, f"{url}?q=flaw&move={flaw}")
    folders = [Path(settings.TEMPLATES[0]["DIRS"][0], name, "drawers") for name in ("sheet", "games/kult")]
    for file in (file for folder in folders for file in folder.iterdir()):
        for key in ("", "flaw", "disadvantage", flaw, flaw.replace("/", "-")):
            yield f"/ch/{character}/open/{file.stem}?key={key}"
    yield from (f"/ch/{character}/build/{step}" for step in ("traits", "secrets", "review"))
    yield from (f"/ch/{character}/roll?entry={entry.id}" for entry in Entry.objects.filter(kind="roll"))
    yield from (f"{campaign.url}search/hits?q={query}" for query in ("flaw", "secret", "story", "trigger"))


def everything(client, program, campaign, characters, flaw):
    """Each address with what it answers."""
    urls = {url for one in characters for url in addresses(campaign, one, flaw)}
    return {url: words((program if url.startswith("/api/") else client).get(url, follow=True)) for url in urls}


def words(reply):
    body = reply.getvalue()
    if body.startswith(b"PK"):
        with ZipFile(BytesIO(body)) as archive:
            body = b"".join(map(archive.read, archive.namelist()))
    return body.decode(errors="replace")


@pytest.mark.extended
@pytest.mark.sqlite
@pytest.mark.parametrize("who", ["teammate", "borrower", "spectator"])
def test_nobody_else_finds_them(who, campaign, teammate, spectator, marta, flaw, browser_of, program_of):
    seat, theo = spectator if who == "spectator" else teammate, cast.make(teammate, name="Theo", **AGENT)
    if who == "borrower":
        Subject.objects.filter(pk=marta).update(lent_to=teammate)
    found = everything(browser_of(seat), program_of(seat), campaign, [marta, theo], flaw)
    assert "Marta" in found[f"/ch/{marta}/"]
    assert [url for url, text in found.items() if MARK in text] == []
    slug = flaw.rpartition("/")[2]
    assert [url for url, text in found.items() if slug in text and slug not in url] == []
    assert "GM holds" not in found[f"/ch/{marta}/"]
    assert "Dark Secret" not in found[f"/ch/{marta}/"]


@pytest.mark.extended
@pytest.mark.sqlite
@pytest.mark.parametrize("who", ["owner", "gm"])
def test_the_player_and_the_gm_find_them(request, who, campaign, marta, flaw, browser_of, program_of):
    seat = request.getfixturevalue(who)
    found = everything(browser_of(seat), program_of(seat), campaign, [marta], flaw)
    for what in ("flaw", "trigger", "secret", "story", "note", "memory"):
        assert f"{MARK} {what}" in found[f"/ch/{marta}/"]
    assert "GM holds 2" in found[f"/ch/{marta}/"]
    for url in (f"{campaign.url}search/hits?q=flaw", f"{campaign.url}log", f"/api/v1/campaigns/{campaign.id}/log"):
        assert MARK in found[url]


def test_the_stream_is_silent_about_them(request, owner, teammate, spectator, marta, program_of):
    first = cast.act(owner, marta, "xp", amount=1)
    request.getfixturevalue("flaw")

    def heard(seat):
        seat.campaign.refresh_from_db()
        return log.stream(seat, first.id).getvalue().decode().count("data:")

    # The XP and the advancement are public, and the eight changes before them are not.
    assert heard(owner) - heard(teammate) == heard(owner) - heard(spectator) == 8


def test_only_the_gm_hands_on_anothers_disadvantage(gm, teammate, flaw):
    theo = cast.make(teammate, name="Theo", **AGENT)
    with pytest.raises(Refusal, match="no move"):
        cast.act(teammate, theo, "take_trait", move=flaw)
    assert cast.act(gm, theo, "take_trait", move=flaw).audience == "private"
    assert flaw in cast.sheet_of(teammate, theo).moves


def test_typing_the_same_name_gives_nothing_away(teammate, flaw):
    theo = cast.make(teammate, name="Theo", **AGENT)
    own = write_trait(teammate, theo, f"{MARK} flaw", "disadvantage", text="Mine")
    assert (own != flaw, cast.sheet_of(teammate, theo).moves[own].move.summary) == (True, "Mine")


def test_a_disadvantage_cannot_show_in_a_public_roll(owner, marta):
    with pytest.raises(Refusal, match="everyone sees"):
        write_trait(owner, marta, "Limp", "disadvantage", bonus=-1)


def test_the_second_to_save_a_dark_secret_sees_both_texts(owner, gm_client, owner_client, marta):
    cast.act(owner, marta, "dark_secret", name="Guilt", text="As it began")
    (key,) = cast.sheet_of(owner, marta).state.secrets
    form = {"type": "dark_secret", "key": key, "name": "Guilt", "was.text": "As it began"}
    gm_client.post(f"/ch/{marta}/do", {**form, "text": "The GM's"}, headers={"HX-Request": "true"})
    late = owner_client.post(f"/ch/{marta}/do", {**form, "text": "The player's"}, headers={"HX-Request": "true"})
    assert (late.status_code, late.json()["error"]["code"]) == (409, "stale")
    assert all(words in late.text for words in ("GM's", "player's"))
    assert cast.sheet_of(owner, marta).state.secrets[key].text == "The GM's"
