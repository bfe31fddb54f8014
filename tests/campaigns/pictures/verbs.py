from io import BytesIO

from PIL import Image

from campaigns.changes.perform import perform
from campaigns.handouts.actions import UploadHandout
from campaigns.models import Handout
from campaigns.pictures.actions import SetPicture
from campaigns.pictures.intake import take_picture
from tests.campaigns.people.verbs import picture


def give_picture(gm, row, size=(40, 30)):
    """Returns the picture's id. Pictures of one size are the same picture."""
    taken = take_picture(picture(size), None)
    perform(gm, SetPicture(holder=row.picture_holder, row=row.id, picture=taken.id))
    row.refresh_from_db()
    return taken.id


def pdf(*colours, size=(60, 80)):
    """A PDF with a page of each colour."""
    first, *rest = (Image.new("RGB", size, colour) for colour in colours)
    output = BytesIO()
    first.save(output, "PDF", save_all=True, append_images=rest)
    return output.getvalue()


def decoded(response):
    assert (response.status_code, response["Content-Type"]) == (200, "image/webp")
    return Image.open(BytesIO(response.content))


def add_handout(gm, title, pages=1, **fields):
    """A handout whose pages are 40, 41, 42… pixels wide."""
    pictures = [take_picture(picture((40 + page, 30)), None).id for page in range(pages)]
    return Handout.objects.get(pk=perform(gm, UploadHandout(title=title, pictures=pictures, **fields)).data["thing"])
