"""What a notebook becomes, through the API and the real readers."""

import re

import pytest

from campaigns.jobs.purges import purge_unfinished
from campaigns.links.mentions import mentions_of
from campaigns.models import (
    Alias,
    Attachment,
    Campaign,
    Entry,
    Handout,
    Link,
    LinkName,
    Membership,
    Note,
    Portrait,
    Subject,
    Whereabouts,
)
from campaigns.notes.reading import text_for
from exchange.delivery import storing
from exchange.delivery.models import DELIVERED, Delivery, Origin
from exchange.delivery.settling import settle_all
from exchange.notebooks import notebook
from exchange.notebooks.notebook import Item, Tie, link
from rules.common.inputs import MAX_PROSE
from tests.campaigns.people.verbs import add, picture
from tests.exchange.intake.verbs import VAULT, bring, named, page, read_by, store, update
from tests.support.cast import do


def hrefs(html):
    return re.findall(r'href="([^"]+)"', html)


def rows_seen_by(seat):
    return sum(model.objects.visible_to(seat).count() for model in DELIVERED)


def test_a_vault_arrives_whole_and_secret(gm, owner, gm_client):
    reply = bring(gm, VAULT)
    made = {"npcs": 2, "places": 1, "factions": 1, "notes": 2, "ties": 0, "handouts": 0, "pictures": 2}
    assert reply["made"] == made
    assert {one["where"] for one in reply["skipped"]} == {
        *("Dataview blocks (1)", "Tidewater/Music/tide.mp3", "Templates/Person")
    }
    hesper, flood = named(gm, "Hesper Crane"), page(gm, "The Flood")
    assert Whereabouts.objects.get(subject=hesper).place.name == "Weir End"
    assert Membership.objects.get(subject=hesper).faction.name == "The Ferrymen"
    assert gm_client.get(hesper.card.picture).status_code == 200
    assert named(gm, "Tobias Crane").url in hrefs(read_by(gm, hesper))
    assert [one.url for one in mentions_of(gm, hesper).pages] == [flood.url]
    assert rows_seen_by(owner) == 0 and not Entry.objects.visible_to(owner).exists()
    assert Campaign.objects.count() == 1


def test_revealing_a_page_shows_its_picture_and_not_its_passage(gm, owner, owner_client):
    bring(gm, VAULT)
    [address] = re.findall(r'<img src="([^"]+)"', read_by(gm, page(gm, "The Flood")))
    assert owner_client.get(address).status_code == 404
    do(gm, "reveal", id=page(gm, "The Flood").id, to="all")
    assert owner_client.get(address).status_code == 200
    html = read_by(owner, page(gm, "The Flood"))
    assert address in html and "sluice" not in html


def test_links_tell_namesakes_apart_and_find_what_the_campaign_has(gm):
    ours, anna = add(gm, "Tom", revealed=True), add(gm, "Anna Forth")
    do(gm, "add_note", title="Older", text="Ask at [[The Pier]].")
    index = "[[North/Notes]] [[South/Notes]] [[Tom]] [[Anna Forth]] [[NPCs/Kit]] [[People/Kit]]\n\n| a |\n|---|\n"
    files = {"North/Notes.md": "Cold.", "South/Notes.md": "Warm.", "NPCs/Tom.md": "Another.", "The Pier.md": "Wet."}
    files |= {"NPCs/Kit.md": "First.", "People/Kit.md": "Second.", "Index.md": index + "| [[Tom\\|him]] |"}
    bring(gm, files)
    tom = Subject.objects.exclude(pk=ours.pk).get(name="Tom")
    kits = (Subject.objects.get(profile__notes=text) for text in ("First.", "Second."))
    meant = [page(gm, "Notes", folder="North"), page(gm, "Notes", folder="South"), tom, anna, *kits, tom]
    assert hrefs(read_by(gm, page(gm, "Index"))) == [row.url for row in meant]
    assert Link.objects.get(source=page(gm, "Older").id).target == page(gm, "The Pier").id


@pytest.mark.parametrize("path", ["Lore/Saga.md", "NPCs/Saga.md"])
def test_a_long_note_runs_on_to_more_pages(gm, path):
    lines = [f"Line {number} of the saga, which goes on and on." for number in range(2500)]
    bring(gm, {path: "\n\n".join(lines)})
    rows = [*Subject.objects.all(), *Note.objects.order_by("title")]
    texts = [row.text if isinstance(row, Note) else row.profile.notes for row in rows]
    assert re.findall(r"(?m)^Line .*", "\n".join(texts)) == lines and max(map(len, texts)) <= MAX_PROSE
    assert hrefs(read_by(gm, rows[1])) == [rows[0].url, rows[2].url]


