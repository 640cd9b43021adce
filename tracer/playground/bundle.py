"""The playground's one file: the form, an example to look at, and everything that Python needs."""

import base64
import gzip
import io
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module, metadata
from pathlib import Path

from markupsafe import Markup

from tracer import assets, limits
from tracer.api.subjects import SUBJECTS
from tracer.errors import InputError
from tracer.options.table import as_flag
from tracer.phrases import options_spelt, shortened
from tracer.playground import coding, form, grid, links, offering
from tracer.playground.runtime import PYODIDE, Runtime, by_hand, wheel_of
from tracer.playground.session import answer_of
from tracer.read.examples import catalogue
from tracer.render import html, output

FIRST_EXAMPLE = "spam"
FEW_EXAMPLES = ("spam", "exam-question", "rare-disease", "pets", "screening")
_LIBRARIES = ("jinja2", "markupsafe", "wcwidth")
_STARTED = "Pyodide started"  # which compile.mjs prints
_UNUSED = {"tests", "f2py", "include", "testing", "random", "fft", "polynomial"}
_PYODIDE_NOTICE = (
    "Pyodide and its library hiwire are copyright the Pyodide contributors and Mozilla, under the "
    "Mozilla Public License 2.0. Its text is at mozilla.org/MPL/2.0, and the source is at "
    "github.com/pyodide/pyodide.\n\nPyodide holds Python and the libraries whose licences follow. "
    "It also holds SQLite and liblzma, which ask for no notice. These parts of it are under the "
    "MIT "
    "licence, whose terms stand under Expat: Emscripten, copyright the Emscripten authors; musl, "
    "copyright Rich Felker and others; HACL*, copyright INRIA, CMU, Microsoft and the HACL* "
    "contributors; and MiniLZ4, copyright Pierre Curto."
)

Members = Iterable[tuple[str, bytes]]


def _zipped(members: Members) -> bytes:
    """Stored with no dates and no compression, which the page's gzip does better."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(members):
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def _files(folder: Path, pattern: str, name: str) -> Members:
    paths = (path for path in folder.rglob(pattern) if path.is_file())
    return ((f"{name}/{path.relative_to(folder).as_posix()}", path.read_bytes()) for path in paths)


def _packages(wheel: zipfile.ZipFile) -> Iterator[tuple[str, bytes]]:
    for name in ("tracer", *_LIBRARIES):
        yield from _files(Path(import_module(name).__path__[0]), "*.py", name)
    for name in ("templates", "examples"):
        yield from _files(assets.folder(name), "*", f"tracer/{name}")
    for name in wheel.namelist():
        if name.endswith((".py", ".so")) and _UNUSED.isdisjoint(name.split("/")):
            yield name, wheel.read(name)


def _notices(wheel: zipfile.ZipFile) -> Iterator[tuple[str, str]]:
    yield f"Pyodide {PYODIDE}", _PYODIDE_NOTICE
    for path in sorted((assets.folder("templates") / "playground" / "licences").iterdir()):
        yield f"{path.stem}, inside Pyodide", path.read_text("utf-8")
    licences = (name for name in wheel.namelist() if ".dist-info/licenses/" in name)
    yield "NumPy", "\n\n".join(wheel.read(name).decode() for name in licences)
    for name in _LIBRARIES:
        files = (file for file in metadata.files(name) or () if "LICENSE" in file.name)
        yield name, "\n\n".join(file.read_text("utf-8") for file in files)


def _compiled(parts: Runtime, numpy: str) -> Runtime:
    """With Node.js, NumPy is tried, and compiling the modules saves each student some seconds."""
    if not (node := shutil.which("node")):
        return parts
    with tempfile.TemporaryDirectory() as folder:
        for name, content in parts.items():
            Path(folder, name).write_bytes(content)
        script = shutil.copy(assets.folder("templates") / "playground" / "compile.mjs", folder)
        done = subprocess.run([node, script], cwd=folder, capture_output=True, errors="replace")
        if _STARTED not in done.stdout:
            return parts  # this Node.js is too old for Pyodide
        if done.returncode:
            said = shortened(done.stdout.strip().splitlines()[-1], 200)
            raise InputError(
                f"tracer does not work with {numpy} in Pyodide {PYODIDE} ({said}). Use another "
                f"version of NumPy. {by_hand()}"
            )
        return {name: Path(folder, name).read_bytes() for name in parts}


@options_spelt(as_flag)
def playground(runtime: Runtime, home: str = "", lessons: Sequence[str] = ()) -> str:
    """`home` is the address of the course that it belongs to. `lessons` are its files' stems."""
    wheel = zipfile.ZipFile(io.BytesIO(runtime[wheel_of(runtime)]))
    parts = {
        name: content for name, content in sorted(runtime.items()) if name != wheel_of(runtime)
    }
    parts["packages.zip"] = _zipped(_packages(wheel))
    examples = {name: links.example_form(name) for name in catalogue()}
    first = SUBJECTS["trace"].run(example=FIRST_EXAMPLE, simple=True)
    return html.render(
        "playground/page.html.j2",
        form=form,
        rare=offering.RARE,
        code=coding,
        home=home,
        titles={name: example.origin.title for name, example in catalogue().items()},
        few=FEW_EXAMPLES,
        answer=Markup(answer_of(first.document())),
        data={
            "examples": examples,
            "first": FIRST_EXAMPLE,
            "ticks": offering.ticks(first),
            "limit": limits.PLAYGROUND,
            "classes": grid.MOST,
            "lessons": lessons,
            **coding.settings(),
        },
        preview="".join(output.parts(first, "html")),
        notices=list(_notices(wheel)),
        parts={
            name: base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()
            for name, content in _compiled(parts, wheel_of(runtime)).items()
        },
    )
