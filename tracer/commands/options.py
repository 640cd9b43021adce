"""The options that several commands share. Their values are validated where Python's are."""

from collections.abc import Callable
from typing import Any

import click

from tracer.report import FORMATS

Decorator = Callable[[Any], Any]


def usage_message(error: click.UsageError) -> str:
    message = " ".join(error.format_message().split())
    if message.startswith("Got unexpected extra"):
        return f"{message}. Put quotes round a name or a list that has spaces in it."
    return message


def together(*decorators: Decorator) -> Decorator:
    def apply(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return apply


def value(flag: str, metavar: str, help: str, **settings: Any) -> Decorator:
    return click.option(flag, metavar=metavar, help=help, **settings)


def flag(name: str, help: str, **settings: Any) -> Decorator:
    return click.option(name, is_flag=True, help=help, **settings)


def on_threshold(inclusive: bool) -> Decorator:
    text = "Whether a score exactly on the threshold is positive."
    return flag("--inclusive/--exclusive", text, default=inclusive, show_default=True)


def output(formats: tuple[str, ...], place: str, help: str, **settings: Any) -> Decorator:
    return together(
        click.option(
            "--format", type=click.Choice(formats, case_sensitive=False), help="The kind of output."
        ),
        click.option("-o", "--output", metavar=place, help=help, **settings),
        click.option("--open", "browse", is_flag=True, help="Show the page in the browser."),
    )


ROWS = together(
    click.argument("file", required=False),
    value("--labels", "LIST", "The true classes, such as 1,0,1,0."),
    value("--predictions", "LIST", "The predicted classes."),
    value("--scores", "LIST", "A score for each row, such as 0.2,0.8."),
    value("--example", "NAME", "A built-in example; see 'tracer examples'."),
    value("--positive", "CLASS", "The positive class. All others are negative."),
)
FILES = together(
    value("--label-column", "COLUMN", "The true classes: a header, or a position from 1."),
    value("--prediction-column", "COLUMN", "The predicted classes."),
    value(
        "--score-column", "COLUMN", "The scores. Repeat it for one column per class.", multiple=True
    ),
    value("--show", "COLUMN", "Carry a column, such as an id, into the steps.", multiple=True),
    flag("--header/--no-header", "Say whether the first row is a header.", default=None),
    value("--sheet", "NAME", "The sheet of a workbook."),
    value("--encoding", "NAME", "The file's encoding, if it is not UTF-8."),
    flag("--drop-missing", "Skip rows with a missing value, and count them."),
    flag("--ignore-case", "Merge classes that differ only in letter case."),
    flag("--confidence", "The scores are confidence in the predicted class."),
)
BETA = value("--beta", "B", "Add F-beta, in which recall matters B times as much.")
ZERO = value("--zero-division", "0|1|nan", "What 0/0 is reported as.  [default: 0]", default="0")
STEPS = value("--steps", "START:STOP", "The steps to show, from 0; or all, or none.")
COUNTS = value("--counts", "CELLS", "Counts in place of rows: tp=18,fn=2,fp=7,tn=73.")
THRESHOLD = value("--threshold", "T", "Where scores turn positive.  [default: 0.5]")
TRACE = together(
    ROWS,
    COUNTS,
    value("--average", "KIND", "binary, micro, macro or weighted."),
    value("--classes", "LIST", "The classes to report on, in this order."),
    value("--metrics", "LIST", "The metrics to work in full, or all."),
    BETA,
    ZERO,
    THRESHOLD,
    on_threshold(True),
    STEPS,
    value("--only", "CELLS", "Show only the rows in these cells, such as FP,FN or errors."),
    FILES,
)
COLOUR = flag("--color/--no-color", "Override the choice of colour.", default=None)
DOCUMENT = together(
    output(FORMATS, "FILE", "Write a file; its extension gives the format."), COLOUR
)
