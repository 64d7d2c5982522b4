"""The rubric for interpreting s, the standard deviation of the residuals."""

import math

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.quantities import Quantity
from lsrl.check.rubrics.naming import speaks_of_context, y_named
from lsrl.check.rubrics.roles import is_transformed, nearest_role, predicts_x, roles_rule
from lsrl.check.rubrics.rules import MOOT, Attempt, Finding, Rubric, Rule, met, missed, once, unsure
from lsrl.check.rubrics.values import size_agreement, unit_finding, unless_rivaled, verdict_on


@once
def _distance(attempt: Attempt) -> Quantity | None:
    said, s = attempt.said, attempt.asked.fact("s")

    def weight(quantity: Quantity) -> tuple[bool, ...]:
        is_label = "s" in said.words[max(0, quantity.phrase.start - 2) : quantity.phrase.start]
        is_right = size_agreement(said, quantity, s) is not False
        return not quantity.is_each, not is_label, "y" in quantity.roles, is_right

    return max(said.numbers, key=weight, default=None)


def _has_value(attempt: Attempt) -> Finding:
    distance, s = _distance(attempt), attempt.asked.fact("s")
    if distance is None:
        return missed()
    transform = attempt.asked.facts.y_transform
    is_right = size_agreement(attempt.said, distance, s)
    factor = transform.undo(s) if transform.log_base else math.inf
    if math.isfinite(factor) and not is_transformed(attempt.said, "y"):
        is_right = bool(attempt.said.find("multiplied")) and size_agreement(
            attempt.said, distance, factor
        )
    elif not transform.is_identity and not is_transformed(attempt.said, "y"):
        is_right = False
    expected = [2 * s, factor, 1 + float(f"{factor - 1:.2g}")]
    return unless_rivaled(
        attempt, verdict_on(is_right, distance.phrase), *filter(math.isfinite, expected)
    )


def _is_prediction_error(attempt: Attempt) -> Finding:
    said, distance = attempt.said, _distance(attempt)
    mean = [
        its
        for its in said.affirmed("from_the_mean")
        if not said.find("reference", said.after(its, 3))
    ]
    if other_spread := mean + said.find("about_the_slope"):
        return missed(*other_spread)
    rate = [its.phrase for its in said.quantities if its.is_each and its.role == "x"]
    moves = [move.phrase for move in attempt.moves if distance and move.quantity is distance]
    if rate and moves:
        return missed(*rate, *moves)
    if sides := _one_side(attempt, moves):
        return unsure("The answer has the predictions off in only one direction.", *sides)
    words = said.find("miss")[:1] + said.find("reference")[:1]
    if len(words) == 2 or said.find("residual"):
        return met(*words)
    doubt = "It is not clear that actual values are compared with predictions."
    return unsure(doubt, *words) if words else missed()


def _one_side(attempt: Attempt, moves: list[Phrase]) -> list[Phrase]:
    said, distance = attempt.said, _distance(attempt)
    if distance is None or said.find("either_side"):
        return []
    beside = said.after(distance.phrase, 1)
    return [
        *(its for its in moves if "than" in said.words[its.end : its.end + 4]),
        *said.find_any("above", "below", within=beside),
        *said.find("misestimate"),
    ]


def _is_typical(attempt: Attempt) -> Finding:
    said = attempt.said
    typical = said.find("typical")
    absolute = said.affirmed("certainty") + said.affirmed("at_most") + said.find("never")
    everyone = [its for its in said.affirmed("everyone") if not typical]
    if typical and absolute and said.clause(typical[0]) == said.clause(absolute[0]):
        return unsure("The answer both generalizes and sounds certain.", typical[0], absolute[0])
    if absolute or (everyone and not said.find("approximator")):
        return missed(*absolute, *everyone)
    if typical:
        return met(typical[0])
    if faint := said.find("faintly_typical"):
        return unsure(
            f"Readers differ on whether “{said.quote(faint[0])}” makes this a typical distance.",
            faint[0],
        )
    return missed()


def _has_roles(attempt: Attempt) -> Finding:
    said, distance = attempt.said, _distance(attempt)
    actual = [
        nearest_role(said, said.after(its, 3)) or nearest_role(said, said.before(its, 1))
        for its in said.find("actual")
    ]
    wrong = predicts_x(said) + [found[1] for found in actual if found and found[0] == "x"]
    in_x_units = distance is not None and distance.role == "x"
    if wrong and (in_x_units or not any(found and found[0] == "y" for found in actual)):
        return missed(*wrong)
    if distance and in_x_units and said.naming("x"):
        first = nearest_role(said, said.whole)
        return missed(distance.phrase) if first and first[0] == "x" else met()
    return met()


def _has_units(attempt: Attempt) -> Finding:
    distance = _distance(attempt)
    if distance is None or _has_roles(attempt).met is False:
        return MOOT
    return unit_finding(attempt.said, distance, "y")


def _is_attempted(attempt: Attempt) -> bool:
    said, distance = attempt.said, _distance(attempt)
    if distance is None:
        return bool(said.find("miss") and said.find("reference") and speaks_of_context(said))
    is_right = size_agreement(said, distance, attempt.asked.fact("s")) is not False
    return bool(is_right or distance.roles or said.find("miss"))


RUBRIC = Rubric(
    (
        roles_rule(_has_roles, "Which variable does the line predict?"),
        Rule(
            "meaning",
            "Says what s is the distance between",
            "wrong_value",
            _is_prediction_error,
            "s is the standard deviation of the residuals. What does a residual compare?",
        ),
        Rule(
            "value",
            "Gives the value of s",
            "wrong_value",
            _has_value,
            "Check which number is s, and what units it is in.",
        ),
        Rule(
            "typical",
            "Says that the distance is typical, not exact",
            "deterministic",
            _is_typical,
            "Is every point that far from the line?",
        ),
        y_named(_has_roles),
        Rule(
            "units",
            "Gives the units",
            "no_units",
            _has_units,
            "Give the number its unit.",
            lambda asked: asked.has_unit("y"),
        ),
    ),
    _is_attempted,
    needs=lambda asked: asked.fact("s"),
)
