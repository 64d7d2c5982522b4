"""The rubric for interpreting the slope."""

import math
from collections.abc import Iterator, Sequence

from lsrl.check.reader.changes import Change, read_change
from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.moves import Move
from lsrl.check.reader.names import ROLES, Role
from lsrl.check.reader.quantities import Quantity
from lsrl.check.reader.reading import Reading
from lsrl.check.reader.tokens import Number
from lsrl.check.rubrics import shared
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

_MULTIPLES = {"doubl": 2, "twice": 2, "tripl": 3, "tenfold": 10}


def steps_in(attempt: Attempt) -> list[Quantity]:
    """Every quantity that could be the step. For log(x), "doubles" is one too."""
    said = attempt.said
    multiples = said.find("multiple") if attempt.asked.facts.x_transform.log_base else []
    return said.quantities + [
        Quantity(
            phrase,
            Number(_MULTIPLES[said.tokens[phrase.start].stem], 1),
            roles=frozenset("x"),
            is_each=True,
        )
        for phrase in multiples
    ]


def step_sizes(attempt: Attempt, step: Quantity | None) -> Iterator[float]:
    """How far the step can mean to go along the fitted x."""
    said, transform = attempt.said, attempt.asked.facts.x_transform
    if step is None:
        yield 1.0
    elif transform.log_base and (ratio := _ratio(said, step)):
        yield abs(math.log(ratio, transform.log_base))
    elif transform.is_identity:
        yield from (abs(number.value) for number in readings(said, step, "x"))
    elif shared.is_transformed(said, "x"):
        yield abs(step.value)


def _ratio(said: Reading, quantity: Quantity) -> float | None:
    around = Phrase(max(0, quantity.phrase.start - 4), quantity.phrase.end + 1)
    if quantity.is_percent:
        return 1 + abs(quantity.value) / 100
    is_factor = said.find("multiplied", around) or said.find("multiple", quantity.phrase)
    return quantity.value if is_factor and quantity.value > 0 else None


def _size_is_right(attempt: Attempt, step: Quantity | None, response: Quantity) -> bool | None:
    rises = [attempt.asked.facts.slope * size for size in step_sizes(attempt, step)]
    return best(_rise_is_right(attempt, response, rise) for rise in rises)


def _rise_is_right(attempt: Attempt, response: Quantity, rise: float) -> bool | None:
    said, transform = attempt.said, attempt.asked.facts.y_transform
    size = response.number.size
    if transform.is_identity:
        return size_agreement(said, response, rise)
    if transform.log_base and _ratio(said, response):
        factor = transform.undo(rise)
        truth = 100 * abs(factor - 1) if response.is_percent else factor
        return math.isfinite(truth) and agreement(size, truth)
    return shared.is_transformed(said, "y") and agreement(size, abs(rise))


