"""The files that the Analyze view saves."""

import base64
import re
from collections.abc import Callable
from dataclasses import replace

from lsrl.document.blocks import Document
from lsrl.errors import DataError
from lsrl.explain.needs import sample_of
from lsrl.explain.report import figures, report
from lsrl.render.html import to_html
from lsrl.render.markdown import to_markdown
from lsrl.render.sheets import to_csv
from lsrl.render.svg import to_svg
from lsrl.stats.diagnostics.influence import point_table
from lsrl.web.request import Reply, Request
from lsrl.web.work import Work, report_options

_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")
_LONGEST_EXACT = 20


def download(request: Request) -> Reply:
    name = request.one_of("file", _FILES)
    return file_reply(name, _FILES[name](Work.of(request)))


def file_reply(name: str, content: str | bytes) -> Reply:
    data = content.encode() if isinstance(content, str) else content
    return {"file": {"name": name, "base64": base64.b64encode(data).decode()}}


def _report(work: Work) -> Document:
    steps, inference = map(work.fields.flag, ("with_steps", "with_inference"))
    analysis = work.analysis()
    options = replace(report_options(work.fields, analysis), steps=steps, inference=inference)
    return report(analysis, options)


def _plot(work: Work, key: str) -> str:
    analysis = work.analysis()
    if key == "residuals":
        sample_of(analysis)
    for figure in figures(analysis, report_options(work.fields, analysis)):
        if figure.key == key:
            return to_svg(figure)
    raise DataError("There is no plot without a range of x. Fill in Smallest x and Largest x.")


def _as_typed(work: Work) -> bytes:
    columns = (map(_number_or_text, cells) for cells in work.sheet.columns)
    return to_csv(work.sheet.headers, zip(*columns, strict=True))


def _number_or_text(cell: str) -> float | str:
    """As text, a negative number would be marked so that it cannot run as a formula."""
    if len(cell) > _LONGEST_EXACT or not _PLAIN_NUMBER.fullmatch(cell):
        return cell
    return float(cell) if "." in cell else int(cell)


def _points(work: Work) -> bytes:
    columns = point_table(sample_of(work.analysis()))
    columns = {"row": work.sheet.filled_rows[columns.pop("index")] + 1, **columns}
    return to_csv(list(columns), zip(*(c.tolist() for c in columns.values()), strict=True))


_FILES: dict[str, Callable[[Work], str | bytes]] = {
    "report.html": lambda work: to_html(_report(work)),
    "report.md": lambda work: to_markdown(_report(work)),
    "scatter.svg": lambda work: _plot(work, "scatter"),
    "residuals.svg": lambda work: _plot(work, "residuals"),
    "data.csv": _as_typed,
    "points.csv": _points,
}
