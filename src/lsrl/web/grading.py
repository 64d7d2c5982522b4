"""Teach: grading a class's answers against the open line or a quiz."""

from lsrl.check.feedback import KINDS
from lsrl.errors import DataError
from lsrl.grading.by_line import grade_answers
from lsrl.grading.by_quiz import grade_quiz
from lsrl.grading.gradebook import gradebook
from lsrl.grading.results import Results
from lsrl.grading.sheet import read_class
from lsrl.grading.summary import summary
from lsrl.practice.stored import load_quiz
from lsrl.render.html import section_html, to_html
from lsrl.web.downloads import file_reply
from lsrl.web.quizzes import open_model, quiz_of
from lsrl.web.request import Reply, Request
from lsrl.web.templating import fragment
from lsrl.web.work import x_typed


def grade(request: Request) -> Reply:
    document = summary(_results(request))
    sections = [section_html(section) for section in document.sections if section.blocks]
    return {"summary": fragment("class_summary", document, sections)}


def grade_file(request: Request) -> Reply:
    suffix = request.one_of("format", ("html", "csv", "xlsx"))
    results = _results(request)
    if suffix == "html":
        return file_reply("class-summary.html", to_html(summary(results)))
    return file_reply(f"gradebook.{suffix}", gradebook(results, f".{suffix}"))


def _results(request: Request) -> Results:
    fields = request.fields("teach")
    _, class_file, quiz_file = request.parts(3)
    against = fields.choice("against", ("quiz", "saved"))
    answers = None if against else fields.text("answer_column")
    sheet = read_class(
        class_file,
        name_column=fields.text("name_column"),
        answer_columns=[answers] if answers else [],
    )
    if against is None:
        kind, analysis = fields.choice("kind", KINDS), open_model(request).analysis
        at, observed = x_typed(fields, "at", analysis), fields.number("observed")
        return grade_answers(sheet, analysis, [kind] if kind else [], at, observed)
    if against == "saved" and not quiz_file:
        raise DataError("There is no saved quiz yet. Open the quiz file that you downloaded.")
    quiz = load_quiz(quiz_file) if against == "saved" else quiz_of(request)
    return grade_quiz(sheet, quiz, fields.text("class_version"))
