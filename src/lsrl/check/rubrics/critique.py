"""The rubrics for a critique, but for the part on cause.

The claim under critique: r² is high, so the line fits well and x causes y.
"""

from collections.abc import Iterator
from itertools import groupby

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.rubrics.patterns import approvals, sightings, suitability_verdict, undescribed
from lsrl.check.rubrics.rules import (
    MOOT,
    Attempt,
    Finding,
    Rubric,
    Rule,
    mentioning,
    met,
    missed,
    present,
    unsure,
)
from lsrl.check.rubrics.verdicts import Claim, own_reason

_FEWEST_WORDS_IN_AN_EXAMPLE = 5


def _doubts_r_squared(attempt: Attempt) -> Finding:
    said = attempt.said
    if not _limits_of_r_squared(said) and (bar := said.find("higher_bar")):
        return missed(bar[0])
    despite = [
        its for its in said.find("insufficient") if said.affirmed("curved", said.sentence(its))
    ]
    denials = [its for its in said.denied("shows") if not said.find("needless", its)]
    doubts = said.find("no")[:1] + denials + said.affirmed("misleading") + despite
    doubts += said.find("only_measures") + said.affirmed("not_the_whole_story")
    if said.affirmed("pattern") or said.find_any("unusual", "not_straight"):
        doubts += said.affirmed("could_be_high")
    trust = said.find("yes") + said.affirmed("agreeing") + said.affirmed("ruled_out")
    approved = [its.phrase for its in approvals(said) if its.is_yes]
    trust += [
        its
        for its in approved
        if said.starting("concluding", said.clause(its).start)
        and not said.find("residual_plot", said.clause(its))
    ]
    if doubts and trust:
        return unsure("The answer says both yes and no.", trust[0], doubts[0])
    if doubts:
        return met(*doubts[:2])
    is_yes, phrases = suitability_verdict(said)
    has_reservations = said.affirmed("curved") or said.affirmed("residual_plot")
    if said.affirmed("ruled_out") or ((is_yes or trust) and not has_reservations):
        return missed(*trust, *phrases)
    return unsure("It is not clear whether the answer accepts r² as proof of a fit.", *phrases)


def _says_why_not(attempt: Attempt) -> Finding:
    reasons = _limits_of_r_squared(attempt.said)
    return met(reasons[0]) if reasons else own_reason(attempt.said)


def _limits_of_r_squared(said: Reading) -> list[Phrase]:
    return said.find_any("residual_plot", "pattern", "unusual", "only_measures", "not_straight")


def _names_plot(attempt: Attempt) -> Finding:
    skipped = attempt.said.find("skipping")
    return missed(*skipped) if skipped else present(attempt.said.find("residual_plot"))


def _says_what_to_seek(attempt: Attempt) -> Finding:
    said = attempt.said
    signs = [its.phrase for its in sightings(said)]
    if not signs:
        return undescribed(said) if said.find("residual_plot") else MOOT
    rules = list(_rules_of_thumb(said))
    wrong = [words for words, is_right in rules if not is_right]
    if wrong and len(wrong) < len(rules):
        return unsure("The answer may have the meaning of a pattern backward.", wrong[0])
    if wrong:
        return missed(*wrong)
    if odd := _at_odds_with_sequel(said):
        return unsure("It is not clear what the answer takes this to mean.", odd[0])
    return present(signs)


def _at_odds_with_sequel(said: Reading) -> list[Phrase]:
    """With no verdict that lsrl knows, go by tone: "if it is random, you are in trouble"."""
    seen = sightings(said)
    verdicts = [its.phrase for its in approvals(said)] + said.find_any("wanted", "seeking")
    odd = []
    for phrase, is_clean in {said.sentence(its.phrase): its for its in seen}.values():
        sentence = said.sentence(phrase)
        sequel = Phrase(phrase.end, sentence.end)
        before = said.before(phrase)
        is_supposed = said.find("supposing", before) and not said.find("whether", before)
        is_a_rule = is_supposed or said.find("consequence", sequel)
        is_unread = is_a_rule and not any(map(sentence.holds, verdicts))
        is_troubled = bool(said.find("trouble", sequel))
        is_reassured = bool(said.find("reassurance", sequel)) and not is_troubled
        if is_unread and not (is_reassured if is_clean else is_troubled):
            odd.append(phrase.through(sequel))
    return odd


def _rules_of_thumb(said: Reading) -> Iterator[Claim]:
    """Pair each sight with its verdict, as in "a curve means a bad fit", and say if that is so."""
    wishes = [Claim(its, True) for its in said.find("wanted")]
    parts = sorted(
        [(its, "sight") for its in sightings(said)]
        + [(its, "verdict") for its in approvals(said) + wishes]
    )
    for _, within in groupby(parts, key=lambda part: said.sentence(part[0].phrase)):
        runs = [next(run) for _, run in groupby(within, key=lambda its: (its[0].is_yes, its[1]))]
        waiting: dict[str, Claim] = {}
        for claim, part in runs:
            waiting[part] = claim
            if len(waiting) == 2:
                first, second = waiting.values()
                words = first.phrase.through(second.phrase)
                if not (said.find("excepting", words) or said.find("seeking", words)):
                    yield Claim(words, first.is_yes == second.is_yes)
                waiting = {}


def _for_a_person(attempt: Attempt) -> Finding:
    return unsure("Rules cannot judge an example of your own. Compare it with the rubric.")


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
    mentioning(
        "yes", "no", "r_squared", "suitable", "curved", "residual_plot", "agreeing", "misleading"
    ),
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
    mentioning("residual_plot", "pattern", "no_pattern", "a_plot", "a_step", "r", "r_squared"),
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
