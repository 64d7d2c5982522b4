"""What a rubric is made of."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar, cast

from lsrl.check.question import Question
from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.moves import Move, Trend, find_moves, find_trends
from lsrl.check.reader.reading import Reading

Result = TypeVar("Result")


@dataclass(frozen=True)
class Attempt:
    """An answer, beside the question that it answers."""

    said: Reading
    asked: Question
    notes: dict[object, Any] = field(default_factory=dict)

    @cached_property
    def moves(self) -> list[Move]:
        return find_moves(self.said)

    @cached_property
    def trends(self) -> list[Trend]:
        return list(find_trends(self.said, self.moves))


def once(read: Callable[[Attempt], Result]) -> Callable[[Attempt], Result]:
    """Share one reading among the rules that ask for it."""

    @wraps(read)
    def shared(attempt: Attempt) -> Result:
        if read not in attempt.notes:
            attempt.notes[read] = read(attempt)
        return cast(Result, attempt.notes[read])

    return shared


class Finding(NamedTuple):
    met: bool | None
    phrases: tuple[Phrase, ...] = ()
    errors: tuple[str, ...] = ()
    """The mistakes, where they are not the rule's usual one."""
    doubt: str = ""


def met(*phrases: Phrase) -> Finding:
    return Finding(True, phrases)


def missed(*phrases: Phrase, errors: str = "") -> Finding:
    return Finding(False, phrases, tuple(errors.split()))


def unsure(why: str, *phrases: Phrase) -> Finding:
    return Finding(None, phrases, doubt=why)


def present(phrases: list[Phrase]) -> Finding:
    return Finding(bool(phrases), tuple(phrases[:2]))


MOOT = unsure("It depends on a part of the answer that is missing or wrong.")


@dataclass(frozen=True, slots=True)
class Rule:
    key: str
    name: str
    """Like the hint, it does not give the answer away."""
    error: str
    judge: Callable[[Attempt], Finding]
    hint: str
    applies: Callable[[Question], object] = bool


@dataclass(frozen=True, slots=True)
class Rubric:
    rules: tuple[Rule, ...]
    is_attempted: Callable[[Attempt], object]
    """False for text that does not try to answer."""
    needs: Callable[[Question], object] = bool
    """Raises DataError if the model lacks a number that the rules use."""


def mentioning(*cues: str) -> Callable[[Attempt], list[Phrase]]:
    return lambda attempt: attempt.said.find_any(*cues)
