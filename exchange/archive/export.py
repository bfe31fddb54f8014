"""Writing what a seat may see into a file."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Q
from more_itertools import chunked

from campaigns.changes.visibility import as_seen_by
from campaigns.links.names import every_name
from campaigns.links.reader import LinkReader
from campaigns.models import Attachment, Pictured, Seat, Subject
from campaigns.models.links import SOURCES
from characters.queries import Member, rules_for
from exchange.archive.format import CampaignFile, CampaignRecord, CharacterFile, File, lists_of
from exchange.archive.records.base import Record
from exchange.archive.records.core import (
    CharacterRecord,
    ClueRecord,
    HandoutRecord,
    PersonRecord,
    PortraitRecord,
    ThreadRecord,
)
from exchange.archive.records.links import Linked, note_targets
from exchange.archive.records.log import EntryRecord
from exchange.archive.sieve import Sieve
from rules import library
from rules.games import GAMES
from rules.games.own import OwnGame, reading
from rules.packs import transfer

_BATCH = 500
# Other rows may have long texts.
_BATCH_OF_TEXTS = 100


class Exporter:
    """Makes the records of what a seat may see, a batch at a time.

    Links are written under their targets' present names. With `as_typed`, a GM's keep their words and say where they
    lead instead, since a player who will read the copy may not know the new name.
    """

    def __init__(self, seat: Seat, *, as_typed: bool = False) -> None:
        self.seat = seat
        self._meanings = every_name(seat) if as_typed and seat.is_gm else None

    def records(self, record: type[Record], only: Q | None = None) -> list[Any]:
        return [one for _, one in self.pairs(record, only)]

    def pairs(self, record: type[Record], only: Q | None = None) -> Iterator[tuple[Any, Any]]:
        """Each row, with its record."""
        seat, size = self.seat, _BATCH if record is EntryRecord else _BATCH_OF_TEXTS
        rows = record.rows(seat).filter(only or Q()).iterator(chunk_size=size)
        for batch in chunked(rows, size):
            if self._meanings is None:
                _rename_links(record, seat, batch)
            seen = as_seen_by(seat, batch) if record is EntryRecord else batch
            pairs: list[tuple[Any, Any]] = [(row, record.of(row, seat)) for row in seen]
            record.complete(seat, pairs)
            if self._meanings is not None and issubclass(record, Linked):
                note_targets(pairs, self._meanings)
            yield from pairs


def campaign_file(seat: Seat, *, as_typed: bool = False) -> CampaignFile:
    file, exporter, campaign = campaign_head(seat), Exporter(seat, as_typed=as_typed), seat.campaign
    for name, record in lists_of(CampaignFile).items():
        setattr(file, name, exporter.records(record))
    _cut_loose_ends(file)
    file.left_out = [*([campaign.picture_name] if campaign.cover_id else ()), *_pictures_of(file)]
    file.left_out += (one.picture_name for one in Attachment.objects.visible_to(seat).order_by("created", "id"))
    return file


def campaign_head(seat: Seat) -> CampaignFile:
    """A campaign's file with all of its lists empty."""
    campaign, rules = seat.campaign, rules_for(seat)
    # Only the game's own, whatever else the settings may come to hold.
    house_rules = {one.id for one in GAMES[campaign.game].settings} & campaign.settings.keys()
    return CampaignFile.model_construct(
        game=GAMES[campaign.game].manifest.id,
        game_file=_game_file(seat),
        campaign=CampaignRecord.model_construct(
            id=campaign.id,
            name=campaign.name,
            pitch=campaign.pitch,
            session=campaign.session,
            session_started=campaign.session_started,
            date_at=campaign.date_at,
            date_zone=campaign.date_zone,
            date_weeks=campaign.date_weeks,
            date_played=campaign.date_played,
            scene=campaign.scene_id if seat.is_gm else None,
            fighting=campaign.fighting and seat.is_gm,
            house_rules={name: campaign.settings[name] for name in house_rules},
        ),
        homebrew=transfer.written(rules) if seat.is_gm else transfer.written(rules, transfer.FOR_PLAYERS),
    )


