"""Puts an answer's misspelled and shortened words into the forms that the vocabulary knows."""

from functools import cache, lru_cache

from lsrl.check.reader.lexicon import Speller, respellings, stem, word_list, words_in
from lsrl.check.reader.names import Names, as_word
from lsrl.check.reader.numbers import number_words
from lsrl.check.reader.tokens import Token
from lsrl.check.reader.units import known_units
from lsrl.check.vocabulary import load

_SHORTEST_PREFIX = 3


@cache
def _known_stems() -> frozenset[str]:
    """Stems that are spelled right, so that none is repaired into another word."""
    return general_stems() | frozenset(map(stem, words_in("quantities", "words")))


@cache
def general_stems() -> frozenset[str]:
    """Stems that belong to no one context."""
    words = words_in("cues", "units") | word_list("plain") | word_list("glue") | word_list("filler")
    numbers = [word for table in ("numbers", "scales", "fractions") for word in number_words(table)]
    return frozenset((*map(stem, words), *numbers))


@cache
def _general_speller() -> Speller:
    units = words_in("units")
    numbers = [
        word for table in ("numbers", "scales", "fractions") for word in load("words")[table]
    ]
    negatives = [typed for typed, meant in respellings("forms").items() if meant.endswith(" not")]
    return Speller(
        (*words_in("cues"), *units, *(f"{unit}s" for unit in units), *numbers, *negatives)
    )


@lru_cache(maxsize=20_000)
def _general_repair(word: str) -> str | None:
    speller = _general_speller()
    meant = speller.repair(word) or (speller.repair(word[:-1]) if word.endswith("s") else None)
    return "not" if respellings("forms").get(meant or "", "").endswith(" not") else meant


def repair_spelling(tokens: list[Token], names: Names) -> None:
    known = _known_stems()
    for place, token in enumerate(tokens):
        if token.stem in known or token.stem in names.openers or not token.word.isalpha():
            continue
        if token.word in names.own_words:
            continue
        meant = _in_full(token.word, names) or names.speller.repair(token.word)
        if not meant and place and tokens[place - 1].number:
            meant = _unit_in_full(token.word, names)
        if meant := meant or _general_repair(token.word):
            token.word, token.stem = meant, stem(meant)


def _in_full(word: str, names: Names) -> str | None:
    """The word of a name that this one is short for, as "elev" is for "elevation"."""
    short = word.removesuffix("s")
    if (short,) in names.senses or short in names.acronyms:
        return short
    if len(short) < _SHORTEST_PREFIX:
        return None
    return next((own for own in names.own_words if own.startswith(short)), None)


def _unit_in_full(word: str, names: Names) -> str | None:
    """The unit that a few of its letters stand for, as "vstrs" does for "visitors"."""
    for unit in names.unit_words:
        letters = iter(unit)
        if 2 <= len(word) <= 5 and word[0] == unit[0] and all(its in letters for its in word):
            return unit
    return None


def spell_numbers_in_names(text: str, tokens: list[Token], names: Names) -> None:
    """Turn the 40 of "40-yard dash" and the 5K of "5K time" into words."""
    for place, token in enumerate(tokens):
        if token.number and token.number.value in names.numbers:
            before, following = names.numbers[token.number.value]
            after = tokens[place + 1].stem if place + 1 < len(tokens) else "."
            unit = known_units().get((after,))
            is_same_unit = unit is not None and unit == known_units().get((following,))
            is_label = (
                place and tokens[place - 1].stem == before and (unit is None or not following)
            )
            is_distinctive = before == stem("since") or text[token.end - 1] in "kK"
            if after == following or is_same_unit or is_label or is_distinctive:
                tokens[place] = as_word(token)
