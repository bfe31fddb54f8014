"""Search as you type over any (title, text) pairs, forgiving typos, accents and unfinished words."""

import hashlib
import heapq
import re
import sys
import threading
import unicodedata
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from cachetools import LRUCache

from rules.common.refusal import Refusal

MAX_QUERY = 100
# Of one index, and of all that are kept.
MAX_INDEX_BYTES = 200 * 2**20
# Each counts as at least this much, so a server keeps the indexes of those who are searching, and not of all who have.
LEAST_INDEX_BYTES = MAX_INDEX_BYTES // 50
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
    if folded.isascii():
        return _WORD.findall(folded.replace("'", ""))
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


class _Words:
    """The places at which each word is found."""

    def __init__(self) -> None:
        self.places: dict[str, set[int]] = {}
        self.mentions = 0
        self._sorted: list[str] | None = None

    @property
    def in_order(self) -> list[str]:
        if self._sorted is None:
            self._sorted = sorted(self.places)
        return self._sorted

    def add(self, place: int, words: Sequence[str]) -> None:
        self.mentions += len(words)
        for word in words:
            if word not in self.places:
                self.places[word] = set()
                if self._sorted is not None:
                    insort(self._sorted, word)
            self.places[word].add(place)

    def remove(self, place: int, words: Sequence[str]) -> None:
        self.mentions -= len(words)
        for word in words:
            self.places[word].remove(place)
            if not self.places[word]:
                del self.places[word]
                if self._sorted is not None:
                    del self._sorted[bisect_left(self._sorted, word)]

    def begun(self, typed: str) -> list[str]:
        return self.in_order[bisect_left(self.in_order, typed) : bisect_left(self.in_order, typed + "\U0010ffff")]

    def having(self, words: Iterable[str]) -> set[int]:
        return set[int]().union(*(self.places.get(word, ()) for word in words))


class Matcher:
    """An index of titles and texts, which is asked at every keystroke and can be changed a row at a time."""

    def __init__(self, pairs: Iterable[tuple[str, str]] = ()) -> None:
        self._in_titles, self._in_texts = _Words(), _Words()
        # Whole titles, as if each were one word.
        self._phrases = _Words()
        self._words_at: dict[int, tuple[tuple[str, ...], ...]] = {}
        self._order: dict[int, tuple[Any, ...]] = {}
        for place, (title, text) in enumerate(pairs):
            self.put(place, title, text, (place,))

    def put(self, place: int, title: str, text: str, order: tuple[Any, ...]) -> None:
        """Index a pair, or replace the one at this place. `order` sorts those that are otherwise equal."""
        if place in self._words_at:
            self.remove(place)
        title_words = words_in(title)
        phrase = " ".join(title_words)
        kinds = (set(title_words), set(words_in(text)), {phrase})
        self._words_at[place] = tuple(tuple(map(sys.intern, words)) for words in kinds)
        self._order[place] = (len(phrase) or MAX_QUERY, *order)
        for index, words in zip(self._indexes, self._words_at[place], strict=True):
            index.add(place, words)
        if self.size > MAX_INDEX_BYTES:
            raise Refusal("There are too many different words here to search. Delete some long texts first.", 413)

    def remove(self, place: int) -> None:
        del self._order[place]
        for index, words in zip(self._indexes, self._words_at.pop(place), strict=True):
            index.remove(place, words)

    @property
    def _indexes(self) -> tuple[_Words, ...]:
        return self._in_titles, self._in_texts, self._phrases

    @property
    def size(self) -> int:
        """About how many bytes the index takes."""
        return sum(350 * len(index.places) + 60 * index.mentions for index in self._indexes) + 1000

    def best(self, query: str) -> list[int]:
        """The places of the pairs that have every word of the query. The best comes first."""
        return list(self.ranked(query))

    def ranked(self, query: str, *, titles_only: bool = False) -> Iterator[int]:
        """The same one at a time, so that the first few of thousands cost little."""
        words = words_in(query[:MAX_QUERY])[:_MAX_WORDS]
        if not words:
            return
        phrase = " ".join(words)
        exact = self._phrases.having([phrase])
        yield from sorted(exact, key=self._order.__getitem__)
        starting = self._phrases.having(self._phrases.begun(phrase))
        for alike in filter(None, self._by_score(words, titles_only)):
            for places in filter(None, (alike & starting, alike - starting)):
                heap = list(zip(map(self._order.__getitem__, rest := places - exact), rest, strict=True))
                heapq.heapify(heap)
                while heap:
                    yield heapq.heappop(heap)[1]

    def _by_score(self, words: list[str], titles_only: bool) -> Iterator[set[int]]:
        """The places that have every word, in sets of equal score. The best set comes first."""
        if len(words) == 1:
            yield from (places for _, places in self._matches(words[0], titles_only))
            return
        totals = dict(self._matches(words[0], titles_only))
        for word in words[1:]:
            if not any(totals.values()):
                return
            summed: dict[float, set[int]] = defaultdict(set)
            for score, places in self._matches(word, titles_only):
                for total, earlier in totals.items():
                    summed[round(total + score, 1)] |= earlier & places
            totals = {total: places for total, places in summed.items() if places}
        yield from (totals[total] for total in sorted(totals, reverse=True))

    def _matches(self, typed: str, titles_only: bool) -> Iterator[tuple[float, set[int]]]:
        """Each score that a word can earn, the best first, with the places that earn that and no more."""
        indexes = [(_IN_TITLE, self._in_titles), *([] if titles_only else [(_IN_TEXT, self._in_texts)])]
        exists, met = any(index.begun(typed) for _, index in indexes), set[int]()
        for weight, index in indexes:
            for factor in (_WHOLE, _BEGUN, _MISTYPED):
                if factor != _MISTYPED:
                    words = [typed] if factor == _WHOLE else index.begun(typed)
                elif exists and weight == _IN_TEXT:
                    # A word that exists is probably meant, so then only titles are tried for a slip.
                    continue
                else:
                    words = _near(typed, index.in_order, unfinished=not exists)
                places = index.having(words) - met
                yield weight * factor, places
                met |= places


_kept: LRUCache[Hashable, tuple[bytes, Matcher]] = LRUCache(
    MAX_INDEX_BYTES, lambda kept: max(kept[1].size, LEAST_INDEX_BYTES)
)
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
