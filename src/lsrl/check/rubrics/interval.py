"""The rubric for interpreting a confidence interval for the slope."""

from itertools import pairwise

from lsrl.check.reader.changes import Change, read_change
from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.quantities import Quantity
from lsrl.check.reader.tokens import Number
from lsrl.check.rubrics import shared, slope
from lsrl.check.rubrics.rules import MOOT, Attempt, Finding, Rubric, Rule, met, missed, once, unsure
from lsrl.check.rubrics.values import ROUGH, agreement, best, readings

Ends = tuple[Quantity, Quantity]
_JOINERS = {"to", "and", "-", ",", "through", "<", "plus", "or", "minus", "up", "down"}
_MARGIN_SLACK = 0.025
"""A share of the margin of error, for t* and SE(b) taken from a table or rounded."""


@once
def _levels(attempt: Attempt) -> list[Quantity]:
    said = attempt.said

    def is_level(quantity: Quantity) -> bool:
        around = said.before(quantity.phrase, 4).through(said.after(quantity.phrase, 2))
        is_labeled = any(
            said.find(cue, around) for cue in ("confidence", "probability", "interval")
        )
        is_share = (
            quantity.is_percent or quantity.value == attempt.asked.level or not quantity.units
        )
        return (
            is_share
            and 50 <= _as_percent(quantity) <= 100
            and (is_labeled or quantity.value == 100 * attempt.asked.level)
        )

    return [its for its in said.numbers[:20] if is_level(its)]


def _as_percent(quantity: Quantity) -> float:
    return quantity.value * (1 if quantity.is_percent or quantity.value > 1 else 100)


@once
def _ends(attempt: Attempt) -> Ends | None:
    said = attempt.said
    numbers = [
        its for its in said.numbers[:20] if its not in _levels(attempt)[:1] and not its.is_each
    ]

    def weight(pair: Ends) -> tuple[bool, ...]:
        between = said.words[pair[0].phrase.end : pair[1].phrase.start]
        is_joined = len(between) <= 9 and not _JOINERS.isdisjoint(between) and "." not in between
        is_right = best(_fit(attempt, pair, None, (1, 1), is_signed=False)) is not False
        return is_joined, is_right, len(between) <= 1

    return max(pairwise(numbers), key=weight, default=None)


@once
def _change(attempt: Attempt) -> Change:
    said, ends = attempt.said, _ends(attempt)
    if ends is None:
        return Change()
    steps = [its for its in said.quantities if its not in (*ends, *_levels(attempt))]
    steps = [its for its in steps if said.sentence(ends[0].phrase).holds(its.phrase)]
    steps = [its for its in steps if its.is_each or its.roles or its.value == 1]
    moved = {move.quantity for move in attempt.moves}
    response = ends[0] if ends[0] in moved or ends[1] not in moved else ends[1]
    return read_change(said, attempt.moves, steps, [response], lambda *_: True)


def _signs(attempt: Attempt, ends: Ends) -> tuple[int, int] | None:
    """The direction that the words give each end: "a drop of 1 to a rise of 3"."""
    said, change = attempt.said, _change(attempt)
    own = [
        [move for move in attempt.moves if move.quantity is end and not move.is_weak]
        for end in ends
    ]
    if not all(own):
        own = [list(change.response_moves)] * 2
    signs = [slope.sign_of(said, moves, "y") if moves else 1 for moves in own]
    along = slope.step_sign(said, change)
    if signs[0] is None or signs[1] is None or along is None:
        return None
    return signs[0] * along, signs[1] * along


def _fit(
    attempt: Attempt,
    ends: Ends,
    step: Quantity | None,
    signs: tuple[int, int],
    *,
    is_signed: bool = True,
) -> list[bool | None]:
    said, interval = attempt.said, attempt.asked.interval
    is_margin = (
        "or" in said.words[ends[0].phrase.end : ends[1].phrase.start]
        and "minus" in said.words[ends[0].phrase.end : ends[1].phrase.start]
    )
    sizes = list(slope.step_sizes(attempt, step)) or [1.0]
    verdicts: list[bool | None] = []
    for size in sizes:
        for first in readings(said, ends[0], "y"):
            for second in readings(said, ends[1], "y"):
                stated = [
                    its._replace(value=its.value * sign)
                    for its, sign in zip((first, second), signs, strict=True)
                ]
                if is_margin:
                    place = first.last_place + second.last_place
                    stated = [
                        Number(stated[0].value + way * second.value, place) for way in (-1, 1)
                    ]
                truths = [interval.low * size, interval.high * size]
                if not is_signed:
                    stated, truths = (
                        [its.size for its in stated],
                        sorted(map(abs, truths)),
                    )
                each = [
                    _end_fits(its, truth, interval.margin * size)
                    for its, truth in zip(sorted(stated), truths, strict=True)
                ]
                verdicts.append(False if False in each else None if None in each else True)
    return verdicts


