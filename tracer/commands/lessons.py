"""build, and the running of a lesson's blocks."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tracer.commands import options, practice, walkthroughs
from tracer.commands.output import announce, progress, tell_notes
from tracer.errors import InputError, quoted
from tracer.read.table import Table
from tracer.report import Report

if TYPE_CHECKING:
    from tracer.practice.quiz import Deck

_BLOCKS = ("trace", "sweep", "stream", "quiz", "check", "formulas")


def run_block(line: str, inside: Callable[[str], Path]) -> "Report | Deck":
    """A block's line is split and parsed as the command's options. No shell ever sees it."""
    from tracer.practice.check import check
    from tracer.practice.quiz import deck

    try:
        words = shlex.split(line.replace("\\\n", " "))
    except ValueError as error:
        raise InputError(f"Cannot read the block: {error}. Close the quote.") from None
    name, *arguments = (words[1:] if words[:1] == ["tracer"] else words) or [""]
    if name not in _BLOCKS:
        raise InputError(f"A block cannot run {quoted(name)}. Start it with {', '.join(_BLOCKS)}.")
    [command] = (c for c in (*walkthroughs.COMMANDS, *practice.COMMANDS) if c.name == name)
    try:
        given = command.make_context(name, arguments, help_option_names=[]).params
    except click.UsageError as error:
        raise InputError(
            f"{error.format_message()} A block holds one command; see 'tracer {name} --help'."
        ) from None
    if any([given.pop(key) for key in ("output", "format", "browse", "color")]):  # noqa: C419
        raise InputError(
            "A block writes nothing itself. Leave out -o, --format, --open and --color."
        )
    if given.get("file") is not None:
        given["file"] = inside(given["file"])
    if name == "quiz":
        return deck(seed=given.pop("seed") or 1, **given)
    return check(**given)[0] if name == "check" else walkthroughs.REPORTS[name](**given)


@click.command(epilog="Example: tracer build -o course")
@click.argument("lesson", required=False, type=click.Path(path_type=Path))
@options.output(("html", "markdown"), "FOLDER", "Where the pages go.", required=True)
def build(lesson: Path | None, output: str, format: str | None, browse: bool) -> None:
    """Turn Markdown lessons into pages.

    LESSON is a .md file or a folder of them. With none, the built-in course is built.
    """
    from tracer.lessons.course import build

    tables: list[Table | None] = []

    def run(line: str, inside: Callable[[str], Path]) -> "Report | Deck":
        made = run_block(line, inside)
        tables.append(made.table if made.table and made.table.origin.path else None)
        return made

    with progress():
        start = build(lesson, Path(output), format or "html", run)
    for table in tables:
        tell_notes(table)
    announce(start, browse)
