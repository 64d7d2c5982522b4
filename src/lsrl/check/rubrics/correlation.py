"""The rubric for interpreting r, and the rules that describing a scatterplot shares with it."""

from collections.abc import Iterator

from lsrl.check.question import Question
from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.rubrics.causes import NO_CAUSE
from lsrl.check.rubrics.directions import contradiction, stated_directions
from lsrl.check.rubrics.naming import BOTH_NAMED, speaks_of_context
from lsrl.check.rubrics.rules import MOOT, Attempt, Finding, Rubric, Rule, met, missed, once, unsure
from lsrl.check.rubrics.values import agreement, verdict_on

# For each description, the |r| at which it becomes arguable, right, arguable again, and wrong.
# Textbooks draw the lines in different places, so the bands overlap.
_BANDS = {
    "perfect": (0.9, 0.97, 1, 1),
    "very strong": (0.7, 0.78, 1, 1),
    "strong": (0.66, 0.72, 1, 1),
    "fairly strong": (0.45, 0.6, 1, 1),
    "moderately strong": (0.45, 0.55, 0.9, 0.96),
    "moderate": (0.3, 0.4, 0.8, 0.84),
    "moderately weak": (0, 0.15, 0.55, 0.66),
    "fairly weak": (0, 0, 0.5, 0.62),
    "weak": (0, 0, 0.5, 0.54),
    "very weak": (0, 0, 0.3, 0.45),
    "none": (0, 0, 0.1, 0.3),
    "not strong": (0, 0, 0.7, 0.8),
    "not weak": (0.3, 0.5, 1, 1),
}
NEGLIGIBLE = 0.1


def _strengths(said: Reading) -> Iterator[tuple[str, Phrase]]:
    moderate = said.find("moderate")
    for word in ("strong", "weak"):
        for phrase in said.find(word):
            before = said.word(phrase.start - 1)
            if any(its.holds(phrase) for its in moderate) or said.word(phrase.end) == "evidence":
                continue
            is_perfect = said.words[phrase.start].startswith("perfect")
            if negators := said.negators(phrase, 4):
                if not is_perfect:
                    yield f"not {word}", phrase.through(negators[-1])
            elif is_perfect:
                yield "perfect", phrase
            elif said.starting("softener", phrase.start - 1) or before == "of":
                degree = (
                    "moderately" if before.startswith(("moder", "medium", "semi")) else "fairly"
                )
                yield f"{degree} {word}", Phrase(phrase.start - 1, phrase.end)
            elif said.starting("intensifier", phrase.start - 1):
                yield f"very {word}", Phrase(phrase.start - 1, phrase.end)
            else:
                yield word, phrase
    for phrase in moderate:
        if not (said.starting("strong", phrase.end) or said.starting("weak", phrase.end)):
            yield "moderate", phrase


def strength_finding(said: Reading, size: float) -> Finding:
    described = list(_strengths(said)) or [("none", its) for its in said.affirmed("no_effect")]
    if not described:
        if vague := said.find("vague_strength"):
            return unsure(f"“{said.quote(vague[0])}” may or may not give the strength.", vague[0])
        return missed()
    verdicts: dict[bool | None, list[Phrase]] = {True: [], None: [], False: []}
    for label, phrase in described:
        least, low, high, most = _BANDS[label]
        verdicts[low <= size <= high or (None if least <= size <= most else False)].append(phrase)
    right, arguable, wrong = verdicts.values()
    is_a_range = any(said.word(its.end) in ("to", "or") for _, its in described)
    if right and (not wrong or is_a_range):
        return met(*right)
    if wrong and not right and not arguable:
        return missed(*wrong, errors="wrong_strength")
    return unsure(
        "Readers would differ on this description of the strength.", *right, *arguable, *wrong
    )


def has_direction(attempt: Attempt) -> Finding:
    said, r = attempt.said, attempt.asked.fact("r")
    stated = stated_directions(attempt)
    if _is_read_as_r_squared(attempt) and not stated:
        return MOOT
    if against := contradiction(attempt, r):
        return missed(*against)
    if stated:
        return met(*stated[0][1])
    if abs(r) < NEGLIGIBLE:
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
    is_an_aside = any(said.find("r_squared")) or any(_strengths(said))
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
    if denied and abs(attempt.asked.fact("r")) >= NEGLIGIBLE and not said.affirmed("linear"):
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
    has_strength = any(_strengths(said))
    is_about_r = any(agreement(its.number, attempt.asked.fact("r")) for its in said.numbers)
    kinds = sum(bool(said.find(cue)) for cue in words) + has_strength + is_about_r
    return bool(
        kinds + speaks_of_context(said) >= 2 or attempt.trends or _is_read_as_r_squared(attempt)
    )


DIRECTION = Rule(
    "direction",
    "Gives the direction",
    "wrong_direction",
    has_direction,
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
