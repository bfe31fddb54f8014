from django.db import migrations


def fill(apps, schema_editor):
    """Lists the deletions that can still be undone, and gives players back their threads about hidden people."""
    entries, threads = (apps.get_model("campaigns", name).objects for name in ("Entry", "Thread"))
    for pk in list(entries.filter(undo__icontains='"deleted"').values_list("pk", flat=True)):
        records = entries.get(pk=pk).undo
        came = {record["model"] for record in records if "created" in record}
        if any("deleted" in record and record["model"] not in came for record in records):
            entries.filter(pk=pk).update(removal=True, quiet=False)
    # The name may have been changed in secret since it was hidden.
    threads.filter(about__revealed=False, author__role="player").update(known_as="Someone")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_shown_table_and_city")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
