"""A figure with every kind of mark, and a document with every kind of block."""

import numpy as np

from lsrl.document.blocks import (
    Bullets,
    Command,
    Document,
    Equation,
    Figures,
    KeyNumbers,
    Paragraph,
    Preformatted,
    Section,
    Step,
    Steps,
    Table,
)
from lsrl.document.figures import Axis, Band, Bars, Density, Dots, Figure, Line, Rule, Segments

HOSTILE = (
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "[bold red]x[/] [/nothing] :smile:",
    "$a$ and $\\frac{ costs $5",
    "*a* _b_ `c` | d [e](http://f.example) ![g](h) &amp;",
    "{{ 7 * 7 }} {% raw %}",
    "]]> <!-- &#60;",
)
CONTROLS = "a\x1b[2J\x1b]0;title\x07\x00\x9b\u202e\udc80z"


def plot(*marks, x=None, y=None, title="Scatterplot"):
    return Figure(
        key="scatter",
        title=title,
        description="What the plot shows.",
        x=x or Axis("hours studied"),
        y=y or Axis("exam score (points)"),
        marks=marks,
    )


def dots(x, y, **options):
    return Dots(x=x, y=y, **{"role": "data"} | options)


def every_mark(name="Ada"):
    x = np.array([1.0, 2, 3, 4, 5, 6, 7, 9])
    y = np.array([60.0, 66, 63, 72, 75, 74, 83, 86])
    line = 57 + 3.3 * x
    return plot(
        Band(role="mean_band", x=x, low=line - 3, high=line + 3, legend="95% interval"),
        Segments(role="residual", x=x, start=line, end=y),
        Rule(role="reference", axis="y", at=70),
        Line(role="fit", x=[1, 9], y=[60.3, 86.7], legend="ŷ = 57.0 + 3.30x"),
        dots(x, y, indexes=range(8), legend=name),
        dots([4.6], [72.4], role="mean", legend="(x̄, ȳ)"),
        dots([3], [63], role="unusual", labels=[name]),
        x=Axis(name),
        y=Axis(name),
        title=name,
    )


def histogram():
    return plot(
        Bars(role="data", edges=[0, 1, 2, 3, 4], heights=[1, 4, 0, 2]),
        Bars(role="highlight", edges=[4, 5], heights=[1], legend="as extreme"),
        Rule(role="highlight", axis="x", at=4),
    )


def density(n=100_000, cells=(90, 120)):
    x, noise = np.random.default_rng(1).normal(size=(2, n))
    counts, y_edges, x_edges = np.histogram2d(x + noise, x, cells)
    spans = {"x_span": (x_edges[0], x_edges[-1]), "y_span": (y_edges[0], y_edges[-1])}
    return plot(
        Density(role="data", counts=counts.astype(int), **spans),
        dots([3], [-5], role="unusual", labels=["line 70"]),
    )


def every_block(name="Ada"):
    blocks = (
        Equation(f"ŷ = −57.0 + 3.40({name})", caption=name),
        KeyNumbers((("r²", "72.25%"), ("p", "< 0.0001"), (name, "8"))),
        Figures((every_mark(name), histogram())),
        Paragraph(f"For each additional hour, {name} is predicted to rise. " * 3, name, kind="r"),
        Paragraph(name, tone="caution"),
        Bullets((name, "x̄ ± t* × s/√(n), β₁ ≠ 0")),
        Command(f"lsrl fit {name}"),
        Preformatted(f"Coef   SE\n{name}"),
        Table((name, "Coef"), ((name, "−50.2"), ("Slope", "6.80")), name, ("Total", "12")),
        Steps((Step(name, "b = r·s_y/s_x", name, "b = 3.40"),)),
    )
    return Document(name, (Section("line", name, blocks), Section("empty", "Empty", ())), name)
