"""What was asked of a number, as against what its limits let happen. Undo keeps these, to work a number out again."""

from typing import TypedDict

Path = tuple[str, ...]


class Adjustment(TypedDict, total=False):
    """Either `to`, or `by` with its limit. Undo records store these, so no key is renamed."""

    to: int
    by: int
    # Where the number stops on its way. One that is past it already stays where it is.
    limit: int
    # The other numbers that count against that limit, by their paths.
    shared_with: list[Path]
    # The numbers that add up to that limit, where it is a maximum that can change.
    rises_with: list[Path]


def adjusted(value: int, adjustment: Adjustment) -> int:
    if "to" in adjustment:
        return adjustment["to"]
    moved = value + adjustment["by"]
    limit = adjustment.get("limit", moved)
    return max(value, min(moved, limit)) if moved > value else min(value, max(moved, limit))


def within(by: int, low: int, high: int, high_is: Path = ()) -> Adjustment:
    """A move that stops at whichever end it is heading for. `high_is` is the path of a maximum that is stored."""
    if by > 0 and high_is:
        return {"by": by, "limit": high, "rises_with": [high_is]}
    return {"by": by, "limit": high if by > 0 else low}
