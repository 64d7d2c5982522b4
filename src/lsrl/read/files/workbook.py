"""The sheets of an xlsx, xls or ods workbook, as the text that a person sees in them."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import BinaryIO

from python_calamine import (
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from lsrl import limits
from lsrl.errors import DataError
from lsrl.read.files.grid import Grid
from lsrl.read.files.survey import surveyor
from lsrl.read.typed import cell_text, number_text


class Workbook:
    def __init__(self, file: BinaryIO) -> None:
        with _unless_damaged():
            self._survey = surveyor(file)
            file.seek(0)
            self._book = CalamineWorkbook.from_filelike(file)
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
        self.sheets = tuple(sheet.name for sheet in sheets)

    def grid(self, title: str) -> Grid:
        with _unless_damaged():
            percents = self._survey(title).percents
            sheet = self._book.get_sheet_by_name(title, load_merged_cells=False)
            limits.COLUMNS.check(sheet.width)
            values = sheet.to_python(preserve_errors=True)
        rows = [list(map(_text, row)) for row in values]
        top, left = sheet.start or (0, 0)
        for row, column in percents:
            is_inside = 0 <= row - top < len(rows) and 0 <= column - left < sheet.width
            if is_inside and type(value := values[row - top][column - left]) in (int, float):
                rows[row - top][column - left] = _percent_text(value)
        return Grid(rows, range(top + 1, top + 1 + len(rows)))


def _text(value: object) -> str:
    return value.value if isinstance(value, CellError) else cell_text(value)


def _percent_text(fraction: object) -> str:
    return number_text(float(Decimal(repr(fraction)).scaleb(2))) + "%"


@contextmanager
def _unless_damaged() -> Iterator[None]:
    try:
        yield
    except (DataError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError:
        raise DataError("This workbook has a password. Save a copy without one.") from None
    # A damaged archive fails in many ways, and a panic in Rust is not an Exception.
    except BaseException as error:
        raise DataError(
            "This file is damaged, or is not an Excel or OpenDocument workbook. "
            "Open it in a spreadsheet program and save it again as xlsx or CSV."
        ) from error
