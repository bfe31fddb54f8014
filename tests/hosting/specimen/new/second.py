from django.db import migrations, models


def fill(apps, editor):
    apps.get_model("specimen", "Thing").objects.update(title=models.F("name"))


class Migration(migrations.Migration):
    dependencies = [("specimen", "first")]
    operations = [
        migrations.AddField("Thing", "title", models.TextField(default="")),
        migrations.RemoveField("Thing", "ratio"),
        migrations.RunPython(fill),
    ]
