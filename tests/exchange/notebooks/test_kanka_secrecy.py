"""What was private in Kanka stays so here, even after the GM has revealed everything that wasn't."""

import re

from campaigns.models import Note, Subject
from tests.exchange.intake.verbs import bring, named, page, read_by
from tests.exchange.notebooks.kanka import town
from tests.guards.access.visitor import text_of
from tests.support.cast import do


def test_revealing_the_open_entities_reveals_nothing_that_was_private(gm, teammate, browser_of):
    reply = bring(gm, town())
    assert (
        reply["made"].items() >= {"npcs": 2, "places": 2, "factions": 2, "notes": 5, "ties": 2, "handouts": 1}.items()
    )
    assert [one["where"] for one in reply["skipped"]] == ["Mentions of what isn’t in the export (1)"]
    assert named(gm, "HUSHBROTHER").url in read_by(gm, page(gm, "Legend"))
    for subject in Subject.objects.exclude(name__startswith="HUSH"):
        do(gm, "edit_person", subject=subject.id, revealed=True)
    for note in Note.objects.exclude(title__startswith="HUSH"):
        do(gm, "edit_note", note=note.id, shared=True)

    rows = (*Subject.objects.visible_to(teammate), *Note.objects.visible_to(teammate))
    addresses = [row.url for row in rows] + [gm.campaign.url + path for path in ("files/export", "files/vault", "log")]
    told = "".join(text_of(browser_of(teammate).get(address, follow=True)) for address in addresses)
    assert all(words in told for words in ("her brother", "Rumour body", "Nine feet", "Hair: Tarred", "Jetty"))
    assert re.findall(r"HUSH\w*", told, re.IGNORECASE) == []
