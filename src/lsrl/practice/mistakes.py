"""What each misconception's code means, in words for a teacher."""

from functools import cache

from lsrl.check.feedback import ERRORS
from lsrl.practice.scenarios import data_file


def mistake_named(code: str) -> str:
    """A code from another release's quiz file is only spelled out.

    >>> mistake_named("z_for_t")
    'uses the wrong critical value or degrees of freedom'
    """
    return meanings().get(code, code.replace("_", " "))


@cache
def meanings() -> dict[str, str]:
    listed = {code: words for words, codes in data_file("mistakes").items() for code in codes}
    return ERRORS | listed
