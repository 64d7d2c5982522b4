"""Reads a rate: a step in one variable, and the response of the other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from lsrl.check.reader.cues import Phrase, at
from lsrl.check.reader.mentions import Mention
from lsrl.check.reader.moves import Move
from lsrl.check.reader.quantities import Quantity
from lsrl.check.reader.reading import REACH, Reading
from lsrl.check.reader.senses import Role

_MOST_QUANTITIES = 12
_OPENER_REACH = 12
_LINKS = ("of", "in", "on", "to")
_BEFORE_A_LEVEL = ("at", "is", "=", "of", "was", "to", "from", "after")
_STOPS = (",", ".", ";", ":")


@dataclass(frozen=True, slots=True)
class Change:
    step: Quantity | None = None
    response: Quantity | None = None
    step_words: Phrase | None = None
    """The whole phrase of the step: "for each extra hour of study"."""
    step_role: Role | None = None
    response_role: Role | None = None
    step_moves: tuple[Move, ...] = ()
    response_moves: tuple[Move, ...] = ()

    @property
    def is_swapped(self) -> bool:
        return (self.step_role, self.response_role) in (("y", "x"), ("y", None))


def read_change(
    said: Reading,
    moves: Sequence[Move],
    steps: Sequence[Quantity],
    responses: Sequence[Quantity],
    fits: Callable[[Quantity | None, Quantity], bool],
) -> Change:
    """The likeliest pairing of a step and a response. `fits` only settles close calls."""
    moved = {move.quantity.phrase for move in moves if move.quantity}
    weights = {step: _step_weight(said, step, step.phrase in moved) for step in steps}
    likely = [step for step in steps if weights[step]][:_MOST_QUANTITIES]

    def weight(pair: tuple[Quantity | None, Quantity | None]) -> float:
        step, response = pair
        if response is None:
            return weights[step] if step else 0
        together = step and said.sentence(step.phrase) == said.sentence(response.phrase)
        return (
            (weights[step] if step else 0)
            + 1
            + 3 * bool(together)
            + 3 * (response.phrase in moved)
            + 2 * ("y" in response.roles)
            + 2.5 * fits(step, response)
            - 3 * _follows_each(said, response)
        )

    pairs = [
        (step, response)
        for step in (*likely, None)
        for response in (*responses[:_MOST_QUANTITIES], None)
        if step is None or step is not response
    ]
    return _described(said, moves, *max(pairs, key=weight))


def _step_weight(said: Reading, step: Quantity, is_moved: bool) -> float:
    """How much a quantity looks like the step; 0 for one that cannot be."""
    is_foreign = step.units and not step.roles and said.names.measures["x"] is not None
    after_amount = step.phrase.start - 1 in said.quantity_at
    around = Phrase(max(0, step.phrase.start - 3), step.phrase.end + 1)
    is_change = step.is_each or is_moved or said.find("neutral_change", around)
    if is_foreign or not (is_change or (after_amount and not step.is_written)):
        is_one = step.is_one and step.is_written and "x" in step.roles
        return 0.5 * bool(is_one and said.word(step.phrase.start - 1) not in _BEFORE_A_LEVEL)
    if not step.is_written and not step.units and not step.in_plain_units:
        # "Each student" is no step, but "each extra bedroom" is.
        named = said.mention_at.get(step.phrase.end)
        is_added = step.phrase.end - step.phrase.start > 1 or is_moved
        if not is_added and not (named and _is_counted(said, named)):
            return 0
    is_condition = bool(said.find("supposed", said.before(step.phrase, _OPENER_REACH)))
    marks = (_follows_each(said, step) or is_condition, "x" in step.roles, step.is_one)
    measure = said.names.measures["x"]
    is_converted = measure is not None and measure.factor(step.units) not in (
        None,
        1 / measure.scale,
    )
    return 1 + 2.5 * sum(marks) + is_moved - 3.5 * (is_converted and not step.is_written)


def _follows_each(said: Reading, quantity: Quantity) -> bool:
    """As in "each hour" and "each increase in speed of 1 mph"."""
    if quantity.is_each:
        return True
    for place in reversed(said.before(quantity.phrase, 8).places):
        if place in said.quantity_at or said.starting("main_clause", place):
            return False
        if said.starting("each_change", place):
            return True
    return False


def _is_counted(said: Reading, mention: Mention) -> bool:
    """Whether a word is a variable's own unit, as "size" is for "shoe size"."""
    if mention.role is None:
        return False
    measure = said.names.measures[mention.role]
    is_head = (said.tokens[mention.phrase.start].stem,) == said.names.name_stems[mention.role][-1:]
    return (mention.names_it or is_head) and (measure is None or measure.is_count)


