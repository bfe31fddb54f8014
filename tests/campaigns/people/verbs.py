from io import BytesIO

from PIL import Image

from tests.support.cast import do


def add(gm, name, **fields):
    return do(gm, "add_person", name=name, **fields).subject


def picture(size=(40, 30), format="PNG", mode="RGB", **options):
    output = BytesIO()
    Image.new(mode, size).save(output, format, **options)
    return output.getvalue()
