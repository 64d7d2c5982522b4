"""An Excel workbook, whose XML is surveyed before Calamine loads a sheet.

Calamine sets aside memory for every cell up to the farthest one, and it reports a cell that shows
42.1% as 0.421.
"""

import io
import posixpath
import re
import zipfile
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import BinaryIO
from xml.parsers import expat

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from lsrl.read.files.grid import Grid
from lsrl.read.store.as_text import cell_text
from lsrl.read.workbooks.sheets import (
    Attributes,
    check_extent,
    is_percent_format,
    percent_text,
    squeezed,
)

_BUILT_IN_PERCENTS = ("9", "10")
_WORTH_SQUEEZING = 100_000
_ADDRESS = re.compile(rb"""(<(?:\w+:)?(?:c|row)(?:\s[^<>]*?)??\sr=["'])([A-Za-z]*)([0-9]+)""")


@dataclass(slots=True)
class _Survey:
    """Where a sheet's filled cells are. Rows and columns count from 0."""

    filled: int = 0
    rows: set[int] = field(default_factory=set)
    columns: set[int] = field(default_factory=set)
    percents: list[tuple[int, int]] = field(default_factory=list)

    @property
    def height(self) -> int:
        return max(self.rows, default=-1) + 1 - min(self.rows, default=0)

    @property
    def width(self) -> int:
        return max(self.columns, default=-1) + 1 - min(self.columns, default=0)


class Xlsx:
    def __init__(self, file: BinaryIO, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        links = [a for _, a in self._elements("xl/_rels/workbook.xml.rels", "Relationship")]
        parts = {a["Id"]: posixpath.normpath(posixpath.join("/xl", a["Target"]))[1:] for a in links}
        self._parts = {
            sheet["name"]: parts.get(next(v for k, v in sheet.items() if k.endswith(":id")), "")
            for _, sheet in self._elements("xl/workbook.xml", "sheet")
        }
        styles = [parts[link["Id"]] for link in links if link["Type"].endswith("/styles")]
        self._percent_styles = self._find_percent_styles(styles[0]) if styles else set()
        file.seek(0)
        self._book = CalamineWorkbook.from_filelike(file)
        self.is_hidden = {
            sheet.name: sheet.visible != SheetVisibleEnum.Visible
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }

    def grid(self, title: str) -> Grid:
        survey = self._survey(title)
        rows, columns = squeezed(survey.rows), squeezed(survey.columns)
        if survey.height * survey.width - len(rows) * len(columns) < _WORTH_SQUEEZING:
            return self._load(title, survey)
        check_extent(len(rows), len(columns), survey.filled)
        copy = self._squeezed_copy(title, rows, columns)
        grid = copy._load(title, copy._survey(title))
        return Grid(grid.rows, [rows[line - 1] + 1 for line in grid.lines])

    def _load(self, title: str, survey: _Survey) -> Grid:
        check_extent(survey.height, survey.width, survey.filled)
        sheet = self._book.get_sheet_by_name(title, load_merged_cells=False)
        values = sheet.to_python(preserve_errors=True)
        rows = [list(map(_text, row)) for row in values]
        top, left = sheet.start or (0, 0)
        for row, column in survey.percents:
            if 0 <= row - top < len(rows) and 0 <= column - left < sheet.width:
                value = values[row - top][column - left]
                if isinstance(value, int | float) and not isinstance(value, bool):
                    rows[row - top][column - left] = percent_text(value)
        return Grid(rows, range(top + 1, top + 1 + len(rows)))

    def _squeezed_copy(self, title: str, rows: Sequence[int], columns: Sequence[int]) -> "Xlsx":
        """The workbook with only these rows and columns on that sheet."""

        def moved(address: re.Match[bytes]) -> bytes:
            column = address[2] and _letters(
                bisect_left(columns, _column_number(address[2].decode()))
            )
            return b"%s%s%d" % (address[1], column, bisect_left(rows, int(address[3]) - 1) + 1)

        file, sheet = io.BytesIO(), self._members[self._parts[title].lower()]
        with zipfile.ZipFile(file, "w") as copy:
            for name in self._archive.namelist():
                data = self._archive.read(name)
                copy.writestr(name, _ADDRESS.sub(moved, data) if name == sheet else data)
        return Xlsx(file, zipfile.ZipFile(file))

    def _survey(self, title: str) -> _Survey:
        survey, row, column, style = _Survey(), -1, -1, "0"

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
            survey.filled += 1
            survey.rows.add(row)
            survey.columns.add(column)
            if style in self._percent_styles:
                survey.percents.append((row, column))

        self._scan(self._parts[title], {"row": on_row, "c": on_cell, "v": on_value, "is": on_value})
        return survey

    def _find_percent_styles(self, part: str) -> set[str]:
        formats, styles, is_cell_style = set(_BUILT_IN_PERCENTS), [], False
        for tag, attributes in self._elements(part, "numFmt", "cellXfs", "xf", "dxfs"):
            if tag in ("cellXfs", "dxfs"):
                is_cell_style = tag == "cellXfs"
            elif tag == "xf" and is_cell_style:
                styles.append(attributes.get("numFmtId"))
            elif tag == "numFmt" and not styles and is_percent_format(attributes["formatCode"]):
                formats.add(attributes["numFmtId"])
        return {str(number) for number, style in enumerate(styles) if style in formats}

    def _elements(self, part: str, *tags: str) -> list[tuple[str, Attributes]]:
        found: list[tuple[str, Attributes]] = []

        def keeper(tag: str) -> Callable[[Attributes], None]:
            return lambda attributes: found.append((tag, attributes))

        self._scan(part, {tag: keeper(tag) for tag in tags})
        return found

    def _scan(self, part: str, handlers: Mapping[str, Callable[[Attributes], None]]) -> None:
        """Call the handler for each element that has one, by its name without a prefix."""
        handler_for = cache(lambda tag: handlers.get(tag.rpartition(":")[2]))

        def start(tag: str, attributes: Attributes) -> None:
            if handler := handler_for(tag):
                handler(attributes)

        parser = expat.ParserCreate()
        parser.StartElementHandler = start
        with self._archive.open(self._members[part.lower()]) as stream:
            parser.ParseFile(stream)


def _text(value: object) -> str:
    return value.value if isinstance(value, CellError) else cell_text(value)


@cache
def _column_number(letters: str) -> int:
    return sum((ord(c) - 64) * 26**i for i, c in enumerate(reversed(letters.upper()[:8]))) - 1


def _letters(column: int) -> bytes:
    """
    >>> _letters(0), _letters(16383)
    (b'A', b'XFD')
    """
    return (_letters(column // 26 - 1) if column >= 26 else b"") + bytes([65 + column % 26])
