"""From what a player types to what they are trying to do."""

from weakref import WeakKeyDictionary

from rules.common.matching import MAX_QUERY, Matcher, words_in
from rules.packs.catalogue import Catalogue
from rules.packs.schema.learning import Intent

# Fewer letters than this begin too many words, or are a slip away from too many.
_BEGUN, _MISTYPED = 3, 6


class _Index:
    """The words of each phrase with its intent, and the words that each typed form may stand for."""

    def __init__(self, intents: list[Intent]) -> None:
        pairs = [(phrase, intent) for intent in intents for phrase in (intent.name, *intent.words)]
        self.phrases = [(words_in(one), intent) for one, intent in pairs]
        self.wholes = [" ".join(words) for words, _ in self.phrases]
        self.matcher = Matcher((one, "") for one, _ in pairs)
        self.meanings: dict[str, tuple[str, ...]] = {}
        for word in {word for words, _ in self.phrases for word in words}:
            for form in _forms_of(word):
                self.meanings[form] = (*self.meanings.get(form, ()), word)


_indexes: WeakKeyDictionary[Catalogue, _Index] = WeakKeyDictionary()


def offered(rules: Catalogue) -> list[Intent]:
    """The intents whose moves this reader has. A homebrew move may be secret, or its writing undone."""
    return [intent for intent in rules.intents.values() if intent.move in rules.moves]


def intended(rules: Catalogue, query: str) -> list[Intent]:
    """The intents that a word, its beginning or a whole sentence speaks of. The closest comes first."""
    if rules not in _indexes:
        _indexes[rules] = _Index(offered(rules))
    index, typed = _indexes[rules], words_in(query[:MAX_QUERY])
    whole, meant = " ".join(typed), {word for one in typed for word in index.meanings.get(one, ())}
    said = (one for one in index.phrases if one[0] and meant.issuperset(one[0])) if meant else ()
    found = sorted(said, key=lambda one: -len(one[0]))
    if len(whole) >= _BEGUN:
        found += [one for one, phrase in zip(index.phrases, index.wholes, strict=True) if phrase.startswith(whole)]
    if not found and len(whole) >= _MISTYPED:
        found = [index.phrases[place] for place in index.matcher.best(query)]
    return list({intent.id: intent for _, intent in found}.values())


def _forms_of(word: str) -> list[str]:
    """The word as it may be typed: "hiding" is "hide", and "stabbed" is "stab"."""
    stems = (word, word.removesuffix("e"), word + word[-1])
    return [word, f"{word}s", *(stem + end for stem in stems for end in ("ing", "ed", "es"))]
