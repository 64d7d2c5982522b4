"""The rubric for interpreting a confidence interval for the slope."""

from collections.abc import Iterator
from itertools import pairwise, product

from lsrl.check.reader.changes import Change, read_change
from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.moves import sign_of
from lsrl.check.reader.quantities import Quantity
from lsrl.check.reader.reading import Reading
from lsrl.check.reader.tokens import Number
from lsrl.check.rubrics import rates
from lsrl.check.rubrics.causes import NO_CAUSE
from lsrl.check.rubrics.directions import contradiction
from lsrl.check.rubrics.naming import BOTH_NAMED, speaks_of_context
from lsrl.check.rubrics.roles import predicts_x, roles_rule
from lsrl.check.rubrics.rules import MOOT, Attempt, Finding, Rubric, Rule, met, missed, once, unsure
from lsrl.check.rubrics.values import agreement, best, denial, readings, verdict_on, worst

Ends = tuple[Quantity, Quantity]
_JOINERS = {"to", "and", "-", ",", "through", "<", "plus", "or", "minus", "up", "down"}
_MARGIN_SLACK = 0.025
"""A share of the margin of error, for t* and SE(b) taken from a table or rounded."""
_END_SLACK = 0.05
"""The most that this may be as a share of the end itself."""


@once
def _levels(attempt: Attempt) -> list[Quantity]:
    said = attempt.said

    def is_level(quantity: Quantity) -> bool:
        around = said.around(quantity.phrase, 4, 2)
        is_labeled = said.find_any("confidence", "probability", "interval", within=around)
        is_share = (
            quantity.is_percent or quantity.value == attempt.asked.level or not quantity.units
        )
        return (
            is_share
            and 50 <= _as_percent(quantity) <= 100
            and bool(is_labeled or quantity.value == 100 * attempt.asked.level)
        )

    return [its for its in said.numbers if is_level(its)]


def _as_percent(quantity: Quantity) -> float:
    return quantity.value * (1 if quantity.is_percent or quantity.value > 1 else 100)


@once
def _ends(attempt: Attempt) -> Ends | None:
    said = attempt.said
    numbers = [its for its in said.numbers if its not in _levels(attempt)[:1] and not its.is_each]

    def weight(pair: Ends) -> tuple[bool, ...]:
        between = said.words[pair[0].phrase.end : pair[1].phrase.start]
        is_joined = len(between) <= 9 and not _JOINERS.isdisjoint(between) and "." not in between
        is_right = _fit(attempt, pair, None, (1, 1), is_signed=False) is not False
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
    signs = [sign_of(said, moves, "y") if moves else 1 for moves in own]
    along = rates.step_sign(said, change)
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
) -> bool | None:
    """Whether the ends are the interval's, in any of the units that they can be read in."""
    interval, verdicts = attempt.asked.interval, []
    for size in list(rates.step_sizes(attempt, step)) or [1.0]:
        truths = [interval.low * size, interval.high * size]
        for stated in _stated(attempt.said, ends, signs):
            pairs = zip(
                sorted(stated if is_signed else [its.size for its in stated]),
                truths if is_signed else sorted(map(abs, truths)),
                strict=True,
            )
            verdicts.append(worst(_end_fits(*pair, interval.margin * size) for pair in pairs))
    return best(verdicts)


def _stated(said: Reading, ends: Ends, signs: tuple[int, int]) -> Iterator[list[Number]]:
    has_margin = said.find("plus_or_minus", Phrase(ends[0].phrase.end, ends[1].phrase.start))
    for first, second in product(*(readings(said, end, "y") for end in ends)):
        start = first.value * signs[0]
        if has_margin:
            place = first.last_place + second.last_place
            yield [Number(start - second.value, place), Number(start + second.value, place)]
        else:
            yield [first._replace(value=start), second._replace(value=second.value * signs[1])]


