"""The handout and the key as Word documents, in plain styles that a teacher can edit."""

import io
from collections.abc import Callable, Iterable, Sequence
from zipfile import ZipFile

import docx
from docx.enum.table import WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.shared import Inches, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from lsrl.document.blocks import Block, Bullets, Figures, Paragraph, Preformatted, Steps, Table
from lsrl.document.figures import Figure
from lsrl.practice.export import paper
from lsrl.practice.export.archive import bundle
from lsrl.practice.question import Choice, Question
from lsrl.practice.quiz import Quiz, Version
from lsrl.render.files import figure_png
from lsrl.render.terminal import blocks_text
from lsrl.render.text import inert, one_line

_MARGIN = Inches(0.75)
_WIDTH = Inches(7)
_INDENT = Inches(0.35)
_LONGEST_PROPERTY = 255


def files(quiz: Quiz) -> tuple[bytes, bytes]:
    return _document(quiz, _handout), _document(quiz, _key)


def _document(quiz: Quiz, fill: Callable[["_Writer", Quiz, Version], None]) -> bytes:
    writer = _Writer(quiz.title)
    for version in quiz.versions:
        fill(writer, quiz, version)
    return writer.saved()


def _handout(writer: "_Writer", quiz: Quiz, version: Version) -> None:
    writer.start_version(quiz.heading(version))
    writer.blanks(paper.BLANKS)
    writer.line(paper.directions(version), indent=0)
    for number, question in enumerate(version.questions, start=1):
        writer.start_question(number)
        writer.blocks(question.stem)
        for index in range(len(question.parts)):
            _part(writer, question, index)
        writer.end_question()


def _part(writer: "_Writer", question: Question, index: int) -> None:
    part = question.parts[index]
    if isinstance(part, Choice):
        writer.line(part.ask)
        for letter, option in part.lettered:
            writer.item(f"({letter})", option.text)
    else:
        writer.line(f"{question.asked(index)} [1 point]")
        for _ in range(paper.lines_to_write_on(part)):
            writer.rule()


def _key(writer: "_Writer", quiz: Quiz, version: Version) -> None:
    writer.start_version(paper.key_heading(quiz, version))
    writer.line(paper.key_summary(quiz, version), indent=0)
    letters = (f"{number}.\N{NO-BREAK SPACE}{letter}" for number, letter in paper.letters(version))
    writer.line("", label="     ".join(letters), indent=0)
    for number, question in enumerate(version.questions, start=1):
        writer.start_question(number)
        writer.line("", label=paper.key_title(question))
        writer.blocks(paper.key_entry(question))
        writer.end_question()


class _Writer:
    """Every paragraph of a question is kept with the next, so that no page break splits one."""

    def __init__(self, title: str) -> None:
        self._document = docx.Document()
        self._number = ""
        self._last: WordParagraph | None = None
        properties = self._document.core_properties
        properties.title = one_line(title)[:_LONGEST_PROPERTY]
        properties.author = properties.comments = ""
        normal, heading = self._document.styles["Normal"], self._document.styles["Heading 1"]
        normal.font.name, normal.font.size = "Arial", Pt(10.5)
        normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(4), 1.05
        heading.font.color.rgb, heading.paragraph_format.space_before = RGBColor(0, 0, 0), Pt(0)
        page = self._document.sections[0]
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN

    def saved(self) -> bytes:
        file = io.BytesIO()
        self._document.save(file)
        with ZipFile(file) as zipped:
            return bundle({name: zipped.read(name) for name in zipped.namelist()})

    def start_version(self, heading: str) -> None:
        page = self._document.add_section() if self._last else self._document.sections[0]
        page.footer.is_linked_to_previous = False
        page.footer.paragraphs[0].add_run(one_line(heading)).font.size = Pt(8)
        self._document.add_heading(one_line(heading), level=1)

    def start_question(self, number: int) -> None:
        self._number = f"{number}.\t"

    def end_question(self) -> None:
        if self._last is not None:
            self._last.paragraph_format.keep_with_next = False

    def line(self, text: str, label: str | None = None, indent: int = _INDENT) -> WordParagraph:
        paragraph = self._last = self._document.add_paragraph()
        layout = paragraph.paragraph_format
        layout.left_indent, layout.keep_with_next, layout.keep_together = indent, bool(indent), True
        if self._number:
            layout.first_line_indent, layout.space_before = -_INDENT, Pt(14)
            paragraph.add_run(self._number).bold = True
            self._number = ""
        if label:
            paragraph.add_run(inert(label) + (": " if text else "")).bold = True
        paragraph.add_run(inert(text))
        return paragraph

    def item(self, marker: str, text: str) -> None:
        layout = self.line(f"{marker}\t{text}", indent=2 * _INDENT).paragraph_format
        layout.first_line_indent, layout.space_after = -_INDENT, Pt(2)

    def rule(self) -> None:
        layout = self.line("\t").paragraph_format
        layout.space_before, layout.space_after = Pt(7), Pt(3)
        layout.tab_stops.add_tab_stop(_WIDTH, WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.LINES)

    def blanks(self, names: Sequence[str]) -> None:
        layout = self.line("\t  ".join(names) + "\t", indent=0).paragraph_format
        layout.space_before = Pt(14)
        for place in reversed(range(len(names))):
            end = _WIDTH - place * Inches(1.6)
            layout.tab_stops.add_tab_stop(end, WD_TAB_ALIGNMENT.LEFT, WD_TAB_LEADER.LINES)

    def blocks(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            match block:
                case Paragraph():
                    self.line(block.text, block.label).runs[-1].italic = block.tone == "note"
                case Bullets():
                    for text in block.items:
                        self.item("•", text)
                case Steps():
                    for step in block.steps:
                        lines = filter(None, (step.formula, step.substitution, step.result))
                        self.line(";  ".join(lines), step.title)
                case Table():
                    self._table(block)
                case Figures():
                    self._figures(block.figures)
                case Preformatted():
                    self._fixed_width(block.text)
                case _:
                    self._fixed_width(blocks_text([block]))

    def _fixed_width(self, text: str) -> None:
        font = self.line(text, indent=2 * _INDENT).runs[-1].font
        font.name, font.size = "Courier New", Pt(9.5)

    def _table(self, block: Table) -> None:
        rows = (block.header, *block.rows)
        table = self._document.add_table(len(rows), len(block.header), "Table Grid")
        table.alignment, table.autofit = WD_TABLE_ALIGNMENT.CENTER, False
        for column, texts in zip(table.columns, zip(*rows, strict=True), strict=True):
            column.width = Inches(min(0.4 + 0.08 * max(map(len, texts)), 3.5))
            for place, (cell, text) in enumerate(zip(column.cells, texts, strict=True)):
                cell.width, paragraph = column.width, cell.paragraphs[0]
                paragraph.add_run(inert(text)).bold = place == 0
                paragraph.paragraph_format.keep_with_next = True
        self.line("").paragraph_format.line_spacing = Pt(4)

    def _figures(self, figures: Sequence[Figure]) -> None:
        width = Inches(3.6 if len(figures) == 1 else 2.8)
        for start in range(0, len(figures), 2):
            paragraph = self.line("")
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
            for figure in figures[start : start + 2]:
                picture = paragraph.add_run().add_picture(io.BytesIO(figure_png(figure)), width)
                # python-docx has no public way to set a picture's alternative text.
                picture._inline.docPr.set("descr", one_line(figure.description))
