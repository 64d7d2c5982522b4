"""The rubric for interpreting r²."""

import math
from dataclasses import replace

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.quantities import Quantity
from lsrl.check.reader.reading import Reading
from lsrl.check.reader.senses import Role
from lsrl.check.reader.tokens import Number
from lsrl.check.rubrics.causes import NO_CAUSE
from lsrl.check.rubrics.naming import BOTH_NAMED, speaks_of_context
from lsrl.check.rubrics.roles import nearest_role, roles_rule
from lsrl.check.rubrics.rules import MOOT, Attempt, Finding, Rubric, Rule, met, missed, once, unsure
from lsrl.check.rubrics.values import agreement, unless_rivaled, verdict_on


def _as_percent(quantity: Quantity) -> Number:
    number = quantity.number
    if quantity.is_percent or abs(number.value) > 1:
        return number
    return Number(100 * number.value, 100 * number.last_place)


def _is_left_over(said: Reading, quantity: Quantity) -> bool:
    """As in "the other 28% is not explained"."""
    clause = said.clause(quantity.phrase)
    after = said.after(quantity.phrase)
    rest = said.find("unexplained", clause)
    near = [
        its
        for its in rest
        if its.gap(quantity.phrase) <= 1
        or not said.affirmed("explained", Phrase(clause.start, its.start))
    ]
    return bool(
        near or said.denied("explained", after) or (rest and not said.find("model", clause))
    )


def _agreement(attempt: Attempt, quantity: Quantity, share: float) -> bool | None:
    stated = _as_percent(quantity)
    if (
        attempt.said.find("less_than", attempt.said.before(quantity.phrase, 2))
        and 0 <= stated.value - 100 * share <= 1
    ):
        return True
    return agreement(stated, 100 * share, 0.5 if stated.value.is_integer() else 0.05)


@once
def _share(attempt: Attempt) -> Quantity | None:
    """The number that the answer says is explained."""
    said, truth = attempt.said, attempt.asked.fact("r_squared")

    def weight(quantity: Quantity) -> tuple[bool, ...]:
        is_label = bool(
            said.find("r_squared", said.before(quantity.phrase, 4))
            or said.find("r", said.before(quantity.phrase, 3))
        )
        of_something = (
            "of" in said.words[quantity.phrase.end : quantity.phrase.end + 2] and not is_label
        )
        is_right = _agreement(attempt, quantity, truth) is True
        return not _is_left_over(said, quantity), of_something, quantity.is_percent, is_right

    shares = [its for its in said.numbers if its.is_percent or not its.units]
    return max(shares, key=weight, default=None)


def _has_value(attempt: Attempt) -> Finding:
    said, share, truth = attempt.said, _share(attempt), attempt.asked.fact("r_squared")
    if share is None:
        return missed()
    if _is_left_over(said, share):
        if _agreement(attempt, share, 1 - truth):
            return unsure("The answer gives only the share that is not explained.", share.phrase)
        return missed(said.clause(share.phrase))
    is_right = _agreement(attempt, share, truth)
    size = replace(share, number=share.number.size)
    if not is_right and any(_agreement(attempt, size, its) for its in (math.sqrt(truth), truth**2)):
        return missed(share.phrase, errors="r_vs_r_squared")
    if (
        is_right is False
        and share.number.last_place % 1
        and any(_agreement(attempt, its, truth) for its in said.numbers if its.is_percent)
    ):
        return unsure("The answer gives two different shares.", share.phrase)
    return unless_rivaled(attempt, verdict_on(is_right, share.phrase), 100 * math.sqrt(truth))


def _is_variability(attempt: Attempt) -> Finding:
    said, share = attempt.said, _share(attempt)
    sentence = said.sentence(share.phrase) if share else said.whole
    varying = said.find("variability", sentence) or said.find("variability")
    others = said.affirmed("other_share", said.after(share.phrase, 5)) if share else []
    if (
        varying
        and others
        and not any(
            its.start < others[0].start
            for its in varying
            if share and its.start > share.phrase.start
        )
    ):
        return missed(*others)
    if varying:
        claims = [its for its in said.numbers if its.is_percent and its is not share]
        if wrong := [
            its
            for claim in claims
            for its in said.affirmed("other_share", said.after(claim.phrase, 5))
            if not said.negators(claim.phrase)
        ]:
            return missed(*wrong)
        return met(varying[0])
    if loose := said.find("loose_variability"):
        return unsure(
            f"Readers differ on whether “{said.quote(loose[0])}” means variability.", loose[0]
        )
    if (
        not said.find("explained")
        and not others
        and said.find("strong") + said.find_any("moderate", "weak")
    ):
        return missed(errors="not_variability r_vs_r_squared")
    return missed(*([said.after(share.phrase, 5)] if share else []))


def _whose_variability(said: Reading, share: Quantity | None) -> tuple[Role, Phrase] | None:
    start = share.phrase.start if share else 0
    for phrase in sorted(said.find("variability"), key=lambda its: not 0 < its.start - start < 8)[
        :6
    ]:
        is_followed = said.word(phrase.end) in (
            "in",
            "of",
            "among",
            "between",
            "for",
            "within",
        ) or said.words[phrase.end - 1] in ("in", "among", "between", "of")
        owner = nearest_role(said, said.before(phrase, 2), last=True)
        explained = said.find("explained", said.after(phrase))
        after = said.after(phrase, 10)
        if explained:
            after = Phrase(after.start, min(after.end, explained[0].start))
        if (
            owner
            and not is_followed
            and not said.find("explained", Phrase(owner[1].end, phrase.start))
        ):
            return owner
        if found := nearest_role(said, after):
            return found
    return None


def _has_roles(attempt: Attempt) -> Finding:
    said = attempt.said
    if other := said.find("of_the_fit"):
        return unsure("r² is about the variability in the actual values of y.", other[0])
    found = _whose_variability(said, _share(attempt))
    if found is None:
        has_both = said.naming("x") and said.naming("y") and said.find("variability")
        return unsure("It is not clear whose variability is explained.") if has_both else met()
    return met(found[1]) if found[0] == "y" else missed(found[1])


def _is_explained(attempt: Attempt) -> Finding:
    said = attempt.said
    explained, model = said.find("explained"), said.find("model")
    if explained and model:
        return met(explained[0], model[0])
    if _is_variability(attempt).met is False:
        return MOOT
    if explained:
        return unsure("Readers differ on whether the linear model must be mentioned.", explained[0])
    return unsure("The answer does not clearly say what accounts for the variability.")


def _is_attempted(attempt: Attempt) -> bool:
    said, share = attempt.said, _share(attempt)
    is_a_share = share and (share.is_percent or 0 < abs(share.value) < 1)
    return bool(is_a_share or (said.find("variability") and speaks_of_context(said)))


RUBRIC = Rubric(
    (
        Rule(
            "value",
            "Gives r² as a share",
            "wrong_value",
            _has_value,
            "Check the number. Is it r or r² that the question asks about?",
        ),
        Rule(
            "variability",
            "Says what it is a share of",
            "not_variability",
            _is_variability,
            "r² is not a share of the points or of the predictions. What is it a share of?",
        ),
        roles_rule(_has_roles, "Which variable does the model try to explain?"),
        Rule(
            "explained",
            "Says that the linear model accounts for it",
            "not_linear",
            _is_explained,
            "Say what accounts for that share.",
        ),
        BOTH_NAMED,
        NO_CAUSE,
    ),
    _is_attempted,
    needs=lambda asked: asked.fact("r_squared"),
)
