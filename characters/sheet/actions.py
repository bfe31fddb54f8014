"""Making, changing and removing a character. What happens on the sheet is the game's business."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.changes.perform import Action, Change
from campaigns.models import Entry, Subject, Thread
from campaigns.models.colours import Colour, least_used
from characters.models import Character, SheetNote
from characters.queries import Member, played
from characters.rolls import shifts
from characters.sheet.transaction import SheetTransaction
from rules.common.inputs import Filled, Input, Key, Line, Name
from rules.common.refusal import Refusal
from rules.common.revising import Revising
from rules.engine.actions.dispatch import apply
from rules.engine.building.concepts import FromConcept
from rules.engine.character.edits import SheetAction

MAX_CHARACTERS = 100


class OnSheet(Action):
    """Carries one of the game's own actions to a character. It has no `type`, so no form can name it."""

    character: Key
    action: SheetAction

    def apply(self, change: Change) -> None:
        found = played(change.seat, self.character)
        if not found.sees_secrets:
            # Tried on the sheet as a borrower sees it, so that naming a secret is refused like naming nothing.
            apply(found.preview_edit(), self.action.model_copy(deep=True))
        change.types_numbers = self.action.types_numbers
        sheets = SheetTransaction(change)
        edit = sheets.add(found)
        apply(edit, self.action)
        if not found.sees_secrets and edit.changed_in_private:
            raise Refusal("A borrowed sheet doesn't come with its secrets.", 403)
        if (shift := edit.report.shift) and (shift.target or shift.entry):
            # Nothing has been stored yet. The step is done again as a part of the roll that it changes.
            shifts.make(change, shift)
            return
        sheets.store()
        sheets.log(edit)


class Outline(Input):
    """What a new character has in every game."""

    name: Name = ""
    dread: Line = ""
    desires: Annotated[list[Annotated[Line, Filled]], Field(max_length=10)] = []


class NewCharacter(Action):
    """Makes a character, which becomes the entry's subject."""

    outline: Outline = Outline()
    build: SheetAction
    ready: bool = False  # skips the builder
    drops_false_start: bool = False

    def apply(self, change: Change) -> None:
        if self.drops_false_start and (draft := _false_start(change)):
            change.delete(draft)
        sheets = SheetTransaction(change)
        state = sheets.game.load({"ready": self.ready})
        concept = sheets.party.rules.concepts.get(self.build.concept) if isinstance(self.build, FromConcept) else None
        colour = concept.colour if concept else None
        row = add_character(change, self.outline.name, state.model_dump(mode="json"), colour)
        edit = sheets.add(Member(row, change.seat))
        edit.state.ready = False
        apply(edit, self.build)
        edit.state.ready = self.ready
        sheets.store()
        story = [("dread", self.outline.dread), *(("desire", text) for text in self.outline.desires)]
        for kind, text in story:
            if text:
                change.create(Thread(kind=kind, text=text, owner=row.subject, author=change.seat))
        text = f"{edit.name} joined the party" if self.ready else f"{change.seat.name} began a character"
        change.log(text, kind="joined", subject=row.subject, quiet=not self.ready)


def _false_start(change: Change) -> Subject | None:
    """The draft that a player began last thing and has not touched: they pressed Back, and are choosing again."""
    entries = Entry.objects.filter(campaign=change.campaign).exclude(pk=change.entry.pk)
    last = entries.filter(seat=change.seat).order_by("-seq").first()
    # A GM may well begin several in a row, for others to finish.
    if change.seat.is_gm or last is None or (last.kind, last.quiet) != ("joined", True) or last.subject is None:
        return None
    is_tied = Thread.objects.filter(about=last.subject).exists()
    return None if is_tied or entries.filter(subject=last.subject).count() > 1 else last.subject


def check_character_count(change: Change) -> None:
    if Character.objects.filter(campaign=change.campaign).count() >= MAX_CHARACTERS:
        raise Refusal(f"A campaign holds {MAX_CHARACTERS} characters at most. Delete one first.", 413)


def free_colour(change: Change, wanted: str | None) -> Colour:
    """A colour that the party uses least. Those who wait to be taken use none up."""
    party = Subject.objects.filter(campaign=change.campaign, kind=Subject.Kind.CHARACTER, spare=False)
    return least_used(party.values_list("colour", flat=True), wanted)


def add_character(change: Change, name: str, state: dict[str, object], wanted: Colour | None = None) -> Character:
    check_character_count(change)
    colour = free_colour(change, wanted)
    subject = change.create(
        Subject(kind=Subject.Kind.CHARACTER, colour=colour, name=name, revealed=True, seat=change.seat)
    )
    row = change.create(Character(id=subject.id, subject=subject, state=state))
    for private in (False, True):
        change.create(SheetNote(character=row, private=private))
    return row


class CharacterAction(Action):
    character: Key

    def load(self, change: Change) -> Member:
        return played(change.seat, self.character)


class Rename(CharacterAction, Revising):
    type: Literal["rename_character"] = "rename_character"
    name: Name = ""

    def apply(self, change: Change) -> None:
        found = self.load(change)
        subject, was = change.watch(found.subject), found.name
        name = self.revised("name", subject.name, self.name, Name)
        subject.name = name
        change.save(subject)
        change.log(f"{was} is now called {subject.title}", subject=subject, quiet=not found.state.ready)


class ChooseColour(CharacterAction):
    type: Literal["choose_colour"] = "choose_colour"
    colour: Colour

    def apply(self, change: Change) -> None:
        subject = change.watch(self.load(change).subject)
        subject.colour = self.colour
        change.save(subject)
        change.log(f"{subject.title}’s colour is now {self.colour}", subject=subject, quiet=True)


class DeleteCharacter(CharacterAction):
    type: Literal["delete_character"] = "delete_character"

    def apply(self, change: Change) -> None:
        found = self.load(change)
        if not found.sees_secrets:
            raise Refusal("A borrowed sheet can't be deleted.", 403)
        change.log(f"{found.name} was deleted")
        change.delete(found.subject)
