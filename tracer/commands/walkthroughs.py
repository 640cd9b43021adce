"""A command for each kind of walkthrough, and `examples`."""

from functools import partial
from typing import Any

from tracer.commands.flags import command, command_for
from tracer.commands.output import deliver, emit
from tracer.explain.blocks import Facts, Heading, Paragraph
from tracer.kinds.table import KINDS
from tracer.read.examples import catalogue
from tracer.render.text import text_of


def _show(name: str, /, **given: Any) -> None:
    deliver(name, **given)


@command("examples", {})
def examples() -> None:
    """List the built-in examples."""
    blocks: list[Heading | Facts | Paragraph] = []
    entries = catalogue().items()
    for suited in dict.fromkeys(example.command for _, example in entries):
        stories = [(name, each.origin.story) for name, each in entries if each.command == suited]
        blocks += [Heading(f"tracer {suited} --example NAME"), Facts(stories)]
    emit([text_of([*blocks, Paragraph("All the examples are synthetic.")])])


COMMANDS = [*(command_for(kind)(partial(_show, name)) for name, kind in KINDS.items()), examples]
