"""Joins the tokens of one number: its sign, its words, its fraction and its scale."""

from functools import cache

from lsrl.check.reader.lexicon import stem
from lsrl.check.reader.tokens import NUMBER, Number, Token
from lsrl.check.vocabulary import load

CURRENCIES = ("$", "€", "£")
HALF = Number(0.5, 0.1)
_MINUS = ("-", "negative", "minus")
_LONGEST = 14
_NOT_A_COUNT_AFTER = ("no", "this", "that", "the", "which", "any", "some")
_NOT_A_COUNT_BEFORE = ("that", "who", "with", "we", "is", "was", "predicted", "would", "can", "of")

Found = tuple[Number, int]


@cache
def number_words(table: str) -> dict[str, float]:
    return {stem(word): float(value) for word, value in load("words")[table].items()}


@cache
def _openers() -> frozenset[str]:
    return frozenset({NUMBER, "a", "half", "point", *number_words("numbers")})


def join_numbers(tokens: list[Token]) -> list[Token]:
    """Replace each run of tokens that spells a number with a single token.

    >>> from lsrl.check.reader.tokens import tokenize
    >>> said = join_numbers(tokenize("negative four and a half, or 1.2 million"))
    >>> [token.number.value for token in said if token.number]
    [-4.5, 1200000.0]
    """
    joined: list[Token] = []
    at = 0
    openers = _openers()
    while at < len(tokens):
        token = tokens[at]
        found = _number(tokens[at : at + _LONGEST]) if token.stem in openers else None
        if _is_reciprocal(tokens[at : at + 3]):
            joined.append(Token(token.start, tokens[at + 1].end, "reciprocal", stem("reciprocal")))
            at += 2
            continue
        if found is None or _is_pronoun(tokens, at, found[1]):
            joined.append(token)
            at += 1
            continue
        number, length = found
        at += length
        joined.append(Token(token.start, tokens[at - 1].end, NUMBER, NUMBER, number))
        _take_sign(joined)
    return joined


def _number(tokens: list[Token]) -> Found | None:
    words = [token.stem for token in tokens] + [""] * 5
    first = tokens[0].number
    found = (first, 1) if first else _in_words(words)
    if found is None:
        return None
    number, at = found
    value, place, scale = number.value, number.last_place, 1.0
    fractions, scales = number_words("fractions"), number_words("scales")
    if words[at] in fractions and not first:
        value, place, at = value / fractions[words[at]], 0.1 / fractions[words[at]], at + 1
    elif words[at] == "and" and (part := _fraction(words[at + 1 :])):
        value, place, at = value + part, 0.1, at + 3
    elif below := _denominator(tokens[at : at + 2], value):
        value, place, at = value / below, 0.1 / below, at + 2
    if words[0] == "half" and words[1] == "a" and words[2] in scales:
        at += 1
    while words[at] in scales or _is_millions(tokens, at):
        scale, at = scale * scales.get(words[at], 1e6), at + 1
    return (Number(value * scale, place * scale, scale=scale), at) if words[:at] != ["a"] else None


def _denominator(tokens: list[Token], above: float) -> float | None:
    """The 4 of "3/4"."""
    below = tokens[1].number if len(tokens) == 2 and tokens[0].word == "/" else None
    return below.value if below and above.is_integer() and above < below.value <= 10 else None


def _is_reciprocal(tokens: list[Token]) -> bool:
    first = tokens[0].number
    if first is None or first.value != 1 or len(tokens) < 3:
        return False
    return tokens[1].word == "/" and tokens[2].word in ("(", "x", "y")


def _is_millions(tokens: list[Token], at: int) -> bool:
    return at + 1 < len(tokens) and (tokens[at].word, tokens[at + 1].stem) == ("m", "dollar")


def _fraction(words: list[str]) -> float | None:
    above = 1.0 if words[0] == "a" else number_words("numbers").get(words[0])
    below = number_words("fractions").get(words[1])
    return above / below if above and below else None


def _in_words(words: list[str]) -> Found | None:
    small, scales = number_words("numbers"), number_words("scales")
    if words[0] == "half":
        return HALF, 1
    total, group, at = 0.0, 0.0, 0
    if words[0] == "a":
        group, at = 1.0, 1
    while at < len(words) - 5:
        word, after = words[at], words[at + 1]
        if word in small and _has_room(group, small[word], at):
            group += small[word]
        elif word == stem("hundred"):
            group *= 100
        elif word in scales and (after in small or after == "and"):
            total, group = total + group * scales[word], 0.0
        elif not (word == "and" and words[at - 1] in scales and after in small):
            break
        at += 1
    value, place = total + group, 1.0
    while value and value % (place * 10) == 0:
        place *= 10
    if words[at] == "point" and words[at + 1] in small and words[0] != "a":
        digits = ""
        at += 1
        while words[at] in small or words[at] == "oh":
            digit = f"{small.get(words[at], 0):.0f}"
            digits = (digits[:-1] if small.get(words[at - 1], 0) >= 20 else digits) + digit
            at += 1
        value, place = value + float(f"0.{digits}"), 10.0 ** -len(digits)
    return (Number(value, place), at) if at else None


def _has_room(group: float, addend: float, at: int) -> bool:
    """Whether a word continues a number, as in "twenty five" but not "five twenty"."""
    return at == 0 or group % 100 == 0 or (group % 10 == 0 and group % 100 >= 20 and addend < 10)


def _is_pronoun(tokens: list[Token], at: int, length: int) -> bool:
    """Whether "one" stands for a thing, as in "the predicted one"."""
    if tokens[at].stem != "one" or length > 1:
        return False
    before = tokens[at - 1].word if at else ""
    after = tokens[at + 1].word if at + 1 < len(tokens) else "."
    if tokens[at].word == "ones" or before in ("predicted", "actual", "real", "expected", "no"):
        return True
    stands_alone = after in _NOT_A_COUNT_BEFORE or not after.isalpha()
    return stands_alone and (before in _NOT_A_COUNT_AFTER or before == "than")


def _take_sign(tokens: list[Token]) -> None:
    """Fold a minus into the number that ends the tokens, unless it subtracts or marks a range."""
    last = tokens[-1]
    at = len(tokens) - (3 if len(tokens) > 2 and tokens[-2].word in CURRENCIES else 2)
    if at < 0 or last.number is None or tokens[at].word not in _MINUS:
        return
    sign, before = tokens[at], tokens[at - 1] if at else None
    if before is not None and sign.word != "negative":
        is_spaced = tokens[at + 1].start > sign.end
        follows_term = before.number or before.word in (")", "x", "%", "or")
        leans_on_number = sign.word == "-" and before.end < sign.start and not is_spaced
        if follows_term and not (leans_on_number and not before.number):
            return
        if sign.word == "-" and is_spaced and before.word.isalpha() and before.word != "is":
            return
    last.number = last.number._replace(value=-last.number.value, signed=True)
    tokens[at + 1].start = sign.start
    del tokens[at]
