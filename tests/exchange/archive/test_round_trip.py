import json
from pathlib import Path

import pytest
from django.apps import apps

from campaigns.models import Campaign, Entry, Note, Portrait, Subject
from characters.queries import member, party
from exchange.archive.format import (
    CAMPAIGN_EXEMPT,
    FORMAT_VERSION,
    UNLISTED,
    CampaignFile,
    CampaignRecord,
    lists_of,
)
from exchange.archive.records.base import copied
from rules.common.refusal import Refusal
from tests.exchange.archive.tables import LUCK, bring, export, ids_in, numbered, played, restore
from tests.support.cast import act, do
from tests.support.games import DRAWN_APART
from tests.support.tiers import seeds

RECORDS = lists_of(CampaignFile).values()
KEPT = Path(__file__).parents[2] / "files" / "kept"


def test_every_model_is_exported_or_exempt():
    """For a new model: a record in exchange/archive/records/core.py and a list in format.py, or a line in UNLISTED."""
    listed = [record.model._meta.label_lower for record in RECORDS]
    assert sorted([*listed, *UNLISTED]) == sorted(model._meta.label_lower for model in apps.get_models())


@pytest.mark.parametrize("record", RECORDS)
def test_every_field_is_exported_or_exempt(record):
    """For a new field: one of its name on the record, or a line in the record's `exempt`."""
    meta = record.model._meta
    carried = [meta.get_field(column).name for column in copied(record).values()]
    accounted = {"id", "campaign", record.place, *carried, *record.converted, *record.exempt} - {""}
    assert accounted == {field.name for field in meta.get_fields() if field.concrete}


def test_every_field_of_the_campaign_and_its_rules_is_exported_or_exempt():
    def fields(label):
        return {field.name for field in apps.get_model(label)._meta.concrete_fields}

    assert fields("campaigns.campaign") == {
        *CampaignRecord.model_fields,
        "game",
        "pack",
        "settings",
        *CAMPAIGN_EXEMPT,
    } - {"house_rules"}
    assert fields("characters.sheetnote") == {"id", "campaign", "character", "private", "text"}
    assert fields("rules.pack") == {"id", "game", "revision"}
    for model in ("playbook", "path", "move", "extra"):
        # An author is a seat, and seats stay behind.
        assert fields(f"rules.{model}") - {"section", "author"} == {"id", "pack", "key", "position", "data"}


@pytest.mark.parametrize("seed", seeds(3))
@pytest.mark.parametrize("game", DRAWN_APART)
def test_export_import_export_is_equal(db, game, seed):
    table = played(game, seed, turns=25)
    first = export(table.gm)
    assert all(json.loads(first)[name] for name in lists_of(CampaignFile)), "played() must fill every list"
    copy, skipped = restore(first)
    second = export(copy)
    assert skipped == []
    assert numbered(second).splitlines() == numbered(first).splitlines()
    assert not set(ids_in(first)) & set(ids_in(second))
    assert [one.row.state for one in party(copy)] == [one.row.state for one in party(table.gm)]


def test_a_players_export_imports_as_it_is(either):
    first = export(either.teammate)
    copy, skipped = restore(first)
    assert (numbered(export(copy)), skipped) == (numbered(first), [])


def test_the_copy_is_unclaimed_and_its_log_is_history(table):
    copy, _ = restore(export(table.gm))
    here = {"campaign": copy.campaign}
    assert not Subject.objects.filter(**here).exclude(seat=None).exists()
    assert copy.campaign.join_code != table.gm.campaign.join_code and not copy.campaign.paused
    assert copy.campaign.settings == table.gm.campaign.settings
    rolls = Entry.objects.filter(**here, kind="roll").order_by("seq")
    before = Entry.objects.filter(campaign=table.gm.campaign, kind="roll").order_by("seq")
    assert [(roll.audience, old.audience) for roll, old in zip(rolls, before, strict=True)] == [
        ("all", "all"),
        ("gm", "private"),
    ]
    assert [roll.data["public"] for roll in rolls] == [roll.data["public"] for roll in before]
    with pytest.raises(Refusal, match="can't be undone"):
        do(copy, "undo", entry=rolls[0].id)
    anna = Subject.objects.get(**here, name="Anna Forth")
    assert anna.id in Note.objects.get(**here, title="Clues").text
    assert bytes(anna.portrait.image) == bytes(Portrait.objects.get(subject=table.known).image)
    assert do(copy, "end_session", answers=[False] * 3).text == "Session 2 ends."


@pytest.mark.parametrize("game", DRAWN_APART)
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_an_export_from_each_format_still_opens(db, game, version):
    """These files stand for what people have on their disks: never make them again."""
    copy, skipped = restore((KEPT / f"{version}-{game}.campaign.json").read_bytes())
    brought, left = bring(copy, (KEPT / f"{version}-{game}.character.json").read_bytes())
    assert (skipped, left) == ([], [])
    assert Campaign.objects.get(pk=copy.campaign_id).session == 2
    for hero in (party(copy)[0], member(copy, brought)):
        assert (hero.name, hero.state.pools["luck"]) == ("Hero North", 3)
        assert act(copy, hero.id, "roll", move=LUCK).text.startswith("Hero North rolled Press Your Luck")


def test_the_manuals_example_opens(db):
    manual = (Path(__file__).parents[3] / "docs/reference/formats.md").read_text()
    copy, skipped = restore(manual.split("```json")[1].split("```")[0].encode())
    assert (Subject.objects.get(campaign=copy.campaign).secrets.get().text, skipped) == ("She died on Tuesday.", [])
