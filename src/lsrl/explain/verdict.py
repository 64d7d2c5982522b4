"""A pattern together with its sentence, as `Model.pattern` returns it."""

from dataclasses import dataclass, fields

from lsrl.analysis import Analysis
from lsrl.explain.pattern import pattern_sentence
from lsrl.stats.diagnostics.pattern import Pattern


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict(Pattern):
    sentence: str

    def __str__(self) -> str:
        return self.sentence


def verdict_of(analysis: Analysis) -> Verdict:
    found = {field.name: getattr(analysis.pattern, field.name) for field in fields(Pattern)}
    return Verdict(**found, sentence=pattern_sentence(analysis))
