"""A lesson's `tracer` block is a command, which may take its data from a block above."""

import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import click
from click.core import ParameterSource

from tracer.api.subjects import SUBJECTS
from tracer.commands import tracer
from tracer.commands.flags import usage_message
from tracer.errors import ColumnsTaken, InputError
from tracer.kinds.kind import Kind
from tracer.options.declaration import Repeated, declarations
from tracer.options.source import SUMMARIES, Source
from tracer.phrases import quoted
from tracer.read.examples import with_example_named
from tracer.read.summaries.lines import is_a_file

Given = dict[str, Any]
_INPUTS = ("file", "example", "labels", "predictions", "scores", *SUMMARIES)
_SHAPES = ("other_file", "multilabel", "entities")  # without one of these, the data is misread
_AT_ONE_THRESHOLD = {"trace", "compare", "check", "quiz"}  # there it decides the predictions


class _Block(NamedTuple):
    command: str
    options: Given  # all that the command has
    typed: Given  # those that the block gives

    @property
    def takes_input(self) -> bool:
        return "example" in self.options

    @property
    def has_input(self) -> bool:
        return not self.typed.keys().isdisjoint(_INPUTS)


def _words(text: str) -> list[str]:
    """One command, which may run over several lines. A backslash is an ordinary character."""
    text = re.sub(r"(?m)^\s*(\$ )?tracer\b", "", text.replace("\\\n", " ")).strip()
    if any(line.split()[:1] == [name] for line in text.splitlines()[1:] for name in SUBJECTS):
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


def _parsed(line: str) -> _Block:
    """A block's line is split and parsed as the command's options. No shell ever sees it."""
    name, *arguments = _words(line) or [""]
    if name not in SUBJECTS:
        known = ", ".join([*SUBJECTS, "exercise"])
        raise InputError(f"A block cannot run {quoted(name)}. Start it with {known}.")
    try:
        context = tracer.commands[name].make_context(name, arguments, help_option_names=[])
    except click.UsageError as error:
        raise InputError(f"{usage_message(error)} See 'tracer {name} --help'.") from None
    typed = {
        key: value
        for key, value in context.params.items()
        if context.get_parameter_source(key) is ParameterSource.COMMANDLINE
    }
    return _Block(name, context.params, typed)


def _inherited(block: _Block, above: Sequence[_Block]) -> Given:
    """For a block with no input, that of the nearest block above which gave one."""
    giver = next((each for each in reversed(above) if each.has_input), None)
    if not giver or block.has_input or not block.takes_input or _makes_up_its_data(block, above):
        return {}
    offered = giver.typed.keys() & _describing_the_data(block, giver)
    wanted = (offered & block.options.keys()) - block.typed.keys()
    taken = {key: giver.typed[key] for key in wanted}
    is_misread = any(key in offered and key not in block.options for key in _SHAPES)
    has_two = any(isinstance(taken.get(key), Repeated) for key in ("counts", "matrix"))
    if taken.keys().isdisjoint(_INPUTS) or is_misread or (has_two and block.command != "compare"):
        raise InputError(
            f"{block.command} cannot use the data of the block above. Give it its own data."
        )
    return taken


def _describing_the_data(block: _Block, giver: _Block) -> set[str]:
    """The options that go with the data, from the giver to this block."""
    keys = {*declarations(Source), "confidence", "batch_size"}
    if "matrix" in giver.typed:
        keys.add("classes")  # they name its rows, and do not choose among them
    if block.typed.get("average", "binary") == "binary":
        keys.add("positive")
        if {block.command, giver.command} <= _AT_ONE_THRESHOLD:
            keys |= {"threshold", "inclusive"}
    return keys


def _makes_up_its_data(block: _Block, above: Sequence[_Block]) -> bool:
    """A quiz does if it has a topic, or if every walkthrough above names its own data."""
    walkthroughs = (each for each in above if each.takes_input and each.command != "quiz")
    none_inherits = all(each.has_input for each in walkthroughs)
    return block.command == "quiz" and ("topic" in block.typed or none_inherits)


def run_block(
    line: str, inside: Callable[[str], Path], above: Sequence[str] = (), math: bool = False
) -> Kind[Any]:
    """`above` has the lines of the earlier blocks whose input this one may take."""
    block = _parsed(line)
    given = block.options | _inherited(block, [*map(_parsed, above)])
    outputs = [given.pop(key) for key in ("output", "format", "browse", "color")]
    if any(outputs):
        raise InputError(
            "A block writes nothing itself. Leave out -o, --format, --open and --color."
        )
    for key in ("file", "other_file", "truth"):
        if given.get(key) is not None:
            given[key] = inside(given[key])

    def located(matrix: str) -> object:
        return inside(matrix) if is_a_file(matrix) else matrix

    if isinstance(matrix := given.get("matrix"), Repeated):
        given["matrix"] = [*map(located, matrix)]
    elif matrix is not None:
        given["matrix"] = located(matrix)
    given = with_example_named(given)
    return SUBJECTS[block.command].run(in_lesson=True, **given | {"math": math or given["math"]})


def without_the_columns_taken(made: Kind[Any]) -> Kind[Any]:
    """The build tells the teacher which columns were read. A student has no use for that."""
    notes = tuple(note for note in made.origin.notes if not isinstance(note, ColumnsTaken))
    if notes == made.origin.notes:
        return made
    return replace(made, analysis=replace(made.analysis, origin=made.origin._replace(notes=notes)))
