"""The Python that the browser runs: Pyodide and pinned wheels, trimmed and compiled."""

import io
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory

from lsrl.web.site.tools import node_program, pip_program, run

PYODIDE = "314.0.8"
PYTHON = "3.14"
WHEELS = {
    "pyemscripten_2026_0_wasm32": (
        "charset-normalizer==3.5.3",
        "jinja2==3.1.6",
        "mpmath==1.4.1",
        "numpy==2.6.0",
        "python-calamine==0.12.0",
        "snowballstemmer==3.2.1",
        "xlrd==2.0.2",
        "xlsxwriter==3.3.8",
    ),
    # MarkupSafe has no WebAssembly wheel, but its Python files work alone.
    "manylinux2014_x86_64": ("markupsafe==3.0.4",),
}

# Renamed, because some hosts send .mjs files with a type that browsers refuse to run.
_PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}
_UNUSED_IN_PACKAGES = (
    *("*.pyi", "*.pxd", "*.c", "*.h", "*.a", "*-linux-gnu.so", "*/__pycache__/*", "*/tests/*"),
    *("*.dist-info/*", "*.data/*", "numpy/f2py/*", "numpy/fft/*", "numpy/testing/*"),
    *("numpy/*/_examples/*", "numpy/_core/*_tests.*", "numpy/_core/include/*"),
    *("lsrl/cli/*", "lsrl/web/site/*", "lsrl/web/static/*"),
)
_UNUSED_IN_STANDARD_LIBRARY = (
    *("_pyrepl/*", "dbm/*", "multiprocessing/*", "pydoc_data/*", "unittest/*", "wsgiref/*"),
    *("xmlrpc/*", "doctest.py", "imaplib.py", "mailbox.py", "pdb.py", "smtplib.py"),
)
_CHECK_CONNECTION = "Check the internet connection and any proxy settings, then try again."
_HERE = Path(__file__).parent

Files = Iterator[tuple[str, bytes]]


def runtime_files(announce: Callable[[str], None]) -> dict[str, bytes]:
    """Everything that the worker loads, by file name."""
    npm, node, pip = node_program("npm"), node_program("node"), pip_program()
    with TemporaryDirectory(prefix="lsrl-site-") as temporary:
        folder = Path(temporary)
        announce(f"Getting Pyodide {PYODIDE} with npm")
        _get_pyodide(npm, folder)
        announce("Getting NumPy and the other libraries with pip")
        wheels = _get_wheels(pip, folder)
        announce("Compiling them, so that the page starts quickly")
        _write_sources(wheels, folder)
        run(
            [*node, str(_HERE / "compile.mjs")],
            folder,
            failure="Node.js could not run Pyodide",
            remedy="Check with 'node --version' that it is version 20 or later.",
        )
        return {
            **{new: (folder / old).read_bytes() for old, new in _PYODIDE_FILES.items()},
            **{path.name: path.read_bytes() for path in (folder / "compiled").iterdir()},
            "LICENSES.txt": _licenses(wheels).encode(),
        }


def _get_pyodide(npm: list[str], folder: Path) -> None:
    run(
        [*npm, "pack", "--loglevel=error", f"pyodide@{PYODIDE}"],
        folder,
        failure=f"npm could not get Pyodide {PYODIDE}",
        remedy=_CHECK_CONNECTION,
    )
    with tarfile.open(folder / f"pyodide-{PYODIDE}.tgz") as archive:
        for name in (*_PYODIDE_FILES, "python_stdlib.zip"):
            member = archive.extractfile(f"package/{name}")
            assert member is not None
            (folder / name).write_bytes(member.read())


def _get_wheels(pip: list[str], folder: Path) -> list[Path]:
    options = ["--quiet", "--no-deps", "--only-binary=:all:", f"--python-version={PYTHON}"]
    for platform, pins in WHEELS.items():
        run(
            [*pip, "download", *options, "--dest=.", f"--platform={platform}", *pins],
            folder,
            failure="pip could not get the libraries",
            remedy=_CHECK_CONNECTION,
        )
    return sorted(folder.glob("*.whl"))


def _write_sources(wheels: list[Path], folder: Path) -> None:
    packages = [*(entry for wheel in wheels for entry in _unzipped(wheel)), *_own_files()]
    standard_library = list(_unzipped(folder / "python_stdlib.zip"))
    (folder / "sources").mkdir()
    for name, files, unused in (
        ("packages.zip", packages, _UNUSED_IN_PACKAGES),
        ("python_stdlib.zip", standard_library, _UNUSED_IN_STANDARD_LIBRARY),
    ):
        with zipfile.ZipFile(folder / "sources" / name, "w") as archive:
            for path, content in files:
                if not any(fnmatchcase(path, pattern) for pattern in unused):
                    archive.writestr(path, content)


def _unzipped(path: Path) -> Files:
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
        for name in archive.namelist():
            yield name, archive.read(name)


def _own_files() -> Files:
    package = _HERE.parents[1]
    for path in sorted(package.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            yield f"lsrl/{path.relative_to(package).as_posix()}", path.read_bytes()


def _licenses(wheels: list[Path]) -> str:
    notices = [
        f"Pyodide {PYODIDE} is under the Mozilla Public License 2.0 (mozilla.org/MPL/2.0). Its "
        "source is at github.com/pyodide/pyodide. It contains Python, which is under the Python "
        "Software Foundation License (docs.python.org/3/license.html)."
    ]
    for wheel in wheels:
        notices += [
            f"{name}\n\n{content.decode(errors='replace')}"
            for name, content in _unzipped(wheel)
            if fnmatchcase(name.upper(), "*.DIST-INFO/*LICENSE*") or "COPYING" in name
        ]
    return f"\n\n{'=' * 79}\n".join(notices)
