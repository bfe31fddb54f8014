"""Finding actions by their `type`. The campaign's and each game's are listed the same way."""

from collections.abc import Mapping
from types import ModuleType
from typing import TypeVar, get_args

from rules.common.inputs import Input
from rules.common.refusal import invalid

A = TypeVar("A", bound=Input)


def actions_in(base: type[A], *modules: ModuleType) -> dict[str, type[A]]:
    """The subclasses of `base` that these modules define, by each name that their `type: Literal[...]` allows.

    An action with no `type` is left out, so that no request can name it.
    """
    found: dict[str, type[A]] = {}
    for module in modules:
        for action in vars(module).values():
            is_own = isinstance(action, type) and action.__module__ == module.__name__
            if is_own and issubclass(action, base) and "type" in action.model_fields:
                for name in get_args(action.model_fields["type"].annotation):
                    if found.setdefault(name, action) is not action:
                        raise TypeError(f"Two actions have the type {name!r}.")
    return found


def action_named(actions: Mapping[str, type[A]], name: str) -> type[A]:
    if name not in actions:
        raise invalid("There is no such action.")
    return actions[name]
