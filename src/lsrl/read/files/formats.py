"""What kind of file this is, from its first bytes."""

from typing import BinaryIO, Literal

from lsrl.errors import DataError

Format = Literal["text", "workbook", "parquet"]

_FORMATS: dict[bytes, Format] = {
    b"PK\x03\x04": "workbook",
    b"\xd0\xcf\x11\xe0": "workbook",
    b"PAR1\x15": "parquet",
}
_SAVE_AS = "Save the table as CSV or as an Excel workbook."
_PASTE = "Copy the table and paste it into a spreadsheet, or into the lsrl page."
_NOT_TABLES = {
    b"%PDF": ("a PDF", _PASTE),
    b"\x89PNG": ("a picture", "Type its numbers into a spreadsheet."),
    b"\xff\xd8\xff": ("a picture", "Type its numbers into a spreadsheet."),
    b"\x1f\x8b": ("a compressed file", "Unpack it first."),
    b"{\\rtf": ("a rich-text document", "Save it as plain text."),
    b"<!doctype html": ("a web page", _PASTE),
    b"<html": ("a web page", _PASTE),
    b"<table": ("a web page", _PASTE),
    b"<?xml": ("an XML file", _SAVE_AS),
    b"$FL2": ("an SPSS file", _SAVE_AS),
    b"<stata_dta>": ("a Stata file", _SAVE_AS),
    b"SQLite format": ("a database", _SAVE_AS),
    b'[{"': ("a JSON file", _SAVE_AS),
    b'{"': ("a JSON file", _SAVE_AS),
}


def file_format(file: BinaryIO) -> Format:
    start = file.read(64)
    file.seek(0)
    for signature, (what, remedy) in _NOT_TABLES.items():
        if start.lstrip().lower().startswith(signature.lower()):
            raise DataError(f"This is {what}, which lsrl cannot read as a table. {remedy}")
    return next((form for mark, form in _FORMATS.items() if start.startswith(mark)), "text")
