"""Finds each rise and fall that an answer speaks of, and what it is that rises or falls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.mentions import Mention
from lsrl.check.reader.quantities import Quantity
from lsrl.check.reader.reading import Reading
from lsrl.check.reader.senses import Role

_SIGNS = {"up": 1, "down": -1, "more": 1, "better": 1, "worse": -1}
_LOOK_AHEAD = 10


@dataclass(frozen=True, slots=True)
class Move:
    phrase: Phrase
    cue: str | None
    """None for a word such as "taller", which has a direction only for some variables."""
    mention: Mention | None
    role: Role | None = None
    quantity: Quantity | None = None
    """The amount of the change."""

    @property
    def is_weak(self) -> bool:
        """Whether it yields to another, as "more" does in "drops 2 more"."""
        return self.cue == "more" and self.mention is None

    def sign(self, said: Reading, role: Role) -> int | None:
        """Which way it takes a variable; None if that cannot be told."""
        sense = self.mention.senses.get(role) if self.mention else None
        if sense and sense.direction:
            return sense.direction
        if self.cue in ("better", "worse"):
            good = said.names.better[role]
            return good and good * _SIGNS[self.cue]
        return _SIGNS.get(self.cue or "")


class Trend(NamedTuple):
    """A claim that y rises (1) or falls (−1) as x rises."""

    sign: int
    phrases: tuple[Phrase, ...]


def find_moves(said: Reading) -> list[Move]:
    found: dict[int, Move] = {}
    paces = {place for phrase in said.find("pace") for place in phrase.places[1:]}
    for mention in said.mentions:
        has_direction = any(sense.direction for sense in mention.senses.values())
        if has_direction and mention.phrase.start not in paces:
            cue = next((name for name in _SIGNS if said.starting(name, mention.phrase.start)), None)
            found[mention.phrase.start] = Move(mention.phrase, cue, mention)
    taken = {place for move in found.values() for place in move.phrase.places}
    taken |= paces | {place for phrase in said.find("not_a_move") for place in phrase.places}
    for cue in _SIGNS:
        for phrase in said.find(cue):
            if taken.isdisjoint(phrase.places):
                found.setdefault(phrase.start, Move(phrase, cue, None))
    return [_attached(said, found[place], found) for place in sorted(found)]


def _attached(said: Reading, move: Move, moves: dict[int, Move]) -> Move:
    own = said.subject_role(move.mention) if move.mention else None
    quantity = _amount(said, move.phrase, own, moves)
    measured = quantity.role if quantity else None
    if move.cue and (measured or said.starting("copula", move.phrase.start - 1)):
        own = None  # "Bigger" names size in "bigger houses", but not in "the price gets bigger".
    modified = _object(said, move, moves)
    if move.mention and modified in move.mention.senses and move.phrase.end in said.mention_at:
        own = modified
    role = own or modified or measured or _subject(said, move.phrase)
    return Move(move.phrase, move.cue, move.mention, role, quantity)


def _amount(
    said: Reading, phrase: Phrase, own: Role | None, moves: dict[int, Move]
) -> Quantity | None:
    if inside := said.quantity_at.get(phrase.start):
        return inside
    ahead, behind = _amount_ahead(said, phrase, moves), _amount_behind(said, phrase)
    if ahead and behind and own:
        return ahead if ahead.role == own and behind.role != own else behind
    if ahead and behind and said.word(phrase.start) in ("more", "less", "fewer", "higher", "lower"):
        return behind
    return ahead or behind


def _amount_ahead(said: Reading, phrase: Phrase, moves: dict[int, Move]) -> Quantity | None:
    """The amount in "rises 3", "a rise of about 3" and "raises the score by 3"."""
    place, is_linked = phrase.end, True
    while place < phrase.end + _LOOK_AHEAD:
        if quantity := said.quantity_at.get(place):
            return quantity if is_linked and not quantity.is_each else None
        if said.word(place) in ("by", "of"):
            place, is_linked = place + 1, True
        elif aside := said.starting("aside", place):
            place = aside.end
        elif place in moves and not moves[place].is_weak and said.word(place) not in ("up", "down"):
            return None
        elif said.starting("before_amount", place) or place in moves:
            place += 1
        elif (
            said.starting("in_object", place) or place in said.mention_at or said.is_unknown(place)
        ):
            place, is_linked = place + 1, False
        else:
            return None
    return None


def _amount_behind(said: Reading, phrase: Phrase) -> Quantity | None:
    """The amount in "3 points higher", "a $5 price drop" and "2 hours of sleep less"."""
    for place in range(phrase.start - 1, max(-1, phrase.start - 6), -1):
        if quantity := said.quantity_at.get(place):
            passed = said.words[place + 1 : phrase.start]
            is_verb = said.word(phrase.start).endswith("s") and said.word(phrase.start) != "less"
            return None if passed and (is_verb or quantity.is_each) else quantity
        is_passed = said.word(place) in ("of", "or", "so") or said.starting("hedge", place)
        if not (is_passed or place in said.mention_at):
            return None
    return None


def _object(said: Reading, move: Move, moves: dict[int, Move]) -> Role | None:
    """The variable in "more sleep", "a rise in the price" and "lowers the price by"."""
    is_participle = said.word(move.phrase.start).endswith(("creased", "creasing"))
    is_modifier = bool(
        move.mention or is_participle or said.starting("modifier", move.phrase.start)
    )
    is_linked = is_modifier or said.word(move.phrase.end) in ("in", "of")
    for place in said.after(move.phrase, 6).places:
        mention = said.mention_at.get(place)
        if mention and (role := said.subject_role(mention)):
            ahead = said.after(mention.phrase, 3).places
            is_object = any(said.words[n] == "by" for n in ahead) and moves.keys().isdisjoint(ahead)
            return role if is_linked or is_object else None
        if is_linked and place in said.units and (role := said.role_of_unit(place)):
            return role
        if not (mention or said.starting("in_object", place) or said.word(place) == "of"):
            return None
        # "The higher the price" has an object; "gets higher the price drops" has none.
        if is_modifier and said.starting("determiner", place):
            is_linked = is_linked and said.word(move.phrase.start - 1) == "the"
    return None


def _subject(said: Reading, phrase: Phrase) -> Role | None:
    mentions = reversed(said.mentions_in(said.before(phrase, 12)))
    return next(filter(None, map(said.subject_role, mentions)), None)


def sign_of(said: Reading, moves: Sequence[Move], role: Role) -> int | None:
    """The one way that these moves go; None if they conflict or cannot be read."""
    signs = {move.sign(said, role) for move in moves}
    return signs.pop() if len(signs) == 1 else None


def find_trends(said: Reading, moves: list[Move]) -> Iterator[Trend]:
    """Claims such as "older cars cost less", made of a move in each variable."""
    unpaired: list[Move] = []
    for move in moves:
        if move.role is None or said.negators(move.phrase, 4):
            continue
        if unpaired and unpaired[-1].role == move.role and move.is_weak:
            continue
        unpaired.append(move)
    is_used = False
    for first, second in pairwise(unpaired):
        together = said.sentence(first.phrase) == said.sentence(second.phrase)
        if is_used or first.role == second.role or not together:
            is_used = False
            continue
        is_used = True
        signs = [move.sign(said, move.role) for move in (first, second) if move.role]
        if signs[0] and signs[1] and not said.negators(first.phrase):
            yield Trend(signs[0] * signs[1], (first.phrase, second.phrase))
