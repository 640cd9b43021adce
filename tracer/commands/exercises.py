"""exercise and verify. Their modules load only when used, to keep --help quick."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tracer.commands.asking import answered
from tracer.commands.flags import command
from tracer.commands.output import destination, emit, progress, show, tell
from tracer.errors import InputError
from tracer.explain.blocks import Block, Facts, Heading, Paragraph
from tracer.options.groups import DOCUMENT
from tracer.options.table import named, shell_word
from tracer.options.typed import whole_number
from tracer.phrases import quoted
from tracer.render import files
from tracer.render.text import text_of

if TYPE_CHECKING:
    from tracer.exercises.findings import Finding
    from tracer.exercises.ladder import Exercise


@command(
    "exercise counts",
    {
        "Help with an exercise": named("hint solution"),
        "Output": named("output", help="The file to write, or - to print it."),
    },
)
@click.argument("name", required=False)
def exercise(name: str | None, hint: str | None, solution: bool | None, output: str | None) -> None:
    """Start a coding exercise, or list the exercises.

    NAME is an exercise such as counts, or a metric such as recall. This writes a Python file for
    you to finish. It never replaces a file.
    """
    from tracer.exercises.ladder import exercise_named

    if name is None:
        if hint is not None or solution or output:
            raise InputError("Name an exercise, as in 'tracer exercise counts'.")
        return emit([text_of(_ladder())])
    chosen = exercise_named(name)
    if hint is not None:
        if solution or output:
            raise InputError("--hint only prints a hint. Leave out --solution and -o.")
        number = whole_number(hint, "--hint", 1, len(chosen.hints))
        return emit([text_of(_hint(chosen, number))])
    text = chosen.solution if solution else chosen.starter
    if output == "-" or (solution and not output):
        return emit([text])
    path = Path(output or chosen.file_name)
    _write_new(path, text)
    if not solution:
        tell(f"Write your code in it, and then run: tracer verify {shell_word(str(path))}")
        tell(f"For a hint, run: tracer exercise {chosen.name} --hint 1")


def _ladder() -> list[Block]:
    from tracer.exercises.ladder import LADDER

    return [
        Heading("Exercises, easiest first"),
        Facts([(each.name, each.summary) for each in LADDER]),
        Paragraph("A metric's key, such as recall or f1, is an exercise too."),
        Paragraph(f"To start, run: `tracer exercise {LADDER[0].name}`"),
    ]


def _hint(chosen: "Exercise", number: int) -> list[Block]:
    again = f"tracer exercise {chosen.name}"
    following = (
        f"For the next hint, run: `{again} --hint {number + 1}`"
        if number < len(chosen.hints)
        else f"That is the last hint. To read the model solution, run: `{again} --solution`"
    )
    hint = f"Hint {number} of {len(chosen.hints)}: {chosen.hints[number - 1]}"
    return [Paragraph(hint), Paragraph(following)]


def _write_new(path: Path, text: str) -> None:
    if os.path.lexists(path) and not path.is_dir() and not files.is_a_device(path):
        raise InputError(
            f"{quoted(path)} already exists, and may hold your own work. Go on with that file, "
            "or give a new name with -o."
        )
    files.write({path: text}, inputs=(), keep={})
    tell(f"Wrote {path}")


@command(
    "verify counts.py",
    {
        "What to test": named("function exercise"),
        "Output": [each for each in DOCUMENT if each.key != "math"],
    },
)
@click.argument("file", type=click.Path(path_type=Path))
def verify(
    file: Path,
    output: str | None,
    format: str | None,
    browse: bool,
    color: bool | None,
    **given: Any,
) -> int:
    """Test your own code, and find the smallest input that fails.

    FILE is a Python file. It is run as Python would run it, so give only code that you trust.
    The exit status is 1 if the code fails.
    """
    from tracer.exercises.process import examine_file
    from tracer.exercises.report import report

    def examined(given: Mapping[str, Any]) -> "list[Finding]":
        with progress():
            return examine_file(file, given["function"], given["exercise"])

    if output and Path(output).suffix.lower() == ".py":
        raise InputError("-o names the report, which is not Python. End it with .html or .txt.")
    path, format = destination(output, format, browse)
    made = report(answered(examined, given, format), [file])
    show(made, path, format, browse, color)
    return 0 if made.passed else 1
