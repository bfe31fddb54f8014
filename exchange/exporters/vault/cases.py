"""A case as a note: its goal, its leads, and its board in words."""

from collections.abc import Mapping

from exchange.archive.format import CampaignFile
from exchange.archive.records.cases import CaseRecord
from exchange.exporters.vault.notes import Names, note, section


def case_note(case: CaseRecord, file: CampaignFile, names: Names, urls: Mapping[str, str]) -> str:
    """`urls` holds the address of each person and handout, by its id."""
    clues = {clue.id: names.line(clue.text) for clue in file.clues}
    cards = {
        card.id: clues[card.clue] if card.clue else names.link(urls[card.person or card.handout or ""])
        for card in file.case_cards
        if card.case == case.id and card.pinned
    }
    leads = (f"[{'x' if one.done else ' '}] {names.line(one.text)}" for one in file.leads if one.case == case.id)
    lines = [one for one in file.connections if one.source in cards and one.target in cards]
    told = {
        kind: [
            f"{cards[one.source]} → {cards[one.target]}: {names.line(one.text)}{' *(secret)*' if one.secret else ''}"
            for one in lines
            if one.kind == kind
        ]
        for kind in ("fact", "theory")
    }
    return note(
        {"type": "case", "title": names.title(urls[case.id], case.title), "closed": case.closed},
        names.prose(case.summary),
        section("Goal", names.prose(case.goal)),
        section("Leads", leads),
        section("On the board", cards.values()),
        section("Facts", told["fact"]),
        section("Theories", told["theory"]),
    )
