"""Sets of options in which only knowing the subject finds the right one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Generic, TypeVar

from lsrl.practice.chance import Chance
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


@dataclass(frozen=True, slots=True)
class Candidate:
    option: Option
    size: float = 0
    """The number that a guesser would sort the options by, if there is one."""


Lineup = tuple[Candidate, ...]


def candidate(way: Way[Value], text: str, size: float = 0) -> Candidate:
    option = Option(text, way.misconception is None, way.misconception, way.why)
    return Candidate(option, size)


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
    usable = [each for each in lineups if len({one.option.text for one in each}) == len(each)]
    require(usable)
    usable = _at_a_random_rank(draw.chance, usable, lambda each: each.size)
    usable = _at_a_random_rank(draw.chance, usable, lambda each: len(each.option.text))
    lineup = draw.chance.shuffled(draw.chance.pick(usable))
    return Choice(ask, tuple(each.option for each in lineup))


def sentence_choice(draw: Draw, ask: str, ways: Iterable[Way[str]]) -> Choice:
    candidates = [candidate(way, way.value) for way in ways]
    return fair_choice(draw, ask, listed_lineups(draw, candidates))


def _at_a_random_rank(
    chance: Chance, lineups: Sequence[Lineup], measure: Callable[[Candidate], float]
) -> list[Lineup]:
    by_rank: dict[int, list[Lineup]] = defaultdict(list)
    for lineup in lineups:
        key = next(measure(each) for each in lineup if each.option.correct)
        below = sum(measure(each) < key for each in lineup)
        tied = sum(measure(each) == key for each in lineup)
        for rank in range(below, below + tied):
            by_rank[rank].append(lineup)
    return by_rank[chance.pick(sorted(by_rank))]
