"""A sheet is explained by the fewest slips. The student here shares no code with the marker."""

import random
from collections import Counter
from fractions import Fraction as F
from functools import cache
from itertools import combinations

import pytest

from tracer.explain.words import plain
from tracer.practice.marking import mark_together, slips_of
from tracer.practice.topics import TOPICS
from tracer.practice.worksheet import worksheet

CELLS = {"tp": (0, 0), "fn": (0, 1), "fp": (1, 0), "tn": (1, 1)}


@cache
def sheets(topic):
    return worksheet(topic, 30, 7, "1").sheets


def marked(topic, variant, typed):
    return mark_together(sheets(topic)[variant - 1].numerical, typed.split())


def points(answers):
    return sum(1 if each.verdict.right else F(bool(each.verdict.follows), 2) for each in answers)


def over(top, bottom):
    return F(top) / bottom if bottom else F(0)


def two_places(value):
    return F(int(value * 100 + F(1, 2)), 100)


def rates(tp, fp, fn, tn):
    return {
        "precision": over(tp, tp + fp),
        "recall": over(tp, tp + fn),
        "npv": over(tn, tn + fn),
        "f1": over(2 * tp, 2 * tp + fp + fn),
    }


def averaged(table, kind, metric):
    actual, called = [*map(sum, table)], [*map(sum, zip(*table))]
    hits = [row[at] for at, row in enumerate(table)]
    if kind == "micro":
        return over(sum(hits), sum(actual))
    each = [rates(h, c - h, a - h, 0)[metric] for h, a, c in zip(hits, actual, called)]
    weights = actual if kind == "weighted" else [1] * len(table)
    return over(sum(w * value for w, value in zip(weights, each)), sum(weights))


# Each wrong formula, by the answers that it would touch. It gets the cells, or the whole table.
FORMULAS = {
    "complement": {"precision": lambda tp, fp, **_: over(fp, tp + fp)},
    "accuracy": {"precision": lambda tp, fp, fn, tn: over(tp + tn, tp + fp + fn + tn)},
    "plain-mean": {"f1": lambda tp, fp, fn, **_: (over(tp, tp + fp) + over(tp, tp + fn)) / 2},
    "missing-two": {"f1": lambda tp, fp, fn, **_: over(tp, 2 * tp + fp + fn)},
    "prevalence-ignored": {
        "precision": lambda tp, fp, fn, tn: over(
            over(tp, tp + fn), over(tp, tp + fn) + over(fp, fp + tn)
        )
    },
    "weighted": {
        "macro_recall": lambda table: averaged(table, "weighted", "recall"),
        "macro_f1": lambda table: averaged(table, "weighted", "f1"),
    },
    "macro": {"weighted_precision": lambda table: averaged(table, "macro", "precision")},
}
COUNTING = ["misplaced-row", "miscount", "swapped", "other-class"]
SLIPS = {
    "cells": COUNTING,
    "binary": [*COUNTING, "complement", "accuracy", "plain-mean", "missing-two"],
    "guards": [*COUNTING, "accuracy", "plain-mean"],
    "thresholds": [*COUNTING, "complement", "accuracy"],
    "averages": [*COUNTING[:3], "weighted", "macro"],
    "screening": [*COUNTING[1:], "complement", "prevalence-ignored"],
    "backwards": [*COUNTING[1:], "plain-mean", "missing-two"],
}


def true_table(sheet):
    analysis = sheet.case.analysis
    if hasattr(analysis, "confusion"):
        return [[*row] for row in analysis.confusion.grid()]
    tp, fp, fn, tn = analysis.counts
    return [[tp, fn], [fp, tn]]


def student(sheet, slips, seed):
    """The typed answers. F1 is worked from the counts, or from the rates as they were written."""
    table, typed = true_table(sheet), {}
    if "swapped" in slips:
        table = [[*column] for column in zip(*table)]
    if "other-class" in slips:
        table = [row[::-1] for row in table[::-1]]
    places = [(a, p) for a in range(len(table)) for p in range(len(table))]
    for slip in [each for each in COUNTING[:2] if each in slips]:
        dice = random.Random(f"{seed} {slip}")
        a, p = dice.choice([(a, p) for a, p in places if table[a][p]])
        table[a][p] += dice.choice([-1, 1]) if slip == "miscount" else -1
        if slip == "misplaced-row":
            a, p = dice.choice([place for place in places if place != (a, p)])
            table[a][p] += 1
    cells = {cell: table[a][p] for cell, (a, p) in CELLS.items()}
    for question in sheet.numerical:
        column = question.column
        formula = next((FORMULAS[s][column] for s in slips if column in FORMULAS.get(s, ())), None)
        if column == "roc_auc":
            value = question.result.exact
        elif len(table) > 2:
            value = formula(table) if formula else averaged(table, *column.split("_"))
        elif formula:
            value = formula(**cells)
        elif column == "f1" and "recall" in typed and seed % 2:
            p, r = typed["precision"], typed["recall"]
            value = over(2 * p * r, p + r)
        else:
            value = (cells | rates(**cells))[column]
        typed[column] = two_places(value)
    return [str(value) if key in CELLS else f"{float(value):.2f}" for key, value in typed.items()]


