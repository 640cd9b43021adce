"""Every option by its key: reading their values, and writing them back."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from tracer.errors import InputError
from tracer.options.declaration import Option, declarations
from tracer.options.settings import Options
from tracer.options.source import Source
from tracer.phrases import option

# These belong to an interface, and no analysis sees them.
_OF_INTERFACES = (
    Option(
        "FILE",
        "Write a file; its extension gives the format.",
        key="output",
        flags=("-o", "--output"),
    ),
    Option("FORMAT", "The kind of output.", key="format"),
    Option("", "Show the page in the browser.", key="browse", flags=("--open",)),
    Option("", "Turn colour on or off.", key="color", off="--no-color"),
    Option("N", "How many sheets, up to 1,000.", key="variants"),
    Option("VERSION", "The version printed on a sheet.", key="generator", default="1"),
    Option("", "Add the playground, and link each walkthrough to it.", key="playground"),
    Option("FOLDER", "Take Pyodide and NumPy from here, and fetch nothing.", key="runtime"),
    Option("NAME", "Test only this function or class.", key="function"),
    Option("NAME", "What the code should compute, such as counts or recall.", key="exercise"),
    Option("N", "Print hint number N, and write no file.", key="hint"),
    Option("", "Print the model solution, and write no file.", key="solution"),
)
OPTIONS = declarations(Source, Options) | {each.key: each for each in _OF_INTERFACES}


def named(keys: str, **changes: Any) -> list[Option]:
    """The options with these keys, and with whatever is different in one command."""
    return [replace(OPTIONS[key], **changes) for key in keys.split()]


def parse(given: Mapping[str, Any], own: Iterable[Option] = ()) -> Options:
    """An option that is None takes its default. `own` are those that a command has changed."""
    known = OPTIONS | {each.key: each for each in own}
    values: dict[str, Any] = {"inclusive": known["inclusive"].default}
    for key, value in given.items():
        if value is not None and key in known:
            values[known[key].fills or key] = _read(known[key], value)
        elif value is not None:
            values[key] = value
    of_source = {each.name for each in fields(Source)} & values.keys()
    source = Source(**{key: values.pop(key) for key in of_source}, picks_rows="only" in values)
    options = Options(source, **values)
    if options.brief and options.sections is not None:
        raise InputError(
            f"{option('brief')} and {option('sections')} both choose sections. Give one."
        )
    if options.figure is not None:
        options.refuse(("brief", "sections"), f"{option('figure')} gives one picture alone")
    for key in options.metrics or ():
        options.need(key, option("metrics"))
    return options


def _read(declaration: Option, value: object) -> object:
    try:
        return declaration.read(value, option(declaration.key))
    except InputError as error:
        raise InputError(str(error), declaration.key) from None


def written(options: Options, keys: str) -> dict[str, str]:
    """Those of these options that were given, as they would be typed."""
    values = {key: getattr(options, key) for key in keys.split()}
    return {
        k: OPTIONS[k].write(value) for k, value in values.items() if value != getattr(Options, k)
    }


def shell_word(text: str) -> str:
    """Quoted, where it needs to be, in the way that every usual shell reads alike."""
    if re.fullmatch(r"[\w@%+=:,./-]+", text, re.ASCII):
        return text
    if text and not re.search(r'["$`!\n]|\\(\\|$)', text):
        return f'"{text}"'
    return '"' + text.replace('"', '""') + '"' if os.name == "nt" else shlex.quote(text)


def _words(key: str, value: object) -> list[str]:
    if value is False:
        return [OPTIONS[key].off]
    flag = OPTIONS[key].flag
    if value is None or value is True:
        return [flag]
    if isinstance(value, Mapping):
        return [flag, OPTIONS[key].write(value)]
    values = value if isinstance(value, list | tuple) else [value]
    return [word for each in values for word in (flag, str(each))]


def flags_of(keywords: Mapping[str, object]) -> list[str]:
    """As a program passes them, with no shell between."""
    return [word for key, value in keywords.items() for word in _words(key, value)]


def as_flag(key: str, value: object) -> str:
    words = _words(key, value)
    return " ".join(shell_word(word) if at % 2 else word for at, word in enumerate(words))
