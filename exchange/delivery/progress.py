"""How far some long work has got. Another thread may read it, and may ask the work to stop."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


class Stopped(Exception):
    """The work is no longer wanted."""


@dataclass
class Progress:
    step: str = ""
    done: int = 0
    total: int = 0
    is_wanted: bool = True

    def begin(self, step: str, total: int = 0) -> None:
        self.step = step
        self.reach(0, total)

    def reach(self, done: int, total: int) -> None:
        if not self.is_wanted:
            raise Stopped
        self.done, self.total = done, total

    def through(self, step: str, items: Collection[T]) -> Iterator[T]:
        self.begin(step, len(items))
        for done, item in enumerate(items):
            self.reach(done, len(items))
            yield item
