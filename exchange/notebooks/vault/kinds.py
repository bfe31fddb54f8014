"""Guessing what a note is about. Vaults have no schema, so the GM corrects this in the preview."""

import re
from collections.abc import Iterable

from exchange.notebooks.notebook import Kind
from exchange.notebooks.vault.paths import stem

_WORDS: dict[Kind, str] = {
    "page": "session sessionnote sessionlog journal campaignjournal recap index moc readme",
    "person": "npc nonplayercharacter person people character pc playercharacter party villain",
    "place": "location place settlement city town village region district building landmark geography "
    "pointsofinterest pointofinterest poi",
    "faction": "faction organization organisation guild cult gang",
    "handout": "handout",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
# Such a folder holds all that one player has written about their character.
_PLAYERS_FOLDER = re.compile(r"(?!player|non).+[-_ ]character", re.IGNORECASE)


def plain_name(name: str) -> str:
    """A folder's or a tag's letters, without what is put before them to sort it: `03-`, `z_`, an emoji."""
    return re.sub(r"[\W\d_]+", "", re.sub(r"^[\W\d_]*(z+_)?", "", name.casefold()))


def kind_named(name: str) -> Kind | None:
    word = plain_name(name)
    singulars = (word, word.removesuffix("s"), re.sub("ies$", "y", word))
    return next((_KINDS[one] for one in singulars if one in _KINDS), None)


def guess_kind(path: str, types: list[str], tags: list[str]) -> Kind | None:
    """Go by the type, the tags and then the folder. None means that nothing says."""
    if kind_named(stem(path)) and not (types or tags) and not re.search(r"\d", stem(path)):
        # A note called NPCs or README is an index.
        return "page"
    # A nested tag as often says where something is, or whose: an NPC has `faction/guild`, a diary `character/mark`.
    nested = [tag.partition("/")[0] for tag in tags if "/" in tag]
    return (
        _likeliest(types)
        or _likeliest(tag for tag in tags if "/" not in tag)
        or _likeliest(head for head in nested if plain_name(head) in ("npc", "npcs", "session", "sessions"))
        or _by_folder(path)
        or _likeliest(head for head in nested if kind_named(head) != "person")
    )


def _likeliest(names: Iterable[str]) -> Kind | None:
    said = set(map(kind_named, names))
    return next((kind for kind in _WORDS if kind in said), None)


def _by_folder(path: str) -> Kind | None:
    kinds = ["page" if _PLAYERS_FOLDER.fullmatch(name) else kind_named(name) for name in path.split("/")[:-1]]
    # Sessions are often filed by party, and the party's folder doesn't make people of them.
    return "page" if "page" in kinds else next(filter(None, reversed(kinds)), None)
