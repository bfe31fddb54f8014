"""What an uploaded pack would do to a campaign."""

from dataclasses import dataclass
from typing import Any

from rules.engine.building import concepts
from rules.packs import loading
from rules.packs.catalogue import Catalogue, RuleKey, keyed
from rules.packs.schema.pack import Pack
from table.homebrew.shelf import GM_WRITES, Shelf


@dataclass(frozen=True)
class Upload:
    new: dict[RuleKey, Any]
    replaced: dict[RuleKey, Any]
    same: dict[RuleKey, Any]
    rules: Catalogue  # as they would be afterwards


def plan(shelf: Shelf, pack: Pack) -> Upload:
    if pack.game != (ours := shelf.game.manifest.id):
        raise loading.BadPack([f"game: this pack is for “{pack.game}”, and this campaign plays “{ours}”."])
    brought, known = shelf.with_home(keyed(pack)), {**keyed(shelf.official.packs[0]), **shelf.visible}
    same = {key: rule for key, rule in brought.items() if known.get(key) == rule}
    written = {key: rule for key, rule in brought.items() if key not in same}
    after = shelf.after(written)
    twice = [fault for fault in loading.faults_in(pack, Catalogue(pack)) if fault.endswith(loading.TWICE)]
    if faults := _not_allowed(shelf, written, after) or [*dict.fromkeys(twice), *shelf.faults(after)]:
        raise loading.BadPack(faults)
    if faults := concepts.faults(shelf.game, after, [rule for key, rule in written.items() if key[0] == "concepts"]):
        raise loading.BadPack(faults)
    replaced = {key: rule for key, rule in written.items() if key in shelf.stored}
    return Upload({key: rule for key, rule in written.items() if key not in replaced}, replaced, same, after)


def _not_allowed(shelf: Shelf, written: dict[RuleKey, Any], after: Catalogue) -> list[str]:
    """One answer for a hidden rule and a new one of its kind, so that an upload can't ask which exist."""
    if shelf.seat.is_gm:
        return []
    private = {("moves", key) for key in after.private} - shelf.visible.keys()
    barred = [key for key in written if key[0] in GM_WRITES or key in private | shelf.hidden]
    replaced = (key for key in written if key in shelf.visible and key not in barred)
    others = [key for key in replaced if not shelf.authorship.may_change(*key)]
    return [
        *(f"{rule_id}: only the GM can bring this in" for _, rule_id in barred),
        *(f"{rule_id}: only whoever wrote it, or the GM, can replace it" for _, rule_id in others),
    ]