def test_what_was_private_stays_hidden_when_things_are_revealed(gm, owner):
    store(
        gm,
        Item("a", "person", "Hesper Crane", look="Gills", private=True),
        Item("b", "page", "The truth", "She is the river.", private=True),
        Item("c", "page", "Rumours", f"Ask {link('a')}.", ties=[Tie("b", "hides", private=True)]),
        Item("d", "handout", "A letter", "Dear Tom.\n\n> [!secret]\n> It is forged."),
    )
    for row in (page(gm, "The truth"), page(gm, "Rumours"), Handout.objects.get()):
        do(gm, "reveal", id=row.id, to="all")
    assert text_for(owner, page(gm, "The truth")) == ""
    told = text_for(owner, page(gm, "Rumours"))
    assert "someone" in told and "Hesper" not in told and "hides" not in told
    assert "[[Hesper Crane]]" in text_for(gm, page(gm, "Rumours"))
    assert Handout.objects.get().text == "Dear Tom." and "forged" in text_for(gm, page(gm, "A letter (2)"))
    hesper = named(gm, "Hesper Crane")
    assert hesper.tagline == "" and "Gills" in hesper.profile.notes and hesper.profile.tags == "private"


def test_what_has_no_place_or_no_room_is_kept_as_words(gm):
    store(
        gm,
        Item("a", "place", "A" * 130, home="b", look="Tall. " * 100, memberships=[notebook.Membership("b", "Clerk")]),
        Item("b", "place", "Inner", home="a"),
        Item("c", "page", "Lore", aliases=["Old tales"], home="b", profile={"hp": 7}),
    )
    notes = named(gm, "A" * 120).profile.notes
    assert all(words in notes for words in ("A" * 130, "Tall. " * 99, "[[Inner]] (Clerk)", "**In:** [[Inner]]"))
    assert [(one.subject.name, one.place.name) for one in Whereabouts.objects.all()] == [("Inner", "A" * 120)]
    assert all(words in text_for(gm, page(gm, "Lore")) for words in ("Old tales", "[[Inner]]", "**HP:** 7"))


def test_a_loose_picture_is_a_handout_and_a_damaged_one_is_listed(gm):
    reply = bring(gm, {"A.md": "![[torn.png]] Still here.", "torn.png": picture((90, 90))[:60], "Map.png": picture()})
    assert [(one.title, one.known_to, bool(one.picture_id)) for one in Handout.objects.all()] == [("Map", "gm", True)]
    assert [one["where"] for one in reply["skipped"]] == ["torn.png"]
    assert "torn.png" in page(gm, "A").text and "Still here." in page(gm, "A").text


def test_one_undo_takes_it_all_back_and_it_can_come_again(gm):
    add(gm, "Anna Forth")
    before = rows_seen_by(gm)
    assert undone(gm, bring(gm, VAULT)["entry"]) == "" and rows_seen_by(gm) == before
    assert sum(model.objects.count() for model in DELIVERED) == before and Campaign.objects.count() == 1
    assert not (Link.objects.exists() or Delivery.objects.exists()) and LinkName.objects.count() == 1
    assert bring(gm, VAULT)["made"]["npcs"] == 2


def undone(gm, entry):
    do(gm, "undo", entry=entry)
    settle_all()
    purge_unfinished()
    return Entry.objects.get(pk=entry).detail


def test_undo_leaves_whole_what_was_edited_or_revealed_since(gm, owner, owner_client):
    entry = bring(gm, VAULT)["entry"]
    edit = do(gm, "edit_person", subject=named(gm, "Hesper Crane").id, role="Pilot")
    do(gm, "reveal", id=page(gm, "The Flood").id, to="all")
    do(gm, "delete_person", subject=named(gm, "Weir End").id)
    assert undone(gm, entry).endswith("stays: Hesper Crane and The Flood.")
    hesper, flood = Subject.objects.get(profile__isnull=False), Note.objects.get()
    assert (hesper.profile.role, Alias.objects.get().subject, Portrait.objects.get().subject) == (
        "Pilot",
        hesper,
        hesper,
    )
    assert hrefs(read_by(gm, flood))[0] == hesper.url and "sluice" in read_by(gm, flood)
    assert owner_client.get(re.findall(r'<img src="([^"]+)"', read_by(owner, flood))[0]).status_code == 200
    do(gm, "undo", entry=edit.id)
    made = bring(gm, VAULT)["made"]
    assert (made["npcs"], made["factions"], made["notes"]) == (1, 1, 1)


