"""Python for the browser: Pyodide and NumPy, from a folder or through the user's npm and pip."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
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
    *("download", "--no-deps", "--only-binary", ":all:", "--platform", _PLATFORM),
    *("--python-version", _PYTHON, f"numpy=={NUMPY}"),
]

Runtime = dict[str, bytes]  # by file name


def runtime(folder: Path | None, tell: Callable[[str], None]) -> Runtime:
    if folder is not None:
        return _from_folder(folder)
    caches = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    cache = Path(caches) / "metric-tracer" / f"pyodide-{PYODIDE}-numpy-{NUMPY}"
    try:
        return _from_folder(cache)
    except InputError:
        return _fetched(cache, tell)


def _by_hand() -> str:
    return (
        f"On any machine, run 'npm {' '.join(_NPM)}' and 'pip {' '.join(_PIP)}' in one folder, "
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
                f"Pyodide {PYODIDE} with NumPy {NUMPY}. {_by_hand()}"
            )
    if missing := [name for name in _SHA256 if name not in found]:
        raise InputError(f"{quoted(folder)} has no {missing[0]}. {_by_hand()}")
    return found


def _unpacked(archive: Path) -> Runtime:
    try:
        with tarfile.open(archive) as package:
            files = ((Path(member.name).name, package.extractfile(member)) for member in package)
            return {name: file.read() for name, file in files if file and name in _SHA256}
    except (tarfile.TarError, EOFError):
        raise InputError(f"{quoted(archive)} is damaged. {_by_hand()}") from None


def _fetched(cache: Path, tell: Callable[[str], None]) -> Runtime:
    npm = shutil.which("npm")
    if npm is None:
        raise InputError(
            "The playground needs Python for the browser, which comes through npm, and there is "
            f"no npm here. Install Node.js, which has it. Or: {_by_hand()}"
        )
    tell(f"Fetching Pyodide {PYODIDE} and NumPy (12 MB), once, into {cache}")
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache.parent) as draft:
        for name, command in (("npm", [npm, *_NPM]), ("pip", [sys.executable, "-m", "pip", *_PIP])):
            done = subprocess.run(command, cwd=draft, capture_output=True, errors="replace")
            if done.returncode:
                said = shortened(" ".join(done.stderr.split()), 200)
                raise InputError(f"{name} could not fetch its part ({said}). {_by_hand()}")
        found = _from_folder(Path(draft))
        for name in (_PACKAGE, WHEEL):
            Path(draft, name).replace(cache / name)
    return found
