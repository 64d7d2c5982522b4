"""Opening a workbook of any format, with one message for every kind of damage."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from lsrl import limits
from lsrl.errors import DataError
from lsrl.read.files.grid import Grid
from lsrl.read.workbooks.sheets import Sheets


class Workbook:
    def __init__(self, file: BinaryIO) -> None:
        with _unless_damaged():
            self._sheets = _opened(file)
        self.sheets = tuple(sorted(self._sheets.is_hidden, key=self._sheets.is_hidden.__getitem__))

    def grid(self, title: str) -> Grid:
        with _unless_damaged():
            return self._sheets.grid(title)


def _opened(file: BinaryIO) -> Sheets:
    if file.read(2) != b"PK":
        from lsrl.read.workbooks.xls import Xls

        file.seek(0)
        return Xls(file.read())
    archive = zipfile.ZipFile(file)
    limits.WORKBOOK_BYTES.check(sum(member.file_size for member in archive.infolist()))
    names = archive.namelist()
    if any(name.endswith("workbook.bin") for name in names):
        raise DataError("This is a binary workbook (xlsb). Save it as xlsx or CSV.")
    if any(name.startswith("Index/") for name in names):
        raise DataError("This is a Numbers document. In Numbers, export it to Excel or CSV.")
    if "META-INF/manifest.xml" in names or "content.xml" in names:
        from lsrl.read.workbooks.ods import Ods

        return Ods(archive)
    if not any(name.lower().startswith("xl") for name in names):
        raise DataError(
            "This is a zip archive or a document, not a workbook. Unpack the archive, or copy "
            "the document's table into a spreadsheet."
        )
    from lsrl.read.workbooks.xlsx import Xlsx

    return Xlsx(file, archive)


@contextmanager
def _unless_damaged() -> Iterator[None]:
    try:
        yield
    except (DataError, KeyboardInterrupt, SystemExit):
        raise
    # A damaged archive fails in many ways, and a panic in Rust is not an Exception.
    except BaseException as error:
        raise DataError(
            "This file is damaged, or is not an Excel or OpenDocument workbook. "
            "Open it in a spreadsheet program and save it again as xlsx or CSV."
        ) from error
