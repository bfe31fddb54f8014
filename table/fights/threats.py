"""The threats that a GM can draw on, and the way between a threat and a foe on stage."""

from weakref import WeakKeyDictionary

from campaigns.homebrew import rules_of
from campaigns.models import FoeGroup, Seat
from rules.common.matching import Matcher, words_in
from rules.common.refusal import invalid
from rules.engine.gm.foes import StatBlock
from rules.packs import checks
from rules.packs.catalogue import Catalogue
from rules.packs.schema.threats import StockThreat
from table.fights.queries import Combatant

_indexes: WeakKeyDictionary[Catalogue, tuple[list[StockThreat], Matcher]] = WeakKeyDictionary()


def is_own(threat: StockThreat) -> bool:
    return threat.id.startswith(checks.prefix("threats"))


def threats_for(seat: Seat, query: str = "") -> list[StockThreat]:
    """The threats that a query finds, the best first. With no query it is all of them, the GM's own first."""
    if not seat.is_gm:
        return []
    rules = rules_of(seat.campaign)
    if rules not in _indexes:
        threats = sorted(rules.threats.values(), key=lambda one: (not is_own(one), words_in(one.name), one.id))
        _indexes[rules] = threats, Matcher((threat.name, words_of(threat)) for threat in threats)
    threats, matcher = _indexes[rules]
    return [threats[place] for place in matcher.best(query)] if query.strip() else list(threats)


def words_of(threat: StockThreat) -> str:
    return " ".join((threat.plural, threat.group, threat.look, threat.impulse, threat.attack, *threat.tags))


def find_threat(gm: Seat, threat_id: str) -> StockThreat:
    if threat := rules_of(gm.campaign).threats.get(threat_id):
        return threat
    raise invalid(f"There is no threat with the id “{threat_id}”.", "threat")


def group_of(threat: StockThreat) -> FoeGroup:
    """A group of this kind, not yet saved. It is a copy, so changing either leaves the other alone."""
    block = StatBlock(
        ratings=threat.ratings, moves=dict.fromkeys(threat.tier_moves, True), harm_moves="\n".join(threat.harm_moves)
    )
    return FoeGroup(
        **threat.model_dump(include={"name", "plural", "look", "impulse", "armor", "attack", "damage", "piercing"}),
        moves="\n".join(threat.moves),
        tags=", ".join(threat.tags),
        notes=threat.text,
        hp_max=threat.hp,
        block=block.model_dump(),
    )


def fields_of(foe: Combatant) -> dict[str, object]:
    """A foe as a threat's fields. An NPC's notes are about that one person, so they stay behind."""
    numbers, block, group = foe.numbers, foe.block.block, foe.group
    return {
        "name": foe.row.name,
        **({"plural": group.plural, "attack": group.attack, "text": group.notes} if group else {}),
        "look": foe.look,
        "impulse": numbers.impulse,
        "moves": foe.moves,
        "tags": foe.tags,
        "hp": numbers.hp_max or 1,
        # Armor that a move has lent is no part of the kind.
        "armor": max(0, numbers.armor - sum(one.armor for one in block.protections.values())),
        "damage": numbers.damage,
        "piercing": numbers.piercing,
        "ratings": block.ratings,
        "tier_moves": list(block.moves),
        "harm_moves": [line for line in block.harm_moves.splitlines() if line.strip()],
    }
