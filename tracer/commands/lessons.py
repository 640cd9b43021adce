"""init, build and playground, and the running of a lesson's blocks."""

import re
import shlex
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from tracer.api.subjects import SUBJECTS
from tracer.commands import tracer
from tracer.commands.flags import command, usage_message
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
from tracer.options.declaration import Repeated, declarations
from tracer.options.groups import writing
from tracer.options.source import SUMMARIES, Source
from tracer.options.table import named, shell_word
from tracer.phrases import quoted, several
from tracer.read.examples import with_example_named
from tracer.read.summaries.lines import is_a_file
from tracer.render import checksum, saving

Given = dict[str, Any]
_INPUTS = ("file", "example", "labels", "predictions", "scores", *SUMMARIES)
_OF_THE_DATA = (*declarations(Source), "positive", "confidence", "batch_size")


def _words(text: str) -> list[str]:
    """One command, which may run over several lines. A backslash is an ordinary character."""
    text = re.sub(r"(?m)^\s*(\$ )?tracer\b", "", text.replace("\\\n", " ")).strip()
    if any(line.split()[:1] == [name] for line in text.splitlines()[1:] for name in SUBJECTS):
        raise InputError("A block holds one command. Give each command a block of its own.")
    if fancy := re.search(r"(?:^|[\s=])([\u2013\u2014\u2018\u201c])", text):
        raise InputError(
            f"{quoted(fancy[1])} comes from a word processor. Type plain quotes, and two hyphens."
        )
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""
    try:
        return list(lexer)
    except ValueError as error:
        raise InputError(f"Cannot read the block: {error}. Close the quote.") from None


def _parsed(line: str) -> tuple[str, Given]:
    """A block's line is split and parsed as the command's options. No shell ever sees it."""
    name, *arguments = _words(line) or [""]
    if name not in SUBJECTS:
        known = ", ".join([*SUBJECTS, "exercise"])
        raise InputError(f"A block cannot run {quoted(name)}. Start it with {known}.")
    try:
        context = tracer.commands[name].make_context(name, arguments, help_option_names=[])
    except click.UsageError as error:
        raise InputError(f"{usage_message(error)} See 'tracer {name} --help'.") from None
    return name, context.params


def _has_input(given: Given) -> bool:
    return any(given.get(key) is not None for key in _INPUTS)


def _inherited(name: str, given: Given, above: Sequence[str]) -> Given:
    """For a block with no input, that of the nearest block above which gave one.

    A quiz with no input has always made up its own data. So it inherits only if it has no topic,
    and another block has inherited before it.
    """
    if _has_input(given):
        return {}
    blocks = [block for block in map(_parsed, above) if "example" in block[1]]
    any_inherits = any(other != "quiz" and not _has_input(its) for other, its in blocks)
    if name == "quiz" and (given["topic"] is not None or not any_inherits):
        return {}
    nearest = next((its for _, its in reversed(blocks) if _has_input(its)), {})
    taken = {key: nearest.get(key) for key in _OF_THE_DATA if key in given and given[key] is None}
    if nearest and "example" in given and not _has_input(taken):
        raise InputError(f"{name} cannot use the data of the block above. Give it its own data.")
    if given.get("average") not in (None, "binary"):
        taken.pop("positive", None)
    return taken


def run_block(
    line: str, inside: Callable[[str], Path], above: Sequence[str] = (), math: bool = False
) -> Kind[Any]:
    """`above` has the lines of the earlier blocks whose input this one may take."""
    name, given = _parsed(line)
    given |= _inherited(name, given, above)
    outputs = [given.pop(key) for key in ("output", "format", "browse", "color")]
    if any(outputs):
        raise InputError(
            "A block writes nothing itself. Leave out -o, --format, --open and --color."
        )
    for key in ("file", "other_file", "truth"):
        if given.get(key) is not None:
            given[key] = inside(given[key])

    def located(matrix: str) -> object:
        return inside(matrix) if is_a_file(matrix) else matrix

    if isinstance(matrix := given.get("matrix"), Repeated):
        given["matrix"] = [*map(located, matrix)]
    elif matrix is not None:
        given["matrix"] = located(matrix)
    given = with_example_named(given)
    return SUBJECTS[name].run(in_lesson=True, **given | {"math": math or given["math"]})


def _playground(folder: str | None, home: str = "", lessons: Sequence[str] = ()) -> str:
    from tracer.playground.bundle import playground
    from tracer.playground.runtime import runtime

    found = runtime(None if folder is None else Path(folder), tell)
    return checksum.added_to(playground(found, home, lessons))


@command("init my-course", {})
@click.argument("folder", type=click.Path(path_type=Path))
def init(folder: Path) -> None:
    """Copy the built-in course and its data into a folder, to edit.

    A file that is already in FOLDER is never replaced.
    """
    from tracer.lessons.copying import copy_course

    written, kept = copy_course(folder, run_block)
    for path in kept:
        tell(f"Kept {path}, which differs from the built-in file.")
    tell(f"Wrote {several(len(written), 'file')} in {folder}" if written else "No file is missing.")
    tell(f"To put in your own data, see {folder / 'README.md'}")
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
        for note in made.origin.notes if made.origin.paths else ():
            sort = "Warning" if note.warning else "Note"
            notes[f"{sort}: {made.origin.paths[0].name}: {note.text}"] = None
        return made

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
