"""Reads a yes or a no out of an answer that weighs both."""

from collections.abc import Sequence
from typing import NamedTuple

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.rubrics.rules import Finding, missed, unsure


class Claim(NamedTuple):
    phrase: Phrase
    is_yes: bool


class Verdict(NamedTuple):
    is_yes: bool | None
    """None when the answer says both, or neither."""
    phrases: tuple[Phrase, ...]


def distrust_in(said: Reading) -> list[Phrase]:
    return sorted([*said.affirmed("distrust"), *said.denied("trust")])


def weigh(said: Reading, yes: Sequence[Phrase], no: Sequence[Phrase]) -> Verdict:
    """Settle between words for and against, as a reader does: a concession yields to the rest."""
    claims = sorted([Claim(its, True) for its in yes] + [Claim(its, False) for its in no])
    claims = [its for its in claims if not _is_conceded(said, its.phrase)] or claims
    if len({side for _, side in claims}) > 1:
        first, last = claims[0].phrase, claims[-1].phrase
        for turn in (its for its in said.find("contrast") if first < its <= last):
            later = [its for its in claims if its.phrase >= turn]
            if len({side for _, side in later}) == 1:
                claims = later
                break
    sides = {side for _, side in claims}
    return Verdict(sides.pop() if len(sides) == 1 else None, tuple(its for its, _ in claims[:3]))


def _is_conceded(said: Reading, phrase: Phrase) -> bool:
    start = said.clause(phrase).start
    return said.starting("concession", start) is not None


def is_own_view(said: Reading, claim: Phrase) -> bool:
    """Neither a mere possibility, nor what someone else says."""
    before = said.before(claim)
    asserted = said.find("asserting", before)
    hedges = said.find_any("possibly", "reported", within=before)
    return all(any(map(its.overlaps, asserted)) for its in hedges)


def exceptions(said: Reading) -> list[Phrase]:
    """Words that set a general doubt aside in this case."""
    found = [its for its in said.find("exception") if not said.find("negator", its)]
    return found + [its for its in said.affirmed("swayed") if is_own_view(said, its)]


def second_thoughts(said: Reading, denial: Phrase, reservations: str) -> list[Phrase]:
    """Words after a "but" that may take a denial back: "but r² is so high that I believe it"."""
    turns = [its for its in said.find("but") if its > denial]
    rests = [Phrase(its.start, said.sentence(its).end) for its in turns]
    return [
        its
        for rest in rests
        if not said.find_any("negator", reservations, within=rest)
        for its in said.find("overriding", rest)
    ]


def own_reason(said: Reading, *beside_the_point: str) -> Finding:
    """For an answer with none of the usual reasons."""
    own_words = said.words_beyond("bare_verdict", *beside_the_point)
    return unsure("A person should judge this reason.", own_words[0]) if own_words else missed()
