"""Writing what was found: all of it or none, as one entry that one undo takes back."""

from collections import defaultdict
from dataclasses import replace
from random import Random
from typing import NamedTuple

from pydantic import InstanceOf, PrivateAttr

from campaigns import homebrew
from campaigns.changes.perform import Action, Change
from campaigns.homebrew import rules_of
from campaigns.models import Row, Seat, Subject, Thread
from campaigns.people.creation import Person, rows_of
from campaigns.people.fields import join_paragraphs
from characters.models import SheetNote
from characters.sheet.actions import MAX_CHARACTERS, add_character
from exchange.importers import extras
from exchange.importers.detect import read
from exchange.importers.found import Found, FoundPerson, FoundThread, shortened
from exchange.importers.foundry.kult.characters import KultCharacter
from exchange.importers.foundry.kult.conversion import KultConversion
from exchange.importers.foundry.kult.npcs import block_words
from exchange.notebooks.notebook import Skipped
from rules.common.inputs import MAX_PROSE
from rules.common.refusal import Refusal, invalid, not_the_gm
from rules.common.words import counted
from rules.engine.actions import dispatch
from rules.engine.building.conversion import Conversion, ForeignCharacter, Loss
from rules.engine.character.edits import CharacterEdit, PartyEdit
from rules.engine.character.sheet import Sheet
from rules.engine.game import Game
from rules.games import GAMES
from rules.packs.catalogue import Catalogue
from rules.packs.schema.pack import SECTIONS, Pack

MAX_SECRETS = 10_000
MAX_MOVES = 500


class Newcomer(NamedTuple):
    visitor: ForeignCharacter
    edit: CharacterEdit[Sheet]
    pack: Pack


class Plan:
    """What a file would add to this campaign. Making one writes nothing, so the preview shows the same."""

    def __init__(self, seat: Seat, found: Found) -> None:
        if (found.people or found.threads) and not seat.is_gm:
            raise not_the_gm()
        if len(found.characters) > MAX_CHARACTERS:
            raise Refusal(f"A campaign holds {MAX_CHARACTERS} characters at most.", 413)
        if sum(_size(one) for one in found.characters) > MAX_MOVES:
            raise Refusal(
                f"One import takes {MAX_MOVES} moves and stats at most. Send fewer characters at a time.", 413
            )
        # Storing them only to be refused would hold up every table.
        if sum(len(person.secrets) for person, _ in found.people) > MAX_SECRETS:
            raise Refusal(f"One import takes {MAX_SECRETS:,} secrets at most. Send fewer.", 413)
        self.seat, self.found, self.skipped = seat, found, list(found.skipped)
        self.named: dict[str, list[Subject]] = defaultdict(list)
        for subject in Subject.objects.visible_to(seat):
            self.named[subject.name.casefold()].append(subject)
        self.threads = [self._thread(thread) for thread in found.threads]
        self._rules = rules_of(seat.campaign)
        self.people = [FoundPerson(self._person(person), told) for person, told in found.people]
        self.newcomers = [self._newcomer(visitor) for visitor in found.characters]

    @property
    def words(self) -> str:
        if len(self.newcomers) == 1:
            return self.newcomers[0].visitor.name
        noun = "NPC" if self.found.people else "thread" if self.threads else "character"
        return counted(self.found.count, noun)

    def _person(self, person: Person) -> Person:
        # Only a game that rates its NPCs shows a stat block.
        if self.found.format != "Foundry" or self._rules.packs[0].foe_tiers or not (words := block_words(person)):
            return person
        return person.model_copy(update={"notes": join_paragraphs(words, person.given.get("notes", "")), "block": None})

    def _thread(self, found: FoundThread) -> Thread:
        owner, about = self._subject(found, found.owner), self._subject(found, found.about)
        kind = found.kind if owner and owner.kind == Subject.Kind.CHARACTER else Thread.Kind.THREAD
        if kind not in Thread.Kind.values or kind != found.kind:
            kind = Thread.Kind.THREAD
            self.skipped.append(Skipped(f"“{found.text[:40]}”, kind", "It arrives as a plain thread."))
        # It may have been hidden only by whom it was about.
        secret = found.secret or bool(found.about and not about) or bool(found.owner and not owner)
        used_up = self.seat.campaign.session if found.used_up else None
        return Thread(
            text=found.text, kind=kind, secret=secret, owner=owner, about=about, author=self.seat, used_up=used_up
        )

    def _subject(self, thread: FoundThread, name: str) -> Subject | None:
        same = self.named.get(name.casefold(), []) if name else []
        if name and len(same) != 1:
            reason = f"{'Several here have' if same else 'Nobody here has'} that name, so the thread is kept secret."
            self.skipped.append(Skipped(f"“{thread.text[:40]}”, {name[:40]}", reason))
        return same[0] if len(same) == 1 else None

    def _conversion(self, visitor: ForeignCharacter, game: Game) -> Conversion:
        if not isinstance(visitor, KultCharacter):
            return Conversion(visitor, self._rules, game.stats)
        if self.seat.campaign.game != "kult":
            raise invalid(f"{visitor.name} was made for KULT, and needs a KULT campaign. Here they can be an NPC.")
        return KultConversion(visitor, self._rules, game.stats, as_gm=self.seat.is_gm)

    def _newcomer(self, visitor: ForeignCharacter) -> Newcomer:
        campaign = self.seat.campaign
        game = GAMES[campaign.game]
        conversion = self._conversion(visitor, game)
        pack = conversion.pack
        self._rules = Catalogue(*self._rules.packs, pack)
        party = PartyEdit(game, self._rules, campaign.settings, Random(), as_gm=self.seat.is_gm)
        edit = party.add("", visitor.name, game.load({}))
        conversion.fill(edit)
        # A prepared spell can bring armor, so the file's numbers come last.
        placed = extras.place(visitor.extras, edit, game)
        conversion.finish(edit, game.adopt)
        dispatch.finish(party)
        notes, skips = {one.note for one in placed}, [one.skipped for one in placed]
        kept = [note for note in visitor.notes if note not in notes]
        visitor = replace(visitor, notes=kept, private_notes=conversion.private_notes)
        for what, texts in {"notes": visitor.notes, "private notes": visitor.private_notes}.items():
            if len(_joined(texts)) > MAX_PROSE:
                conversion.losses.append(Loss(what, f"They hold {MAX_PROSE:,} characters. The rest is left out."))
        self.skipped = [one for one in self.skipped if one not in skips]
        self.skipped += [Skipped(f"{visitor.name}, {what}", reason) for what, reason in conversion.losses]
        return Newcomer(visitor, edit, pack)


