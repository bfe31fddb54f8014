"""Counting: hold, XP, ammo and states."""

from typing import Any

from rules.common.adjustments import Adjustment, within
from rules.common.refusal import Refusal
from rules.engine.character.edits import CharacterEdit
from rules.packs.schema.base import Event

MAX_HELD = 9999


def gain(
    edit: CharacterEdit[Any],
    pool_id: str,
    amount: int,
    *,
    gm: bool = False,
    mode: str | None = None,
    over_cap: bool = False,
) -> None:
    counter = edit.sheet.counter(pool_id)
    side = edit.state.gm_pools if gm else edit.state.pools
    before = side.get(pool_id, 0)
    # That new hold replaces the old is a rule for a player's own. The GM's adds up.
    replaces = (mode or (counter.pool.refill if counter.pool and not gm else "add")) == "replace"
    ceiling = MAX_HELD if gm or over_cap or counter.cap is None else counter.cap
    asked: Adjustment = {"to": max(0, min(amount, ceiling))} if replaces else within(amount, 0, ceiling)
    side[pool_id] = edit.adjust(("gm_pools" if gm else "pools", pool_id), before, asked)
    if side[pool_id] or before:
        edit.say(f"{'GM holds' if gm else 'holds'} {side[pool_id]} {counter.noun}")


def spend(edit: CharacterEdit[Any], pool_id: str, amount: int, *, gm: bool = False) -> None:
    if amount > 0:
        name, side = edit.sheet.counter(pool_id).noun, edit.state.gm_pools if gm else edit.state.pools
        if side.get(pool_id, 0) < amount:
            raise Refusal(
                f"That takes {amount} {name}, and {'the GM' if gm else edit.name} holds {side.get(pool_id, 0)}."
            )
        side[pool_id] = edit.adjust(
            ("gm_pools" if gm else "pools", pool_id), side[pool_id], {"by": -amount, "limit": 0}
        )
        edit.say(f"{'GM spent' if gm else 'spent'} {amount} {name}")


def mark_xp(edit: CharacterEdit[Any], amount: int) -> None:
    if amount:
        edit.state.xp = edit.adjust(("xp",), edit.state.xp, within(amount, 0, MAX_HELD))
        edit.say(f"{'marked XP' if amount == 1 else f'{amount:+} XP'}, now {edit.state.xp}")


def switch(edit: CharacterEdit[Any], state_id: str, on: bool) -> None:
    if state_id in edit.rules.states and on != (state_id in edit.state.states):
        if on:
            edit.state.states[state_id] = True
        else:
            del edit.state.states[state_id]
        if edit.rules.states[state_id].on_card:
            edit.say(f"{edit.rules.states[state_id].name}: {'on' if on else 'off'}")


def expend(edit: CharacterEdit[Any], key: str, what: str, *, everything: bool = False) -> None:
    gear = edit.state.gear.get(key)
    if gear is None:
        return
    if what == "discard":
        del edit.state.gear[key]
        edit.say(f"lost {gear.name}")
    elif what == "dent":
        _dent(edit, key)
    elif what == "use":
        gear.uses = edit.adjust(("gear", key, "uses"), gear.uses, {"by": -1, "limit": 0})
        edit.say(f"{gear.name} has {gear.uses} left")
    elif gear.ammo:
        gear.ammo = edit.adjust(("gear", key, "ammo"), gear.ammo, {"to": 0} if everything else {"by": -1, "limit": 0})
        edit.say(f"{gear.name} is out of ammo" if everything else "spent 1 ammo")


def _dent(edit: CharacterEdit[Any], key: str) -> None:
    gear = edit.state.gear[key]
    if gear.armor:
        gear.armor -= 1
    elif gear.armor_bonus:
        gear.armor_bonus -= 1
    if left := gear.armor + gear.armor_bonus:
        edit.say(f"{gear.name} is down to {left} armor")
    else:
        del edit.state.gear[key]
        edit.say(f"{gear.name} is ruined")


def lapse(edit: CharacterEdit[Any], event: Event) -> None:
    """Ends what lasted until this event, and refills what it refills."""
    state = edit.state
    state.boons = {key: boon for key, boon in state.boons.items() if boon.until != event}
    for state_id in list(state.states):
        if state_id in edit.rules.states and edit.rules.states[state_id].until == event:
            switch(edit, state_id, False)
    for counter in edit.refresh().counters:
        if counter.pool and counter.pool.resets == event:
            own = counter.move in edit.sheet.all_moves
            start = edit.sheet.value(counter.pool.start, counter.move) if own else 0
            if start != counter.value:
                said = len(edit.report.said)
                gain(edit, counter.id, start, mode="replace")
                if counter.move and counter.move.id in edit.rules.private:
                    # The whole table reads the entry for an event.
                    del edit.report.said[said:]
            else:
                # Undoing what brought it to this number must not move it from there.
                edit.adjust(("pools", counter.id), start, {"to": start})
