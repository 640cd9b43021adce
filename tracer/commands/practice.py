"""check and quiz. Their modules load only when used, to keep --help quick."""

import random
import sys
from typing import Any, cast

from tracer.commands.flags import command_for
from tracer.commands.output import (
    announce,
    check_math,
    destination,
    emit,
    tell_notes,
    use_colour,
    warn,
)
from tracer.commands.walkthroughs import deliver, made_by
from tracer.errors import InputError
from tracer.practice import CHECK, QUIZ
from tracer.render import checksum, saving
from tracer.render.markdown import markdown
from tracer.render.text import text_of


@command_for(CHECK)
def check(**given: Any) -> int:
    from tracer.practice.check import Checked

    return 0 if cast(Checked, deliver("check", **given)).all_right else 1


@command_for(QUIZ)
def quiz(output: str | None, format: str | None, browse: bool, **given: Any) -> None:
    from tracer.practice.quiz.deck import Deck
    from tracer.practice.quiz.page import quiz_page
    from tracer.practice.quiz.terminal import play

    colour = use_colour(given.pop("color"))
    given["seed"] = given["seed"] or random.randrange(1, 10_000)
    path, format = destination(output, format, browse)
    check_math(given["math"], format)
    if format in ("json", "csv") or (format == "text" and path):
        raise InputError("A quiz is saved as a page or as Markdown. End -o with .html or .md.")
    if format == "text" and "-" in (given["file"], given["truth"], given["matrix"]):
        raise InputError("A quiz reads your answers from standard input. Put the data in a file.")
    cards = cast(Deck, made_by(QUIZ, given, format))
    tell_notes(cards.origin)
    if format == "text":
        return play(
            cards,
            lambda blocks: emit(["\n", text_of(blocks, colour)]),
            lambda: input("\n> ") if sys.stdin else "quit",
        )
    text = checksum.added_to(quiz_page(cards)) if format == "html" else markdown(cards.document())
    if path is None:
        return emit([text])
    if format == "html":
        warn(saving.save_page(path, text, cards.origin.paths))
    else:
        warn(saving.save_markdown(path, text, {}, cards.origin.paths))
    announce(path, browse)
