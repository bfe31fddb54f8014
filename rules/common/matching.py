"""Search as you type over any (title, text) pairs, forgiving typos, accents and unfinished words."""

import hashlib
import re
import sys
import threading
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import takewhile

from cachetools import LRUCache

from rules.common.refusal import Refusal

MAX_QUERY = 100
# Of one index, and of all that are kept.
MAX_INDEX_BYTES = 200 * 2**20
# Of the long texts that are read for one index, and how many rows of them come from the database at once.
MAX_TEXT_BYTES, ROWS_AT_ONCE = 64 * 2**20, 25
_MAX_WORDS = 8
_IN_TITLE, _IN_TEXT = 10.0, 1.0
_WHOLE, _BEGUN, _MISTYPED = 1.0, 0.8, 0.4
# Chinese and Japanese put no spaces between words, so each of their characters counts as one.
_WORD = re.compile(r"[^\W_\u3040-\u9fff]+|[\u3040-\u9fff]")
# Letters whose accent Unicode doesn't split off.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "'": "", "’": ""})


def words_in(text: str) -> list[str]:
    folded = text.casefold()
    if not folded.isascii():
        folded = "".join(c for c in unicodedata.normalize("NFKD", folded) if not unicodedata.combining(c))
    return _WORD.findall(folded.translate(_PLAIN))


class TextBudget:
    """Counts texts as they are read for an index, since a campaign may hold more of them than fits in memory."""

    def __init__(self) -> None:
        self._left = MAX_TEXT_BYTES

    def spend(self, *texts: str) -> None:
        self._left -= sum(map(sys.getsizeof, texts))
        if self._left < 0:
            raise Refusal("There is too much text here to search. Delete some long texts first.", 413)


class Matcher:
    """An index of titles and texts, which is built once and asked at every keystroke."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._titles: list[str] = []
        self._found_in: dict[str, dict[int, float]] = defaultdict(dict)
        self._mentions = 0
        for place, (title, text) in enumerate(pairs):
            title_words = words_in(title)
            self._titles.append(" ".join(title_words))
            for weight, words in ((_IN_TEXT, set(words_in(text))), (_IN_TITLE, set(title_words))):
                self._mentions += len(words)
                for word in words:
                    self._found_in[word][place] = weight
            if self.size > MAX_INDEX_BYTES:
                raise Refusal("There are too many different words here to search. Delete some long texts first.", 413)
        self._words = sorted(self._found_in)
        self._title_words = sorted({word for title in self._titles for word in title.split()})

    @property
    def size(self) -> int:
        """About how many bytes the index takes."""
        return 350 * len(self._found_in) + 40 * self._mentions + 150 * len(self._titles) + 1000

    def best(self, query: str) -> list[int]:
        """The places, among the pairs, of those that have every word of the query. The best comes first."""
        words = words_in(query[:MAX_QUERY])[:_MAX_WORDS]
        if not words:
            return []
        scores = [self._scores(word) for word in words]
        phrase = " ".join(words)

        def rank(place: int) -> tuple[bool, float, bool, int, int]:
            title = self._titles[place]
            total = sum(score[place] for score in scores)
            return title != phrase, -total, not title.startswith(phrase), len(title) or MAX_QUERY, place

        return sorted(set(scores[0]).intersection(*scores[1:]), key=rank)

    def _scores(self, typed: str) -> dict[int, float]:
        following = self._words[bisect_left(self._words, typed) :]
        begun = list(takewhile(lambda word: word.startswith(typed), following))
        # A word that exists is probably meant, so then only titles are tried for a slip.
        slips = _near(typed, self._title_words if begun else self._words, unfinished=not begun)
        closeness = dict.fromkeys(slips, _MISTYPED) | {word: _WHOLE if word == typed else _BEGUN for word in begun}
        scores: dict[int, float] = {}
        for word, factor in closeness.items():
            for place, weight in self._found_in[word].items():
                if factor > _MISTYPED or not begun or weight == _IN_TITLE:
                    scores[place] = max(scores.get(place, 0), weight * factor)
        return scores


_kept: LRUCache[Hashable, tuple[bytes, Matcher]] = LRUCache(MAX_INDEX_BYTES, lambda kept: kept[1].size)
_keeping = threading.Lock()


def matcher_for(owner: Hashable, pairs: Sequence[tuple[str, str]]) -> Matcher:
    """An index of these pairs. An owner's last one is kept, and serves for as long as its words are the same."""
    digest = hashlib.sha256()
    for title, text in pairs:
        digest.update(f"{title}\0{text}\0".encode())
    with _keeping:
        kept = _kept.get(owner)
        if kept and kept[0] == digest.digest():
            return kept[1]
        _kept.pop(owner, None)
    del kept
    matcher = Matcher(pairs)
    with _keeping:
        _kept[owner] = digest.digest(), matcher
    return matcher


def _near(typed: str, words: list[str], *, unfinished: bool) -> list[str]:
    if len(typed) < (3 if unfinished else 5):
        return []
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = 1 if len(typed) < 8 else 2
    forms = [words, [word[: len(typed)] for word in words]] if unfinished and len(typed) > 4 else [words]
    return [
        words[place]
        for form in forms
        for _, _, place in process.extract(typed, form, scorer=OSA.distance, score_cutoff=slips, limit=None)
    ]
