"""Each kind has one table of values, and all that reads the table agrees with it."""

import shlex
from functools import cache
from unittest.mock import patch

import pytest
from cases import LINES, each_case, files_of, is_a_walkthrough, numbers_in, run_among
from lxml.html import fromstring

from tracer.kinds.kind import Command
from tracer.lessons.values import value_of
from tracer.measure.keys import Key
from tracer.options.metrics import spelt
from tracer.practice.asking import question_about
from tracer.practice.on_view import on_view
from tracer.render import html


@cache
def kind_of(line):
    """The kind that a command makes."""
    made, run = [], Command.run

    def keeping(command, **given):
        made.append(run(command, **given))
        return made[-1]

    with patch.object(Command, "run", keeping):
        run_among(files_of(line), [*shlex.split(line), "--format", "json"])
    return made[-1]


@each_case(is_a_walkthrough)
def test_no_two_values_are_written_alike(name):
    written = [str(value.key) for value in kind_of(LINES[name]).values()]
    assert written and len(written) == len({*written})


@each_case(is_a_walkthrough)
def test_each_value_is_in_its_own_working_and_is_marked_right(name):
    for value in on_view(kind_of(LINES[name]).values()):
        working = fromstring(str(html.macros("blocks").block(value.working(), 2)))
        assert {*numbers_in(value.text)} <= {*numbers_in(" ".join(working.itertext()))}, value.key
        if value.result.defined:
            assert question_about(value).mark(f"{value.result.value:.6f}").right, value.key


@each_case(is_a_walkthrough)
def test_a_lesson_can_quote_each_main_value_by_its_key(name):
    kind = kind_of(LINES[name])
    for value in kind.values().main:
        if not value.result.lacks:
            assert value_of(str(value.key), kind) == value.text


@pytest.mark.parametrize(
    ("spellings", "key"),
    [
        (["macro_f1", "f1_macro", "Macro F1", "macroF1", "F1-score macro"], Key("f1", "macro")),
        (["p@3", "P @ 3", "precision at 3", "precision_at_3"], Key("precision", top="3")),
        (["first_macro_recall", "first macro sensitivity"], Key("recall", "macro", "first")),
        (["mean_roc_auc", "mean AUC"], Key("roc_auc", scope="mean")),
        (["MAP", "mean average precision"], Key("map")),
        (["exact match", "subset_accuracy"], Key("subset_accuracy")),
        (["Brier score", "brier_score_loss"], Key("brier")),
        (["first"], Key("first")),
    ],
)
def test_each_spelling_of_a_value_gives_one_key(spellings, key):
    assert {*map(spelt, spellings)} == {key}


@pytest.mark.parametrize(
    ("name", "stored", "key"),
    [
        ("compare-small", "p", Key("mcnemar")),
        ("compare-classes-small", "second_macro_f1", Key("f1", "macro", "second")),
        ("stream-small", "result", Key("precision")),
        ("classes-small", "recall-2", Key("recall", place=2)),
        ("sweep-long", "mean_precision@25%", Key("precision", scope="mean", top="25%")),
        ("sweep-small", "fp", Key("fp")),
    ],
)
def test_a_key_that_a_link_of_the_playground_holds_is_found(name, stored, key):
    assert kind_of(LINES[name]).values().written_as(stored).key == key
