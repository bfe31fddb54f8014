"""Jinja's environment, set up for pages that make hundreds of imports, includes and macro calls."""

import json
from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, Template


class _Loader(FileSystemLoader):
    def load(self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None) -> Template:
        # Jinja passes a ChainMap, which every import would walk key by key. Our globals never change after the start.
        return super().load(environment, name, dict(globals or {}))


def quick_environment(loader: FileSystemLoader, **options: Any) -> Environment:
    # There are only so many templates, and an unbounded cache takes no lock.
    environment = Environment(loader=_Loader(loader.searchpath), cache_size=-1, **options)
    # `json.dumps` would make a new encoder for each `tojson`.
    encode = json.JSONEncoder(sort_keys=True).encode
    environment.policies.update({"json.dumps_function": encode, "json.dumps_kwargs": {}})
    environment.filters["remembered"] = lru_cache(maxsize=512, typed=True)
    return environment
