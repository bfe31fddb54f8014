import campaigns.models.campaign
import django.db.models.deletion
import django.utils.timezone
import rules.models
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('rules', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Campaign',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=120)),
                ('game', models.CharField(max_length=16)),
                ('kind', models.CharField(choices=[('table', 'Table'), ('solo', 'Solo'), ('demo', 'Demo')], default='table', max_length=8)),
                ('join_code', models.CharField(default=campaigns.models.campaign.new_join_code, max_length=32, unique=True)),
                ('settings', models.JSONField(default=dict)),
                ('session', models.IntegerField(default=0)),
                ('session_started', models.DateTimeField(null=True)),
                ('paused', models.BooleanField(default=False)),
                ('posts_to_discord', models.BooleanField(default=False)),
                ('seq', models.BigIntegerField(default=0)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('active_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('deleted_at', models.DateTimeField(null=True)),
                ('pack', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='rules.pack')),
            ],
        ),
        migrations.CreateModel(
            name='Limit',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('line', 'Line'), ('veil', 'Veil')], max_length=8)),
                ('text', models.CharField(max_length=500)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Mission',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('mission', 'Mission'), ('countdown', 'Countdown'), ('frame', 'Frame')], default='mission', max_length=12)),
                ('name', models.CharField(max_length=120)),
                ('summary', models.CharField(default='', max_length=500)),
                ('text', models.TextField(default='')),
                ('source', models.CharField(default='', max_length=200)),
                ('picked', models.DateTimeField(null=True)),
                ('finished', models.BooleanField(default=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Beat',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('danger', 'Danger move'), ('hook', 'Hook'), ('location_move', 'Location move'), ('scene', 'Scene'), ('question', 'Question'), ('motif', 'Motif'), ('opener', 'Opener')], max_length=16)),
                ('text', models.TextField(default='')),
                ('position', models.IntegerField(default=0)),
                ('done', models.IntegerField(null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('mission', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='beats', to='campaigns.mission')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=120)),
                ('role', models.CharField(choices=[('gm', 'GM'), ('player', 'Player'), ('spectator', 'Spectator')], default='player', max_length=12)),
                ('removed', models.BooleanField(default=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Subject',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('character', 'Character'), ('npc', 'NPC'), ('place', 'Place'), ('faction', 'Faction')], max_length=12)),
                ('name', models.CharField(default='', max_length=120)),
                ('tagline', models.CharField(default='', max_length=500)),
                ('revealed', models.BooleanField(default=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('lent_to', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='borrowed', to='campaigns.seat')),
                ('seat', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='subjects', to='campaigns.seat')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Secret',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('text', models.TextField()),
                ('revealed', models.BooleanField(default=False)),
                ('position', models.IntegerField(default=0)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('subject', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='secrets', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Role',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('major', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('mission', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='roles', to='campaigns.mission')),
                ('subject', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='roles', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Relation',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('text', models.CharField(max_length=120)),
                ('secret', models.BooleanField(default=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='relations', to='campaigns.subject')),
                ('target', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='related', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Profile',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('role', models.CharField(default='', max_length=500)),
                ('impulse', models.CharField(default='', max_length=500)),
                ('moves', models.TextField(default='')),
                ('status', models.CharField(default='', max_length=120)),
                ('tags', models.CharField(default='', max_length=500)),
                ('notes', models.TextField(default='')),
                ('hp', models.IntegerField(null=True)),
                ('hp_max', models.IntegerField(null=True)),
                ('armor', models.IntegerField(default=0)),
                ('damage', models.CharField(default='', max_length=120)),
                ('piercing', models.IntegerField(default=0)),
                ('in_scene', models.BooleanField(default=False)),
                ('block', models.JSONField(default=dict)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('subject', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='profile', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Portrait',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('image', models.BinaryField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('subject', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='portrait', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Claim',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('digest', models.CharField(max_length=64)),
                ('label', models.CharField(default='', max_length=120)),
                ('name', models.CharField(default='', max_length=120)),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('approved', 'Approved'), ('refused', 'Refused')], default='waiting', max_length=8)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('subject', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Thread',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('thread', 'Thread'), ('dread', 'Dread'), ('desire', 'Desire'), ('entanglement', 'Entanglement')], default='thread', max_length=16)),
                ('text', models.TextField()),
                ('secret', models.BooleanField(default=False)),
                ('used_session', models.IntegerField(null=True)),
                ('used_at', models.DateTimeField(null=True)),
                ('used_up', models.IntegerField(null=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('about', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='mentions', to='campaigns.subject')),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.seat')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('owner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='threads', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Todo',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('kind', models.CharField(max_length=32)),
                ('text', models.TextField()),
                ('done', models.BooleanField(default=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('subject', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='todos', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('key', models.CharField(max_length=64)),
                ('digest', models.CharField(max_length=64)),
                ('entry', models.CharField(default='', max_length=32)),
                ('status', models.IntegerField(default=200)),
                ('reply', models.TextField(default='')),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('seat', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.seat')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('seat', 'key'), name='receipt_once_a_seat')],
            },
        ),
        migrations.CreateModel(
            name='Note',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('title', models.CharField(default='', max_length=120)),
                ('text', models.TextField(default='')),
                ('shared', models.BooleanField(default=False)),
                ('session', models.IntegerField(null=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.seat')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('campaign', 'session'), name='one_write_up_a_session')],
            },
        ),
        migrations.CreateModel(
            name='Credential',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('device', 'Device'), ('link', 'Private link'), ('key', 'Program key')], max_length=8)),
                ('digest', models.CharField(max_length=64)),
                ('label', models.CharField(default='', max_length=120)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('chosen', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='credentials', to='campaigns.seat')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('digest', 'seat'), name='credential_once_a_seat')],
            },
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('seq', models.BigIntegerField()),
                ('actor', models.CharField(default='', max_length=120)),
                ('kind', models.CharField(default='', max_length=32)),
                ('text', models.TextField()),
                ('detail', models.TextField(default='')),
                ('data', models.JSONField(default=dict)),
                ('audience', models.CharField(default='all', max_length=8)),
                ('session', models.IntegerField(default=0)),
                ('quiet', models.BooleanField(default=False)),
                ('changed', models.JSONField(default=list)),
                ('undo', models.JSONField(null=True)),
                ('undone', models.BooleanField(default=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('amends', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.entry')),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('audience_seat', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.seat')),
                ('seat', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.seat')),
                ('subject', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.subject')),
            ],
            options={
                'indexes': [models.Index(fields=['campaign', 'kind', 'session'], name='entry_for_recaps'), models.Index(fields=['campaign', 'seat', 'seq'], name='entry_by_seat')],
                'constraints': [models.UniqueConstraint(fields=('campaign', 'seq'), name='entry_order')],
            },
        ),
    ]
