"""The demos' pictures. They come ready encoded, as pictures/NAME.WIDTHxHEIGHT.webp, so a demo is quick to make."""

from pathlib import Path

from campaigns.changes.perform import perform
from campaigns.models import Campaign, Picture, Pictured, Seat
from campaigns.people.actions import SetPortrait
from campaigns.pictures.actions import SetPicture
from campaigns.pictures.storage import Encoded, store

FOLDER = Path(__file__).parent / "pictures"


def demo_picture(name: str) -> Picture:
    """The stored picture of that name, which all demos share."""
    sizes = {tuple(map(int, path.suffixes[0][1:].split("x"))): path for path in FOLDER.glob(f"{name}.*.webp")}
    return store(Encoded(max(sizes)[1], {width: path.read_bytes() for (width, _), path in sizes.items()}))


def give_picture(gm: Seat, row: Pictured | Campaign, name: str) -> None:
    perform(gm, SetPicture(holder=row.picture_holder, row=row.pk, picture=demo_picture(name).id))


def give_face(gm: Seat, subject_id: str, name: str) -> None:
    """Set a portrait from pictures/face-NAME.webp. It skips validation, which would encode the file again."""
    image = (FOLDER / f"face-{name}.webp").read_bytes()
    perform(gm, SetPortrait.model_construct(subject=subject_id, image=image))
