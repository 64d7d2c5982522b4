"""The rubric for saying whether a prediction can be trusted."""

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.rubrics.rules import MOOT, Attempt, Finding, Rubric, Rule, met, missed, once, unsure
from lsrl.check.rubrics.values import agreement, readings
from lsrl.check.rubrics.verdicts import Verdict, distrust_in, weigh


def _is_about_this_prediction(said: Reading, phrase: Phrase) -> bool:
    """Rule out "it is reliable only from 1 to 9" and "you would have to assume that it holds"."""
    clause = said.clause(phrase)
    return not (said.find("scope", clause) or said.find("supposing", said.before(phrase)))


@once
def _verdict(attempt: Attempt) -> Verdict:
    said = attempt.said
    trust = [
        its
        for its in said.affirmed("trust")
        if not said.starting("asking", said.sentence(its).start)
    ]
    against = distrust_in(said)
    trust = [its for its in trust if not any(its.overlaps(other) for other in against)]
    if attempt.asked.is_extrapolation:
        trust = [its for its in trust if _is_about_this_prediction(said, its)]
    if (
        against
        or said.find("no")
        or (trust and said.find("negator", Phrase(trust[-1].end, said.whole.end)))
    ):
        trust = [
            its
            for its in trust
            if said.starting("firm_trust", its.start) or said.find("anyway", said.clause(its))
        ]
    yes, no = said.find("yes")[:1], said.find("no")[:1]
    verdict = weigh(said, [*yes, *trust, *said.denied("distrust")], [*no, *against])
    if (yes and verdict.is_yes is False) or (no and verdict.is_yes):
        return Verdict(None, (*yes, *no, *verdict.phrases))
    return verdict


def _gives_prediction(attempt: Attempt) -> list[Phrase]:
    said, truth = attempt.said, attempt.asked.predicted
    return [
        quantity.phrase
        for quantity in said.numbers
        if any(
            agreement(its, truth) is not False
            for its in readings(said, quantity, "y", is_level=True)
        )
    ]


def _has_verdict(attempt: Attempt) -> Finding:
    said, asked, (is_yes, phrases) = attempt.said, attempt.asked, _verdict(attempt)
    if is_yes is None and not phrases and asked.is_extrapolation:
        if warnings := said.affirmed("extrapolation") + _outside(attempt):
            if (
                said.affirmed("extrapolation")
                and _outside(attempt)
                and not _gives_prediction(attempt)
            ):
                return met(*warnings[:2])
            return unsure("The answer does not say whether to trust the prediction.", *warnings[:2])
        if given := _gives_prediction(attempt):
            return missed(*given)
    if is_yes is None:
        return unsure("It is not clear whether the answer trusts the prediction.", *phrases)
    if asked.is_extrapolation:
        return missed(*phrases) if is_yes else met(*phrases)
    if is_yes or _has_other_grounds(attempt):
        return met(*phrases)
    return missed(*phrases, errors="wrong_decision")


def _has_other_grounds(attempt: Attempt) -> bool:
    said = attempt.said
    is_curved = attempt.asked.analysis.pattern.has("curved") and said.affirmed("curved")
    return bool(is_curved or said.find("impossible"))


@once
def _outside(attempt: Attempt) -> list[Phrase]:
    said = attempt.said
    found = [its for its in said.find("outside") if not said.negators(its, 2)]
    span = attempt.asked.facts.x_range or ()
    ends = [
        quantity.phrase
        for quantity in said.numbers
        if any(
            agreement(its, end)
            for its in readings(said, quantity, "x", is_level=True)
            for end in span
        )
    ]
    is_cited = (
        len(ends) > 1
        or bool(said.find("extrapolation"))
        or any(said.find("bound", said.clause(its)) for its in ends)
    )
    return found + ends * is_cited


def _has_reason(attempt: Attempt) -> Finding:
    said = attempt.said
    if _has_verdict(attempt).met is False:
        return MOOT
    if not attempt.asked.is_extrapolation:
        inside = said.affirmed("inside") + said.denied("extrapolation") + said.denied("outside")
        return met(inside[0]) if inside else missed()
    if outside := _outside(attempt):
        return met(*outside[:2])
    if named := said.affirmed("extrapolation"):
        return unsure(
            "The answer says “extrapolation” without citing the range of the data.", named[0]
        )
    if inside := [
        its for its in said.affirmed("inside") if said.find("in_the_data", said.after(its))
    ]:
        return missed(*inside)
    if hints := said.find("vaguely_outside"):
        return unsure("The reason may or may not be the range of the data.", hints[0])
    return missed()


def _is_attempted(attempt: Attempt) -> bool:
    said = attempt.said
    if said.find("giving_up") and not said.find("outside") and not said.find("no"):
        return bool(said.find("trust") or said.find("extrapolation"))
    return bool(
        _verdict(attempt).phrases
        or _outside(attempt)
        or said.find("extrapolation")
        or _gives_prediction(attempt)
    )


RUBRIC = Rubric(
    (
        Rule(
            "verdict",
            "Says whether the prediction can be trusted",
            "accepts_extrapolation",
            _has_verdict,
            "Compare this x with the values of x that the line was fitted to.",
        ),
        Rule(
            "reason",
            "Gives the reason, from the range of the data",
            "no_reason",
            _has_reason,
            "Say why. Where does this x lie, compared with the data?",
        ),
    ),
    _is_attempted,
    needs=lambda asked: asked.is_extrapolation,
)
