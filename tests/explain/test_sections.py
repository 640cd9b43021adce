"""A walkthrough is a list of sections, which the user can choose among."""

import html
import re

import pytest

import tracer
from tracer.kinds.table import KINDS

EXAMPLES = [
    ("trace", "spam"),
    ("trace", "pets"),
    ("sweep", "screening"),
    ("stream", "batches"),
    ("trace", "folds"),
    ("compare", "real-gain"),
]
MORE = {"trace": " --interval 0.9", "compare": " --interval 0.9"}
ABSENT = {
    "spam": ["groups"],
    "pets": ["groups", "invariant"],
    "real-gain": ["curves", "classes"],
    "screening": ["top", "groups"],
}


def sections_of(command):
    return KINDS[command].options["sections"].help.strip(".").split(": ")[1].split(", ")


def player_of(page):
    """The words of every step and panel."""
    steps = "".join(re.findall(r"<template.*?</template>", page, re.S))
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", steps)).split())


@pytest.mark.parametrize(("command", "example"), EXAMPLES)
@pytest.mark.slow
def test_each_section_is_in_both_the_document_and_the_player(command, example, run):
    line = f"{command} --example {example} --format html" + MORE.get(command, "")
    names = [
        name
        for name in sections_of(command)
        if name not in ("answer", "what-if", *ABSENT.get(example, ()))
    ]
    whole, headings, steps = run(line, "--sections", ",".join(names)).out, [], 0
    # With nothing after them, the curves take a step each. That is tested below.
    for section in " ".join(names).replace("curves ", "curves,").split():
        page = run(line, "--sections", section).out
        found = re.findall(r"<h2.*?</h2>", page)
        assert found and "data-panels" in page.replace("[data-panels]", ""), section
        headings, steps = headings + found, steps + page.count('" data-panels="')
    assert headings == re.findall(r"<h2.*?</h2>", whole) and steps == whole.count('" data-panels="')


def test_the_curves_alone_take_a_step_each(run):
    page = run("sweep --example screening --format html --sections curves").out
    assert re.findall(r"<h2>(.*?)</h2>", page) == ["The ROC curve", "The precision-recall curve"]
    assert page.count('" data-panels="') == 2


@pytest.mark.parametrize(("command", "example"), EXAMPLES)
@pytest.mark.slow
def test_every_working_of_the_document_is_reached_in_the_player(command, example, run):
    player, article = run(f"{command} --example {example} --format html").out.split("<article>")
    workings = set(re.findall(r'role="math" aria-label="(.*?)"', article.split("</article>")[0]))
    assert workings and all(each in player for each in workings)


@pytest.mark.parametrize(
    ("line", "headline"),
    [
        ("trace --example spam --only errors", "precision 0.750, recall 0.429 and F1 0.545."),
        (
            "trace --example spam --sections input --metrics npv",
            "With spam as the positive class: NPV 0.600.",
        ),
        ("trace --example pets --average micro --metrics recall", "Micro recall 0.667."),
        ("sweep --example needle --brief", "ROC AUC 0.900 and average precision 0.500."),
        ("stream --example batches", "The result is 0.571."),
    ],
)
def test_text_ends_with_the_headline(line, headline, run):
    assert run(line).prose.endswith(headline)


def test_brief_is_the_matrix_and_the_results(run):
    text = run("trace --example patients --brief").out
    assert len(text.splitlines()) <= 30 and "TP = 18" in text and "91/100" in text
    assert text == tracer.trace(example="patients", brief=True).to_text()


def test_a_title_stays_text():
    traced = tracer.trace(example="spam", title="<b>Week</b> `3` {x}")
    assert traced.to_text().startswith("<b>Week</b> `3` {x}\n===")
    assert "<title>&lt;b&gt;Week&lt;/b&gt; `3` {x}</title>" in traced.to_html()


@pytest.mark.parametrize("example", ["spam", "fraud", "on-threshold"])
def test_nothing_speaks_of_a_metric_that_was_not_chosen(example):
    traced = tracer.trace(example=example, metrics="recall,specificity")
    for text in (player_of(traced.to_html()), traced.to_text()):
        assert "precision" not in text.lower() and "specificity" in text


def test_a_page_sets_the_formulas_inside_its_sentences():
    page = tracer.trace(example="spam", beta=2, metrics="fbeta").to_html()
    assert "^2" not in re.sub(r"<[^>]+>", "", page.split("<article>")[1].split("</article>")[0])


@pytest.mark.parametrize("line", ["calibration --example calibrated", "trace --example pets"])
def test_a_what_if_that_text_cannot_show_says_so(line, run):
    assert "only a page" in run(f"{line} --sections what-if").prose
    assert "only a page" not in run("trace --example spam --sections what-if").prose


@pytest.mark.parametrize("format", ["text", "html"])
@pytest.mark.parametrize(
    "line", ["sweep --ranking RNNRR", "trace --example film-genres", "trace --given tp=3"]
)
def test_an_input_with_no_what_if_is_not_sent_to_a_page_for_one(line, format, run):
    ran = run(f"{line} --sections what-if --format {format}")
    assert "only a page" not in ran.prose and "what-if is empty" in ran.err
