"""The rubrics for the four parts of a critique.

The claim under critique: r² is high, so the line fits well and x causes y.
"""

from collections.abc import Callable

from lsrl.check.rubrics.causes import causal_claims
from lsrl.check.rubrics.plots import suitability_verdict
from lsrl.check.rubrics.rules import Attempt, Finding, Rubric, Rule, met, missed, present, unsure

_FEWEST_WORDS_IN_AN_EXAMPLE = 5


def _doubts_r_squared(attempt: Attempt) -> Finding:
    said = attempt.said
    doubts = said.find("no")[:1] + said.denied("shows") + said.find("misleading")
    despite = [its for its in said.find("insufficient") if said.find("curved", said.sentence(its))]
    if doubts or despite:
        return (
            unsure("The answer says both yes and no.", *said.find("yes"), *doubts)
            if said.find("yes")
            else met(*doubts[:1], *despite[:1])
        )
    is_yes, phrases = suitability_verdict(said)
    if is_yes and not said.find("residual_plot") and not said.find("curved"):
        return missed(*phrases)
    return unsure("It is not clear whether the answer accepts r² as proof of a fit.", *phrases)


def _says_why_not(attempt: Attempt) -> Finding:
    said = attempt.said
    reasons = (
        said.find("curved")
        + said.find("residual_plot")
        + said.find("unusual")
        + said.find("pattern")
        + said.denied("linear")
        + said.find("only_measures")
    )
    if reasons:
        return met(reasons[0])
    if said.find("r_squared") and said.find("insufficient"):
        return met(said.find("insufficient")[0])
    return unsure("A person should judge this reason.") if said.find("giving_reason") else missed()


def _judges_cause(attempt: Attempt) -> Finding:
    said = attempt.said
    claims = [
        its
        for its in causal_claims(said)
        if not said.find("possibly", said.before(its))
        and not said.find("reported", said.before(its))
    ]
    denials = said.find("no")[:1] + [
        its for its in said.find("cause") if said.find("negator", said.clause(its))
    ]
    yes = said.find("yes")[:1] + claims
    if yes and denials:
        return unsure("The answer both claims and denies a cause.", yes[0], denials[0])
    if not yes and not denials:
        others = said.find("other_causes")
        return (
            met(others[0])
            if others and not attempt.asked.analysis.context.experiment
            else unsure("It is not clear whether the answer claims a cause.")
        )
    if attempt.asked.analysis.context.experiment:
        return met(yes[0]) if yes else missed(denials[0], errors="wrong_decision")
    return missed(yes[0]) if yes else met(denials[0])


def _says_why_cause(attempt: Attempt) -> Finding:
    said = attempt.said
    reasons = said.find("needs_experiment")
    if not attempt.asked.analysis.context.experiment:
        slogans = [
            its for its in said.find("relationship") if said.denied("cause", said.after(its))
        ]
        reasons = reasons + said.find("other_causes") + said.find("reversed") + slogans
    if reasons:
        return met(reasons[0])
    return (
        unsure("A person should judge this reason.")
        if said.find("giving_reason") or said.unknown_words()
        else missed()
    )


def _names_plot(attempt: Attempt) -> Finding:
    return present(attempt.said.find("residual_plot"))


def _says_what_to_seek(attempt: Attempt) -> Finding:
    said = attempt.said
    signs = said.find("no_pattern") + said.find("pattern")
    for sign in signs[:10]:
        sentence = said.sentence(sign)
        is_clean = bool(said.affirmed("no_pattern", sentence) or said.denied("pattern", sentence))
        is_patterned = bool(said.affirmed("pattern", sentence) or said.denied("random", sentence))
        is_good = bool(said.affirmed("suitable", sentence) or said.affirmed("wanted", sentence))
        is_bad = bool(said.denied("suitable", sentence) or said.affirmed("unsuitable", sentence))
        if is_clean != is_patterned and is_good != is_bad and is_clean != is_good:
            return missed(sentence)
    return present(signs)


def _for_a_person(attempt: Attempt) -> Finding:
    return unsure("Rules cannot judge an example of your own. Compare it with the rubric.")


def _mentions(*cues: str) -> Callable[[Attempt], bool]:
    return lambda attempt: any(attempt.said.find(cue) for cue in cues)


FIT = Rubric(
    (
        Rule(
            "verdict",
            "Says whether r² alone shows that a line fits",
            "r_squared_as_fit",
            _doubts_r_squared,
            "Could data that do not follow a line still give a high r²?",
        ),
        Rule("reason", "Gives the reason", "no_reason", _says_why_not, "Say what r² cannot see."),
    ),
    _mentions("yes", "no", "r_squared", "suitable", "curved", "residual_plot"),
)
CAUSATION = Rubric(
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
    _mentions("yes", "no", "cause", "other_causes", "needs_experiment"),
)
RESIDUALS = Rubric(
    (
        Rule(
            "plot",
            "Names the plot to check",
            "no_residual_plot",
            _names_plot,
            "Which plot shows what the line leaves over?",
        ),
        Rule(
            "pattern",
            "Says what to look for in it",
            "wrong_pattern",
            _says_what_to_seek,
            "What does that plot look like when a line fits, and when it does not?",
        ),
    ),
    _mentions("residual_plot", "pattern", "no_pattern", "a_plot"),
)
EXAMPLE = Rubric(
    (
        Rule(
            "pair",
            "Names two variables that are associated, though neither causes the other",
            "off_topic",
            _for_a_person,
            "Think of two things that rise and fall together.",
        ),
        Rule(
            "lurking",
            "Names a lurking variable that affects both",
            "off_topic",
            _for_a_person,
            "What third thing could drive both?",
        ),
    ),
    lambda attempt: (
        len(attempt.said.words) >= _FEWEST_WORDS_IN_AN_EXAMPLE
        and not attempt.said.find("giving_up")
    ),
)
