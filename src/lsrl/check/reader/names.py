"""The words that can mean each of a model's two variables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from lsrl.check.reader.lexicon import Speller, stem, stem_list, stems, words_in
from lsrl.check.reader.numbers import join_numbers
from lsrl.check.reader.tokens import Token, tokenize
from lsrl.check.reader.units import Measure, Stems, Unit, known_units, measure_of, spellings_of
from lsrl.check.vocabulary import entries, load
from lsrl.context import Variable

Role = Literal["x", "y"]
ROLES: tuple[Role, Role] = ("x", "y")
OTHER_ROLE: dict[Role, Role] = {"x": "y", "y": "x"}
VAGUE_DIMENSIONS = ("time", "length", "mass", "money", "volume", "percent", "points")
"""Those whose units do not say what was measured, as "°F" and "mph" do."""
_GENERIC_NAMES = {"x": "explanatory, independent variable", "y": "response, dependent variable"}
_DIRECTIONS = {"names": 0, "also": 0, "up": 1, "down": -1, "zero": 0, "rises": 1}


class Rank(IntEnum):
    """How surely a word means a variable."""

    LETTER = 1
    """The bare letter x or y, which is no name."""
    FAINT = 2
    SYNONYM = 3
    OWN = 4


class Sense(NamedTuple):
    rank: Rank
    direction: int = 0
    """1 for "taller", −1 for "shorter"."""
    is_zero: bool = False
    in_name: bool = False
    is_modifier: bool = False
    """Whether it is the first of several telling words in the name."""


class Concept(NamedTuple):
    words: Mapping[Stems, Sense]
    spelled: tuple[str, ...]
    dimension: str | None
    better: int


@dataclass(frozen=True)
class Names:
    senses: Mapping[Stems, Mapping[Role, Sense]]
    openers: frozenset[str]
    """The first stem of every key of senses."""
    name_stems: Mapping[Role, Stems]
    acronyms: Mapping[str, Role]
    measures: Mapping[Role, Measure | None]
    units: Mapping[Stems, tuple[Unit, ...]]
    """The variables' own units, where the table of units does not have them."""
    numbers: Mapping[float, tuple[str, str]]
    """Each number in a name, with the stems on either side of it."""
    periods: frozenset[str]
    """The "month" of "eggs per month", which is part of a variable and no step in x."""
    better: Mapping[Role, int | None]
    """Which way each variable goes when it improves."""
    own_words: tuple[str, ...]
    unit_words: tuple[str, ...]
    speller: Speller

    def roles_of(self, units: Sequence[Unit]) -> frozenset[Role]:
        """The variables measured in this very unit, or else those that it converts to."""
        measures = [(role, its) for role in ROLES if (its := self.measures[role])]
        exact = frozenset(role for role, its in measures if set(its.units) & set(units))
        return exact or frozenset(role for role, its in measures if its.factor(units))


@lru_cache(maxsize=256)
def names_of(x: Variable, y: Variable) -> Names:
    variables = dict(zip(ROLES, (x, y), strict=True))
    measures = {role: measure_of(its.unit) if its.unit else None for role, its in variables.items()}
    written = [join_numbers(tokenize(its.name)) if its.is_named else [] for its in (x, y)]
    tokens = {role: _with_numbers_as_words(its) for role, its in zip(ROLES, written, strict=True)}
    senses: dict[Stems, dict[Role, Sense]] = {}
    own_words = [token.word for role in ROLES for token in tokens[role]]
    synonyms: list[str] = []
    better: dict[Role, set[int]] = {role: set() for role in ROLES}
    for role, variable in variables.items():
        ranks = _ranks(tokens[role], tokens[OTHER_ROLE[role]])
        for alias in variable.aliases:
            words = [token for token in tokenize(alias) if token.word]
            own_words += [token.word for token in words]
            ranks[tuple(token.stem for token in words)] = Rank.OWN
        telling = [(its.stem,) for its in tokens[role] if ranks.get((its.stem,)) == Rank.OWN]
        found = [
            (key, Sense(rank, in_name=True, is_modifier=key in telling[:-1][:1]))
            for key, rank in ranks.items()
            if key
        ]
        for concept, rank in _concepts_of(ranks, measures[role]):
            synonyms += concept.spelled
            better[role] |= {concept.better} - {0}
            found += [
                (key, Sense(min(rank, its.rank), *its[1:])) for key, its in concept.words.items()
            ]
        found += [(key, Sense(Rank.SYNONYM)) for key in _telling_units(measures, role)]
        generic = Sense(Rank.LETTER if variable.is_named else Rank.OWN)
        found += [(stems(name), generic) for name in (role, *entries(_GENERIC_NAMES[role]))]
        for key, sense in found:
            known = senses.setdefault(key, {}).get(role)
            senses[key][role] = Sense(*map(_stronger, known, sense)) if known else sense
    units = {key: its for m in measures.values() if m for key, its in m.spellings.items()}
    unit_words = [token.word for its in (x, y) for token in tokenize(its.unit or "")]
    return Names(
        senses=senses,
        openers=frozenset(key[0] for key in senses),
        name_stems={role: tuple(token.stem for token in tokens[role]) for role in ROLES},
        acronyms={short: role for role in ROLES for short in _acronyms(tokens[role])},
        measures=measures,
        units=units,
        numbers={
            token.number.value: (_stem_at(name, place - 1), _stem_at(name, place + 1))
            for name in written
            for place, token in enumerate(name)
            if token.number and _is_part_of_name(name, place)
        },
        periods=frozenset(period for its in (x, y) for period in _periods(its)),
        better={role: ways.pop() if len(ways) == 1 else None for role, ways in better.items()},
        unit_words=tuple(unit_words),
        own_words=(*own_words, *unit_words),
        speller=Speller((*own_words, *unit_words, *synonyms)),
    )