def _game_file(seat: Seat) -> str | None:
    if not isinstance(game := GAMES[seat.campaign.game], OwnGame):
        return None
    return game.text if seat.is_gm else reading.for_players(game)


def character_file(found: Member) -> CharacterFile:
    """A character's file. Even the GM's copy holds none of the GM's notes, since it is made to hand to a player."""
    seat, campaign = found.seat, found.seat.campaign
    records = Exporter(seat).records
    # What the character knows goes with it, as far as whoever asks knows it too.
    itself = Seat(id=found.id, campaign_id=campaign.id)
    privately = Q(revealed=False) & Subject.known_by(itself) & (Q() if found.sees_secrets else Q(pk__in=[]))
    characters = records(CharacterRecord, Q(pk=found.id))
    own = (
        Q(owner=found.id) & ~Q(kind="thread") & (Q(about=None) | Subject.known_by(itself, "about__") | ~Q(known_as=""))
    )
    threads = records(ThreadRecord, own)
    named = Q(pk__in=[thread.about for thread in threads if thread.about], revealed=True)
    people = records(PersonRecord, Q(pk=found.id) | named | privately)
    for person in people:
        if person.kind == Subject.Kind.CHARACTER and person.id != found.id:
            person.kind = Subject.Kind.NPC
    sheet, rules = found.state.model_dump(mode="json"), transfer.written(found.rules)
    file = CharacterFile.model_construct(
        game=GAMES[campaign.game].manifest.id,
        homebrew=transfer.used_by(sheet, rules, library.catalogue(campaign.game)),
        people=people,
        characters=characters,
        portraits=records(PortraitRecord, Q(subject=found.id)),
        threads=threads,
        clues=records(ClueRecord, privately),
        handouts=records(HandoutRecord, privately),
        # Others may have been told things about the character that it doesn't know.
        log=records(EntryRecord, Q(subject=found.id) & ~Q(audience="gm") & ~Q(audience="private", kind="reveal")),
    )
    _cut_loose_ends(file)
    file.left_out = _pictures_of(file)
    return file


def _pictures_of(file: File) -> list[str]:
    """The names of the pictures that the rows in a file hold."""
    names: list[str] = []
    for _, record, listed in file.lists():
        if issubclass(record.model, Pictured):
            rows = record.model._base_manager.filter(picture__isnull=False).in_bulk([one.id for one in listed])
            names += [rows[one.id].picture_name for one in listed if one.id in rows]
    return names


def _cut_loose_ends(file: File) -> None:
    """Cut the links to whatever the seat can't see."""
    sieve = Sieve(character.person for character in file.characters)
    for name, record, listed in file.lists():
        listed[:] = sieve.sift(name, record, listed, [])


def as_json(file: File, without: Iterable[str] = ()) -> bytes:
    """The file as JSON, a record a line, so that two exports can be compared."""

    def lines(value: Any) -> str:
        is_list = value and isinstance(value, list)
        return "[\n" + ",\n".join(map(json_line, value)) + "\n]" if is_list else json_line(value)

    fields = file.model_dump(mode="json", exclude_none=True, exclude=set(without))
    return ("{\n" + ",\n".join(f'"{name}": {lines(value)}' for name, value in fields.items()) + "\n}\n").encode()


def json_line(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, sort_keys=True)


def _rename_links(record: type[Record], seat: Seat, rows: list[Any]) -> None:
    """Write the rows' links under the names that their targets have now, by which an import finds them again."""
    if source := SOURCES.get(record.model._meta.label_lower):
        reader = LinkReader(seat, {row.id: getattr(row, source.field) for row in rows})
        for row in rows:
            setattr(row, source.field, reader.shown(row.id, getattr(row, source.field)))
