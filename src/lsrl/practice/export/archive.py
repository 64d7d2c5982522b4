"""Zip files that hold no clock time, so that the same quiz gives the same bytes."""

import io
from collections.abc import Mapping


def bundle(files: Mapping[str, bytes]) -> bytes:
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    archive = io.BytesIO()
    with ZipFile(archive, "w") as zipped:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            zipped.writestr(entry, content, ZIP_DEFLATED)
    return archive.getvalue()
