"""A question about the input, at the command line. A person can answer it; a script never waits."""

import os
import sys
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from tracer.commands.output import tell
from tracer.errors import Choice, InputQuestion
from tracer.options.table import flags_of
from tracer.phrases import spelt
from tracer.render.data import dumps, envelope

T = TypeVar("T")


def answered(work: Callable[[Mapping[str, Any]], T], given: Mapping[str, Any], format: str) -> T:
    """Does the work, again with each choice that is picked. With no pick, it exits with 2."""
    picked: list[Choice] = []
    while True:
        try:
            done = work(given)
        except InputQuestion as question:
            picked.append(_ask(question, format, is_piped="-" in map(str, given.values())))
            given = {**given, **picked[-1].keywords}
            continue
        if picked:
            tell(f"Next time, add: {' '.join(spelt(each.added) for each in picked)}")
        return done


def _ask(question: InputQuestion, format: str, is_piped: bool) -> Choice:
    tell(f"Question: {question.text}")
    for number, each in question.numbered:
        tell(f"  {number}. {each.text}: {spelt(each.added)}")
    if format == "json":
        choices = [{"text": c.text, "options": flags_of(c.added)} for c in question.choices]
        click.echo(dumps(envelope("question", text=question.text, choices=choices)), nl=False)
    if not question.choices:
        raise click.exceptions.Exit(2)
    if format == "json" or is_piped or not _is_typing():
        tell("Run the command again, with the options of your choice added.")
        raise click.exceptions.Exit(2)
    return _pick({str(number): each for number, each in question.numbered})


def _pick(choices: Mapping[str, Choice]) -> Choice:
    while True:
        click.echo("Type the number of your choice, or press Enter to stop: ", err=True, nl=False)
        typed = sys.stdin.readline().strip().removesuffix(".")
        if not typed:
            raise click.exceptions.Exit(2)
        if typed in choices:
            return choices[typed]


def _is_typing() -> bool:
    """A script shares its terminal, but only a typed command leads the job in the foreground."""
    streams = sys.stdin, sys.stdout, sys.stderr
    if not all(stream and stream.isatty() for stream in streams):
        return False
    if sys.platform == "win32":
        return True
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpid()
    except OSError:  # no shell runs jobs in this terminal
        return True
