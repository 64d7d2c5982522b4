"""The rubric for judging whether a line is suitable."""

from lsrl.check.question import Question
from lsrl.check.rubrics.patterns import (
    cited_plots,
    is_supposed,
    sightings,
    suitability_verdict,
    uncited,
    undescribed,
)
from lsrl.check.rubrics.rules import (
    MOOT,
    Attempt,
    Finding,
    Rubric,
    Rule,
    met,
    missed,
    unsure,
)
from lsrl.check.rubrics.shapes import plainly_lacks
from lsrl.stats.diagnostics.pattern import Verdict as Shape

_SHAPES: tuple[Shape, ...] = ("curved", "fanning", "clusters")


def _is_unjudged(asked: Question) -> bool:
    return asked.analysis.pattern.verdict == "unclear"


def _has_verdict(attempt: Attempt) -> Finding:
    said, pattern = attempt.said, attempt.asked.analysis.pattern
    is_yes, phrases = suitability_verdict(said)
    if _is_unjudged(attempt.asked):
        declined = said.find("cannot_tell")
        return (
            met(declined[0])
            if declined
            else unsure("lsrl cannot judge this residual plot itself.", *phrases)
        )
    if (
        pattern.verdict == "none"
        and not is_yes
        and any(its.influential for its in attempt.asked.analysis.unusual)
    ):
        cited = said.affirmed("unusual")
        return (
            met(cited[0])
            if cited
            else unsure("An influential point makes this arguable.", *phrases)
        )
    if is_yes is None:
        return unsure("It is not clear whether the answer finds a line appropriate.", *phrases)
    if is_yes == (pattern.verdict == "none"):
        return met(*phrases)
    if (
        is_yes
        and said.find("excusing")
        and not pattern.has("curved")
        and any(said.affirmed(its) for its in _SHAPES if pattern.has(its))
    ):
        return unsure("The answer sees the pattern, yet accepts the line.", *phrases)
    return missed(*phrases)


def _cites_plot(attempt: Attempt) -> Finding:
    said = attempt.said
    if cited := cited_plots(said):
        return met(cited[0])
    has_own_reason = said.find("giving_reason") and said.words_beyond("suitable", "model")
    has_reason = has_own_reason or said.find_any("a_plot", "fit_number") or sightings(said)
    return uncited(said) if has_reason else missed(errors="no_residual_plot no_reason")


def _reads_plot(attempt: Attempt) -> Finding:
    said, pattern = attempt.said, attempt.asked.analysis.pattern
    mentioned = sightings(said)
    seen = [
        its
        for its in mentioned
        if not is_supposed(said, its.phrase)
        and not said.find_any("wanted", "imagined", within=said.before(its.phrase, 4))
    ]
    if mentioned and not seen:
        return unsure("The answer does not say what this plot shows.", mentioned[0].phrase)
    nothing, anything = (
        [its.phrase for its in seen if its.is_yes == side] for side in (True, False)
    )
    if pattern.reason == "exact":
        nothing += said.find("on_the_line")
    if not (anything or nothing):
        return undescribed(said) if cited_plots(said) else MOOT
    shapes = {
        shape: found
        for shape in _SHAPES
        if (found := [its for its in said.affirmed(shape) if any(map(its.overlaps, anything))])
    }
    if right := [found[0] for shape, found in shapes.items() if pattern.has(shape)]:
        return met(*right)
    if anything and nothing:
        return unsure("The answer sees both a pattern and none.", anything[0], nothing[0])
    if pattern.verdict == "none":
        return met(nothing[0]) if nothing else missed(anything[0])
    if nothing:
        return missed(nothing[0])
    if shapes and all(plainly_lacks(attempt.asked.analysis, shape) for shape in shapes):
        return missed(*(found[0] for found in shapes.values()))
    if shapes or said.affirmed("residual_trend"):
        return unsure(
            "The answer sees a different pattern from the one that lsrl finds.", *anything
        )
    return met(anything[0])


RUBRIC = Rubric(
    (
        Rule(
            "verdict",
            "Says whether a line is appropriate",
            "wrong_decision",
            _has_verdict,
            "What would the residual plot look like if a line were the right model?",
        ),
        Rule(
            "plot",
            "Cites the residual plot",
            "no_residual_plot",
            _cites_plot,
            "r and r² cannot settle this. Which plot can?",
        ),
        Rule(
            "pattern",
            "Says what the residual plot shows",
            "wrong_pattern",
            _reads_plot,
            "Describe how the residuals lie from left to right.",
            lambda asked: not _is_unjudged(asked),
        ),
    ),
    lambda attempt: (
        suitability_verdict(attempt.said).phrases
        or attempt.said.find_any("residual_plot", "pattern", "cannot_tell", "fit_number")
    ),
)
