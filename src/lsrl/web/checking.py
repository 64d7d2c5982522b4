"""Check my answer: the questions, and feedback that marks the student's own words."""

from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from lsrl.analysis import Analysis
from lsrl.check.feedback import Feedback
from lsrl.document.blocks import Paragraph
from lsrl.explain.prompts import prompts
from lsrl.render.html import blocks_html
from lsrl.web.request import Reply, Request
from lsrl.web.templating import fragment
from lsrl.web.work import Work


class Stretch(NamedTuple):
    """Words of an answer, and the components, by number from 1, that they are evidence for."""

    text: str
    components: tuple[int, ...]
    met: bool | None


def questions(analysis: Analysis) -> list[Reply]:
    return [{"kind": p.kind, "title": p.title, "prompt": p.ask} for p in prompts(analysis)]


def check(request: Request) -> Reply:
    from lsrl.check import checker

    analysis = Work.of(request).analysis()
    asked = {prompt.kind: prompt for prompt in prompts(analysis)}
    kind, _, _, at, observed = asked[request.one_of("kind", asked)]
    reply: Reply = {}
    if request.get("reveal", bool, False):
        sentence = checker.model_answer(analysis, kind, at, observed)
        reply["model_answer"] = blocks_html([Paragraph(sentence, "Model answer")])
    if (answer := request.get("answer", str, "")).strip():
        reply["feedback"] = feedback_html(checker.check(analysis, kind, answer, at, observed))
    return reply


def feedback_html(feedback: Feedback) -> Markup:
    return fragment("feedback", feedback, stretches(feedback))


def stretches(feedback: Feedback) -> list[Stretch]:
    """The answer cut wherever a component's evidence starts or ends."""
    owners: list[list[int]] = [[] for _ in feedback.answer]
    for number, component in enumerate(feedback.components, start=1):
        for start, end in component.spans:
            for numbers in owners[start:end]:
                numbers.append(number)
    pieces = []
    for numbers, run in groupby(zip(owners, feedback.answer, strict=True), lambda pair: pair[0]):
        verdicts = {feedback.components[number - 1].met for number in numbers}
        worst = next((verdict for verdict in (False, None) if verdict in verdicts), True)
        pieces.append(Stretch("".join(letter for _, letter in run), tuple(numbers), worst))
    return pieces