def _size(visitor: ForeignCharacter) -> int:
    return len(visitor.traits) if isinstance(visitor, KultCharacter) else len(visitor.moves) + len(visitor.stats)


def _joined(notes: list[str]) -> str:
    return "\n\n".join(filter(None, notes))


class Import(Action):
    found: InstanceOf[Found]
    _made: list[Subject] = PrivateAttr(default_factory=list)

    @property
    def made(self) -> list[Subject]:
        """The subjects that it added. They are not in the entry, where players could count the secret ones."""
        return self._made

    def apply(self, change: Change) -> None:
        plan = Plan(change.seat, self.found)
        subjects = _add_people(change, plan.people)
        subjects += [_add_character(change, newcomer) for newcomer in plan.newcomers]
        change.create_all(plan.threads)
        self._made = subjects
        if plan.newcomers:
            subject = subjects[0] if len(subjects) == 1 else None
            change.log(f"{plan.words} joined the party", kind="joined", subject=subject)
        elif any(subject.revealed for subject in subjects) or any(not thread.secret for thread in plan.threads):
            # Players' pages must hear of it, and a number would count the secret ones.
            change.log(f"{'NPCs' if subjects else 'Threads'} are imported.", quiet=True)
        else:
            change.log(f"Imported {plan.words}.", audience="gm")


def one_from_foundry(seat: Seat, raw: bytes, encoding: str = "") -> tuple[Import, list[str]]:
    """The import of the one character that a file holds, and what it leaves out."""
    found = read(raw, "characters", encoding)
    if found.count > 1:
        raise invalid(f"That file holds {found.count} characters. Send one at a time, or use the Files page.")
    skipped = [f"{where}: {reason}" for where, reason in Plan(seat, found).skipped]
    return Import(found=found), skipped


def _add_people(change: Change, people: list[FoundPerson]) -> list[Subject]:
    subjects = []
    rows: list[Row] = []
    for person, told in people:
        subject, profile, secrets = rows_of(person)
        for secret in secrets:
            secret.revealed = secret.position in told
        subjects.append(subject)
        rows += [subject, profile, *secrets]
    change.create_all(rows)
    return subjects


def _add_character(change: Change, newcomer: Newcomer) -> Subject:
    visitor, edit, pack = newcomer
    for section in SECTIONS:
        for rule in getattr(pack, section):
            homebrew.store(change, section, rule)
    row = add_character(change, visitor.name, edit.state.model_dump(mode="json"))
    row.subject.tagline = edit.sheet.tagline
    change.save(row.subject)
    for note in SheetNote.objects.filter(character=row):
        note.text = shortened(_joined(visitor.private_notes if note.private else visitor.notes), MAX_PROSE)
        change.save(note)
    return row.subject
