"""Which of a file's homebrew can be trusted."""

from collections.abc import Container, Iterator

from rules.common.refusal import invalid
from rules.games import GAMES
from rules.packs import checks
from rules.packs.catalogue import Catalogue
from rules.packs.schema.pack import SECTIONS, Pack
from rules.packs.transfer import Rules, as_pack, written

_PASSES = 5


def sound(rules: Rules, official: Catalogue, skipped: list[str]) -> Rules:
    """The homebrew without its faulty rules, and without those that pointed at them."""
    skipped += [f"Homebrew of the unknown kind “{section[:60]}”." for section in rules if section not in SECTIONS]
    pack = as_pack(official.game, {section: rules[section] for section in SECTIONS if section in rules})
    for _ in range(_PASSES):
        whole, kept = Catalogue(*official.packs, pack), {}
        for section in SECTIONS:
            alone = Pack.model_construct(game=pack.game, **{section: getattr(pack, section)})
            faults = dict(_faults(alone, whole, official.sections[section]))
            skipped += [f"The homebrew rule {key}: {fault}." for key, fault in faults.items()]
            kept[section] = [rule for rule in getattr(pack, section) if rule.id not in faults]
        if all(len(kept[section]) == len(getattr(pack, section)) for section in SECTIONS):
            return written(whole)
        pack = pack.model_copy(update=kept)
    raise invalid("This file can't be used. Too much of its homebrew builds on rules that it lacks.")


def _faults(pack: Pack, whole: Catalogue, official: Container[str]) -> Iterator[tuple[str, str]]:
    """Each faulty rule's id, and what is wrong with it."""
    for fault in checks.faults(pack, whole, GAMES[pack.game].stats):
        place, _, words = fault.partition(": ")
        key = place.partition(".")[0]
        # Play itself writes moves that have no path, or an id of another form. Those do no harm.
        if key in official or place != f"{key}.id" or not words.startswith(("there is no path", "start it with")):
            yield key, words
