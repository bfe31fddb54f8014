"""Campaigns to measure, made by the same actions that players use."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.db import connection, transaction

from campaigns.changes.perform import ACTIONS, perform
from campaigns.homebrew import rules_of
from campaigns.models import Campaign, Entry, Seat, Thread
from campaigns.seats import seating
from characters.queries import member
from tests.support import cast, sheets

MOVES_EACH = 6
ROLLS = ("umf/basic/defy-danger", "umf/basic/hack-and-slash", "umf/basic/spout-lore")
_FIRST = ("Sam", "Odile", "Marcus", "Yuki", "Bram", "Inez", "Tobias", "Nadia", "Cole", "Priya")
_LAST = ("Vance", "Okafor", "Reyes", "Lindqvist", "Marsh", "Duval", "Kowalski")
_PLAYED = 100


@dataclass(frozen=True)
class Table:
    gm: Seat
    players: list[Seat]
    characters: list[str]  # each played by the seat in the same place


def do(seat: Seat, kind: str, /, **fields: Any) -> Entry:
    return perform(seat, ACTIONS[kind](**fields))


@cache
@transaction.atomic
def usual(times: int = 1) -> Table:
    """4 characters with 6 moves each; 30 NPCs, 30 threads and 2,000 log entries, each multiplied by `times`."""
    table = party()
    gm = table.gm
    do(gm, "drop_in_mission", source=next(iter(rules_of(gm.campaign).missions)))
    for number in range(30 * times):
        name = f"{_FIRST[number % 10]} {_LAST[number % 7]} {number}"
        facts = {"role": "Fixer", "impulse": "To be owed", "notes": "Knows who moved the gold box.", "damage": "d8"}
        do(gm, "add_person", name=name, revealed=number % 2, in_scene=number < 3, hp={"max": 8}, **facts)
    for number in range(Thread.objects.visible_to(gm).count(), 30 * times):
        do(gm, "add_thread", text=f"Who left the door of pier {number} unlocked?", secret=number % 2)
    do(gm, "start_session")
    fill_log(table, 2000 * times)
    return table


@transaction.atomic
def party() -> Table:
    gm = seating.start_campaign("Night Shift")
    players = [seating.add_seat(gm.campaign, name) for name in ("Olive", "Theo", "Ren", "Mags")]
    characters = [
        sheets.hero_north(players[0]),
        sheets.vampire(players[1]),
        cast.make(players[2], "Data Spider", name="Wren", gear=["field-kit", "pistol"]),
        cast.make(players[3], "Tough-Minded", name="Moss", gear=["shotgun"]),
    ]
    for character in characters:
        _teach(gm, character)
    return Table(gm, players, characters)


def stage_fight(gm: Seat) -> None:
    """A scene at a place, with three NPCs and two groups of foes."""
    numbers = {"revealed": True, "hp": {"max": 8}, "damage": "d8", "role": "Fixer"}
    npcs = [do(gm, "add_person", name=f"{name} of the docks", **numbers).subject_id for name in _FIRST[:3]]
    do(gm, "add_scene", place_name="Pier 9", caption="After midnight", notes="The tide is out.", cast=npcs, stage=True)
    for threat in list(rules_of(gm.campaign).threats)[:2]:
        do(gm, "add_foes", threat=threat, count=3)


def _teach(gm: Seat, character: str) -> None:
    spare = (move.id for move in rules_of(gm.campaign).by_path["umf/psychic"] if move.kind == "pick")
    while len(had := member(gm, character).sheet.moves) < MOVES_EACH:
        cast.act(gm, character, "take_move", move=next(move for move in spare if move not in had), free=True)


def fill_log(table: Table, size: int) -> None:
    """Plays a hundred turns, two rolls to each change of HP, and copies their entries until the log is full."""
    played = []
    for turn in range(_PLAYED):
        seat, character = table.players[turn % 4], table.characters[turn % 4]
        if turn % 3:
            played.append(cast.act(seat, character, "roll", move=ROLLS[turn // 3 % 3], stat="wis"))
        else:
            played.append(cast.act(seat, character, "heal", amount=1 if turn // 12 % 2 else -1))
    first, last = played[0].seq, played[-1].seq
    end = last + max(0, size - Entry.objects.visible_to(table.gm).count())
    while last < end:
        count = min(last + 1 - first, end - last)
        _copy_entries(table.gm.campaign_id, first, count, to=last + 1)
        last += count
    Campaign.objects.filter(pk=table.gm.campaign_id).update(seq=last)
    if connection.vendor == "postgresql":
        # Autovacuum would have, had the log grown by play.
        connection.cursor().execute("ANALYZE")


def _copy_entries(campaign_id: str, first: int, count: int, to: int) -> None:
    """The database copies them itself, since the ORM would take a minute over the large campaign's."""
    kept = [field.column for field in Entry._meta.concrete_fields if field.column not in ("id", "seq")]
    table, columns = Entry._meta.db_table, ", ".join(f'"{column}"' for column in kept)
    connection.cursor().execute(
        f"INSERT INTO {table} (id, seq, {columns}) "
        f"SELECT substr(id, 1, 8) || (10000000 + seq + %(shift)s), seq + %(shift)s, {columns} FROM {table} "
        "WHERE campaign_id = %(campaign)s AND seq >= %(first)s AND seq < %(end)s ORDER BY seq",
        {"shift": to - first, "campaign": campaign_id, "first": first, "end": first + count},
    )
