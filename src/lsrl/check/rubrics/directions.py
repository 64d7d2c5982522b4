"""Which way an answer says that the association runs."""

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.moves import Trend, sign_of
from lsrl.check.reader.reading import Reading
from lsrl.check.rubrics.rules import Attempt


def stated_directions(attempt: Attempt) -> list[tuple[int, tuple[Phrase, ...]]]:
    """Each claim about which way the association runs."""
    said = attempt.said
    words = [
        (sign, (phrase,))
        for sign, cue in ((1, "positive"), (-1, "negative"))
        for phrase in said.affirmed(cue)
        if not _describes_a_value(said, phrase)
    ]
    return [*words, *attempt.trends]


def _describes_a_value(said: Reading, phrase: Phrase) -> bool:
    """As in "a negative price" and "positive or negative"."""
    after = said.mention_at.get(phrase.end)
    is_choice = "or" in (said.word(phrase.start - 1), said.word(phrase.end))
    return is_choice or bool(
        after and after.names_it and said.word(phrase.start - 1) in ("a", "have")
    )


def contradiction(attempt: Attempt, truth: float) -> tuple[Phrase, ...]:
    """The first claim that the association runs the other way."""
    return next((its for sign, its in stated_directions(attempt) if sign * truth < 0), ())


def moves_along_x(attempt: Attempt) -> list[Trend]:
    """Claims such as "the price falls with age", in which x has no move of its own."""
    said = attempt.said
    along = [its for its in said.find("along") if any(m.role == "x" for m in said.mentions_in(its))]
    moves = [its for its in attempt.moves if not said.negators(its.phrase, 4)]
    if not along or any(move.role != "y" for move in moves):
        return []
    sign = sign_of(said, moves, "y")
    return [Trend(sign, (moves[0].phrase, along[0]))] if sign else []
