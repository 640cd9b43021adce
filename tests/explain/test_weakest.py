"""Past twelve classes or groups, the ten weakest are listed, and a fold has them all."""

import numpy as np
import pytest
from sklearn import metrics

import tracer
from tests.shown import Page, text_of
from tracer.explain.blocks import Fold, Grid, Paragraph

NAMES = [f"c{n:02}" for n in range(15)]


def drawn():
    rng = np.random.default_rng(0)
    actual = rng.integers(0, 15, 900)
    return actual, np.where(rng.random(900) < 0.6, actual, rng.integers(0, 15, 900))


def named(codes, form="{}"):
    return [form.format(NAMES[code]) for code in codes]


def of_classes(unit):
    actual, said = drawn()
    if unit == "class":
        made = tracer.trace(named(actual), named(said))
    elif unit == "label":
        made = tracer.trace(*([[n] for n in named(c)] for c in (actual, said)), multilabel=True)
    else:
        tags = ([[n] for n in named(c, "B-{}")] for c in (actual, said))
        made = tracer.trace(*tags, entities=True)
    return made, metrics.f1_score(actual, said, average=None)


def of_groups(walk, peer):
    rng = np.random.default_rng(1)
    group, actual, scores = rng.integers(0, 15, 900), rng.integers(0, 2, 900), rng.random(900)
    values = [peer(actual[group == at], scores[group == at]) for at in range(15)]
    return walk(actual, scores=scores, by=named(group)), values


CASES = {
    "classes": lambda: of_classes("class"),
    "labels": lambda: of_classes("label"),
    "entities": lambda: of_classes("type"),
    "groups": lambda: of_groups(tracer.trace, lambda y, scores: metrics.f1_score(y, scores > 0.5)),
    "swept groups": lambda: of_groups(tracer.sweep, metrics.roc_auc_score),
}


@pytest.mark.parametrize("case", CASES)
def test_the_ten_weakest_come_first_and_the_fold_has_them_all_in_that_order(case):
    made, values = CASES[case]()
    value_of = dict(zip(NAMES, values))
    tables = Page(made).article.soup.select("table")
    names = ([text_of(cell) for cell in table.select("td:first-child")] for table in tables)
    listed = [[value_of[name] for name in each if name in value_of] for each in names]
    assert pytest.approx(sorted(values)[:10]) in listed
    assert pytest.approx(sorted(values)) in listed


def test_a_table_or_a_fold_made_from_a_generator_can_be_read_twice():
    grid = Grid("", ["n"], ([n] for n in range(3)), "r")
    fold = Fold("", (Paragraph(text) for text in "ab"))
    assert [*grid.rows] == [*grid.rows] == [[0], [1], [2]]
    assert [*fold.blocks] == [*fold.blocks] == [Paragraph("a"), Paragraph("b")]


@pytest.mark.parametrize(("case", "noun"), [("labels", "label"), ("entities", "type")])
def test_the_averages_of_sets_use_their_own_noun(case, noun):
    made, _ = CASES[case]()
    averages = Page(made).titled("^(Micro|Macro|Weighted) average")
    said = " ".join(f"{step.title} {step.lead}" for step in averages)
    assert f"every {noun} counts equally" in said and "class" not in said
    assert f"sum over the {noun}s" in made.to_html() and "Each class" not in made.to_html()
