"""Reads an equation out of an answer, with what its letters are said to stand for."""

from dataclasses import dataclass

from lsrl.check.reader.cues import Phrase, at
from lsrl.check.reader.reading import Reading
from lsrl.check.reader.senses import Rank, Role
from lsrl.check.reader.tokens import Number

_SIGNS = {"+": 1, "plus": 1, "-": -1, "minus": -1, "add": 1, "subtract": -1}
_TIMES = ("*", "times", "multiplied", "by", "(", "per", "for", "each", "every", "the")
_ENDS = (",", ".", ";", ":", "where", "with", "when", "=", "if", "and", "so", "which", "because")
_NOT_LETTERS = ("a", "i")
_MOST_TOKENS = 16


@dataclass(frozen=True, slots=True)
class Term:
    number: Number
    phrase: Phrase
    variable: Phrase | None
    """What the number multiplies."""


@dataclass(frozen=True, slots=True)
class Formula:
    left: Phrase
    slope: Term
    intercept: Term | None


def find_formulas(said: Reading) -> list[Formula]:
    found = []
    for sign in said.find("equals"):
        terms = _terms(said, sign.end)
        slopes = [term for term in terms if term.variable]
        constants = [term for term in terms if not term.variable]
        is_equation = constants or said.words[sign.start] == "="
        if len(slopes) == 1 and len(constants) <= 1 and is_equation:
            found.append(Formula(_left(said, sign), slopes[0], next(iter(constants), None)))
    return [its for its in found if its.intercept] or found or _as_a_recipe(said)


def _as_a_recipe(said: Reading) -> list[Formula]:
    """As in "to get the predicted score, start at 57 and add 3.4 times the hours"."""
    for quantity in said.numbers[:2]:
        start = quantity.phrase.start
        terms = _terms(said, start)
        slopes = [term for term in terms if term.variable]
        if (
            len(terms) == 2
            and len(slopes) == 1
            and said.find("recipe", said.sentence(quantity.phrase))
        ):
            terms.remove(slopes[0])
            return [
                Formula(Phrase(said.sentence(quantity.phrase).start, start), slopes[0], terms[0])
            ]
    return []


def _left(said: Reading, sign: Phrase) -> Phrase:
    start = said.before(sign, _MOST_TOKENS).start
    for place in range(sign.start - 1, start - 1, -1):
        if said.words[place] in ("=", "is", "be"):
            start = place + 1
            break
    return Phrase(start, sign.start)


def _terms(said: Reading, place: int) -> list[Term]:
    terms: list[Term] = []
    while len(terms) < 3:
        start, sign = place, 1
        while said.word(place) in (*_SIGNS, "(", "$", "about", "and", "then") and place < start + 4:
            sign, place = sign * _SIGNS.get(said.word(place), 1), place + 1
        number = said.tokens[place].number if place < len(said.tokens) else None
        has_sign = any(word in _SIGNS for word in said.words[start:place])
        if number is None or (terms and not (has_sign or number.signed)):
            break
        variable, end = _multiplied(said, place + 1)
        terms.append(Term(number._replace(value=sign * number.value), Phrase(start, end), variable))
        place = end
    return terms


def _multiplied(said: Reading, start: int) -> tuple[Phrase | None, int]:
    """What follows a coefficient, and where its term ends."""
    if said.word(start) == ")":
        start += 1
    end, depth = start, 0
    while end < min(len(said.words), start + _MOST_TOKENS):
        word, number = said.words[end], said.tokens[end].number
        is_next_term = word in _SIGNS or (number is not None and end not in said.mention_at)
        if word == "." or (
            not depth and (is_next_term or (word in _ENDS and end not in said.mention_at))
        ):
            break
        depth += (word == "(") - (word == ")")
        end += 1
        is_letter = is_a_letter(said, end - 1)
        if depth < 0 or (not depth and (word == ")" or (is_letter and end - start <= 2))):
            break
    named = [n for n in range(start, end) if said.words[n] not in (*_TIMES, ")")]
    is_only_a_unit = start in said.units and said.units[start].phrase.end == end
    if not named or (
        is_only_a_unit and "x" not in said.quantity_at[start - 1].roles
        if start - 1 in said.quantity_at
        else False
    ):
        return None, end
    return Phrase(named[0], named[-1] + 1), end


def is_a_letter(said: Reading, place: int) -> bool:
    word = said.word(place)
    return len(word) == 1 and word.isalpha()


def letter_of(said: Reading, side: Phrase) -> str | None:
    letters = [said.words[n] for n in side.places if is_a_letter(said, n)]
    return next(
        (its for its in reversed(letters) if its not in _NOT_LETTERS or len(letters) == 1), None
    )


def definition(said: Reading, side: Phrase, formulas: list[Formula]) -> Phrase | None:
    """The words that say what one side of the equation is: itself, or its letter's definition."""
    if any(its.rank > Rank.LETTER for its in said.mentions_in(side)):
        return side
    letter = letter_of(said, side)
    if letter is None:
        return (
            side if said.unknown_words(side) or any(n in said.units for n in side.places) else None
        )
    used = {
        n
        for its in formulas
        for n in its.left.through(its.slope.phrase).places
        if n >= its.left.end - 3
    }
    places = [n for n, word in enumerate(said.words) if word == letter and n not in used]
    candidates = [found for place in places[:6] if (found := _defined_at(said, place))]
    named = [its for its in candidates if role_of(said, its)]
    return next(iter(named or candidates), None)


def _defined_at(said: Reading, place: int) -> Phrase | None:
    after = place + 1
    while said.word(after) in ("hat", "value", "variable"):
        after += 1
    if said.word(after) != ")" and (
        (verb := said.starting("defines", after)) or after in said.mention_at
    ):
        end = verb.end if verb else after
        while end < min(len(said.words), after + _MOST_TOKENS) and not _ends_definition(said, end):
            end += 1
        return Phrase(place, end)
    if said.word(place - 1) in ("(", "is", "=", "as", "be", "being"):
        return Phrase(said.before(at(place), 8).start, after)
    return None


def _ends_definition(said: Reading, place: int) -> bool:
    starts_another = is_a_letter(said, place) and (
        said.word(place + 1) in ("hat", "=", "is") and said.word(place - 1) not in ("°", "in")
    )
    return said.words[place] in (",", ".", ";", "and", "for", "from", "based") or starts_another


def role_of(said: Reading, words: Phrase) -> Role | None:
    named = [its for its in said.mentions_in(words) if its.role and its.rank > Rank.LETTER]
    return max(named, key=lambda its: its.names_it).role if named else None
