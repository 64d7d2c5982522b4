"""Running npm, Node.js and pip, with a clear message when one is missing or fails."""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from lsrl.errors import DataError

_LINES_OF_OUTPUT_SHOWN = 8


def node_program(name: str) -> list[str]:
    """The command for `node` or `npm`."""
    path = shutil.which(name)
    if path is None:
        raise DataError(
            f"Building the site needs {name}, which was not found. Install Node.js 20 or later "
            "from nodejs.org, which includes npm. 'lsrl serve' works without it."
        )
    return [path]


def pip_program() -> list[str]:
    """The command for pip. Environments made by uv or pipx have none of their own."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    path = shutil.which("pip3") or shutil.which("pip")
    if path is None:
        raise DataError(
            "Building the site needs pip, which was not found. Install it with "
            f"'{sys.executable} -m ensurepip'. 'lsrl serve' works without it."
        )
    return [path]


def run(command: Sequence[str], folder: Path, *, failure: str, remedy: str) -> None:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except OSError as error:
        raise DataError(f"{failure}: {command[0]} did not start ({error.strerror}).") from error
    if done.returncode:
        said = (done.stderr.strip() or done.stdout.strip()).splitlines()[-_LINES_OF_OUTPUT_SHOWN:]
        raise DataError("\n".join([f"{failure}. {remedy} It said:", *said]))
