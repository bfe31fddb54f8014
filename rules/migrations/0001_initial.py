import django.db.models.deletion
import rules.models
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Pack',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('game', models.CharField(max_length=16)),
                ('revision', models.CharField(default=rules.models.new_id, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name='Move',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('key', models.CharField(max_length=200)),
                ('position', models.IntegerField(default=0)),
                ('data', models.JSONField()),
                ('pack', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.pack')),
            ],
            options={
                'abstract': False,
                'constraints': [models.UniqueConstraint(fields=('pack', 'key'), name='move_key_once_a_pack')],
            },
        ),
        migrations.CreateModel(
            name='Extra',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('key', models.CharField(max_length=200)),
                ('position', models.IntegerField(default=0)),
                ('data', models.JSONField()),
                ('section', models.CharField(max_length=32)),
                ('pack', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.pack')),
            ],
            options={
                'abstract': False,
                'constraints': [models.UniqueConstraint(fields=('pack', 'key'), name='extra_key_once_a_pack')],
            },
        ),
        migrations.CreateModel(
            name='Path',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('key', models.CharField(max_length=200)),
                ('position', models.IntegerField(default=0)),
                ('data', models.JSONField()),
                ('pack', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.pack')),
            ],
            options={
                'abstract': False,
                'constraints': [models.UniqueConstraint(fields=('pack', 'key'), name='path_key_once_a_pack')],
            },
        ),
        migrations.CreateModel(
            name='Playbook',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('key', models.CharField(max_length=200)),
                ('position', models.IntegerField(default=0)),
                ('data', models.JSONField()),
                ('pack', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='rules.pack')),
            ],
            options={
                'abstract': False,
                'constraints': [models.UniqueConstraint(fields=('pack', 'key'), name='playbook_key_once_a_pack')],
            },
        ),
    ]
