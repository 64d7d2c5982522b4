"""The words that can mean each of a model's two variables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from lsrl.check.reader.lexicon import Speller, stem, stem_list, stems, words_in
from lsrl.check.reader.numbers import join_numbers
from lsrl.check.reader.senses import (
    OTHER_ROLE,
    ROLES,
    VAGUE_DIMENSIONS,
    Concept,
    Rank,
    Role,
    Sense,
    concepts_of,
    is_quantity,
)
from lsrl.check.reader.tokens import Token, tokenize
from lsrl.check.reader.units import Measure, Stems, Unit, known_units, measure_of, spellings_of
from lsrl.check.vocabulary import entries, load
from lsrl.context import Variable

_GENERIC_NAMES = {
    "x": "x, explanatory, independent variable",
    "y": "y, response, dependent variable",
}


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
    variables: dict[Role, Variable] = {"x": x, "y": y}
    measures = {role: measure_of(its.unit) if its.unit else None for role, its in variables.items()}
    written = {
        role: join_numbers(tokenize(its.name)) if its.is_named else []
        for role, its in variables.items()
    }
    tokens = {role: _with_numbers_as_words(name) for role, name in written.items()}
    ranks = {
        role: _ranks(tokens[role], tokens[OTHER_ROLE[role]]) | _aliases(its)
        for role, its in variables.items()
    }
    concepts = {role: list(concepts_of(ranks[role], measures[role])) for role in ROLES}
    senses: dict[Stems, dict[Role, Sense]] = {}
    for role, variable in variables.items():
        generic = Sense(Rank.LETTER if variable.is_named else Rank.OWN)
        for key, sense in (
            *_senses_in_name(tokens[role], ranks[role]),
            *_senses_of_synonyms(concepts[role]),
            *((key, Sense(Rank.SYNONYM)) for key in _telling_units(measures, role)),
            *((stems(name), generic) for name in entries(_GENERIC_NAMES[role])),
        ):
            known = senses.setdefault(key, {})
            known[role] = known[role].merged(sense) if role in known else sense
    unit_words = _words(x.unit or "", y.unit or "")
    own_words = (*_words(x.name, y.name, *x.aliases, *y.aliases), *unit_words)
    synonyms = [word for found in concepts.values() for its, _ in found for word in its.spelled]
    return Names(
        senses=senses,
        openers=frozenset(key[0] for key in senses),
        name_stems={role: tuple(token.stem for token in tokens[role]) for role in ROLES},
        acronyms={short: role for role in ROLES for short in _acronyms(tokens[role])},
        measures=measures,
        units={
            key: units for its in measures.values() if its for key, units in its.spellings.items()
        },
        numbers=dict(number for name in written.values() for number in _numbers(name)),
        periods=frozenset((*_periods(x), *_periods(y))),
        better={role: _better_way(concepts[role]) for role in ROLES},
        own_words=own_words,
        unit_words=unit_words,
        speller=Speller((*own_words, *synonyms)),
    )


def _words(*texts: str) -> tuple[str, ...]:
    return tuple(token.word for text in texts for token in tokenize(text))


def _aliases(variable: Variable) -> dict[Stems, Rank]:
    spelled = (tuple(token.stem for token in tokenize(alias)) for alias in variable.aliases)
    return dict.fromkeys(filter(None, spelled), Rank.OWN)


def _senses_in_name(
    name: list[Token], ranks: Mapping[Stems, Rank]
) -> Iterator[tuple[Stems, Sense]]:
    telling = [(token.stem,) for token in name if ranks.get((token.stem,)) == Rank.OWN]
    for key, rank in ranks.items():
        yield key, Sense(rank, in_name=True, is_modifier=len(telling) > 1 and key == telling[0])


def _senses_of_synonyms(concepts: list[tuple[Concept, Rank]]) -> Iterator[tuple[Stems, Sense]]:
    for concept, rank in concepts:
        for key, sense in concept.words.items():
            yield key, sense._replace(rank=min(rank, sense.rank))


def _better_way(concepts: list[tuple[Concept, Rank]]) -> int | None:
    ways = {concept.better for concept, _ in concepts} - {0}
    return ways.pop() if len(ways) == 1 else None


def _numbers(name: list[Token]) -> Iterator[tuple[float, tuple[str, str]]]:
    for place, token in enumerate(name):
        if token.number and _is_part_of_name(name, place):
            yield token.number.value, (_stem_at(name, place - 1), _stem_at(name, place + 1))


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


def _ranks(name: list[Token], other_name: list[Token]) -> dict[Stems, Rank]:
    """How well each word of a name, and each pair of words, tells it from the other variable."""
    words = [token.stem for token in name if token.word.isalnum() or token.word == "%"]
    others = [token.stem for token in other_name]
    # "Spending" ends "vacation spending" as its noun, unlike the "spent" of "time spent online".
    nouns = [word for word in words[-1:] if is_quantity(word)]
    content = [word for word in words if word in nouns or word not in stem_list("filler")] or words
    own = [word for word in content if word not in others] or [
        word for word in words if word not in others and word not in stem_list("glue")
    ]
    telling = [word for word in own if word not in stem_list("faint") and len(word) > 1]
    if not telling:
        telling = own if set(content) - set(own) else _without_units(own) or own
    ranks: dict[Stems, Rank] = {(word,): Rank.FAINT for word in content}
    ranks |= {(word,): Rank.OWN for word in telling}
    spoken = [token.stem for token in name]
    other_pairs = set(pairwise(others))
    for place, pair in enumerate(pairwise(spoken)):
        has_joint = "," in pair or set(pair) & stem_list("glue") - {"up"}
        if pair not in other_pairs and not has_joint:
            is_telling = set(pair) & set(telling) or len(spoken) == 2
            ranks[pair] = Rank.OWN if is_telling else Rank.FAINT
            ranks.setdefault((stem(name[place].word + name[place + 1].word),), ranks[pair])
    if len(spoken) > 1 and spoken != others:
        ranks[tuple(spoken)] = Rank.OWN
    return ranks


def _without_units(words: list[str]) -> list[str]:
    return [word for word in words if (word,) not in known_units()]


def _acronyms(name: list[Token]) -> Iterator[str]:
    initials = "".join(token.word[0] for token in name if token.word not in stem_list("glue"))[:8]
    for start in range(len(initials)):
        for end in range(start + 2, len(initials) + 1):
            if initials[start:end] not in words_in("words", "cues"):
                yield initials[start:end]
