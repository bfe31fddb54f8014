"""What a file holds, in the few figures that are shown before it is imported."""

from collections import Counter
from dataclasses import dataclass

from exchange.archive.format import CampaignFile, File
from exchange.archive.zipped.format import Archive
from rules.common.words import capitalised
from rules.games import GAMES


@dataclass(frozen=True)
class Preview:
    name: str
    # The game's name.
    game: str
    party: list[str]
    # Only those that aren't zero.
    counts: dict[str, int]
    skipped: list[str]
    is_archive: bool


def preview_of(file: CampaignFile, skipped: list[str], pictures: int = 0) -> Preview:
    party = [person.name or "Someone unnamed" for person in file.people if person.kind == "character"]
    name, game, counts = file.campaign.name, GAMES[file.game].name, counts_of(file, pictures)
    return Preview(name, game, party, counts=counts, skipped=skipped, is_archive=isinstance(file, Archive))


def counts_of(file: File, pictures: int = 0) -> dict[str, int]:
    words = GAMES[file.game].manifest.words
    kinds = Counter(person.kind for person in file.people)
    lists = {name: len(listed) for name, _, listed in file.lists()}
    counts = {
        "People": kinds["npc"],
        "Places": kinds["place"],
        "Factions": kinds["faction"],
        "Maps": lists.get("maps"),
        "Threads and ties": lists["threads"] + lists.get("relations", 0),
        capitalised(words.missions): lists.get("missions"),
        "Scenes": lists.get("scenes"),
        words.cases: lists.get("cases"),
        "Clues": lists["clues"],
        "Pages": lists.get("notes"),
        "Handouts": lists["handouts"],
        "Portraits": lists["portraits"],
        "Other pictures": pictures,
        "Homebrew rules": sum(map(len, file.homebrew.values())),
        "Log entries": lists["log"],
    }
    return {label: count for label, count in counts.items() if count}
