"""A quiz in parallel versions: the same topics and points, with other numbers and order."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from string import ascii_uppercase
from typing import TYPE_CHECKING

from lsrl import limits
from lsrl.errors import DataError, require_choice
from lsrl.practice.chance import Chance
from lsrl.practice.draw import Draw
from lsrl.practice.question import Choice, Question
from lsrl.practice.simulate import UnsuitableError
from lsrl.practice.study import Study, own_study
from lsrl.practice.topics import (
    CHOICE,
    TOPICS,
    VARIANTS,
    choose_topics,
    drawn_question,
    require_choices,
)

if TYPE_CHECKING:
    from lsrl.model import Model

DEFAULT_TITLE = "Linear regression quiz"
_SHARE_OF_CHOICE = 0.65
_TRIES_FOR_A_NEW_QUESTION = 6


@dataclass(frozen=True, slots=True)
class Version:
    name: str
    questions: tuple[Question, ...]

    @property
    def points(self) -> int:
        return sum(question.points for question in self.questions)

    def items(self) -> Iterator[tuple[str, Question, int]]:
        """Each part with its label, such as "3" or "4b", its question and its index."""
        for number, question in enumerate(self.questions, start=1):
            for index in range(len(question.parts)):
                yield f"{number}{question.suffix(index)}", question, index


@dataclass(frozen=True, slots=True)
class Quiz:
    title: str
    seed: int
    versions: tuple[Version, ...]

    def version(self, name: str) -> Version:
        by_name = {version.name.upper(): version for version in self.versions}
        typed = name.upper().strip().removeprefix("VERSION").removeprefix("FORM").strip(" .:()")
        require_choice(typed, by_name, "version of this quiz")
        return by_name[typed]

    def heading(self, version: Version) -> str:
        return f"{self.title}, version {version.name}" if len(self.versions) > 1 else self.title


@dataclass(frozen=True, slots=True)
class _Slot:
    """One question's place in every version."""

    topic: str
    is_choice: bool
    choices: int
    own: Study | None = None
    variant: int = 0

    def draw(self, chance: Chance, used: Counter[str]) -> Draw:
        return Draw(chance, self.is_choice, self.choices, self.variant, self.own, used)


def build_quiz(
    questions: int = 10,
    seed: int = 1,
    versions: int = 1,
    *,
    topics: str | Iterable[str] | None = None,
    choices: int = 4,
    style: str = "mixed",
    title: str | None = None,
    model: "Model | None" = None,
) -> Quiz:
    """The same arguments give the same quiz, and adding versions leaves the first ones as they are.

    With a `model`, the questions are about its data.
    """
    _require_counts(questions, versions)
    require_choices(choices)
    limits.NAME_LENGTH.check(len(title or ""))
    own = None if model is None else own_study(model.analysis)
    forms = _forms(choose_topics(topics, style), style, choices, own, is_chosen=bool(topics))
    slots = _plan(Chance("plan", seed), forms, questions)
    made = (_version(_version_name(index), seed, slots) for index in range(versions))
    return Quiz((title or "").strip() or DEFAULT_TITLE, seed, tuple(made))


def _require_counts(questions: int, versions: int) -> None:
    if questions < 1 or versions < 1:
        raise DataError("A quiz needs at least one question and one version. Ask for 1 or more.")
    limits.QUESTIONS.check(questions)
    limits.VERSIONS.check(versions)


def _forms(
    topics: Sequence[str], style: str, choices: int, own: Study | None, *, is_chosen: bool
) -> list[list[_Slot]]:
    """For each topic, the ways in which it can be asked."""
    forms = []
    for name in topics:
        styles = (each for each in TOPICS[name].styles if style in ("mixed", each))
        simulated = [_Slot(name, each == CHOICE, choices) for each in styles]
        on_own = [replace(slot, own=own) for slot in simulated if own and TOPICS[name].own_data]
        # A topic that was asked for and does not suit the teacher's data is simulated instead.
        forms.append(list(filter(_can_be_asked, on_own)) or simulated * (is_chosen or not own))
    return list(filter(None, forms))


def _can_be_asked(slot: _Slot) -> bool:
    try:
        drawn_question(slot.topic, 0, slot.draw(Chance("trial"), Counter()))
    except UnsuitableError:
        return False
    return True


def _plan(chance: Chance, forms: list[list[_Slot]], count: int) -> list[_Slot]:
    """Every topic comes up before any comes up again, and then in its other style."""
    ordered = [each[:: 1 if chance.happens(_SHARE_OF_CHOICE) else -1] for each in forms]
    start, slots = chance.whole(0, VARIANTS - 1), []
    for place, offered in enumerate(islice(cycle(chance.shuffled(ordered)), count)):
        lap = place // len(forms)
        slots.append(replace(offered[lap % len(offered)], variant=start + lap))
    return slots


def _version(name: str, seed: int, slots: list[_Slot]) -> Version:
    used: Counter[str] = Counter()
    questions: list[Question] = []
    for place, slot in enumerate(slots):
        chance = Chance("quiz", seed, name, place)
        for _ in range(_TRIES_FOR_A_NEW_QUESTION):
            draw = slot.draw(chance, used)
            question = drawn_question(slot.topic, seed, draw)
            if not any(_is_repeat(question, earlier) for earlier in questions):
                break
        used.update(draw.picked)
        questions.append(question)
    ordered = Chance("order", seed, name).shuffled(questions)
    ordered.sort(key=lambda question: not isinstance(question.parts[0], Choice))
    return Version(name, tuple(ordered))


def _is_repeat(question: Question, earlier: Question) -> bool:
    return question.parts[0].ask == earlier.parts[0].ask and question.stem == earlier.stem


def _version_name(index: int) -> str:
    """A to Z, then AA to AZ."""
    return "A" * (index // 26) + ascii_uppercase[index % 26]
