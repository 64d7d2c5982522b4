import json
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm

from lsrl.stats.diagnostics.influence import point_table
from tests.reference import REFERENCE, needs_reference
from tests.stats.judging import noise, published, sample_of

R_NAMES = {
    "residual": "residual",
    "leverage": "leverage",
    "standardized_residual": "rstandard",
    "studentized_residual": "rstudent",
    "cooks_d": "cooks_d",
    "dfbetas_slope": "dfbetas_slope",
}
WITH_ROWS = [
    *("airquality", "animals", "cars", "hills", "mammals", "norris", "pressure", "women"),
    *(f"anscombe{number}" for number in range(1, 5)),
]


@needs_reference
@pytest.mark.parametrize("name", WITH_ROWS)
def test_measures_match_r(name):
    from_r = json.loads((REFERENCE / "expected" / f"{name}.json").read_text())
    table = point_table(published(name))
    for ours, theirs in R_NAMES.items():
        expected = np.array(from_r[theirs], float)
        np.testing.assert_allclose(table[ours], expected, rtol=1e-9, atol=1e-11, err_msg=ours)


@pytest.mark.parametrize("seed", range(5))
def test_measures_match_statsmodels(seed):
    x = np.exp(noise(25, seed)) + 3
    y = 2 * x + noise(25, seed + 10) ** 3
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    theirs, table = fit.get_influence().summary_frame(), point_table(sample_of(x, y))
    names = {
        "leverage": "hat_diag",
        "standardized_residual": "standard_resid",
        "studentized_residual": "student_resid",
        "cooks_d": "cooks_d",
        "dfbetas_intercept": "dfb_const",
        "dfbetas_slope": "dfb_x1",
    }
    for ours, name in names.items():
        np.testing.assert_allclose(table[ours], theirs[name], rtol=1e-9)
    np.testing.assert_allclose(table["fitted"], fit.fittedvalues, rtol=1e-12)


def exact_studentized(x, y, left_out):
    """The prediction error of one point over its standard error, in rational arithmetic."""
    pairs = [(Fraction(a), Fraction(b)) for a, b in zip(x, y, strict=True)]
    x0, y0 = pairs.pop(left_out)
    n = len(pairs)
    x_mean, y_mean = (sum(column) / n for column in zip(*pairs, strict=True))
    sxx = sum((a - x_mean) ** 2 for a, _ in pairs)
    slope = sum((a - x_mean) * b for a, b in pairs) / sxx
    variance = sum((b - y_mean - slope * (a - x_mean)) ** 2 for a, b in pairs) / (n - 2)
    miss = y0 - y_mean - slope * (x0 - x_mean)
    return float(miss) / float(variance * (1 + Fraction(1, n) + (x0 - x_mean) ** 2 / sxx)) ** 0.5


@pytest.mark.parametrize("column", [0, 1])
def test_an_enormous_typo_keeps_its_digits(column):
    data = np.array([np.arange(12.0), np.arange(12.0) + noise(12)])
    data[column, 4] = 1e12
    studentized = point_table(sample_of(*data))["studentized_residual"][4]
    assert studentized == pytest.approx(exact_studentized(*data, 4), rel=1e-9)


def test_measures_that_need_a_line_without_the_point_are_undefined_at_leverage_1():
    table = point_table(sample_of([1, 1, 1, 1, 9], [2, 3, 5, 4, 7]))
    assert table["leverage"] == pytest.approx([0.25] * 4 + [1])
    assert np.isnan(table["cooks_d"]).tolist() == [False] * 4 + [True]


@pytest.mark.parametrize(("x", "y"), [([1, 2], [3, 5]), ([1, 2, 3, 4], [2, 4, 6, 8])])
def test_without_scatter_nothing_is_standardized(x, y):
    table = point_table(sample_of(x, y))
    assert not table["residual"].any()
    assert np.isnan(table["standardized_residual"]).all()


def test_indexes_count_skipped_rows():
    table = point_table(sample_of([1, np.nan, 3, 4, 5], [1, 2, 4, 3, 9]))
    assert table["index"].tolist() == [0, 2, 3, 4]
