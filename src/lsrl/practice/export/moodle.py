"""Moodle XML: a category for each version, with the plots inside the file."""

from base64 import b64encode

from lsrl.practice.export import lms
from lsrl.practice.quiz import Quiz
from lsrl.render.jinja import macros
from lsrl.render.text import one_line


def files(quiz: Quiz) -> tuple[bytes]:
    # One slash starts a subcategory, and two stand for a slash in a name.
    categories = [
        (one_line(quiz.heading(version)).replace("/", "//"), lms.items(version, "@@PLUGINFILE@@"))
        for version in quiz.versions
    ]
    xml = macros("lsrl.practice", "moodle.xml").quiz(
        categories, lms, lambda data: b64encode(data).decode()
    )
    return (xml.encode(),)
