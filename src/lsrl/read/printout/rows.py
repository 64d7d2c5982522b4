"""Which of a coefficient's numbers is which. The header proposes, and t = b/SE decides."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from lsrl.errors import DataError
from lsrl.read.printout.labels import COLUMNS
from lsrl.read.printout.tokens import Token, Tokens, written
from lsrl.stats.distributions import normal_upper_tail
from lsrl.stats.given import printed, typed

_USUAL_ORDER = ("coef", "se", "beta", "df", "t", "p")
_ALWAYS_FILLED = ("coef", "se", "df", "t", "p")
_UNLABELED = (("coef", "se", "t", "p"), ("coef", "se", "beta", "t", "p"))
_MOST_NUMBERS_IN_A_NAME = 2

Cells = Mapping[str, Token]


@dataclass(frozen=True, slots=True)
class Header:
    labels: Mapping[str, Token]
    columns: tuple[str, ...]
    """The kinds of column, in the order in which their labels stand."""

    @property
    def filled(self) -> tuple[str, ...]:
        """The columns in which every row should have a number."""
        return tuple(kind for kind in self.columns if kind in _ALWAYS_FILLED)

    def layouts(self) -> Iterator[tuple[str, ...]]:
        """A header of two lines pastes out of order, and the constant has no standardized slope."""
        for columns in (self.columns, tuple(kind for kind in _USUAL_ORDER if kind in self.labels)):
            yield columns
            yield tuple(kind for kind in columns if kind != "beta")


NO_HEADER = Header({}, ())


@dataclass(frozen=True, slots=True)
class Row:
    name: Tokens
    cells: Cells
    is_verified: bool = False
    """Its t is its coefficient over its standard error."""
    is_guessed: bool = False
    """It has blank cells, and nothing shows where they are."""


def read_header(words: Tokens, first: int) -> Header:
    """The header whose label for the coefficients is words[first]."""
    start = first - 1 if first and words[first - 1].kind == "df" else first
    labels: dict[str, Token] = {}
    columns: list[str] = []
    for word in words[start:]:
        # SAS puts "Standard" on the line above "Error".
        kind = "se" if word.text.casefold() == "error" else word.kind
        if kind in COLUMNS and (kind not in labels or kind in ("limit", "vif")):
            labels[kind] = word
            columns += ["limit", "limit"] if kind == "interval" else [kind]
    earlier = {word.kind: word for word in words[:start][-8:] if word.kind in ("t", "p", "beta")}
    return Header({**earlier, **labels}, tuple(columns))


def read_row(name: Tokens, cells: Tokens, header: Header) -> Row:
    row = best_alignment(name, cells, header)
    if not row.is_verified and len(cells) < len(header.filled):
        return _with_blanks(name, cells, header)
    return row


def best_alignment(name: Tokens, cells: Tokens, header: Header) -> Row:
    """Try each layout, and each number of leading cells that may belong to a name like "Age 2"."""
    count = len(cells)
    while count > len(header.filled) and cells[count - 1].kind == "blank":
        count -= 1  # R's significance stars.
    ranked = []
    for skipped in range(_MOST_NUMBERS_IN_A_NAME + 1):
        for layout in (*header.layouts(), *_UNLABELED):
            found = _numbers(layout, cells[skipped:])
            is_verified = _t_agrees(found) is True
            is_as_labeled = layout == header.columns and count - skipped >= len(layout)
            if is_verified or is_as_labeled:
                row = Row((*name, *cells[:skipped]), found, is_verified)
                ranked.append(((is_verified, count - skipped == len(layout)), row))
        if skipped >= count or not cells[skipped].is_whole or name[-1].kind == "constant":
            break
    as_labeled = Row(name, _numbers(header.columns, cells))
    return max(ranked, key=lambda pair: pair[0])[1] if ranked else as_labeled


def _with_blanks(name: Tokens, cells: Tokens, header: Header) -> Row:
    """Exam questions leave cells empty. Find which from the alignment, or else from the values."""
    choices = [_numbers(kinds, cells) for kinds in combinations(header.filled, len(cells))]
    possible = [found for found in choices if _is_possible(found)]
    aligned = [found for found in possible if _is_under_labels(found, header)]
    if len(aligned) == 1:
        return Row(name, aligned[0])
    last = name[-1].text
    is_name_doubtful = cells[0].is_whole or 2 * sum(map(str.isdigit, last)) > len(last)
    if len(possible) == 1 and not is_name_doubtful:
        return Row(name, possible[0])
    if choices[0] in possible and not is_name_doubtful:
        return Row(name, choices[0], is_guessed=True)
    raise DataError(
        f"The row {written([*name, *cells])[:80]!r} has fewer numbers than the table has columns, "
        "and it is not clear which are missing. Check it for typos, and type ? in each empty cell."
    )


def _numbers(layout: Sequence[str], cells: Tokens) -> Cells:
    pairs = zip(layout, cells, strict=False)
    return {
        kind: cell
        for kind, cell in pairs
        if cell.kind == "number" or (cell.kind == "bound" and kind == "p")
    }


def _t_agrees(cells: Cells) -> bool | None:
    """Whether t = b/SE to within rounding; None when one of the three is missing."""
    if not {"coef", "se", "t"} <= cells.keys():
        return None
    b, se, t = (
        (typed if cells[kind].is_whole else printed)("slope", cells[kind].text)
        for kind in ("coef", "se", "t")
    )
    products = [
        (t.value + t_off) * max(se.value + se_off, 0)
        for t_off in (-t.unit, t.unit)
        for se_off in (-se.unit, se.unit)
    ]
    return se.value >= 0 and min(products) - b.unit <= b.value <= max(products) + b.unit


def _is_possible(cells: Cells) -> bool:
    values = {kind: cell.value for kind, cell in cells.items()}
    if values.get("se", 1) <= 0 or not 0 <= values.get("p", 0) <= 1 or _t_agrees(cells) is False:
        return False
    if "coef" in values and "se" in values:
        values.setdefault("t", values["coef"] / values["se"])
    if "p" not in values or "t" not in values:
        return True
    # Whatever the degrees of freedom, p lies between the normal's tails and the Cauchy's.
    size, slack = abs(values["t"]), printed("slope", cells["p"].text).unit
    least, most = normal_upper_tail(size), 1 - 2 * math.atan(size) / math.pi
    return least <= values["p"] + slack and (
        cells["p"].kind == "bound" or values["p"] <= 1.1 * most + slack
    )


def _is_under_labels(cells: Cells, header: Header) -> bool:
    return all(_is_under(cell, header.labels[kind]) for kind, cell in cells.items())


def _is_under(cell: Token, label: Token) -> bool:
    if cell.line == label.line or cell.tabs != label.tabs:
        return False
    ends = [token.column + token.end - token.start for token in (cell, label)]
    is_flush = cell.column == label.column or ends[0] == ends[1]
    return cell.tabs > 0 or is_flush
