from django.db import migrations


def forget(apps, schema_editor):
    # The first release hashed a page's action by its repr, which a repeat can no longer match.
    apps.get_model("campaigns", "Receipt").objects.exclude(entry="").update(digest="")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_removals_and_known_names")]

    operations = [migrations.RunPython(forget, migrations.RunPython.noop)]
