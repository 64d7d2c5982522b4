"""Judges a rate of change, for the slope and for its interval, on any scale."""

import math
from collections.abc import Iterator
from itertools import pairwise

from lsrl.check.reader.changes import Change
from lsrl.check.reader.moves import sign_of
from lsrl.check.reader.numbers import number_words
from lsrl.check.reader.quantities import Quantity
from lsrl.check.reader.reading import Reading
from lsrl.check.reader.senses import Role
from lsrl.check.reader.tokens import Number
from lsrl.check.rubrics.roles import is_transformed
from lsrl.check.rubrics.rules import Attempt, Finding, met, missed, unsure
from lsrl.check.rubrics.values import agreement, best, readings, size_agreement

UNCLEAR_DIRECTION = "It is not clear which way the variables move."
DOUBLE_NEGATIVE = "A decrease of a negative amount can be read either way."
_OF_X = frozenset[Role]({"x"})


def steps_in(attempt: Attempt) -> list[Quantity]:
    """Every quantity that could be the step. For log(x), "doubles" is one too."""
    said, multiples = attempt.said, number_words("multiples")
    if not attempt.asked.facts.x_transform.log_base:
        return said.quantities + list(_spans_of_x(said))
    return said.quantities + [
        Quantity(its, Number(multiples[said.tokens[its.start].stem], 1), roles=_OF_X, is_each=True)
        for its in said.find("multiple")
    ]


def _spans_of_x(said: Reading) -> Iterator[Quantity]:
    """The step in "going from 10% off to 20% off"."""
    for first, last in pairwise(said.numbers):
        span = said.starting("from_to", first.phrase.start - 1)
        if not (span and span.overlaps(last.phrase) and first.units == last.units):
            continue
        is_of_y = any(its.role == "y" for its in said.mentions_in(said.before(span)))
        if "x" in last.roles and not is_of_y:
            size = Number(last.value - first.value, last.number.last_place)
            yield Quantity(span.through(last.phrase), size, last.units, _OF_X, is_each=True)


def ratio_in(said: Reading, quantity: Quantity) -> float | None:
    """The factor that "by 5%" or "3 times" stands for."""
    if quantity.is_percent:
        return 1 + abs(quantity.value) / 100
    is_factor = said.find("multiplied", said.around(quantity.phrase, 7, 1))
    is_multiple = said.find("multiple", quantity.phrase)
    return quantity.value if (is_factor or is_multiple) and quantity.value > 0 else None


def step_sizes(attempt: Attempt, step: Quantity | None) -> Iterator[float]:
    """How far the step can mean to go along the fitted x."""
    said, transform = attempt.said, attempt.asked.facts.x_transform
    if step is None:
        yield 1.0
    elif transform.log_base and (ratio := ratio_in(said, step)):
        yield abs(math.log(ratio, transform.log_base))
    elif transform.is_identity:
        yield from (abs(number.value) for number in readings(said, step, "x"))
    elif is_transformed(said, "x"):
        yield abs(step.value)


def size_is_right(attempt: Attempt, step: Quantity | None, response: Quantity) -> bool | None:
    rises = [attempt.asked.facts.slope * size for size in step_sizes(attempt, step)]
    return best(_rise_is_right(attempt, response, rise) for rise in rises)


def _rise_is_right(attempt: Attempt, response: Quantity, rise: float) -> bool | None:
    said, transform = attempt.said, attempt.asked.facts.y_transform
    size = response.number.size
    if transform.is_identity:
        return size_agreement(said, response, rise)
    if transform.log_base and ratio_in(said, response):
        factor = transform.undo(rise)
        truth = 100 * abs(factor - 1) if response.is_percent else factor
        return math.isfinite(truth) and agreement(size, truth)
    return is_transformed(said, "y") and agreement(size, abs(rise))


def step_sign(said: Reading, change: Change) -> int | None:
    if change.step is None:
        return sign_of(said, change.step_moves, "x") if change.step_moves else 1
    if change.step_words and said.find("negator", change.step_words):
        return None  # As in "each hour not spent studying".
    after = change.step.phrase.end
    if not change.step_moves and said.is_unknown(after) and said.words[after].endswith("er"):
        return None  # "Each degree nippier" could go either way.
    sign = sign_of(said, change.step_moves, "x") if change.step_moves else 1
    return sign and sign * (-1 if change.step.value < 0 else 1)


def roles_finding(said: Reading, change: Change) -> Finding:
    response = change.response
    words = [its for its in (change.step_words, response and response.phrase) if its]
    for phrase in said.find("the_predicted"):
        mention = said.mention_at.get(phrase.end)
        is_x = mention and mention.names_it and mention.role == "x"
        if mention and is_x and mention.phrase.end not in said.mention_at and said.naming("y"):
            return missed(phrase.through(mention.phrase))
    x_responds = change.response_role == "x"
    if change.is_swapped or (
        x_responds and not change.step_role and response and response.role == "x"
    ):
        return missed(*words)
    if change.step_role == "y" or (x_responds and said.naming("y")):
        return unsure("It is not clear which variable changes and which responds.", *words)
    return met(*words)
