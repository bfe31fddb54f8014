"""Storing a file that has been read: all of it in one transaction, under new ids."""

import hashlib
import re
from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import Min
from pydantic import InstanceOf

from campaigns import homebrew, topics
from campaigns.changes.perform import Action, Change
from campaigns.homebrew import rules_of
from campaigns.models import Campaign, Entry, EntryData, Row, Seat, Subject
from campaigns.models.entry_data import ABOUT_KEYS
from campaigns.seats import seating
from characters.sheet.actions import check_room
from exchange.archive.base import links
from exchange.archive.checks import settled
from exchange.archive.format import CampaignFile, CharacterFile, File
from exchange.archive.parse import read
from rules import library
from rules.common.refusal import invalid
from rules.games import GAMES
from rules.models import Pack, new_id
from rules.packs import transfer
from rules.packs.catalogue import Catalogue

# An id as it stands in a link to one of our pages.
_ID = re.compile(r"\b[0-9a-f]{16}\b")


def import_campaign(file: CampaignFile) -> Seat:
    """The new campaign's GM seat. Call `check_create_key` first."""
    about, ids = file.campaign, _new_ids(file)
    campaign = Campaign(id=ids[about.id], game=file.game, name=about.name, settings=about.house_rules)
    campaign.session, campaign.session_started, campaign.seq = about.session, about.session_started, len(file.log)
    rows = _rows(file, ids, campaign.id, first_entry=1)
    with transaction.atomic():
        if file.homebrew:
            campaign.pack = Pack.objects.create(game=file.game)
            _store(homebrew.new_rows(campaign.pack, file.homebrew))
        campaign.save(force_insert=True)
        _store(rows)
        return seating.add_seat(campaign, "GM", Seat.Role.GM)


class Arrival:
    """A character's file, fitted to the table that it is coming to. Make it before the campaign is locked."""

    def __init__(self, seat: Seat, sent: bytes) -> None:
        self.file, self.skipped = read(CharacterFile, sent)
        self.digest = hashlib.sha256(sent).hexdigest()
        file, table = self.file, rules_of(seat.campaign)
        if file.game != table.game:
            raise invalid(
                f"That character is for {GAMES[file.game].name}, and this table plays {GAMES[table.game].name}."
            )
        if not file.characters:
            raise invalid("This file can't be used. Its sheet belongs to no character in it.")
        character = file.characters[0]
        self.person = next(person for person in file.people if person.id == character.person)
        used = transfer.used_by(character.sheet, file.homebrew, library.catalogue(file.game))
        if unused := sum(map(len, file.homebrew.values())) - sum(map(len, used.values())):
            self.skipped.append(f"Homebrew that isn't this character's own to bring: {unused:,} in all.")
        self._brought = used, character.sheet
        self.fit(table)

    def fit(self, table: Catalogue) -> None:
        file, self.table = self.file, table
        file.homebrew, sheet, self.renamed = transfer.merge(*self._brought, table)
        rules = Catalogue(*table.packs, transfer.as_pack(file.game, file.homebrew))
        file.characters[0].sheet = settled(sheet, self.person.name, GAMES[file.game], rules)


class ImportCharacter(Action):
    """Brings in a character, who is its entry's subject. It has no `type`, so no form can name it."""

    arrival: InstanceOf[Arrival]

    def fingerprint(self) -> bytes:
        return self.arrival.digest.encode()

    def apply(self, change: Change) -> None:
        check_room(change)
        arrival, campaign = self.arrival, change.campaign
        if (table := rules_of(campaign)) is not arrival.table:
            # The homebrew changed while the file was being read.
            arrival.fit(table)
        file, ids = arrival.file, _new_ids(arrival.file)
        _meet(arrival, campaign, ids)
        for entry in file.log:
            # Another table's evenings must not count as this one's, or show in its recaps.
            entry.session, entry.kind = 0, entry.kind if entry.kind in ("roll", "dice", "use") else ""
        # Its past goes before this table's first entry.
        oldest = Entry.objects.filter(campaign=campaign).aggregate(seq=Min("seq"))["seq"] or 0
        rows = _rows(file, ids, campaign.id, first_entry=min(oldest, 0) - len(file.log))
        subject = next(row for row in rows if isinstance(row, Subject) and row.id == ids[arrival.person.id])
        subject.seat, subject.created = change.seat, change.entry.created
        homebrew.add_all(change, file.homebrew)
        _store(rows)
        change.touch(topics.EVERYTHING)
        data: EntryData = {"skipped": arrival.skipped}
        change.log(f"{subject.title} joined the party", kind="joined", subject=subject, data=data, undoable=False)


def _meet(arrival: Arrival, campaign: Campaign, ids: dict[str, str]) -> None:
    """Finds the person of that name here for each of the character's ties, or else adds one that all know of."""
    file = arrival.file
    # Only among the revealed: matching a hidden NPC would tell the player that it exists.
    here = Subject.objects.filter(campaign=campaign, revealed=True).exclude(name="").order_by("-created")
    known = {name.casefold(): pk for name, pk in here.values_list("name", "id")}
    met = {
        one.id: known[name]
        for one in file.people
        if one is not arrival.person and (name := one.name.casefold()) in known
    }
    ids.update(met)
    file.people = [person for person in file.people if person.id not in met]
    file.portraits = [portrait for portrait in file.portraits if portrait.person not in met]
    for person in file.people:
        person.revealed = True
    # A file speaks for its own character, and for nobody who is already here.
    for thread in file.threads:
        thread.owner, thread.used_at, thread.used_session = arrival.person.id, None, None
        thread.used_up = None if thread.used_up is None else 0
    for entry in file.log:
        entry.person = arrival.person.id


def _new_ids(file: File) -> dict[str, str]:
    """Any id gets a new one on being asked for. Those of records rise in the file's order, which settles ties."""
    old = [one.id for _, record, listed in file.lists() if "id" in record.model_fields for one in listed]
    return defaultdict(new_id, zip(old, sorted(new_id() for _ in old), strict=True))


def _rows(file: File, ids: dict[str, str], campaign_id: str, first_entry: int) -> list[Row]:
    rows: list[Row] = []
    for entry in file.log:
        entry.away = entry.away and [ids[one] for one in entry.away]
    for _, record, listed in file.lists():
        about = ABOUT_KEYS if record.model is Entry else ()
        named = [name for name in ("id", *links(record), *about) if name in record.model_fields]
        first = first_entry if record.model is Entry else 0
        for place, (one, pk) in enumerate(zip(listed, sorted(new_id() for _ in listed), strict=True), first):
            changed = {name: _relinked(value, ids) for name, value in vars(one).items() if name != "webp"}
            copy = one.model_copy(update=changed | {name: ids[old] for name in named if (old := getattr(one, name))})
            columns = {"id": pk, **copy.columns(), **({record.place: place} if record.place else {})}
            rows += [record.model(**columns), *copy.more_rows()]
    for row in rows:
        row.campaign_id = campaign_id
    return rows


def _relinked(value: Any, ids: dict[str, str]) -> Any:
    if isinstance(value, str):
        return _ID.sub(lambda found: ids.get(found[0], found[0]), value)
    if isinstance(value, dict):
        return {_relinked(key, ids): _relinked(inner, ids) for key, inner in value.items()}
    return [_relinked(item, ids) for item in value] if isinstance(value, list) else value


def _store(rows: list[Any]) -> None:
    by_model = defaultdict(list)
    for row in rows:
        by_model[type(row)].append(row)
    for model, alike in by_model.items():
        model._base_manager.bulk_create(alike, batch_size=500)
