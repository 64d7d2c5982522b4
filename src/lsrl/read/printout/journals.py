"""Journals print each estimate's standard error in parentheses, beside it or under it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from lsrl.errors import DataError
from lsrl.read.printout.refusals import SEVERAL_MODELS, several_predictors
from lsrl.stats.stated.given import Given

_NUMBER = r"-?(?:\d[\d,]{0,20}+)?\.?\d{0,20}+(?<=\d)(?:[eE][-+]?\d{1,3})?+"
_STARS = r"[*†+]{0,3}+"
_ESTIMATE = rf"(?<![^\s|])({_NUMBER}) ?{_STARS}[\s|]++[(\[]({_NUMBER})[)\]]{_STARS}"
_UNDER_AN_EQUATION = (
    rf"= ?({_NUMBER}) ?([-+]) ?({_NUMBER}) ?\*? ?([^=\n]{{1,80}}?)[\s,]++"
    rf"\(({_NUMBER})\)\s++\(({_NUMBER})\)"
)
_SIDE_BY_SIDE = rf"\d{_STARS}[\s|]++\({_NUMBER}\)[\s|]++\({_NUMBER}\)"
_CONSTANT = r"(?i)\(?(?:constant|intercept|_cons|const)\)?"
_LEADING_NUMBERS = r"\A(?:[\s|]*+[<>]? ?-?\d*+\.\d++\**+)*+"
_RULE = r"[-=_─:]{3,}+"
_BEFORE_A_NAME = rf"(?i)\n|\||{_RULE}|\(s\.? ?e\.?\)|\b(?:estimate|coefficient|model 1)s?\b"
_RESPONSE = rf"(?i)(?:dependent variable:|\(1\))(?:\s|\||{_RULE}|\(1\))*+"
_IN_PARENTHESES = (
    ("T", r"(?i)\bt[- ]?(?:stat\w*|values?|ratios?) (?:are )?in (?:paren|brack)"),
    ("P", r"(?i)\bp[- ]?values? (?:are )?in (?:paren|brack)"),
    ("SE", r"(?i)\b(?:errors?|s\.?e\.?s?) (?:are )?in (?:paren|brack)|\(s\.? ?e\.?\)"),
)
_REWORDED = (
    (r"\(df = (\d++)[;,] (\d++)\)", r"on \1 and \2 DF"),
    (r"\(df = (\d++)\)", r"on \1 df"),
    (r"[*†+]++ ?p ?< ?[\d.]++[;,]?", " "),
)


class _Row(NamedTuple):
    name: str
    estimate: str
    in_parentheses: str


def as_plain_table(text: str) -> tuple[str, tuple[Given, ...]]:
    """A journal's table laid out as programs print one, with any choice made in reading it.

    Any other text comes back as it is.
    """
    found = _under_an_equation(text) or _table(text)
    if found is None:
        return text, ()
    before, rows, after = found
    stated = next((kind for kind, note in _IN_PARENTHESES if re.search(note, text)), None)
    has_sign = any(row.in_parentheses.startswith("-") for row in rows)
    column = stated or ("T" if has_sign else "SE")
    for pattern, replacement in _REWORDED:
        after = re.sub(pattern, replacement, after)
    # Some journals drop the sign of t.
    if column == "T":
        rows = [_with_signed_t(row) for row in rows]
    lines = [before, f"Term\tCoef\t{column}", *map("\t".join, rows), after]
    return "\n".join(lines), () if stated or has_sign else (Given("parentheses", ""),)


def _under_an_equation(text: str) -> tuple[str, Sequence[_Row], str] | None:
    match = re.search(_UNDER_AN_EQUATION, text)
    if match is None or re.search(r"[-+] ?[\d.]", match[4]):
        return None
    intercept, sign, slope, name, first, second = match.groups()
    if slope.startswith("-"):
        sign, slope = "+" if sign == "-" else "-", slope[1:]
    rows = [_Row("Constant", intercept, first), _Row(name, sign.strip("+") + slope, second)]
    return text[: match.end(4)], rows, text[match.end() :]


def _table(text: str) -> tuple[str, Sequence[_Row], str] | None:
    if re.search(_SIDE_BY_SIDE, text) and re.search(_CONSTANT, text):
        raise DataError(SEVERAL_MODELS)
    matches = list(re.finditer(_ESTIMATE, text))
    if len(matches) < 2:
        return None
    response, top = _response_and_rest(text[: matches[0].start()])
    gaps = [top, *(text[one.end() : two.start()] for one, two in pairwise(matches))]
    rows = [_Row(_name(gap), *match.groups()) for gap, match in zip(gaps, matches, strict=True)]
    constants = [row for row in rows if re.fullmatch(_CONSTANT, row.name.rpartition(" ")[2])]
    predictors = [row for row in rows if row not in constants]
    if not constants:
        return None
    if len(constants) > 1 or not all(row.name for row in rows):
        raise DataError(SEVERAL_MODELS)
    if len(predictors) > 1:
        raise DataError(several_predictors([row.name for row in predictors]))
    before = f"Dependent variable: {response}" if response else ""
    after = re.sub(_LEADING_NUMBERS, "", text[matches[-1].end() :])
    return before, [constants[0]._replace(name="Constant"), *predictors], after


def _response_and_rest(top: str) -> tuple[str, str]:
    """The response's name, which heads the column, and the text from there to the first number."""
    match = re.search(_RESPONSE, top)
    if match is None:
        return "", top
    rest = top[match.end() :].strip()
    response, *others = re.split(rf"\n|\||{_RULE}", rest, maxsplit=1)
    if others and _name(others[0]):
        return response.strip(), others[0]
    words = rest.replace("|", " ").split()
    return (words[0], words[1]) if len(words) == 2 else ("", rest)


def _name(gap: str) -> str:
    pieces = re.split(_BEFORE_A_NAME, re.sub(_LEADING_NUMBERS, "", gap))
    return next((piece.strip() for piece in reversed(pieces) if piece.strip()), "")


def _with_signed_t(row: _Row) -> _Row:
    is_unsigned = row.estimate.startswith("-") and not row.in_parentheses.startswith("-")
    return row._replace(in_parentheses=f"-{row.in_parentheses}") if is_unsigned else row
