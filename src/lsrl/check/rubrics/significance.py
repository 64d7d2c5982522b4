"""The rubric for concluding the t test for the slope."""

from typing import NamedTuple

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.quantities import Quantity
from lsrl.check.reader.reading import Reading
from lsrl.check.rubrics.causes import NO_CAUSE
from lsrl.check.rubrics.directions import contradiction
from lsrl.check.rubrics.naming import BOTH_NAMED
from lsrl.check.rubrics.rules import MOOT, Attempt, Finding, Rubric, Rule, met, missed, once, unsure
from lsrl.check.rubrics.values import agreement

_BASICALLY_ZERO = 0.005
_P_SLACK = 0.1


class Claims(NamedTuple):
    """What the conclusion says about the alternative."""

    supported: list[Phrase]
    unsupported: list[Phrase]
    null_is_true: list[Phrase]


def _rejects(attempt: Attempt) -> bool:
    return attempt.asked.test.p_value <= attempt.asked.alpha


def _probability(quantity: Quantity) -> float:
    return quantity.value / 100 if quantity.is_percent else quantity.value


@once
def _alphas(attempt: Attempt) -> list[Phrase]:
    said = attempt.said
    numbers = [
        its.phrase for its in said.numbers if abs(_probability(its) - attempt.asked.alpha) < 1e-12
    ]
    return sorted(numbers + said.find("alpha"))


@once
def _p_values(attempt: Attempt) -> list[Quantity]:
    """The numbers that the answer offers as the p-value."""
    said, alphas = attempt.said, _alphas(attempt)
    found = []
    for quantity in said.numbers:
        before = said.before(quantity.phrase, 6)
        labels = [
            (its, cue)
            for cue in ("p_value", "other_statistic", "alpha")
            for its in said.find(cue, before)
        ]
        label = max(labels)[1] if labels else None
        is_compared = any(0 < alpha.start - quantity.phrase.end <= 5 for alpha in alphas)
        is_p = label == "p_value" or (label is None and is_compared)
        if is_p and quantity.phrase not in alphas and 0 <= _probability(quantity) <= 1:
            found.append(quantity)
    return found


def _has_p(attempt: Attempt) -> Finding:
    said, p = attempt.said, attempt.asked.test.p_value
    for quantity in _p_values(attempt):
        stated, before = _probability(quantity), said.before(quantity.phrase, 3)
        scale = 100 if quantity.is_percent else 1
        is_rounded = abs(stated - p) <= max(
            quantity.number.last_place / scale * 0.51 * bool(stated), _P_SLACK * p
        )
        is_bound = (said.find("less_than", before) and p < stated) or (
            said.find("greater_than", before) and p > stated
        )
        if is_rounded or is_bound or (stated == 0 and p < _BASICALLY_ZERO) or max(stated, p) < 1e-4:
            continue
        if (
            max(stated, p) < 0.002
            or agreement(quantity.number, p * scale) is None
            or 0.75 < stated / max(p, 1e-300) < 1.33
        ):
            return unsure(
                "The p-value is close, but not the one that this model gives.", quantity.phrase
            )
        return missed(quantity.phrase)
    return met(*(its.phrase for its in _p_values(attempt)))


def _comparisons(attempt: Attempt) -> list[tuple[bool, Phrase]]:
    """Each claim that p is below α (True) or above it."""
    said, found = attempt.said, []
    for cue, is_below in (("less_than", True), ("greater_than", False)):
        for phrase in said.find(cue)[:10]:
            is_negated = bool(said.negators(phrase, 3))
            ahead, behind = said.after(phrase, 6), said.before(phrase, 4)
            alphas = [its for its in _alphas(attempt) if ahead.holds(its)]
            if alphas and not any(phrase < its.phrase < alphas[0] for its in _p_values(attempt)):
                found.append((is_below != is_negated, phrase.through(alphas[0])))
            elif any(behind.holds(its) for its in _alphas(attempt)) and (
                said.find("p_value", ahead) or any(ahead.holds(its.phrase) for its in said.numbers)
            ):
                found.append((is_below == is_negated, phrase))
            elif said.starting("than_it", phrase.end) and _is_about_p(attempt, phrase):
                found.append((is_below != is_negated, phrase))
    if _alphas(attempt):
        found += [(True, its) for its in said.affirmed("small_enough")]
        found += [(False, its) for its in said.affirmed("too_large")]
    return found


