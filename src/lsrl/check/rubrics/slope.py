"""The rubric for interpreting the slope."""

import math

from lsrl.check.reader.changes import Change, read_change
from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.moves import sign_of
from lsrl.check.reader.quantities import Quantity
from lsrl.check.reader.reading import MOST_NUMBERS
from lsrl.check.reader.senses import ROLES
from lsrl.check.rubrics.causes import NO_CAUSE
from lsrl.check.rubrics.directions import contradiction, stated_directions
from lsrl.check.rubrics.hedges import hedging
from lsrl.check.rubrics.naming import BOTH_NAMED
from lsrl.check.rubrics.rates import (
    DOUBLE_NEGATIVE,
    UNCLEAR_DIRECTION,
    ratio_in,
    roles_finding,
    size_is_right,
    step_sign,
    step_sizes,
    steps_in,
)
from lsrl.check.rubrics.roles import roles_rule
from lsrl.check.rubrics.rules import MOOT, Attempt, Finding, Rubric, Rule, met, missed, once, unsure
from lsrl.check.rubrics.values import (
    agreement,
    unit_finding,
    unless_rivaled,
    verdict_on,
)


@once
def _change(attempt: Attempt) -> Change:
    def fits(step: Quantity | None, response: Quantity) -> bool:
        is_bare_slope = agreement(response.number.unscaled, abs(attempt.asked.facts.slope))
        return is_bare_slope or size_is_right(attempt, step, response) is not False

    moved = [move.quantity for move in attempt.moves]
    responses = [
        its
        for its in attempt.said.quantities[: 2 * MOST_NUMBERS]
        if its.is_written or (its.role == "y" and not its.is_each and its in moved)
    ]
    return read_change(attempt.said, attempt.moves, steps_in(attempt), responses, fits)


def _has_step(attempt: Attempt) -> Finding:
    said, change = attempt.said, _change(attempt)
    if change.step and change.step_words:
        return met(change.step_words)
    for phrase in said.find("per"):
        nearby = said.after(phrase, 6)
        is_period = (
            phrase.end < len(said.words) and said.tokens[phrase.end].stem in said.names.periods
        )
        is_vague = not is_period and any(nearby.holds(its.phrase) for its in said.loose_units)
        if is_vague or (said.is_unknown(phrase.end) and said.word(phrase.start - 1) == "for"):
            return unsure("The size of the step in x is not clear.", phrase)
    return missed()


def _has_roles(attempt: Attempt) -> Finding:
    said, change = attempt.said, _change(attempt)
    finding = roles_finding(said, change)
    before = said.before(change.response.phrase) if change.response else None
    if finding.met and before and (other := said.find("not_y_itself", before)):
        return unsure("The change seems to be in something other than y.", other[0])
    return finding


def _has_size(attempt: Attempt) -> Finding:
    step, response = _change(attempt).step, _change(attempt).response
    if response is None:
        return missed()
    if _has_roles(attempt).met is False:
        return MOOT
    is_right = size_is_right(attempt, step, response)
    if is_right and attempt.said.word(response.phrase.start - 1) == "to":
        return unsure("The number may be a level that y reaches, not a change.", response.phrase)
    if is_right and (second := _wrong_restatement(attempt)):
        return missed(*second)
    finding = verdict_on(is_right, *(its.phrase for its in (response, step) if its))
    return unless_rivaled(attempt, finding, *_worked_examples(attempt))


def _worked_examples(attempt: Attempt) -> list[float]:
    """What the line gives for each x, or step in x, that the answer mentions."""
    facts = attempt.asked.facts
    steps = [its for its in steps_in(attempt)[:MOST_NUMBERS] if its.role != "y" or its.is_percent]
    rises = [facts.slope * size for step in (*steps, None) for size in step_sizes(attempt, step)]
    found = [*rises, *(facts.intercept + rise for rise in rises)]
    if facts.y_transform.log_base:
        factors = [facts.y_transform.undo(rise) for rise in rises]
        found += [*factors, *(100 * (factor - 1) for factor in factors)]
    return list(filter(math.isfinite, found))


def _wrong_restatement(attempt: Attempt) -> list[Phrase]:
    """A second rate that is wrong: "so 10 more hours means 50 more points"."""
    said, first = attempt.said, _change(attempt)
    rest = [its for its in said.numbers if its not in (first.step, first.response)]
    if len(rest) < 2:
        return []
    second = read_change(said, attempt.moves, rest, rest, lambda *_: False)
    step, response = second.step, second.response
    if not (step and response and step.role == "x" and response.role == "y"):
        return []
    is_a_change = any(move.quantity is response for move in second.response_moves)
    is_together = said.sentence(step.phrase) == said.sentence(response.phrase)
    is_wrong = size_is_right(attempt, step, response) is False
    return [step.phrase, response.phrase] if is_a_change and is_together and is_wrong else []


