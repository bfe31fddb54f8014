"""From what a player types to what they are trying to do."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from rules.common.matching import MAX_QUERY, Matcher, words_in
from rules.packs.catalogue import Catalogue
from rules.packs.schema.learning import Intent

# Fewer letters than this begin too many words, or are a slip away from too many.
_BEGUN, _MISTYPED = 3, 6

_indexes: WeakKeyDictionary[Catalogue, tuple[list[tuple[list[str], Intent]], Matcher]] = WeakKeyDictionary()


def offered(rules: Catalogue) -> list[Intent]:
    """The intents whose moves this reader has. A homebrew move may be secret, or its writing undone."""
    return [intent for intent in rules.intents.values() if intent.move in rules.moves]


def intended(rules: Catalogue, query: str) -> list[Intent]:
    """The intents that a word, its beginning or a whole sentence speaks of. The closest comes first."""
    if rules not in _indexes:
        pairs = [(phrase, intent) for intent in offered(rules) for phrase in (intent.name, *intent.words)]
        _indexes[rules] = [(words_in(one), intent) for one, intent in pairs], Matcher((one, "") for one, _ in pairs)
    phrases, matcher = _indexes[rules]
    typed = words_in(query[:MAX_QUERY])
    whole = " ".join(typed)
    said = sorted((one for one in phrases if _is_in(one[0], typed)), key=lambda one: -len(one[0]))
    begun = [one for one in phrases if len(whole) >= _BEGUN and " ".join(one[0]).startswith(whole)]
    found = said + begun
    if not found and len(whole) >= _MISTYPED:
        found = [phrases[place] for place in matcher.best(query)]
    return list({intent.id: intent for _, intent in found}.values())


def _is_in(phrase: Sequence[str], typed: Sequence[str]) -> bool:
    return bool(phrase) and all(any(_is_form_of(word, one) for one in typed) for word in phrase)


def _is_form_of(word: str, typed: str) -> bool:
    """Whether "hiding" is "hide", or "stabbed" is "stab"."""
    stems = (word, word.removesuffix("e"), word + word[-1])
    return typed in (word, f"{word}s") or any(typed == stem + end for stem in stems for end in ("ing", "ed", "es"))