def _telling_units(measures: Mapping[Role, Measure | None], role: Role) -> list[Stems]:
    """Units that can stand for their variable, as "calories" can for energy."""
    measure, other = measures[role], measures[OTHER_ROLE[role]]
    if not measure or measure.dimension in (*VAGUE_DIMENSIONS, other and other.dimension):
        return []
    own = [key for key in measure.spellings if len(key) == 1 and key[0] not in stem_list("faint")]
    return own + [key for key in spellings_of(measure.units[:1]) if len("".join(key)) > 2]


def _periods(variable: Variable) -> Iterator[str]:
    words = [token.stem for token in tokenize(f"{variable.name}, {variable.unit or ''}")]
    yield from (word for before, word in pairwise(words) if before in ("per", "/", "a", "each"))
    yield from (
        load("words")["periods"][word]
        for word in variable.name.lower().split()
        if word in load("words")["periods"]
    )


def as_word(token: Token) -> Token:
    word = f"n{token.number.value:.0f}" if token.number else token.word
    return Token(token.start, token.end, word, word)


def _stem_at(name: list[Token], place: int) -> str:
    return name[place].stem if 0 <= place < len(name) else ""


def _is_part_of_name(name: list[Token], place: int) -> bool:
    """False for the numbers of "deaths per 1,000" and "one mile", which answers use as amounts."""
    number, before = name[place].number, _stem_at(name, place - 1)
    is_label = before != "" and before not in stem_list("glue")
    return number is not None and before != "per" and (number.value > 1 or is_label)


def _with_numbers_as_words(name: list[Token]) -> list[Token]:
    return [as_word(its) if _is_part_of_name(name, n) else its for n, its in enumerate(name)]


def _stronger(known: int, new: int) -> int:
    return max(known, new, key=abs)


def _ranks(name: list[Token], other_name: list[Token]) -> dict[Stems, Rank]:
    """How well each word of a name, and each pair of words, tells it from the other variable."""
    words = [token.stem for token in name if token.word.isalnum() or token.word == "%"]
    others = [token.stem for token in other_name]
    content = [word for word in words if word not in stem_list("filler")] or words
    own = [word for word in content if word not in others] or [
        word for word in words if word not in others and word not in stem_list("glue")
    ]
    telling = [word for word in own if word not in stem_list("faint") and len(word) > 1]
    if not telling:
        telling = own if set(content) - set(own) else _without_units(own) or own
    ranks: dict[Stems, Rank] = {(word,): Rank.FAINT for word in content}
    ranks |= {(word,): Rank.OWN for word in telling}
    spoken = [token.stem for token in name]
    other_pairs = set(zip(others, others[1:], strict=False))
    for place, pair in enumerate(zip(spoken, spoken[1:], strict=False)):
        if pair not in other_pairs and not set(pair) & stem_list("glue") - {"up"}:
            is_telling = set(pair) & set(telling) or len(spoken) == 2
            ranks[pair] = Rank.OWN if is_telling else Rank.FAINT
            ranks.setdefault((stem(name[place].word + name[place + 1].word),), ranks[pair])
    if len(spoken) > 1 and spoken != others:
        ranks[tuple(spoken)] = Rank.OWN
    return ranks


def _without_units(words: list[str]) -> list[str]:
    return [word for word in words if (word,) not in known_units()]


def _concepts_of(
    ranks: Mapping[Stems, Rank], measure: Measure | None
) -> Iterator[tuple[Concept, Rank]]:
    by_name, by_dimension = _concepts()
    for key, rank in ranks.items():
        for concept in by_name.get(key, ()):
            yield concept, min(rank, Rank.SYNONYM)
    if measure and measure.is_count:
        for key in measure.spellings:
            yield from ((concept, Rank.FAINT) for concept in by_name.get(key, ()))
    if measure and measure.dimension in by_dimension:
        is_telling = measure.dimension not in VAGUE_DIMENSIONS
        yield by_dimension[measure.dimension], Rank.SYNONYM if is_telling else Rank.FAINT


@cache
def _concepts() -> tuple[dict[Stems, list[Concept]], dict[str | None, Concept]]:
    by_name: dict[Stems, list[Concept]] = {}
    by_dimension: dict[str | None, Concept] = {}
    for row in load("quantities")["quantities"]:
        listed = {field: entries(row.get(field, "")) for field in _DIRECTIONS}
        words = {
            stems(phrase): Sense(
                Rank.FAINT if field == "rises" else Rank.SYNONYM,
                _DIRECTIONS[field],
                field == "zero",
            )
            for field, phrases in listed.items()
            for phrase in phrases
        }
        spelled = tuple(phrase for its in listed.values() for phrase in its if " " not in phrase)
        concept = Concept(words, spelled, row.get("unit"), row.get("better", 0))
        for name in listed["names"]:
            by_name.setdefault(stems(name), []).append(concept)
        if concept.dimension:
            by_dimension[concept.dimension] = concept
    return by_name, by_dimension


def _acronyms(name: list[Token]) -> Iterator[str]:
    initials = "".join(token.word[0] for token in name if token.word not in stem_list("glue"))[:8]
    for start in range(len(initials)):
        for end in range(start + 2, len(initials) + 1):
            if initials[start:end] not in words_in("words", "cues"):
                yield initials[start:end]
