"""How often the Normal condition is doubted, and how often each 95% interval holds the slope."""

import numpy as np
from scipy import stats

import lsrl

RUNS = 2_000
SLOPE = 2.0
ERRORS = {
    "normal": lambda rng, n: rng.normal(size=n),
    "uniform": lambda rng, n: rng.uniform(-2, 2, n),
    "exponential": lambda rng, n: rng.exponential(size=n),
    "lognormal": lambda rng, n: rng.lognormal(size=n),
    "normal, one 6 SD off": lambda rng, n: np.append(rng.normal(size=n - 1), 6),
}


def models(errors, n):
    rng = np.random.default_rng(n)
    for _ in range(RUNS):
        x = rng.uniform(0, 10, n)
        yield lsrl.fit(x, SLOPE * x + ERRORS[errors](rng, n))


def normal_condition(sizes=(10, 20, 30)):
    print("| Errors |", " | ".join(f"n = {n}" for n in sizes), "|\n|---|" + "--:|" * len(sizes))
    for errors in ERRORS:
        cells = []
        for n in sizes:
            fits = list(models(errors, n))
            ours = np.mean([fit.conditions().normal.status == "doubtful" for fit in fits])
            usual = np.mean(stats.shapiro([fit.residuals for fit in fits], axis=1).pvalue < 0.05)
            cells.append(f"{ours:.0%} ({usual:.0%})")
        print(f"| {errors} | {' | '.join(cells)} |")


def coverage(sizes=(5, 10, 30, 100)):
    print("| n | t interval | Bootstrap |\n|--:|--:|--:|")
    for n in sizes:
        intervals = [
            (fit.slope_interval(), fit.bootstrap_interval(resamples=2_000, seed=seed))
            for seed, fit in enumerate(models("normal", n))
        ]
        held = np.mean([[each.low <= SLOPE <= each.high for each in two] for two in intervals], 0)
        print(f"| {n} | {held[0]:.1%} | {held[1]:.1%} |")


if __name__ == "__main__":
    normal_condition()
    print()
    coverage()
