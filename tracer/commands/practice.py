"""check, quiz and worksheet. Their modules load only when used, to keep `trace` quick to start."""

import random
import sys
from typing import Any, cast

from tracer.commands import options
from tracer.commands.options import command, repeated, value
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
from tracer.commands.subjects import SUBJECTS
from tracer.errors import InputError
from tracer.render import files, html
from tracer.render.data import dumps
from tracer.render.markdown import markdown
from tracer.render.text import text_of

# What every release has written in its sheets, keys, question banks and JSON.
_OURS = rb'seed \d+(</li><li>|, | \xc2\xb7 )generator version \d|"kind": "worksheet"'
_PAGE_BREAK = '\n<div style="page-break-after: always"></div>\n\n'


def _topics() -> str:
    from tracer.practice.topics import TOPICS

    return f"One of {', '.join(TOPICS)}."


@command(
    "check --example patients --answer precision=18/25",
    Answers=[
        repeated(
            "--answer",
            "METRIC=VALUE",
            "Such as precision=0.72 or tp=18. Repeat it for more.",
            required=True,
        ),
        value("--batch-size", "N", "The size of the batches, if you may have averaged over some."),
    ],
    Input=[*options.ROWS, *options.SUMMARIES, *options.RANKING],
    What_to_measure=options.MEASURES,
    What_to_show=[
        options.TITLE,
        *(
            value(name, "", "", hidden=True) for name in ("--metrics", "--steps", "--only")
        ),  # as trace's
    ],
    Reading=options.FILES,
    Output=options.DOCUMENT,
)
def check(**given: Any) -> int:
    """Mark an answer, and name the mistake behind it.

    The exit status is 1 if any answer is wrong.
    """
    from tracer.practice.check import Checked

    return 0 if cast(Checked, deliver("check", **given)).all_right else 1


@command(
    "quiz --topic guards -o quiz.html",
    Questions=[
        value("--topic", "TOPIC", _topics),
        value("--seed", "N", "The same seed gives the same quiz.  [default: a new one]"),
    ],
    Input=[*options.ROWS, *options.SUMMARIES, *options.RANKING],
    What_to_measure=[
        options.POSITIVE,
        options.CLASSES,
        options.BETA,
        options.COSTS,
        options.ZERO,
        *options.CUT,
    ],
    What_to_show=[options.TITLE],
    Reading=options.FILES,
    Output=[
        *options.output(
            ("text", "markdown", "html"),
            "FILE",
            "Write a page (.html), or questions with folded answers (.md).",
        ),
        options.COLOUR,
    ],
)
def quiz(
    output: str | None,
    format: str | None,
    browse: bool,
    color: bool | None,
    seed: str | None,
    **given: Any,
) -> None:
    """Practise, on your own data or on generated data."""
    from tracer.practice.quiz.deck import Deck, on_paper
    from tracer.practice.quiz.page import quiz_page
    from tracer.practice.quiz.terminal import play

    path, format = destination(output, format, browse)
    if format in ("json", "csv") or (format == "text" and path):
        raise InputError("A quiz is saved as a page or as Markdown. End -o with .html or .md.")
    if format == "text" and "-" in (given["file"], given["truth"], given["matrix"]):
        raise InputError("A quiz reads your answers from standard input. Put the data in a file.")
    with progress():
        cards = cast(Deck, SUBJECTS["quiz"](seed=seed or random.randrange(1, 10_000), **given))
    tell_notes(cards.origin)
    if format == "text":
        colour = use_colour(color)
        return play(
            cards,
            lambda blocks: emit(["\n", text_of(blocks, colour)], "text"),
            lambda: input("\n> ") if sys.stdin else "quit",
        )
    text = quiz_page(cards) if format == "html" else markdown(on_paper(cards))
    if path is None:
        return emit([text], format)
    files.write({path: text}, cards.origin.paths)
    announce(path, browse)


@command(
    "worksheet --topic binary --variants 30 --seed 7 -o week3",
    Questions=[
        value("--topic", "TOPIC", _topics, default="binary"),
        value("--variants", "N", "How many sheets, up to 1,000.", default="1"),
        value(
            "--seed",
            "N",
            "It gives the same sheets in every release.",
            default="1",
        ),
        value("--generator", "VERSION", "As printed on a sheet.", default="1"),
    ],
    Output=options.output(
        ("html", "markdown", "moodle", "json"),
        "FOLDER",
        "Where the sheets and keys go.  [default: worksheet-TOPIC-SEED]",
    ),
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
    from tracer.practice.export.moodle import moodle_xml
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
    for name in made:
        files.refuse_unless_ours(folder / name, _OURS)
    files.write({folder / name: text for name, text in made.items()})
    for place, name in enumerate(made):
        announce(folder / name, browse and not place)


COMMANDS = [check, quiz, worksheet]
