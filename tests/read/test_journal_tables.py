"""The numbers are those of R's lm(dist ~ speed, cars), laid out as each program does."""

import math

import pytest

import lsrl

STARGAZER = """
===============================================
                        Dependent variable:
                    ---------------------------
                               dist
-----------------------------------------------
speed                        3.932***
                              (0.416)

Constant                     -17.579**
                              (6.758)

-----------------------------------------------
Observations                    50
R2                             0.651
Adjusted R2                    0.644
Residual Std. Error      15.380 (df = 48)
F Statistic           89.567*** (df = 1; 48)
===============================================
Note:               *p<0.1; **p<0.05; ***p<0.01
"""
TABLES = {
    "stargazer": STARGAZER,
    "esttab": "(1)\ndist\nspeed 3.932***\n(9.46)\n_cons -17.58*\n(-2.60)\nN 50\n"
    "t statistics in parentheses",
    "unsigned t": "Constant −17.58 (2.60)\nspeed 3.932 (9.46)\nN = 50, t-ratios in parentheses",
    "side by side": "Variable  Estimate (SE)  p\nIntercept -17.58 (6.76) 0.012\n"
    "speed 3.932 (0.416) <0.001\nN = 50",
    "modelsummary": "| | (1) |\n|:---|---:|\n| (Intercept) | -17.579 |\n| | (6.758) |\n"
    "| speed | 3.932 |\n| | (0.416) |\n| Num.Obs. | 50 |\n| R2 | 0.651 |\n| RMSE | 15.07 |",
    "under the equation": "dist = -17.58 + 3.932 speed\n   (6.76)  (0.416)\nn = 50, R2 = 0.651",
    "bracketed intervals": "Parameter | Coefficient | SE | 95% CI | t(48) | p\n"
    "(Intercept) | -17.58 | 6.76 | [-31.17, -3.99] | -2.60 | 0.012\n"
    "speed | 3.932 | 0.416 | [  3.10,  4.77] | 9.46 | < .001\nN = 50",
}


@pytest.mark.parametrize("is_flattened", [False, True])
@pytest.mark.parametrize("name", TABLES)
def test_each_number_is_taken_for_what_it_is(name, is_flattened):
    model = lsrl.from_printout(" ".join(TABLES[name].split()) if is_flattened else TABLES[name])
    found = (model.intercept, model.slope, model.se_slope, model.n)
    assert found == pytest.approx((-17.579, 3.9324, 0.4155, 50), rel=2e-3)
    assert model.s is None or model.s == pytest.approx(15.38, abs=0.01)
    assert model.analysis.context.x.name == "speed"


def test_the_report_says_what_unexplained_parentheses_were_taken_as():
    assert "taken as standard errors" in " ".join(
        str(lsrl.from_printout(STARGAZER).report()).split()
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (STARGAZER.replace("Constant", "weight 1.2\n(0.3)\nConstant"), r"\(speed, weight\)"),
        ("speed 3.9*** 3.1**\n(0.4) (0.5)\nConstant -17.5 -9.1\n(6.7) (7.0)", "more than one reg"),
        ("speed 3.9 (0.4) 3.1 (0.5)\nConstant -17.5 (6.7) -9.1 (7.0)", "more than one reg"),
        (STARGAZER + "Robust standard errors in parentheses", "not the usual"),
        (STARGAZER.replace("(0.416)", "(9.464)"), "contradict|given as"),
    ],
)
def test_what_cannot_be_one_plain_line_is_refused(text, cause):
    with pytest.raises(lsrl.DataError, match=cause):
        lsrl.from_printout(text)


@pytest.mark.parametrize(
    ("text", "at_4"),
    [
        ("ExpReg\ny=a*b^x\na=2.01\nb=1.5\nr²=.99\nr=.995", 2.01 * 1.5**4),
        ("PwrReg y=a*x^b a=3 b=-1.5 r²=.99", 3 / 8),
        ("y = 2.01e-0.405x\nR² = 0.99", 2.01 * math.exp(-1.62)),
        ("y = 3.1x1.5 R² = 0.99", 24.8),
    ],
)
def test_exponential_and_power_screens_and_trendlines(text, at_4):
    model = lsrl.from_printout(text)
    assert (model.predict(4).value, model.r_squared) == pytest.approx((at_4, 0.99))
