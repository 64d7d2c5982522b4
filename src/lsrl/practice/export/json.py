"""The quiz file, as an export."""

from lsrl.practice.quiz import Quiz
from lsrl.practice.stored import dump_quiz


def files(quiz: Quiz) -> tuple[bytes]:
    return (dump_quiz(quiz).encode(),)
