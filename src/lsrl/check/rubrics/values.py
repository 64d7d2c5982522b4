"""Whether a stated number is the right one, in whatever unit and rounding it is stated."""

from collections.abc import Iterable, Iterator

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.quantities import Quantity
from lsrl.check.reader.reading import Reading
from lsrl.check.reader.senses import Role
from lsrl.check.reader.tokens import Number
from lsrl.check.rubrics.rules import Attempt, Finding, met, missed, unsure

ROUGH = "The number is close, but it may be rounded too far or slightly wrong."


def agreement(stated: Number, truth: float, slack: float = 0.0) -> bool | None:
    """True for the value or a sensible rounding of it, and None for a near miss.

    >>> [agreement(Number(*stated), 4.55) for stated in [(4.6, 0.1), (5, 1), (5.45, 0.01)]]
    [True, None, False]
    """
    value, place = stated.value, stated.last_place
    error = abs(value - truth)
    share = error / abs(truth) if truth else float(error > 0)
    is_rounded = error <= place / 2 * (1 + 1e-9) + slack
    is_cut_short = error < place and abs(value) < abs(truth)
    has_two_digits = abs(value) >= 10 * place * (1 - 1e-9)
    if error <= slack or share <= 0.001 or (is_cut_short and share <= 0.02):
        return True
    if is_rounded and (has_two_digits or share <= 0.04):
        return True
    return None if (is_rounded and share <= 0.25) or share <= 0.01 else False


def best(verdicts: Iterable[bool | None]) -> bool | None:
    found = set(verdicts)
    return True if True in found else None if None in found else False


def worst(verdicts: Iterable[bool | None]) -> bool | None:
    found = set(verdicts)
    return False if False in found else None if None in found else True


def readings(
    said: Reading, quantity: Quantity, role: Role, *, is_level: bool = False
) -> Iterator[Number]:
    """What a quantity can be worth in a variable's own unit."""
    measure, number = said.names.measures[role], quantity.number
    if measure is None:
        yield number
        return
    scaled = number._replace(
        value=number.value / measure.scale, last_place=number.last_place / measure.scale
    )
    if measure.factor(quantity.units) is None:
        yield from (number, scaled)
    elif measure.scale != 1 and said.has_loose_scale:
        yield number
    for units in (
        [quantity.units] if quantity.units else [its.units for its in said.loose_units[:4]]
    ):
        if factor := measure.factor(units):
            offset = measure.offset(units) if is_level else 0.0
            yield Number(number.value * factor + offset, number.last_place * factor, number.signed)


def size_agreement(
    said: Reading, quantity: Quantity, truth: float, slack: float = 0.0
) -> bool | None:
    """Whether a quantity is this much of y, whatever its sign."""
    return best(
        agreement(number.size, abs(truth), slack) for number in readings(said, quantity, "y")
    )


def verdict_on(is_right: bool | None, *phrases: Phrase) -> Finding:
    if is_right is None:
        return unsure(ROUGH, *phrases)
    return met(*phrases) if is_right else missed(*phrases)


def denial(said: Reading, claim: Phrase) -> Finding | None:
    """Doubt a right number that the answer says is not so, or offers only as a bound."""
    if denied := said.negators(claim, 2) + said.find("denial", said.before(claim)):
        return unsure("The answer seems to deny its own claim.", denied[0], claim)
    if bound := said.ending("bounding", claim.start):
        return unsure("The number is given as a bound, not as the value.", bound, claim)
    return None


def unless_rivaled(attempt: Attempt, finding: Finding, *expected: float) -> Finding:
    """Doubt a right number when the answer also offers one that comes from nowhere."""
    said = attempt.said
    if not finding.met:
        return finding
    if doubt := denial(said, finding.phrases[0]):
        return doubt
    known = (*attempt.asked.background, *expected)
    for quantity in said.numbers:
        is_settled = any(map(quantity.phrase.overlaps, (*finding.phrases, *said.find("date"))))
        if is_settled or (quantity.units and "y" not in quantity.roles and not quantity.is_percent):
            continue
        stated = [quantity.number, *readings(said, quantity, "y"), *readings(said, quantity, "x")]
        sizes = [number.size for number in stated]
        if all(agreement(size, abs(truth)) is False for size in sizes for truth in known):
            why = (
                f"The answer also gives “{said.quote(quantity.phrase)}”, which the model does not."
            )
            return unsure(why, *finding.phrases, quantity.phrase)
    return finding


def unit_finding(said: Reading, quantity: Quantity, role: Role) -> Finding:
    """Whether a quantity is in the variable's unit, said beside it or elsewhere."""
    measure = said.names.measures[role]
    if measure is None or not measure.units:
        return met()
    if quantity.units:
        if quantity.is_percent and measure.dimension == "points":
            return unsure("A percent may or may not be the same as a point here.", quantity.phrase)
        if measure.factor(quantity.units):
            return met(quantity.phrase)
        is_count = measure.is_count and not quantity.is_percent and not quantity.roles
        return (
            unsure("The unit is not one that lsrl knows here.", quantity.phrase)
            if is_count
            else missed(quantity.phrase)
        )
    for phrase, units in said.loose_units:
        # "The points" and "free throw percent" are things, not units.
        is_a_thing = measure.dimension in ("percent", "points") and said.word(
            phrase.start - 1
        ) not in ("in", "(")
        is_its_name = measure.dimension == "points" and phrase.start in said.mention_at
        # The "burglary" of "burglary rate" does not say per what.
        is_half_a_rate = " per " in (measure.dimension or "") and said.word(phrase.end) == "rate"
        if measure.factor(units) and (is_its_name or not is_a_thing) and not is_half_a_rate:
            return met(quantity.phrase, phrase)
    for other in said.quantities:
        if other.role == role or (role in other.roles and abs(other.value) == abs(quantity.value)):
            return met(quantity.phrase, other.phrase)
    if measure.is_count and said.names.name_stems[role][:1] == ("number",) and said.naming(role):
        return met(quantity.phrase, said.naming(role)[0])
    if quantity.noun is not None:
        return unsure(
            f"“{said.words[quantity.noun]}” may be a unit that lsrl does not know.", quantity.phrase
        )
    counted = [its for its in said.mentions_in(said.after(quantity.phrase, 4)) if its.role == role]
    if measure.is_count and counted:
        return unsure("The unit may be in the student's own words.", quantity.phrase)
    return missed(quantity.phrase)
