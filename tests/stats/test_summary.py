import contextlib
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from lsrl.errors import DataError
from lsrl.stats.stated.summary import FIVE_NUMBERS, MEASURES, NUMBERS, state_summary

STUDY = {"x_mean": 5.0, "y_mean": 74.0, "x_sd": 2.0, "y_sd": 8.0, "r": 0.85}


def true_numbers(seed):
    """Every statistic of some random data, from SciPy and the definitions."""
    rng = np.random.default_rng(seed)
    n = int(rng.integers(3, 200))
    x = rng.normal(rng.normal(0, 20), 10 ** rng.uniform(-2, 2), n)
    y = rng.normal(0, 50) + rng.normal(0, 3) * x + rng.normal(0, x.std() * rng.uniform(0.1, 9), n)
    fit = stats.linregress(x, y)
    sse, sst = np.sum((y - fit.intercept - fit.slope * x) ** 2), np.sum((y - y.mean()) ** 2)
    return {
        "x_mean": x.mean(),
        "y_mean": y.mean(),
        "x_sd": x.std(ddof=1),
        "y_sd": y.std(ddof=1),
        "r": fit.rvalue,
        "r_squared": 1 - sse / sst,
        "r_squared_adj": 1 - sse / (n - 2) / y.var(ddof=1),
        "slope": fit.slope,
        "intercept": fit.intercept,
        "n": n,
        "df": n - 2,
        "s": math.sqrt(sse / (n - 2)),
        "se_slope": fit.stderr,
        "se_intercept": fit.intercept_stderr,
        "t": fit.slope / fit.stderr,
        "sse": sse,
        "sst": sst,
    }


def test_the_course_example():
    facts = state_summary(**STUDY, n=8, x_range=(1, 9)).facts
    assert (facts.slope, facts.intercept, facts.r_squared) == pytest.approx((3.4, 57, 0.7225))
    assert facts.s == pytest.approx(8 * math.sqrt((1 - 0.7225) * 7 / 6))
    assert (facts.n, facts.x_range) == (8, (1, 9))


def test_without_n_there_is_no_scatter_or_inference():
    facts = state_summary(**STUDY).facts
    assert (facts.n, facts.s, facts.se_slope, facts.r_squared_adj) == (None,) * 4


@pytest.mark.parametrize(
    "mix",
    [
        (*FIVE_NUMBERS, "n"),
        ("x_mean", "y_mean", "x_sd", "y_sd", "slope", "n"),
        ("x_mean", "y_mean", "slope", "r_squared", "s", "df"),
        ("x_mean", "intercept", "slope", "se_slope", "s", "n"),
        ("y_mean", "intercept", "slope", "sse", "sst", "n"),
        ("x_mean", "y_mean", "t", "se_slope", "x_sd", "n"),
        ("x_mean", "y_mean", "slope", "r_squared_adj", "y_sd", "n"),
    ],
)
@pytest.mark.parametrize("seed", range(8))
def test_any_sufficient_mix_gives_what_the_data_would(mix, seed):
    truth = true_numbers(seed)
    facts = state_summary(**{name: truth[name] for name in mix}).facts
    for name in (*MEASURES, "slope", "intercept", "n"):
        assert getattr(facts, name) == pytest.approx(truth[name], rel=1e-6), name


@settings(max_examples=120, deadline=None)
@given(st.integers(0, 10**6), st.sets(st.sampled_from(NUMBERS)), st.integers(2, 8))
def test_true_numbers_are_never_refused_however_they_are_rounded(seed, names, digits):
    truth = true_numbers(seed)
    numbers = {
        name: truth[name] if name in ("n", "df") else f"{truth[name]:.{digits - 1}e}"
        for name in sorted(names | {"slope", "intercept"})
    }
    assert state_summary(**numbers).facts.slope == float(numbers["slope"])


def test_numbers_may_be_text():
    facts = state_summary(x_mean="1,200", y_mean="42%", slope="−0,5", r_squared="64%").facts
    assert (facts.intercept, facts.r) == pytest.approx((642, -0.8))


def test_a_perfect_fit_has_no_scatter():
    facts = state_summary(**{**STUDY, "r": -1}, n=8).facts
    assert (facts.slope, facts.s, facts.se_slope) == (-4, 0, 0)


def test_no_correlation_gives_a_flat_line_that_can_be_tested():
    facts = state_summary(**{**STUDY, "r": 0}, n=11).facts
    assert (facts.slope, facts.intercept) == (0, 74)
    assert facts.se_slope == pytest.approx(8 / 2 / 3)


def test_two_points_leave_s_undefined():
    facts = state_summary(**{**STUDY, "r": 1}, n=2).facts
    assert (facts.slope, facts.s, facts.se_slope) == (4, None, None)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"r": 1.2}, "between -1 and 1"),
        ({"x_sd": -2}, "cannot be negative"),
        ({"x_sd": 0}, "every x is the same"),
        ({"y_sd": 0}, "y never varies"),
        ({"n": 1}, "whole number"),
        ({"n": 7.5}, "whole number"),
        ({"n": 2}, "two points"),
        ({"n": 8, "df": 7}, "contradict"),
        ({"r": 0.9, "r_squared": 0.64}, "contradict"),
        ({"r_squared": 72.25}, "0.7225 or 72.25%"),
        ({"slope": 4}, "contradict"),
        ({"slope": -3.4}, "opposite signs"),
        ({"intercept": 91}, "contradict"),
        ({"n": 8, "s": 9}, "contradict"),
        ({"r": None, "slope": 6}, "contradict"),
        ({"r": None, "r_squared": 0.64}, "rises or falls"),
        ({"y_sd": None}, "needed: the standard deviation of y"),
        ({"r": math.nan}, "not a number"),
        ({"x_mean": math.inf}, "not a number"),
        ({"x_mean": [1, 2]}, "one ordinary number"),
        ({"x_sd": 1e-300, "y_sd": 1e300}, "too large"),
        ({"x_range": (3, 3)}, "starts and ends"),
        ({"x_range": 9}, "two numbers"),
        ({"x_range": "19"}, "two numbers"),
        ({"r_sqared": 0.5}, "r_squared"),
    ],
)
def test_the_impossible_is_refused_with_its_cause(change, cause):
    with pytest.raises(DataError, match=cause):
        state_summary(**{**STUDY, **change})


def test_the_range_is_never_checked_against_the_other_numbers():
    assert state_summary(**STUDY, x_range=(30, 20)).facts.x_range == (20, 30)


@settings(max_examples=300, deadline=None)
@given(st.dictionaries(st.sampled_from(NUMBERS), st.floats() | st.integers(-1, 4), max_size=5))
def test_any_numbers_give_finite_facts_or_a_data_error(numbers):
    with contextlib.suppress(DataError):
        facts = state_summary(**{"slope": 2, "intercept": 1, **numbers}).facts
        assert all(math.isfinite(getattr(facts, name) or 0) for name in MEASURES)
