"""The rubrics for the last two parts of a critique: the plot to check, and an example.

The claim under critique: r² is high, so the line fits well and x causes y.
"""

from collections.abc import Iterator
from itertools import groupby

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.rubrics.patterns import (
    approvals,
    cited_plots,
    sightings,
    uncited,
    undescribed,
)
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
from lsrl.check.rubrics.verdicts import Claim

_FEWEST_WORDS_IN_AN_EXAMPLE = 5


def _names_plot(attempt: Attempt) -> Finding:
    said = attempt.said
    if skipped := said.find("skipping"):
        return missed(*skipped, errors=" ".join(uncited(said).errors))
    return met(*cited[:2]) if (cited := cited_plots(said)) else uncited(said)


def _says_what_to_seek(attempt: Attempt) -> Finding:
    said = attempt.said
    signs = [its.phrase for its in sightings(said)]
    if not signs:
        if sums := said.find("residual_sum"):
            return missed(sums[0], errors="no_reason")
        return undescribed(said) if said.find("residual_plot") else MOOT
    rules = list(_rules_of_thumb(said))
    wrong = [words for words, is_right in rules if not is_right]
    if wrong and len(wrong) < len(rules):
        return unsure("The answer may have the meaning of a pattern backward.", wrong[0])
    if wrong:
        return missed(*wrong)
    if odd := _at_odds_with_sequel(said):
        return unsure("It is not clear what the answer takes this to mean.", odd[0])
    trends = said.affirmed("residual_trend")
    if not rules and all(its in trends for its in signs) and not said.find("trouble"):
        return missed(*signs)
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
    advice = said.find_any("advice_on_use", "curve_as_model")
    wishes = [Claim(its, True) for its in said.find("wanted") if not any(map(its.overlaps, advice))]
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
    mentioning("residual_plot", "pattern", "no_pattern", "a_plot", "a_step", "fit_number"),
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
