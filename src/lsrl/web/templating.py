"""The page's own templates. Every value put into one is escaped."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from lsrl.render.html import blocks_html


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("lsrl.web"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    environment.filters["blocks"] = blocks_html
    return environment


def fragment(name: str, *arguments: Any) -> Markup:
    """One of the macros in fragments.html."""
    return Markup(getattr(templates().get_template("fragments.html").module, name)(*arguments))
