"""The rubric for interpreting the y-intercept."""

import math

from lsrl.check.question import Question
from lsrl.check.reader.changes import linked_role
from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.lexicon import stems
from lsrl.check.reader.quantities import Quantity
from lsrl.check.reader.reading import Reading
from lsrl.check.reader.senses import Role
from lsrl.check.rubrics.causes import NO_CAUSE
from lsrl.check.rubrics.hedges import hedging
from lsrl.check.rubrics.naming import BOTH_NAMED, speaks_of_context
from lsrl.check.rubrics.roles import is_transformed, roles_rule
from lsrl.check.rubrics.rules import MOOT, Attempt, Finding, Rubric, Rule, met, missed, once, unsure
from lsrl.check.rubrics.values import agreement, best, readings, unless_rivaled, verdict_on
from lsrl.check.rubrics.verdicts import distrust_in

# How far 0 lies outside the data, as a share of their range.
_NEAR, _FAR = 0.15, 0.25


def _owner(said: Reading, quantity: Quantity) -> Role | None:
    """The variable that a quantity is a value of."""
    if linked := linked_role(said, quantity):
        return linked
    start = said.before(quantity.phrase, 7).start
    for place in range(quantity.phrase.start - 1, start - 1, -1):
        mention = said.mention_at.get(place)
        if mention and (role := said.subject_role(mention)):
            between = said.words[place + 1 : quantity.phrase.start]
            return (
                role
                if quantity.role in (None, role) or between in (["is"], ["of"], ["="])
                else quantity.role
            )
        if place in said.quantity_at or said.words[place] in (
            "at",
            "with",
            "when",
            "for",
            "if",
            "after",
            "who",
        ):
            break
    return quantity.role


def _origin(asked: Question) -> float:
    """The x at which the fitted x is 0."""
    return asked.facts.x_transform.undo(0.0)


def _truths(attempt: Attempt) -> list[float]:
    facts = attempt.asked.facts
    is_fitted = facts.y_transform.is_identity or is_transformed(attempt.said, "y")
    truths = [facts.y_transform.undo(facts.intercept), *[facts.intercept] * is_fitted]
    return list(filter(math.isfinite, truths))


def _agreement(attempt: Attempt, quantity: Quantity, sign: int = 1) -> bool | None:
    stated = list(readings(attempt.said, quantity, "y", is_level=True))
    return best(agreement(its, sign * truth) for its in stated for truth in _truths(attempt))


@once
def _zeros(attempt: Attempt) -> list[Quantity]:
    said, origin = attempt.said, _origin(attempt.asked)
    origins = (origin, 0) if is_transformed(said, "x") else (origin,)
    return [its for its in said.numbers if its.number.unscaled.value in origins]


@once
def _value(attempt: Attempt) -> Quantity | None:
    """The number that the answer gives for y."""
    said, zeros = attempt.said, _zeros(attempt)

    def weight(quantity: Quantity) -> tuple[bool, ...]:
        is_right = _agreement(attempt, quantity) is not False
        is_near_zero = any(said.sentence(its.phrase).holds(quantity.phrase) for its in zeros)
        fits = is_right or _agreement(attempt, quantity, -1) is not False
        fits = fits or bool(agreement(quantity.number.unscaled, attempt.asked.facts.intercept))
        return fits, quantity.role == "y", is_near_zero, bool(quantity.units)

    is_zero = 0 in _truths(attempt) and len(zeros) > 1
    candidates = [its for its in said.numbers if is_zero or its not in zeros]
    return max(candidates, key=weight, default=None)


@once
def _is_swapped(attempt: Attempt) -> bool:
    value, zeros = _value(attempt), [its for its in _zeros(attempt) if its is not _value(attempt)]
    owner = _owner(attempt.said, value) if value else None
    if zeros:
        return _owner(attempt.said, zeros[0]) == "y" and owner != "y"
    return owner == "x" and bool(_none_of(attempt.said, "y"))


def _none_of(said: Reading, role: Role) -> list[Phrase]:
    """Words such as "no fertilizer", "does not study" and "brand new"."""
    found = [its.phrase for its in said.mentions if role in its.senses and its.senses[role].is_zero]
    found += [its for its in said.naming(role) if said.quote(its).lower().endswith("less")]
    if said.names.name_stems[role][-2:-1] == stems("since"):
        found += [
            its.phrase
            for its in said.mentions
            if said.word(its.phrase.start - 1) == "in" and its.role == role
        ]
    for phrase in said.find("nothing"):
        for mention in said.mentions_in(said.after(phrase, 6)):
            if mention.role == role and (mention.names_it or mention.phrase.start in said.units):
                found.append(phrase.through(mention.phrase))
            if said.subject_role(mention):
                break
    return found


