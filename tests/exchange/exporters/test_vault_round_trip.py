"""Our vault holds the campaign's pictures, and comes back in as the same notes."""

import re
from io import BytesIO
from types import SimpleNamespace

import pytest
from PIL import Image

from campaigns.changes.perform import perform
from campaigns.links.actions import AddAttachment
from campaigns.links.reader import LinkReader
from campaigns.models import (
    Alias,
    Attachment,
    Handout,
    Map,
    Membership,
    Mission,
    Note,
    Passage,
    PictureFile,
    Portrait,
    Relation,
    Scene,
    Secret,
    Subject,
    Whereabouts,
)
from campaigns.people.fields import FIELDS
from campaigns.pictures.intake import take_picture
from tests.campaigns.people.verbs import add, picture
from tests.campaigns.pictures.verbs import add_handout, give_picture
from tests.exchange.archive.test_vault import opened
from tests.exchange.intake.verbs import bring, named, page, read_by
from tests.support import cast
from tests.support.cast import do
from tests.support.factories import MapFactory

RUMOURS = """Talk of [[Anna Forth|her]] at [[The Pier]]: 100%% <!-- sure -->, ==so== <br>.

> [!secret] Truly
> HUSH, says [[A/B: "C"?]].
>
> ![[hidden.png]]

| Who | Where |
|---|---|
| [[Anna Forth\\|She]] | ![[sketch.png\\|120]] |

## Secrets

```dataview
%% kept
```

![[The letter]]

> [!secret]
> HUSH again"""


@pytest.fixture
def city(gm):
    """Each picture has a width of its own. Those that players may not see are 60 or wider."""
    fields = {"role": "Nurse", "status": "Cold", "impulse": "To be warm", "moves": "Shiver\nKnock", "damage": "d8"}
    fields |= {
        "tags": "+1 damage, old",
        "hp": {"value": 4, "max": 9},
        "notes": "Owes [[The Crew]].\n\n## Ties\n\nNone.",
    }
    anna = add(gm, "Anna Forth", look="Never takes off her coat.", secrets=["HUSH, she died"], revealed=True, **fields)
    pier, crew = add(gm, "The Pier", kind="place", revealed=True), add(gm, "The Crew", kind="faction")
    do(gm, "set_portrait", subject=anna.id, image=picture((30, 30)))
    do(gm, "add_alias", subject=anna.id, name="The Nightingale")
    do(gm, "set_whereabouts", subject=anna.id, place=pier.id)
    do(gm, "add_member", faction=crew.id, subject=anna.id, role="Cook (once)")
    do(gm, "add_relation", source=anna.id, text="haunts", target=pier.id)
    add_handout(gm, "The letter", pages=2, description="Two wet pages.", text="Come at once.")
    chart = MapFactory(campaign=gm.campaign, name="The harbour", revealed=False)
    do(gm, "add_pin", map=chart.id, x=0.25, y=0.5, opens=pier.id)
    scene = Scene.objects.get(pk=do(gm, "add_scene", name="Dusk").data["scene"])
    for row, width in ((pier, 31), (Map.objects.get(pk=chart.id), 60), (scene, 61)):
        give_picture(gm, row, (width, 30))
    text = RUMOURS
    for name, width in (("sketch.png", 32), ("hidden.png", 62)):
        entry = perform(gm, AddAttachment(filename=name, picture=take_picture(picture((width, 30)), None).id))
        text = text.replace(name, entry.detail)
    do(gm, "add_note", title='A/B: "C"?', text="Plain.", folder="Templates/What? NPCs")
    do(gm, "add_note", title="Rumours", text=text, folder="Case/Old", shared=True)
    return SimpleNamespace(anna=anna, pier=pier)


def widths(vault, path):
    """The widths of the pictures that a note embeds."""
    files = {path.rpartition("/")[2]: data for path, data in vault.items()}
    names = re.findall(r"!\[\[([^\]|\\]+\.webp)", vault[path].decode())
    return [Image.open(BytesIO(files[name])).width for name in names]


def test_each_picture_is_in_its_note(gm, city, browser_of):
    vault = opened(browser_of, gm)
    assert {path: found for path in vault if path.endswith(".md") and (found := widths(vault, path))} == {
        "People/Anna Forth.md": [30],
        "Places/The Pier.md": [31],
        "Handouts/The letter.md": [40, 41],
        "Maps/The harbour.md": [60],
        "Scenes/Dusk.md": [61],
        "Notes/Case/Old/Rumours.md": [62, 32],
    }
    assert "- [[The Pier]] *(secret)*" in vault["Maps/The harbour.md"].decode()


