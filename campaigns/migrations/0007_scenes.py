import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import rules.models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_colours_and_faces"),
    ]

    operations = [
        migrations.CreateModel(
            name="Scene",
            fields=[
                ("id", models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=120)),
                ("notes", models.TextField(default="")),
                ("reveals_place", models.BooleanField(default=True)),
                ("caption", models.CharField(default="", max_length=120)),
                ("position", models.IntegerField(default=0)),
                ("played", models.IntegerField(null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "mission",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="scenes",
                        to="campaigns.mission",
                    ),
                ),
                (
                    "place",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="campaigns.subject",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="campaign",
            name="scene",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="campaigns.scene"
            ),
        ),
        migrations.CreateModel(
            name="SceneLink",
            fields=[
                ("id", models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "scene",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="links", to="campaigns.scene"
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.subject"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Scratchpad",
            fields=[
                ("id", models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ("text", models.TextField(default="")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("campaign",), name="one_scratchpad")],
            },
        ),
    ]
