"""The rubric for finding and interpreting a residual."""

from lsrl.check.reader.comparisons import Comparison, find_comparisons
from lsrl.check.reader.quantities import Quantity
from lsrl.check.rubrics.naming import speaks_of_context, y_named
from lsrl.check.rubrics.roles import nearest_role
from lsrl.check.rubrics.rules import MOOT, Attempt, Finding, Rubric, Rule, met, missed, once, unsure
from lsrl.check.rubrics.values import (
    agreement,
    best,
    readings,
    size_agreement,
    unit_finding,
    unless_rivaled,
    verdict_on,
)


@once
def _comparisons(attempt: Attempt) -> list[Comparison]:
    return list(find_comparisons(attempt.said, attempt.moves[:20]))[:20]


def _agreement(attempt: Attempt, quantity: Quantity) -> bool | None:
    # A student may round the prediction, or the coefficients, before subtracting.
    slack = min(abs(attempt.asked.predicted) / 2000, abs(attempt.asked.residual) / 50)
    return size_agreement(attempt.said, quantity, attempt.asked.residual, slack)


@once
def _size(attempt: Attempt) -> Quantity | None:
    said, asked = attempt.said, attempt.asked
    compared = [its.amount for its in _comparisons(attempt) if its.amount]

    def weight(quantity: Quantity) -> tuple[bool, ...]:
        is_right = _agreement(attempt, quantity) is not False
        is_given = any(
            size_agreement(said, quantity, its)
            for its in (asked.x, asked.observed or 0, asked.predicted)
        )
        return (
            quantity in compared and (is_right or not is_given),
            is_right,
            quantity in compared,
            not is_given,
            "y" in quantity.roles,
        )

    return max(said.numbers + compared, key=weight, default=None)


def _has_size(attempt: Attempt) -> Finding:
    size, asked = _size(attempt), attempt.asked
    if size is None:
        return missed()
    finding = verdict_on(_agreement(attempt, size), size.phrase)
    for quantity in attempt.said.numbers:
        stated = readings(attempt.said, quantity, "x", is_level=True)
        is_elsewhere = best(agreement(its, asked.x) for its in stated) is False
        if finding.met and quantity is not size and quantity.role == "x" and is_elsewhere:
            return unsure("The answer seems to be about another value of x.", quantity.phrase)
    return unless_rivaled(
        attempt, finding, asked.residual, asked.predicted, asked.facts.slope * asked.x
    )


def _has_side(attempt: Attempt) -> Finding:
    said, truth = attempt.said, attempt.asked.residual
    comparisons = _comparisons(attempt)
    signed = [its for its in comparisons if its.sign]
    wrong = [its for its in signed if its.sign and its.sign * truth < 0]
    if wrong and (len(wrong) == len(signed) or any(_is_explicit(attempt, its) for its in wrong)):
        return missed(*(its.phrase for its in wrong))
    if wrong:
        return unsure(
            "The answer has the point on both sides of the line.", *(its.phrase for its in signed)
        )
    if not signed:
        hints = (
            [its.phrase for its in comparisons]
            + said.unknown_words()
            + [its.phrase for its in said.numbers if its.number.signed]
        )
        return (
            unsure("It is not clear which side of the prediction is meant.", hints[0])
            if hints
            else missed()
        )
    phrases = [its.phrase for its in signed]
    if any(its.amount and its.amount.value < 0 for its in signed):
        return unsure("A negative amount above or below can be read either way.", *phrases)
    if not said.find_any("reference", "misestimate"):
        return unsure("The answer does not say what the value is compared with.", *phrases)
    for quantity in said.numbers:
        is_labeled = (
            said.find("residual_is", said.before(quantity.phrase, 4))
            or said.word(quantity.phrase.start - 1) == "="
        )
        is_reversed = quantity.value * truth < 0 and _agreement(attempt, quantity)
        if is_reversed and (
            quantity.value < 0 or (is_labeled and all(its.amount is not quantity for its in signed))
        ):
            return unsure(
                "The words and the sign of the residual disagree.", quantity.phrase, *phrases
            )
    return met(*phrases)


def _is_explicit(attempt: Attempt, comparison: Comparison) -> bool:
    said = attempt.said
    is_miss = said.starting("misestimate", comparison.phrase.start)
    return bool(is_miss or said.find("reference", said.after(comparison.phrase, 4)))


def _is_on_line(attempt: Attempt) -> Finding:
    zeros = [its.phrase for its in attempt.said.numbers if its.value == 0]
    found = zeros + attempt.said.affirmed("on_the_line")
    return met(*found) if found else missed()


def _has_units(attempt: Attempt) -> Finding:
    size = _size(attempt)
    return unit_finding(attempt.said, size, "y") if size else MOOT


def _has_roles(attempt: Attempt) -> Finding:
    said, size = attempt.said, _size(attempt)
    actual = [nearest_role(said, said.after(its, 2)) for its in said.find("actual")]
    if (
        size
        and size.role == "x"
        and said.naming("x")
        and any(its.amount is size for its in _comparisons(attempt))
    ):
        subject = nearest_role(said, said.clause(size.phrase))
        if subject and subject[0] == "x":
            return missed(subject[1], size.phrase)
    if (
        actual
        and all(found and found[0] == "x" for found in actual)
        and not (size and size.role == "y")
    ):
        return missed(*(found[1] for found in actual if found))
    return met()


def _is_attempted(attempt: Attempt) -> bool:
    size = _size(attempt)
    is_right = size and _agreement(attempt, size) is not False
    in_context = speaks_of_context(attempt.said)
    return bool(
        is_right
        or (size and (size.roles or in_context))
        or (_comparisons(attempt) and (size or in_context))
    )


RUBRIC = Rubric(
    (
        Rule(
            "roles",
            "Compares values of the response variable",
            "swapped_variables",
            _has_roles,
            "Which variable does the line predict?",
        ),
        Rule(
            "direction",
            "Says whether the actual value is above or below the prediction",
            "wrong_direction",
            _has_side,
            "Which is larger, the actual value or the predicted one?",
            lambda asked: asked.residual,
        ),
        Rule(
            "value",
            "Gives the size of the residual",
            "wrong_value",
            _has_size,
            "Find the predicted value first. A residual is actual minus predicted.",
            lambda asked: asked.residual,
        ),
        Rule(
            "value",
            "Gives the size of the residual",
            "wrong_value",
            _is_on_line,
            "Find the predicted value first. A residual is actual minus predicted.",
            lambda asked: not asked.residual,
        ),
        y_named(_has_roles),
        Rule(
            "units",
            "Gives the units",
            "no_units",
            _has_units,
            "Give the number its unit.",
            lambda asked: asked.residual and asked.variable("y").unit,
        ),
    ),
    _is_attempted,
    needs=lambda asked: asked.residual,
)
