"""The built-in examples: a catalogue, and a CSV file for each."""

import tomllib
from pathlib import Path

from tracer import assets
from tracer.errors import InputError, quoted
from tracer.read.table import Origin


def catalogue() -> dict[str, tuple[str, Origin]]:
    """Each example's name, the command that suits it, and its story and settings."""
    entries = tomllib.loads((assets.folder("examples") / "catalogue.toml").read_text("utf-8"))
    return {name: (entry.pop("command"), Origin(**entry)) for name, entry in entries.items()}


def find_example(name: str) -> tuple[Path, Origin]:
    known, key = catalogue(), str(name).strip().lower()
    if key not in known:
        raise InputError(f"There is no example {quoted(name)}. Choose from {', '.join(known)}.")
    return assets.folder("examples") / "data" / f"{key}.csv", known[key][1]
