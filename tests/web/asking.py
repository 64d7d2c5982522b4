"""Asking the handler as the page does, and reading its markup as a person does."""

import json
import re
from html import unescape

from lsrl.web.handler import respond

HOURS = [1, 2, 3, 4, 5, 6, 7, 9]
SCORES = [60, 66, 63, 72, 75, 74, 83, 86]
MARKUP = "<img src=x onerror=alert(1)>"


def body(request, attachment=b""):
    data = attachment.encode() if isinstance(attachment, str) else attachment
    return json.dumps(request).encode() + b"\n" + data


def ask(action, attachment=b"", **details):
    return json.loads(respond(body({"action": action, **details}, attachment)))


def grid(**columns):
    return "\n".join("\t".join(map(str, [name, *cells])) for name, cells in columns.items())


STUDY = grid(hours=HOURS, score=SCORES)


def about(action, table=STUDY, fields=None, **details):
    return ask(action, table, fields={"x": "0", "y": "1", **(fields or {})}, **details)


def analyze_work(work, **details):
    return ask("analyze", work.get("table", ""), **work, **details)


def text_of(markup):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def number(text):
    return float(text.replace("−", "-").replace(",", "").replace(" ", ""))


def line_in(text):
    """The intercept and slope of the first equation in some text."""
    intercept, slope = re.search(r"ŷ\)? = (\S+) ([+−] [\d.,]+)", text).groups()
    return number(intercept), number(slope)
