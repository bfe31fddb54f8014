"""A rule is what its form says with the YAML box laid over it. `remainder` is the inverse of `merge`."""

from typing import Any

from rules.common.refusal import invalid

Data = dict[str, Any]


class Misfit(Exception):
    """The form says something that the rule doesn't."""


def merge(under: Any, over: Any, place: str = "") -> Any:
    """Fields join, and lists add up, but for entries with the same id, which join."""
    if isinstance(under, dict) and isinstance(over, dict):
        joined = {key: merge(under[key], over[key], f"{place}.{key}") for key in under.keys() & over.keys()}
        return {**under, **over, **joined}
    if isinstance(under, list) and isinstance(over, list):
        waiting = {_id(item): number for number, item in reversed(list(enumerate(under))) if _id(item)}
        result = list(under)
        for item in over:
            if (number := waiting.pop(_id(item), None)) is None:
                result.append(item)
            else:
                result[number] = merge(under[number], item, f"{place}.{number}")
        return result
    if under != over:
        raise invalid(f"“{place[1:]}” is set both by the form and in this box. Take one out.", "extra")
    return under


def remainder(whole: Any, part: Any) -> Any:
    """What must be laid over `part` to give `whole`."""
    if isinstance(whole, dict) and isinstance(part, dict) and part.keys() <= whole.keys():
        left = {key: value for key, value in whole.items() if key not in part or part[key] != value}
        return {key: remainder(value, part[key]) if key in part else value for key, value in left.items()}
    if isinstance(whole, list) and isinstance(part, list) and len(part) <= len(whole):
        differing = [(one, other) for one, other in zip(whole, part, strict=False) if one != other]
        if all(_id(one) and _id(one) == _id(other) for one, other in differing):
            return [*({"id": _id(one), **remainder(one, other)} for one, other in differing), *whole[len(part) :]]
    raise Misfit


def _id(item: Any) -> str:
    return str(item.get("id", "")) if isinstance(item, dict) else ""
