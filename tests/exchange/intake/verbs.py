"""Small vaults of our own, and the ways in which a GM brings them."""

import io
import json
import zipfile
from functools import partial

from django.test import Client

from campaigns.links.drawing import draw
from campaigns.models import Note, Subject
from campaigns.notes.reading import blocks_of
from campaigns.seats import seating
from exchange.delivery.plan import Plan
from exchange.delivery.progress import Progress
from exchange.delivery.storing import deliver
from exchange.intake import workers
from exchange.models import ImportJob
from exchange.notebooks.notebook import Notebook
from tests.campaigns.people.verbs import picture
from tests.support.cast import HTMX

VAULT = {
    "Tidewater/NPCs/Hesper Crane.md": (
        '---\naliases: [The Lock Keeper]\nlocation: "[[Weir End]]"\norganization: "[[The Ferrymen]]"\n'
        "art: Art/hesper.png\n---\nShe owes [[Tobias Crane|her brother]] a boat.\n"
    ),
    "Tidewater/NPCs/Tobias Crane.md": "He never learned to swim.\n",
    "Tidewater/Locations/Weir End.md": "The last lock before the sea.\n",
    "Tidewater/Factions/The Ferrymen.md": "They take coins, or names.\n",
    "Tidewater/Lore/The Flood.md": (
        "[[Hesper Crane]] saw it begin.\n\n![[weir.png]]\n\n> [!secret]\n> She opened the sluice.\n\n"
        "```dataview\nLIST\n```\n"
    ),
    "Tidewater/Lore/Mother Eel.md": "Nobody has seen her twice.\n",
    "Tidewater/Templates/Person.md": "Name:\n",
    "Tidewater/Art/hesper.png": picture((60, 60)),
    "Tidewater/Art/weir.png": picture((120, 80)),
    "Tidewater/Music/tide.mp3": b"ID3",
}


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def as_folder(files):
    listing = json.dumps([[path, len(as_bytes(content))] for path, content in files.items()])
    return b"".join([listing.encode(), b"\n", *map(as_bytes, files.values())])


def bring(gm, files, query="", status=201, **headers):
    """Send a file, or a ZIP of these files, to the API. Returns the reply."""
    client = Client(headers={"Authorization": f"Bearer {seating.issue(gm)}", **headers})
    body = zipped(files) if isinstance(files, dict) else as_bytes(files)
    response = client.post(f"/api/v1/campaigns/{gm.campaign_id}/import?{query}", body, "application/octet-stream")
    assert response.status_code == status, response.content
    gm.campaign.refresh_from_db()
    return response.json()


def update(gm, files):
    return bring(gm, files, "existing=update")


def store(gm, *items, existing="skip"):
    """Store a reader's items, with no file."""
    plan = partial(
        Plan, gm, Notebook("Notes", items=list(items)), {}, chosen={}, existing=existing, progress=Progress()
    )
    deliver(plan, Progress(), lambda *_: None)


def work():
    """Do here what a server's threads would."""
    while job := workers.claim():
        workers.work_on(job, Progress())


def send(client, content, filename="Tidewater.zip", campaign=None, **more):
    """Upload a file as the page does. Returns its job, which is yet to be read."""
    address = f"{campaign.url}imports/begin" if campaign else "/imports/begin"
    begun = client.post(address, {"filename": filename, "size": len(content), **more}, headers=HTMX)
    assert begun.status_code == 201, begun.content
    url, piece = begun.json()["url"], begun.json()["piece"]
    for at in range(0, len(content), piece):
        sent = client.post(f"{url}/pieces/{at}", content[at : at + piece], "application/octet-stream", headers=HTMX)
        assert sent.status_code == 204, sent.content
    return ImportJob.objects.get(pk=url.rpartition("/")[2])


def previewed(*arguments, **options):
    job = send(*arguments, **options)
    work()
    job.refresh_from_db()
    return job


def named(gm, name):
    return Subject.objects.visible_to(gm).get(name=name)


def page(gm, title, **more):
    return Note.objects.visible_to(gm).get(title=title, **more)


def read_by(seat, row):
    """The HTML of a page or of a subject's notes."""
    if isinstance(row, Note):
        return "".join(block.html for block in blocks_of(seat, row))
    return draw(seat, row.profile.notes, row.profile)
