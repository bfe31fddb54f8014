"""Where a text's [[links]] lead, for those that an import wouldn't find again by their names.

A link keeps the words that were typed. Its target may since have been renamed in secret, or have gained a namesake.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from django.db import models
from pydantic import AfterValidator, Field, StringConstraints

from campaigns.links.index import MAX_LINKS
from campaigns.links.names import SESSION, Destination
from campaigns.models import Link
from campaigns.models.links import SOURCES, TARGETS
from exchange.archive.records.base import Id, Knowers, Record, Shape
from rules.common.link_syntax import MAX_KEY, first_uses, links_in

LinkKey = Annotated[str, StringConstraints(max_length=MAX_KEY, pattern=r"^[^\x00]*$")]


def _linkable(label: str) -> str:
    if label and label not in TARGETS:
        raise ValueError(f"Use one of {', '.join(TARGETS)}.")
    return label


class LinkTarget(Shape):
    key: LinkKey = Field(description="The link as typed, without its case, accents and marks.")
    name: LinkKey = Field(description="The part of that which is a name.")
    target_type: Annotated[str, AfterValidator(_linkable)] = ""
    target: Id | None = None
    only_for: Knowers = Field(None, description="After a merge, the only characters who may follow it.")
    private: bool | None = Field(None, description="On a sheet, whether it is in the private notes.")


class Linked(Record):
    """A record whose long text may hold links."""

    link_targets: Annotated[list[LinkTarget], Field(max_length=2 * MAX_LINKS, fail_fast=True)] | None = Field(
        None, description="Where those of its links lead that their names wouldn't."
    )

    @classmethod
    def sources(cls, row: Any) -> list[Any]:
        """The rows that hold its texts."""
        return [row]

    def more_rows(self, row: Any) -> list[models.Model]:
        return [*self.link_rows(row)]

    def link_rows(self, source: Any) -> Iterator[Link]:
        private, label = getattr(source, "private", None), source._meta.label_lower
        targets = {one.key: one for one in self.link_targets or () if one.private == private}
        for key, (_, excerpt) in first_uses(_text_of(source) if targets else "").items():
            if one := targets.get(key):
                to = {"target_type": one.target_type, "target": one.target} if one.target_type and one.target else {}
                columns = {"key": key, "name": one.name, "only_for": one.only_for, "excerpt": excerpt}
                yield Link(source_type=label, source=source.id, **columns, **to)


def note_targets(pairs: Iterable[tuple[Any, Linked]], meanings: Mapping[str, Destination]) -> None:
    """Give each row's record its `link_targets`. `meanings` has what every name means to the GM."""
    sources = {source.id: (source, one) for row, one in pairs for source in one.sources(row)}
    typed = {(pk, link.key): link for pk, (source, _) in sources.items() for link in links_in(_text_of(source))}
    stored = Link.objects.filter(source__in={pk for pk, _ in typed}).defer("excerpt").order_by("source", "key")
    for link in stored:
        source, one = sources[link.source]
        # A text that has moved to another campaign has left its old links behind.
        if (link.source, link.key) not in typed or link.campaign_id != source.campaign_id:
            continue
        found = (meanings[name].address for name in typed[link.source, link.key].names if name in meanings)
        kind, by_name = next(found, ("", ""))
        if link.target != ("" if kind == SESSION else by_name) or link.only_for is not None:
            to = {"target_type": link.target_type, "target": link.target or None, "only_for": link.only_for}
            target = LinkTarget(key=link.key, name=link.name, private=getattr(source, "private", None), **to)
            one.link_targets = sorted([*(one.link_targets or ()), target], key=lambda each: (each.key, each.private))


def _text_of(source: Any) -> str:
    return str(getattr(source, SOURCES[source._meta.label_lower].field))
