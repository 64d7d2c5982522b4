"""The table of coefficients, found from its constant, however its cells were pasted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lsrl.errors import DataError
from lsrl.read.printout.labels import COLUMNS, FIT_STATISTICS
from lsrl.read.printout.refusals import NO_CONSTANT, SEVERAL_MODELS, several_predictors
from lsrl.read.printout.rows import NO_HEADER, Header, Row, best_alignment, read_header, read_row
from lsrl.read.printout.tokens import Stretch, Token, Tokens, written
from lsrl.stats.given import Given, printed

_CONSTANT_CELLS = {"coef": "intercept", "se": "se_intercept", "t": "t_intercept"}
_PREDICTOR_CELLS = {"coef": "slope", "se": "se_slope", "t": "t", "beta": "beta", "df": "df"}
_NOT_IN_A_NAME = FIT_STATISTICS | {"ss", "ms", "y_name"}
_MOST_WORDS_IN_A_NAME = 15
_MOST_ROWS = 40


@dataclass(frozen=True, slots=True)
class Coefficients:
    header: Header
    constant: Row
    predictor: Row

    @property
    def name(self) -> str:
        return written(self.predictor.name)

    @property
    def tokens(self) -> set[Token]:
        rows = (self.constant, self.predictor)
        return {token for row in rows for token in (*row.name, *row.cells.values())}

    def given(self) -> Iterator[Given]:
        for row, meanings in ((self.constant, _CONSTANT_CELLS), (self.predictor, _PREDICTOR_CELLS)):
            for kind, cell in row.cells.items():
                # SAS's DF column counts each term's one parameter.
                if kind in meanings and (kind != "df" or self.header.columns[0] != "df"):
                    label = [self.header.labels[kind]] if kind in self.header.labels else []
                    where = ", ".join(filter(None, (written(row.name), written(label))))
                    yield printed(meanings[kind], cell.text, where)
            if row.is_guessed:
                yield Given("blank_cells", written(row.name))


def find_coefficients(stretches: Sequence[Stretch]) -> Coefficients | None:
    stretches = _without_row_numbers(stretches)
    anchors = [place for place, one in enumerate(stretches) if one.has("constant") and one.cells]
    tables: list[Coefficients] = []
    for place in anchors:
        table = (
            _row_by_row(stretches, place)
            or _column_by_column(stretches[place : place + len(COLUMNS)])
            or _names_before_numbers(stretches[place])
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


def _row_by_row(stretches: Sequence[Stretch], place: int) -> Coefficients | None:
    constant = stretches[place]
    if not constant.ends_with("constant"):
        return None
    header, above = _header_and_rows_above(stretches, place)
    cells, below = _rows_below(constant.cells, stretches[place + 1 : place + _MOST_ROWS], header)
    rows = [*above, *below]
    if not rows:
        return None
    if len(rows) > 1:
        raise DataError(several_predictors([written(row.words) for row in rows]))
    table = Coefficients(
        header,
        read_row(constant.words[-1:], cells, header),
        read_row(rows[0].words, _on_one_line(rows[0]), header),
    )
    return table if header.columns or table.constant.is_verified else None


def _header_and_rows_above(
    stretches: Sequence[Stretch], place: int
) -> tuple[Header, list[Stretch]]:
    words = stretches[place].words[:-1]
    if (first := _coefficient_label(words)) is not None:
        return read_header(words, first), []
    above: list[Stretch] = []
    for stretch in reversed(stretches[max(place - _MOST_ROWS, 0) : place]):
        if (first := _coefficient_label(stretch.words[:-1])) is not None:
            end = _header_end(stretch, first)
            header = read_header(stretch.words[:end], first)
            rows = _joined([Stretch(stretch.words[end:], stretch.cells), *above], header)
            if all(_is_row(row, header, is_expected=True) for row in rows):
                return header, rows
            break
        above.insert(0, stretch)
    previous = stretches[max(place - 1, 0) : place]
    rows = [Stretch(_last_line(one.words), one.cells) for one in previous]
    return NO_HEADER, [row for row in rows if _is_row(row, NO_HEADER, is_expected=False)]


def _rows_below(
    cells: Tokens, stretches: Sequence[Stretch], header: Header
) -> tuple[Tokens, list[Stretch]]:
    """The constant's own cells, and the predictors' rows that follow them."""
    candidates = _joined(stretches, header)
    last = cells[-1]
    if candidates and last.is_whole and len(cells) > max(len(header.filled), 1):
        first = candidates[0]
        if first.words[0].start == last.end + 1 and first.words[0].line == last.line:
            # A name such as "2019 income" has left its start among the constant's cells.
            cells, candidates[0] = cells[:-1], Stretch((last, *first.words), first.cells)
    rows: list[Stretch] = []
    for candidate in candidates:
        is_expected = not rows and candidate.words[0].kind != "constant"
        if not _is_row(candidate, header, is_expected=is_expected and header is not NO_HEADER):
            break
        rows.append(candidate)
    return cells, rows


def _is_row(stretch: Stretch, header: Header, *, is_expected: bool) -> bool:
    """Whether this is a predictor's row. One that the table still lacks needs less proof."""
    words, cells = stretch.words, stretch.cells
    if not (words and cells) or stretch.ends_with("equals") or stretch.has("constant"):
        return False
    if len(words) > _MOST_WORDS_IN_A_NAME or any(cell.text.endswith("%") for cell in cells):
        return False
    statistics = [word for word in words if word.kind in _NOT_IN_A_NAME]
    if len(statistics) > 1 and len(cells) > 1:
        return False
    if best_alignment(words, cells, header).is_verified:
        return True
    if any(len(word.text) > 1 for word in statistics):
        return False
    is_plain = not statistics and all(word.kind == "word" for word in words)
    return is_expected or (is_plain and 0 < len(header.filled) <= len(cells))


