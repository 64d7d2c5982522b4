"""A marked class, whether it was marked against one line or against a quiz."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from lsrl import limits
from lsrl.document.blocks import Paragraph
from lsrl.grading.cells import why_unreadable
from lsrl.grading.sheet import ClassSheet, Submission
from lsrl.practice.marking import Mark
from lsrl.practice.mistakes import mistake_named


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    """One thing that was asked, worth one point."""

    label: str
    """What heads its columns in the gradebook: "Slope", or "4b"."""
    title: str
    topic: str
    ask: str
    key: str
    rubric: tuple[str, ...] = ()
    options: Mapping[str, str] = field(default_factory=dict)
    """For multiple choice, each option's text by its letter."""

    def spelled_out(self, answer: str) -> str:
        letter = answer.strip("(). ").upper()
        return f"({letter}) {self.options[letter]}" if letter in self.options else answer


@dataclass(frozen=True, slots=True)
class Marked:
    item: Item
    answer: str
    mark: Mark

    @property
    def needs_teacher(self) -> bool:
        return self.mark.score is None

    @property
    def explanation(self) -> str:
        """Why a person must judge the answer, or why a letter or number is wrong."""
        if self.mark.feedback:
            return self.mark.feedback.reason or ""
        if self.mark.grade == "unreadable":
            return "It is not one of the options." if self.item.options else "It is not one number."
        return next((each.text for each in self.mark.blocks if isinstance(each, Paragraph)), "")

    @property
    def missed_components(self) -> tuple[str, ...]:
        """An answer such as "idk" lacks them all, which says nothing about what to reteach."""
        is_attempt = self._is_wrong and "off_topic" not in self.mark.errors
        parts = self.mark.feedback.components if self.mark.feedback and is_attempt else ()
        return tuple(part.name for part in parts if part.met is False)

    @property
    def mistakes(self) -> tuple[str, ...]:
        codes = filter(None, self.mark.errors if self._is_wrong else ())
        return tuple(dict.fromkeys(map(mistake_named, codes)))

    @property
    def _is_wrong(self) -> bool:
        return self.mark.grade in ("partial", "incorrect")


@dataclass(frozen=True, slots=True)
class Paper:
    submission: Submission
    marks: tuple[Marked, ...]
    version: str = ""
    problem: str = ""
    """Why some or all of it could not be marked."""

    @property
    def points(self) -> float:
        return sum(each.mark.score or 0 for each in self.marks)

    @property
    def score(self) -> float | None:
        """None until a person has judged the rest, since a part score would read as a low one."""
        is_open = self.problem or any(each.needs_teacher for each in self.marks)
        return None if is_open else self.points


@dataclass(frozen=True, slots=True)
class Results:
    against: str
    """The line's equation, or the quiz's title."""
    sheet: ClassSheet
    items: tuple[Item, ...]
    papers: tuple[Paper, ...]
    unused_columns: tuple[str, ...]
    unanswered: tuple[str, ...] = ()
    """The parts of a quiz that the file has no column for."""
    is_quiz: bool = False

    def marks(self) -> Iterator[Marked]:
        return (each for paper in self.papers for each in paper.marks)

    def repeated_names(self) -> Counter[str]:
        """How many rows each repeated name has, by its casefolded form."""
        rows = Counter(paper.submission.name.casefold() for paper in self.papers)
        return Counter({name: count for name, count in rows.items() if count > 1})


def marked(item: Item, answer: str, mark: Callable[[str], Mark]) -> Marked:
    """An answer that cannot be checked goes to the teacher, and the class is still marked."""
    most = limits.ANSWER_LENGTH.most
    if len(answer) > most:
        reason = f"It has {len(answer):,} characters, and lsrl checks and shows up to {most:,}."
        return _for_the_teacher(item, answer[:most] + "…", reason)
    if reason_to_pass := why_unreadable(answer):
        return _for_the_teacher(item, answer, reason_to_pass)
    return Marked(item, answer, mark(answer) if answer else Mark("blank", ()))


def _for_the_teacher(item: Item, answer: str, reason: str) -> Marked:
    return Marked(item, answer, Mark("unsure", (Paragraph(reason),)))
