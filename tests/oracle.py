"""The textbook formulas in exact fractions, sharing no code with lsrl."""

import math
from decimal import Decimal, localcontext
from fractions import Fraction


def root(square):
    with localcontext(prec=60):
        return float((Decimal(square.numerator) / Decimal(square.denominator)).sqrt())


def exact_fit(x, y):
    x, y = [Fraction(v) for v in x], [Fraction(v) for v in y]
    n = len(x)
    x_mean, y_mean = sum(x) / n, sum(y) / n
    sxx = sum((u - x_mean) ** 2 for u in x)
    syy = sum((v - y_mean) ** 2 for v in y)
    sxy = sum((u - x_mean) * (v - y_mean) for u, v in zip(x, y, strict=True))
    slope = sxy / sxx
    variance = (syy - slope * sxy) / (n - 2)
    return {
        "slope": float(slope),
        "intercept": float(y_mean - slope * x_mean),
        "r": math.copysign(root(sxy**2 / sxx / syy), -1 if sxy < 0 else 1),
        "s": root(variance),
        "se_slope": root(variance / sxx),
    }


def hard_data(kind, rng, n):
    """Data of the kinds on which floating-point fits lose digits."""
    u, noise = rng.uniform(0, 10, n), rng.normal(size=n)
    power = rng.uniform(0, 1)
    if kind == "ordinary":
        return u, rng.normal(0, 5) + rng.normal() * u + noise
    if kind == "offset":
        return 10 ** (15 * power) + u, 2 + u + noise
    if kind == "near perfect":
        return u, 1.7 + 2.3 * u + 10 ** (-12 * power) * noise
    if kind == "extreme scale":
        scale = 10 ** (500 * power - 250)
        return u * scale, (1 + u + noise) * scale
    if kind == "far outlier":
        x, y = u.copy(), 3 + 2 * u + noise
        x[0] = 10 ** (17 * power)
        y[0] = 3.1 * x[0]
        return x, y
    if kind == "r near zero":
        centered = u - u.mean()
        flat = noise - centered * (centered @ noise) / (centered @ centered)
        return u, 50 + flat + 10 ** (-12 * power) * u
    if kind == "sorted bowl":
        u.sort()
        return u, (u - u.mean()) ** 2 + 10 ** (-6 * power) * noise
    if kind == "tiny slope":
        return u, 1e9 + 10 ** (-5 * power) * (u + noise)
    assert kind == "intercept near zero"
    return u + 100 * power, 3 * (u + 100 * power) + noise / 10


HARD_KINDS = (
    "ordinary",
    "offset",
    "near perfect",
    "extreme scale",
    "far outlier",
    "r near zero",
    "sorted bowl",
    "tiny slope",
    "intercept near zero",
)
