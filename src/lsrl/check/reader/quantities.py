"""Binds each number to its unit, and finds the steps that have no number: "per hour"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.lexicon import stems
from lsrl.check.reader.mentions import Mention
from lsrl.check.reader.names import Names
from lsrl.check.reader.numbers import CURRENCIES, HALF, number_words
from lsrl.check.reader.senses import Role
from lsrl.check.reader.spelling import general_stems
from lsrl.check.reader.tokens import Number, Token
from lsrl.check.reader.units import Unit, known_units, longest_unit, unit_openers

_ONE = Number(1.0, 1.0)
_EACH = frozenset(stems("each every per /"))
_ARTICLES = frozenset(stems("a an another"))
_ADDED = frozenset(stems("more additional extra added fewer less further"))
_BEFORE_UNIT = _ADDED | frozenset(
    stems("whole full single new of a an total ish daily weekly monthly predicted expected")
)
_RANGE_JOINERS = (["to"], ["and"], ["-"], ["through"])
_MOST_SKIPPED = 4


class UnitWords(NamedTuple):
    phrase: Phrase
    units: tuple[Unit, ...]


@dataclass(frozen=True, slots=True)
class Quantity:
    phrase: Phrase
    number: Number
    units: tuple[Unit, ...] = ()
    roles: frozenset[Role] = frozenset()
    """The variables that its unit fits."""
    is_written: bool = True
    """False for the 1 that "each hour" and "an hour" imply."""
    is_each: bool = False
    """Whether "each", "every" or "per" introduces it."""
    in_plain_units: bool = False
    """As in "one unit"."""
    noun: int | None = None
    """The place of an unknown word that stands where a unit would."""

    @property
    def value(self) -> float:
        return self.number.value

    @property
    def role(self) -> Role | None:
        return next(iter(self.roles)) if len(self.roles) == 1 else None

    @property
    def is_one(self) -> bool:
        """Whether it is 1, or 1 thousand or the like."""
        return self.value == self.number.scale

    @property
    def is_percent(self) -> bool:
        return [unit.dimension for unit in self.units] == ["percent"]


def find_units(tokens: Sequence[Token], names: Names) -> dict[int, UnitWords]:
    words = [token.stem for token in tokens]
    openers = unit_openers() | {spelling[0] for spelling in names.units}
    found: dict[int, UnitWords] = {}
    end = 0
    for place, word in enumerate(words):
        if place < end or word not in openers:
            continue
        units, length = longest_unit(words, place, known_units())
        own_units, own_length = longest_unit(words, place, names.units)
        if own_length >= length:
            units, length = own_units, own_length
        if units and (length > 1 or _is_unit_here(tokens, place, units, names)):
            end = place + length
            found[place] = UnitWords(Phrase(place, end), units)
    return found


def _is_unit_here(tokens: Sequence[Token], place: int, units: Sequence[Unit], names: Names) -> bool:
    """Rule out the "in" of "3 in the score" and the s of "s = 4"."""
    word = tokens[place].word
    if word != "in" and not (len(word) == 1 and word.isalpha()):
        return True
    before = tokens[place - 1].word if place else ""
    after = tokens[place + 1].stem if place + 1 < len(tokens) else "."
    fits = any(measure and measure.factor(units) for measure in names.measures.values())
    if word != "in":
        return fits and after != "="
    is_inch = before in ("#", "per", "/", "(") and after not in ("the", "a", "their", "its")
    own = any(m and m.factor(units) == 1 for m in names.measures.values())
    return is_inch and fits and (own or not after.isalpha())


class Binder:
    def __init__(
        self,
        tokens: Sequence[Token],
        units: Mapping[int, UnitWords],
        mentions: Mapping[int, Mention],
        names: Names,
    ) -> None:
        self._tokens, self._units, self._mentions, self._names = tokens, units, mentions, names
        self._words = [token.stem for token in tokens] + ["."] * (2 * _MOST_SKIPPED)

    def quantities(self) -> list[Quantity]:
        found: list[Quantity] = []
        end = 0
        for place, token in enumerate(self._tokens):
            if place < end:
                continue
            if (
                quantity := self._written(place, token.number)
                if token.number
                else self._implied(place)
            ):
                found.append(quantity)
                end = quantity.phrase.end
                self._join_last_two(found)
            elif place in self._units:
                end = self._units[place].phrase.end
        return found

    def _written(self, place: int, number: Number) -> Quantity | None:
        quantity = self._with_unit(Quantity(Phrase(place, place + 1), number))
        if place and self._tokens[place - 1].word in CURRENCIES:
            units = self._units[place - 1].units
            end = quantity.phrase.end if quantity.units == units else place + 1
            quantity = Quantity(Phrase(place - 1, end), number, units, self._names.roles_of(units))
        if number.scale > 1 and not quantity.units:
            measures = self._names.measures.items()
            roles = (role for role, its in measures if its and its.scale == number.scale)
            quantity = replace(quantity, roles=frozenset(roles))
        is_each = self._is_each(quantity.phrase.start)
        is_of_unit = any(its and its.per == number.value for its in self._names.measures.values())
        if is_each and is_of_unit and quantity.role != "x":
            return None
        return replace(quantity, is_each=is_each)

    def _is_each(self, place: int) -> bool:
        before = self._words[max(0, place - 3) : place]
        while before and before[-1] in _ADDED:
            before.pop()
        return bool(before) and before[-1] in _EACH

    def _implied(self, place: int) -> Quantity | None:
        word = self._words[place]
        if word not in _EACH and word not in _ARTICLES:
            return None
        bare = Quantity(Phrase(place, place + 1), _ONE, is_written=False, is_each=word in _EACH)
        quantity = self._with_unit(bare)
        end = quantity.phrase.end
        if self._tokens[end - 1].word in CURRENCIES and self._words[end] == "#":
            return None
        if self._words[place + 1] in self._names.periods and not self._is_unit_of_x(quantity):
            return None
        if quantity.units or quantity.in_plain_units:
            return quantity
        end = place + 1
        while self._words[end] in _ADDED:
            end += 1
        is_added = end > place + 1 or self._tokens[place].word == "another"
        names_a_thing = end in self._mentions or quantity.noun is not None
        if names_a_thing and (is_added or bare.is_each):
            return replace(quantity, phrase=Phrase(place, end))
        return None

    def _is_unit_of_x(self, quantity: Quantity) -> bool:
        measure = self._names.measures["x"]
        return measure is not None and measure.factor(quantity.units) == 1

    def _with_unit(self, quantity: Quantity) -> Quantity:
        """Look past the likes of "more" and "exam" for a unit."""
        start, first = quantity.phrase
        scale, noun, counted = 1.0, None, None
        for place in range(first, first + _MOST_SKIPPED):
            word, mention = self._words[place], self._mentions.get(place)
            if place in self._units:
                phrase, units = self._units[place]
                if not self._names.roles_of(units) and self._is_own_unit(phrase.end):
                    continue
                if counted is None or counted.roles & self._names.roles_of(units):
                    number = quantity.number._replace(
                        value=quantity.value * scale, scale=quantity.number.scale * scale
                    )
                    return replace(
                        quantity,
                        phrase=Phrase(start, self._past_period(phrase.end)),
                        number=number,
                        units=units,
                        roles=self._names.roles_of(units),
                    )
                break
            if word == "unit":
                return replace(quantity, phrase=Phrase(start, place + 1), in_plain_units=True)
            if mention and not any(sense.direction for sense in mention.senses.values()):
                counted = counted or self._counted(quantity, mention)
            elif word in number_words("scales") and not quantity.is_written:
                scale *= number_words("scales")[word]
            elif word.isalpha() and word not in general_stems() and not mention:
                noun = place if noun is None else noun
            elif word not in _BEFORE_UNIT or counted or noun or self._ends_search(quantity, place):
                break
        return counted or replace(quantity, noun=noun)

    def _is_own_unit(self, place: int) -> bool:
        return place in self._units and bool(self._names.roles_of(self._units[place].units))

    def _past_period(self, place: int) -> int:
        """Skip the "an hour" of "a dollar an hour", where that is how a variable is measured."""
        is_period = (
            self._words[place] in _EACH | _ARTICLES
            and self._words[place + 1] in self._names.periods
        )
        return place + 2 if is_period and self._implied(place) is None else place

    def _ends_search(self, quantity: Quantity, place: int) -> bool:
        """Let "of" and "a" lead on to a unit in "half an hour" and "a third of a point" alone."""
        if self._words[place] not in ("of", "a", "an"):
            return False
        is_fraction = quantity.is_written and 0 < abs(quantity.value) < 1
        is_half = quantity.number == HALF
        return not (is_half or (is_fraction and "of" in self._words[place - 1 : place + 1]))

    def _counted(self, quantity: Quantity, mention: Mention) -> Quantity | None:
        """Take "12 more customers" as 12 of a variable that counts visitors."""
        measure = self._names.measures[mention.role] if mention.role else None
        if measure is None or not measure.is_count or not measure.units:
            return None
        phrase = quantity.phrase.through(mention.phrase)
        return replace(
            quantity, phrase=phrase, units=measure.units, roles=self._names.roles_of(measure.units)
        )

    def _join_last_two(self, found: list[Quantity]) -> None:
        """Add up "7 hours 52 minutes", and share the unit in "1.3 to 5.5 points"."""
        if len(found) < 2 or not found[-1].is_written:
            return
        first, second = found[-2:]
        between = self._words[first.phrase.end : second.phrase.start]
        if first.units and second.units and between in ([], ["and"]):
            big, small = first.units[0], second.units[0]
            is_whole = first.value.is_integer() and 0 < second.value * small.size < big.size
            if big.dimension == small.dimension and big.size > small.size and is_whole:
                total = first.value * big.size / small.size + second.value
                number = second.number._replace(value=total)
                phrase = first.phrase.through(second.phrase)
                roles = first.roles | second.roles
                found[-2:] = [replace(second, phrase=phrase, number=number, roles=roles)]
        elif (
            first.units
            and not second.units
            and between == ["("]
            and abs(second.value - first.value) < abs(first.value) / 4
        ):
            number = second.number
            found[-2:] = [
                replace(
                    first,
                    phrase=first.phrase.through(second.phrase),
                    number=number,
                    is_written=True,
                )
            ]
        elif first.is_written and between in _RANGE_JOINERS:
            found[-2] = _as_start_of_range(first, second)


def _as_start_of_range(first: Quantity, second: Quantity) -> Quantity:
    number, scale = first.number, second.number.scale
    if number.scale == 1 and abs(number.value) < 100 * abs(second.value) / scale:
        number = Number(number.value * scale, number.last_place * scale, number.signed, scale)
    if first.units:
        return replace(first, number=number)
    return replace(first, number=number, units=second.units, roles=second.roles)
