from datetime import date, timedelta
from decimal import Decimal
from uuid import uuid4

from django.db import migrations, models


def fill(apps, editor):
    things = apps.get_model("specimen", "Thing").objects
    empty = things.create(data=models.Value(None, models.JSONField()))
    full = things.create(
        name='Żółć 🎲 "quoted"\r\n\u2028',
        data={"a": [1, 2.5, None, "é"]},
        extra="just a string",
        blob=bytes(range(256)),
        day=date(1999, 12, 31),
        span=timedelta(days=-1, microseconds=7),
        price=Decimal("12.50"),
        ratio=0.1,
        flag=True,
    )
    # The earlier row points at the later one.
    things.filter(pk=empty.pk).update(parent=full)
    full.friends.add(empty)


class Migration(migrations.Migration):
    operations = [
        migrations.CreateModel(
            "Thing",
            [
                ("id", models.BigAutoField(primary_key=True)),
                ("key", models.UUIDField(default=uuid4)),
                ("name", models.CharField(max_length=40)),
                ("data", models.JSONField()),
                ("extra", models.JSONField(null=True)),
                ("blob", models.BinaryField(null=True)),
                ("touched", models.DateTimeField(auto_now=True)),
                ("day", models.DateField(null=True)),
                ("span", models.DurationField(null=True)),
                ("price", models.DecimalField(max_digits=6, decimal_places=2, null=True)),
                ("ratio", models.FloatField(null=True)),
                ("flag", models.BooleanField(default=False)),
                ("parent", models.ForeignKey("specimen.Thing", models.CASCADE, null=True, related_name="+")),
                ("friends", models.ManyToManyField("specimen.Thing", related_name="fans")),
            ],
        ),
        migrations.RunPython(fill),
    ]
