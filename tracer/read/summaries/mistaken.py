"""A matrix, a report or a table of counts that was given where rows belong."""

import csv
from contextlib import suppress
from pathlib import Path

from tracer.errors import InputError, choice
from tracer.options.source import Source
from tracer.phrases import option
from tracer.read import looks
from tracer.read.files.words import familiar
from tracer.read.summaries.blocks import has_a_matrix
from tracer.read.summaries.lines import Line, as_words, read_lines

_SMALL = 1_000_000  # bytes


def ask_if_a_summary(source: Source) -> None:
    """The file is read again, so a pipe is not asked."""
    path, lines, is_a_matrix = Path(source.file or ""), list[Line](), False
    is_rows = source.multilabel or source.entities
    if not is_rows and path.is_file() and path.stat().st_size <= _SMALL:
        with suppress(InputError, csv.Error):
            lines, _ = read_lines(path, source)
            is_a_matrix = has_a_matrix(lines)
    words, as_rows = as_words(lines), ("rows", "Each line is one example")
    if is_a_matrix:
        matrix = choice("It is a confusion matrix", assume="matrix")
        evidence = f"{path.name}: This looks like a confusion matrix, and not rows."
        more = f"A matrix can also be given as {option('matrix', str(path))}."
        source.ask(evidence, "Which is it?", matrix, stands=as_rows, more=more)
    elif (summary := looks.of_summary(words)) and max(map(familiar, words[:40])) < 2:
        source.ask(f"{path.name}: {summary}", "Or is each line one example?", stands=as_rows)
