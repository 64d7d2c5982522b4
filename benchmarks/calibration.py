"""How often the verdict is right on simulated data, beside the usual tests.

Run `python -m benchmarks.calibration`. It prints the tables of docs/diagnostics.md.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import special, stats

from benchmarks.truths import TRUTHS, X_SHAPES, Maker, fan, healthy
from lsrl.stats.diagnostics.influence import point_table
from lsrl.stats.diagnostics.pattern import find_pattern
from lsrl.stats.diagnostics.unusual import find_unusual
from lsrl.stats.points import Points
from lsrl.stats.sample import Sample, fit_points

SIZES = (30, 60, 150, 2000)
ALPHA = 0.05

Samples = Callable[[Maker, str, int], Iterator[Sample]]


def usual_verdict(sample: Sample) -> str:
    """A t test of an added x² term, then the studentized Breusch-Pagan test, each at 5%."""
    n, dx, residuals = sample.n, sample.dx, sample.residuals
    square = dx * dx - np.polyval(np.polyfit(dx, dx * dx, 1), dx)
    partial = np.corrcoef(square, residuals)[0, 1] ** 2
    if stats.f.sf((n - 3) * partial / (1 - partial), 1, n - 3) < ALPHA:
        return "curved"
    breusch_pagan = n * np.corrcoef(dx, residuals**2)[0, 1] ** 2
    return "fanning" if stats.chi2.sf(breusch_pagan, 1) < ALPHA else "none"


def odds_of_a_fan(sample: Sample) -> float:
    """The log likelihood ratio of exactly the simulated fans against even, normal scatter.

    By the Neyman-Pearson lemma, no test that ignores the line and the scale has more power.
    """
    u, e = (sample.x - sample.x.min()) / np.ptp(sample.x), sample.residuals
    ratios = np.linspace(6.5, 11.5, 6)[:, None]
    fans = [(1 + (ratios - 1) * v, ratios**v) for v in (u, 1 - u)]
    sd = np.vstack([np.ones_like(u), *fans[0], *fans[1]])
    w, wu, wuu, we, wue, wee = (sd**-2 @ v for v in (np.ones_like(u), u, u * u, e, u * e, e * e))
    determinant = w * wuu - wu * wu
    sse = wee - (wuu * we * we - 2 * wu * we * wue + w * wue * wue) / determinant
    likelihood = -np.log(sd).sum(axis=1) - (np.log(determinant) + (len(u) - 2) * np.log(sse)) / 2
    return float(special.logsumexp(likelihood[1:] - likelihood[0]))


def verdict_rows(samples: Samples) -> Iterator[list[str]]:
    yield ["Truth", "Verdict", "n", "Aim", *(f"{shape} x" for shape in X_SHAPES)]
    for truth in TRUTHS:
        for n in SIZES:
            aim, cells = truth.target_at_30 if n == 30 else truth.target, []
            for shape in X_SHAPES:
                verdicts = [
                    (find_pattern(s).verdict, usual_verdict(s))
                    for s in samples(truth.make, shape, n)
                ]
                ours, usual = np.mean(np.array(verdicts) == truth.verdict, axis=0)
                cells.append(f"{ours:.1%}{' †' * bool(ours < aim)} ({usual:.0%})")
            names = [truth.name, truth.verdict] if n == SIZES[0] else ["", ""]
            yield [*names, f"{n:,}", f"{aim:.0%}", *cells]


def closest_rows(samples: Samples) -> Iterator[list[str]]:
    """Fans and false alarms pull against each other, and both are near their aim here."""
    yield ["Truth, at n = 60 with skewed x", "Aim", "Right verdicts"]
    for truth in TRUTHS:
        if truth.make in (healthy, fan):
            right = [
                find_pattern(s).verdict == truth.verdict for s in samples(truth.make, "skewed", 60)
            ]
            yield [truth.name, f"{truth.target:.0%}", f"{np.mean(right):.1%}"]


def ceiling_rows(samples: Samples) -> Iterator[list[str]]:
    yield ["n", *(f"{shape} x" for shape in X_SHAPES)]
    for n in SIZES[:3]:
        cells = []
        for shape in X_SHAPES:
            null, fans = ([odds_of_a_fan(s) for s in samples(m, shape, n)] for m in (healthy, fan))
            cells.append(f"{np.mean(fans > np.quantile(null, 1 - ALPHA)):.1%}")
        yield [str(n), *cells]


def alarm_rows(samples: Samples) -> Iterator[list[str]]:
    yield [
        *("n", *(f"Outlier, {shape} x" for shape in X_SHAPES)),
        *("Standardized residual beyond 2", "Cook's D over 4/n"),
    ]
    for n in (10, 20, *SIZES):
        alarms = np.array([list(map(_alarms, samples(healthy, shape, n))) for shape in X_SHAPES])
        rates = (*alarms[:, :, 0].mean(axis=1), *alarms[:, :, 1:].mean(axis=(0, 1)))
        yield [f"{n:,}", *(f"{rate:.1%}" for rate in rates)]


def _alarms(sample: Sample) -> tuple[Any, ...]:
    table = point_table(sample)
    return (
        any(point.outlier for point in find_unusual(sample)),
        np.abs(table["standardized_residual"]).max() > 2,
        table["cooks_d"].max() > 4 / sample.n,
    )


def print_table(title: str, rows: Iterable[list[str]]) -> None:
    print(f"\n{title}\n")
    for number, row in enumerate(rows):
        print(f"| {' | '.join(row)} |", flush=True)
        if number == 0:
            print("|---" * len(row) + "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="a cell; a quarter at n = 2,000")
    parser.add_argument("--seed", type=int, default=2028)
    options = parser.parse_args()

    def samples(make: Maker, shape: str, n: int, times: int = 1) -> Iterator[Sample]:
        random = np.random.default_rng([options.seed, n, *f"{make.__name__} {shape}".encode()])
        for _ in range(times * (options.runs // 4 if n > 1000 else options.runs)):
            yield fit_points(Points(*make(random, X_SHAPES[shape], n)))

    print_table("Right verdicts (the usual tests); † is short of the aim", verdict_rows(samples))
    print_table(
        "The closest call, with 20 times the runs", closest_rows(partial(samples, times=20))
    )
    print_table("The most fans that any test at 5% can find", ceiling_rows(samples))
    print_table("Healthy data sets with any point flagged", alarm_rows(samples))


if __name__ == "__main__":
    main()
