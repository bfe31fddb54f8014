"""Stores the links of the texts that are there, each leading where its name led until now."""

import re
from itertools import islice

from django.db import migrations

from rules.common.link_syntax import first_uses, key_of

SOURCES = {
    "campaigns.note": "text",
    "campaigns.profile": "notes",
    "campaigns.mission": "text",
    "campaigns.scene": "notes",
    "campaigns.handout": "text",
    "characters.sheetnote": "text",
}
# Each model that links lead to, with the columns for its name and for whether everyone knows it.
TARGETS = (
    ("campaigns.subject", "name", "revealed"),
    ("campaigns.alias", "name", "revealed"),
    ("campaigns.mission", "name", None),
    ("campaigns.note", "title", "shared"),
    ("campaigns.handout", "title", "revealed"),
)
SESSION = re.compile(r"session [1-9][0-9]*|before session 1")


def names_in(apps, campaign_id):
    """Whether it is hidden, its key, its model and its id, for each name."""
    for label, column, public in TARGETS:
        columns = ["id", column, *filter(None, [public]), *(["session"] if label == "campaigns.note" else [])]
        for row in apps.get_model(label).objects.filter(campaign_id=campaign_id).order_by("created").values(*columns):
            names = [row[column]]
            if (number := row.get("session")) is not None and row[column]:
                names.append(f"Session {number}: {row[column]}" if number else f"Before session 1: {row[column]}")
            for key in {key_of(name) for name in names if name}:
                yield not row.get(public), key, label, row["id"]


def links_in(apps, campaign_id, targets, hidden):
    Link = apps.get_model("campaigns.Link")
    for label, column in SOURCES.items():
        rows = apps.get_model(label).objects.filter(campaign_id=campaign_id, **{f"{column}__contains": "[["})
        ids = list(rows.values_list("id", flat=True))
        for at in range(0, len(ids), 100):
            for pk, text in rows.filter(pk__in=ids[at : at + 100]).values_list("id", column):
                for key, (typed, excerpt) in islice(first_uses(text).items(), 1000):
                    name = next((name for name in typed.names if name in targets), typed.names[-1])
                    kind, target = targets.get(name, ("", ""))
                    yield Link(
                        campaign_id=campaign_id,
                        source_type=label,
                        source=pk,
                        key=key,
                        name=name,
                        target_type=kind,
                        target=target,
                        guessed=target in hidden,
                        excerpt=excerpt,
                    )


def index(apps, schema_editor):
    Link, LinkName = apps.get_model("campaigns.Link"), apps.get_model("campaigns.LinkName")
    for campaign_id in list(apps.get_model("campaigns.Campaign").objects.values_list("id", flat=True)):
        names = sorted(names_in(apps, campaign_id), key=lambda name: name[0])
        rows = [LinkName(campaign_id=campaign_id, key=key, target_type=kind, target=pk) for _, key, kind, pk in names]
        LinkName.objects.bulk_create(rows, batch_size=500)
        targets = {key: (kind, pk) for _, key, kind, pk in reversed(names) if not SESSION.fullmatch(key)}
        links = links_in(apps, campaign_id, targets, {pk for is_hidden, _, _, pk in names if is_hidden})
        while batch := list(islice(links, 500)):
            Link.objects.bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_colours_and_faces"), ("characters", "0001_initial")]

    operations = [migrations.RunPython(index, migrations.RunPython.noop)]
