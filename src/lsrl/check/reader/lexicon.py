"""Stems, short forms and the repair of misspelled words."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache, lru_cache

from snowballstemmer.english_stemmer import EnglishStemmer

from lsrl.check.vocabulary import entries, load

_LONGEST_WORD = 30
_SHORTEST_REPAIRED = 4
_CLOSE_ENOUGH = 0.82


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(load("words")[name].split())


@cache
def stem_list(name: str) -> frozenset[str]:
    return frozenset(map(stem, word_list(name)))


@cache
def respellings(table: str) -> dict[str, str]:
    return {
        typed: meant
        for meant, listing in load("words")[table].items()
        for typed in entries(listing)
    }


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """The form that a word shares with its inflections.

    >>> stem("increasing") == stem("increases"), stem("fell") == stem("falls")
    (True, True)
    """
    word = respellings("irregular").get(word, word)
    if len(word) < 3 or len(word) > _LONGEST_WORD or word in word_list("unstemmed"):
        return word
    # A stemmer holds state, so threads cannot share one.
    return str(EnglishStemmer().stemWord(word))


def stems(phrase: str) -> tuple[str, ...]:
    return tuple(map(stem, phrase.split()))


class Speller:
    """Finds which of some words a misspelling was meant to be.

    >>> Speller(["height", "fertilizer"]).repair("fertalizer")
    'fertilizer'
    """

    def __init__(self, words: Iterable[str]) -> None:
        self._by_initial: dict[str, list[tuple[str, frozenset[str]]]] = {}
        for word in sorted(set(words)):
            if len(word) > _SHORTEST_REPAIRED:
                self._by_initial.setdefault(word[0], []).append((word, frozenset(word)))

    def repair(self, typed: str) -> str | None:
        if not _SHORTEST_REPAIRED <= len(typed) <= _LONGEST_WORD:
            return None
        letters = frozenset(typed)
        likeness, word = max(
            (
                (_likeness(typed, word), word)
                for word, its_letters in self._by_initial.get(typed[0], ())
                if -len(word) / 4 <= len(typed) - len(word) <= 4
                and len(letters ^ its_letters) <= len(word) / 2.5
            ),
            default=(0.0, ""),
        )
        return word if likeness >= _CLOSE_ENOUGH else None


def _likeness(typed: str, word: str) -> float:
    ratio = SequenceMatcher(None, typed, word).ratio()
    if ratio >= 0.8 and sorted(typed) == sorted(word):
        return 1.0
    if ratio > 0.6 and len(stem(word)) > 5:
        return max(ratio, SequenceMatcher(None, stem(typed), stem(word)).ratio())
    return ratio


@cache
def words_in(*files: str) -> frozenset[str]:
    """Every word that these vocabulary files list."""
    listings = [listing for name in files for listing in _listings(load(name))]
    return frozenset(re.findall(r"(?<![{\w])[a-z][a-z0-9]*", " ".join(listings)))


def _listings(table: object) -> Iterable[str]:
    if isinstance(table, str):
        yield table
    elif isinstance(table, list):
        for row in table:
            yield from _listings(row)
    elif isinstance(table, dict):
        for key, value in table.items():
            yield from (key,) if isinstance(value, int | float) else _listings(value)
