"""Playing an evening, step by step, with stops at which everything is checked."""

from collections import Counter
from contextlib import contextmanager
from random import Random

from tests.browser.chaos import checks, steps
from tests.browser.idle import caught_up, idle

STEPS_BETWEEN_CHECKS = 50
STEPS_SHOWN = 80


class Evening:
    def __init__(self, people, ledger):
        self.people, self.ledger = people, ledger
        self.story, self.done = [], Counter()
        self.number = 0

    @property
    def faults_met(self):
        return sum((person.line.met for person in self.people), Counter())

    def note(self, person, verb, detail):
        self.story.append(f"{self.number:4} {person.name} {verb} {detail}")
        self.done[verb] += 1

    def uses(self, person, *names, at=None):
        """Uses these controls in turn. Each has to be there, so that no redesign can quietly blunt the test."""
        if at:
            person.tab.goto(at)
        for name in names:
            caught_up(person.tab)
            self.note(person, *steps.use(person, name, self.ledger, Random(name)))
        idle(person.tab)

    def play(self, seed, length):
        for self.number in range(1, length + 1):
            # Each step has its own dice, so one that timing has changed doesn't change all that follow.
            rng = Random(f"{seed} {self.number}")
            person = rng.choice(self.people)
            self.note(person, *steps.take_step(person, self.ledger, rng))
            # The pause varies what is still under way at the next step. Nothing waits on it.
            person.tab.wait_for_timeout(rng.choice([0, 0, 30, 100, 300]))
            if self.number % STEPS_BETWEEN_CHECKS == 0 or self.number == length:
                self.check(rng)

    def check(self, rng):
        checks.come_to_rest(self.people, self.ledger, rng, self.note)
        faults = self.ledger.differences()
        faults += [fault for person in checks.each_tab(self.people) for fault in checks.stale_parts(person)]
        faults += [error for person in self.people for error in person.errors]
        assert not faults, "\n".join(faults)

    @contextmanager
    def told(self):
        """A failure comes with the steps that led to it."""
        try:
            yield
        except Exception as error:
            error.add_note("\n".join([f"At step {self.number}. The last steps:", *self.story[-STEPS_SHOWN:]]))
            raise
        finally:
            print(f"{self.number} steps. Done: {dict(self.done)}. Faults met: {dict(self.faults_met)}.")
