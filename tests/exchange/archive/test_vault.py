import re
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile

import pytest
import yaml
from PIL import Image

from tests.campaigns.people.verbs import add, picture
from tests.exchange.archive.tables import GM_ONLY, KULT_ONLY, OWNER_ONLY
from tests.support.cast import do

AWKWARD = ("anna forth", "Anna Forth 2", "A|B [[C]] #1 ^x: y", "../../etc", "CON", "...", "Threads", "x.md", "美" * 120)


def opened(client, seat, query=""):
    archive = ZipFile(BytesIO(client(seat).get(f"{seat.campaign.url}files/vault{query}").getvalue()))
    assert len({name.casefold() for name in archive.namelist()}) == len(archive.namelist())
    return {name.removeprefix("Night Shift/"): archive.read(name) for name in archive.namelist()}


def links_in(note):
    return re.findall(r"\[\[(.*?)(?:\|.*?)?\]\]", re.sub(r"`.*?`", "", note.decode().split("\n---\n", 1)[1]))


def told(vault):
    text = "".join(path + (content.decode() if path.endswith(".md") else "") for path, content in vault.items())
    return {word for word in (*GM_ONLY, *OWNER_ONLY, *KULT_ONLY) if word in text}


@pytest.mark.extended
@pytest.mark.sqlite
def test_every_link_resolves_and_every_note_is_linked(either, browser_of):
    for name in AWKWARD:
        do(either.gm, "set_portrait", subject=add(either.gm, name, revealed=True).id, image=picture())
    text = (
        "".join(f"[[{name}]] " for name in AWKWARD)
        + "[[[x]]] [[HIDDEN|him]] `[[code]]` [[a|b|c]] [["
        + "y" * 200
        + "]]"
    )
    do(either.gm, "add_note", title="Anna Forth", text=text, shared=True)
    for seat in (either.gm, either.teammate):
        vault = opened(browser_of, seat)
        names = [PurePosixPath(path).name.removesuffix(".md") for path in vault]
        assert len({name.casefold() for name in names}) == len(names)
        notes = [content for path, content in vault.items() if path.endswith(".md")]
        assert {link for note in notes for link in links_in(note)} == set(names) - {"Night Shift"}
        assert all("type" in yaml.safe_load(note.decode().split("\n---\n")[0]) for note in notes)
        for path in vault:
            assert re.fullmatch(r'(\w+/)*[^./\\:*?"<>|#^\[\]][^/\\:*?"<>|#^\[\]]*', path) and len(path.encode()) < 200
            assert PurePosixPath(path).stem != "CON"


def test_the_notes_say_what_the_site_does(table, browser_of):
    vault = opened(browser_of, table.gm)
    assert "[[Anna Forth|Anna]] met [[Anna Forth|her]] and Nobody in [[Session 1]]." in vault["Notes/Clues.md"].decode()
    hero = vault["Characters/Hero North.md"].decode()
    assert all(words in hero for words in ("![[Hero North.webp]]", "### Press Your Luck", "Make rent", "level: 1"))
    assert "- [[Anna Forth]] owes [[Hero North]]\n" in vault["People/Anna Forth.md"].decode()
    assert "- [x] BEAT" in vault["Missions/PLAN.md"].decode()
    assert "rolled Press Your Luck" in vault["Sessions/Session 1.md"].decode()
    assert Image.open(BytesIO(vault["Portraits/Anna Forth.webp"])).size == (40, 30)


@pytest.mark.extended
@pytest.mark.sqlite
def test_the_players_edition_holds_no_secret(either, browser_of):
    own = {*OWNER_ONLY, *(KULT_ONLY if either.gm.campaign.game == "kult" else ())}
    assert told(opened(browser_of, either.gm)) == {*GM_ONLY, *own} - {"GMTABLE"}
    assert told(opened(browser_of, either.owner)) == own
    for seat, query in ((either.gm, "?edition=players"), (either.teammate, ""), (either.teammate, "?edition=gm")):
        vault = opened(browser_of, seat, query)
        assert told(vault) == set() and b"She died on Tuesday." in vault["People/Anna Forth.md"]
