"""build, and the running of a lesson's blocks."""

import re
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tracer.commands import options, practice, walkthroughs
from tracer.commands.options import usage_message
from tracer.commands.output import announce, folder_for, progress, tell, tell_notes
from tracer.errors import InputError, quoted
from tracer.read.table import Table
from tracer.report import Report

if TYPE_CHECKING:
    from tracer.practice.quiz import Deck

_BLOCKS = ("trace", "sweep", "stream", "quiz", "check", "formulas")


def _words(text: str) -> list[str]:
    """One command, which may run over several lines. A backslash is an ordinary character."""
    text = re.sub(r"(?m)^\s*(\$ )?tracer\b", "", text.replace("\\\n", " ")).strip()
    if any(line.split()[:1] == [name] for line in text.splitlines()[1:] for name in _BLOCKS):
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


def run_block(line: str, inside: Callable[[str], Path]) -> "Report | Deck":
    """A block's line is split and parsed as the command's options. No shell ever sees it."""
    from tracer.practice.check import check
    from tracer.practice.quiz import deck

    name, *arguments = _words(line) or [""]
    if name not in _BLOCKS:
        raise InputError(f"A block cannot run {quoted(name)}. Start it with {', '.join(_BLOCKS)}.")
    [command] = (c for c in (*walkthroughs.COMMANDS, *practice.COMMANDS) if c.name == name)
    try:
        given = command.make_context(name, arguments, help_option_names=[]).params
    except click.UsageError as error:
        raise InputError(f"{usage_message(error)} See 'tracer {name} --help'.") from None
    outputs = [given.pop(key) for key in ("output", "format", "browse", "color")]
    if any(outputs):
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
        start, warnings = build(lesson, folder_for(output), format or "html", run)
    for table in tables:
        tell_notes(table)
    for warning in warnings:
        tell(f"Warning: {warning}")
    announce(start, browse)
