"""Printouts of random data in many layouts, with the right answers from statsmodels."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm

_SECTIONS = re.split(
    r"(?m)^== (\w+):(.*)\n", Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
)[1:]
LAYOUTS = dict(zip(_SECTIONS[::3], _SECTIONS[2::3], strict=True))
EXPECTED = dict(zip(_SECTIONS[::3], map(str.split, _SECTIONS[1::3]), strict=True))

PASTES = {
    "as printed": lambda text: text,
    "one line": lambda text: " ".join(text.split()),
    "spaces collapsed": lambda text: re.sub(r"[ \t]+", " ", text),
    "a cell a line": lambda text: re.sub(r"\t+| {2,}", "\n", text),
    "typeset": lambda text: re.sub(r"-(?=\.?\d)", "–", text).replace(" ", "\xa0"),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "decimal commas": lambda text: re.sub(r"(?<![a-zA-Z])\.(?=\d)", ",", text),
}


def random_fit(seed, name="x"):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(8, 120))
    x = rng.normal(rng.uniform(-5, 30), rng.uniform(1, 6), n)
    slope = rng.choice([-1, 1]) * rng.uniform(1, 9)
    y = rng.uniform(-200, 200) + slope * x + rng.normal(0, abs(slope) * x.std() * 0.7, n)
    return sm.OLS(pd.Series(y, name="yield"), sm.add_constant(pd.Series(x, name=name))).fit()


def numbers(fit):
    (a, b), (sa, sb), (ta, t), (pa, p) = fit.params, fit.bse, fit.tvalues, fit.pvalues
    (alo, ahi), (lo, hi) = fit.conf_int().to_numpy()
    n, y = int(fit.nobs), fit.model.endog
    return {
        "a": a,
        "sa": sa,
        "ta": ta,
        "pa": pa,
        "alo": alo,
        "ahi": ahi,
        "b": b,
        "sb": sb,
        "t": t,
        "p": p,
        "lo": lo,
        "hi": hi,
        "sign": "+-"[b < 0],
        "size": abs(b),
        "asign": "+-"[a < 0],
        "asize": abs(a),
        "r2": fit.rsquared,
        "adj": fit.rsquared_adj,
        "rs": fit.rsquared**0.5,
        "r": np.sign(b) * fit.rsquared**0.5,
        "s": fit.scale**0.5,
        "rmse": (fit.ssr / n) ** 0.5,
        "ssr": fit.ess,
        "sse": fit.ssr,
        "sst": fit.centered_tss,
        "mse": fit.scale,
        "f": fit.fvalue,
        "n": n,
        "df": n - 2,
        "dft": n - 1,
        "ybar": y.mean(),
        "sy": y.std(ddof=1),
    }


def printout(layout, values, x="speed", y="yield"):
    """Where a layout gives no way to tell a name's final number from a value, it has none."""
    return LAYOUTS[layout].format(**values, x=x, y=y, name=re.sub(r" \d+$", "", x))
