"""The pieces of markup that replies are made of. Every value put into one is escaped."""

from typing import Any

from markupsafe import Markup

from lsrl.render.html import blocks_html
from lsrl.render.jinja import macros


def fragment(name: str, *arguments: Any) -> Markup:
    """One of the macros in fragments.html."""
    fragments = macros("lsrl.web", "fragments.html", blocks=blocks_html)
    return Markup(getattr(fragments, name)(*arguments))
