"""The rubric for judging whether the data show that x causes y."""

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.rubrics.causes import causal_claims
from lsrl.check.rubrics.rules import (
    Attempt,
    Finding,
    Rubric,
    Rule,
    mentioning,
    met,
    missed,
    unsure,
)
from lsrl.check.rubrics.verdicts import own_reason, weigh

_STANCES = ("yes", "no", "assent", "dissent", "cause", "blunt_cause", "acts_on")


def _has_other_subject(said: Reading, claim: Phrase) -> bool:
    """As in "wealth causes higher scores", which offers a cause other than x."""
    before = said.before(claim)
    roles = {said.subject_role(its) for its in said.mentions_in(before)}
    return "x" not in roles and bool("y" in roles or said.unknown_words(before))


def _is_in_denial(said: Reading, phrase: Phrase) -> bool:
    clause = said.clause(phrase)
    return bool(said.find("negator", clause)) and not said.find("undeniable", clause)


def _judges_cause(attempt: Attempt) -> Finding:
    said, is_experiment = attempt.said, attempt.asked.analysis.context.experiment
    blunt = [
        its
        for its in causal_claims(said, "blunt_cause")
        if not said.find("supposed", said.before(its))
    ]
    stated = [
        its
        for its in causal_claims(said) + blunt + said.affirmed("acts_on")
        if not said.find_any("possibly", "reported", within=said.before(its))
    ]
    claims = [its for its in stated if not _has_other_subject(said, its)]
    denials = [its for its in said.find("cause") if _is_in_denial(said, its)]
    denials += said.denied("inferring") + said.affirmed("would_need")
    is_yes, phrases = weigh(said, said.find("yes")[:1] + claims, said.find("no")[:1] + denials)
    if not phrases:  # "He is right" may be about the fit, so it counts only when it stands alone.
        dissent = said.affirmed("dissent") + said.denied("assent")
        is_yes, phrases = weigh(said, said.affirmed("assent"), dissent)
    others = said.affirmed("other_causes") + said.affirmed("merely_related")
    if others and not (phrases or stated or is_experiment):
        return met(others[0])
    if is_yes is None or (not is_yes and said.find("yes")):
        return unsure("It is not clear whether the answer claims a cause.", *phrases)
    if is_yes == is_experiment:
        return met(*phrases)
    return missed(*phrases, errors="wrong_decision" if is_experiment else "causal")


def _says_why_cause(attempt: Attempt) -> Finding:
    said = attempt.said
    assigned = [
        its
        for its in said.affirmed("was_experiment")
        if not said.find_any("supposing", "needing", "whether", within=said.before(its))
    ]
    if attempt.asked.analysis.context.experiment:
        reasons = said.affirmed("assigned")
        false = said.affirmed("observational") + said.denied("was_experiment")
    else:
        slogans = [
            its
            for its in said.find_any("relationship", "r_squared")
            if said.denied("cause", said.after(its))
        ]
        reasons = said.find_any("needs_experiment", "other_causes", "reversed", "only_related")
        reasons += slogans + said.find("slogan")
        false = assigned + said.affirmed("design_ignored")
    if false and said.affirmed("assigned") and said.affirmed("observational"):
        return unsure("The answer speaks of both kinds of study.", *false)
    if false:
        return missed(*false)
    if reasons:
        return met(reasons[0])
    if rivals := [its for its in said.find("cause") if _has_other_subject(said, its)]:
        return unsure("A person should judge this other cause.", said.clause(rivals[0]))
    return own_reason(said, "pattern")


RUBRIC = Rubric(
    (
        Rule(
            "verdict",
            "Says whether the data show cause and effect",
            "causal",
            _judges_cause,
            "How were the data collected, and what does that let you conclude?",
        ),
        Rule(
            "reason",
            "Gives the reason",
            "no_reason",
            _says_why_cause,
            "Say why. Think about how the values of x came about.",
        ),
    ),
    mentioning(*_STANCES, "other_causes", "needs_experiment", "relationship"),
)
