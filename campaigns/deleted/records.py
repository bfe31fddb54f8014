"""What an entry's undo records say was deleted."""

from campaigns.changes.undo import Record

# These take other rows with them, and it is they that were meant.
_WHOLES = (
    "campaigns.case",
    "campaigns.clue",
    "campaigns.map",
    "campaigns.subject",
    "campaigns.mission",
    "campaigns.handout",
    "campaigns.scene",
    "campaigns.note",
)
# These go without their whole only when it is rewritten.
_PARTS = ("campaigns.handoutpage", "campaigns.passage")


def deletes_something(records: list[Record]) -> bool:
    """Whether a row went and none of its kind came in its place, as a new portrait does."""
    came = {record["model"] for record in records if "created" in record}
    return any("deleted" in record and record["model"] not in (*came, *_PARTS) for record in records)


def principal(records: list[Record]) -> Record | None:
    """The record of the row that was deleted on purpose, or None where something was only taken off a sheet."""
    deleted = [record for record in records if "deleted" in record]
    return min(deleted, key=lambda record: record["model"] not in _WHOLES, default=None)


def words_of(records: list[Record]) -> str:
    """The name or the text of what was deleted, where it had one."""
    if record := principal(records):
        gone = [record["deleted"]]
    else:
        gone = [step.get("from") for one in records for step in one.get("steps", ()) if "to" not in step]
    names = (state.get(key) for state in gone if isinstance(state, dict) for key in ("name", "title", "text"))
    return next((name for name in names if name), "")
