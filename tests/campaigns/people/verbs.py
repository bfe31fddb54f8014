from io import BytesIO

from PIL import Image

from campaigns.models import Subject
from characters.models import Character
from tests.support.cast import do


def add(gm, name, **fields):
    return do(gm, "add_person", name=name, **fields).subject


def character(campaign, name, seat=None, **state):
    subject = Subject.objects.create(campaign=campaign, kind="character", name=name, revealed=True, seat=seat)
    Character.objects.create(id=subject.id, campaign=campaign, subject=subject, state=state)
    return subject


def picture(size=(40, 30), format="PNG", mode="RGB", **options):
    output = BytesIO()
    Image.new(mode, size).save(output, format, **options)
    return output.getvalue()
