"""The GM's material: random tables, plain lists and reference articles."""

from rules.engine.schema.base import Data, Id, Label, Text


class Table(Data):
    id: Id
    name: Label
    rows: list[Label]


class Article(Data):
    """A page of the rules reference."""

    id: Id
    name: Label
    group: Label
    text: Text