def test_the_players_edition_has_only_the_pictures_that_they_can_see(gm, teammate, city, browser_of):
    for vault in (opened(browser_of, teammate), opened(browser_of, gm, "?edition=players")):
        assert sorted(Image.open(BytesIO(vault[path])).width for path in vault if path.endswith(".webp")) == [
            30,
            31,
            32,
        ]
        assert not re.search("HUSH|hidden|harbour", str(vault))


def test_a_picture_that_the_server_has_lost_is_named(gm, city, browser_of):
    PictureFile.objects.filter(picture=Attachment.objects.get(name__startswith="sketch").picture_id).delete()
    assert "has lost\n\n- sketch " in opened(browser_of, gm)["Night Shift.md"].decode()


def written(gm):
    """The journal's pages, with each hidden passage apart. An imported picture's name has a new suffix."""

    def plain(row):
        return re.sub(r"( [0-9a-f]{8})+\.webp", "", LinkReader(gm, {row.id: row.text}).shown(row.id, row.text))

    pages = Note.objects.visible_to(gm).filter(title__in=("Rumours", 'A/B: "C"?'))
    passages = Passage.objects.visible_to(gm).order_by(*Passage.ORDER)
    return {
        (one.folder, one.title): (plain(one), [(plain(cut), cut.line) for cut in passages.filter(note=one)])
        for one in pages
    }


def dossiers(gm):
    def listed(model, *columns):
        return sorted(model.objects.visible_to(gm).values_list(*columns))

    profile = named(gm, "Anna Forth").profile
    return [
        listed(Subject, "name", "kind", "tagline", "picture__width"),
        {field.name: getattr(profile, field.name) for field in FIELDS},
        listed(Portrait, "subject__name"),
        listed(Secret, "subject__name", "text"),
        listed(Alias, "subject__name", "name"),
        listed(Whereabouts, "subject__name", "place__name"),
        listed(Membership, "subject__name", "faction__name", "role"),
        listed(Relation, "source__name", "text", "target__name"),
        listed(Handout, "title", "text", "description", "picture__width", "later_pages__picture__width"),
    ]


def test_it_comes_back_as_the_same_notes_with_hidden_passages_still_hidden(gm, stranger, city, browser_of):
    reply = bring(stranger, browser_of(gm).get(f"{gm.campaign.url}files/vault").getvalue())
    assert reply["skipped"] == []
    assert len(written(gm)["Case/Old", "Rumours"][1]) == 2
    assert written(stranger) == written(gm)
    assert dossiers(stranger) == dossiers(gm)

    player = cast.teammate(stranger.campaign)
    assert not any(model.objects.visible_to(player).exists() for model in (Note, Subject, Handout, Attachment))
    rumours = page(stranger, "Rumours")
    assert read_by(stranger, rumours).count("<img") == 3 and "loose-link" not in read_by(stranger, rumours)
    for title in ("Rumours", "Before session 1"):
        do(stranger, "edit_note", note=page(stranger, title).id, shared=True)
    told = read_by(player, page(stranger, "Rumours")) + read_by(player, page(stranger, "Before session 1"))
    assert "Talk of" in told and "Revealed" in told and not re.search("HUSH|The Crew", told)
    assert [one.picture.width for one in Attachment.objects.visible_to(player)] == [32]


def test_a_vault_uses_its_games_words_and_comes_back_by_them(db, browser_of):
    gm = cast.gm("dw")
    add(gm, "Grundloch", impulse="To rule", secrets=["HUSH"])
    do(gm, "add_mission", name="The Flood")
    do(gm, "add_role", mission=Mission.objects.get().id, name="Grundloch")
    do(gm, "add_note", title="Plan", text="[[Fronts/The Flood|now]] [[Missions/The Flood|once]]")
    vault = opened(browser_of, gm)
    assert "Fronts/The Flood.md" in vault and not re.search(r"Mission|Impulse", b"".join(vault.values()).decode())
    assert "[[The Flood|now]] [[The Flood|once]]" in vault["Notes/Plan.md"].decode()

    other = cast.gm("kult")
    bring(other, browser_of(gm).get(f"{gm.campaign.url}files/vault").getvalue())
    back = named(other, "Grundloch")
    assert (back.profile.impulse, Secret.objects.get(subject=back).text) == ("To rule", "HUSH")
