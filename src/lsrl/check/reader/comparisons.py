"""Reads which of an actual value and its prediction an answer says is the larger."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.moves import Move
from lsrl.check.reader.quantities import Quantity
from lsrl.check.reader.reading import Reading

_REACH = 12


class Comparison(NamedTuple):
    sign: int | None
    """1 if the actual value is said to be the larger; None if the word's direction is unknown."""
    phrase: Phrase
    amount: Quantity | None


def find_comparisons(said: Reading, moves: Sequence[Move]) -> Iterator[Comparison]:
    misses = [(its, -1) for its in said.find("overestimate")]
    misses += [(its, 1) for its in said.find("underestimate")]
    for phrase, sign in misses:
        if not said.negators(phrase, 3):
            yield Comparison(sign, phrase, _amount(said, phrase))
    words: dict[Phrase, int | None] = {
        move.phrase: move.sign(said, "y")
        for move in moves
        if move.role != "x" or not move.mention or "y" in move.mention.senses
        if said.words[move.phrase.start] not in ("+", "plus", "minus")
    }
    words |= {
        its: sign for cue, sign in (("above", 1), ("below", -1)) for its in said.find(cue)[:_REACH]
    }
    amounts = {phrase: _amount(said, phrase) for phrase in words}
    for phrase, way in sorted(words.items()):
        # In "grew 4 cm less than predicted", only "less" compares.
        ahead = said.quantity_at.get(phrase.end)
        if ahead and any(other > phrase and its is ahead for other, its in amounts.items()):
            continue
        if any(phrase.overlaps(its) for its, _ in misses) or said.negators(phrase, 3):
            continue
        if side := _side(said, phrase):
            yield Comparison(way and way * side, phrase, amounts[phrase])


def _side(said: Reading, phrase: Phrase) -> int | None:
    """1 if the word describes the actual value, −1 if the prediction, and otherwise None."""
    after = said.after(phrase, _REACH)
    is_prepositional = said.starting("above", phrase.start) or said.starting("below", phrase.start)
    than = next((n for n in after.places if said.words[n] in ("than", "then", "compared")), None)
    if than is not None or (is_prepositional and said.words[phrase.start] != "too"):
        other = Phrase(after.start if than is None else than, after.end)
        references, actuals = said.find("reference", other), said.find("actual", other)
        if references or actuals:
            return 1 if references and (not actuals or references[0] < actuals[0]) else -1
    before = said.before(phrase, 2 * _REACH)
    references, actuals = said.find("reference", before), said.find("actual", before)
    if references and (not actuals or actuals[-1] < references[0] or _is_object(said, actuals[-1])):
        is_context = said.find("against", said.before(references[0], 4))
        return 1 if is_context else -1
    is_bound = than is not None or actuals or _amount(said, phrase)
    return 1 if is_bound and not said.find("residual", said.before(phrase, 3)) else None


def _is_object(said: Reading, actual: Phrase) -> bool:
    return said.word(actual.start - 2) in ("for", "of")


def _amount(said: Reading, phrase: Phrase) -> Quantity | None:
    """The amount in "4 points below" and in "below the line by 4 points"."""
    for place in range(phrase.start, max(-1, phrase.start - 5), -1):
        if quantity := said.quantity_at.get(place):
            return None if quantity.is_each else quantity
        if (
            place < phrase.start
            and place not in said.mention_at
            and said.words[place] not in ("of", "or", "so", ")")
        ):
            break
    for place in said.after(phrase, _REACH + 4).places:
        if said.words[place] == "by":
            ahead = (said.quantity_at.get(n) for n in range(place + 1, place + 4))
            if found := next((its for its in ahead if its and its.is_written), None):
                return found
    return None
