"""init, build and playground."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from tracer.commands.blocks import run_block, without_the_columns_taken
from tracer.commands.flags import command
from tracer.commands.output import (
    announce,
    check_math,
    folder_for,
    progress,
    tell,
    warn,
)
from tracer.errors import InputError
from tracer.kinds.kind import Kind
from tracer.options.groups import writing
from tracer.options.table import named, shell_word
from tracer.phrases import listed, quoted, several
from tracer.read.origin import Origin
from tracer.render import checksum, saving


def _playground(folder: str | None, home: str = "", lessons: Sequence[str] = ()) -> str:
    from tracer.playground.bundle import playground
    from tracer.playground.runtime import runtime

    found = runtime(None if folder is None else Path(folder), tell)
    return checksum.added_to(playground(found, home, lessons))


def _about_its_files(origin: Origin) -> Iterator[str]:
    """Each note, with the name of its file. Where two files were read, it may have that already."""
    names = tuple(f"{path.name}: " for path in origin.paths)
    for note in origin.notes if names else ():
        name = "" if note.text.startswith(names) else names[0]
        yield f"{'Warning' if note.warning else 'Note'}: {name}{note.text}"


@command("init my-course", {})
@click.argument("folder", type=click.Path(path_type=Path))
def init(folder: Path) -> None:
    """Copy the built-in course and its data into a folder, to edit.

    A file that is already in FOLDER is never replaced.
    """
    from tracer.lessons.copying import copy_course

    written, kept = copy_course(folder, run_block)
    if kept:
        names = listed((path.relative_to(folder).as_posix() for path in kept), 6)
        tell(f"Kept your own {names}.")
    tell(f"Wrote {several(len(written), 'file')} in {folder}" if written else "No file is missing.")
    if (guide := folder / "README.md") not in kept:
        tell(f"To put in your own data, see {guide}")
    tell(f"To build the course, run: tracer build {shell_word(folder.as_posix())} -o site")


@command(
    "build -o course",
    {
        "Output": [
            *writing(("html", "markdown"), "FOLDER", "Where the pages go.", required=True),
            *named("math"),
        ],
        "Playground": named("playground runtime"),
    },
)
@click.argument("lesson", required=False, type=click.Path(path_type=Path))
def build(
    lesson: Path | None,
    output: str,
    format: str | None,
    browse: bool,
    math: bool,
    playground: bool,
    runtime: str | None,
) -> None:
    """Turn Markdown lessons into pages.

    LESSON is a .md file or a folder of them. With none, the built-in course is built.
    """
    from tracer.lessons.course import build, stems_in

    if runtime and not playground:
        raise InputError("--runtime goes with --playground. Add that, or leave it out.")
    if playground and format == "markdown":
        raise InputError("--playground adds a page, so it needs HTML. Leave out --format.")
    check_math(math, format)
    notes: dict[str, None] = {}  # each once, though several blocks read its file

    def run(line: str, inside: Callable[[str], Path], above: Sequence[str]) -> Kind[Any]:
        made = run_block(line, inside, above, math)
        notes.update(dict.fromkeys(_about_its_files(made.origin)))
        return without_the_columns_taken(made)

    home = "index.html" if lesson is None or lesson.is_dir() else quote(f"{lesson.stem}.html")
    page = _playground(runtime, home, stems_in(lesson)) if playground else None
    with progress():
        start, warnings = build(lesson, folder_for(output), format or "html", run, page)
    for note in notes:
        tell(note)
    warn(warnings)
    announce(start, browse)


@command(
    "playground -o playground.html",
    {
        "Output": [
            *named("output", help="The page to write.", default="playground.html"),
            *named("browse"),
        ],
        "Playground": named("runtime"),
    },
)
def playground(output: str, browse: bool, runtime: str | None) -> None:
    """Write one page that runs tracer in a browser.

    Python for the browser is fetched once, through npm and pip, and then kept.
    """
    if Path(output).suffix.lower() not in (".html", ".htm"):
        raise InputError(
            f"The playground is a page, and -o has {quoted(output)}. End it with .html."
        )
    warn(saving.save_page(Path(output), _playground(runtime)))
    announce(Path(output), browse)