def test_undo_leaves_what_was_tied_merged_updated_or_embedded_since(gm):
    anna, entry = add(gm, "Anna Forth"), bring(gm, VAULT)["entry"]
    do(gm, "merge_people", subject=anna.id, into=named(gm, "Tobias Crane").id)
    do(gm, "add_note", title="Mine", text=f"![[{Attachment.objects.get().name}]]")
    update(gm, {**VAULT, "Tidewater/Lore/Mother Eel.md": "Twice.", "Tidewater/NPCs/Kit.md": "---\nhome: Weir End\n---"})
    assert undone(gm, entry).endswith("stays: Mother Eel, Tobias Crane and Weir End.")
    assert "<img" in read_by(gm, page(gm, "Mine")) and Whereabouts.objects.get().subject.name == "Kit"


def test_a_revealed_page_holds_no_name_that_its_links_did_not_show(gm, owner):
    files = {
        "NPCs/Count Orlo.md": "---\naliases: [The Stranger]\n---\n",
        "NPCs/Mother Eel.md": "",
        "NPCs/Hesper Crane.md": "---\nsecret: true\n---\n",
        "Traitors/Kit.md": "",
        "Friends/Kit.md": "",
        "Night.md": "[[Count Orlo|The Stranger]] met [[Mother Eel|a beggar]], [[hesper crane]] and [[Traitors/Kit]].",
    }
    bring(gm, files)
    night, count = page(gm, "Night"), named(gm, "Count Orlo")
    for row in (night, count):
        do(gm, "reveal", id=row.id, to="all")
    assert not re.search("(?i)orlo|eel|hesper|traitors", text_for(owner, page(gm, "Night")) + night.text)
    assert not hrefs(read_by(owner, page(gm, "Night"))) and not mentions_of(owner, count).pages
    meant = (count, named(gm, "Mother Eel"), named(gm, "Hesper Crane"), page(gm, "Kit", folder="Traitors"))
    assert hrefs(read_by(gm, night)) == [row.url for row in meant] and "[[Mother Eel|a beggar]]" in text_for(gm, night)


def test_nothing_shows_until_the_last_step_and_a_crash_leaves_nothing(gm, monkeypatch):
    def crash(*_):
        assert Note.objects.exists() and rows_seen_by(gm) == 0
        raise SystemExit

    monkeypatch.setattr(storing, "perform", crash)
    with pytest.raises(SystemExit):
        store(gm, Item("a", "page", "Half", f"See {link('a')}."))
    settle_all()
    assert Link.objects.exists(), "it may still be under way on another server"
    Campaign.objects.exclude(pk=gm.campaign_id).update(active_at="2020-01-01T00:00Z")
    purge_unfinished()
    settle_all()
    assert not any(model.objects.exists() for model in (Note, Link, LinkName, Delivery))


def test_a_repeat_under_one_key_gets_the_first_reply(gm):
    first, again = (bring(gm, VAULT, **{"Idempotency-Key": "k"}) for _ in range(2))
    assert again == first and Note.objects.count() == 2


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "empty"),
        ("Name,Look\nTom,Tall\nAnna,Short", "npcs/import"),
        ({"tune.mp3": b"ID3"}, "no notes in that"),
        ({"../A.md": "Out."}, "escapes"),
    ],
)
def test_what_holds_no_notes_is_refused_with_the_reason(gm, body, words):
    assert words in bring(gm, body, status=422)["error"]["message"]


def test_too_many_rows_are_refused_before_any_is_stored(gm, monkeypatch):
    monkeypatch.setattr(Origin, "most_rows", 3)
    assert "at most" in bring(gm, VAULT, status=413)["error"]["message"]
    assert not Subject.objects.exists()


def test_a_single_note_takes_its_title_from_its_name(gm):
    bring(gm, "It rained.", "filename=Dr.+Voss+at+home.md")
    assert Note.objects.get().title == "Dr. Voss at home"
