"""The built-in examples: a catalogue, which holds each one's summary or names its CSV file."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tracer import assets
from tracer.errors import InputError
from tracer.options.source import SUMMARIES, Source
from tracer.phrases import quoted
from tracer.read.origin import Origin


class Example(NamedTuple):
    command: str  # the one that suits it
    origin: Origin
    input: dict[str, Any]  # options of a Source
    setting: str  # what its rows are, with no number, for a lesson's prose


def catalogue() -> dict[str, Example]:
    import tomllib

    folder = assets.folder("examples")
    examples = {}
    for name, entry in tomllib.loads((folder / "catalogue.toml").read_text("utf-8")).items():
        given, file = entry.pop("input", {}), folder / "data" / f"{name}.csv"
        given |= {"file": file} if file.is_file() else {}
        command, setting = entry.pop("command"), entry.pop("setting", "")
        examples[name] = Example(command, Origin(example=name, **entry), given, setting)
    return examples


def setting_of(source: Source, origin: Origin) -> str:
    """What the rows are, if they are an example's own or an unchanged copy. Otherwise nothing."""
    if source.map_labels or source.map_predictions:
        return ""
    examples = catalogue()
    if origin.example:
        return examples[origin.example].setting
    lines = Path(source.file).read_bytes().splitlines() if source.file else None

    def is_copied(given: dict[str, Any]) -> bool:
        if "file" in given:
            return bool(lines == given["file"].read_bytes().splitlines())
        typed = given.keys() & {*SUMMARIES}
        return any(getattr(source, key) in (given[key], (given[key],)) for key in typed)

    return next((each.setting for each in examples.values() if is_copied(each.input)), "")


def opened(source: Source) -> tuple[Source, Origin | None]:
    """The source with an example's input in place of its name, and what the example says."""
    if source.example is None:
        source.check()
        if source.file is not None and source.assumes("matrix"):
            return opened(replace(source, file=None, matrix=Path(source.file)))
        return source, None
    known, key = catalogue(), str(source.example).strip().lower()
    if key not in known:
        raise InputError(
            f"There is no example {quoted(source.example)}. Choose from {', '.join(known)}."
        )
    if len(source.inputs) > 1 or source.file is not None:
        source.check()
    own = {name: value for name, value in known[key].input.items() if not getattr(source, name)}
    if source.prediction_column or source.score_column:
        own.pop("model", None)
    source = replace(source, example=None, **own)
    source.check()
    return source, known[key].origin
