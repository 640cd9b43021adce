"""trace, sweep, stream, formulas and examples."""

from collections.abc import Callable
from typing import Any

import click

from tracer import analyse
from tracer.commands import options
from tracer.commands.options import flag, value
from tracer.commands.output import deliver, destination, emit, progress
from tracer.errors import InputError
from tracer.explain.blocks import Facts, Heading, Paragraph
from tracer.explain.formulas import formula_sheet
from tracer.read.examples import catalogue
from tracer.render.text import text_of
from tracer.report import Report, report_of
from tracer.stream import analyse_stream


def _no_data() -> dict[str, Any]:
    raise InputError("The formula sheet has no JSON form. Use text, markdown or html.")


# How each command makes its report from its options. Lessons use the same table.
REPORTS: dict[str, Callable[..., Report]] = {
    "trace": lambda **given: report_of(analyse.trace(**given)),
    "sweep": lambda **given: report_of(analyse.sweep(**given)),
    "stream": lambda **given: report_of(analyse_stream(**given)),
    "formulas": lambda: Report(formula_sheet, _no_data),
}


def _run(
    name: str,
    output: str | None,
    format: str | None,
    browse: bool,
    color: bool | None,
    **given: Any,
) -> None:
    path, format = destination(output, format, browse)
    with progress():
        report = REPORTS[name](**given)
    deliver(report, path, format, browse, color)


@click.command(epilog="Example: tracer trace --labels 1,0,1,0 --predictions 1,1,0,0")
@options.TRACE
@options.DOCUMENT
def trace(**given: Any) -> None:
    """Walk through predictions row by row.

    FILE is delimited text, JSON, JSON Lines, xlsx or Parquet; - is standard input.
    """
    _run("trace", **given)


@click.command(epilog="Example: tracer sweep --example screening --min-recall 0.8")
@options.ROWS
@value("--min-recall", "R", "Find the best precision with at least this recall.")
@value("--min-precision", "P", "Find the best recall with at least this precision.")
@value("--costs", "COSTS", "Find the least total cost, such as fp=1,fn=5.")
@options.together(
    options.BETA, options.ZERO, options.on_threshold(True), options.STEPS, options.FILES
)
@options.DOCUMENT
def sweep(**given: Any) -> None:
    """Build the ROC and PR curves, threshold by threshold."""
    _run("sweep", **given)


@click.command(epilog="Example: tracer stream --example batches --metric precision")
@options.ROWS
@value(
    "--metric",
    "NAME",
    "A Keras name, such as recall, true_positives or auc.",
    default="precision",
    show_default=True,
)
@value("--batch-size", "N", "Rows in each batch.  [default: 32]")
@value("--threshold", "T", "From 0 to 1. Repeat it for several.  [default: 0.5]", multiple=True)
@value("--top-k", "K", "Only the K highest scores of a row can be positive.")
@value("--class-id", "CLASS", "Count one class's column: its name, or its place from 0.")
@value("--min-recall", "R", "The target of precision_at_recall.")
@value("--min-precision", "P", "The target of recall_at_precision.")
@value("--num-thresholds", "N", "The grid of auc and those two.  [default: 200]")
@value("--curve", "ROC|PR", "The curve of auc.  [default: ROC]")
@flag("--from-logits", "Put the scores of auc through a sigmoid first.")
@options.together(options.on_threshold(False), options.STEPS, options.FILES)
@options.DOCUMENT
def stream(**given: Any) -> None:
    """Accumulate a Keras-style metric, batch by batch."""
    _run("stream", **given)


@click.command(epilog="Example: tracer formulas -o formulas.html")
@options.DOCUMENT
def formulas(**given: Any) -> None:
    """Print every binary metric's formula on one page."""
    _run("formulas", **given)


@click.command(epilog="Example: tracer examples")
def examples() -> None:
    """List the built-in examples."""
    blocks: list[Heading | Facts | Paragraph] = []
    entries = catalogue().items()
    for command in dict.fromkeys(command for _, (command, _) in entries):
        stories = [(name, origin.story) for name, (suits, origin) in entries if suits == command]
        blocks += [Heading(f"tracer {command} --example NAME"), Facts(stories)]
    emit([text_of([*blocks, Paragraph("All the examples are synthetic.")])], "text")


COMMANDS = [trace, sweep, stream, formulas, examples]
