"""The table of coefficients, found from its constant, however its cells were pasted."""

from collections.abc import Sequence
from dataclasses import replace

from lsrl.errors import DataError
from lsrl.read.printout.by_columns import column_by_column, names_before_numbers
from lsrl.read.printout.by_rows import row_by_row
from lsrl.read.printout.header import coefficient_label
from lsrl.read.printout.labels import COLUMNS
from lsrl.read.printout.refusals import NO_CONSTANT, SEVERAL_MODELS
from lsrl.read.printout.rows import Coefficients
from lsrl.read.printout.tokens import Stretch


def find_coefficients(stretches: Sequence[Stretch]) -> Coefficients | None:
    stretches = _without_row_numbers(stretches)
    anchors = [place for place, one in enumerate(stretches) if one.has("constant") and one.cells]
    tables: list[Coefficients] = []
    for place in anchors:
        table = (
            row_by_row(stretches, place)
            or column_by_column(stretches[place : place + len(COLUMNS)])
            or names_before_numbers(stretches[place])
        )
        if table and tables and _values(table) != _values(tables[0]):
            raise DataError(SEVERAL_MODELS)
        tables += [table] if table else []
    if not anchors and any(map(_is_lone_row, stretches)):
        raise DataError(NO_CONSTANT)
    return tables[0] if tables else None


def _values(table: Coefficients) -> list[str]:
    return [
        f"{row.cells['coef'].value:.2g}"
        for row in (table.constant, table.predictor)
        if "coef" in row.cells
    ]


def _without_row_numbers(stretches: Sequence[Stretch]) -> Sequence[Stretch]:
    """SPSS numbers its model, and a data frame its rows, just before the constant's name."""
    for place, stretch in enumerate(stretches[:-1]):
        row = stretches[place + 1]
        numbers = [cell.text for cell in stretch.cells]
        if numbers in (["0"], ["1"]) and row.words[0].kind == "constant" and stretch.has("coef"):
            is_numbered = row.cells[-1:] and row.cells[-1].text == str(int(numbers[0]) + 1)
            row = replace(row, cells=row.cells[:-1]) if is_numbered else row
            merged = Stretch((*stretch.words, *row.words), row.cells)
            return [*stretches[:place], merged, *stretches[place + 2 :]]
    return stretches


def _is_lone_row(stretch: Stretch) -> bool:
    words = stretch.words
    first = coefficient_label(words[:-1])
    return first is not None and stretch.has("se") and len(stretch.cells) > 1
