"""The options that several commands share, in the groups that --help shows."""

from collections.abc import Mapping, Sequence
from typing import Any

from tracer.options.declaration import Option
from tracer.options.table import OPTIONS, named
from tracer.options.typed import one_of, typed_names

Groups = Mapping[str, Sequence[Option]]
FORMATS = ("text", "markdown", "html", "json", "csv", "svg")


def writing(formats: Sequence[str], metavar: str, help: str, **more: Any) -> list[Option]:
    return [
        *named("format", choices=dict.fromkeys(formats, "")),
        *named("output", metavar=metavar, help=help, **more),
        *named("browse"),
    ]


def showing(names: str) -> list[Option]:
    """The options that choose among a kind's sections and steps."""
    sections = ["answer", *names.split()]

    def read(value: object, name: str) -> frozenset[str]:
        return frozenset(one_of(each, name, sections) for each in typed_names(value) or [""])

    return [
        *named("sections", help=f"Show only some sections: {', '.join(sections)}.", read=read),
        *(named("brief") if "matrix" in sections else named("brief", help="Only the results.")),
        *named("simple steps figure title"),
    ]


ROWS = named("labels predictions scores example")
COUNTED = named("counts given matrix matrix_rows rates population")
SETS = named("multilabel entities sentence")
RANKING = named("ranking relevant")
MEASURES = named("positive average classes beta costs zero_division threshold inclusive")
ONE_MODEL = named("prediction_column score_column confidence")
FILES = [
    *named("label_column"),
    *ONE_MODEL,
    *named("show weight_column truth on skip verbatim map_labels map_predictions"),
    *named("ignore_label ignore_prediction wrong_prediction keep_missing"),
    *named("header sheet encoding drop_missing ignore_case assume"),
]
DOCUMENT = [*writing(FORMATS, "FILE", str(OPTIONS["output"].help)), *named("color math")]


def groups(
    input: Sequence[Option],
    measure: Sequence[Option],
    show: Sequence[Option],
    **own: Sequence[Option],
) -> Groups:
    """A walkthrough's options. `own` replaces those for reading or for output."""
    asked = {"Input": input, "What to measure": measure, "What to show": show}
    return {**asked, "Reading": FILES, "Output": DOCUMENT, **own}
