"""A character's dread, desires and entanglements. They are threads, and are edited and deleted as threads."""

from typing import Annotated, Literal

from campaigns.changes.perform import Change
from campaigns.models import Seat, Subject, Thread
from campaigns.people.queries import named
from campaigns.threads.actions import log_thread
from characters.sheet.actions import CharacterAction
from rules.common.inputs import Filled, Key, Line, Name
from rules.common.refusal import invalid


class AddWish(CharacterAction):
    type: Literal["add_wish"] = "add_wish"
    open_texts = ("text",)
    kind: Literal["dread", "desire"]
    text: Annotated[Line, Filled]

    def apply(self, change: Change) -> None:
        found = self.load(change)
        thread = change.create(Thread(kind=self.kind, text=self.text, owner=found.subject, author=change.seat))
        log_thread(change, thread, f"added for {found.name}", quiet=not found.state.ready)


class ResolveDesire(CharacterAction):
    type: Literal["resolve_desire"] = "resolve_desire"
    thread: Key
    done: bool = False

    def apply(self, change: Change) -> None:
        found, thread = self.load(change), change.watch(Thread.objects.find(change.seat, self.thread))
        if thread.owner_id != found.id or thread.kind == Thread.Kind.THREAD:
            raise invalid("That isn't one of this character's own.", "thread")
        thread.used_up = change.campaign.session if self.done else None
        change.save(thread)
        log_thread(change, thread, f"{'resolved' if self.done else 'reopened'} for {found.name}")


class Entangle(CharacterAction):
    """Ties a character to someone who exists (`about`), or to a new NPC (`name`) that everybody knows of."""

    type: Literal["entangle"] = "entangle"
    open_texts = ("text",)
    about: Key | None = None
    name: Name = ""
    text: Annotated[Line, Filled]

    def apply(self, change: Change) -> None:
        found = self.load(change)
        other = self._other(change)
        if other.id == found.id:
            raise invalid("An entanglement is with somebody else.", "name")
        tie = Thread(
            kind=Thread.Kind.ENTANGLEMENT, text=self.text, owner=found.subject, about=other, author=change.seat
        )
        tie.remember(other)
        log_thread(change, change.create(tie), f"added for {found.name}", quiet=not found.state.ready)

    def _other(self, change: Change) -> Subject:
        if not self.name:
            if not self.about:
                raise invalid("Choose someone, or write a new name.", "name")
            return Subject.objects.find(change.seat, self.about)
        # Only among the known: matching a hidden NPC would tell the player that it exists.
        known_to_both = Subject.objects.visible_to(change.seat).filter(Subject.known_by(Seat(id=self.character)))
        known = named(known_to_both, self.name)
        return known or change.create(Subject(kind=Subject.Kind.NPC, name=self.name, revealed=True))
