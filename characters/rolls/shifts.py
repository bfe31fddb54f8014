"""One character changing the result of a roll that has been made. The change becomes part of that roll's entry."""

from dataclasses import dataclass

from campaigns.changes.perform import Change
from campaigns.changes.replay import count_as_spent_now
from campaigns.models import Entry, Seat
from characters.queries import Member, active, member
from characters.rolls.amend import reopen, settle_for_roller, stored_roll
from rules.common.refusal import Refusal
from rules.engine.operations import steps
from rules.engine.rolls.resolve import Memory
from rules.engine.rolls.results import RollShift
from rules.engine.rolls.shifts import moved
from rules.packs.schema.base import Band
from rules.packs.schema.operations import Shift


@dataclass(frozen=True)
class Offer:
    member: Member
    node: steps.Node


def make(change: Change, shift: RollShift) -> None:
    """Applies a shift, or refuses if it would change nothing, so that a late one costs nothing."""
    entry = Entry.objects.find(change.seat, shift.entry) if shift.entry else _latest_roll(change, shift.target)
    maker = member(change.seat, shift.character).row
    for side in ("pools", "gm_pools"):
        count_as_spent_now(entry, maker, ("state", side), change.entry.seq)
    sheets, _ = reopen(change, entry)
    before, memory = entry.data["tray"], Memory.model_validate(entry.data["memory"])
    memory.shifts.append(shift.model_copy(update={"made_in": change.entry.id}))
    settle_for_roller(sheets, entry, stored_roll(change.seat, entry), memory)
    change.entry.kind, change.entry.detail = "shift", "You changed the result of this roll."
    if entry.data["tray"]["band"] == before["band"]:
        result = sheets.game.manifest.bands[before["band"]]
        raise Refusal(f"That wouldn't change {entry.data['name']}'s {before['name']}, which is a {result}.")


def _latest_roll(change: Change, character_id: str) -> Entry:
    rolls = Entry.objects.visible_to(change.seat).filter(kind="roll", subject_id=character_id, undone=False)
    entry = rolls.filter(session=change.campaign.session).order_by("-seq").first()
    if entry is None:
        raise Refusal("They have made no roll this session.")
    return entry


def withdraw(change: Change, entry: Entry, made_in: str = "") -> None:
    memory = Memory.model_validate(entry.data.get("memory", {}))
    own = [place for place in made_by(change.seat, entry) if made_in in ("", memory.shifts[place].made_in)]
    if not own:
        raise Refusal("That has already been taken back." if made_in else "You have made no change to that roll.")
    sheets, _ = reopen(change, entry)
    del memory.shifts[own[-1]]
    settle_for_roller(sheets, entry, stored_roll(change.seat, entry), memory)
    change.entry.kind, change.entry.detail = "amendment", "You took back a change to this roll."


def made_by(seat: Seat, entry: Entry) -> list[int]:
    """The places, among a roll's shifts, of those that this seat may take back."""
    shifts = Memory.model_validate(entry.data.get("memory", {})).shifts
    if seat.is_gm or not shifts:
        return list(range(len(shifts)))
    played = {one.id for one in active(seat) if one.editable}
    return [place for place, one in enumerate(shifts) if one.character in played and not steps.is_gms(one.key)]


def offers(seat: Seat, entry: Entry) -> list[Offer]:
    """The steps by which this seat could change that roll: its own characters', and what the GM's hold buys."""
    found = []
    for one in active(seat):
        sheet, nodes = one.sheet, []
        if one.in_hand and one.id != entry.subject_id:
            nodes += [node for move in sheet.all_moves for node in steps.buttons(sheet, move)]
            nodes += [node for pool in sheet.state.pools for node in steps.menu(sheet, pool)]
        if seat.is_gm:
            nodes += [node for pool in sheet.state.gm_pools for node in steps.gm_menu(sheet, pool)]
        found += [Offer(one, node) for node in nodes if _would_move(node, entry.data["tray"]["band"])]
    return found


def _would_move(node: steps.Node, band: Band) -> bool:
    """Whether a shift would change the result. Only the roll knows if it has a 12+, so that step may be refused."""
    ladder: list[Band] = ["miss", "weak", "strong", "great"]
    return any(isinstance(one, Shift) and moved(band, one, ladder) != band for one in node.step.do)
