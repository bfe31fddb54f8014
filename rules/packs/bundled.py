"""The rules of the games that come with UMF, as their files have them."""

import hashlib
from collections.abc import Iterable

from rules.packs import loading, official
from rules.packs.borrowing import borrowed
from rules.packs.schema.pack import Pack


def revision_of(game: str) -> str:
    """A digest of every file that the game's rules are made from."""
    lenders = [terms.game for terms in official.manifest_of(game).borrows]
    files = [file for one in (game, *lenders) for file in loading.pack_files(official.FOLDER / one)]
    files.append(official.FOLDER / game / official.MANIFEST)
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def read(games: Iterable[str]) -> dict[str, Pack]:
    """Each game's own rules, followed by those that it borrows."""
    borrows = {game: official.manifest_of(game).borrows for game in games}
    needed = {*borrows, *(terms.game for some in borrows.values() for terms in some)}
    own = {game: loading.merged(list(loading.read_files(official.FOLDER / game).values())) for game in needed}
    return {
        game: loading.merged([own[game], *(borrowed(terms, own[terms.game], own[game]) for terms in some)])
        for game, some in borrows.items()
    }
