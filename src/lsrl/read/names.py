"""Finding a column or a sheet by the name that the user typed."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from lsrl.errors import DataError, did_you_mean
from lsrl.read.reading import excerpt

_NAMES_LISTED = 25
_ASIDE = re.compile(r"\s*(?:\([^()]*\)|\[[^\[\]]*\]|#\d+)$")


def _folded(name: str) -> str:
    return re.sub(r"[\s_.]+", "", unicodedata.normalize("NFKC", name).casefold())


def _without_aside(name: str) -> str:
    return _folded(_ASIDE.sub("", name[:300]))


_LIKENESSES: tuple[Callable[[str, str], bool], ...] = (
    lambda wanted, name: wanted == name,
    lambda wanted, name: _folded(wanted) == _folded(name),
    lambda wanted, name: _folded(wanted) == _without_aside(name),
    lambda wanted, name: _folded(wanted).replace("-", "") == _folded(name).replace("-", ""),
)


def matches(wanted: str, names: Sequence[str]) -> list[int]:
    """The positions of the names that are most like the wanted one, short of a misspelling."""
    for alike in _LIKENESSES:
        if found := [position for position, name in enumerate(names) if alike(wanted, name)]:
            return found
    return []


def find_name(wanted: str, names: Sequence[str], what: str) -> int:
    """The position of a name, whatever its case and spacing, or the one with that number."""
    found = matches(wanted, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise DataError(
            f"More than one {what} is called {excerpt(wanted)}. "
            f"Choose from: {listing([names[position] for position in found])}."
        )
    if re.fullmatch(r"[0-9]{1,5}", wanted) and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise DataError(
        f"There is no {what} called {excerpt(wanted)}.{did_you_mean(wanted, names[:500])} "
        f"The {what}s are: {listing(names)}."
    )


def listing(names: Sequence[str]) -> str:
    more = f", and {len(names) - _NAMES_LISTED:,} more" if len(names) > _NAMES_LISTED else ""
    return ", ".join(excerpt(name, 80) for name in names[:_NAMES_LISTED]) + more
