"""The rubrics for describing a scatterplot and for judging whether a line is suitable."""

from lsrl.check.question import Question
from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.rubrics import correlation
from lsrl.check.rubrics.causes import NO_CAUSE
from lsrl.check.rubrics.naming import BOTH_NAMED
from lsrl.check.rubrics.rules import (
    MOOT,
    Attempt,
    Finding,
    Rubric,
    Rule,
    met,
    missed,
    present,
    unsure,
)
from lsrl.check.rubrics.verdicts import Verdict, weigh
from lsrl.explain.needs import sample_of
from lsrl.stats.pattern import Verdict as Shape
from lsrl.stats.strength import strength_of_form

_SHAPES: tuple[Shape, ...] = ("curved", "fanning", "clusters")
_FAINT_TREND = 0.5
_TYPICAL_R = {"very weak": 0.05, "weak": 0.35, "moderate": 0.68, "strong": 0.82, "perfect": 1.0}


def _needs_points(asked: Question) -> float:
    sample_of(asked.analysis)
    return asked.fact("r")


def _has_form(attempt: Attempt) -> Finding:
    said, pattern = attempt.said, attempt.asked.analysis.pattern
    curved = said.affirmed("curved") + [
        its
        for its in said.denied("linear")
        if its.end - its.start <= 3 and not said.affirmed("no_effect")
    ]
    linear, clusters = said.affirmed("linear"), said.affirmed("clusters")
    if not (curved or linear or clusters):
        nothing = said.find("no_effect") + said.find("no_pattern")
        return (
            met(nothing[0])
            if nothing and abs(attempt.asked.fact("r")) < 0.3 and not pattern.has("curved")
            else missed()
        )
    if pattern.has("curved"):
        return met(curved[0]) if curved else missed(*linear, errors="wrong_form")
    if pattern.has("clusters") and clusters:
        return met(clusters[0])
    if linear and not curved and not pattern.has("clusters"):
        return met(linear[0])
    if curved and not linear and pattern.verdict == "none":
        return missed(curved[0], errors="wrong_form")
    return unsure(
        "Readers would differ on this description of the form.", *curved, *linear, *clusters
    )


def _has_strength(attempt: Attempt) -> Finding:
    r, pattern = attempt.asked.fact("r"), attempt.asked.analysis.pattern
    size = _TYPICAL_R[strength_of_form(r, pattern)] if pattern.bend else abs(r)
    return correlation.strength_finding(attempt.said, size)


def _has_unusual_features(attempt: Attempt) -> Finding:
    said, analysis = attempt.said, attempt.asked.analysis
    seen, none = said.affirmed("unusual"), said.denied("unusual")
    if analysis.unusual and seen:
        return met(seen[0])
    if not analysis.unusual and none and not seen:
        return met(none[0])
    if any(point.outlier for point in analysis.unusual):
        return missed(*none, errors="wrong_unusual_features" if none else "")
    if seen or none:
        return unsure("Whether a point stands out is a matter of judgment here.", *seen, *none)
    other = [
        its for shape in _SHAPES[1:] if analysis.pattern.has(shape) for its in said.affirmed(shape)
    ]
    return present(other)


def _has_one_direction(asked: Question) -> bool:
    return not correlation.is_curved(asked) or abs(asked.fact("r")) >= _FAINT_TREND


def suitability_verdict(said: Reading) -> Verdict:
    against = said.affirmed("unsuitable") + said.denied("suitable")
    toward = [
        its
        for its in said.affirmed("suitable")
        if not any(map(its.overlaps, against)) and not said.find("curved", said.before(its))
    ]
    return weigh(said, said.find("yes")[:1] + toward, said.find("no")[:1] + against)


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
        and not pattern.has("curved")
        and any(said.affirmed(its) for its in _SHAPES if pattern.has(its))
    ):
        return unsure("The answer sees the pattern, yet accepts the line.", *phrases)
    return missed(*phrases)


def _cites_plot(attempt: Attempt) -> Finding:
    said = attempt.said
    if cited := said.find("residual_plot"):
        return met(cited[0])
    if r := said.find("r_squared") + said.find("r"):
        return missed(r[0], errors="no_residual_plot r_squared_as_fit")
    return missed()


def _reads_plot(attempt: Attempt) -> Finding:
    said, pattern = attempt.said, attempt.asked.analysis.pattern
    seen: dict[str, list[Phrase]] = {shape: said.affirmed(shape) for shape in _SHAPES}
    right = [its for shape in _SHAPES if pattern.has(shape) for its in seen[shape]]
    anything = said.affirmed("pattern") + said.denied("random")
    nothing = said.affirmed("no_pattern") + said.denied("pattern")
    if pattern.reason == "exact":
        nothing += said.find("on_the_line")
    if not (anything or nothing):
        return missed(errors="no_reason") if said.find("residual_plot") else MOOT
    if pattern.verdict == "none":
        if anything and nothing:
            return unsure("The answer sees both a pattern and none.", anything[0], nothing[0])
        return met(nothing[0]) if nothing else missed(anything[0])
    if right or (anything and not any(seen.values())):
        return met((right or anything)[0])
    return (
        missed(nothing[0])
        if not anything
        else unsure(
            "The answer sees a different pattern from the one that lsrl finds.", anything[0]
        )
    )


SCATTERPLOT = Rubric(
    (
        Rule(
            "direction",
            "Gives the direction",
            "wrong_direction",
            correlation.has_direction,
            "As x goes up, which way does y tend to go?",
            _has_one_direction,
        ),
        Rule("form", "Gives the form", "no_form", _has_form, "What shape do the points follow?"),
        Rule(
            "strength",
            "Gives the strength",
            "no_strength",
            _has_strength,
            "How closely do the points follow their form?",
        ),
        Rule(
            "unusual",
            "Says whether any points are unusual",
            "no_unusual_features",
            _has_unusual_features,
            "Does any point stand apart from the rest? Say so either way.",
        ),
        BOTH_NAMED,
        NO_CAUSE,
    ),
    correlation.describes_association,
    needs=_needs_points,
)
SUITABILITY = Rubric(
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
        or any(attempt.said.find(cue) for cue in ("residual_plot", "pattern", "cannot_tell"))
    ),
)
