"""A command for each kind of walkthrough, and `examples`."""

from functools import cache
from typing import Any

import click

from tracer.commands.flags import command, command_for
from tracer.commands.output import deliver, emit
from tracer.explain.blocks import Facts, Heading, Paragraph
from tracer.kinds.table import KINDS
from tracer.read.examples import catalogue
from tracer.render.text import text_of


@cache
def walkthrough(name: str) -> click.Command:
    @command_for(KINDS[name])
    def show(**given: Any) -> None:
        deliver(name, **given)

    return show


@command("examples", {})
def examples() -> None:
    """List the built-in examples."""
    blocks: list[Heading | Facts | Paragraph] = []
    entries = catalogue().items()
    for suited in dict.fromkeys(example.command for _, example in entries):
        stories = [(name, each.origin.story) for name, each in entries if each.command == suited]
        blocks += [Heading(f"tracer {suited} --example NAME"), Facts(stories)]
    emit([text_of([*blocks, Paragraph("All the examples are synthetic.")])])
