"""trace, sweep, compare, stream, formulas and examples."""

from typing import Any

from tracer.commands import options
from tracer.commands.options import command, flag, repeated, value
from tracer.commands.output import deliver, emit
from tracer.explain.blocks import Facts, Heading, Paragraph
from tracer.read.examples import catalogue
from tracer.render.text import text_of


def _stream_metrics() -> str:
    from tracer.analyse.stream import TAKES

    return f"One of {', '.join(TAKES)}.  [default: precision]"


@command(
    "trace --labels 1,0,1,0 --predictions 1,1,0,0",
    Input=[*options.ROWS, *options.SUMMARIES],
    What_to_measure=[
        *options.MEASURES,
        options.INTERVAL,
        value("--by", "COLUMN", "Measure each group too, such as each site or fold."),
    ],
    What_to_show=[*options.ROW_CHOICE, *options.sections("trace")],
    Reading=options.FILES,
    Output=options.DOCUMENT,
)
def trace(**given: Any) -> None:
    """Walk through predictions row by row.

    FILE is delimited text, JSON, JSON Lines, xlsx or Parquet; - is standard input.
    """
    deliver("trace", **given)


@command(
    "sweep --example screening --min-recall 0.8",
    Input=[*options.ROWS, *options.RANKING],
    What_to_measure=[
        options.POSITIVE,
        value("--average", "macro|weighted", "Take each class against the rest, and average."),
        value("--min-recall", "R", "Find the best precision with at least this recall."),
        value("--min-precision", "P", "Find the best recall with at least this precision."),
        options.COSTS,
        options.BETA,
        options.ZERO,
        options.on_threshold(True),
    ],
    What_to_show=options.sections("sweep"),
    Reading=options.FILES,
    Output=options.DOCUMENT,
)
def sweep(**given: Any) -> None:
    """Build the ROC and PR curves, threshold by threshold."""
    deliver("sweep", **given)


@command(
    "compare --counts both=82,first=11,second=1,neither=6",
    Input=[
        repeated("--model", "COLUMN", "A model's predictions or scores. Give it twice."),
        value("--counts", "RIGHT", "Who was right: both=82,first=11,second=1,neither=6."),
        options.EXAMPLE,
    ],
    What_to_measure=[*options.MEASURES, options.INTERVAL],
    What_to_show=[options.ROW_CHOICE[0], *options.sections("compare")],
    Reading=[each for each in options.FILES if each not in options.ONE_MODEL],
    Output=options.DOCUMENT,
)
def compare(**given: Any) -> None:
    """Say why two models differ, and whether luck could explain it.

    Give a FILE and its two columns, as in: tracer compare runs.csv --model old --model new
    """
    deliver("compare", **given)


@command(
    "stream --example batches --metric precision",
    Input=options.ROWS,
    What_to_measure=[
        options.POSITIVE,
        value("--metric", "NAME", _stream_metrics),
        value("--batch-size", "N", "Rows in each batch.  [default: 32]"),
        repeated(
            "--threshold", "T", "From 0 to 1. Repeat it for several.  [default: 0.5]", "thresholds"
        ),
        value("--top-k", "K", "Only the K highest scores of a row can be positive."),
        value("--class-id", "CLASS", "Count one class's column: its name, or its place from 0."),
        value("--min-recall", "R", "The target of precision_at_recall."),
        value("--min-precision", "P", "The target of recall_at_precision."),
        value("--num-thresholds", "N", "The grid of auc and those two.  [default: 200]"),
        value("--curve", "ROC|PR", "The curve of auc.  [default: ROC]"),
        flag("--from-logits", "Put the scores of auc through a sigmoid first."),
        options.on_threshold(False),
    ],
    What_to_show=options.sections("stream"),
    Reading=options.FILES,
    Output=options.DOCUMENT,
)
def stream(**given: Any) -> None:
    """Accumulate a Keras-style metric, batch by batch."""
    deliver("stream", **given)


@command("formulas -o formulas.html", Output=options.DOCUMENT)
def formulas(**given: Any) -> None:
    """Print every binary metric's formula."""
    deliver("formulas", **given)


@command("examples")
def examples() -> None:
    """List the built-in examples."""
    blocks: list[Heading | Facts | Paragraph] = []
    entries = catalogue().items()
    for suited in dict.fromkeys(example.command for _, example in entries):
        stories = [(name, each.origin.story) for name, each in entries if each.command == suited]
        blocks += [Heading(f"tracer {suited} --example NAME"), Facts(stories)]
    emit([text_of([*blocks, Paragraph("All the examples are synthetic.")])], "text")


COMMANDS = [trace, sweep, compare, stream, formulas, examples]