def _joined(stretches: Sequence[Stretch], header: Header) -> list[Stretch]:
    """Put back together a name with a number inside it, such as "Top 10 share"."""
    joined: list[Stretch] = []
    for stretch in stretches:
        before = joined[-1] if joined else None
        if (
            before
            and len(header.filled) > 1 == len(before.cells)
            and (before.cells[0].is_whole or before.cells[0].kind == "blank")
            and before.cells[0].line == stretch.words[0].line
            and not before.ends_with("equals")
        ):
            joined[-1] = Stretch((*before.words, *before.cells, *stretch.words), stretch.cells)
        else:
            joined.append(stretch)
    return joined


def _column_by_column(stretches: Sequence[Stretch]) -> Coefficients | None:
    """Both names, then each column's label with its two numbers."""
    first = stretches[0]
    if not first.ends_with("coef") or len(first.cells) < 2:
        return None
    names = _names(first.words[:-1])
    if len(first.cells) > 2:
        raise DataError(several_predictors([]))
    columns = [first]
    for stretch in stretches[1:]:
        if len(stretch.words) > 2 or stretch.words[-1].kind not in COLUMNS:
            break
        columns += [stretch] if len(stretch.cells) == 2 else []
    header = read_header([column.words[-1] for column in columns], 0)
    rows = [[column.cells[row] for column in columns] for row in (0, 1)]
    return _table(header, names, rows) if all(names) else None


def _names_before_numbers(stretch: Stretch) -> Coefficients | None:
    """Every label and both names, then all the numbers: by rows or by columns."""
    words, cells = stretch.words, stretch.cells
    constant = max(place for place, word in enumerate(words) if word.kind == "constant")
    first = _coefficient_label(words[:constant])
    if first is None or stretch.ends_with("equals") or len(cells) < 2:
        return None
    end = _header_end(Stretch(words[: constant + 1], ()), first)
    header, names = read_header(words[:end], first), _names(words[end:])
    if not all(names):
        return None
    if len(cells) >= 3 * len(header.filled) and len(cells) > 2 * len(header.columns):
        raise DataError(several_predictors([]))
    half = (len(cells) + (names[1][0].kind == "constant")) // 2
    beta = 2 * header.columns.index("beta") if "beta" in header.columns else len(cells)
    paired = [*cells[:beta], *cells[beta + len(cells) % 2 :]]
    orders = {(tuple(cells[:half]), tuple(cells[half:])), (tuple(paired[::2]), tuple(paired[1::2]))}
    tables = [_table(header, names, rows) for rows in orders]
    if len(tables) > 1:
        tables = [one for one in tables if one.constant.is_verified and one.predictor.is_verified]
    if len(tables) != 1:
        raise DataError(
            "The table's numbers come after all of its labels, and t = b/SE does not show which "
            "is which. Check them for typos, or put each row of the table on its own line."
        )
    return tables[0]


def _table(header: Header, names: Sequence[Tokens], rows: Sequence[Tokens]) -> Coefficients:
    first, second = (best_alignment(n, row, header) for n, row in zip(names, rows, strict=True))
    is_constant_first = names[0][0].kind == "constant"
    return Coefficients(header, *((first, second) if is_constant_first else (second, first)))


def _names(words: Tokens) -> tuple[Tokens, Tokens]:
    """The constant's name and the predictor's, in their order."""
    place = max(place for place, word in enumerate(words) if word.kind == "constant")
    if place < len(words) - 1:
        return words[place : place + 1], words[place + 1 :]
    start = max((at + 1 for at in range(place) if words[at].kind == "heading"), default=0)
    return words[start:place][-_MOST_WORDS_IN_A_NAME:], words[place:]


def _coefficient_label(words: Tokens) -> int | None:
    """The last one, since a title such as "Coefficients" may stand above it."""
    places = [place for place, word in enumerate(words) if word.kind == "coef"]
    with_se = [place for place in places if any(w.kind == "se" for w in words[place : place + 4])]
    return max(with_se or places, default=None)


def _header_end(stretch: Stretch, first: int) -> int:
    """Where the first row's name starts. The name may itself look like a label."""
    words = stretch.words
    if stretch.cells and words[first].line < words[-1].line == stretch.cells[0].line:
        return len(words) - len(_last_line(words))
    seen = {"coef"}
    for place in range(first + 1, len(words) - 1):
        kind = words[place].kind
        if kind not in COLUMNS | {"equals"} or kind in seen - {"limit"}:
            return place
        seen.add(kind)
    return len(words) - 1


def _last_line(words: Tokens) -> Tokens:
    return [word for word in words if word.line == words[-1].line]


def _on_one_line(row: Stretch) -> Tokens:
    """A row's cells without numbers from the lines below, unless each cell has its own line."""
    cells = [cell for cell in row.cells if cell.line == row.cells[0].line]
    return cells if len(cells) > 2 else row.cells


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
    first = _coefficient_label(words[:-1])
    return first is not None and stretch.has("se") and len(stretch.cells) > 1
