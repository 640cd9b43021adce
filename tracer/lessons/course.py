"""Building a lesson or a folder of them. Nothing is written until every page is ready."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from tracer import assets
from tracer.errors import InputError
from tracer.lessons.lesson import Lesson, Run
from tracer.phrases import quoted
from tracer.render import files, html
from tracer.render.markdown import render_template

MANIFEST = ".tracer-files"  # the names that builds have written, and so may replace


class Page(NamedTuple):
    title: str
    address: str


def build(source: Path | None, folder: Path, format: str, run: Run) -> tuple[Path, list[str]]:
    """Returns the page to open first, and warnings of likely slips."""
    source = source or assets.folder("examples") / "course"
    suffix = ".html" if format == "html" else ".md"
    paths = [source]
    if source.is_dir():
        paths = sorted(filter(_is_lesson, source.iterdir()), key=_natural)
        if not paths:
            raise InputError(f"{quoted(source)} has no lessons. Put .md files in it.")
    lessons = [Lesson(path) for path in paths]
    pages = {lesson.path.name: lesson.path.stem + suffix for lesson in lessons}
    index = next((each for each in lessons if each.path.stem == "index"), None)
    chapters = [lesson for lesson in lessons if lesson is not index or not source.is_dir()]
    links = [Page(lesson.title, quote(pages[lesson.path.name])) for lesson in chapters]
    home = (
        Page(index.title if index else source.resolve().name, "index" + suffix)
        if source.is_dir()
        else None
    )

    def page(lesson: Lesson | None, title: str, **navigation: object) -> str:
        context = {"home": None, "previous": None, "next": None, "contents": (), **navigation}
        context |= {"title": title, "titled": lesson and lesson.has_title}
        if format == "html":
            body = Markup(lesson.as_html(run, pages) if lesson else "")
            return html.render("html/lesson.html.j2", body=body, **context)
        return render_template(
            "markdown/lesson.md.j2",
            body=lesson.as_markdown(run, pages) if lesson else "",
            **context,
        )

    made: dict[str, str | bytes] = {}
    for at, lesson in enumerate(chapters):
        around = {
            "previous": links[at - 1] if at else None,
            "next": next(iter(links[at + 1 :]), None),
        }
        made[pages[lesson.path.name]] = page(lesson, lesson.title, home=home, **around)
    if home:
        made[home.address] = page(index, home.title, contents=links)
    for lesson in lessons:
        made = lesson.files | made
    _write(folder, made, [path for lesson in lessons for path in lesson.read])
    start = folder / (home.address if home else pages[source.name])
    return start, [warning for lesson in lessons for warning in lesson.warnings]


def _is_lesson(path: Path) -> bool:
    return path.suffix.lower() == ".md" and path.is_file() and not path.name.startswith(".")


def _natural(path: Path) -> list[tuple[int, str]]:
    """So that lesson 2 comes before lesson 10."""
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [(int(part), "") if at % 2 else (0, part) for at, part in enumerate(parts)]


def _write(folder: Path, made: dict[str, str | bytes], inputs: list[Path]) -> None:
    """Replace only what an earlier build wrote, and delete nothing."""
    manifest = folder / MANIFEST
    ours = set(manifest.read_text("utf-8", "replace").splitlines()) if manifest.is_file() else set()
    changed: dict[Path, str | bytes] = {}
    for name, content in made.items():
        path, data = folder / name, content.encode() if isinstance(content, str) else content
        if path.is_file() and path.read_bytes() == data:
            continue
        if path.exists() and name not in ours:
            raise InputError(
                f"{quoted(path)} was not written by tracer build, so it is not replaced. "
                "Move it, or choose another folder for -o."
            )
        changed[path] = data
        ours.add(name)
    files.write(changed | {manifest: "".join(f"{name}\n" for name in sorted(ours))}, inputs)
