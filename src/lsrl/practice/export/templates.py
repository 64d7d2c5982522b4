"""The Jinja macros of the exports. Every string is escaped and made inert on its way in."""

from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined

from lsrl.render.text import inert


def template_text(name: str) -> str:
    return (files("lsrl.practice") / "templates" / name).read_text(encoding="utf-8")


@cache
def macros(name: str) -> Any:
    environment = Environment(
        autoescape=True,
        trim_blocks=True,
        undefined=StrictUndefined,
        finalize=lambda value: inert(value) if type(value) is str else value,
    )
    return environment.from_string(template_text(name)).module
