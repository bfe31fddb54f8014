import django.db.models.deletion
import rules.models
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaigns', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Character',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('state', models.JSONField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('subject', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='character', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='SheetNote',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('private', models.BooleanField()),
                ('text', models.TextField(default='')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notes', to='characters.character')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('character', 'private'), name='one_note_of_each_kind')],
            },
        ),
    ]
