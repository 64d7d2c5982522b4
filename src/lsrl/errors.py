"""The one exception that lsrl raises for bad input."""

from collections.abc import Iterable

TOO_LARGE = (
    "A result passes 1e308, the largest number that a computer holds. "
    "Measure the variables in units that give less extreme values."
)


class DataError(ValueError):
    """Input that cannot be used. The message gives the cause and the remedy."""


def did_you_mean(wanted: str, choices: Iterable[str]) -> str:
    """Suggest the nearest choice, as a sentence to append to a message.

    >>> did_you_mean("scroe", ["hours", "Score"])
    " Did you mean 'Score'?"
    """
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(wanted.casefold()[:200], by_folded, n=1, cutoff=0.5)
    return f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""


def require_choice(value: str, choices: Iterable[str], what: str) -> None:
    """Refuse a value that is not one of the choices, and list them."""
    names = list(choices)
    if value not in names:
        raise DataError(
            f"{value!r} is not a known {what}.{did_you_mean(str(value), names)} "
            f"Choose from: {', '.join(names)}."
        )
