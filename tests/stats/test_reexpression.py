import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lsrl.stats.points import Points
from lsrl.stats.reexpression import MOST_FITTED, rank_reexpressions
from lsrl.stats.sample import fit_points
from lsrl.stats.transforms import LN, LOG, RECIPROCAL, SQRT
from tests.reference import REFERENCE, needs_reference

TRUTHS = {
    ("none", "log"): lambda x, noise: 3 * np.exp(0.4 * x + noise),
    ("log", "log"): lambda x, noise: 3 * x**2.5 * np.exp(noise),
    ("log", "none"): lambda x, noise: 2 * np.log(x) - 1 + noise,
    ("reciprocal", "none"): lambda x, noise: 9 - 12 / x + noise,
    ("none", "sqrt"): lambda x, noise: (1 + x + noise) ** 2,
    ("none", "reciprocal"): lambda x, noise: 1 / (1 + x + noise),
}


def ranked(x, y, **transforms):
    points = Points(np.asarray(x, float), np.asarray(y, float))
    return rank_reexpressions(fit_points(points, **transforms))


def names(candidate):
    return candidate.x_transform.name, candidate.y_transform.name


def simulated(truth, n, seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(1, 10, n)
    return x, TRUTHS[truth](x, rng.normal(0, 0.1, n))


@pytest.mark.parametrize("truth", TRUTHS)
@pytest.mark.parametrize("n", [25, 200])
def test_the_model_that_made_the_data_comes_first(truth, n):
    found = [names(ranked(*simulated(truth, n, seed)).best) for seed in range(10)]
    assert found.count(truth) >= 9


@pytest.mark.parametrize("power", [-2, -1, 0.5, 2, 3])
def test_an_exact_power_is_called_a_power_though_a_root_or_reciprocal_fits_too(power):
    x = np.arange(1.0, 16)
    ranking = ranked(x, 2 * x**power)
    assert (names(ranking.best), ranking.helps) == (("log", "log"), True)
    assert ranking.best_fit.facts.slope == pytest.approx(power)


@pytest.mark.parametrize("scale", [1e-150, 1e150])
def test_the_ranking_does_not_depend_on_the_units(scale):
    x, y = simulated(("log", "log"), 40, 1)
    usual, rescaled = ranked(x, y), ranked(x * scale, y * scale)
    assert list(map(names, usual.candidates)) == list(map(names, rescaled.candidates))


@pytest.mark.parametrize(("name", "power"), [("log", 0), ("sqrt", 0.5), ("reciprocal", -1)])
def test_scatter_is_compared_as_box_and_cox_do(name, power):
    x, y = simulated(("none", "log"), 30, 2)
    rescaled = stats.boxcox(y, power) / stats.gmean(y) ** (power - 1)
    residuals = rescaled - np.polyval(np.polyfit(x, rescaled, 1), x)
    (candidate,) = (c for c in ranked(x, y).candidates if names(c) == ("none", name))
    assert np.exp(candidate.log_scatter) == pytest.approx(np.sqrt(residuals @ residuals / 28))


def test_a_hill_needs_a_quadratic():
    x = np.linspace(1, 10, 40)
    y = 50 - (x - 5.5) ** 2 + np.random.default_rng(0).normal(0, 1, 40)
    ranking = ranked(x, y)
    assert not ranking.helps
    assert ranking.quadratic.pattern.verdict == "none"
    assert ranking.quadratic.curve.convert().coef == pytest.approx(np.polyfit(x, y, 2)[::-1])


def test_a_reexpression_that_bent_a_line_is_undone():
    x = np.linspace(1, 30, 40)
    ranking = ranked(x, 2 * x + np.random.default_rng(0).normal(5, 0.5, 40), y_transform=LN)
    assert (names(ranking.current), names(ranking.best)) == (("none", "ln"), ("none", "none"))
    assert ("none", "log") not in map(names, ranking.candidates)


def test_one_value_among_many_rules_a_reexpression_out():
    x, y = simulated(("log", "log"), 2 * MOST_FITTED, 3)
    x[123_457], y[234_567] = 0, -1
    ranking = ranked(x, y)
    assert (ranking.x_refused, ranking.y_refused) == ((LOG, RECIPROCAL), (LOG, SQRT, RECIPROCAL))
    assert set(map(names, ranking.candidates)) == {("none", "none"), ("sqrt", "none")}
    assert ranking.best_fit.n == MOST_FITTED


@needs_reference
def test_mammals_need_a_power_model():
    mammals = pd.read_csv(REFERENCE / "data" / "mammals.csv")
    ranking = ranked(mammals.body, mammals.brain)
    assert (names(ranking.best), ranking.helps) == (("log", "log"), True)
