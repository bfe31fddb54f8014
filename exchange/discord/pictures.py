"""The picture that goes with a reveal. A post holds only its key, and the bytes are read as it is sent."""

from campaigns.models import Pictured, Portrait, Revealable, Secret, Subject
from campaigns.pictures.storage import file_for, read_file

# Discord draws an attachment about half as wide as this, and opens it whole on a click.
_WIDTH = 960
_PORTRAIT = "portrait "


def picture_key(row: Revealable) -> str:
    """The key of the picture on a row's card, or empty if it has none."""
    holder = row.subject if isinstance(row, Secret) else row
    if isinstance(holder, Pictured) and holder.picture_id:
        return str(holder.picture_id)
    return _PORTRAIT + holder.portrait_version if isinstance(holder, Subject) and holder.portrait_version else ""


def webp_of(key: str) -> bytes:
    """The picture's bytes, or none if it has gone since."""
    if key.startswith(_PORTRAIT):
        found = Portrait.objects.filter(pk=key.removeprefix(_PORTRAIT)).values_list("image", flat=True)
        return bytes(found.first() or b"")
    file = file_for(key, _WIDTH) if key else None
    return read_file(file) if file else b""
