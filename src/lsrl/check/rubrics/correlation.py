"""The rubric for interpreting r."""

from lsrl.check.question import Question
from lsrl.check.reader.cues import Phrase
from lsrl.check.rubrics.causes import NO_CAUSE
from lsrl.check.rubrics.directions import moves_along_x, stated_directions
from lsrl.check.rubrics.naming import BOTH_NAMED, speaks_of_context
from lsrl.check.rubrics.rules import MOOT, Attempt, Finding, Rubric, Rule, met, missed, once, unsure
from lsrl.check.rubrics.strength import strength_finding, strengths
from lsrl.check.rubrics.values import agreement, verdict_on

_NEGLIGIBLE = 0.1


def _has_direction(attempt: Attempt) -> Finding:
    said, r = attempt.said, attempt.asked.fact("r")
    stated = stated_directions(attempt) or moves_along_x(attempt)
    if _is_read_as_r_squared(attempt) and not stated:
        return MOOT
    if against := [words for sign, words in stated if sign * r < 0]:
        return missed(*against[0])
    if stated:
        return met(*stated[0][1])
    if abs(r) < _NEGLIGIBLE:
        return met()
    if hints := [move.phrase for move in attempt.moves] + [
        its.phrase for its in said.numbers if its.value < 0
    ]:
        return unsure("The direction is not clearly stated.", hints[0])
    return missed()


@once
def _is_read_as_r_squared(attempt: Attempt) -> list[Phrase]:
    said = attempt.said
    shares = [its.phrase for its in said.numbers if its.is_percent]
    is_share = shares and (said.find("variability") or said.find("explained"))
    share = attempt.asked.fact("r") ** 2
    is_an_aside = any(said.find("r_squared")) or any(strengths(said))
    is_right = any(
        agreement(its.number, 100 * share, 0.5) for its in said.numbers if its.is_percent
    )
    return shares[:1] if is_share and not (is_an_aside and is_right) else []


def _has_strength(attempt: Attempt) -> Finding:
    finding = strength_finding(attempt.said, abs(attempt.asked.fact("r")))
    return MOOT if _is_read_as_r_squared(attempt) and not finding.phrases else finding


def _says_linear(attempt: Attempt) -> Finding:
    said = attempt.said
    if curved := said.affirmed("curved"):
        return missed(*curved)
    denied = [its for its in said.denied("linear") if its.end - its.start <= 2]
    if denied and abs(attempt.asked.fact("r")) >= _NEGLIGIBLE and not said.affirmed("linear"):
        return missed(*denied)
    if linear := said.find("linear"):
        return met(linear[0])
    if line := said.find("model"):
        return unsure(
            "The answer mentions a line, but not that the association is linear.", line[0]
        )
    return missed()


def _keeps_to_r(attempt: Attempt) -> Finding:
    said, r = attempt.said, attempt.asked.fact("r")
    if shares := _is_read_as_r_squared(attempt):
        return missed(*shares, errors="r_vs_r_squared")
    stated = []
    for quantity in said.numbers:
        if quantity.units and not quantity.is_percent:
            continue
        size = quantity.number._replace(
            value=abs(quantity.value) / (100 if quantity.is_percent else 1)
        )
        is_labeled = (
            said.find("r", said.before(quantity.phrase, 4))
            or said.word(quantity.phrase.start - 1) == "("
        )
        is_compared = said.find("close_to", said.before(quantity.phrase, 3)) or size.value in (0, 1)
        if is_compared or size.value > 1 or said.find("r_squared", said.before(quantity.phrase, 5)):
            continue
        if quantity.is_percent and agreement(size, r * r, 0.005) is False:
            return unsure("r is not a percent.", quantity.phrase)
        is_right = agreement(size, abs(r), 0.005)
        if is_right and quantity.value * r < 0 and (is_labeled or quantity.value < 0):
            return missed(quantity.phrase, errors="wrong_direction")
        if not is_right and not quantity.is_percent:
            if agreement(size, r * r, 0.005):
                return missed(quantity.phrase, errors="r_vs_r_squared")
            return verdict_on(is_right if is_labeled else None, quantity.phrase)
        stated.append(quantity.phrase)
    return met(*stated)


def _notes_curve(attempt: Attempt) -> Finding:
    curved = attempt.said.affirmed("curved") + attempt.said.denied("linear")
    return met(curved[0]) if curved else missed()


def is_curved(asked: Question) -> bool:
    return asked.analysis.sample is not None and asked.analysis.pattern.has("curved")


def _is_straight(asked: Question) -> bool:
    return not is_curved(asked)


def describes_association(attempt: Attempt) -> bool:
    said = attempt.said
    words = ("positive", "negative", "linear", "curved", "relationship")
    has_strength = any(strengths(said))
    is_about_r = any(agreement(its.number, attempt.asked.fact("r")) for its in said.numbers)
    kinds = sum(bool(said.find(cue)) for cue in words) + has_strength + is_about_r
    return bool(
        kinds + speaks_of_context(said) >= 2 or attempt.trends or _is_read_as_r_squared(attempt)
    )


DIRECTION = Rule(
    "direction",
    "Gives the direction",
    "wrong_direction",
    _has_direction,
    "As x goes up, which way does y tend to go?",
    _is_straight,
)
RUBRIC = Rubric(
    (
        Rule(
            "value",
            "Reads r as a correlation",
            "wrong_value",
            _keeps_to_r,
            "Check which number is r. It describes an association, and is not a share of anything.",
        ),
        DIRECTION,
        Rule(
            "strength",
            "Gives the strength",
            "no_strength",
            _has_strength,
            "How close is r to 0, and how close to 1 or −1? Put that in a word.",
            _is_straight,
        ),
        Rule(
            "linear",
            "Says that r is about a linear association",
            "not_linear",
            _says_linear,
            "r measures only one form of association. Name that form.",
            _is_straight,
        ),
        Rule(
            "form",
            "Says whether r suits the form of the data",
            "wrong_strength",
            _notes_curve,
            "Look at the scatterplot. What form of association does r measure?",
            is_curved,
        ),
        BOTH_NAMED,
        NO_CAUSE,
    ),
    describes_association,
    needs=lambda asked: asked.fact("r"),
)
