"""Python for the browser: where it comes from, and what happens when it cannot be had."""

import hashlib
import io
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest

from tracer.errors import InputError
from tracer.playground import bundle, runtime

FINAL = runtime.WHEEL.replace(runtime.NUMPY, "2.6.1")


def test_without_a_runtime_it_says_what_to_do(refused, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    assert "no npm here" in refused("playground") and "--runtime FOLDER" in refused("playground")
    assert "has no pyodide.mjs" in refused("playground --runtime .")
    Path("pyodide.mjs").write_text("changed")
    assert "fails its checksum" in refused("playground --runtime .")
    assert not Path("playground.html").exists()


@pytest.fixture
def registry(monkeypatch, tmp_path):
    """Stands in for npm and pip, after the pinned NumPy has gone. It holds what is on offer."""
    sums = runtime._SHA256 | {n: hashlib.sha256(b"x").hexdigest() for n in runtime._SHA256}
    offered = [FINAL]

    def run(command, cwd, **_):
        if "pack" in command:
            with tarfile.open(Path(cwd, runtime._PACKAGE), "w:gz") as package:
                for name in sums.keys() - {runtime.WHEEL}:
                    member = tarfile.TarInfo(f"package/{name}")
                    member.size = 1
                    package.addfile(member, io.BytesIO(b"x"))
        elif offered and command[-1] == f"numpy>{runtime.NUMPY}" and "--pre" in command:
            with zipfile.ZipFile(Path(cwd, offered[0]), "w") as wheel:
                wheel.writestr("numpy/__init__.py", "")
        else:
            return subprocess.CompletedProcess(command, 1, "", "No matching distribution")
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(runtime, "_SHA256", sums)
    monkeypatch.setattr(runtime.shutil, "which", lambda name: name)
    monkeypatch.setattr(runtime.subprocess, "run", run)
    return offered


@pytest.mark.parametrize("version", ["2.6.0rc2", "2.6.0", "2.7.0b1", "2.10.1"])
def test_any_later_numpy_stands_in_and_that_is_said(version, registry, tmp_path):
    said, later = [], runtime.WHEEL.replace(runtime.NUMPY, version)
    registry[0] = later
    assert later in runtime.runtime(None, said.append) and later in said[-1]
    folder = next(tmp_path.rglob(later)).parent
    for earlier in ("2.5.9", "2.6.0b3"):
        (folder / runtime.WHEEL.replace(runtime.NUMPY, earlier)).write_text("")
    assert later in runtime.runtime(folder, said.append)


def test_with_no_numpy_at_all_it_says_what_to_do(registry):
    registry.clear()
    with pytest.raises(InputError, match=r"pip could not fetch.*On any machine"):
        runtime.runtime(None, print)


@pytest.mark.parametrize("name", [FINAL, runtime._PACKAGE])
def test_a_damaged_cache_is_fetched_again(name, registry, tmp_path):
    runtime.runtime(None, print)
    cached = next(tmp_path.rglob(name))
    cached.write_bytes(cached.read_bytes()[:60])
    said = []
    assert len(runtime.runtime(None, said.append)) == 6 and said[0].startswith("Fetching")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("npm"), reason="needs npm")
def test_a_numpy_that_does_not_work_in_pyodide_is_refused():
    found, broken = runtime.runtime(None, print), io.BytesIO()
    del found[runtime.wheel_of(found)]
    with zipfile.ZipFile(broken, "w") as wheel:
        wheel.writestr("numpy/__init__.py", "raise ImportError('built for another Python')")
    with pytest.raises(InputError, match=r"does not work with numpy-2\.6\.1.*another Python"):
        bundle.playground(found | {FINAL: broken.getvalue()})
