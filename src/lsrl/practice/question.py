"""A question as plain data: everything needed to show it, mark it and explain it."""

from dataclasses import dataclass
from typing import ClassVar

from lsrl.document.blocks import Block
from lsrl.practice.known import Known

LETTERS = "ABCDE"


@dataclass(frozen=True, slots=True)
class Option:
    text: str
    correct: bool
    misconception: str | None
    """The name of the mistake that leads here; two are joined by "+". None for the right one."""
    explanation: str


@dataclass(frozen=True, slots=True)
class Choice:
    """A part that is answered with a letter."""

    style: ClassVar[str] = "choice"
    points: ClassVar[int] = 1
    ask: str
    options: tuple[Option, ...]

    @property
    def lettered(self) -> tuple[tuple[str, Option], ...]:
        return tuple(zip(LETTERS, self.options, strict=False))

    @property
    def key(self) -> str:
        return next(letter for letter, option in self.lettered if option.correct)


@dataclass(frozen=True, slots=True)
class Slip:
    """A wrong number that a known mistake leads to."""

    value: float
    misconception: str
    explanation: str


@dataclass(frozen=True, slots=True)
class Numeric:
    """A part that is answered with a number."""

    style: ClassVar[str] = "number"
    points: ClassVar[int] = 1
    ask: str
    value: float
    tolerance: float
    key: str
    """The value as the answer key shows it, with its unit."""
    rubric: tuple[str, ...]
    slips: tuple[Slip, ...] = ()


@dataclass(frozen=True, slots=True)
class Written:
    """A part that is answered in words, and marked by the checker."""

    style: ClassVar[str] = "written"
    points: ClassVar[int] = 1
    ask: str
    kind: str
    rubric: tuple[str, ...]
    model_answer: str
    at: float | None = None
    observed: float | None = None

    @property
    def key(self) -> str:
        return self.model_answer


Part = Choice | Numeric | Written


@dataclass(frozen=True, slots=True)
class Question:
    """Multiple choice is one `Choice`; free response is one or more other parts."""

    stem: tuple[Block, ...]
    parts: tuple[Part, ...]
    solution: tuple[Block, ...] = ()
    """The working, where there is any."""
    known: Known | None = None
    """The line, for the checker."""
    topic: str = ""
    seed: int = 0

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts)

    @property
    def gist(self) -> tuple[object, str]:
        """Equal for two questions that differ only in their options."""
        return self.stem, self.parts[0].ask

    def label(self, index: int) -> str:
        """What stands before a part: "(a)", or nothing if it is the only one."""
        return f"({self.suffix(index)})" if len(self.parts) > 1 else ""

    def suffix(self, index: int) -> str:
        return chr(ord("a") + index) if len(self.parts) > 1 else ""

    def asked(self, index: int) -> str:
        return f"{self.label(index)} {self.parts[index].ask}".lstrip()
