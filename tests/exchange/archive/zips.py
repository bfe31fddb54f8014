"""Archives as bytes, and campaigns with all that only an archive carries."""

import json
from io import BytesIO
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from campaigns.changes.perform import perform
from campaigns.links.actions import AddAttachment
from campaigns.models import Campaign, Map, Note, Scene, Subject
from campaigns.pictures.intake import take_picture
from campaigns.seats.claim_actions import ask_for
from exchange.archive.importing import import_campaign
from exchange.archive.zipped.writing import write_archive
from rules.common.link_syntax import pinned
from tests.campaigns.people.verbs import add
from tests.campaigns.pictures.verbs import add_handout, give_picture
from tests.exchange.archive.tables import NAMES, played
from tests.support.cast import do


def archive(seat):
    seat.campaign = Campaign.objects.get(pk=seat.campaign_id)
    vars(seat).pop("party", None)
    write_archive(seat, file := BytesIO())
    return file.getvalue()


def unpacked(data):
    with ZipFile(BytesIO(data)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def packed(files):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as zipped:
        for name, data in files.items():
            zipped.writestr(name, data)
    return file.getvalue()


def records(files, name):
    return [json.loads(line) for line in files.get(f"lists/{name}.jsonl", b"").splitlines()]


def bring_back(data):
    return import_campaign(BytesIO(data))


def claim(gm, name):
    """The seat that a new device gets by claiming the character of that name."""
    character = Subject.objects.get(campaign=gm.campaign_id, kind="character", name=name)
    do(gm, "answer_claim", claim=ask_for(gm.campaign, character.id, "Back", f"device {name}", "").id, approve=True)
    character.refresh_from_db()
    return character.seat


def noise(rng, size):
    """A picture that comes out differently each time that it is encoded."""
    Image.frombytes("RGB", size, rng.randbytes(3 * size[0] * size[1])).save(file := BytesIO(), "PNG")
    return file.getvalue()


def attach(seat, data):
    return f"![[{perform(seat, AddAttachment(filename='sketch.png', picture=take_picture(data, None).id)).detail}]]"


def pictured(game, seed=0, turns=0):
    """A played campaign with pictures everywhere, and then random writing, renaming, revealing and merging."""
    table, rng = played(game, seed, turns), Random(seed)
    gm, here = table.gm, {"campaign": table.gm.campaign}
    holders = [
        gm.campaign,
        Map.objects.get(**here),
        Scene.objects.get(**here),
        Subject.objects.get(name="SCENEPLACE", **here),
    ]
    for width, holder in enumerate(holders, 50):
        give_picture(gm, holder, (width, 30))
    do(gm, "reveal", id=add_handout(gm, "Ledger", pages=3).id, to=[table.hero])
    do(table.owner, "add_note", title="PRIVATENOTE 2", text=attach(table.owner, noise(rng, (48, 32))))
    do(table.owner, "add_remark", subject=table.known.id, text="PRIVATENOTE 3")
    for text in ("> [!secret]\n> Soon.\n\nFirst", "Second"):
        do(gm, "write_session", session=0, text=text)
    do(table.owner, "move_card", card=table.hero, x=5, y=7)
    people = [add(gm, name, revealed=rng.random() < 0.5) for name in rng.choices(("Sam", "Mo"), k=4)]
    for turn in range(turns):
        _change_something(table, people, rng, turn)
    return table


def _change_something(table, people, rng, turn):
    gm, writer, person = table.gm, rng.choice([table.gm, table.owner, table.teammate]), rng.choice(people)
    person.refresh_from_db()
    link = f"[[{rng.choice([person.name, pinned(person.name, person.id)])}]]"
    text = rng.choice([f"{link}\r\n\t\u2028{rng.choice(NAMES)}", f'{link}\n\n> [!secret]\n> {link} \\"\x07'])
    match rng.choice(["note", "note", "sheet", "rename", "reveal", "merge", "whisper"]):
        case "note":
            do(writer, "add_note", title=f"Page {turn}", text=text, shared=rng.random() < 0.5)
        case "sheet":
            do(table.owner, "write_sheet_note", character=table.hero, text=link, private=rng.random() < 0.5)
        case "rename":
            do(gm, "edit_person", subject=person.id, name=rng.choice(["Sam", "Mo", f"Lucifer {turn}"]))
        case "reveal":
            do(gm, "edit_person", subject=person.id, revealed=not person.revealed)
        case "merge" if len(people) > 2:
            people.remove(person)
            do(gm, "merge_people", subject=person.id, into=people[0].id)
        case "whisper":
            do(table.teammate, "whisper", text=f"Psst {turn}", to="gm")


def note(seat, title):
    return Note.objects.visible_to(seat).filter(title=title).first()
