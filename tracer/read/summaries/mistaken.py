"""A matrix, a report or a table of counts that was given where rows belong."""

from contextlib import suppress
from pathlib import Path

from tracer.errors import InputError
from tracer.options.source import Source
from tracer.phrases import option
from tracer.read import looks
from tracer.read.summaries.blocks import has_a_matrix
from tracer.read.summaries.lines import as_words, read_lines

_SMALL = 1_000_000  # bytes


def what_it_holds(source: Source) -> str:
    """What to say of the file, if it is one of those. It is read again, so a pipe is not asked."""
    path = Path(source.file or "")
    if not path.is_file() or path.stat().st_size > _SMALL:
        return ""
    with suppress(InputError):
        lines, _ = read_lines(path, source)
        if has_a_matrix(lines):
            return (
                "This looks like a confusion matrix, and not rows. Give it as "
                f"{option('matrix', str(path))}."
            )
        return looks.of_summary(as_words(lines))
    return ""
