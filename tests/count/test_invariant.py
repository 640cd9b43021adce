import html
import inspect
import re
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest

import tracer
from tracer.count import plain
from tracer.count.batches import Rule
from tracer.count.confusion import Confusion
from tracer.count.rows import RowTrace
from tracer.count.thresholds import trace_thresholds
from tracer.errors import InvariantError


def naive(labels, predictions, positive=1):
    return plain.count(list(zip(labels, predictions)), positive)


def test_the_plain_loops_give_the_worked_answers():
    rows = [("a", "a")] * 3 + [("b", "a")] + [("a", "b")] * 4 + [("b", "b")] * 6
    halves = [(*row, 0.5) for row in rows]
    assert plain.count(rows, "a") == (3, 1, 4, 6) and plain.weigh(halves, "a") == (1.5, 0.5, 2, 3)
    tp, fp, fn = plain.count_classes(halves, ["a", "b"])
    assert (tp, fp, fn) == ({"a": 1.5, "b": 3}, {"a": 0.5, "b": 2}, {"a": 2, "b": 0.5})
    assert plain.roc_auc([(0.9, 1), (0.5, 1)], [(0.5, 1), (0.1, 1)]) == 7 / 8


@pytest.mark.parametrize("definition", [plain.count, plain.count_classes, plain.roc_auc])
def test_a_page_shows_the_source_of_its_loop(definition):
    made = {"count": tracer.trace(example="spam"), "count_classes": tracer.trace(example="pets")}
    page = made.get(definition.__name__, tracer.sweep(example="needle")).to_html()
    assert inspect.getsource(definition) in html.unescape(re.sub("</?mark>", "", page))


def test_the_fast_area_agrees_with_the_plain_loop():
    random = np.random.default_rng(0)
    for _ in range(20):
        y, scores = np.r_[0, 1, random.integers(0, 2, 20)], random.random(22).round(1)
        expected = plain.roc_auc(*([(s, 1) for s in scores[y == side]] for side in (1, 0)))
        assert tracer.sweep(y, scores).metrics["roc_auc"].value == pytest.approx(expected)


@pytest.mark.parametrize("rows", [1, 2, 3, 4, pytest.param(5, marks=pytest.mark.slow)])
def test_every_prefix_of_every_short_input_agrees_with_a_naive_recount(rows):
    for bits in product((0, 1), repeat=2 * rows):
        labels, predictions = bits[:rows], bits[rows:]
        traced = tracer.trace(labels, predictions)
        expected = [naive(labels[:k], predictions[:k]) for k in range(rows + 1)]
        assert [traced.counts_at(k) for k in range(rows + 1)] == expected
        steps = RowTrace(np.array(labels), np.array(predictions), 1).steps(range(rows))
        assert [(s.before, s.after) for s in steps] == list(pairwise(expected))


@pytest.mark.parametrize("classes", [3, 16, 150])
def test_the_invariant_holds_for_every_class(classes):
    labels, predictions = np.random.default_rng(classes).integers(0, classes, (2, 40), np.uint8)
    confusion, codes = Confusion(labels, predictions, classes), range(classes)
    for step in confusion.steps(range(0, 40, 3)):
        seen = labels[: step.at + 1], predictions[: step.at + 1]
        counts = confusion.counts_in(step.tallies, codes)
        assert counts == [naive(*seen, code) for code in codes]
        sums = plain.count_classes([(*row, 1) for row in zip(*seen)], codes)
        assert step.tallies.tolist() == [[*each.values()] for each in sums]


@pytest.mark.parametrize("shown", [[0, 1, 2, 3], [3], []])
def test_a_corrupted_row_trace_fails_even_where_the_step_is_not_shown(shown):
    trace = RowTrace(np.array([1, 0, 1, 0]), np.array([1, 1, 0, 0]), 1)
    trace.cells[1] = 3
    with pytest.raises(InvariantError):
        list(trace.steps(shown))


def test_a_corrupted_trace_cannot_be_rendered():
    traced = tracer.trace([1, 0, 1, 0], [1, 1, 0, 0])
    traced._kind.analysis.rows.trace.cells[:2] = 1, 0  # the totals are still right
    for render in (traced.to_text, traced.to_markdown, traced.to_html, traced.to_dict):
        with pytest.raises(InvariantError):
            render()


def test_corrupted_class_and_threshold_traces_fail():
    classes = Confusion(np.array([0, 1, 2]), np.array([0, 2, 2]), 3)
    classes.tallies[0, 0] += 1
    with pytest.raises(InvariantError):
        list(classes.steps([]))
    swept = trace_thresholds(np.array([True, False]), np.array([0.9, 0.1]), True)
    with pytest.raises(InvariantError):
        list(replace(swept, tp=swept.fp, fp=swept.tp).steps([0]))


@pytest.mark.parametrize("steps", ["none", "0:1"])
def test_the_end_is_checked_wherever_the_page_says_so(steps):
    swept = tracer.sweep([1, 0, 1, 0], [0.9, 0.7, 0.4, 0.1], steps=steps)
    swept._kind.analysis.trace.fp[-1] += 1
    sets = tracer.trace([{"a"}, {"a", "b"}], [{"a"}, {"b"}], steps=steps)
    sets._kind.analysis.members.by_row[0, -1] += 1
    probabilities = tracer.calibration([1, 0], [0.9, 0.2], steps=steps)
    probabilities._kind.analysis.penalties.squares[-1] += 1
    for corrupted in (swept, sets, probabilities):
        for render in (corrupted.to_text, corrupted.to_dict):
            with pytest.raises(InvariantError):
                render()


@pytest.mark.parametrize("bad_batch", [0, 70])
def test_a_corrupted_batch_fails_when_it_is_shown(bad_batch, monkeypatch):
    metric, count = tracer.Precision(), Rule.count
    for _ in range(bad_batch):
        metric.update_state([1, 0], [0.9, 0.2])
    monkeypatch.setattr(Rule, "count", lambda *arguments: count(*arguments)[[1, 0, 2, 3]])
    with pytest.raises(InvariantError, match=f"batch {bad_batch}"):
        metric.update_state([1, 0], [0.9, 0.2])
        metric.explain().to_text()
