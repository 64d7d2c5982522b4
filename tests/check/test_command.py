"""`lsrl check`, as a user runs it."""

import json
import subprocess
import sys

MODEL = [
    *("--equation", "y = 57 + 3.4x", "--x-name", "hours studied", "--x-unit", "hours"),
    *("--y-name", "exam score", "--y-unit", "points"),
]


def run(*arguments, typed=None):
    start = "from lsrl.cli.main import main; main()"
    command = [sys.executable, "-c", start, "check", *arguments, *MODEL]
    done = subprocess.run(command, input=typed, capture_output=True, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_it_names_the_mistake_and_shows_a_model_answer():
    code, output, _ = run("slope", "Scores rise 3.4 points per hour of study.")
    assert code == 0
    assert "Partly correct" in output
    assert "Model answer" in output


def test_hint_only_keeps_the_answer_back():
    _, output, _ = run("slope", "Scores rise 9 points per hour of study.", "--hint-only")
    assert "Hint" in output
    assert "3.4" not in output


def test_json_with_an_alias_and_an_answer_that_starts_with_a_minus():
    answer = "-4.8 points: her tally was 4.8 points below the prediction"
    options = ["--at", "7", "--observed", "76", "--y-alias", "tally", "--json"]
    result = json.loads(run("residual", answer, *options)[1])
    assert (result["grade"], result["errors"], result["answer"]) == ("correct", [], answer)


def test_an_answer_on_standard_input_as_windows_saves_it():
    typed = "ŷ = 57 + 3.4x\r\nx = hours studied\r\nŷ = predicted score\r\n".encode("utf-16")
    assert json.loads(run("equation", "-", "--json", typed=typed)[1])["grade"] == "correct"


def test_a_long_answer_is_refused():
    code, _, error = run("slope", "-", typed=b"word " * 100_000)
    assert code != 0
    assert "5,000 characters" in error
    assert "Traceback" not in error
