"""Finds the phrases of vocabulary/cues.toml.

Each stem is written as one character, so a phrase becomes a short regular expression and the
place of a match is the place of its tokens. Every repeat is bounded: no match can run long.
"""

import re
from functools import cache
from typing import NamedTuple

from lsrl.check.reader.lexicon import stem
from lsrl.check.reader.tokens import BREAK
from lsrl.check.vocabulary import entries, load

PUNCTUATION = (".", ",", BREAK, ":", "(", ")")
VARIABLE = "V"
OTHER = "_"
_FIRST_SYMBOL = 0x100


class Phrase(NamedTuple):
    """Consecutive tokens: tokens[start:end]."""

    start: int
    end: int

    @property
    def places(self) -> range:
        return range(self.start, self.end)

    def overlaps(self, other: "Phrase") -> bool:
        return self.start < other.end and other.start < self.end

    def holds(self, other: "Phrase") -> bool:
        return self.start <= other.start and other.end <= self.end

    def gap(self, other: "Phrase") -> int:
        return max(0, self.start - other.end, other.start - self.end)

    def through(self, other: "Phrase") -> "Phrase":
        return Phrase(min(self.start, other.start), max(self.end, other.end))


def at(place: int) -> Phrase:
    return Phrase(place, place + 1)


@cache
def symbols() -> dict[str, str]:
    """The character for each stem that any cue holds."""
    listed = " ".join(load("cues").values())
    words = re.findall(r"(?<![{\w])[a-z]+|[#=<>+*/%-]", listed)
    table = {its: chr(_FIRST_SYMBOL + n) for n, its in enumerate(sorted({*map(stem, words)}))}
    return table | {mark: mark for mark in PUNCTUATION}


@cache
def cue(name: str) -> re.Pattern[str]:
    return re.compile(_expression(name))


@cache
def _expression(name: str) -> str:
    phrases = [phrase.split() for phrase in entries(load("cues")[name])]
    longer = sorted((items for items in phrases if len(items) > 1), key=len, reverse=True)
    single = "|".join(items[0] for items in phrases if len(items) == 1)
    choices = ["".join(map(_item, items)) for items in longer]
    choices += [_either(single)] if single else []
    return f"(?:{'|'.join(choices)})"


def _item(item: str) -> str:
    marks = re.escape("".join(PUNCTUATION))
    fixed = {
        "~": f"[^{marks}]{{0,3}}?",
        "~~": f"[^{marks}]{{0,10}}?",
        "START": f"(?<![^{marks}])",
    }
    if item in fixed:
        return fixed[item]
    if item[0] == "!":
        return f"(?!{_either(item[1:])})"
    if item[0] == "<" and len(item) > 1:
        return f"(?<!{_either(item[1:])})"
    return _either(item.removesuffix("?")) + "?" * item.endswith("?")


def _either(choices: str) -> str:
    named = {"COMMA": ",", VARIABLE: VARIABLE}
    characters, others = "", []
    for choice in choices.split("|"):
        if choice == "END":
            others.append(f"(?![^{re.escape(''.join(PUNCTUATION))}])")
        elif choice[0] == "{":
            others.append(_expression(choice[1:-1]))
        else:
            characters += named.get(choice) or symbols()[stem(choice)]
    options = others + [f"[{re.escape(characters)}]"] * bool(characters)
    return f"(?:{'|'.join(options)})" if others else options[0]
