"""Building a lesson or a folder of them. Nothing is written until every page is ready."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from tracer import assets
from tracer.errors import InputError
from tracer.lessons.lesson import Lesson, Run
from tracer.phrases import listed, option, quoted
from tracer.render import html, record
from tracer.render.markdown import render_template

PLAYGROUND = "playground.html"
BUILT_IN = assets.folder("examples") / "course"
_SUFFIXES = {"html": ".html", "markdown": ".md"}
_NOT_LESSONS = re.compile(r"\.(csv|tsv|jsonl?|xlsx|parquet|html|ipynb|docx|pdf)", re.I)


class Page(NamedTuple):
    title: str
    address: str


@dataclass
class _Course:
    lessons: list[Lesson]
    format: str
    run: Run
    playground: str  # its address, if there is one to link to

    @cached_property
    def pages(self) -> dict[str, str]:
        return {each.path.name: each.path.stem + _SUFFIXES[self.format] for each in self.lessons}

    def page(self, lesson: Lesson | None, title: str, **navigation: object) -> str:
        context: dict[str, object] = dict.fromkeys(("home", "previous", "next", "front"))
        context |= {"contents": (), "title": title, "titled": lesson and lesson.has_title}
        context |= navigation
        if self.format == "html":
            body = Markup(lesson.as_html(self.run, self.pages, self.playground) if lesson else "")
            return html.render(
                "html/lesson.html.j2", body=body, playground=self.playground, **context
            )
        text = lesson.as_markdown(self.run, self.pages) if lesson else ""
        return render_template("markdown/lesson.md.j2", body=text, **context)

    def made(self, source: Path) -> Iterator[tuple[str, str]]:
        """The name and text of each page of a folder, or of the one lesson."""
        is_course = source.is_dir() or len(self.lessons) > 1
        index = next(
            (each for each in self.lessons if each.path.stem == "index" and is_course), None
        )
        chapters = [lesson for lesson in self.lessons if lesson is not index]
        in_lists = index.listed() if index else []
        # A front page that lists every lesson gives their order, and needs no list of ours.
        unlisted = [lesson.path.name for lesson in chapters if lesson.path.name not in in_lists]
        if guides := not unlisted:
            chapters.sort(key=lambda lesson: in_lists.index(lesson.path.name))
        elif index and len(unlisted) < len(chapters) / 2:
            index.warnings.append(
                f"{index.path.name}: Its lists leave out {listed(unlisted)}, so all the lessons go "
                "in the order of their file names. To keep your order, give each lesson an item."
            )
        links = [Page(lesson.title, quote(self.pages[lesson.path.name])) for lesson in chapters]
        folder = self.lessons[0].path.absolute().parent.resolve()
        home = Page(index.title if index else folder.name, "index" + _SUFFIXES[self.format])
        for lesson, previous, following in zip(chapters, [None, *links], [*links[1:], None]):
            if source.is_dir() or lesson.path == source:
                around = {
                    "home": home if is_course else None,
                    "previous": previous,
                    "next": following,
                }
                yield self.pages[lesson.path.name], self.page(lesson, lesson.title, **around)
        if source.is_dir() or (index and index.path == source):
            yield (
                home.address,
                self.page(index, home.title, front=True, contents=() if guides else links),
            )


def stems_in(source: Path | None) -> list[str]:
    """The file names of the lessons that `build` is given, without .md."""
    source = source or BUILT_IN
    paths = filter(_is_lesson, source.iterdir()) if source.is_dir() else [source]
    return sorted(path.stem for path in paths)


def build(
    source: Path | None, folder: Path, format: str, run: Run, playground: str | None = None
) -> tuple[Path, list[str]]:
    """Returns the page to open first, and warnings of likely slips."""
    source = source or BUILT_IN
    suffix, built = _SUFFIXES[format], {*record.recorded(folder)}
    lessons = [Lesson(path) for path in _lessons_of(source, suffix, built)]
    warnings: list[str] = []
    kept = PLAYGROUND in built and format == "html" and (folder / PLAYGROUND).is_file()
    course = _Course(lessons, format, run, PLAYGROUND if playground or kept else "")
    if playground and PLAYGROUND in course.pages.values():
        raise InputError(f"A lesson's page would be {PLAYGROUND} too. Rename that lesson.")
    if kept and not playground:
        warnings.append(
            f"The pages still link to the {PLAYGROUND} of an earlier build. To renew it, add "
            f"{option('playground', True)}. To drop the links, delete it and build again."
        )
    made: dict[str, str | bytes] = {PLAYGROUND: playground} if playground else {}
    made |= course.made(source)
    for lesson in lessons:
        made = lesson.folder.files | made
    sources = [path for lesson in lessons for path in lesson.folder.read]
    warnings += record.write(folder, made, sources)
    start = folder / ("index" + suffix if source.is_dir() else course.pages[source.name])
    return start, warnings + [warning for lesson in lessons for warning in lesson.warnings]


def _lessons_of(source: Path, suffix: str, built: set[str]) -> list[Path]:
    """A folder's lessons; or one, with its neighbours if it is rebuilt into their course."""
    if source.is_dir():
        paths = sorted(filter(_is_lesson, source.iterdir()), key=_natural)
        if not paths:
            raise InputError(f"{quoted(source)} has no lessons. Put .md files in it.")
        return [path for path in paths if path.stem.lower() != "readme"] or paths
    if _NOT_LESSONS.fullmatch(source.suffix):
        raise InputError(
            f"{quoted(source.name)} is not a lesson. Give a Markdown file or a folder of them; "
            "for a page of your data, use tracer trace with -o."
        )
    if not ({"index" + suffix, source.stem + suffix} <= built and _is_lesson(source)):
        return [source]
    beside = (path for path in source.parent.iterdir() if path.stem + suffix in built)
    return sorted(filter(_is_lesson, beside), key=_natural)


def _is_lesson(path: Path) -> bool:
    return path.suffix.lower() == ".md" and path.is_file() and not path.name.startswith(".")


def _natural(path: Path) -> list[tuple[int, str]]:
    """So that lesson 2 comes before lesson 10."""
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [(int(part), "") if at % 2 else (0, part) for at, part in enumerate(parts)]
