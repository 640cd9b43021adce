"""Python for the browser: Pyodide and NumPy, from a folder or through the user's npm and pip."""

import hashlib
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tracer.errors import InputError
from tracer.phrases import option, quoted, shortened

PYODIDE = "314.0.8"
NUMPY = "2.6.0rc1"
_PYTHON, _PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
_PACKAGE = f"pyodide-{PYODIDE}.tgz"
WHEEL = f"numpy-{NUMPY}-cp314-cp314-{_PLATFORM}.whl"
_SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    WHEEL: "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8",
}
_NPM = ["pack", f"pyodide@{PYODIDE}"]
_PIP = [
    *("download", "--pre", "--no-deps", "--only-binary", ":all:", "--platform", _PLATFORM),
    *("--python-version", _PYTHON),
]
_PINNED, _LATER = f"numpy=={NUMPY}", f"numpy>{NUMPY}"
_VERSION = re.compile(r"numpy-(\d+)\.(\d+)\.(\d+)(?:(a|b|rc)(\d+))?-")

_DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, OSError)

Runtime = dict[str, bytes]  # by file name


def runtime(folder: Path | None, tell: Callable[[str], None]) -> Runtime:
    found = _cached(tell) if folder is None else _from_folder(folder)
    if WHEEL not in found:
        tell(f"Note: Took {wheel_of(found)}, in place of NumPy {NUMPY}. It has no pinned checksum.")
    return found


def wheel_of(found: Runtime) -> str:
    return next(name for name in found if name.endswith(".whl"))


def _cached(tell: Callable[[str], None]) -> Runtime:
    from platformdirs import user_cache_path

    cache = user_cache_path("metric-tracer", appauthor=False) / f"pyodide-{PYODIDE}-numpy-{NUMPY}"
    try:
        return _from_folder(cache)
    except InputError:
        return _fetched(cache, tell)


def by_hand() -> str:
    return (
        f"On any machine, run 'npm {' '.join(_NPM)}' and 'pip {' '.join(_PIP)} {_PINNED}' in one "
        f"folder (or plain 'numpy', if that version is gone), "
        f"and name it with {option('runtime', 'FOLDER')}."
    )


def _from_folder(folder: Path) -> Runtime:
    """The files may be loose, in npm's package/ folder, or still in npm's archive."""
    places = [place for place in (folder, folder / "package") if place.is_dir()]
    found = {
        name: (place / name).read_bytes()
        for place in places
        for name in _SHA256
        if (place / name).is_file()
    }
    if (folder / _PACKAGE).is_file():
        found = _unpacked(folder / _PACKAGE) | found
    for name, content in found.items():
        if hashlib.sha256(content).hexdigest() != _SHA256[name]:
            raise InputError(
                f"{name} in {quoted(folder)} fails its checksum: it is damaged, or is not that of "
                f"Pyodide {PYODIDE} with NumPy {NUMPY}. {by_hand()}"
            )
    if WHEEL not in found:
        found |= _newest_later(folder)
    has_a_wheel = any(name.endswith(".whl") for name in found)
    if missing := [n for n in _SHA256 if n not in found and not (n == WHEEL and has_a_wheel)]:
        raise InputError(f"{quoted(folder)} has no {missing[0]}. {by_hand()}")
    return found


def _order(name: str) -> tuple[int | str, ...]:
    """Where a wheel's version stands. The stages a, b and rc come before a final release."""
    if not (version := _VERSION.match(name)):
        return ()
    *release, stage, number = version.groups()
    return *map(int, release), stage or "z", int(number or 0)


def _newest_later(folder: Path) -> Runtime:
    """NumPy's makers delete their release candidates, so any later version may stand in."""
    names = (path.name for path in folder.glob(f"numpy-*-{_PLATFORM}.whl"))
    newest = max(names, key=_order, default="")
    if _order(newest) <= _order(WHEEL):
        return {}
    with suppress(*_DAMAGE), zipfile.ZipFile(folder / newest) as wheel:
        if wheel.testzip() is None:
            return {newest: (folder / newest).read_bytes()}
    raise InputError(f"{quoted(folder / newest)} is damaged. {by_hand()}")


def _unpacked(archive: Path) -> Runtime:
    try:
        with tarfile.open(archive) as package:
            files = ((Path(member.name).name, package.extractfile(member)) for member in package)
            return {name: file.read() for name, file in files if file and name in _SHA256}
    except _DAMAGE:
        raise InputError(f"{quoted(archive)} is damaged. {by_hand()}") from None


def _fetched(cache: Path, tell: Callable[[str], None]) -> Runtime:
    npm = shutil.which("npm")
    if npm is None:
        raise InputError(
            "The playground needs Python for the browser, which comes through npm, and there is "
            f"no npm here. Install Node.js, which has it. Or: {by_hand()}"
        )
    tell(f"Fetching Pyodide {PYODIDE} and NumPy (12 MB), once, into {cache}")
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache.parent) as draft:
        pip = [sys.executable, "-m", "pip", *_PIP]
        for name, tries in (("npm", [[npm, *_NPM]]), ("pip", [[*pip, _PINNED], [*pip, _LATER]])):
            _first_that_works(name, tries, draft)
        found = _from_folder(Path(draft))
        for stale in cache.glob("*.whl"):
            stale.unlink()
        for name in (_PACKAGE, wheel_of(found)):
            Path(draft, name).replace(cache / name)
    return found


def _first_that_works(name: str, commands: list[list[str]], folder: str) -> None:
    for command in commands:
        done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
        if not done.returncode:
            return
    said = shortened(" ".join(done.stderr.split()), 200)
    raise InputError(f"{name} could not fetch its part ({said}). {by_hand()}")
