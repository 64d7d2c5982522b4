import copy
import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy.stats import linregress

import lsrl

X, Y = [1, 2, 3, 4, 5, 6, 7, 9], [60, 66, 63, 72, 75, 74, 83, 86]
FRAME = pd.DataFrame({"a": X, "b": Y, "g": list("uuvvuuvv")}, index=list("ABCDEFGH"))
MODEL = lsrl.fit(X, Y)


@pytest.mark.parametrize(
    "without_third",
    [
        lambda: lsrl.fit("a", "b", data=FRAME, exclude="C"),
        lambda: lsrl.fit(FRAME.a, FRAME.b, by=FRAME.g, exclude="C"),
        lambda: lsrl.fit(map(str, X), Y, labels=FRAME.index, exclude="C"),
        lambda: lsrl.fit(X, Y, exclude=np.int64(2)),
        lambda: lsrl.fit("a", "b", data=FRAME.to_dict("records"), exclude=[2]),
        lambda: lsrl.fit(X, Y, exclude=None).without([2]),
    ],
)
def test_a_point_can_be_left_out_however_the_data_came(without_third):
    expected = linregress(np.delete(X, 2), np.delete(Y, 2)).slope
    assert without_third().slope == pytest.approx(expected)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lsrl.fit(X, Y, exclude=np.array(X) > 6), "mask"),
        (lambda: MODEL.without(True), "mask"),
        (lambda: lsrl.fit(X, Y, labels=[]), "unequal lengths"),
        (lambda: lsrl.fit(X, Y, experiment="no"), "True or False"),
        (lambda: lsrl.fit(X, Y, y_max="high"), "y_max"),
        (lambda: lsrl.fit(X, Y, population_size="big"), "population_size"),
        (lambda: lsrl.fit(FRAME), "data="),
        (lambda: lsrl.fit("a", "b", data=FRAME.a), "not Series"),
        (lambda: MODEL.slope_test("a"), "null slope"),
        (lambda: MODEL.slope_interval(None), "confidence level"),
        (lambda: MODEL.report(observed=8), "both x and y"),
        (lambda: MODEL.with_points(1, [1, 2]), "unequal lengths"),
        (lambda: lsrl.from_equation("y = 2x").reexpressed(y="log"), "Re-expressions need"),
        (lambda: lsrl.from_equation("y = 2x").shuffle_test(), "Shuffle tests"),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    with pytest.raises(lsrl.DataError, match=cause):
        call()


def test_a_misspelled_report_option_gets_the_nearest_name():
    with pytest.raises(TypeError, match="Did you mean 'predict'"):
        MODEL.report(predicts=7)


def test_none_and_decimals_are_ordinary_arguments():
    assert MODEL.to_dict(predict=None, observed=None)["predictions"] == []
    assert lsrl.from_equation("y = 40 + 5x").residual(8, Decimal(76)) == -4


def test_a_missing_label_is_no_label():
    labels = pd.array(["p", None, "r"], dtype="string")
    assert lsrl.fit([1, 2, 4], [1, 3, 2], labels=labels).point_table()["label"][1] == ""


@pytest.mark.parametrize("twin", [copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))])
def test_a_reexpressed_model_survives_copying(twin):
    model = MODEL.reexpressed(x="reciprocal", y="log")
    assert twin(model).interpret("intercept") == model.interpret("intercept")


def test_json_leaves_out_resampling_where_the_report_does():
    record = lsrl.fit([1, 4], [3, 9]).to_dict(shuffle=True, bootstrap=True)
    assert (record["shuffle"], record["bootstrap"]) == (None, None)
