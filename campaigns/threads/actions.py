"""Adding, editing, using and deleting threads."""

from typing import Annotated, Literal

from django.utils import timezone

from campaigns.changes.perform import Action, Change
from campaigns.models import EntryData, Subject, Thread
from rules.common.inputs import Filled, Key, Line
from rules.common.refusal import Refusal, not_the_author
from rules.common.revising import Revising


def log_thread(change: Change, thread: Thread, verb: str, *, kind: str = "thread", quiet: bool = False) -> None:
    """An entry that quotes a thread, for just those who may see the thread."""
    audience, keeper = thread.audience()
    text = f"{thread.get_kind_display()} {verb}: {thread.text}"
    data: EntryData = {"thread": thread.id}
    change.log(text, kind=kind, subject=thread.owner, data=data, audience=audience, audience_seat=keeper, quiet=quiet)


class AddThread(Action):
    type: Literal["add_thread"] = "add_thread"
    open_texts = ("text",)
    text: Annotated[Line, Filled]
    secret: bool = False
    about: Key | None = None

    def apply(self, change: Change) -> None:
        about = Subject.objects.find(change.seat, self.about) if self.about else None
        thread = Thread(text=self.text, secret=self.secret, about=about, author=change.seat)
        thread.remember(about)
        log_thread(change, change.create(thread), "added")


class ThreadAction(Action):
    thread: Key

    def load(self, change: Change) -> Thread:
        seat = change.seat
        thread = Thread.objects.find(seat, self.thread)
        if not thread.written_by(seat):
            raise not_the_author()
        return change.watch(thread)


class EditThread(ThreadAction, Revising):
    type: Literal["edit_thread"] = "edit_thread"
    open_texts = ("text",)
    in_api = True
    text: Annotated[Line, Filled] | None = None
    secret: bool | None = None

    def apply(self, change: Change) -> None:
        thread = self.load(change)
        was_public = thread.audience()[0] == "all"
        thread.text = self.revised("text", thread.text, self.text)
        if self.secret is not None:
            thread.secret = self.secret
        change.save(thread)
        if was_public and thread.secret:
            # Players' pages have to hear of it to drop the thread, so the entry is theirs too and quotes nothing.
            change.log("A thread is put out of sight.", kind="thread", quiet=True)
        else:
            log_thread(change, thread, "changed")


class UseThread(ThreadAction):
    type: Literal["use_thread"] = "use_thread"
    in_api = True
    gm_only = True

    def apply(self, change: Change) -> None:
        thread = self.load(change)
        thread.used_session, thread.used_at = change.campaign.session, timezone.now()
        change.save(thread)
        log_thread(change, thread, "used", kind="thread_used")


class UseUpThread(ThreadAction):
    type: Literal["use_up_thread"] = "use_up_thread"
    in_api = True
    gm_only = True

    def apply(self, change: Change) -> None:
        thread = self.load(change)
        if thread.used_up is not None:
            raise Refusal("That is already used up.")
        thread.used_up = thread.used_session = change.campaign.session
        thread.used_at = timezone.now()
        change.save(thread)
        log_thread(change, thread, "used up", kind="thread_used")


class RestoreThread(ThreadAction):
    type: Literal["restore_thread"] = "restore_thread"
    in_api = True
    gm_only = True

    def apply(self, change: Change) -> None:
        thread = self.load(change)
        if thread.used_up is None:
            raise Refusal("That is still in play.")
        thread.used_up = None
        change.save(thread)
        log_thread(change, thread, "restored")


class DeleteThread(ThreadAction):
    type: Literal["delete_thread"] = "delete_thread"
    in_api = True

    def apply(self, change: Change) -> None:
        thread = self.load(change)
        log_thread(change, thread, "deleted")
        change.delete(thread)
