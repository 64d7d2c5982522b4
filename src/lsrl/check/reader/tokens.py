"""Text to tokens: words, numbers and marks, each with its place in the text."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from lsrl.check.reader.lexicon import respellings, stem

NUMBER = "#"
BREAK = ";"

_TOKEN = re.compile(
    r"""
    (?P<number>
        (?: [0-9]{1,3} (?: ,[0-9]{3} )+ (?![0-9]) (?: \.[0-9]+ )?
          | (?<![(\[]) [0-9]+ , [0-9]{1,2} (?![0-9,.]*[0-9])
          | [0-9]+ (?: \.[0-9]+ )?
          | (?<![a-z.]) \.[0-9]+
        )
        (?: e[-+]?[0-9]{1,3} | \ ?[x×*]\ ?10\^\(?-?[0-9]{1,3}\)? )?
    )
    | (?P<word> b/c | w/o | h_?[0oa1]\b | log10 | [a-zβ]{1,2}[0-3](?![0-9a-z]|\.[0-9])
              | [^\W\d_½¼¾²³]+ (?: [\u0300-\u036f]+ [^\W\d_]* )* (?: '[a-z]+ )? )
    | (?P<mark> \^\ ?2 | \^3(?![0-9.]) | \+/- | =/= | [<>!]= | [-=]> | -- | \S | \n )
    """,
    re.VERBOSE,
)
# Every replacement keeps its length, so that places in the text still hold.
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("−–‐‑‒", "-")
    | dict.fromkeys("’‘`´ʼ", "'")
    | dict.fromkeys("º˚", "°")
    | dict.fromkeys("\u00a0\u2009\u202f\r\t", " ")
    | {"İ": "i", "₀": "0", "₁": "1", "₂": "2", "ₐ": "a", "ˆ": "^"}
    | {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
)
_SPELLED_OUT = {
    "b/c": "because",
    "w/o": "without",
    "²": "squared",
    "³": "cubed",
    "^3": "cubed",
    "^2": "squared",
    "^ 2": "squared",
    "^": "hat",
    "½": "half",
    "—": BREAK,
    "--": BREAK,
    "\n": BREAK,
}
_ENDINGS = {"s": "", "ll": " will", "re": " are", "ve": " have", "d": " would"}
_MARKS = frozenset(".,;:()=<>+-*/%$€£¢°℉℃")
_HAT = "\u0302"
_SHORT_FORMS = frozenset({"sq", "vs", "approx", "avg", "pred", "est", "fl", "deg", "std"})


class Number(NamedTuple):
    value: float
    last_place: float
    """What 1 in its last written digit is worth, which shows how it was rounded."""
    signed: bool = False
    scale: float = 1.0
    """The 1,000 of "2 thousand", which value already includes."""

    @property
    def unscaled(self) -> "Number":
        return Number(self.value / self.scale, self.last_place / self.scale, self.signed)

    @property
    def size(self) -> "Number":
        return self._replace(value=abs(self.value))


@dataclass(slots=True)
class Token:
    start: int
    end: int
    word: str
    stem: str
    number: Number | None = None


def tokenize(text: str) -> list[Token]:
    """Split text, and spell out its short forms.

    >>> [token.word for token in tokenize("ŷ doesn't drop 2.5%")]
    ['y', 'hat', 'does', 'not', 'drop', '#', '%']
    """
    folded = text.translate(_LOOK_ALIKES).lower()
    tokens: list[Token] = []
    for match in _TOKEN.finditer(folded):
        start, end = match.span()
        typed = match.group()
        if match.lastgroup == "number":
            tokens.append(Token(start, end, NUMBER, NUMBER, _number(typed)))
            continue
        if typed == "-":
            typed = _dash(folded, start)
        elif typed == "." and tokens and _ends_short_form(folded, tokens[-1], end):
            continue
        tokens.extend(Token(start, end, word, its_stem) for word, its_stem in _read(typed))
    return tokens


@lru_cache(maxsize=20_000)
def _read(typed: str) -> tuple[tuple[str, str], ...]:
    letters = unicodedata.normalize("NFD", typed.replace("_", ""))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    forms = respellings("forms")
    meant = _SPELLED_OUT.get(typed) or forms.get(typed) or forms.get(plain)
    if meant is None:
        base, _, ending = plain.partition("'")
        meant = base + _ENDINGS.get(ending, "") if base[:1].isalpha() or base in _MARKS else ""
    words = meant.split() + ["hat"] * (_HAT in letters)
    return tuple((word, stem(word)) for word in words)


def _number(typed: str) -> Number:
    digits, *power = re.split(r"e| ?[x×*] ?10\^", typed)
    exponent = max(-200, min(200, int(power[0].strip("()")))) if power else 0
    has_decimal_comma = re.fullmatch(r"\d+,\d{1,2}", digits)
    digits = digits.replace(",", "." if has_decimal_comma else "")[:60]
    whole, point, decimals = digits.partition(".")
    place = -len(decimals) if point else len(whole) - len(whole.rstrip("0") or "0")
    return Number(float(digits) * 10.0**exponent, 10.0 ** (place + exponent))


def _dash(text: str, at: int) -> str:
    """Tell a minus from a hyphen, which is dropped, and from a dash between clauses."""
    before, after = text[at - 1 : at], text[at + 1 : at + 2]
    if re.match(r" ?[$€£(]?\.?\d", text[at + 1 : at + 6]):
        return "" if text[max(0, at - 2) : at].isalpha() and at > 1 else "-"
    return "" if before.strip() or after.strip() else BREAK


def _ends_short_form(text: str, last: Token, end: int) -> bool:
    typed = text[last.start : last.end]
    goes_on = re.match(r" ?(?:[,)]|(?:of|per|for|more|less|than|\w+er)\b)", text[end : end + 12])
    is_unit = typed in ("ft", "in", "lb", "lbs", "oz", "min", "hr", "hrs", "sec", "pts", "mi", "yr")
    return typed in _SHORT_FORMS or (is_unit and goes_on is not None)
