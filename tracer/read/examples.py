"""The built-in examples: a catalogue, and a CSV file for each."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from tracer import assets
from tracer.errors import InputError
from tracer.phrases import quoted
from tracer.read.table import Origin


class Example(NamedTuple):
    command: str  # the one that suits it
    origin: Origin


def catalogue() -> dict[str, Example]:
    entries = tomllib.loads((assets.folder("examples") / "catalogue.toml").read_text("utf-8"))
    return {name: Example(entry.pop("command"), Origin(**entry)) for name, entry in entries.items()}


def find_example(name: str) -> tuple[Path, Origin]:
    known, key = catalogue(), str(name).strip().lower()
    if key not in known:
        raise InputError(f"There is no example {quoted(name)}. Choose from {', '.join(known)}.")
    return assets.folder("examples") / "data" / f"{key}.csv", known[key].origin
