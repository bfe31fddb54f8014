"""The file as a whole. To carry a new model, write its record and give it a list here."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import Field

from campaigns.dates.actions import Weeks
from campaigns.dates.zones import Zone
from characters.sheet.actions import MAX_CHARACTERS
from exchange.archive.records import city, core
from exchange.archive.records.base import Id, Record, Session, Shape, Time, at_most, plain_data
from exchange.archive.records.cases import CaseCardRecord, CaseRecord, ConnectionRecord, LeadRecord, SpotRecord
from exchange.archive.records.foes import FoeGroupRecord
from exchange.archive.records.log import EntryRecord
from exchange.archive.records.scenes import SceneLinkRecord, SceneRecord, ScratchpadRecord
from rules.common.inputs import Filled, Key, Line, Name, Pitch
from rules.engine.game import Game

FORMAT_VERSION = 1
MAX_ROWS = 20_000  # in one list
MAX_ENTRIES = 100_000

# Models that have no list of their own, each with the reason.
UNLISTED = {
    "campaigns.campaign": "It is `campaign`.",
    "characters.sheetnote": "They are a character's `notes` and `private_notes`.",
    **dict.fromkeys(("rules.pack", "rules.playbook", "rules.path", "rules.move", "rules.extra"), "It is `homebrew`."),
    **dict.fromkeys(
        ("campaigns.picture", "campaigns.picturefile", "campaigns.handoutpage", "campaigns.attachment"),
        "Only the archive has them. In JSON, `left_out` names them.",
    ),
    **dict.fromkeys(
        ("campaigns.link", "campaigns.linkname"), "They are worked out again from the texts, and their `link_targets`."
    ),
    "rules.gameversion": "The one in play is `game_file`.",
    "campaigns.noteversion": "Only the archive has them.",
    "campaigns.question": "One that is still open is among its entry's `questions`.",
    "campaigns.seat": "People take new seats, by the new link.",
    "campaigns.credential": "No file holds a key.",
    "campaigns.claim": "It names a device.",
    **dict.fromkeys(
        ("exchange.importjob", "exchange.uploadpiece", "exchange.convertedfile", "exchange.previewline"),
        "They are an import that is under way.",
    ),
    **dict.fromkeys(
        ("exchange.delivery", "exchange.rewrite", "exchange.origin"),
        "Like undo, what an import remembers stays with its server.",
    ),
    "exchange.webhook": "It is a key.",
    "exchange.post": "It is only what went to a webhook.",
    "campaigns.receipt": "It only guards against a repeated request.",
}
# Fields of the campaign that stay behind.
CAMPAIGN_EXEMPT = {
    "kind": "Whatever it was, it arrives as a table.",
    "cover": "Only the archive has it. In JSON, `left_out` names it.",
    "join_code": "It is a key.",
    "posts_to_discord": "A webhook is a key.",
    "session_changed": "Only undo reads it.",
    "date_set": "Only the answers read it, and seats stay behind.",
    "paused": "The X-card leaves no trace.",
    "seq": "Its gaps would count the GM's secrets.",
    **dict.fromkeys(("size", "size_seq", "measured_at"), "The copy is measured where it arrives."),
    "created": "The copy is new.",
    "active_at": "The copy is new.",
    "stage": "Only a whole campaign has an export.",
    "deleted_at": "A deleted campaign has no export.",
}


class CampaignRecord(Shape):
    id: Id
    name: Annotated[Name, Filled]
    pitch: Pitch = ""
    session: Session = 0
    session_started: Time | None = None
    date_at: Time | None = Field(None, description="The date that the GM set for the next session.")
    date_zone: Zone = ""
    date_weeks: Weeks = 0
    date_played: Time | None = Field(None, description="The latest date that a session was played on.")
    scene: Id | None = Field(None, description="The scene that is staged.")
    fighting: bool = False
    house_rules: Annotated[dict[str, Any], plain_data(5000)] = {}


class File(Shape):
    """The lists of a character's file, which a campaign's has too. A record points only at earlier lists."""

    # On all of its sheets.
    most_moves: ClassVar[int] = 2000

    format_version: Literal[1] = 1
    kind: str
    game: Key
    _game: Game | None = None
    homebrew: Annotated[dict[str, list[Any]], plain_data(200_000)] = Field({}, description="A rule pack's lists.")
    people: list[core.PersonRecord] = at_most(MAX_ROWS)
    characters: list[core.CharacterRecord] = at_most(MAX_CHARACTERS)
    portraits: list[core.PortraitRecord] = at_most(2000)
    threads: list[core.ThreadRecord] = at_most(MAX_ROWS)
    clues: list[core.ClueRecord] = at_most(MAX_ROWS)
    handouts: list[core.HandoutRecord] = at_most(MAX_ROWS)
    log: list[EntryRecord] = at_most(MAX_ENTRIES)
    left_out: Annotated[list[Line], Field(description="The pictures, which are too large for this file.")] = at_most(
        3 * MAX_ROWS
    )

    def hold_game(self, game: Game) -> None:
        """Keeps the file's game in memory, since one that came with it is stored nowhere yet."""
        self._game = game

    def lists(self) -> Iterator[tuple[str, type[Record], list[Any]]]:
        for name, record in lists_of(type(self)).items():
            yield name, record, getattr(self, name)

    @property
    def record_count(self) -> int:
        return sum(len(listed) for _, _, listed in self.lists())


