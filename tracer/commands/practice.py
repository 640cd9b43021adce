"""check and quiz. Their modules load only when used, to keep `trace` quick to start."""

import random
import sys
from typing import Any, cast

from tracer.api.subjects import SUBJECTS
from tracer.commands import options
from tracer.commands.options import command, repeated, value
from tracer.commands.output import (
    announce,
    check_math,
    deliver,
    destination,
    emit,
    progress,
    tell_notes,
    use_colour,
)
from tracer.errors import InputError
from tracer.render import files
from tracer.render.markdown import markdown
from tracer.render.text import text_of


def topics() -> str:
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
        value("--topic", "TOPIC", topics),
        options.ASK,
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
        options.MATH,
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
    check_math(given["math"], format)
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


COMMANDS = [check, quiz]
