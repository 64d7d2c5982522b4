"""Time the shuffle test and the bootstrap beside SciPy's, each given its quickest statistic."""

import time
import timeit
from functools import partial

import numpy as np
from scipy import stats

from lsrl.stats.points import Points
from lsrl.stats.resampling import bootstrap_interval, shuffle_test
from lsrl.stats.sample import fit_points

RESAMPLES = 10_000
SIZES = (10, 30, 200, 2_000)


def our_shuffle(x, y):
    shuffle_test(fit_points(Points(x, y)), RESAMPLES)


def our_bootstrap(x, y):
    bootstrap_interval(fit_points(Points(x, y)), RESAMPLES)


def scipy_shuffle(x, y):
    dx = x - x.mean()
    weights = dx / (dx @ dx)
    stats.permutation_test(
        (y,),
        lambda shuffled, axis: shuffled @ weights,
        permutation_type="pairings",
        n_resamples=RESAMPLES,
        rng=0,
    )


def scipy_bootstrap(x, y):
    def slope(x, y, axis):
        dx = x - x.mean(axis, keepdims=True)
        return np.vecdot(dx, y) / np.vecdot(dx, dx)

    stats.bootstrap((x, y), slope, paired=True, method="percentile", n_resamples=RESAMPLES, rng=0)


def milliseconds(run, x, y):
    times = timeit.repeat(partial(run, x, y), timer=time.process_time, number=1, repeat=5)
    return 1000 * min(times)


def main():
    print("\n### 10,000 resamples of the slope\n")
    print("| Method | n | lsrl (ms) | SciPy (ms) | Times as fast |\n|---|--:|--:|--:|--:|")
    for name, *runs in (
        ("Shuffle test", our_shuffle, scipy_shuffle),
        ("Bootstrap", our_bootstrap, scipy_bootstrap),
    ):
        for n in SIZES:
            x, noise = np.random.default_rng(n).normal(size=(2, n))
            ours, theirs = (milliseconds(run, x, x + noise) for run in runs)
            print(f"| {name} | {n:,} | {ours:.1f} | {theirs:.1f} | {theirs / ours:.1f} |")


if __name__ == "__main__":
    main()