class CharacterFile(File):
    kind: Literal["character"] = "character"
    people: list[core.PersonRecord] = at_most(300)
    characters: list[core.CharacterRecord] = Field(min_length=1, max_length=1)
    threads: list[core.ThreadRecord] = at_most(1000)
    clues: list[core.ClueRecord] = at_most(1000)
    handouts: list[core.HandoutRecord] = at_most(1000)
    log: list[EntryRecord] = at_most(MAX_ROWS)


class CampaignFile(File):
    kind: Literal["campaign"] = "campaign"
    campaign: CampaignRecord
    game_file: str | None = Field(None, description="The YAML of the game, if it is the GM's own.")
    profiles: list[core.ProfileRecord] = at_most(MAX_ROWS)
    secrets: list[core.SecretRecord] = at_most(MAX_ROWS)
    relations: list[core.RelationRecord] = at_most(MAX_ROWS)
    aliases: list[city.AliasRecord] = at_most(MAX_ROWS)
    shared_details: list[city.SharedDetailRecord] = at_most(MAX_ROWS)
    whereabouts: list[city.WhereaboutsRecord] = at_most(MAX_ROWS)
    memberships: list[city.MembershipRecord] = at_most(MAX_ROWS)
    turf: list[city.TurfRecord] = at_most(MAX_ROWS)
    goals: list[city.GoalRecord] = at_most(MAX_ROWS)
    clocks: list[city.ClockRecord] = at_most(MAX_ROWS)
    remarks: list[city.RemarkRecord] = at_most(MAX_ROWS)
    maps: list[city.MapRecord] = at_most(MAX_ROWS)
    pins: list[city.PinRecord] = at_most(MAX_ROWS)
    todos: list[core.TodoRecord] = at_most(MAX_ROWS)
    missions: list[core.MissionRecord] = at_most(MAX_ROWS)
    beats: list[core.BeatRecord] = at_most(MAX_ROWS)
    roles: list[core.RoleRecord] = at_most(MAX_ROWS)
    scenes: list[SceneRecord] = at_most(MAX_ROWS)
    scene_links: list[SceneLinkRecord] = at_most(MAX_ROWS)
    cases: list[CaseRecord] = at_most(MAX_ROWS)
    leads: list[LeadRecord] = at_most(MAX_ROWS)
    case_cards: list[CaseCardRecord] = at_most(MAX_ROWS)
    connections: list[ConnectionRecord] = at_most(MAX_ROWS)
    spots: list[SpotRecord] = at_most(MAX_ENTRIES)
    foes: list[FoeGroupRecord] = at_most(MAX_ROWS)
    scratchpad: list[ScratchpadRecord] = at_most(1)
    notes: list[core.NoteRecord] = at_most(MAX_ROWS)
    passages: list[core.PassageRecord] = at_most(MAX_ROWS)
    lines_and_veils: list[core.LimitRecord] = at_most(MAX_ROWS)

    def author_of(self, section: str, rule_id: str) -> str | None:
        """The character whose player wrote a homebrew rule. Only an archive says."""
        return None


@cache
def lists_of(file: type[File]) -> dict[str, type[Record]]:
    items = {name: next(iter(get_args(field.annotation)), None) for name, field in file.model_fields.items()}
    return {name: item for name, item in items.items() if isinstance(item, type) and issubclass(item, Record)}
