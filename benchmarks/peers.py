"""lsrl beside what a user would pick instead."""

import shutil
import sys
import tracemalloc

import numpy as np
import polars as pl
import statsmodels.api as sm
from scipy import stats

import lsrl
from benchmarks.timing import LSRL, duration, heading, in_turn, processes_in_turn, row

_STATSMODELS = """
import sys, pandas, statsmodels.api as sm
data = pandas.read_csv(sys.argv[1])
print(sm.OLS(data["y"], sm.add_constant(data["x"])).fit().summary())
"""
_POLARS = """
import sys, polars as pl
print(pl.read_csv(sys.argv[1]).select(pl.cov("x", "y") / pl.var("x")))
"""
_R = """
data <- read.csv(commandArgs(TRUE)[1]); model <- lm(y ~ x, data); print(summary(model))
pdf(NULL); plot(data); abline(model); plot(data$x, resid(model))
"""


def points(n, seed=0):
    rng = np.random.default_rng(seed)
    x = rng.normal(50, 10, n)
    return x, 12 + 1.7 * x + rng.normal(0, 8, n)


def write_csv(path, n):
    x, y = points(n)
    pl.DataFrame({"x": x.round(3), "y": y.round(3)}).write_csv(path)
    return path


def fits():
    heading("The fit", "n", "Peer", "lsrl", "Peer's time", "Ratio", "lsrl's added memory")
    for n in (30, 10_000, 10_000_000):
        _fit_row(n)


def _fit_row(n):
    x, y = points(n)
    frame = pl.DataFrame({"x": x, "y": y})
    moments = [pl.cov("x", "y").alias("xy"), pl.all().var().name.suffix("v"), pl.all().mean()]

    def fit():
        model = lsrl.fit(x, y)
        return model.slope, model.intercept, model.r, model.s, model.se_slope

    tracemalloc.start()
    fit()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    peers = {
        "Polars, bare moments": lambda: frame.select(moments),
        "`scipy.stats.linregress`": lambda: stats.linregress(x, y),
    }
    # One peer at a time: the threads that SciPy's BLAS leaves spinning slow whoever runs next.
    for name, peer in peers.items():
        ours, theirs = in_turn(fit, peer, rounds=15)
        row(f"{n:,}", name, duration(ours), *_beside(ours, theirs), f"{peak / 1e6:.1f} MB")


def commands(folder):
    heading("`lsrl fit FILE`, whole process", "Rows", "Program", "Time", "Ratio", "Peak memory")
    for n in (30, 10_000_000):
        path = write_csv(folder / f"{n}.csv", n)
        programs = {
            "lsrl, full report": [*LSRL, "fit", path],
            "pandas + statsmodels summary": [sys.executable, "-c", _STATSMODELS, path],
        }
        if n > 30:
            programs["Polars, slope only"] = [sys.executable, "-c", _POLARS, path]
        elif shutil.which("Rscript"):
            programs["R, summary and plots"] = ["Rscript", "-e", _R, path]
        runs = processes_in_turn(*programs.values())
        for name, run in zip(programs, runs, strict=True):
            row(f"{n:,}", name, *_beside(runs[0].seconds, run.seconds), f"{run.megabytes:.0f} MB")


def diagnostics():
    heading("Verdict and unusual points", "n", "lsrl", "statsmodels influence", "Ratio")
    for n in (100, 10_000, 100_000, 1_000_000, 10_000_000):
        _diagnostics_row(n)


def _diagnostics_row(n):
    x, y = points(n)

    def judge():
        model = lsrl.fit(x, y)
        return model.pattern(), model.unusual_points()

    def influence():
        return sm.OLS(y, sm.add_constant(x)).fit().get_influence().summary_frame()

    if n > 10_000:  # statsmodels refits once for each point.
        row(f"{n:,}", duration(in_turn(judge, rounds=3)[0]), "not run", "")
    else:
        ours, theirs = in_turn(judge, influence, rounds=1 if n > 100 else 7)
        row(f"{n:,}", duration(ours), *_beside(ours, theirs))


def _beside(ours, theirs):
    return duration(theirs), f"{theirs / ours:,.1f}×"