@once
def _change(attempt: Attempt) -> Change:
    def fits(step: Quantity | None, response: Quantity) -> bool:
        is_bare_slope = agreement(response.number.unscaled, abs(attempt.asked.facts.slope))
        return is_bare_slope or _size_is_right(attempt, step, response) is not False

    moved = [move.quantity for move in attempt.moves]
    responses = [
        its
        for its in attempt.said.quantities[:40]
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


def roles_finding(said: Reading, change: Change) -> Finding:
    words = [its for its in (change.step_words, change.response and change.response.phrase) if its]
    for phrase in said.find("the_predicted"):
        mention = said.mention_at.get(phrase.end)
        is_x = mention and mention.names_it and mention.role == "x"
        if mention and is_x and mention.phrase.end not in said.mention_at and said.naming("y"):
            return missed(phrase.through(mention.phrase))
    backward = change.step_role is None and change.response_role == "x" and change.response
    if change.is_swapped or (backward and change.response and change.response.role == "x"):
        return missed(*words)
    if change.step_role == "y" or (change.response_role == "x" and said.naming("y")):
        return unsure("It is not clear which variable changes and which responds.", *words)
    return met(*words)


def _has_roles(attempt: Attempt) -> Finding:
    return roles_finding(attempt.said, _change(attempt))


def _has_size(attempt: Attempt) -> Finding:
    said, change = attempt.said, _change(attempt)
    if change.response is None:
        return missed()
    if _has_roles(attempt).met is False:
        return MOOT
    is_right = _size_is_right(attempt, change.step, change.response)
    if is_right and said.word(change.response.phrase.start - 1) == "to":
        return unsure(
            "The number may be a level that y reaches, not a change.", change.response.phrase
        )
    facts = attempt.asked.facts
    if is_right and (second := _wrong_restatement(attempt)):
        return missed(*second)
    others = [its for its in steps_in(attempt)[:12] if its.role != "y" or its.is_percent]
    sizes = [size for other in others for size in step_sizes(attempt, other)]
    rises = [facts.slope * size for size in sizes]
    factors = [facts.y_transform.undo(rise) for rise in (*rises, facts.slope)]
    expected = [*rises, *(facts.intercept + rise for rise in rises)]
    if facts.y_transform.log_base:
        expected += [*factors, *(100 * (factor - 1) for factor in factors)]
    phrases = [its.phrase for its in (change.response, change.step) if its]
    finding = verdict_on(is_right, *phrases)
    return unless_rivaled(attempt, finding, *filter(math.isfinite, expected))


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
    is_wrong = _size_is_right(attempt, step, response) is False
    return [step.phrase, response.phrase] if is_a_change and is_together and is_wrong else []


def sign_of(said: Reading, moves: Sequence[Move], role: Role) -> int | None:
    """The one way that these moves go; None if they conflict or cannot be read."""
    signs = {move.sign(said, role) for move in moves}
    return signs.pop() if len(signs) == 1 else None


def step_sign(said: Reading, change: Change) -> int | None:
    if change.step and change.step_words and not change.step_moves:
        if any(
            said.words[its.start].endswith("er")
            for its in said.unknown_words(said.after(change.step.phrase, 1))
        ):
            return None
    sign = sign_of(said, change.step_moves, "x") if change.step_moves else 1
    return sign and sign * (-1 if change.step and change.step.value < 0 else 1)


def _has_direction(attempt: Attempt) -> Finding:
    said, change, slope = attempt.said, _change(attempt), attempt.asked.facts.slope
    response, moves = change.response, change.response_moves
    words = [move.phrase for move in (*change.step_moves, *moves)]
    if change.is_swapped:
        return MOOT
    if negated := [its for move in moves for its in said.negators(move.phrase, 3)]:
        return missed(*negated, *words)
    sign = sign_of(said, moves, "y")
    if response and attempt.asked.facts.y_transform.log_base and _ratio(said, response):
        sign = sign if response.is_percent else 1 if response.value > 1 else -1
    elif response and response.value < 0:
        if sign == -1:
            return unsure(
                "A decrease of a negative amount can be read either way.", *words, response.phrase
            )
        sign, words = -1, [*words, response.phrase]
    if against := shared.contradiction(attempt, slope):
        if sign is None or set(against).isdisjoint(words):
            return missed(*against)
    if sign is None and not moves:
        return _without_a_move(attempt, response)
    if sign is None or (along := step_sign(said, change)) is None:
        return unsure("It is not clear which way the variables move.", *words)
    return (
        _unless_reversed(attempt, change, met(*words))
        if sign * along * slope >= 0
        else missed(*words)
    )


def _unless_reversed(attempt: Attempt, change: Change, finding: Finding) -> Finding:
    """Catch a later clause that takes the direction back: "so the score really drops"."""
    said = attempt.said
    x_signs = {move.sign(said, "x") for move in attempt.moves if move.role == "x"} | {1}
    for move in attempt.moves:
        is_other = move not in (*change.response_moves, *change.step_moves) and not move.is_weak
        sign = move.sign(said, "y") if is_other and move.role == "y" else None
        if sign and sign * attempt.asked.facts.slope < 0 and len(x_signs) == 1:
            if not said.negators(move.phrase) and not said.find("some", said.before(move.phrase)):
                return unsure("The answer has y moving both ways.", *finding.phrases, move.phrase)
    return finding


def _without_a_move(attempt: Attempt, response: Quantity | None) -> Finding:
    said = attempt.said
    if stated := shared.stated_directions(attempt):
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
        if quantity and shared.has_unit(attempt.asked, role)
    ]
    faults = [its for its in findings if its.met is False] or [
        its for its in findings if not its.met
    ]
    return faults[0] if faults else met(*(phrase for its in findings for phrase in its.phrases))


def _is_hedged(attempt: Attempt) -> Finding:
    change = _change(attempt)
    return shared.hedging(
        attempt.said, (its.phrase for its in (change.step, change.response) if its)
    )


def _is_attempted(attempt: Attempt) -> bool:
    said, change = attempt.said, _change(attempt)
    if change.response and _size_is_right(attempt, change.step, change.response) is not False:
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


ROLES_KEPT = Rule(
    "roles",
    "Has x explain and y respond",
    "swapped_variables",
    _has_roles,
    "Which variable is used to predict the other?",
)
RUBRIC = Rubric(
    (
        ROLES_KEPT,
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
        shared.BOTH_NAMED,
        Rule(
            "units",
            "Gives the units",
            "no_units",
            _has_units,
            "Give each number its unit.",
            applies=lambda asked: (
                asked.facts.slope and any(shared.has_unit(asked, its) for its in ROLES)
            ),
        ),
        shared.NO_CAUSE,
    ),
    _is_attempted,
)
