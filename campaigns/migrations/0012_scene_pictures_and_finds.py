import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0011_handouts"),
    ]

    operations = [
        migrations.AddField(
            model_name="scene",
            name="picture",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="campaigns.picture"
            ),
        ),
        migrations.AddField(
            model_name="scenelink",
            name="clue",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.clue"
            ),
        ),
        migrations.AddField(
            model_name="scenelink",
            name="handout",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.handout"
            ),
        ),
    ]
