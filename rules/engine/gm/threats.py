"""A threat's numbers, worked out from the answers to a game's questions."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from rules.common.refusal import invalid
from rules.common.words import signed
from rules.packs.schema.manifest import Words
from rules.packs.schema.threats import ThreatAnswer, ThreatBuilder


@dataclass(frozen=True)
class Built:
    hp: int
    armor: int
    damage: str
    piercing: int
    tags: list[str]
    ratings: dict[str, int]
    # What the answers ask the GM to write.
    to_write: list[str]


def build(builder: ThreatBuilder, answer_ids: Collection[str]) -> Built:
    chosen = _chosen(builder, answer_ids)
    ratings: dict[str, int] = {}
    for answer in chosen:
        ratings |= {area: ratings.get(area, 0) + rating for area, rating in answer.ratings.items()}
    return Built(
        hp=max(1, sum(answer.hp for answer in chosen)),
        armor=max(0, sum(answer.armor for answer in chosen)),
        damage=_damage(builder, chosen),
        piercing=max(0, sum(answer.piercing for answer in chosen)),
        tags=list(dict.fromkeys(tag for answer in chosen for tag in answer.tags)),
        ratings=ratings,
        to_write=[answer.write for answer in chosen if answer.write],
    )


def _chosen(builder: ThreatBuilder, answer_ids: Collection[str]) -> list[ThreatAnswer]:
    chosen = []
    for question in builder.questions:
        picked = [answer for answer in question.answers if answer.id in answer_ids]
        if len(picked) > 1 and question.pick != "any":
            raise invalid(f"Give one answer to “{question.text}”", "answers")
        chosen += picked
    if unknown := set(answer_ids) - {answer.id for answer in chosen}:
        raise invalid(f"No question has an answer with the id “{min(unknown)}”.", "answers")
    return chosen


def _damage(builder: ThreatBuilder, chosen: list[ThreatAnswer]) -> str:
    bonus, sides = sum(answer.damage for answer in chosen), max((answer.die for answer in chosen), default=0)
    if not sides:
        return str(max(1, bonus)) if any(answer.damage for answer in chosen) else ""
    place = builder.dice.index(sides) + sum(answer.die_steps for answer in chosen)
    die = f"d{builder.dice[max(0, min(place, len(builder.dice) - 1))]}"
    # The better of two and the worse of two cancel out.
    keeps = {answer.keeps for answer in chosen if answer.keeps}
    dice = f"{keeps.pop()[0]}[2{die}]" if len(keeps) == 1 else die
    return f"{dice}{bonus:+}" if bonus else dice


def effect_of(answer: ThreatAnswer, words: Words) -> str:
    """What an answer does, in a few words to set beside it."""
    numbers: Iterable[tuple[int, str]] = (
        (answer.hp, words.health),
        (answer.damage, words.damage),
        (answer.armor, "armor"),
        (answer.piercing, "piercing"),
        (answer.die_steps, "die size"),
    )
    parts = [f"d{answer.die}"] if answer.die else []
    parts += [f"{signed(amount)} {name}" for amount, name in numbers if amount]
    parts += [f"{answer.keeps} of two rolls"] if answer.keeps else []
    return ", ".join([*parts, *(f"{area} {rating}" for area, rating in answer.ratings.items()), *answer.tags])
