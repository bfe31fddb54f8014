from itertools import cycle, groupby
from operator import attrgetter

from django.db import migrations, models

COLOURS = ("teal", "rose", "amber", "blue", "lime", "coral", "pink", "silver")


def give_faces(apps, schema_editor):
    subjects = apps.get_model("campaigns", "Subject").objects
    subjects.filter(portrait__isnull=False).update(portrait_version=models.F("id"))
    characters = list(subjects.filter(kind="character").order_by("campaign_id", "created", "id"))
    for _, party in groupby(characters, attrgetter("campaign_id")):
        for character, colour in zip(party, cycle(COLOURS)):
            character.colour = colour
    subjects.bulk_update(characters, ["colour"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_forget_old_digests")]

    operations = [migrations.RunPython(give_faces, migrations.RunPython.noop)]
