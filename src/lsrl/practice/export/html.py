"""A handout and a separate key, laid out for printing."""

from markupsafe import Markup

from lsrl.practice.export import paper
from lsrl.practice.export.templates import macros, template_text
from lsrl.practice.quiz import Quiz
from lsrl.render.html import blocks_html, page_html


def files(quiz: Quiz) -> tuple[bytes, ...]:
    layout, styles = macros("paper.html"), template_text("paper.css")
    pages = (
        (quiz.title, layout.handout(quiz, paper, blocks_html)),
        (f"Key: {quiz.title}", layout.key(quiz, paper, blocks_html)),
    )
    return tuple(page_html(title, Markup(body), styles).encode() for title, body in pages)
