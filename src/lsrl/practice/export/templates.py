"""The Jinja macros of the exports. Every string is escaped and made inert on its way in."""

from functools import cache
from importlib.resources import files
from typing import Any

from lsrl.render.html import environment


def template_text(name: str) -> str:
    return (files("lsrl.practice") / "templates" / name).read_text(encoding="utf-8")


@cache
def macros(name: str) -> Any:
    return environment().from_string(template_text(name)).module
