"""Keeping a generator's result, or a mission's motif. Each is kept once, unless the GM asks for it again."""

from typing import Literal

from campaigns.changes.perform import Action, Change
from campaigns.models import Beat, Entry, Seat, Thread
from campaigns.people.actions import AddPerson
from campaigns.threads.actions import AddThread, log_thread
from rules.common.inputs import Input, Key
from rules.common.refusal import Refusal

# How many log entries back a kept result is remembered. The result itself lasts only while its page is open.
LOOK_BACK = 1000


def kept_results(seat: Seat) -> list[str]:
    """The generators' results that have lately been kept, and not undone or deleted since."""
    recent = Entry.objects.visible_to(seat).filter(seq__gt=seat.campaign.seq - LOOK_BACK, data__has_key="result")
    kept = list(recent.filter(undone=False).values_list("data", "subject_id"))
    named = [data["thread"] for data, _ in kept if "thread" in data]
    threads = set(Thread.objects.filter(pk__in=named).values_list("pk", flat=True))
    return sorted({data["result"] for data, person in kept if person or data.get("thread") in threads})


def copied_motifs(seat: Seat, beats: list[Beat]) -> set[str]:
    """The motifs that are in the threads: copied and perhaps reworded since, or there word for word."""
    motifs = [beat for beat in beats if beat.kind == Beat.Kind.MOTIF]
    same = Thread.objects.visible_to(seat).filter(text__in=[beat.text for beat in motifs])
    texts = set(same.values_list("text", flat=True))
    return {beat.id for beat in motifs if beat.thread_id or beat.text in texts}


class Keeping(Input):
    # Names the result by its draws, so that it is the same on any screen.
    result: Key
    again: bool = False

    def check(self, change: Change) -> None:
        if not self.again and self.result in kept_results(change.seat):
            raise Refusal("That has been kept already.")


class KeepPerson(AddPerson, Keeping):
    type: Literal["keep_person"] = "keep_person"  # type: ignore[assignment]

    def apply(self, change: Change) -> None:
        self.check(change)
        super().apply(change)
        change.entry.data["result"] = self.result


class KeepThread(AddThread, Keeping):
    type: Literal["keep_thread"] = "keep_thread"  # type: ignore[assignment]
    gm_only = True

    def apply(self, change: Change) -> None:
        self.check(change)
        super().apply(change)
        change.entry.data["result"] = self.result


class CopyMotif(Action):
    """Copies a motif into the threads, as a secret."""

    type: Literal["copy_motif"] = "copy_motif"
    in_api = True
    gm_only = True
    beat: Key
    again: bool = False

    def apply(self, change: Change) -> None:
        beat = change.watch(Beat.objects.find(change.seat, self.beat))
        if not self.again and copied_motifs(change.seat, [beat]):
            raise Refusal("That is in the threads already.")
        thread = change.create(Thread(text=beat.text, secret=True, author=change.seat))
        if beat.thread_id is None:
            beat.thread = thread
            change.save(beat)
        log_thread(change, thread, "added")
