"""Topics join what a change touched to the parts of pages that show it. Log entries store them, so none is renamed.

In a page's `parts`, an id may be the name of a URL parameter in braces: `topics.subject("{subject_id}")`.
"""

from collections.abc import Iterable
from typing import NewType

Topic = NewType("Topic", str)

# This one redraws every part of every page.
EVERYTHING = Topic("*")

# Who is coming to the next session.
ANSWERS = Topic("answers")
AWAY = Topic("away")
# Where cards lie, and the lines between them.
BOARD = Topic("board")
CAMPAIGN = Topic("campaign")
# A card has been dealt to someone, or closed.
CARDS = Topic("cards")
# Cases, their leads, and what is pinned to them.
CASES = Topic("cases")
# Aliases, whereabouts, memberships, turf, goals, clocks and the notes on dossiers.
CITY = Topic("city")
CLAIMS = Topic("claims")
CLUES = Topic("clues")
DELETED = Topic("deleted")
DISCORD = Topic("discord")
FOES = Topic("foes")
HANDOUTS = Topic("handouts")
JOURNAL = Topic("journal")
# What players may see of people, threads or notes has changed, and with it what they may read of the past.
KNOWN = Topic("known")
LIMITS = Topic("limits")
# Every change touches this one. It suits a part that counts entries, since a roll may change no row.
LOG = Topic("log")
MAPS = Topic("maps")
MISSIONS = Topic("missions")
# A character, person, place or faction has come, gone or changed. Unlike PARTY, no tap on a sheet touches it.
NAMES = Topic("names")
PARTY = Topic("party")
PAUSED = Topic("paused")
QUESTIONS = Topic("questions")
RULES = Topic("rules")
# What is on stage, and the GM's prepared scenes.
SCENE = Topic("scene")
SCENES = Topic("scenes")
SCRATCHPAD = Topic("scratchpad")
SEATS = Topic("seats")
SUBJECTS = Topic("subjects")
THREADS = Topic("threads")
TIES = Topic("ties")
TODOS = Topic("todos")

_CHARACTER = "character:"
_ENTRY = "entry:"


def subject(subject_id: str) -> Topic:
    """The topic of one subject's name, profile, secrets, relations and portrait."""
    return Topic(f"subject:{subject_id}")


def character(character_id: str) -> Topic:
    """The topic of anything on one sheet."""
    return Topic(_CHARACTER + character_id)


def build(character_id: str) -> Topic:
    """The topic of anything on one sheet but its tallies."""
    return Topic(f"build:{character_id}")


def prompts(character_id: str) -> Topic:
    """The topic of a change to one sheet's tallies that may alter what waits for its player."""
    return Topic(f"prompts:{character_id}")


def sheet_notes(character_id: str) -> Topic:
    return Topic(f"notes:{character_id}")


def entry(entry_id: str) -> Topic:
    """The topic that redraws an earlier entry in the log."""
    return Topic(_ENTRY + entry_id)


def entries_in(changed: Iterable[Topic]) -> set[str]:
    """The ids of the log entries that these topics name."""
    return {topic.removeprefix(_ENTRY) for topic in changed if topic.startswith(_ENTRY)}


def role(seat_id: str) -> Topic:
    """The topic that makes a seat's pages load afresh, since its rights have changed."""
    return Topic(f"role:{seat_id}")


def characters_in(changed: Iterable[Topic]) -> set[str]:
    """The ids of the characters that these topics name."""
    return {topic.removeprefix(_CHARACTER) for topic in changed if topic.startswith(_CHARACTER)}
