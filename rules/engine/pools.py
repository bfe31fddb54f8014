"""Counting: hold, XP, ammo and states."""

from typing import Any

from rules.engine.play import Play
from rules.engine.refusal import Refusal
from rules.engine.schema.base import Event

MAX_HELD = 9999


def gain(
    play: Play[Any], pool_id: str, amount: int, *, gm: bool = False, mode: str | None = None, over_cap: bool = False
) -> None:
    counter = play.sheet.counter(pool_id)
    side = play.state.gm_pools if gm else play.state.pools
    before = side.get(pool_id, 0)
    replaces = (mode or (counter.pool.refill if counter.pool else "add")) == "replace"
    ceiling = MAX_HELD if gm or over_cap or counter.cap is None else max(counter.cap, 0 if replaces else before)
    side[pool_id] = max(0, min(amount + (0 if replaces else before), ceiling))
    if side[pool_id] or before:
        play.say(f"{'GM holds' if gm else 'holds'} {side[pool_id]} {counter.name}")


def spend(play: Play[Any], pool_id: str, amount: int, *, gm: bool = False) -> None:
    if amount > 0:
        name, side = play.sheet.counter(pool_id).name, play.state.gm_pools if gm else play.state.pools
        if side.get(pool_id, 0) < amount:
            raise Refusal(
                f"That takes {amount} {name}, and {'the GM' if gm else play.name} holds {side.get(pool_id, 0)}."
            )
        side[pool_id] -= amount
        play.say(f"{'GM spent' if gm else 'spent'} {amount} {name}")


def mark_xp(play: Play[Any], amount: int) -> None:
    if amount:
        play.state.xp = max(0, min(play.state.xp + amount, MAX_HELD))
        play.say(f"{'marked XP' if amount == 1 else f'{amount:+} XP'}, now {play.state.xp}")


def switch(play: Play[Any], state_id: str, on: bool) -> None:
    if state_id in play.rules.states and on != (state_id in play.state.states):
        if on:
            play.state.states[state_id] = True
        else:
            del play.state.states[state_id]
        play.say(f"{play.rules.states[state_id].name}: {'on' if on else 'off'}")


def expend(play: Play[Any], key: str, what: str) -> None:
    gear = play.state.gear.get(key)
    if gear is None:
        return
    if what == "discard":
        del play.state.gear[key]
        play.say(f"lost {gear.name}")
    elif what == "use":
        gear.uses -= 1
        play.say(f"{gear.name} has {gear.uses} left")
    elif gear.max_ammo:
        play.say("spent 1 ammo" if gear.ammo else f"{gear.name} is out of ammo")
        gear.ammo = max(0, gear.ammo - 1)


def lapse(play: Play[Any], event: Event) -> None:
    """Ends what lasted until this event, and refills what it refills."""
    state = play.state
    state.boons = {key: boon for key, boon in state.boons.items() if boon.until != event}
    for state_id in list(state.states):
        if state_id in play.rules.states and play.rules.states[state_id].until == event:
            switch(play, state_id, False)
    for counter in play.refresh().counters:
        if counter.pool and counter.pool.resets == event:
            own = counter.move in play.sheet.all_moves
            start = play.sheet.value(counter.pool.start, counter.move) if own else 0
            if start != counter.value:
                gain(play, counter.id, start, mode="replace")
