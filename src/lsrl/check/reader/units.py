"""Units of measure: what a variable is measured in, and how other units convert to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from lsrl.check.reader.lexicon import stem_list, stems
from lsrl.check.reader.numbers import join_numbers, number_words
from lsrl.check.reader.tokens import Token, tokenize
from lsrl.check.vocabulary import entries, load

Stems = tuple[str, ...]
_LONGEST = 5
_FREEZING_FAHRENHEIT = 32


class Unit(NamedTuple):
    dimension: str
    size: float


@dataclass(frozen=True, slots=True)
class Measure:
    """A variable's unit: "thousands of dollars" is dollars at a scale of 1,000."""

    units: tuple[Unit, ...]
    """The first is the likeliest. Empty for a bare scale, such as "thousands"."""
    scale: float
    spellings: Mapping[Stems, tuple[Unit, ...]]
    """Its own words, where the table of units does not have them."""
    per: float | None = None
    """The 1,000 of "births per 1,000 people"."""

    @property
    def dimension(self) -> str | None:
        return self.units[0].dimension if self.units else None

    @property
    def is_count(self) -> bool:
        """Whether it is a unit like "visitors", which converts to nothing."""
        return self.dimension not in load("units")

    def factor(self, said: Sequence[Unit]) -> float | None:
        """What 1 of the unit that was said is worth in this one; None if they do not convert."""
        if any(unit in self.units for unit in said):
            return 1 / self.scale
        for own in self.units:
            for unit in said:
                if unit.dimension == own.dimension:
                    return unit.size / own.size / self.scale
        return None

    def offset(self, said: Sequence[Unit]) -> float:
        """What 0 of the unit that was said is in this one. Only temperatures have one."""
        factor = self.factor(said)
        if self.dimension != "temperature" or factor in (None, 1 / self.scale):
            return 0.0
        return _FREEZING_FAHRENHEIT * (1 if self.units[0].size == 1 else -1 / self.units[0].size)


@cache
def known_units() -> dict[Stems, tuple[Unit, ...]]:
    table: dict[Stems, tuple[Unit, ...]] = {}
    for dimension, units in load("units").items():
        for spellings, size in units.items():
            for spelling in {stems(spelling) for spelling in entries(spellings)}:
                table[spelling] = (*table.get(spelling, ()), Unit(dimension, size))
    return table


@cache
def unit_openers() -> frozenset[str]:
    return frozenset(spelling[0] for spelling in known_units())


@lru_cache(maxsize=512)
def spellings_of(units: tuple[Unit, ...]) -> list[Stems]:
    return [key for key, its in known_units().items() if its == units]


def longest_unit(
    words: Sequence[str], start: int, table: Mapping[Stems, tuple[Unit, ...]]
) -> tuple[tuple[Unit, ...], int]:
    """The units that the words from start can mean, and how many words that takes."""
    for length in range(min(_LONGEST, len(words) - start), 0, -1):
        if units := table.get(tuple(words[start : start + length])):
            return units, length
    return (), 0


@lru_cache(maxsize=512)
def measure_of(unit: str) -> Measure:
    """Read a variable's unit.

    >>> measure_of("thousands of dollars").factor(measure_of("cents").units)
    1e-05
    """
    tokens = join_numbers(tokenize(unit))
    scale, words = _without_scale(tokens)
    head = words[: next((n for n, word in enumerate(words) if n and word in ("per", "/")), None)]
    content = [word for word in head if word not in stem_list("filler") and word.isalpha()]
    units, length = longest_unit(words, 0, known_units())
    if not units and content:
        units = longest_unit(content, len(content) - 1, known_units())[0]
    if units == known_units()[stems("point")]:
        units = units[::-1]
    spellings: dict[Stems, tuple[Unit, ...]] = {}
    if not units and words:
        units = (Unit(" ".join(words), 1.0),)
        spellings = {(word,): units for word in content}
    if length < len(words) <= _LONGEST:
        spellings[tuple(words)] = units
        for joiner in stems("per / a each every"):
            if head != words:
                spellings[(*head, joiner, *words[len(head) + 1 :])] = units
    counts = (its.number for per, its in pairwise(tokens) if per.word in ("per", "/"))
    return Measure(units, scale, spellings, next((its.value for its in counts if its), None))


def _without_scale(tokens: list[Token]) -> tuple[float, list[str]]:
    scale, words = 1.0, list[str]()
    for place, token in enumerate(tokens):
        is_below_the_line = "per" in words or "/" in words
        after_dollar = token.word == "m" and words == ["$"]
        if is_below_the_line:
            words.append(token.stem)
        elif token.number:
            scale *= abs(token.number.value) or 1000
        elif (token.stem in number_words("scales") and len(token.word + "".join(words)) > 1) or (
            after_dollar
        ):
            scale *= number_words("scales").get(token.stem, 1e6)
        elif token.word == "s" and place and tokens[place - 1].number:
            continue
        elif token.word not in ("of", "(", ")", ",", ".") and (
            token.word != "in" or len(tokens) == 1
        ):
            words.append(token.stem)
    return scale, words
