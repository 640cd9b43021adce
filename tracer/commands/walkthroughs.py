"""A command for each kind of walkthrough, and `examples`."""

import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import click

from tracer.api.subjects import SUBJECTS
from tracer.commands.asking import answered
from tracer.commands.flags import command, command_for
from tracer.commands.output import check_math, destination, emit, progress, show
from tracer.errors import InputError
from tracer.explain.blocks import Facts, Heading, Paragraph
from tracer.kinds.kind import Command, Kind
from tracer.kinds.table import KINDS
from tracer.read.examples import catalogue
from tracer.render.text import text_of


def _check_figure(name: str, path: Path | None, format: str) -> None:
    advice = f"Write it to a file with -o {name}.svg, or see it in a browser with --open."
    if format not in ("svg", "html", "markdown"):
        raise InputError(f"--figure gives a picture, which cannot be {format}. {advice}")
    if format == "svg" and path is None and sys.stdout and sys.stdout.isatty():
        raise InputError(f"A terminal cannot show this picture. {advice}")


def made_by(command: Command, given: Mapping[str, Any], format: str) -> Kind[Any]:
    def work(given: Mapping[str, Any]) -> Kind[Any]:
        with progress():
            return command.run(**given)

    return answered(work, given, format)


def deliver(name: str, /, browse: bool, color: bool | None, **given: Any) -> Kind[Any]:
    """Run a command, and print or save what it makes."""
    is_a_figure = given.get("figure") is not None
    usual = "svg" if is_a_figure else "text"
    path, format = destination(given.pop("output"), given.pop("format"), browse, usual)
    check_math(given["math"], format)
    subject = made_by(SUBJECTS[name], given, format)
    if is_a_figure:
        _check_figure(subject.figure().name, path, format)
    show(subject, path, format, browse, color)
    return subject


@cache
def walkthrough(name: str) -> click.Command:
    @command_for(KINDS[name])
    def run(**given: Any) -> None:
        deliver(name, **given)

    return run


@command("examples", {})
def examples() -> None:
    """List the built-in examples."""
    blocks: list[Heading | Facts | Paragraph] = []
    entries = catalogue().items()
    for suited in dict.fromkeys(example.command for _, example in entries):
        stories = [(name, each.origin.story) for name, each in entries if each.command == suited]
        blocks += [Heading(f"tracer {suited} --example NAME"), Facts(stories)]
    emit([text_of([*blocks, Paragraph("All the examples are synthetic.")])])
