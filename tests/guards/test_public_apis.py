"""The source keeps out of its libraries' private parts, which change between releases without notice."""

import ast
from importlib import import_module
from pathlib import Path

import pytest
from django.db.models import QuerySet

ROOT = Path(__file__).resolve().parents[2]
OURS = ("rules", "campaigns", "characters", "table", "exchange", "umfsite", "bench", "scripts")
# Documented, despite the underscore: by Django, and for named tuples.
PUBLIC_NAMES = {"_meta", "_state", "_base_manager", "_default_manager", "_asdict", "_fields", "_make", "_replace"}
# Django's and Jinja's machinery, whose names have no underscore to warn of it.
INNER_MODULES = (
    *("django.db.backends", "django.db.models.sql", "django.db.models.deletion", "django.db.models.query"),
    *("django.db.migrations.executor", "django.db.migrations.loader", "django.core.management.color"),
    *("jinja2.runtime", "jinja2.compiler", "jinja2.environment", "jinja2.utils"),
)
INNER_NAMES = {"get_compiler", "sql_with_params", "make_globals", "context_class", "code_generator_class"}
# Django documents no way to build the tables of an older release, or to ask which migrations are due.
SCHEMA_TOOLS = ("umfsite/schema.py", "umfsite/backups/")


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in PUBLIC_NAMES


def trespasses(source):
    """Private attributes that the file doesn't define itself, and private or inner names that it imports or uses."""
    nodes = list(ast.walk(ast.parse(source)))
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    for node in nodes:
        match node:
            case ast.Attribute(value=ast.Name(id="self" | "cls")):
                pass
            case ast.Attribute(value=ast.Name(id="connection"), attr="ops"):
                yield "connection.ops"
            case ast.Attribute(attr=name) if name in INNER_NAMES or (is_private(name) and name not in defined):
                yield name
            case ast.FunctionDef(name=name) | ast.Name(id=name, ctx=ast.Store()) if name in INNER_NAMES:
                yield name
            case ast.Call(func=ast.Name(id="getattr" | "setattr"), args=[_, ast.Constant(value=name), *_]):
                yield from filter(is_private, [name])
            case ast.ImportFrom(module=str(module)) if not module.startswith((*OURS, "__future__")):
                yield from filter(is_inner, (f"{module}.{one.name}" for one in node.names))
            case ast.Import():
                yield from filter(is_inner, (one.name for one in node.names))


def is_inner(dotted):
    return dotted.startswith(INNER_MODULES) or any(map(is_private, dotted.split(".")))


def private_inheritance(kind, definition):
    """The private methods of a library's class that a subclass of ours overrides or calls."""
    foreign = [base for base in kind.__mro__[1:] if not base.__module__.startswith(OURS)]
    theirs = {name for base in foreign for name in vars(base) if is_private(name) and callable(getattr(base, name))}
    nodes = list(ast.walk(definition))
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return theirs & (used | {node.name for node in nodes if isinstance(node, ast.FunctionDef)})


def sources():
    found = (path for folder in OURS for path in sorted((ROOT / folder).rglob("*.py")))
    return {path.relative_to(ROOT).as_posix(): path.read_text() for path in found if "migrations" not in path.parts}


def test_no_source_file_reaches_into_a_library():
    found = {(path, name) for path, source in sources().items() for name in trespasses(source)}
    allowed = {(path, name) for path, name in found if path.startswith(SCHEMA_TOOLS) and not is_private(name)}
    assert found - allowed == set()


def test_no_subclass_leans_on_a_private_method():
    found = {}
    for path, source in sources().items():
        for node in ast.parse(source).body:
            if isinstance(node, ast.ClassDef) and node.bases:
                module = import_module(path.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
                found[path, node.name] = private_inheritance(getattr(module, node.name), node)
    assert len(found) > 10
    assert {where: names for where, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    [
        "request._dont_enforce_csrf_checks = True",
        "setattr(request, '_dont_enforce_csrf_checks', True)",
        "patterns = Storage._js_module_import_aggregation_patterns",
        "rows.query.get_compiler('default')",
        "connection.ops.adapt_datetimefield_value(now)",
        "from django.db.models.deletion import Collector",
        "from django.db.models import sql",
        "from jinja2.runtime import Context",
        "from whitenoise._private import thing",
        "class Quick(Environment):\n    context_class = Ours",
    ],
)
def test_each_kind_of_trespass_is_noticed(source):
    assert list(trespasses(source))


def test_an_overridden_private_method_is_noticed():
    source = "class Rows(QuerySet):\n    def _clone(self): return self._chain(self._own)"
    assert private_inheritance(type("Rows", (QuerySet,), {}), ast.parse(source)) == {"_clone", "_chain"}
