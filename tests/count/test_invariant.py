from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest

import tracer
from tracer.count.classes import ClassTrace
from tracer.count.rows import RowTrace
from tracer.count.thresholds import trace_thresholds
from tracer.errors import InvariantError


def naive(labels, predictions, positive=1):
    pairs = [(a == positive, b == positive) for a, b in zip(labels, predictions)]
    return tuple(map(pairs.count, [(True, True), (False, True), (True, False), (False, False)]))


@pytest.mark.parametrize("rows", range(1, 7))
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
    for step in ClassTrace(labels, predictions, classes).steps(range(0, 40, 3)):
        seen = labels[: step.at + 1], predictions[: step.at + 1]
        assert [step.counts(c) for c in range(classes)] == [naive(*seen, c) for c in range(classes)]


@pytest.mark.parametrize("shown", [[0, 1, 2, 3], [3], []])
def test_a_corrupted_row_trace_fails_even_where_the_step_is_not_shown(shown):
    trace = RowTrace(np.array([1, 0, 1, 0]), np.array([1, 1, 0, 0]), 1)
    trace.cells[1] = 3
    with pytest.raises(InvariantError):
        list(trace.steps(shown))


def test_a_corrupted_trace_cannot_be_rendered():
    traced = tracer.trace([1, 0, 1, 0], [1, 1, 0, 0])
    traced._analysis.trace.cells[:2] = 1, 0  # the totals are still right
    for render in (traced.to_text, traced.to_markdown, traced.to_html, traced.to_dict):
        with pytest.raises(InvariantError):
            render()


def test_corrupted_class_and_threshold_traces_fail():
    classes = ClassTrace(np.array([0, 1, 2]), np.array([0, 2, 2]), 3)
    classes.tallies[0, 0] += 1
    with pytest.raises(InvariantError):
        list(classes.steps([]))
    swept = trace_thresholds(np.array([True, False]), np.array([0.9, 0.1]), True)
    with pytest.raises(InvariantError):
        list(replace(swept, tp=swept.fp, fp=swept.tp).steps([0]))
