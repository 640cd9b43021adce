"""Labels in a second file, matched with the model's outputs by position or by an id."""

import re
from dataclasses import replace
from pathlib import Path

from tracer.errors import InputError, InputQuestion, choice
from tracer.options.source import Source
from tracer.phrases import quoted
from tracer.read.files.matching import match
from tracer.read.files.plan import Needs
from tracer.read.files.reader import header_of, read_file, read_file_or_frame
from tracer.read.values.cell_lists import names_in
from tracer.read.values.columns import Columns, ListColumn
from tracer.read.values.names import plain
from tracer.read.values.tags import refuse_other_lengths

_FIRST = re.compile(r"([^\[({,\t]+)[,\t]")  # a line's first field


def with_truth(source: Source, need_scores: bool) -> Columns:
    if str(source.truth) == "-" == str(source.file):
        raise InputError("Standard input can be read only once. Put one of the two in a file.")
    path = Path(source.file or "")
    is_quick = path.is_file() and path.suffix in (".csv", ".tsv", ".txt", ".parquet")
    needs = Needs(outputs=False, beside=header_of(path, source).names if is_quick else None)
    truth = read_file(source.truth or "", replace(source, skip=None, sheet=None), needs)
    classes = names_in(truth.classes, source)
    needs = Needs(labels=False, scores=need_scores, classes=classes, beside=truth.origin.headers)
    found = read_file_or_frame(source, needs)
    names = truth.origin.title, found.origin.title or "the frame"
    truth.classes[0] = replace(truth.classes[0], name=f"the label from {names[0]}")
    if truth.tokens and found.tokens and not source.on:
        starts, sizes = truth.tokens.starts, (truth.tokens.sizes, found.tokens.sizes)
        refuse_other_lengths(*sizes, lambda at: f"{truth.where(starts[at])} of {names[0]}")
    match(truth, found, names, source)
    if source.multilabel and found.classes and source.header is None and not source.columns:
        _ask_about_what_both_have(truth, found, source)
    found.classes.insert(0, truth.classes[0])
    found.weights, found.doubted_labels = found.weights or truth.weights, truth.doubted_labels
    found.groups, found.tokens = found.groups or truth.groups, found.tokens or truth.tokens
    found.shown += [column for column in truth.shown if column[0] not in dict(found.shown)]
    shown = {plain(title) for title, _ in found.shown}
    absent = [given for given in source.show if plain(given) not in shown and not given.isdecimal()]
    asked = source.weight_column, source.group_column, source.sentence
    columns = found.weights, found.groups, found.tokens
    absent += [given for given, column in zip(asked, columns) if given and not column]
    if absent:
        raise InputError(
            f"Neither {names[0]} nor {names[1]} has the column {quoted(absent[0])}. Check its name."
        )
    found.notes[:0] = [note._replace(text=f"{names[0]}: {note.text}") for note in truth.notes]
    found.origin = found.origin._replace(paths=found.origin.paths + truth.origin.paths)
    return found


def _ask_about_what_both_have(truth: Columns, found: Columns, source: Source) -> None:
    """In files with no known header, a header or an id would be a label that is always right."""
    if any(truth.origin.headers) or any(found.origin.headers):
        return
    ours, theirs = truth.classes[0], found.classes[0]
    if isinstance(ours, ListColumn) and isinstance(theirs, ListColumn):
        firsts = [[str(c.values[code]) for code in c.codes[: c.sizes[0]]] for c in (ours, theirs)]
        if firsts == [["0", "1"]] * 2 and source.guesses:
            ways = choice("It is a header", header=True), choice("It is a row", header=False)
            raise InputQuestion("Both files start with 0, 1.", "Is that a header?", ways)
        return
    starts = [[_FIRST.match(str(c.values[code])) for code in c.codes[:100]] for c in (ours, theirs)]
    ids = [[each and each[1] for each in side] for side in starts]
    if all(ids[0]) and {*ids[0]} == {*ids[1]} and len({*ids[0]}) == len(ids[0]) > 1:
        columns = {"label_column": "2", "prediction_column": "2"}
        source.ask(
            f"Each line starts with its own word, such as {quoted(ids[0][-1])}, in both files.",
            "Is that an id?",
            choice("Yes, and the first line is a header", header=True, **columns),
            choice("Yes, and there is no header", header=False, **columns),
            stands=("labels", "No: it is a label"),
        )