def outcomes(topic, size):
    """Over the sheets on which every planted slip changes some answer."""
    tally = Counter()
    for seed, sheet in enumerate(sheets(topic)):
        for planted in combinations(SLIPS[topic], size):
            typed = student(sheet, planted, seed)
            fewer = (student(sheet, rest, seed) for rest in combinations(planted, size - 1))
            answers = mark_together(sheet.numerical, typed)
            if typed in fewer or points(answers) == len(answers):
                continue
            slips = slips_of(answers)
            assert sorted(at for slip in slips for at in (slip.at, *slip.followed)) == [
                at for at, each in enumerate(answers) if not each.verdict.right
            ]
            assert all(
                plain(slip.sentence).startswith("This may be") != slip.sure
                for slip in slips
                if slip.id != "unexplained"
            )
            tally["sheets"] += 1
            tally["named"] += {*planted} <= {slip.id for slip in slips}
            tally["sure"] += {*planted} <= {slip.id for slip in slips if slip.sure}
            tally["false"] += any(slip.sure and slip.id not in planted for slip in slips)
    print(topic, size, dict(tally))
    return tally


@pytest.mark.parametrize("topic", TOPICS)
def test_with_one_slip_no_other_cause_is_a_fact(topic):
    tally = outcomes(topic, 1)
    assert tally["false"] == 0 and tally["named"] > 0.6 * tally["sheets"]


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPICS)
def test_with_two_slips_a_false_cause_is_seldom_a_fact(topic):
    """Two slips can give the very sheet that one other gives, so it cannot be never."""
    tally = outcomes(topic, 2)
    assert tally["false"] < 0.1 * tally["sheets"] and tally["named"]


@pytest.mark.parametrize("topic", TOPICS)
def test_a_sheet_with_a_mistake_of_the_key_gets_the_keys_cause(topic):
    for seed, sheet in enumerate(sheets(topic)):
        listed = [question for question in sheet.questions if question.result]
        for at, question in enumerate(listed):
            for wrong in question.wrongs:
                typed = student(sheet, [], 2 * seed)
                value = two_places(wrong.value)
                typed[at] = f"{float(value):.2f}".removesuffix(".00" * question.is_count)
                same = {w.mistake.id for w in question.wrongs if two_places(w.value) == value}
                answers = mark_together(sheet.numerical, typed)
                assert [slip.id in same for slip in slips_of(answers)] == [True], (seed, typed)


def test_a_misplaced_row_is_one_slip():
    [slip] = slips_of(marked("binary", 6, "7 1 7 4 0.88 0.50 0.64"))
    assert slip.sure and plain(slip.sentence) == "One row that belongs in TP was counted in TN."


def test_f1_from_rates_rounded_as_the_sheet_asks_is_right():
    assert points(marked("binary", 6, "8 1 7 3 0.89 0.53 0.66")) == 7


def test_counts_follow_from_a_wrong_count():
    answers = marked("backwards", 2, "21 17 4 58 0.67")
    [slip] = slips_of(answers)
    assert points(answers) == 2 and (slip.id, slip.at, slip.followed) == (
        "miscount",
        0,
        [1, 2, 3, 4],
    )


def test_of_two_counts_that_give_each_other_only_one_follows():
    sheet = sheets("screening")[2]
    tp, fn, *_ = student(sheet, [], 0)
    answers = mark_together(sheet.numerical[:4], [tp, fn, "7500", "2000"])
    assert [bool(each.verdict.follows) for each in answers] == [False, False, False, True]
    assert not answers[3].verdict.causes


@pytest.mark.parametrize(
    ("topic", "column", "typed", "cause"),
    [
        ("screening", "precision", "0.73", "prevalence-ignored"),
        ("averages", "macro_f1", "0.67", "f1-of-averages"),
    ],
)
def test_the_topics_own_mistake_is_named(topic, column, typed, cause):
    sheet = sheets(topic)[3]
    right = student(sheet, [], 0)
    answers = [typed if q.column == column else text for q, text in zip(sheet.numerical, right)]
    assert [slip.id for slip in slips_of(mark_together(sheet.numerical, answers))] == [cause]


@pytest.mark.parametrize(
    ("ask", "typed", "last"),
    [
        ("accuracy,error_rate", "0.31 0.69", F(1, 2)),
        ("accuracy,error_rate", "0.31 0.68", 0),
        ("specificity,fpr", "0.31 0.69", F(1, 2)),
        ("recall,fnr", "0.31 0.69", F(1, 2)),
        ("recall,fpr,lr_plus", "0.33 0.11 3.00", F(1, 2)),
        ("fnr,specificity,lr_minus", "0.13 0.80 0.16", F(1, 2)),
    ],
)
def test_a_rate_follows_from_the_students_own_other_rate(ask, typed, last):
    [sheet] = worksheet("binary", 1, 7, "1", ask).sheets
    *earlier, answer = mark_together(sheet.numerical, f"3 1 6 4 {typed}".split())
    assert points([answer]) == last and points(earlier) == len(earlier) - 1


def test_a_swap_is_named_and_its_count_is_written_once():
    [slip] = slips_of(marked("screening", 1, "216 1455 8245 84 0.72 0.85"))
    assert plain(slip.sentence).endswith("You swapped FP and FN.")
    [working] = slip.working
    assert ([*map(str, working.forms)], working.result) == (["FP"], "1,455")
