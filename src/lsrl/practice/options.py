"""Sets of options in which only knowing the subject finds the right one."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Generic, TypeVar

from lsrl.practice.draw import Draw
from lsrl.practice.question import Choice, Option
from lsrl.practice.simulate import require

Value = TypeVar("Value")
Other = TypeVar("Other")


@dataclass(frozen=True, slots=True)
class Way(Generic[Value]):
    """Where one line of thought leads. The right one has no misconception."""

    value: Value
    why: str
    misconception: str | None = None

    def option(self, text: str) -> Option:
        return Option(text, self.misconception is None, self.misconception, self.why)


@dataclass(frozen=True, slots=True)
class Candidate:
    option: Option
    size: float = 0
    """The number that a guesser would sort the options by, if there is one."""


Lineup = tuple[Candidate, ...]
Profile = tuple[range, range]
"""The ranks that a lineup's key holds by size and by length; more than one where there are ties."""

_ROUNDS_OF_EVENING = 12


def candidate(way: Way[Value], text: str, size: float = 0) -> Candidate:
    return Candidate(way.option(text), size)


def listed_lineups(draw: Draw, candidates: Sequence[Candidate]) -> Iterator[Lineup]:
    """Each right candidate with each selection of wrong ones."""
    wrong = [each for each in candidates if not each.option.correct]
    for right in (each for each in candidates if each.option.correct):
        for others in combinations(wrong, draw.choices - 1):
            yield (right, *others)


def crossed_lineups(
    draw: Draw,
    firsts: Sequence[Way[Value]],
    seconds: Sequence[Way[Other]],
    worded: Callable[[Value, Other], tuple[str, float]],
) -> Iterator[Lineup]:
    """Options that make two decisions, two ways each. In both lists the right way comes first.

    The right option then has no more in common with the others than any wrong one has. A fifth
    option stands outside the square, and is the right one as often as any other is.
    """
    grid = {
        (row, column): _combined(first, second, worded)
        for row, first in enumerate(firsts)
        for column, second in enumerate(seconds)
    }
    is_key_outside = draw.choices == 5 and draw.chance.happens(1 / 5)
    for rows in combinations(range(len(firsts)), 2):
        for columns in combinations(range(len(seconds)), 2):
            square = [(row, column) for row in rows for column in columns]
            if ((0, 0) in square) == is_key_outside:
                continue
            outside = [(0, 0)] if is_key_outside else [cell for cell in grid if cell not in square]
            for cells in [square] if draw.choices == 4 else [[*square, cell] for cell in outside]:
                yield tuple(grid[cell] for cell in cells)


def _combined(
    first: Way[Value], second: Way[Other], worded: Callable[[Value, Other], tuple[str, float]]
) -> Candidate:
    text, size = worded(first.value, second.value)
    wrong = [way for way in (first, second) if way.misconception]
    name = "+".join(dict.fromkeys(way.misconception or "" for way in wrong)) or None
    why = " ".join(dict.fromkeys(way.why for way in wrong or (first, second)))
    return candidate(Way(text, why, name), text, size)


def fair_choice(draw: Draw, ask: str, lineups: Iterable[Lineup]) -> Choice:
    """Choose among the lineups so that the key is as likely to hold any rank in size and length."""
    alike: dict[Profile, list[Lineup]] = defaultdict(list)
    for lineup in lineups:
        if len({each.option.text for each in lineup}) == len(lineup):
            alike[_profile(lineup)].append(lineup)
    require(alike)
    profiles = list(alike)
    weights = _evening_weights(profiles, draw.choices)
    profile = draw.chance.weighted(profiles, weights)
    # Where these options cannot reach every rank, a crowded one sometimes gives way to a new draw.
    crowding = max(
        _crowding(ranks, _held(column, weights, draw.choices))
        for ranks, column in zip(profile, zip(*profiles, strict=True), strict=True)
    )
    require(draw.own or draw.chance.happens(1 / crowding))
    order = draw.chance.shuffled(draw.chance.pick(alike[profile]))
    return Choice(ask, tuple(each.option for each in order))


def sentence_choice(draw: Draw, ask: str, ways: Iterable[Way[str]]) -> Choice:
    candidates = [candidate(way, way.value) for way in ways]
    return fair_choice(draw, ask, listed_lineups(draw, candidates))


def _profile(lineup: Lineup) -> Profile:
    lengths = [float(len(each.option.text)) for each in lineup]
    key = next(place for place, each in enumerate(lineup) if each.option.correct)
    return _ranks([each.size for each in lineup], key), _ranks(lengths, key)


def _ranks(values: list[float], key: int) -> range:
    below = sum(value < values[key] for value in values)
    return range(below, below + values.count(values[key]))


def _evening_weights(profiles: Sequence[Profile], count: int) -> list[float]:
    """Weights that spread the key evenly over the ranks, by iterative proportional fitting."""
    weights = [1.0] * len(profiles)
    for _ in range(_ROUNDS_OF_EVENING):
        for column in zip(*profiles, strict=True):
            held = _held(column, weights, count)
            weights = [
                weight / _crowding(ranks, held)
                for weight, ranks in zip(weights, column, strict=True)
            ]
    return weights


def _held(column: Sequence[range], weights: Sequence[float], count: int) -> list[float]:
    """How much of the weight puts the key at each rank."""
    held = [0.0] * count
    for weight, ranks in zip(weights, column, strict=True):
        for rank in ranks:
            held[rank] += weight / len(ranks)
    return held


def _crowding(ranks: range, held: Sequence[float]) -> float:
    """The weight at these ranks, as a multiple of an even share."""
    return math.fsum(held[rank] for rank in ranks) / len(ranks) * len(held) / math.fsum(held)
