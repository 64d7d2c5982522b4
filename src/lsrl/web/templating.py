"""The page's own templates. Every value put into one is escaped."""

from functools import cache
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from lsrl.render.html import blocks_html
from lsrl.render.jinja import environment


@cache
def templates() -> Environment:
    own = environment("lsrl.web").overlay(lstrip_blocks=True)
    own.filters["blocks"] = blocks_html
    return own


def fragment(name: str, *arguments: Any) -> Markup:
    """One of the macros in fragments.html."""
    return Markup(getattr(templates().get_template("fragments.html").module, name)(*arguments))
