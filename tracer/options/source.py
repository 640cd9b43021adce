"""The options that say where an input comes from, and how to read it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from tracer.errors import Choice, InputError, InputQuestion, choice, does_not_apply
from tracer.options.declaration import declared, switch
from tracer.options.readings import AS_IT_STANDS, read_readings
from tracer.options.typed import one_of, typed_mapping, whole_number, write_mapping
from tracer.options.values import one_or_more, read_column, read_columns, read_path
from tracer.phrases import listed, option

File = str | os.PathLike[str]

SUMMARIES = ("counts", "matrix", "rates", "given", "ranking")
_LISTS = ("labels", "predictions", "scores")
_FOR_TABLES = (
    "label_column", "prediction_column", "weight_column", "on", "score_column", "show", "truth",
    "model", "sentence",
)  # fmt: skip
_FOR_FILES = ("skip", "sheet", "encoding")
_FOR_ROWS = (
    "sample_weight", "by", "ignore_label", "ignore_prediction", "wrong_prediction", "map_labels",
    "map_predictions",
)  # fmt: skip
_BELONGS_TO = {
    "matrix_rows": ("matrix",), "population": ("rates", "given"), "relevant": ("ranking",),
    "on": ("truth", "other_file"), "sentence": ("entities",),
}  # fmt: skip


Renames = Mapping[object, object]
_count = partial(whole_number, most=10**18)
_column = partial(declared, "COLUMN", read=read_column)
_columns = partial(declared, "COLUMN", read=read_columns, absent=(), repeats=True)
_classes = partial(declared, "CLASS", read=one_or_more, absent=(), repeats=True)
_renames = partial(declared, "OLD=NEW,...", read=typed_mapping, write=write_mapping, joins=True)


def _counts(value: object, name: str) -> tuple[int, ...]:
    return tuple(_count(each, name) for each in one_or_more(value, name))


def _eager(labels: object, _: str) -> object:
    if hasattr(type(labels), "collect"):
        raise InputError("The frame is lazy. Collect it first, as with .collect().")
    return labels


@dataclass(frozen=True, eq=False, repr=False)
class Source:
    # fmt: off
    file: File | None = declared("FILE", "", read_path, flags=("the FILE argument",))
    other_file: File | None = declared("FILE", "", read_path, flags=("a second FILE",))
    example: str | None = declared("NAME", "A built-in example; see 'tracer examples'.")
    labels: Any = declared("LIST", "The actual classes, such as 1,0,1,0.", _eager,
        label="Labels", hint="actual classes, such as 1,0,1,0")
    predictions: Any = declared("LIST", "The predicted classes.",
        label="Predictions", hint="such as 1,1,0,0")
    scores: Any = declared("LIST", "A score for each row, such as 0.2,0.8.",
        label="Scores", hint="if the model gives any: 0.9,0.6")
    sample_weight: Any = declared("LIST", "", flags=("--weight-column",))
    first: Any = declared("LIST", "")  # two models' predictions or scores
    second: Any = declared("LIST", "")
    by: Any = declared("COLUMN", "Measure each group too, such as each site or fold.",
        lambda by, _: str(by) if isinstance(by, int) else by, label="Group column")

    counts: object = declared("CELLS",
        "The four counts, such as tp=18,fn=2,fp=7,tn=73. You may leave out tn.",
        label="Counts")
    matrix: Any = declared("MATRIX",
        'A confusion matrix, such as "8,10,1;5,60,50;3,30,200", or its file.', label="The matrix")
    matrix_rows: str | None = declared("actual|predicted",
        "Whether the matrix's rows are the actual or the predicted classes.  [default: actual]",
        partial(one_of, choices=("actual", "predicted")), label="The rows are",
        choices={"": "actual classes", "predicted": "predicted classes"})
    rates: object = declared("RATES",
        'Rates alone, such as "sensitivity=0.95, specificity=98%, prevalence=1/100".', joins=True,
        label="The rates")
    given: object = declared("FACTS",
        "Any counts, totals and rates, such as fn=5,tn=50,recall=0.75,precision=0.6.",
        joins=True, label="Other facts")
    population: int | None = declared("N", "The number of people that the rates apply to.",
        partial(_count, least=1), label="Population", hint="a round one")
    ranking: object = declared("LIST",
        "Results, best first, such as RNNRR or 1,0,0,1,1. R is relevant. Repeat it for each query.",
        repeats=True, label="The ranking", hint="such as RNNRR; R is relevant. Put ; between "
                                                "queries.")
    relevant: tuple[int, ...] | None = declared("N",
        "How many relevant items there are, returned or not. Give one for each ranking.",
        _counts, repeats=True, label="Relevant in all", hint="those returned")

    multilabel: bool = switch("Each row holds a set of labels, such as cat|dog.",
        label="Each row has a set of labels")
    entities: bool = switch("The rows are BIO tags. Count whole named entities.",
        label="The rows are BIO tags")
    sentence: str | None = _column("The sentence that each tag belongs to.",
        label="Sentence column")

    label_column: tuple[str, ...] = _columns(
        "The actual classes: a header, or a position from 1. For sets, repeat it for a column of "
        "0 and 1 for each label.", label="Label column", hint="by its header")
    prediction_column: tuple[str, ...] = _columns("The predicted classes.",
        label="Prediction column")
    score_column: tuple[str, ...] = _columns("The scores. Repeat it for one column per class.",
        label="Score column")
    weight_column: str | None = _column("How much each row counts.", label="Weight column")
    show: tuple[str, ...] = _columns("Show this column in each step, such as an id.",
        label="Column to show")
    model: tuple[str, ...] = _columns("A model's predictions or scores. Give it twice.",
        label="The two models' columns", hint="such as old,new")
    truth: File | None = declared("FILE", "A second file that holds the labels.", read_path)
    on: tuple[str, ...] = _columns(
        "The id column that both files have. Repeat it if an id takes several columns.")

    header: bool | None = switch("Say whether the first row is a header.", None, off="--no-header",
        label="The first row is", choices={"": "automatic", "yes": "a header", "no": "data"})
    skip: int | None = declared("N", "Skip the first N lines.", _count,
        label="Lines to skip")
    sheet: str | None = declared("NAME", "The sheet of a workbook.")
    encoding: str | None = declared("NAME", "The file's encoding, if it is not UTF-8.",
        label="Encoding of a file", hint="UTF-8")
    verbatim: bool = switch("Guess nothing: every line is a row, and names stay as spelled.",
        label="Guess nothing")
    drop_missing: bool = switch("Skip rows with a missing value, and count them.",
        label="Skip rows with an empty cell")
    ignore_case: bool = switch("Merge classes that differ only in letter case.",
        label="Ignore letter case")
    ignore_label: tuple[object, ...] = _classes("Leave out the rows with this actual class.",
        label="Leave out this actual class")
    ignore_prediction: tuple[object, ...] = _classes("Leave out the rows with this prediction.",
        label="Leave out this predicted class")
    wrong_prediction: tuple[object, ...] = _classes("Count the rows with this prediction as wrong.",
        label="Count this answer as wrong")
    keep_missing: bool = switch("Count the rows with an empty prediction as wrong.",
        label="Count an empty prediction as wrong")
    map_labels: Renames | None = _renames("Rename actual classes.",
        label="Rename actual classes", hint="old=new")
    map_predictions: Renames | None = _renames("Rename predicted classes.",
        label="Rename predicted classes", hint="old=new")
    assume: tuple[str, ...] = declared("WORD",
        "Answer a question about the input. The question gives the word.", read_readings, ",".join,
        absent=(), joins=True, label="What to assume")
    # fmt: on
    as_given: bool = False  # for the plain functions, which settle no doubt and ask nothing
    picks_rows: bool = False  # the walkthrough lists only some rows, such as the errors

    @property
    def guesses(self) -> bool:
        return not (self.verbatim or self.as_given)

    def assumes(self, reading: str) -> bool:
        return reading in self.assume or (reading in AS_IT_STANDS and not self.guesses)

    def ask(
        self, evidence: str, doubt: str, *choices: Choice, stands: tuple[str, str], more: str = ""
    ) -> None:
        """`stands` is the word and the text of the last choice: the input as it stands.

        It returns only if that choice has been made. `more` says how to give any other reading.
        """
        reading, text = stands
        if not self.assumes(reading):
            raise InputQuestion(evidence, doubt, [*choices, choice(text, assume=reading)], more)

    @property
    def is_frame(self) -> bool:
        alone = self.predictions is None and self.scores is None and self.first is None
        return alone and hasattr(self.labels, "columns")

    @property
    def group_column(self) -> str | None:
        in_a_table = self.file is not None or self.is_frame
        return self.by if in_a_table and isinstance(self.by, str) else None

    @property
    def columns(self) -> list[str]:
        """Every column that an option names."""
        sides = *self.label_column, *self.prediction_column, *self.score_column, *self.model
        single = self.weight_column, self.sentence, self.group_column
        return [*sides, *self.on, *self.show, *filter(None, single)]

    @property
    def inputs(self) -> list[str]:
        """The keys of the inputs that were given. The typed lists are one input between them."""
        lists = [key for key in _LISTS if getattr(self, key) is not None]
        others = [key for key in ("file", "example", *SUMMARIES) if getattr(self, key) is not None]
        return others + lists[:1]

    def check(self) -> None:
        """There must be one input, and no option that it has no use for."""
        if self.file is not None and self.inputs[-1] in _LISTS:
            raise InputError(
                "There is more than one input: a file, and typed lists. To choose a file's "
                f"columns, use {option('label_column')} and {option('prediction_column')}. For "
                f"labels in a second file, use {option('truth')}."
            )
        if len(self.inputs) != 1:
            raise InputError(
                f"There is {'more than one' if self.inputs else 'no'} input. Give one of: a file, "
                f"{option('labels')} with {option('predictions')} or {option('scores')}, a summary "
                f"such as {option('counts')}, or {option('example', 'spam')}."
            )
        self._refuse_what_does_not_apply(self.inputs[0])
        if self.multilabel and self.entities:
            raise does_not_apply("multilabel", "Each sentence holds a set of entities", True)
        for key in ("multilabel", "entities"):
            if getattr(self, key) and self.inputs[0] in SUMMARIES:
                raise does_not_apply(key, f"{option(self.inputs[0])} has no rows", True)
        for key in ("label_column", "prediction_column"):
            if len(columns := getattr(self, key)) > 1 and not self.multilabel:
                raise InputError(
                    f"{option(key)} takes one column, but was given {listed(columns)}. Give one. "
                    f"Several are for sets, with {option('multilabel', True)}.",
                    key,
                )

    def _refuse_what_does_not_apply(self, kind: str) -> None:
        stored = kind in ("file", "example") or isinstance(self.matrix, str | os.PathLike)
        for key in (*_FOR_TABLES, *_FOR_FILES, *_FOR_ROWS, *_BELONGS_TO):
            value = getattr(self, key)
            if value is None or (isinstance(value, tuple | Mapping) and not value):
                continue
            owners = _BELONGS_TO.get(key)
            if owners and all(getattr(self, each) is getattr(Source, each) for each in owners):
                raise InputError(
                    f"{option(key)} goes with {option(owners[0])}. Add that, or leave it out.", key
                )
            if kind in SUMMARIES and key in _FOR_TABLES + _FOR_ROWS:
                raise does_not_apply(key, f"{option(kind)} has no rows")
            if not stored and (key in _FOR_FILES or (key in _FOR_TABLES and not self.is_frame)):
                raise InputError(f"{option(key)} is for files. Leave it out, or give a file.", key)
