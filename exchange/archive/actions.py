"""Storing a file that has been read, under new ids. All of it appears in one step, or none."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count

from django.db import transaction
from django.db.models import F, Min, Model
from pydantic import InstanceOf

from campaigns import homebrew, quota, topics
from campaigns.changes.perform import Action, Change
from campaigns.homebrew import rules_of
from campaigns.links import index
from campaigns.models import Campaign, Entry, EntryData, Seat, Subject
from campaigns.seats import seating
from campaigns.seats.stand_ins import follow_characters
from characters.sheet.actions import check_character_count
from exchange.archive.format import CampaignFile, CharacterFile
from exchange.archive.parsing.parse import read
from exchange.archive.parsing.sheets import settled
from exchange.archive.records.core import ClueRecord, HandoutRecord
from exchange.archive.records.log import EntryRecord
from exchange.archive.rows import new_ids, prep_rows, rows_of
from exchange.archive.staging import hold, staged, store, store_staged
from rules import library, own_games
from rules.common.refusal import invalid
from rules.games import GAMES
from rules.packs import transfer
from rules.packs.catalogue import Catalogue

# A character's log of this many entries is stored in a moment.
SHORT_LOG = 200


def import_campaign(
    file: CampaignFile,
    pictures: Mapping[str, str | None] | None = None,
    cover: str | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Seat:
    """The new campaign's GM seat. `pictures` has the stored id of each that the file names."""
    about, ids = file.campaign, new_ids(file)
    ids.update(pictures or {})
    places, total = count(), file.record_count + 1

    def counted(rows: Iterable[Model]) -> Iterator[Model]:
        for row in rows:
            progress(next(places) / total)
            yield row

    campaign = Campaign(
        id=ids[about.id], game=file.game, name=about.name, pitch=about.pitch, settings=about.house_rules
    )
    campaign.session, campaign.session_started, campaign.seq = about.session, about.session_started, len(file.log)
    campaign.date_at, campaign.date_played = about.date_at, about.date_played
    campaign.date_zone, campaign.date_weeks = about.date_zone, about.date_weeks
    with staged(campaign, with_pack=bool(file.homebrew)):
        if file.game_file:
            own_games.store(own_games.find(file.game), campaign.id)
        if campaign.pack:
            rules = homebrew.new_rows(campaign.pack, file.homebrew)
            for rule in rules:
                rule.author = ids.get(file.author_of(*library.rule_key(rule)) or "", "")
            store_staged(campaign, rules)
        store_staged(campaign, counted(prep_rows(file, ids, campaign.id)))
        index.build(campaign.id, lambda rows: store_staged(campaign, rows), keep_links=True)
        store_staged(campaign, counted(rows_of(EntryRecord, file.log, ids, campaign.id, first_place=1)))
        Campaign.objects.filter(pk=campaign.pk).update(cover=cover)
        campaign.cover_id = cover
        quota.check_arrival(campaign)
        with transaction.atomic():
            hold(campaign)
            campaign.stage, campaign.deleted_at = Campaign.Stage.WHOLE, None
            campaign.scene_id = about.scene and ids[about.scene]
            campaign.fighting = about.fighting
            campaign.save(update_fields=["stage", "deleted_at", "fighting", "scene"])
            return seating.add_seat(campaign, "GM", Seat.Role.GM)


class Arrival:
    """A character's file, fitted to the table that it is coming to. Make it before the campaign is locked."""

    def __init__(self, seat: Seat, sent: bytes) -> None:
        quota.check_room(seat.campaign, len(sent))
        self.size = len(sent)
        self.file, self.skipped = read(CharacterFile, sent, GAMES[seat.campaign.game])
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
        self.ids = new_ids(file)
        self._staging: Campaign | None = None
        self.fit(table)

    def fit(self, table: Catalogue) -> None:
        file, self.table = self.file, table
        file.homebrew, sheet, self.renamed = transfer.merge(*self._brought, table)
        rules = Catalogue(*table.packs, transfer.as_pack(file.game, file.homebrew))
        file.characters[0].sheet = settled(sheet, self.person.name, GAMES[file.game], rules)

    def stage_long_log(self) -> None:
        """Store a long log ahead of the lock. If the character never arrives, `purge_unfinished` erases it."""
        if len(self.file.log) > SHORT_LOG:
            self._staging = staging = Campaign(game=self.file.game)
            with staged(staging):
                store_staged(staging, self._log_rows(staging.id, None, first_place=0))

    def store_log(self, subject: Subject) -> None:
        """Put the character's past before its new table's first entry."""
        oldest = Entry.objects.filter(campaign=subject.campaign_id).aggregate(seq=Min("seq"))["seq"] or 0
        first = min(oldest, 0) - len(self.file.log)
        if self._staging is None:
            store(self._log_rows(subject.campaign_id, self.person.id, first))
            return
        hold(self._staging)
        past = Entry.objects.filter(campaign=self._staging)
        past.update(campaign=subject.campaign_id, subject=subject, seq=F("seq") + first)
        self._staging.delete()

    def _log_rows(self, campaign_id: str, person: str | None, first_place: int) -> Iterator[Model]:
        # Another table's evenings must not count as this one's, or show in its recaps.
        there = {"person": person, "session": 0, "questions": None}
        past = (entry.model_copy(update={**there, "kind": _kind_in_the_past(entry)}) for entry in self.file.log)
        return rows_of(EntryRecord, past, self.ids, campaign_id, first_place)


class ImportCharacter(Action):
    """Brings in a character, who is its entry's subject. It has no `type`, so no form can name it."""

    arrival: InstanceOf[Arrival]

    def fingerprint(self) -> bytes:
        return self.arrival.digest.encode()

    def apply(self, change: Change) -> None:
        check_character_count(change)
        arrival, campaign = self.arrival, change.campaign
        if (table := rules_of(campaign)) is not arrival.table:
            # The homebrew changed while the file was being read.
            arrival.fit(table)
        file, ids = arrival.file, arrival.ids
        _meet(arrival, campaign, ids)
        rows = list(prep_rows(file, ids, campaign.id))
        subject = next(row for row in rows if isinstance(row, Subject) and row.id == ids[arrival.person.id])
        subject.seat, subject.spare, subject.created = change.seat, False, change.entry.created
        homebrew.add_all(change, file.homebrew)
        store(rows)
        index.follow_move(change.seat, list(rows))
        arrival.store_log(subject)
        # The size follows the log, whose entry for this says nothing of these rows.
        Campaign.objects.filter(pk=campaign.pk).update(size=F("size") + arrival.size)
        follow_characters(campaign.id)
        change.touch(topics.EVERYTHING)
        data: EntryData = {"skipped": arrival.skipped}
        change.log(f"{subject.title} joined the party", kind="joined", subject=subject, data=data, undoable=False)


def _meet(arrival: Arrival, campaign: Campaign, ids: dict[str, str]) -> None:
    """Finds the person of that name here for each of the character's ties, or else adds one.

    All know of that one, unless the character knew them in private.
    """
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
        person.revealed = person is arrival.person or not person.known_to
    finds: list[ClueRecord | HandoutRecord] = [*file.clues, *file.handouts]
    for find in finds:
        find.revealed, find.known_to = False, [arrival.person.id]
    # A file speaks for its own character, and for nobody who is already here.
    for thread in file.threads:
        thread.owner, thread.used_at, thread.used_session = arrival.person.id, None, None
        thread.used_up = None if thread.used_up is None else 0


def _kind_in_the_past(entry: EntryRecord) -> str:
    return entry.kind if entry.kind in ("roll", "dice", "use") else ""
