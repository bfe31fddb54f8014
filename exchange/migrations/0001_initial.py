import django.db.models.deletion
import django.utils.timezone
import rules.models
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaigns', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Webhook',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('number', models.CharField(max_length=24)),
                ('token', models.CharField(max_length=200)),
                ('thread', models.CharField(default='', max_length=24)),
                ('not_before', models.DateTimeField(default=django.utils.timezone.now)),
                ('failures', models.IntegerField(default=0)),
                ('problem', models.CharField(default='', max_length=200)),
                ('stopped', models.BooleanField(default=False)),
                ('delivered_at', models.DateTimeField(null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Post',
            fields=[
                ('id', models.CharField(default=rules.models.new_id, max_length=32, primary_key=True, serialize=False)),
                ('about', models.CharField(max_length=32)),
                ('part', models.IntegerField(default=0)),
                ('seq', models.BigIntegerField()),
                ('text', models.TextField()),
                ('message', models.CharField(default='', max_length=24)),
                ('due', models.BooleanField(db_index=True, default=True)),
                ('written', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
                ('webhook', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='posts', to='exchange.webhook')),
            ],
        ),
        migrations.AddConstraint(
            model_name='webhook',
            constraint=models.UniqueConstraint(fields=('campaign',), name='one_webhook_a_campaign'),
        ),
        migrations.AddConstraint(
            model_name='post',
            constraint=models.UniqueConstraint(fields=('webhook', 'about', 'part'), name='one_post_a_part'),
        ),
    ]
