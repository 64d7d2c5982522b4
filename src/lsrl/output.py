"""Files are written whole or not at all."""

import os
from pathlib import Path

from lsrl.errors import DataError


def write_whole(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write beside the target and rename, so that a failure leaves any old file as it was."""
    data = content.encode() if isinstance(content, str) else content
    target = Path(path)
    try:
        if target.exists() and not target.is_file():
            # A device or a pipe cannot be replaced, and a folder fails with the right cause.
            target.write_bytes(data)
        else:
            _replace(target.resolve(), data)
    except OSError as error:
        raise DataError(
            f"Cannot write {os.fspath(path)}: {error.strerror}. Check that the folder exists, "
            "that you may write to it, and that no other program has the file open."
        ) from error


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".lsrl-{os.urandom(6).hex()}.part")
    try:
        draft.write_bytes(data)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def refuse_to_overwrite(source: str | os.PathLike[str], target: str | os.PathLike[str]) -> None:
    if Path(source).exists() and Path(target).exists() and Path(source).samefile(target):
        raise DataError(
            f"Writing {os.fspath(target)} would overwrite the input. Choose another output name."
        )
