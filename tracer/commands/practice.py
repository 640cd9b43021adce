"""check, quiz and worksheet. Their modules load only when used, to keep `trace` quick to start."""

import random
from typing import Any

import click

from tracer.commands import options
from tracer.commands.options import value
from tracer.commands.output import (
    announce,
    deliver,
    destination,
    emit,
    folder_for,
    progress,
    tell_notes,
    use_colour,
)
from tracer.errors import InputError
from tracer.render import files, html
from tracer.render.data import dumps
from tracer.render.markdown import markdown
from tracer.render.text import text_of

_TOPICS = "cells, binary, guards, averages or thresholds."
_PAGE_BREAK = '\n<div style="page-break-after: always"></div>\n\n'


@click.command(epilog="Example: tracer check --example patients --answer precision=18/25")
@value(
    "--answer",
    "METRIC=VALUE",
    "Your answer, such as precision=0.72 or tp=18. Repeat it for more.",
    multiple=True,
    required=True,
)
@value("--batch-size", "N", "The size of the batches, if you may have averaged over some.")
@options.TRACE
@options.DOCUMENT
def check(
    output: str | None, format: str | None, browse: bool, color: bool | None, **given: Any
) -> int:
    """Mark an answer, and name the mistake behind it.

    The exit status is 1 if any answer is wrong.
    """
    from tracer.practice.check import check

    path, format = destination(output, format, browse)
    with progress():
        report, right = check(**given)
    deliver(report, path, format, browse, color)
    return 0 if right else 1


@click.command(epilog="Example: tracer quiz --topic guards -o quiz.html")
@value("--topic", "TOPIC", _TOPICS)
@value("--seed", "N", "The same seed gives the same quiz.  [default: a new one]")
@options.together(
    options.ROWS,
    options.COUNTS,
    options.ZERO,
    options.THRESHOLD,
    options.on_threshold(True),
    options.FILES,
)
@options.output(
    ("text", "markdown", "html"),
    "FILE",
    "Write a page (.html), or questions with folded answers (.md).",
)
@options.COLOUR
def quiz(
    output: str | None,
    format: str | None,
    browse: bool,
    color: bool | None,
    seed: str | None,
    **given: Any,
) -> None:
    """Practise, on your own data or on generated data."""
    from tracer.practice.quiz import deck, on_paper
    from tracer.practice.quiz_page import quiz_page
    from tracer.practice.quiz_terminal import play

    path, format = destination(output, format, browse)
    if format == "json" or (format == "text" and path):
        raise InputError("A quiz is saved as a page or as Markdown. End -o with .html or .md.")
    if format == "text" and given["file"] == "-":
        raise InputError("A quiz reads your answers from standard input. Put the data in a file.")
    with progress():
        cards = deck(seed=random.randrange(1, 10_000) if seed is None else seed, **given)
    tell_notes(cards.table)
    if format == "text":
        colour = use_colour(color)
        return play(
            cards,
            lambda blocks: emit(["\n", text_of(blocks, colour)], "text"),
            lambda: input("\n> "),
        )
    text = quiz_page(cards) if format == "html" else markdown(on_paper(cards))
    if path is None:
        return emit([text], format)
    files.write(
        {path: text}, [cards.table.origin.path] if cards.table and cards.table.origin.path else []
    )
    announce(path, browse)


@click.command(epilog="Example: tracer worksheet --topic binary --variants 30 --seed 7 -o week3")
@value("--topic", "TOPIC", _TOPICS, default="binary", show_default=True)
@value("--variants", "N", "How many different sheets, up to 1,000.", default="1", show_default=True)
@value(
    "--seed",
    "N",
    "The same seed gives the same sheets, in every release.",
    default="1",
    show_default=True,
)
@value(
    "--generator",
    "VERSION",
    "The generator version printed on a sheet.",
    default="1",
    show_default=True,
)
@options.output(
    ("html", "markdown", "moodle", "json"),
    "FOLDER",
    "Where the sheets and keys go.  [default: worksheet-TOPIC-SEED]",
)
def worksheet(
    topic: str,
    variants: str,
    seed: str,
    generator: str,
    output: str | None,
    format: str | None,
    browse: bool,
) -> None:
    """Print different sheets for a class, with worked keys.

    With no -o, JSON and Moodle XML go to standard output.
    """
    from tracer.practice.moodle import moodle_xml
    from tracer.practice.worksheet import documents, worksheet, worksheet_data

    if browse and format not in (None, "html"):
        raise InputError("--open shows a page, so it needs HTML. Leave out --format.")
    with progress():
        work = worksheet(topic, variants, seed, generator)
        copies = {"sheets": documents(work, answers=False), "keys": documents(work, answers=True)}
        if format == "json":
            made = {"variants.json": dumps(worksheet_data(work))}
        elif format == "moodle":
            made = {"moodle.xml": moodle_xml(work)}
        elif format == "markdown":
            made = {
                f"{name}.md": _PAGE_BREAK.join(map(markdown, pages))
                for name, pages in copies.items()
            }
        else:
            made = {
                f"{name}.html": html.render(
                    "html/sheets.html.j2", name=name, work=work, documents=pages
                )
                for name, pages in copies.items()
            }
    if output is None and len(made) == 1:
        return emit(made.values(), str(format))
    folder = folder_for(output or f"worksheet-{work.topic}-{work.seed}")
    files.write({folder / name: text for name, text in made.items()})
    for place, name in enumerate(made):
        announce(folder / name, browse and not place)


COMMANDS = [check, quiz, worksheet]