def _is_about_p(attempt: Attempt, comparison: Phrase) -> bool:
    """As in "at the 0.05 level, since p is lower than that", where "that" can only be α."""
    before, alphas = attempt.said.before(comparison), _alphas(attempt)
    is_alpha_earlier = bool(alphas) and all(its.end <= before.start for its in alphas)
    return is_alpha_earlier and bool(attempt.said.find("p_value", before))


def _has_reason(attempt: Attempt) -> Finding:
    said, compared = attempt.said, _comparisons(attempt)
    if wrong := [phrase for is_below, phrase in compared if is_below != _rejects(attempt)]:
        return missed(*wrong, errors="wrong_decision") if _has_p(attempt).met else MOOT
    if compared:
        return met(compared[0][1])
    has_p = _p_values(attempt) or said.find("p_value")
    if _alphas(attempt) and has_p:
        if equal := said.find("equal_to"):
            return met(equal[0])
        return unsure(
            "The answer has p and α, but does not clearly compare them.", _alphas(attempt)[0]
        )
    if said.find("interval") or said.find("critical"):
        return unsure("The reason is not the p-value, so a person should judge it.")
    return missed()


def _scoping_negators(said: Reading, phrase: Phrase) -> list[Phrase]:
    """The negators before a claim, but for the one that belongs to "fail to reject"."""
    found = said.negators(phrase, 25)
    return [
        its
        for its in found
        if not said.find("reject", said.after(its, 2))
        or said.find("reject_that", said.after(its, 6))
    ]


def _is_hypothetical(said: Reading, phrase: Phrase) -> bool:
    """As in "H₀: β = 0" and "if there were no relationship"."""
    lead = Phrase(max(said.sentence(phrase).start, phrase.start - 12), phrase.start)
    opening = Phrase(max(0, said.clause(phrase).start - 2), phrase.start)
    is_decided = said.find("reject", Phrase(max(0, opening.start - 7), phrase.start))
    return bool(
        (said.find("stating_hypothesis", opening) and not is_decided)
        or said.find("supposing", said.before(phrase))
        or said.find("the_null_that", lead)
    )


@once
def _claims(attempt: Attempt) -> Claims:
    said, claims = attempt.said, Claims([], [], [])
    null = [
        its.phrase.through(subjects[-1])
        for its in said.numbers
        if its.value == attempt.asked.null
        and (subjects := said.find("slope", said.before(its.phrase, 20)))
        if said.starting("is_exactly", its.phrase.start - 1)
        and said.word(its.phrase.start - 2) != "not"
    ]
    nothing = [*said.find("no_effect"), *null]
    nothing = [
        its
        for its in nothing
        if not said.find("evidence", Phrase(its.start, its.end - 1))
        or said.find("significant", its)
    ]
    for phrase in nothing[:10]:
        if _is_hypothetical(said, phrase):
            continue
        is_hedged = said.find("significant", phrase) or said.find("possibly", said.before(phrase))
        if is_hedged:
            claims.unsupported.append(phrase)
        elif not _scoping_negators(said, phrase):
            claims.null_is_true.append(phrase)
    for phrase in said.find("effect")[:20]:
        is_cause = said.starting("cause", phrase.start) and said.negators(phrase, 25)
        if (
            any(said.clause(its) == said.clause(phrase) for its in nothing)
            or is_cause
            or _is_hypothetical(said, phrase)
            or said.find("possibly", said.before(phrase))
        ):
            continue
        negators = _scoping_negators(said, phrase)
        lead = said.find("evidence", said.clause(phrase))
        words = phrase.through(negators[0] if negators else lead[0] if lead else phrase)
        is_denied = (
            len(negators) % 2
            or said.find("insignificant", said.clause(phrase))
            or said.denied("significant", said.clause(phrase))
        )
        if lead or said.find("there_is", said.clause(phrase)):
            (claims.unsupported if is_denied else claims.supported).append(words)
    if not any(claims):
        claims.unsupported.extend(said.denied("plain_evidence"))
    return claims


