"""Finds where an answer speaks of each variable, however it spells or shortens the name."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.lexicon import Speller, stem, word_list, words_in
from lsrl.check.reader.names import ROLES, Names, Rank, Role, Sense, as_word
from lsrl.check.reader.numbers import number_words
from lsrl.check.reader.tokens import Token
from lsrl.check.reader.units import known_units

_LONGEST_NAME = 12
_SHORTEST_PREFIX = 3


class Mention(NamedTuple):
    phrase: Phrase
    role: Role | None
    """None when the words fit both variables equally."""
    senses: Mapping[Role, Sense]

    @property
    def rank(self) -> Rank:
        return self.senses[self.role].rank if self.role else Rank.FAINT

    @property
    def names_it(self) -> bool:
        return self.rank >= Rank.SYNONYM


@cache
def known_stems() -> frozenset[str]:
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
    return Speller(words_in("cues", "units") | {"hundred", "thousand", "million", "intercept"})


@lru_cache(maxsize=20_000)
def _general_repair(word: str) -> str | None:
    return _general_speller().repair(word)


def repair_spelling(tokens: list[Token], names: Names) -> None:
    known = known_stems()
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


def find_mentions(text: str, tokens: list[Token], names: Names, idioms: set[int]) -> list[Mention]:
    words = [token.stem for token in tokens]
    mentions: list[Mention] = []
    place = 0
    while place < len(words):
        length, senses = _longest(words, place, names) if words[place] in names.openers else (0, {})
        if not length and _is_acronym(text, tokens[place], names):
            length, senses = 1, {names.acronyms[tokens[place].word]: Sense(Rank.SYNONYM)}
        is_whole_name = length > 1 and any(sense.in_name for sense in senses.values())
        if length and (is_whole_name or place not in idioms or words[place] in ROLES):
            mentions.append(Mention(Phrase(place, place + length), _likelier(senses), senses))
            place += length
        else:
            place += 1
    return [_beside_neighbours(mentions, n) for n in range(len(mentions))]


def _longest(words: list[str], start: int, names: Names) -> tuple[int, Mapping[Role, Sense]]:
    for length in range(min(_LONGEST_NAME, len(words) - start), 0, -1):
        if senses := names.senses.get(tuple(words[start : start + length])):
            return length, senses
    return 0, {}


def _is_acronym(text: str, token: Token, names: Names) -> bool:
    if token.word not in names.acronyms:
        return False
    return (token.stem,) not in known_units() or text[token.start : token.end].isupper()


def _likelier(senses: Mapping[Role, Sense]) -> Role | None:
    if len(senses) > 1 and senses["x"].rank == senses["y"].rank:
        return None
    return max(senses, key=lambda role: senses[role].rank)


def _beside_neighbours(mentions: list[Mention], n: int) -> Mention:
    """Give a word that fits both variables to the one named next to it: "sleep time".

    A word that only modifies in one name can modify the other too: "app size", "app rating".
    """
    mention = mentions[n]
    for following in mentions[n + 1 : n + 2]:
        is_modifier = mention.role and mention.senses[mention.role].is_modifier
        is_modifier = is_modifier and any(
            its.role == mention.role and its.names_it and its is not mention
            for its in mentions[:40]
        )
        if (
            is_modifier
            and following.names_it
            and following.role != mention.role
            and not following.phrase.gap(mention.phrase)
        ):
            return Mention(mention.phrase, None, mention.senses)
    if len(mention.senses) == 1 or mention.phrase.end - mention.phrase.start > 1:
        return mention
    if any(sense.direction for sense in mention.senses.values()):
        return mention
    for neighbour in (*mentions[max(0, n - 1) : n], *mentions[n + 1 : n + 2]):
        if len(neighbour.senses) == 1 and neighbour.names_it:
            if not neighbour.phrase.gap(mention.phrase):
                return mention._replace(role=neighbour.role)
    return mention