def _described(
    said: Reading, moves: Sequence[Move], step: Quantity | None, response: Quantity | None
) -> Change:
    anchor = response or step
    sentence = said.sentence(anchor.phrase) if anchor else said.whole
    step_words, step_role = _step_phrase(said, step, response) if step else (None, None)
    if step and step_words and not sentence.holds(step_words):
        sentence = sentence.through(said.sentence(step.phrase))
    is_swapped = step_role == "y"

    def is_of_step(move: Move) -> bool:
        if move.quantity is not None:
            return move.quantity is step
        if step_words and step_words.holds(move.phrase):
            return move.role != "y" or is_swapped or move.mention is None
        return move.role == ("y" if is_swapped else "x")

    near = [m for m in moves if sentence.holds(m.phrase) and m.quantity in (None, step, response)]
    of_step = [move for move in near if is_of_step(move)]
    of_response = [move for move in near if move not in of_step]
    return Change(
        step=step,
        response=response,
        step_words=step_words,
        step_role=step_role,
        response_role=_response_role(said, response, step_words, sentence),
        step_moves=_closest(of_step, step_words),
        response_moves=_closest(of_response, said.clause(response.phrase) if response else None),
    )


def _closest(moves: list[Move], home: Phrase | None) -> tuple[Move, ...]:
    """The moves that speak for a quantity: its own, then its phrase's, then any."""
    own = [move for move in moves if move.quantity and not move.is_weak]
    near = [move for move in moves if move.quantity or (home and home.holds(move.phrase))]
    chosen = own or near or moves[:1]
    return tuple([move for move in chosen if not move.is_weak] or chosen)


def _step_phrase(
    said: Reading, step: Quantity, response: Quantity | None
) -> tuple[Phrase, Role | None]:
    start = _step_start(said, step, response)
    before = said.mentions_in(Phrase(start, step.phrase.start))
    role = next(filter(None, map(said.subject_role, reversed(before))), None)
    if linked := linked_role(said, step):
        role = linked
    end = step.phrase.end
    limit = min(said.sentence(step.phrase).end, end + REACH)
    while end < limit and said.words[end] not in _STOPS:
        if (response and end == response.phrase.start) or said.starting("main_clause", end):
            break
        mention = said.mention_at.get(end)
        if named := mention and said.subject_role(mention):
            if named != (role or step.role or named):
                break
            role = named
        end += 1
    return Phrase(start, end), role or step.role


def _step_start(said: Reading, step: Quantity, response: Quantity | None) -> int:
    start = step.phrase.start
    if step.is_each:
        return start
    floor = max(said.clause(step.phrase).start, start - _OPENER_REACH)
    follows = response is not None and response.phrase.end <= start
    if response and follows:
        floor = max(floor, response.phrase.end)
    for place in range(start - 1, floor - 1, -1):
        is_amount = said.words[place] == "by" and place > floor
        if said.starting("per", place) or (said.starting("condition", place) and not is_amount):
            return place
        if said.starting("main_clause", place):
            return place + 1
    return start if follows else floor


def linked_role(said: Reading, quantity: Quantity) -> Role | None:
    """The variable in "an hour of study", "3 points higher on the exam" and "2 cm taller"."""
    is_linked = False
    for place in said.after(quantity.phrase, 7).places:
        mention = said.mention_at.get(place)
        if mention and (role := said.subject_role(mention)):
            is_comparative = mention.senses[role].direction and role in (quantity.roles or (role,))
            is_adjacent = place == quantity.phrase.end and quantity.role in (None, role)
            return role if is_linked or is_comparative or is_adjacent else None
        if said.words[place] in _LINKS and not said.starting("typical", place):
            is_linked = True
        elif (
            said.starting("determiner", place)
            and not (is_linked and said.words[place - 1] in _LINKS)
        ) or not (mention or said.starting("in_link", place)):
            return None
    return None


def _response_role(
    said: Reading, response: Quantity | None, step_words: Phrase | None, sentence: Phrase
) -> Role | None:
    if response and (linked := linked_role(said, response)):
        return linked
    anchor = response.phrase if response else at(sentence.end - 1)
    outside = [
        mention
        for mention in said.mentions_in(sentence)
        if said.subject_role(mention) and not (step_words and step_words.overlaps(mention.phrase))
    ]
    subjects = [its for its in outside if said.clause(anchor).holds(its.phrase)] or outside
    roles = {its.role for its in subjects}
    if len(roles) == 1:
        return roles.pop()
    before = [its.role for its in subjects if its.phrase.start < anchor.start]
    return (response.role if response else None) or (before[-1] if before else None)
