"""The commands' options, in the groups that --help shows. `analyse/` parses their values."""

from collections.abc import Callable
from copy import copy
from itertools import groupby
from typing import Any

import click

from tracer.analyse.guesses import instead_of
from tracer.analyse.options import SECTIONS
from tracer.errors import Note
from tracer.phrases import listed, quoted
from tracer.render.output import FORMATS

Help = str | Callable[[], str]  # a function puts off an import until help is asked for


class Option(click.Option):
    group = "Options"

    def __init__(self, *names: str, help: Help, **settings: Any) -> None:
        super().__init__(names, help=help if isinstance(help, str) else None, **settings)
        self.text = help

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = self.text if isinstance(self.text, str) else self.text()
        return super().get_help_record(ctx)


class Command(click.Command):
    allow_extra_args = True  # to be refused below, in better words

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if (extra := super().parse_args(ctx, args)) and not ctx.resilient_parsing:
            ctx.fail(
                f"There is more than was expected: {listed(extra)}. Put quotes round a name or a "
                "list that has spaces in it."
            )
        doubts = tuple(ctx.meta.pop("given twice", ()))
        if "file" in ctx.params:
            ctx.params["doubts"] = doubts
        for doubt in doubts if "file" not in ctx.params else ():
            click.echo(f"Warning: {doubt.text}", err=True)
        return extra

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = [each for each in self.get_params(ctx) if isinstance(each, click.Option)]
        for title, members in groupby(options, lambda each: getattr(each, "group", "Help")):
            with formatter.section(title):
                formatter.write_dl([*filter(None, (each.get_help_record(ctx) for each in members))])


def command(example: str, **groups: list[Option]) -> Callable[[Callable[..., Any]], Command]:
    """A command with an optional FILE if it has the group Input. Groups are named by keyword."""
    parameters: list[click.Parameter] = []
    if "Input" in groups:
        parameters.append(click.Argument(["file"], required=False))
    for title, members in groups.items():
        for member in map(copy, members):  # commands share options, under different titles
            member.group = title.replace("_", " ")
            parameters.append(member)
    return click.command(cls=Command, params=parameters, epilog=f"Example: tracer {example}")


def usage_message(error: click.UsageError) -> str:
    if (
        isinstance(error, click.NoSuchOption)
        and error.ctx
        and (meant := instead_of(error.option_name))
    ):
        flags = {flag for each in error.ctx.command.params for flag in each.opts}
        if meant[1].split()[0] in flags:
            column = f"{meant[1].removesuffix('s')}-column"
            in_a_file = f", or for a file {column}" if column in flags else ""
            return f"There is no option {error.option_name}. Use {meant[1]}{in_a_file}."
    return " ".join(error.format_message().split())


def _the_last(ctx: click.Context, option: click.Parameter, values: tuple[str, ...]) -> str | None:
    if len({*values}) > 1:
        text = f"{option.opts[-1]} takes one value, so only {quoted(values[-1])} was used and "
        note = Note(f"{text}{listed(values[:-1])} was passed over.", True)
        ctx.meta.setdefault("given twice", []).append(note)
    return values[-1] if values else None


def value(
    flag: str, metavar: str, help: Help, *names: str, default: str = "", **settings: Any
) -> Option:
    settings |= {"default": [default], "show_default": True} if default else {}
    return Option(
        flag, *names, metavar=metavar, help=help, multiple=True, callback=_the_last, **settings
    )


def repeated(flag: str, metavar: str, help: Help, *names: str, **settings: Any) -> Option:
    """Like any other option, it is None when it is not given."""
    settings |= {"multiple": True, "callback": lambda _ctx, _option, values: values or None}
    return Option(flag, *names, metavar=metavar, help=help, **settings)


def flag(name: str, help: str, *names: str, **settings: Any) -> Option:
    return Option(name, *names, is_flag=True, help=help, **settings)


def on_threshold(inclusive: bool) -> Option:
    text = "Whether a score exactly on the threshold is positive."
    return flag("--inclusive/--exclusive", text, default=inclusive, show_default=True)


def output(formats: tuple[str, ...], place: str, help: str, **settings: Any) -> list[Option]:
    kinds = click.Choice(formats, case_sensitive=False)
    return [
        Option("--format", type=kinds, help="The kind of output."),
        value("-o", place, help, "--output", **settings),
        flag("--open", "Show the page in the browser.", "browse"),
    ]


