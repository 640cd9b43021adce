"""A teacher's copy of the built-in course, in which each lesson has data files of its own."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from tracer.api.subjects import SUBJECTS
from tracer.errors import InputError
from tracer.lessons import markup
from tracer.lessons.course import BUILT_IN
from tracer.lessons.lesson import Lesson, Run
from tracer.options.table import OPTIONS, flags_of
from tracer.phrases import quoted
from tracer.read.examples import catalogue
from tracer.render import files
from tracer.render.markdown import render_template

_EXAMPLE = re.compile(OPTIONS["example"].flag + r"[ =](\S+)")


class Copied(NamedTuple):
    written: list[Path]
    kept: list[Path]  # those that were there, and differ from ours


def copy_course(folder: Path, run: Run) -> Copied:
    """Writes only the files that are missing, and all of those or none."""
    places = folder / "data", folder
    for place in places:
        if os.path.lexists(place) and not place.is_dir():
            raise InputError(f"{quoted(place)} is not a folder. Move it, or give another name.")
    wanted = {folder / name: content for name, content in _contents(run).items()}
    missing = {path: content for path, content in wanted.items() if not os.path.lexists(path)}
    new_folders = [place for place in places if not place.exists()]
    try:
        files.write(missing, (), {})
    except InputError:
        for place in filter(Path.is_dir, new_folders):
            place.rmdir()
        raise
    kept = [path for path in wanted if not (path.is_file() and path.read_bytes() == wanted[path])]
    return Copied([*missing], kept)


def _contents(run: Run) -> dict[str, bytes]:
    contents: dict[str, bytes] = {}
    headers: dict[str, list[str]] = {}
    for path in sorted(BUILT_IN.glob("*.md")):
        text, data = _spelt_out(Lesson(path), run)
        contents[path.name] = text.encode()
        for original, name in data.items():
            contents[name] = original.read_bytes()
            headers[name] = original.read_text("utf-8").splitlines()[0].split(",")
    readme = render_template("markdown/readme.md.j2", headers=headers)
    return contents | {"README.md": readme.encode()}


def _spelt_out(lesson: Lesson, run: Run) -> tuple[str, dict[Path, str]]:
    """The lesson with each example as a file and options, and the name of each file's copy.

    A copy is named after its lesson, so the name still suits it when it holds other data.
    """
    lines, data = lesson.path.read_text("utf-8").split("\n"), dict[Path, str]()
    for block in lesson.tokens:
        found = _EXAMPLE.search(block.content)
        if not (found and block.map and markup.mark_of(block) == "tracer"):
            continue
        example, words = catalogue()[found[1]], block.content.split()
        given: dict[str, Any] = example.input | {"batch_size": example.origin.batch_size}
        spelt = []
        if file := given.pop("file", None):
            suffix = f"-{len(data) + 1}" if data else ""
            spelt = [data.setdefault(file, f"data/{lesson.path.stem}{suffix}.csv")]
            given["positive"] = example.origin.positive or run(block.content, Path, ()).positive
        options = {
            key: value
            for key, value in given.items()
            if value and key in SUBJECTS[words[0]].options and OPTIONS[key].flag not in words
        }
        spelt += [f'"{word}"' if " " in word else word for word in flags_of(options)]
        for line in lesson.lines[slice(*block.map)]:
            lines[line.number - 1] = lines[line.number - 1].replace(found[0], " ".join(spelt))
    return "\n".join(lines), data
