"""The city's facts, as sentences for the notes of those whom they are about."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from exchange.archive.format import CampaignFile
from exchange.archive.records.city import FactRecord

Words = Callable[[str], str]


def facts_by_person(file: CampaignFile, link: Words, line: Words) -> dict[str, list[tuple[FactRecord, str]]]:
    """`link` gives the link to a person's or a map's note by their id, and `line` makes a typed text safe."""
    found = defaultdict(list)
    for record, ends, sentence in _sentences(file, link, line):
        for end in ends:
            found[end].append((record, sentence))
    return found


def _sentences(file: CampaignFile, link: Words, line: Words) -> Iterator[tuple[FactRecord, tuple[str, ...], str]]:
    for alias in file.aliases:
        yield alias, (alias.person,), f"Also known as {line(alias.name)}"
    for told in file.shared_details:
        yield told, (told.person,), f"Shared {told.field}: {line(told.text)}"
    for where in file.whereabouts:
        yield where, (where.person, where.inside), f"{link(where.person)} is in {link(where.inside)}"
    for member in file.memberships:
        role = f" ({line(member.role)})" if member.role else ""
        yield member, (member.person, member.faction), f"{link(member.person)} is with {link(member.faction)}{role}"
    for turf in file.turf:
        yield turf, (turf.faction, turf.where), f"{link(turf.where)} is held by {link(turf.faction)}"
    for goal in file.goals:
        yield goal, (goal.faction,), f"Goal: {line(goal.text)}"
    for clock in file.clocks:
        yield clock, (clock.faction,), f"Clock: {clock.filled} of {clock.size}. {line(clock.text)}".strip()
    for pin in file.pins:
        if pin.person:
            yield pin, (pin.person,), f"Marked on {link(pin.map)}"
    for remark in file.remarks:
        yield remark, (remark.person,), f"Note: {line(remark.text)}"
