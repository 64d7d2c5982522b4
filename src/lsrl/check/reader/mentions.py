"""Finds where an answer speaks of each variable, however it spells or shortens the name."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.names import Names
from lsrl.check.reader.senses import ROLES, Rank, Role, Sense
from lsrl.check.reader.tokens import Token
from lsrl.check.reader.units import known_units

_LONGEST_NAME = 12


class Mention(NamedTuple):
    phrase: Phrase
    role: Role | None
    """None when the words fit both variables equally."""
    senses: Mapping[Role, Sense]

    @property
    def rank(self) -> Rank:
        return self.senses[self.role].rank if self.role else Rank.FAINT

    @property
    def names_it(self) -> bool:
        return self.rank >= Rank.SYNONYM


def find_mentions(text: str, tokens: list[Token], names: Names, idioms: set[int]) -> list[Mention]:
    words = [token.stem for token in tokens]
    mentions: list[Mention] = []
    place = 0
    while place < len(words):
        length, senses = _longest(words, place, names) if words[place] in names.openers else (0, {})
        if not length and _is_acronym(text, tokens[place], names):
            length, senses = 1, {names.acronyms[tokens[place].word]: Sense(Rank.SYNONYM)}
        is_whole_name = length > 1 and any(sense.in_name for sense in senses.values())
        if length and (is_whole_name or place not in idioms or words[place] in ROLES):
            mentions.append(Mention(Phrase(place, place + length), _likelier(senses), senses))
            place += length
        else:
            place += 1
    times_named = Counter(its.role for its in mentions if its.names_it)
    return [_beside_neighbors(mentions, n, times_named) for n in range(len(mentions))]


def _longest(words: list[str], start: int, names: Names) -> tuple[int, Mapping[Role, Sense]]:
    for length in range(min(_LONGEST_NAME, len(words) - start), 0, -1):
        if senses := names.senses.get(tuple(words[start : start + length])):
            return length, senses
    return 0, {}


def _is_acronym(text: str, token: Token, names: Names) -> bool:
    if token.word not in names.acronyms:
        return False
    return (token.stem,) not in known_units() or text[token.start : token.end].isupper()


def _likelier(senses: Mapping[Role, Sense]) -> Role | None:
    if len(senses) > 1 and senses["x"].rank == senses["y"].rank:
        return None
    return max(senses, key=lambda role: senses[role].rank)


def _beside_neighbors(
    mentions: list[Mention], n: int, times_named: Counter[Role | None]
) -> Mention:
    """Settle a word's variable by the word next to it."""
    mention = mentions[n]
    around = (*mentions[max(0, n - 1) : n], *mentions[n + 1 : n + 2])
    neighbors = [its for its in around if its.names_it and not its.phrase.gap(mention.phrase)]
    if mention.role and mention.senses[mention.role].is_modifier and times_named[mention.role] > 1:
        # With x as "app size", the "app" of "app rating" is not x.
        heads = [
            its for its in neighbors if its.phrase > mention.phrase and its.role != mention.role
        ]
        if heads:
            return mention._replace(role=None)
    is_shared = len(mention.senses) > 1 and len(mention.phrase.places) == 1
    if not is_shared or any(sense.direction for sense in mention.senses.values()):
        return mention
    # With x as "screen time", the "time" of "sleep time" is y.
    role = next((its.role for its in neighbors if len(its.senses) == 1), mention.role)
    return mention._replace(role=role)
