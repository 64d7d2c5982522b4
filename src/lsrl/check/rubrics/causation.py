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
from lsrl.check.rubrics.verdicts import (
    Verdict,
    exceptions,
    is_own_view,
    own_reason,
    second_thoughts,
    weigh,
)

_STANCES = ("yes", "no", "assent", "dissent", "cause", "blunt_cause", "acts_on")


def _has_other_subject(said: Reading, claim: Phrase) -> bool:
    """As in "wealth causes higher scores", which offers a cause other than x."""
    before = said.before(claim)
    if passive := next(filter(claim.overlaps, said.find("passive_cause")), None):
        return all(its.role != "x" for its in said.mentions_in(said.after(passive, 5)))
    if said.find("other_causes", before):
        return True
    roles = {said.subject_role(its) for its in said.mentions_in(before)}
    if "y" in roles and said.affirmed("asserting", before):
        return False
    return "x" not in roles and bool("y" in roles or said.unknown_words(before))


def _is_in_denial(said: Reading, phrase: Phrase) -> bool:
    clause = said.clause(phrase)
    if said.find_any("undeniable", "not_wrong", within=clause):
        return False
    is_disputed = said.find("causal_noun", clause) and said.find("dissent", clause)
    return bool(said.find("negator", clause) or is_disputed)


def _cautions(said: Reading) -> list[Phrase]:
    """Words that deny a cause without saying so: "it was not an experiment"."""
    design = said.denied("assigned")
    if said.find("only_related"):
        design += said.affirmed("observational")
    return said.affirmed("other_causes") + said.affirmed("merely_related") + design


def _stance(said: Reading, *, is_experiment: bool) -> Verdict:
    """Whether the answer holds that x causes y."""
    blunt = [
        its
        for its in causal_claims(said, "blunt_cause")
        if not said.find("supposed", said.before(its))
    ]
    stated = [
        its
        for its in causal_claims(said) + blunt + said.affirmed("acts_on")
        if is_own_view(said, its)
    ]
    claims = [its for its in stated if not _has_other_subject(said, its)]
    claims += exceptions(said) + (said.affirmed("licensing") if is_experiment else [])
    denials = [its for its in said.find("cause") if _is_in_denial(said, its)]
    denials += said.denied("inferring") + said.affirmed("would_need")
    is_yes, phrases = weigh(said, said.find("yes")[:1] + claims, said.find("no")[:1] + denials)
    if not phrases:  # "He is right" may be about the fit, so it counts only when it stands alone.
        dissent = said.affirmed("dissent") + said.denied("assent")
        is_yes, phrases = weigh(said, said.affirmed("assent"), dissent)
    if not (phrases or stated) and (cautions := _cautions(said)):
        is_answered = is_experiment and said.affirmed("assigned")
        return Verdict(None if is_answered else False, (cautions[0],))
    return Verdict(is_yes, phrases)


def _judges_cause(attempt: Attempt) -> Finding:
    said, is_experiment = attempt.said, attempt.asked.analysis.context.experiment
    is_yes, phrases = _stance(said, is_experiment=is_experiment)
    if is_yes is None or (not is_yes and said.find("yes")):
        return unsure("It is not clear whether the answer claims a cause.", *phrases)
    if not is_yes and (turn := second_thoughts(said, phrases[0], "doubt_of_cause")):
        return unsure("The answer may take back its denial.", phrases[0], turn[0])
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
        reasons = said.affirmed("assigned") + said.find("because_assigned")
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
    for guess in map(said.clause, said.find("possibly")):
        if said.mentions_in(guess) and not said.find_any("negator", "cause", within=guess):
            return unsure("A person should judge this other explanation.", guess)
    return own_reason(said, "pattern", "statistics")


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
