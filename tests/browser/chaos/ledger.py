"""What people did, noted as they did it, and how the database differs from that."""

import re
from collections import Counter
from itertools import count

from campaigns.models import Entry, Note, Thread
from characters.models import SheetNote
from tests.support import cast

WORD = re.compile(r"w\d+x")
# What a tap adds to which number, by how the log words it.
TAPS = {"marked 1 XP": ("xp", 1), "took +1 forward": ("forward", 1), "lost 1 HP": ("hp", -1), "healed 1": ("hp", 1)}


def tap_of(entry):
    return next((tap for words, tap in TAPS.items() if entry.text.endswith(words)), None)


def numbers_of(gm, hero):
    sheet = cast.sheet_of(gm, hero)
    return {"xp": sheet.state.xp, "forward": sheet.state.forward, "hp": sheet.hp}


class Ledger:
    def __init__(self, gm, heroes):
        self.gm = gm
        self.serial = count(1)
        self.started_with = {hero: numbers_of(gm, hero) for hero in heroes}
        # Each word's writer, and the text that it was typed in.
        self.words = {}
        self.erased = set()
        # "Keep both" keeps the marked words of both sides, even one that a side had erased or that both have.
        self.kept_both = Counter()
        self.deleted_threads = set()
        # By (seat, character, (number, amount)), and by (seat, character).
        self.taps, self.rolls = Counter(), Counter()
        self.trays, self.dice = set(), []
        self.undone = set()
        # Per seat, since the last check. A roll that was both cancelled and undone would be taken off twice.
        self.rolls_taken_back = {}

    def new_word(self):
        return f"w{next(self.serial)}x"

    def may_take_back_roll(self, seat_id, how):
        return self.rolls_taken_back.setdefault(seat_id, how) == how

    def differences(self):
        self.rolls_taken_back.clear()
        entries = list(Entry.objects.filter(campaign=self.gm.campaign))
        return [*self._of_words(entries), *self._of_entries(entries), *self._of_numbers(entries)]

    def _of_words(self, entries):
        texts = {note.id: note.text for note in Note.objects.all()}
        texts |= {note.character_id: note.text for note in SheetNote.objects.filter(private=False)}
        threads = dict(Thread.objects.values_list("id", "text"))
        for thread in self.deleted_threads & threads.keys():
            yield f"The deleted thread {threads[thread]!r} is still there."
        # A deleted thread's words are under Recently deleted.
        records = [record for entry in entries if entry.removal for record in entry.undo]
        deleted = {record["id"]: record["deleted"]["text"] for record in records if "deleted" in record}
        for thread in deleted.keys() - self.deleted_threads:
            yield f"Nobody deleted the thread {deleted[thread]!r}."
        texts["threads"] = "\n".join([*threads.values(), *deleted.values()])
        found = Counter((word, place) for place, text in texts.items() for word in WORD.findall(text))
        for word, (person, place) in self.words.items():
            times = found.pop((word, place), 0)
            allowed = {0} if word in self.erased else {1}
            if self.kept_both[word]:
                allowed = range(min(allowed), self.kept_both[word] + 1)
            # Only a thread can go while somebody writes in it.
            if place == "threads" and not times and any(word in text for text in person.handed_back):
                continue
            if times not in allowed:
                verb = "erased" if word in self.erased else "typed"
                yield f"{person.name}'s {word} was {verb}, and is there {times} times in {place}: {texts[place]!r}"
        for word, place in found:
            yield f"Nobody typed {word} in {place}."

    def _of_entries(self, entries):
        taps = Counter(
            (entry.seat_id, entry.subject_id, tap_of(entry))
            for entry in entries
            if tap_of(entry) and entry.kind != "undo"
        )
        if taps != self.taps:
            yield f"Taps missing from the log: {self.taps - taps}. Taps that nobody made: {taps - self.taps}."
        # A cancelled roll may be in the log as undone, or not at all.
        counted = [entry for entry in entries if entry.kind == "roll" and (not entry.undone or entry.id in self.undone)]
        rolls = Counter((entry.seat_id, entry.subject_id) for entry in counted)
        if rolls != self.rolls:
            yield f"Rolls missing from the log: {self.rolls - rolls}. Rolls that nobody made: {rolls - self.rolls}."
        dice = Counter(entry.data["public"]["dice"]["notation"] for entry in entries if entry.kind == "dice")
        if dice != Counter(self.dice):
            yield f"Free dice missing: {Counter(self.dice) - dice}. Thrown too often: {dice - Counter(self.dice)}."
        for entry in entries:
            if entry.undone != (entry.id in self.undone) and not (entry.undone and entry.kind == "roll"):
                yield f"{entry.text!r} is {'' if entry.undone else 'not '}undone."

    def _of_numbers(self, entries):
        for hero, start in self.started_with.items():
            expected = dict(start)
            for (_, whose, (number, amount)), times in self.taps.items():
                expected[number] += amount * times * (whose == hero)
            for entry in (entry for entry in entries if entry.subject_id == hero):
                if entry.id in self.undone and (tap := tap_of(entry)):
                    expected[tap[0]] -= tap[1]
                # By the book, a roll of 6 or less marks XP.
                if entry.kind == "roll" and not entry.undone and entry.data["public"]["roll"]["total"] <= 6:
                    expected["xp"] += 1
            if (numbers := numbers_of(self.gm, hero)) != expected:
                yield f"The character {hero} has {numbers}, and should have {expected}."