def sections(name: str) -> list[Option]:
    return [
        value("--sections", "NAMES", f"The sections to show, of: {', '.join(SECTIONS[name])}."),
        flag(
            "--brief",
            "The matrix and the results alone."
            if "matrix" in SECTIONS[name]
            else "The results alone.",
        ),
        value("--steps", "START:STOP", "The steps to show, from 0; or all, or none."),
        TITLE,
    ]


EXAMPLE = value("--example", "NAME", "A built-in example; see 'tracer examples'.")
ROWS = [
    value("--labels", "LIST", "The true classes, such as 1,0,1,0."),
    value("--predictions", "LIST", "The predicted classes."),
    value("--scores", "LIST", "A score for each row, such as 0.2,0.8."),
    EXAMPLE,
]
SUMMARIES = [
    value("--counts", "CELLS", "Such as tp=18,fn=2,fp=7,tn=73. You may leave out tn."),
    value(
        "--matrix", "MATRIX", 'A confusion matrix, such as "8,10,1;5,60,50;3,30,200", or its file.'
    ),
    value("--matrix-rows", "actual|predicted", "What the matrix's rows are.  [default: actual]"),
    value("--rates", "RATES", "Such as sensitivity=0.95,specificity=98%,prevalence=40/100000."),
    value("--population", "N", "The number of people that the rates apply to."),
]
RANKING = [
    value("--ranking", "LIST", "Results, best first, relevant or not: RNNRR or 1,0,0,1,1."),
    value("--relevant", "N", "How many relevant items there are, returned or not."),
]
SHEET = value("--sheet", "NAME", "The sheet of a workbook.")
ENCODING = value("--encoding", "NAME", "The file's encoding, if it is not UTF-8.")
ONE_MODEL = [
    value("--prediction-column", "COLUMN", "The predicted classes."),
    repeated("--score-column", "COLUMN", "The scores. Repeat it for one column per class."),
    flag("--confidence", "The scores are confidence in the predicted class."),
]
FILES = [
    value("--label-column", "COLUMN", "The true classes: a header, or a position from 1."),
    *ONE_MODEL,
    repeated("--show", "COLUMN", "Carry a column, such as an id, into the steps."),
    value("--weight-column", "COLUMN", "How much each row counts."),
    value("--truth", "FILE", "A second file that holds the labels."),
    value("--on", "COLUMN", "The id that matches the two files.  [default: by position]"),
    value("--skip", "N", "Pass over the first N lines."),
    flag("--verbatim", "Guess nothing: every line is a row, and names stay as spelled."),
    repeated("--ignore-label", "CLASS", "Leave out the rows with this true label."),
    value("--map-labels", "OLD=NEW,...", "Rename labels, all at once."),
    value("--map-predictions", "OLD=NEW,...", "Rename predictions, all at once."),
    flag("--header/--no-header", "Say whether the first row is a header.", default=None),
    SHEET,
    ENCODING,
    flag("--drop-missing", "Skip rows with a missing value, and count them."),
    flag("--ignore-case", "Merge classes that differ only in letter case."),
]
POSITIVE = value("--positive", "CLASS", "The positive class. All others are negative.")
BETA = value("--beta", "B", "Add F-beta, in which recall matters B times as much.")
COSTS = value("--costs", "COSTS", "The price of each outcome, such as fp=1,fn=5.")
INTERVAL = value("--interval", "LEVEL", "Add Wilson intervals at this level, such as 0.95.")
ZERO = value("--zero-division", "0|1|nan", "What 0/0 is reported as.  [default: 0]")
CLASSES = value(
    "--classes", "LIST", "The classes to report on, in order; or the names of a matrix's rows."
)
CUT = [value("--threshold", "T", "Where scores turn positive.  [default: 0.5]"), on_threshold(True)]
MEASURES = [
    POSITIVE,
    value("--average", "KIND", "binary, micro, macro or weighted."),
    CLASSES,
    BETA,
    COSTS,
    ZERO,
    *CUT,
]
ASK = value("--ask", "METRICS", "The metrics to ask for, such as specificity,npv or macro_f1.")
TITLE = value("--title", "TEXT", "A title of your own.")
ROW_CHOICE = [
    value("--metrics", "LIST", "The metrics to follow and work in full, or all."),
    value("--only", "CELLS", "Show only the rows in these cells, such as FP,FN or errors."),
]
COLOUR = flag("--color/--no-color", "Override the choice of colour.", default=None)
MATH = flag("--math", "In Markdown, set the workings as TeX.")
DOCUMENT = [*output(FORMATS, "FILE", "Write a file; its extension gives the format."), COLOUR, MATH]
