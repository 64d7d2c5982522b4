"""A look through a workbook's XML before it is loaded: how far a sheet reaches, and its percents.

The library that loads a sheet sets aside memory for every cell up to the farthest one, and it
reports a cell that shows 42.1% as 0.421.
"""

import posixpath
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import product
from typing import BinaryIO
from xml.parsers import expat

from lsrl import limits
from lsrl.errors import DataError

Attributes = dict[str, str]
_BUILT_IN_PERCENTS = ("9", "10")


@dataclass(slots=True)
class Survey:
    """Rows and columns count from 0."""

    filled: int = 0
    rows: set[int] = field(default_factory=set)
    columns: set[int] = field(default_factory=set)
    percents: list[tuple[int, int]] = field(default_factory=list)

    def add(self, row: int, column: int, *, is_percent: bool) -> None:
        self.filled += 1
        self.rows.add(row)
        self.columns.add(column)
        if is_percent:
            self.percents.append((row, column))

    def check(self, title: str) -> "Survey":
        if self.filled:
            bottom, right = max(self.rows), max(self.columns)
            extent = (bottom + 1 - min(self.rows)) * (right + 1 - min(self.columns))
            try:
                limits.SHEET_CELLS.check(extent)
                limits.EMPTY_CELLS.check(extent - self.filled)
            except DataError as error:
                corner = f"column {_letters(right)} and row {bottom + 1:,}"
                raise DataError(f"The sheet {title!r} reaches to {corner}. {error}") from None
        return self


def surveyor(file: BinaryIO) -> Callable[[str], Survey]:
    """A function from a sheet's name to its survey, which refuses a sheet past the limits."""
    if not zipfile.is_zipfile(file):
        from lsrl.read.files.survey_xls import survey_xls

        file.seek(0)
        surveys = survey_xls(file.read())
        return lambda title: surveys.get(title, Survey())
    archive = zipfile.ZipFile(file)
    limits.WORKBOOK_BYTES.check(sum(member.file_size for member in archive.infolist()))
    if "content.xml" in archive.namelist():
        surveys = _survey_ods(archive)
        return lambda title: surveys.get(title, Survey())
    if any(name.endswith("workbook.bin") for name in archive.namelist()):
        raise DataError("This is a binary workbook (xlsb). Save it as xlsx or CSV.")
    return _Xlsx(archive).survey


def _scan(
    archive: zipfile.ZipFile, part: str, handlers: dict[str, Callable[[Attributes], object]]
) -> None:
    """Call the handler for each element that has one, by its name without a prefix."""
    handler_for = cache(lambda tag: handlers.get(tag.rpartition(":")[2]))

    def start(tag: str, attributes: Attributes) -> None:
        if handler := handler_for(tag):
            handler(attributes)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    with archive.open(names[part.lower()]) as stream:
        parser.ParseFile(stream)


def _elements(archive: zipfile.ZipFile, part: str, *tags: str) -> list[tuple[str, Attributes]]:
    found: list[tuple[str, Attributes]] = []

    def keeper(tag: str) -> Callable[[Attributes], None]:
        return lambda attributes: found.append((tag, attributes))

    _scan(archive, part, {tag: keeper(tag) for tag in tags})
    return found


def is_percent_format(code: str) -> bool:
    """Whether a number format multiplies by 100. A quoted or escaped % does not."""
    return "%" in re.sub(r'"[^"]*"|[\\_*].', "", code)


class _Xlsx:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        links = [a for _, a in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")]
        parts = {a["Id"]: posixpath.normpath(posixpath.join("/xl", a["Target"]))[1:] for a in links}
        self._parts = {
            sheet["name"]: parts.get(next(v for k, v in sheet.items() if k.endswith(":id")), "")
            for _, sheet in _elements(archive, "xl/workbook.xml", "sheet")
        }
        styles = [parts[link["Id"]] for link in links if link["Type"].endswith("/styles")]
        self._percent_styles = self._find_percent_styles(styles[0]) if styles else set()

    def _find_percent_styles(self, part: str) -> set[str]:
        formats, styles, is_cell_style = set(_BUILT_IN_PERCENTS), [], False
        for tag, attributes in _elements(self._archive, part, "numFmt", "cellXfs", "xf", "dxfs"):
            if tag in ("cellXfs", "dxfs"):
                is_cell_style = tag == "cellXfs"
            elif tag == "xf" and is_cell_style:
                styles.append(attributes.get("numFmtId"))
            elif tag == "numFmt" and not styles and is_percent_format(attributes["formatCode"]):
                formats.add(attributes["numFmtId"])
        return {str(number) for number, style in enumerate(styles) if style in formats}

    def survey(self, title: str) -> Survey:
        survey, row, column, style = Survey(), -1, -1, "0"

        def on_row(attributes: Attributes) -> None:
            nonlocal row, column
            row, column = int(attributes.get("r", row + 2)) - 1, -1

        def on_cell(attributes: Attributes) -> None:
            nonlocal row, column, style
            style, column = attributes.get("s", "0"), column + 1
            if address := attributes.get("r"):
                letters = address.rstrip("0123456789")
                row, column = int(address[len(letters) :]) - 1, _column_number(letters)

        def on_value(_: Attributes) -> None:
            survey.add(row, column, is_percent=style in self._percent_styles)

        handlers = {"row": on_row, "c": on_cell, "v": on_value, "is": on_value}
        _scan(self._archive, self._parts[title], dict(handlers))
        return survey.check(title)


def _survey_ods(archive: zipfile.ZipFile) -> dict[str, Survey]:
    """Every sheet at once, since the library loads them all when it opens the file."""
    surveys: dict[str, Survey] = {}
    survey, row, height, column, cells = Survey(), 0, 0, 0, 0

    def on_table(attributes: Attributes) -> None:
        nonlocal survey, row, height
        survey, row, height = Survey(), 0, 0
        surveys[attributes.get("table:name", "")] = survey

    def on_row(attributes: Attributes) -> None:
        nonlocal row, height, column
        row, column = row + height, 0
        height = int(attributes.get("table:number-rows-repeated", 1))

    def on_cell(attributes: Attributes) -> None:
        nonlocal column, cells
        width = int(attributes.get("table:number-columns-repeated", 1))
        if any(key.startswith("office:") or key == "table:formula" for key in attributes):
            cells += height * width
            limits.SHEET_CELLS.check(cells)
            is_percent = attributes.get("office:value-type") == "percentage"
            for place in product(range(row, row + height), range(column, column + width)):
                survey.add(*place, is_percent=is_percent)
        column += width

    handlers = {"table": on_table, "table-row": on_row, "table-cell": on_cell}
    _scan(archive, "content.xml", {**handlers, "covered-table-cell": on_cell})
    return {title: survey.check(title) for title, survey in surveys.items()}


@cache
def _column_number(letters: str) -> int:
    return sum((ord(c) - 64) * 26**i for i, c in enumerate(reversed(letters.upper()[:8]))) - 1


def _letters(column: int) -> str:
    """
    >>> _letters(0), _letters(16383)
    ('A', 'XFD')
    """
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)
