"""The built-in examples: a catalogue, which holds each one's summary or names its CSV file."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from tracer import assets
from tracer.errors import InputError
from tracer.options.source import Source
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
    """What the rows are, if they are an example's own and keep their names. Otherwise nothing."""
    is_renamed = source.map_labels or source.map_predictions
    return catalogue()[origin.example].setting if origin.example and not is_renamed else ""


def with_example_named(given: dict[str, Any]) -> dict[str, Any]:
    """A command's options. Where they spell out an example in full, its name takes their place."""
    if given.get("other_file") or given.get("truth"):
        return given
    for name, example in catalogue().items():
        assumed = (key for key in ("positive", "batch_size") if getattr(example.origin, key))
        assumes_nothing = all(given[key] is not None for key in assumed if key in given)
        own = example.input.items()
        if assumes_nothing and all(_is_same(given.get(key), value) for key, value in own):
            return given | dict.fromkeys(example.input) | {"example": name}
    return given


def _is_same(typed: Any, own: Any) -> bool:
    if isinstance(own, Path):
        return bool(typed) and _has_the_lines(Path(typed), own.read_bytes())
    sides = (side if isinstance(side, list | tuple) else [side] for side in (typed, own))
    first, second = ([*map(str, side)] for side in sides)
    return first == second


def _has_the_lines(path: Path, content: bytes) -> bool:
    """With either line ending. Only the start of a long file is read."""
    with path.open("rb") as file:
        return file.read(2 * len(content)).splitlines() == content.splitlines()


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
