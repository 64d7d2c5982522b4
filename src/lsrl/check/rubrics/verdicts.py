"""Reads a yes or a no out of an answer that weighs both."""

from collections.abc import Sequence
from typing import NamedTuple

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading


class Verdict(NamedTuple):
    is_yes: bool | None
    """None when the answer says both, or neither."""
    phrases: tuple[Phrase, ...]


def distrust_in(said: Reading) -> list[Phrase]:
    return sorted([*said.affirmed("distrust"), *said.denied("trust")])


def weigh(said: Reading, yes: Sequence[Phrase], no: Sequence[Phrase]) -> Verdict:
    """Settle between words for and against, as a reader does: a concession yields to the rest."""
    claims = sorted([(its, True) for its in yes] + [(its, False) for its in no])
    claims = [its for its in claims if not _is_conceded(said, its[0])] or claims
    if len({side for _, side in claims}) > 1:
        turns = [its for its in said.find("contrast") if claims[0][0] < its <= claims[-1][0]]
        for turn in turns:
            later = [its for its in claims if its[0] >= turn]
            if len({side for _, side in later}) == 1:
                claims = later
                break
    sides = {side for _, side in claims}
    return Verdict(sides.pop() if len(sides) == 1 else None, tuple(its for its, _ in claims[:3]))


def _is_conceded(said: Reading, phrase: Phrase) -> bool:
    start = said.clause(phrase).start
    return said.starting("concession", start) is not None