def _has_direction(attempt: Attempt) -> Finding:
    said, change, slope = attempt.said, _change(attempt), attempt.asked.facts.slope
    response, moves = change.response, change.response_moves
    words = [move.phrase for move in (*change.step_moves, *moves)]
    if change.is_swapped:
        return MOOT
    if negated := [its for move in moves for its in said.negators(move.phrase, 3)]:
        return missed(*negated, *words)
    sign = sign_of(said, moves, "y")
    is_factor = response and attempt.asked.facts.y_transform.log_base and ratio_in(said, response)
    if response and is_factor and not response.is_percent:
        sign = 1 if response.value > 1 else -1
    elif response and response.value < 0:
        if sign == -1:
            return unsure(DOUBLE_NEGATIVE, *words, response.phrase)
        sign, words = -1, [*words, response.phrase]
    against = contradiction(attempt, slope)
    if against and (sign is None or set(against).isdisjoint(words)):
        return missed(*against)
    if sign is None and not moves:
        return _without_a_move(attempt, response)
    if sign is None or (along := step_sign(said, change)) is None:
        return unsure(UNCLEAR_DIRECTION, *words)
    if sign * along * slope < 0:
        return missed(*words)
    if reversal := _reversal(attempt):
        return unsure("The answer has y moving both ways.", *words, reversal)
    return met(*words)


def _reversal(attempt: Attempt) -> Phrase | None:
    """A later word that takes the direction back: "so the score really drops"."""
    said, change = attempt.said, _change(attempt)
    if any(move.sign(said, "x") != 1 for move in attempt.moves if move.role == "x"):
        return None
    for move in attempt.moves:
        if move.role != "y" or move.is_weak or move in (*change.response_moves, *change.step_moves):
            continue
        is_against = (move.sign(said, "y") or 0) * attempt.asked.facts.slope < 0
        if is_against and not (
            said.negators(move.phrase) or said.find("some", said.before(move.phrase))
        ):
            return move.phrase
    return None


def _without_a_move(attempt: Attempt, response: Quantity | None) -> Finding:
    said = attempt.said
    if stated := stated_directions(attempt):
        return met(*stated[0][1])
    if response is None:
        return missed()
    around = said.sentence(response.phrase)
    if attempt.asked.facts.slope < 0 and not said.unknown_words(around):
        return missed(response.phrase)
    return unsure("No word clearly says whether y goes up or down.", response.phrase)


def _has_units(attempt: Attempt) -> Finding:
    change = _change(attempt)
    if _has_roles(attempt).met is False or change.response is None:
        return MOOT
    findings = [
        unit_finding(attempt.said, quantity, role)
        for role, quantity in zip(ROLES, (change.step, change.response), strict=True)
        if quantity and attempt.asked.has_unit(role)
    ]
    faults = [its for its in findings if its.met is False] or [
        its for its in findings if not its.met
    ]
    return faults[0] if faults else met(*(phrase for its in findings for phrase in its.phrases))


def _is_hedged(attempt: Attempt) -> Finding:
    change = _change(attempt)
    return hedging(attempt.said, (its.phrase for its in (change.step, change.response) if its))


def _is_attempted(attempt: Attempt) -> bool:
    said, change = attempt.said, _change(attempt)
    if change.response and size_is_right(attempt, change.step, change.response) is not False:
        return True
    speaks_of_change = (change.step and change.step.roles) or attempt.trends
    return bool(
        speaks_of_change
        or (change.response and change.response_moves)
        or (attempt.moves and said.naming("x") and said.naming("y"))
    )


def _says_no_change(attempt: Attempt) -> Finding:
    said = attempt.said
    flat = said.denied("neutral_change") + said.affirmed("steady")
    zeros = [its.phrase for its in said.numbers if its.value == 0]
    return met(*flat, *zeros) if flat or zeros else missed()


RUBRIC = Rubric(
    (
        roles_rule(_has_roles),
        Rule(
            "direction",
            "Gives the direction of the change",
            "wrong_direction",
            _has_direction,
            "Look at the sign of the slope. Which way does y move as x goes up?",
            applies=lambda asked: asked.facts.slope,
        ),
        Rule(
            "value",
            "Gives the size of the change",
            "wrong_value",
            _has_size,
            "Which number in the equation is the slope, and what units is it in?",
            applies=lambda asked: asked.facts.slope,
        ),
        Rule(
            "value",
            "Gives the size of the change",
            "wrong_value",
            _says_no_change,
            "Which number in the equation is the slope?",
            applies=lambda asked: not asked.facts.slope,
        ),
        Rule(
            "step",
            "Ties the change to a step in x, such as one more unit",
            "no_unit_change",
            _has_step,
            "A slope is a rate. How much does x change to go with that change in y?",
        ),
        Rule(
            "predicted",
            "Says that the change is predicted, or on average",
            "deterministic",
            _is_hedged,
            "Does every individual change by exactly that much? Say what the line describes.",
        ),
        BOTH_NAMED,
        Rule(
            "units",
            "Gives the units",
            "no_units",
            _has_units,
            "Give each number its unit.",
            applies=lambda asked: asked.facts.slope and any(asked.has_unit(its) for its in ROLES),
        ),
        NO_CAUSE,
    ),
    _is_attempted,
)
