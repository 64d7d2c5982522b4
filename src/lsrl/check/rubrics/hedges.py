"""Whether an answer offers its claim as a prediction."""

from collections.abc import Iterable

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.rubrics.rules import Finding, met, missed, unsure

_ASIDES = ("but", "although", "though", "however", "which", "so", "because", "since")


def hedging(said: Reading, claims: Iterable[Phrase]) -> Finding:
    """Whether the sentences that make a claim offer it as a prediction."""
    claims = list(claims)
    sentences = {said.sentence(claim) for claim in claims} or {said.whole}
    hedges = [its for its in said.find("hedge") if _is_hedge(said, its)]
    close = [its for its in hedges if said.sentence(its) in sentences or not claims]
    close = [its for its in close if not _is_afterthought(said, its, claims)]
    certain = [its for its in said.affirmed("certainty") if not _is_about_data(said, its)]
    if certain and close and all(said.clause(its) == said.clause(close[0]) for its in certain):
        return unsure("The answer both predicts and sounds certain.", close[0], certain[0])
    if certain:
        return missed(*certain[:2])
    if close:
        return met(close[0])
    faint = [its for its in said.find("faint_hedge") if said.sentence(its) in sentences]
    if doubtful := hedges + [its for its in faint if not _is_afterthought(said, its, claims)]:
        why = f"Readers differ on whether “{said.quote(doubtful[0])}” makes this a prediction."
        return unsure(why, doubtful[0])
    return missed()


def _is_hedge(said: Reading, phrase: Phrase) -> bool:
    modified = said.mention_at.get(phrase.end)
    describes_x = (
        said.words[phrase.start] in ("average", "mean") and modified and modified.role == "x"
    )
    is_contrasted = "unlike" in said.words[max(0, phrase.start - 2) : phrase.start]
    return not (describes_x or is_contrasted) and not said.negators(
        phrase, 2 if said.word(phrase.start - 1) in ("just", "a", "an") else 0
    )


def _is_afterthought(said: Reading, phrase: Phrase, claims: list[Phrase]) -> bool:
    """As in "it will be 57, but that prediction is an extrapolation"."""
    clause = said.clause(phrase)
    is_aside = said.words[clause.start] in _ASIDES and not any(map(clause.holds, claims))
    is_later = bool(claims) and clause.start > max(claims).start
    return is_aside and is_later and not said.find("only_predicted", clause)


def _is_about_data(said: Reading, phrase: Phrase) -> bool:
    """As in "0 is definitely outside the data"."""
    clause = said.clause(phrase)
    return bool(
        said.find_any(
            "outside", "distrust", "firm_trust", "extrapolation", "negator", within=clause
        )
    )
