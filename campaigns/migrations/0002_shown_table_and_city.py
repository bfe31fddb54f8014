import django.db.models.deletion
import django.utils.timezone
import rules.models
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='beat',
            name='thread',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.thread'),
        ),
        migrations.AddField(
            model_name='campaign',
            name='fighting',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='campaign',
            name='pitch',
            field=models.TextField(default=''),
        ),
        migrations.AddField(
            model_name='campaign',
            name='session_changed',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='campaign',
            name='stage',
            field=models.CharField(choices=[('importing', 'Importing'), ('whole', 'Whole'), ('erasing', 'Erasing')], default='whole', max_length=12),
        ),
        migrations.AddField(
            model_name='claim',
            name='asker',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.seat'),
        ),
        migrations.AddField(
            model_name='claim',
            name='by_old_link',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='credential',
            name='made_by',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.seat'),
        ),
        migrations.AddField(
            model_name='credential',
            name='origin',
            field=models.CharField(choices=[('', 'From before UMF kept a record'), ('start', 'Since the campaign began'), ('join', 'Came in by the player link'), ('link', 'Came in by a link'), ('claim', 'Claimed a character'), ('seat', 'Made at the table'), ('host', "Made by the server's host")], default='', max_length=8),
        ),
        migrations.AddField(
            model_name='credential',
            name='source',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.credential'),
        ),
        migrations.AddField(
            model_name='entry',
            name='characters',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='entry',
            name='closed_by',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='entry',
            name='dealt_to',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='entry',
            name='removal',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='note',
            name='editable',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='note',
            name='editors',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='note',
            name='folder',
            field=models.CharField(default='', max_length=500),
        ),
        migrations.AddField(
            model_name='note',
            name='knowers',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='relation',
            name='knowers',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='seat',
            name='named',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='secret',
            name='knowers',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='subject',
            name='colour',
            field=models.CharField(default='', max_length=12),
        ),
        migrations.AddField(
            model_name='subject',
            name='knowers',
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name='subject',
            name='portrait_version',
            field=models.CharField(default='', max_length=32),
        ),
        migrations.AddField(
            model_name='subject',
            name='spare',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='thread',
            name='known_as',
            field=models.CharField(default='', max_length=120),
        ),
        migrations.AlterField(
            model_name='claim',
            name='state',
            field=models.CharField(choices=[('waiting', 'Waiting'), ('approved', 'Approved'), ('refused', 'Refused'), ('lapsed', 'Lapsed')], default='waiting', max_length=8),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(condition=models.Q(('removal', True)), fields=['campaign', 'seq'], name='entry_removals'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(condition=models.Q(('closed_by__isnull', False)), fields=['campaign', 'seq'], name='entry_cards'),
        ),
        migrations.AddIndex(
            model_name='note',
            index=models.Index(fields=['campaign', 'folder', 'title'], name='note_by_folder'),
        ),
        migrations.CreateModel(
            name='Alias',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('revealed', models.BooleanField(default=False)),
                ('knowers', models.JSONField(default=dict)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('name', models.CharField(max_length=120)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('subject', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='aliases', to='campaigns.subject')),
            ],
            options={
                'verbose_name_plural': 'aliases',
            },
        ),
        migrations.CreateModel(
            name='Picture',
            fields=[
                ('id', models.CharField(max_length=32, primary_key=True, serialize=False)),
                ('width', models.IntegerField()),
                ('height', models.IntegerField()),
                ('needed_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Case',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('revealed', models.BooleanField(default=False)),
                ('knowers', models.JSONField(default=dict)),
                ('title', models.CharField(max_length=120)),
                ('summary', models.CharField(default='', max_length=500)),
                ('goal', models.CharField(default='', max_length=500)),
                ('picked', models.DateTimeField(null=True)),
                ('closed', models.BooleanField(default=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.seat')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('mission', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='case', to='campaigns.mission')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Clue',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('revealed', models.BooleanField(default=False)),
                ('knowers', models.JSONField(default=dict)),
                ('text', models.TextField()),
                ('question', models.TextField(default='')),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Clock',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('revealed', models.BooleanField(default=False)),
                ('knowers', models.JSONField(default=dict)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('filled', models.IntegerField(default=0)),
                ('size', models.IntegerField(default=6)),
                ('text', models.CharField(default='', max_length=500)),
                ('advanced_after', models.IntegerField(null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('faction', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Goal',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('revealed', models.BooleanField(default=False)),
                ('knowers', models.JSONField(default=dict)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('text', models.CharField(max_length=500)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('faction', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Link',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('source_type', models.CharField(max_length=40)),
                ('source', models.CharField(db_index=True, max_length=32)),
                ('key', models.CharField(max_length=300)),
                ('name', models.CharField(max_length=300)),
                ('target_type', models.CharField(default='', max_length=40)),
                ('target', models.CharField(db_index=True, default='', max_length=32)),
                ('guessed', models.BooleanField(default=False)),
                ('only_for', models.JSONField(null=True)),
                ('in_text', models.BooleanField(default=True)),
                ('excerpt', models.CharField(default='', max_length=300)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'indexes': [models.Index(fields=['campaign', 'name'], name='link_by_name'), models.Index(fields=['campaign', 'key'], name='link_by_key')],
            },
        ),
        migrations.CreateModel(
            name='LinkName',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('key', models.CharField(max_length=300)),
                ('target_type', models.CharField(max_length=40)),
                ('target', models.CharField(db_index=True, max_length=32)),
                ('renamed', models.DateTimeField(null=True)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'indexes': [models.Index(fields=['campaign', 'key'], name='link_name_by_key')],
            },
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('revealed', models.BooleanField(default=False)),
                ('knowers', models.JSONField(default=dict)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('role', models.CharField(default='', max_length=120)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('faction', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.subject')),
                ('subject', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.subject')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('subject', 'faction'), name='one_membership')],
            },
        ),
        migrations.CreateModel(
            name='NoteVersion',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('note', models.CharField(db_index=True, max_length=32)),
                ('text', models.TextField()),
                ('passages', models.JSONField(default=list)),
                ('known_to', models.JSONField(default=list)),
                ('gm_only', models.BooleanField(default=False)),
                ('editor', models.CharField(max_length=32)),
                ('editor_name', models.CharField(max_length=120)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Passage',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('revealed', models.BooleanField(default=False)),
                ('knowers', models.JSONField(default=dict)),
                ('text', models.TextField()),
                ('line', models.IntegerField(default=0)),
                ('position', models.IntegerField(default=0)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.seat')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('note', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='passages', to='campaigns.note')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Question',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('text', models.TextField()),
                ('position', models.IntegerField(default=0)),
                ('picked', models.BooleanField(default=True)),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('aloud', 'Aloud'), ('answered', 'Answered')], default='waiting', max_length=12)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.entry')),
            ],
            options={
                'indexes': [models.Index(fields=['campaign', 'state'], name='questions_by_state')],
            },
        ),
        migrations.CreateModel(
            name='Remark',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('revealed', models.BooleanField(default=False)),
                ('knowers', models.JSONField(default=dict)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('text', models.TextField()),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.seat')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('subject', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Scratchpad',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('text', models.TextField(default='')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('campaign',), name='one_scratchpad')],
            },
        ),
        migrations.CreateModel(
            name='SharedDetail',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('revealed', models.BooleanField(default=False)),
                ('knowers', models.JSONField(default=dict)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('field', models.CharField(max_length=16)),
                ('text', models.CharField(max_length=500)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('subject', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.subject')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('subject', 'field'), name='one_shared_detail')],
            },
        ),
        migrations.CreateModel(
            name='Spot',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('board', models.CharField(max_length=32)),
                ('layer', models.CharField(default='', max_length=32)),
                ('card', models.CharField(max_length=100)),
                ('x', models.IntegerField()),
                ('y', models.IntegerField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('campaign', 'board', 'layer', 'card'), name='one_spot')],
            },
        ),
        migrations.CreateModel(
            name='Turf',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('revealed', models.BooleanField(default=False)),
                ('knowers', models.JSONField(default=dict)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('faction', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.subject')),
                ('place', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.subject')),
            ],
            options={
                'verbose_name_plural': 'pieces of turf',
                'constraints': [models.UniqueConstraint(fields=('faction', 'place'), name='one_turf')],
            },
        ),
        migrations.CreateModel(
            name='Whereabouts',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('revealed', models.BooleanField(default=False)),
                ('knowers', models.JSONField(default=dict)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('place', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.subject')),
                ('subject', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.subject')),
            ],
            options={
                'verbose_name_plural': 'whereabouts',
            },
        ),
        migrations.CreateModel(
            name='Attachment',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=120)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.seat')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('picture', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.picture')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Handout',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('revealed', models.BooleanField(default=False)),
                ('knowers', models.JSONField(default=dict)),
                ('title', models.CharField(max_length=120)),
                ('text', models.TextField(default='')),
                ('description', models.TextField(default='')),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('picture', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.picture')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Map',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('revealed', models.BooleanField(default=False)),
                ('knowers', models.JSONField(default=dict)),
                ('name', models.CharField(max_length=120)),
                ('on_tv', models.BooleanField(default=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('picture', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.picture')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='PictureFile',
            fields=[
                ('id', models.CharField(max_length=40, primary_key=True, serialize=False)),
                ('width', models.IntegerField()),
                ('webp', models.BinaryField()),
                ('picture', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='files', to='campaigns.picture')),
            ],
        ),
        migrations.CreateModel(
            name='Scene',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=120)),
                ('notes', models.TextField(default='')),
                ('reveals_place', models.BooleanField(default=True)),
                ('caption', models.CharField(default='', max_length=120)),
                ('position', models.IntegerField(default=0)),
                ('played', models.IntegerField(null=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('mission', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='scenes', to='campaigns.mission')),
                ('picture', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.picture')),
                ('place', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Lead',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('text', models.CharField(max_length=500)),
                ('done', models.BooleanField(default=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.seat')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('case', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='leads', to='campaigns.case')),
                ('taker', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='CaseCard',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('pinned', models.BooleanField(default=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('case', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='cards', to='campaigns.case')),
                ('subject', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.subject')),
                ('clue', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.clue')),
                ('handout', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.handout')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('case', 'subject'), name='one_card_a_subject'), models.UniqueConstraint(fields=('case', 'clue'), name='one_card_a_clue'), models.UniqueConstraint(fields=('case', 'handout'), name='one_card_a_handout')],
            },
        ),
        migrations.CreateModel(
            name='HandoutPage',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('number', models.IntegerField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('handout', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='later_pages', to='campaigns.handout')),
                ('picture', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.picture')),
            ],
            options={
                'ordering': ('number',),
            },
        ),
        migrations.CreateModel(
            name='Pin',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('revealed', models.BooleanField(default=False)),
                ('knowers', models.JSONField(default=dict)),
                ('x', models.FloatField()),
                ('y', models.FloatField()),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('leads_to', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.map')),
                ('map', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='pins', to='campaigns.map')),
                ('subject', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='FoeGroup',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('state', models.CharField(choices=[('prepared', 'Prepared'), ('here', 'Here'), ('gone', 'Gone')], default='here', max_length=12)),
                ('name', models.CharField(max_length=120)),
                ('plural', models.CharField(default='', max_length=120)),
                ('look', models.CharField(default='', max_length=500)),
                ('revealed', models.BooleanField(default=False)),
                ('count', models.IntegerField(default=1)),
                ('impulse', models.CharField(default='', max_length=500)),
                ('moves', models.TextField(default='')),
                ('tags', models.CharField(default='', max_length=500)),
                ('notes', models.TextField(default='')),
                ('hp_max', models.IntegerField(default=1)),
                ('lost', models.JSONField(default=dict)),
                ('armor', models.IntegerField(default=0)),
                ('attack', models.CharField(default='', max_length=120)),
                ('damage', models.CharField(default='', max_length=120)),
                ('piercing', models.IntegerField(default=0)),
                ('block', models.JSONField(default=dict)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('scene', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='foes', to='campaigns.scene')),
            ],
            options={
                'indexes': [models.Index(fields=['campaign', 'state'], name='foes_by_state')],
            },
        ),
        migrations.CreateModel(
            name='SceneLink',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('clue', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.clue')),
                ('handout', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.handout')),
                ('scene', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='links', to='campaigns.scene')),
                ('subject', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.subject')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Connection',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('fact', 'Fact'), ('theory', 'Theory')], default='theory', max_length=8)),
                ('text', models.CharField(default='', max_length=120)),
                ('secret', models.BooleanField(default=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.seat')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('character', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.subject')),
                ('source', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.casecard')),
                ('target', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.casecard')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='campaign',
            name='cover',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.picture'),
        ),
        migrations.AddField(
            model_name='subject',
            name='picture',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.picture'),
        ),
        migrations.AddIndex(
            model_name='subject',
            index=models.Index(fields=['campaign', 'kind'], name='subjects_by_kind'),
        ),
        migrations.AddField(
            model_name='campaign',
            name='scene',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.scene'),
        ),
    ]