@once
def _decisions(attempt: Attempt) -> list[tuple[bool, Phrase]]:
    said = attempt.said
    found = []
    for phrase in said.find("reject")[:10]:
        if not said.find("supposing", said.before(phrase)):
            negators = said.negators(phrase, 8)
            is_of_alternative = bool(said.find("alternative", said.after(phrase, 2)))
            found.append(
                (
                    len(negators) % 2 == is_of_alternative,
                    phrase.through(negators[-1] if negators else phrase),
                )
            )
    found += [(False, its) for its in said.affirmed("keep_null") + said.affirmed("accept_null")]
    return found + [(True, its) for its in said.affirmed("accept_alternative")]


def _has_decision(attempt: Attempt) -> Finding:
    decisions, claims = _decisions(attempt), _claims(attempt)
    if not decisions:
        decisions = [(True, its) for its in claims.supported]
        decisions += [(False, its) for its in claims.unsupported + claims.null_is_true]
    wrong = [phrase for rejects, phrase in decisions if rejects != _rejects(attempt)]
    return missed(*wrong) if wrong or not decisions else met(decisions[0][1])


def _has_conclusion(attempt: Attempt) -> Finding:
    said, claims = attempt.said, _claims(attempt)
    against = claims.unsupported + claims.null_is_true
    right, wrong = (claims.supported, against) if _rejects(attempt) else (against, claims.supported)
    if wrong and right:
        return unsure("The answer seems to conclude both ways.", right[0], wrong[0])
    if wrong:
        return missed(wrong[0], errors="wrong_decision")
    if not right:
        if said.naming("x") and said.naming("y"):
            return unsure("The conclusion about the alternative is not clear.")
        return missed()
    if _rejects(attempt) and attempt.asked.null == 0:
        if backward := contradiction(attempt, attempt.asked.facts.slope):
            return missed(*backward, errors="wrong_direction")
        if curved := said.affirmed("curved", right[0]):
            return unsure("The test is of a linear relationship.", curved[0])
        if proof := said.affirmed("proves"):
            return unsure("A test gives evidence, never proof.", proof[0])
    return met(right[0])


def _leaves_null_open(attempt: Attempt) -> Finding:
    said = attempt.said
    accepted = [
        its
        for its in said.affirmed("accept_null")
        if not _is_hypothetical(said, its) and not said.find("supposing", said.before(its, 3))
    ]
    if found := accepted + _claims(attempt).null_is_true:
        return missed(*found)
    return met()


def _is_attempted(attempt: Attempt) -> bool:
    return bool(_decisions(attempt) or _comparisons(attempt) or any(_claims(attempt)))


RUBRIC = Rubric(
    (
        Rule(
            "decision",
            "Makes the decision about H₀",
            "wrong_decision",
            _has_decision,
            "Compare the p-value with α. What does a small p-value say about H₀?",
        ),
        Rule(
            "value",
            "Has no wrong p-value",
            "wrong_value",
            _has_p,
            "Check the p-value: t = b / SE(b), with n − 2 degrees of freedom.",
        ),
        Rule(
            "reason",
            "Compares the p-value with α",
            "no_reason",
            _has_reason,
            "Give the reason for your decision. Which two numbers do you compare?",
        ),
        Rule(
            "null_left_open",
            "Does not accept H₀",
            "accepts_null",
            _leaves_null_open,
            "Can a test ever show that H₀ is true?",
        ),
        Rule(
            "conclusion",
            "Says whether there is convincing evidence for Hₐ",
            "no_context",
            _has_conclusion,
            "Say what the evidence does or does not show about the alternative.",
        ),
        BOTH_NAMED,
        NO_CAUSE,
    ),
    _is_attempted,
    needs=lambda asked: asked.test,
)