def _end_fits(stated: Number, truth: float, margin: float) -> bool | None:
    """An end near 0 must be right in its own digits too, since its sign decides the test."""
    error, slack = abs(stated.value - truth), _MARGIN_SLACK * margin
    rounding = min(stated.last_place / 2, margin / 8)
    if stated.value == 0 and rounding > slack:
        return None if error <= rounding else False
    if error <= rounding + min(slack, _END_SLACK * abs(truth)):
        return True
    if agreement(stated, truth) is not False and error <= stated.last_place:
        return error <= margin / 4 or None
    return None if error <= rounding + 3 * slack else False


def _has_ends(attempt: Attempt) -> Finding:
    ends = _ends(attempt)
    if ends is None:
        return missed()
    words = ends[0].phrase.through(ends[1].phrase)
    step, signs = _change(attempt).step, _signs(attempt, ends)
    if _has_roles(attempt).met is False:
        return MOOT
    if signs is None:
        return unsure(rates.UNCLEAR_DIRECTION, words)
    if (
        attempt.said.find("falls_between")
        and not attempt.said.find("slope_word")
        and ends[0].value > 0
    ):
        return unsure("“Falls between” may mean either “lies between” or “drops by”.", words)
    is_right = _fit(attempt, ends, step, signs)
    if is_right is False and _fit(attempt, ends, step, signs, is_signed=False):
        if signs[0] < 0 and _fit(attempt, ends, step, (1, 1)) and ends[0].value < 0:
            return unsure(rates.DOUBLE_NEGATIVE, words)
        is_mirrored = _fit(attempt, ends, step, (-signs[0], -signs[1]))
        return missed(words, errors="wrong_direction" + ("" if is_mirrored else " wrong_value"))
    if is_right and (against := _contradiction(attempt)):
        return missed(*against, errors="wrong_direction")
    return (is_right and denial(attempt.said, words)) or verdict_on(is_right, words)


def _contradiction(attempt: Attempt) -> tuple[Phrase, ...]:
    interval = attempt.asked.interval
    against = contradiction(attempt, interval.low) if interval.low * interval.high > 0 else ()
    is_apart = set(against).isdisjoint(move.phrase for move in _change(attempt).response_moves)
    return against if is_apart else ()


def _has_level(attempt: Attempt) -> Finding:
    said, levels = attempt.said, _levels(attempt)
    if not levels:
        return missed(*said.find("confidence")[:1])
    level = levels[0]
    if abs(_as_percent(level) - 100 * attempt.asked.level) > 0.01:
        return missed(level.phrase)
    if chance := said.affirmed("probability", said.around(level.phrase, 3, 3)):
        return unsure(
            "A confidence level is not the chance that this one interval is right.",
            level.phrase,
            chance[0],
        )
    if confident := said.find_any("confidence", "interval"):
        return met(level.phrase, confident[0])
    return MOOT if _is_of_population(attempt).met is False else missed(level.phrase)


def _is_of_population(attempt: Attempt) -> Finding:
    said, levels = attempt.said, _levels(attempt)
    shares = [
        Phrase(its.phrase.start, its.phrase.end + 1)
        for its in levels
        if said.word(its.phrase.end) == "of"
        and not said.find("repeated", said.after(its.phrase, 6))
        and not said.starting("confidence", its.phrase.end + 1)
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
    if other := said.affirmed("other_parameter"):
        return missed(other[0])
    if named := said.find("slope"):
        return met(named[0])
    if change.step_words:
        return met(change.step_words)
    return missed()


def _has_roles(attempt: Attempt) -> Finding:
    if backward := predicts_x(attempt.said):
        return missed(*backward)
    change = _change(attempt)
    if change.step is None or (
        change.step_role == "x" and change.response and "y" in change.response.roles
    ):
        return met()
    if attempt.said.find("slope") and change.step_role != "y":
        return met()
    return rates.roles_finding(attempt.said, change)


RUBRIC = Rubric(
    (
        roles_rule(_has_roles),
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
        BOTH_NAMED,
        NO_CAUSE,
    ),
    lambda attempt: _ends(attempt) or (_levels(attempt) and speaks_of_context(attempt.said)),
    needs=lambda asked: asked.interval,
)
