"""What a word can mean for a variable, and the synonyms of vocabulary/quantities.toml."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache
from typing import Literal, NamedTuple

from lsrl.check.reader.lexicon import stems
from lsrl.check.reader.units import Measure, Stems
from lsrl.check.vocabulary import entries, load

Role = Literal["x", "y"]
ROLES: tuple[Role, Role] = ("x", "y")
OTHER_ROLE: dict[Role, Role] = {"x": "y", "y": "x"}
VAGUE_DIMENSIONS = ("time", "length", "mass", "money", "volume", "percent", "points")
"""Those whose units do not say what was measured, as "°F" and "mph" do."""
_DIRECTIONS = {"names": 0, "also": 0, "up": 1, "down": -1, "zero": 0, "rises": 1}


class Rank(IntEnum):
    """How surely a word means a variable."""

    LETTER = 1
    """The bare letter x or y, which is no name."""
    FAINT = 2
    SYNONYM = 3
    OWN = 4


class Sense(NamedTuple):
    rank: Rank
    direction: int = 0
    """1 for "taller", −1 for "shorter"."""
    is_zero: bool = False
    in_name: bool = False
    is_modifier: bool = False
    """Whether it is the first of several telling words in the name."""

    def merged(self, other: "Sense") -> "Sense":
        return Sense(
            max(self.rank, other.rank),
            self.direction or other.direction,
            self.is_zero or other.is_zero,
            self.in_name or other.in_name,
            self.is_modifier or other.is_modifier,
        )


class Concept(NamedTuple):
    words: Mapping[Stems, Sense]
    spelled: tuple[str, ...]
    dimension: str | None
    better: int
    is_quantity: bool
    """False for a qualifier, such as "student"."""


def concepts_of(
    ranks: Mapping[Stems, Rank], measure: Measure | None
) -> Iterator[tuple[Concept, Rank]]:
    by_name, by_dimension = _concepts()
    for key, rank in ranks.items():
        for concept in by_name.get(key, ()):
            yield concept, min(rank, Rank.SYNONYM)
    if measure and measure.is_count:
        for key in measure.spellings:
            yield from ((concept, Rank.FAINT) for concept in by_name.get(key, ()))
    if measure and measure.dimension in by_dimension:
        is_telling = measure.dimension not in VAGUE_DIMENSIONS
        yield by_dimension[measure.dimension], Rank.SYNONYM if is_telling else Rank.FAINT


def is_quantity(stem: str) -> bool:
    return any(concept.is_quantity for concept in _concepts()[0].get((stem,), ()))


@cache
def _concepts() -> tuple[dict[Stems, list[Concept]], dict[str | None, Concept]]:
    by_name: dict[Stems, list[Concept]] = {}
    by_dimension: dict[str | None, Concept] = {}
    tables = load("quantities")
    for row, is_measured in (
        (row, name == "quantities") for name, rows in tables.items() for row in rows
    ):
        listed = {field: entries(row.get(field, "")) for field in _DIRECTIONS}
        words = {
            stems(phrase): Sense(
                Rank.FAINT if field == "rises" else Rank.SYNONYM,
                _DIRECTIONS[field],
                field == "zero",
            )
            for field, phrases in listed.items()
            for phrase in phrases
        }
        spelled = tuple(phrase for its in listed.values() for phrase in its if " " not in phrase)
        concept = Concept(words, spelled, row.get("unit"), row.get("better", 0), is_measured)
        for name in listed["names"]:
            by_name.setdefault(stems(name), []).append(concept)
        if concept.dimension:
            by_dimension[concept.dimension] = concept
    return by_name, by_dimension
