"""Whether an answer claims cause and effect."""

from lsrl.check.reader.cues import Phrase
from lsrl.check.reader.reading import Reading
from lsrl.check.rubrics.rules import Attempt, Finding, Rule, met, missed, unsure


def causal_claims(said: Reading, cue: str = "cause") -> list[Phrase]:
    return [phrase for phrase in said.find(cue) if _is_claimed(said, phrase)]


def _is_claimed(said: Reading, phrase: Phrase) -> bool:
    clause, sentence = said.clause(phrase), said.sentence(phrase)
    others = said.find("other_causes", said.before(phrase).through(said.after(phrase, 5)))
    if said.negators(phrase, 25) or others:
        return False
    if said.find("causal_noun", clause) and said.find_any("negator", "dissent", within=clause):
        return False
    turns = [its.start for its in said.find("but", sentence) if its < phrase]
    rest = Phrase(max(turns, default=sentence.start), sentence.end)
    if said.find("needs_experiment", rest) and said.find("needing", rest):
        return False
    return not said.find("whether", said.before(phrase))


def avoids_cause(attempt: Attempt) -> Finding:
    said = attempt.said
    for claim in causal_claims(said):
        if said.find("possibly", said.before(claim, 6)) or said.find(
            "prediction", said.after(claim, 3)
        ):
            return unsure(f"“{said.quote(claim)}” may or may not claim a cause.", claim)
        return missed(claim)
    for claim in causal_claims(said, "weak_cause"):
        if not (
            said.find("model", said.after(claim, 6))
            or said.find("prediction", said.after(claim, 4))
        ):
            return unsure(f"“{said.quote(claim)}” may or may not claim a cause.", claim)
    for claim in said.affirmed("acts_on"):
        is_on_y = any(its.role == "y" for its in said.mentions_in(claim))
        if not is_on_y or said.find("prediction", said.before(claim, 4)):
            continue
        if said.find("hedge", said.sentence(claim)) or said.find("possibly", said.before(claim)):
            return unsure(f"Readers differ on whether “{said.quote(claim)}” claims a cause.", claim)
        return missed(claim)
    return met(*said.denied("cause")[:1])


NO_CAUSE = Rule(
    "no_cause",
    "Claims no cause and effect",
    "causal",
    avoids_cause,
    "Were treatments randomly assigned? If not, think about what the data can show.",
    applies=lambda asked: not asked.analysis.context.experiment,
)
