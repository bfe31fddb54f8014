"""The payloads of a log entry's `data`. Entries are stored, so no key is renamed."""

from typing import Literal, TypedDict, get_args

from rules.engine.entry_data import RulesData

AboutKey = Literal["thread", "secret", "relation", "note", "thing", "attacker", "attacking_group"]
ABOUT_KEYS: tuple[AboutKey, ...] = get_args(AboutKey)


class AboutData(TypedDict, total=False):
    """The id of the row that an entry quotes, by which it is hidden when that row is."""

    thread: str
    secret: str
    relation: str
    note: str
    # A revealable row of any other kind, which `thing_type` names.
    thing: str
    # The NPC that a blow's detail opens by naming. Only the name is hidden with them.
    attacker: str
    # The same, for a group of foes.
    attacking_group: str


class SheetData(RulesData, total=False):
    """What an action on a sheet leaves."""

    # The character's name at the time.
    name: str
    # It is there only when someone acted for another player's character.
    for_another: bool
    # The id of a move to roll next.
    opens: str
    # It is there once the entry has put a question to the GM, even if that has been unticked since.
    asked: bool


class SessionData(TypedDict, total=False):
    """What the start, the end or the date of a session leaves."""

    downtime: bool
    away: list[str]
    answers: list[bool]
    # Of a start: the characters for whom it began.
    present: list[str]
    # Of an end: the characters that it passed over, each with the XP that it didn't get.
    left_out: dict[str, int]
    # Of a date that is set: its time, in ISO 8601.
    date: str


class TellingData(TypedDict, total=False):
    """What a reveal or a whisper leaves."""

    thing_type: str
    # The id and the name of the character who passed a thing on. Of a whisper, the id to reply to.
    teller: str
    told_by: str
    # The names of those whom it was for, at the time. Of a reveal, only its maker and the GM are shown them.
    to: list[str]
    # Whether the GM showed it to one character alone.
    alone: bool
    # The id of the place that was on stage when a clue was found.
    place: str
    # The id of the character whose question a clue answered.
    finder: str


class EntryData(AboutData, SheetData, SessionData, TellingData, total=False):
    # Only older entries have this, the version of a text that had just been saved.
    version: str
    # What an imported character's file held that was left out.
    skipped: list[str]
    # The generator's result that was kept.
    result: str
    # The group of foes that was added.
    foes: str
    # The mission that was added.
    mission: str
    # The scene that was prepared or staged.
    scene: str
    # The lead, or the fact or theory, that was added.
    lead: str
    connection: str
    # The threat that was kept.
    threat: str
