"""An answer that earns full credit, for each kind."""

from lsrl.check.question import Question
from lsrl.explain.association import cause_sentence
from lsrl.explain.sentences import interpret

_CRITIQUE = {
    "critique_fit": "No. A high r² alone does not show that a line is the right model, because "
    "points that follow a curve can also give a high r².",
    "critique_residuals": "Check the residual plot. Random scatter around 0 means that a line is "
    "appropriate. A curve or any other pattern means that it is not appropriate.",
    "critique_example": "Children with larger shoes tend to read better, but larger shoes do not "
    "cause better reading. Age is the lurking variable: older children have larger feet and have "
    "had more practice at reading.",
}


def write_model_answer(asked: Question) -> str:
    if asked.kind == "critique_causation":
        return cause_sentence(asked.analysis)
    return _CRITIQUE.get(asked.kind) or interpret(
        asked.analysis,
        asked.kind,
        asked.at,
        asked.observed,
        level=asked.level,
        alpha=asked.alpha,
        null=asked.null,
        alternative=asked.alternative,
    )
