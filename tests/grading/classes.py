"""Class files for the tests, and answers whose grades follow from the course's rubric."""

import csv
import io

import lsrl
from lsrl.grading.gradebook import gradebook

LINE = lsrl.from_equation(
    "ŷ = 40 + 5x",
    r=0.8,
    s=4,
    n=20,
    x_range=(1, 9),
    x_name="hours studied",
    x_unit="hours",
    y_name="exam score",
    y_unit="points",
).analysis
RIGHT = "For each additional hour studied, the predicted exam score increases by 5 points."
CERTAIN = "For each additional hour studied, the exam score increases by 5 points."
BACKWARD = "For each additional hour studied, the predicted exam score decreases by 5 points."
R_SQUARED = (
    "64% of the variation in exam score is explained by the linear model with hours studied."
)


def as_csv(*rows, delimiter=",", encoding="utf-8"):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue().encode(encoding)


def book_rows(results):
    return list(csv.DictReader(io.StringIO(gradebook(results, ".csv").decode("utf-8-sig"))))
