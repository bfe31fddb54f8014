"""Jinja's environment, without the costs that a page of several hundred macro calls makes plain."""

import json
from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment
from jinja2.runtime import Context, Macro

_JSON = json.JSONEncoder(sort_keys=True)


class _Context(Context):
    def call(self, target: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Jinja asks each callable in several slow ways whether it wants the context. Of a macro, we know."""
        if type(target) is not Macro:
            return super().call(target, *args, **kwargs)
        kwargs.pop("_loop_vars", None)
        kwargs.pop("_block_vars", None)
        return target(self.eval_ctx, *args, **kwargs)


class QuickEnvironment(Environment):
    context_class = _Context

    def __init__(self, **options: Any) -> None:
        # There are only so many templates, and an unbounded cache takes no lock.
        super().__init__(**options, cache_size=-1)
        self.policies.update({"json.dumps_function": _JSON.encode, "json.dumps_kwargs": {}})
        self.filters["remembered"] = lru_cache(maxsize=512, typed=True)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, which every include and import walks key by key. Ours never change.
        return {**self.globals, **(d or {})}