def _end_fits(stated: Number, truth: float, margin: float) -> bool | None:
    error = abs(stated.value - truth)
    if error <= min(stated.last_place / 2, margin / 8) + _MARGIN_SLACK * margin:
        return True
    is_close = agreement(stated, truth) is not False and error <= stated.last_place
    return (
        (error <= margin / 4 or None)
        if is_close
        else None
        if error <= 3 * _MARGIN_SLACK * margin
        else False
    )


def _has_ends(attempt: Attempt) -> Finding:
    ends = _ends(attempt)
    if ends is None:
        return missed()
    words = ends[0].phrase.through(ends[1].phrase)
    step, signs = _change(attempt).step, _signs(attempt, ends)
    if _has_roles(attempt).met is False:
        return MOOT
    if signs is None:
        return unsure("It is not clear which way the variables move.", words)
    is_right = best(_fit(attempt, ends, step, signs))
    if is_right is False and best(_fit(attempt, ends, step, signs, is_signed=False)):
        if (
            signs[0] < 0
            and min(its.value for its in ends) < 0
            and best(_fit(attempt, ends, step, (1, 1)))
        ):
            return unsure("A decrease of a negative amount can be read either way.", words)
        return missed(words, errors="wrong_direction")
    interval = attempt.asked.interval
    if (
        is_right
        and interval.low * interval.high > 0
        and (against := shared.contradiction(attempt, interval.low))
    ):
        if set(against).isdisjoint(move.phrase for move in _change(attempt).response_moves):
            return missed(*against, errors="wrong_direction")
    return met(words) if is_right else unsure(ROUGH, words) if is_right is None else missed(words)


def _has_level(attempt: Attempt) -> Finding:
    said, levels = attempt.said, _levels(attempt)
    if not levels:
        return missed(*said.find("confidence")[:1])
    level = levels[0]
    if abs(_as_percent(level) - 100 * attempt.asked.level) > 0.01:
        return missed(level.phrase)
    if chance := said.affirmed(
        "probability", said.before(level.phrase, 3).through(said.after(level.phrase, 3))
    ):
        return unsure(
            "A confidence level is not the chance that this one interval is right.",
            level.phrase,
            chance[0],
        )
    if confident := said.find("confidence") + said.find("interval"):
        return met(level.phrase, confident[0])
    return MOOT if _is_of_population(attempt).met is False else missed(level.phrase)


def _is_of_population(attempt: Attempt) -> Finding:
    said, levels = attempt.said, _levels(attempt)
    shares = [
        Phrase(its.phrase.start, its.phrase.end + 1)
        for its in levels
        if said.word(its.phrase.end) == "of"
        and not said.find("repeated", said.after(its.phrase, 6))
    ]
    population = said.affirmed("population")
    sample = [
        its
        for its in said.affirmed("sample")
        if not said.find("based_on", said.before(its, 3).through(its))
    ]
    if wrong := shares + said.affirmed("individuals") + (sample if not population else []):
        return missed(*wrong)
    if population and sample and said.clause(sample[0]) == said.clause(population[0]):
        return unsure(
            "The answer speaks of both the sample and the population.", sample[0], population[0]
        )
    if population:
        return met(population[0])
    if hints := said.find("typical"):
        return unsure("The answer speaks of an average, but not of the population.", hints[0])
    return missed()


def _is_about_slope(attempt: Attempt) -> Finding:
    said, change = attempt.said, _change(attempt)
    if named := said.find("slope"):
        return met(named[0])
    if change.step_words:
        return met(change.step_words)
    return missed(errors="not_population no_unit_change")


def _has_roles(attempt: Attempt) -> Finding:
    if backward := shared.predicts_x(attempt.said):
        return missed(*backward)
    change = _change(attempt)
    if change.step is None or (
        change.step_role == "x" and change.response and "y" in change.response.roles
    ):
        return met()
    if attempt.said.find("slope") and change.step_role != "y":
        return met()
    return slope.roles_finding(attempt.said, change)


RUBRIC = Rubric(
    (
        Rule(
            "roles",
            "Has x explain and y respond",
            "swapped_variables",
            _has_roles,
            "Which variable is used to predict the other?",
        ),
        Rule(
            "value",
            "Gives both ends of the interval",
            "wrong_value",
            _has_ends,
            "Check both ends, and their signs: b ± t*·SE(b), with n − 2 degrees of freedom.",
        ),
        Rule(
            "level",
            "States the confidence level",
            "wrong_value",
            _has_level,
            "Say how confident you are.",
        ),
        Rule(
            "population",
            "Says that the interval is about the population",
            "not_population",
            _is_of_population,
            "The sample's slope is already known. What does the interval estimate?",
        ),
        Rule(
            "slope",
            "Says that it estimates a slope",
            "not_population",
            _is_about_slope,
            "Which parameter does the interval estimate?",
        ),
        shared.BOTH_NAMED,
        shared.NO_CAUSE,
    ),
    lambda attempt: _ends(attempt) or (_levels(attempt) and shared.speaks_of_context(attempt.said)),
    needs=lambda asked: asked.interval,
)
