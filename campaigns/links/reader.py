"""Where the links of some texts lead for one seat. A link to what is hidden or gone is like one to nothing."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping

from django.db.models import QuerySet

from campaigns.jobs.batches import query_sized
from campaigns.links.names import Destination, destinations, named
from campaigns.models import Link, Seat
from campaigns.prepared import prepared
from rules.common.link_syntax import Typed, key_of, linkable, links_in, pinned, relinked


def may_follow(seat: Seat, link: Link) -> bool:
    return seat.is_gm or link.only_for is None or any(pk in seat.character_ids for pk in link.only_for)


def targets_for(seat: Seat, links: Iterable[Link]) -> dict[Link, Destination]:
    """Where those of these links lead whose stored target the seat may see."""
    bound = [link for link in links if link.target and may_follow(seat, link)]
    seen = destinations(seat, ((link.target_type, link.target) for link in bound))
    return {link: seen[address] for link in bound if (address := (link.target_type, link.target)) in seen}


@prepared()
def _links_from(ids: list[str]) -> QuerySet[Link]:
    return Link.objects.filter(source__in=ids).defer("excerpt")


class LinkReader:
    """Reads the links of texts, each given under the id of the row that it is stored on. It takes a few queries."""

    def __init__(self, seat: Seat, texts: Mapping[str, str]) -> None:
        self._seat = seat
        typed = {(source, link.key): link for source, text in texts.items() for link in links_in(text)}
        sources = query_sized({source for source, _ in typed if source})
        stored = (link for batch in sources for link in _links_from(batch))
        # A text that has moved to another campaign has left its old links behind.
        here = [link for link in stored if link.campaign_id == seat.campaign_id and (link.source, link.key) in typed]
        self._bound = {(link.source, link.key): (link, to) for link, to in targets_for(seat, here).items()}
        loose = {name for place, link in typed.items() if place not in self._bound for name in link.names}
        self._named = named(seat, loose) if loose else {}
        # What has each old name now, looked up as it is typed.
        self._taken_over: dict[str, Destination | None] = {}

    def destination(self, source: str, link: Typed) -> Destination | None:
        if bound := self._bound.get((source, link.key)):
            return bound[1]
        return next((self._named[name] for name in link.names if name in self._named), None)

    def renamed(self, source: str, link: Typed) -> Typed:
        """The link under its target's present name, if the seat may know that."""
        stored, to = self._bound.get((source, link.key), (None, None))
        if stored is None or to is None or stored.name in to.keys or not (name := linkable(to.name)):
            return link
        if link.repeats_name:
            return link._replace(path=name, bar="", words="")
        page, hash_mark, heading = link.path.partition("#")
        return link._replace(path=name + hash_mark + heading if stored.name != key_of(link.path) and page else name)

    def shown(self, source: str, text: str) -> str:
        """A stored text as the seat reads and edits it."""
        return relinked(text, lambda link: str(self.renamed(source, link)))

    def as_stored(self, source: str, stored: str, edited: str) -> str:
        """An edit of what `shown` gave, with the old names back in it. Other readers may not know the new ones."""
        paths: dict[str, deque[Typed | None]] = defaultdict(deque)
        for link in links_in(stored):
            shown = self.renamed(source, link)
            paths[shown.path].append(None if shown == link else link)
        spare = {shown: next(filter(None, old), None) for shown, old in paths.items()}

        def restore(link: Typed) -> str:
            old = paths[link.path].popleft() if paths[link.path] else spare.get(link.path)
            if old is None:
                return str(self._as_meant(source, link))
            if old.repeats_name and not link.words:
                link = link._replace(bar=old.bar, words=old.words)
            return str(link._replace(path=old.path))

        return relinked(edited, restore)

    def _as_meant(self, source: str, link: Typed) -> Typed:
        """A link that has just been typed, kept apart from an older one that the text stores under the same name."""
        if self.renamed(source, link).path == link.path:
            return link
        if link.key not in self._taken_over:
            self._taken_over[link.key] = named(self._seat, [link.key]).get(link.key)
        to = self._taken_over[link.key]
        return link._replace(path=pinned(link.path, to.row.id)) if to and to.row else link