def _has_zero(attempt: Attempt) -> Finding:
    said, value = attempt.said, _value(attempt)
    if _is_swapped(attempt):
        return MOOT
    if not math.isfinite(_origin(attempt.asked)):
        limit = said.find("limit") + [its.phrase for its in said.numbers if its.value == 0]
        return met(limit[0]) if limit else missed()
    zeros = [its.phrase for its in _zeros(attempt) if its is not value] + _none_of(said, "x")
    claims = [its for its in said.numbers if value and its.value == value.value]
    close = [zero for zero in zeros if any(said.sentence(zero).holds(its.phrase) for its in claims)]
    elsewhere = [
        its.phrase
        for its in said.numbers
        if value
        and its.value != value.value
        and its.phrase not in zeros
        and _owner(said, its) == "x"
        if its.phrase.start < value.phrase.start or said.clause(value.phrase).holds(its.phrase)
    ]
    if elsewhere and not any(
        zero.start < max(elsewhere[0].end, value.phrase.end) + 3 for zero in zeros if value
    ):
        return missed(elsewhere[0], errors="wrong_value")
    if bounds := [its for zero in close if (its := said.ending("bounding", zero.start))]:
        return unsure("It is not clear that the answer is about x = 0.", bounds[0])
    if close or (zeros and (value is None or zeros[0].start < value.phrase.start)):
        return met((close or zeros)[0])
    if hints := zeros or said.find("start") or said.find("nothing") or said.unknown_words():
        return unsure("It is not clear that the answer is about x = 0.", hints[0])
    return missed()


def _has_value(attempt: Attempt) -> Finding:
    said, value = attempt.said, _value(attempt)
    if value is None:
        return missed()
    if _is_swapped(attempt):
        return MOOT
    is_right = _agreement(attempt, value)
    if is_right is False and _agreement(attempt, value, -1):
        nearby = said.around(value.phrase, 4, 3)
        if value.value > 0 and (said.find("down", nearby) or said.find("below", nearby)):
            return unsure("The sign may be given in words.", value.phrase)
        return missed(value.phrase, errors="wrong_direction")
    is_rate = any(move.quantity is value for move in attempt.moves)
    if is_right and is_rate:
        each = [its.phrase for its in said.quantities if its.is_each and its.role == "x"]
        if each:
            return missed(value.phrase, each[0])
        return unsure("The intercept seems to be read as a change in y.", value.phrase)
    measure = said.names.measures["y"]
    if is_right and value.role == "x" and not (measure and measure.factor(value.units)):
        return unsure("The value is given in the unit of x.", value.phrase)
    bounds = attempt.asked.analysis.context.y_min, attempt.asked.analysis.context.y_max
    known = (*_truths(attempt), *(its for its in bounds if its is not None))
    return unless_rivaled(attempt, verdict_on(is_right, value.phrase), *known)


def _has_roles(attempt: Attempt) -> Finding:
    value = _value(attempt)
    words = [its.phrase for its in (*_zeros(attempt)[:1], value) if its]
    if _is_swapped(attempt):
        return missed(*words)
    if (
        value
        and _owner(attempt.said, value) == "x"
        and value.role != "y"
        and _agreement(attempt, value)
    ):
        return unsure("It is not clear which variable the value belongs to.", *words)
    return met(*words)


def _is_hedged(attempt: Attempt) -> Finding:
    value = _value(attempt)
    claims = [its.phrase for its in attempt.said.numbers if value and its.value == value.value]
    return hedging(attempt.said, claims)


def _distance_outside(asked: Question) -> float:
    origin, span = _origin(asked), asked.facts.x_range
    if span is None or not math.isfinite(origin) or span[0] == span[1]:
        return 0.0
    return max(span[0] - origin, origin - span[1]) / (span[1] - span[0])


def _is_cautious(attempt: Attempt) -> Finding:
    said = attempt.said
    doubts = distrust_in(said)
    trusting = [
        its for its in said.affirmed("firm_trust") if not said.find("scope", said.clause(its))
    ]
    trusting += [
        its for its in said.affirmed("inside") if said.find("in_the_data", said.clause(its))
    ]
    if not trusting:
        return met(*doubts[:1])
    if (doubts and doubts[-1] > trusting[-1]) or _distance_outside(attempt.asked) < _FAR:
        return unsure("The answer may put too much trust in the intercept.", trusting[0])
    return missed(trusting[0])


def _is_attempted(attempt: Attempt) -> bool:
    value = _value(attempt)
    is_right = value and _agreement(attempt, value) is not False
    has_zero = _zeros(attempt) or _none_of(attempt.said, "x")
    return bool(is_right or (speaks_of_context(attempt.said) and (has_zero or value)))


RUBRIC = Rubric(
    (
        roles_rule(_has_roles, "Which variable is 0 at the y-intercept?"),
        Rule(
            "value",
            "Gives the value of y",
            "wrong_value",
            _has_value,
            "Which number in the equation is the intercept? Check its sign and its units.",
        ),
        Rule(
            "zero",
            "Says where on the line this is",
            "no_context",
            _has_zero,
            "At what value of x does the line cross the y-axis? Say it in context.",
        ),
        Rule(
            "predicted",
            "Says that the value is predicted",
            "deterministic",
            _is_hedged,
            "Would every individual have exactly that value? Say what the line gives.",
        ),
        BOTH_NAMED,
        Rule(
            "caution",
            "Puts no trust in a value far outside the data",
            "accepts_extrapolation",
            _is_cautious,
            "Compare the x at the intercept with the values of x in the data.",
            applies=lambda asked: _distance_outside(asked) > _NEAR,
        ),
        NO_CAUSE,
    ),
    _is_attempted,
)
