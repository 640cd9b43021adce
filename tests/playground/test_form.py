"""The playground: what its form gives, in Python."""

import json
import re
from urllib.parse import parse_qsl

import numpy as np
import pytest

import tracer
from tracer.playground import links, session
from tracer.playground.session import respond
from tracer.practice.asking import question_about
from tracer.practice.on_view import on_view
from tracer.read.examples import catalogue


@pytest.fixture
def reply(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda **form: json.loads(respond(json.dumps({"form": form, "format": "json"})))


@pytest.mark.parametrize("name", catalogue())
@pytest.mark.slow
def test_an_example_as_typed_gives_its_results_and_so_does_the_command(name, reply, data):
    expected = data(f"{catalogue()[name].command} --example {name}")
    typed = reply(**links.example_form(name) | {"example": ""})
    for found in (json.loads(typed["text"]), data(typed["command"].removeprefix("tracer "))):
        for key in ("metrics", "averages", "result", "mcnemar", "groups"):
            assert found.get(key) == expected.get(key)


@pytest.mark.parametrize(
    "form",
    [
        {
            "labels": "not spam\nspam\nspam",
            "predictions": "spam\nspam\nnot spam",
            "positive": "spam",
        },
        {"labels": "0,1,\n1", "scores": "0,9\n0,8\n0,1", "positive": "gone"},
        {"kind": "table", "table": "0\t1\n1\t1\n1\t0"},
        {"kind": "table", "table": "Predicted\tActual\n1\t0\n1\t1\n0\t1"},
        {"kind": "facts", "tp": "1", "fp": "1", "fn": "1", "tn": "0", "labels": "unused"},
        {"kind": "facts", "tp": "1", "precision": "0.5", "recall": "50%", "total": "3"},
        {"kind": "matrix", "matrix": "1 1\n1 0"},
        {"kind": "table", "table": "Y\tY\nY\tN\nN\tY", "positive": "Y"},
    ],
)
def test_what_people_paste_is_read(form, reply):
    assert json.loads(reply(**form)["text"])["counts"] == {"tp": 1, "fp": 1, "fn": 1, "tn": 0}


@pytest.mark.parametrize(
    ("form", "field", "words"),
    [
        ({"labels": "1,0", "predictions": "1"}, "", "2 labels but 1 prediction"),
        ({"labels": "a,b", "scores": "0.1,0.9"}, "positive", "\u201cPositive class\u201d"),
        ({"labels": "1,0", "scores": "0.1,0.9", "threshold": "x"}, "threshold", "must be a number"),
        ({"kind": "matrix", "matrix": "/etc/hostname"}, "", "Type the matrix"),
        ({}, "", "no data yet"),
        ({"kind": "facts", "tp": "3", "recall": "7"}, "recall", "7"),
        ({"kind": "matrix", "matrix": "1 2\n3 ?"}, "", "every cell"),
    ],
)
def test_an_error_is_in_the_forms_words(form, field, words, reply):
    found = reply(**form)
    assert found["field"] == field and words in found["error"] and "--" not in found["error"]


@pytest.mark.parametrize(
    "walkthrough",
    [
        lambda: tracer.trace(["a, b", "c", "c"], ["c", "c", "a, b"], positive="c", beta=2),
        lambda: tracer.trace([1, 0, 1], scores=[0.3, 0.35, 0.1], threshold=0.2),
        lambda: tracer.trace(np.arange(3000) % 2, np.arange(3000) % 3 == 0),
        lambda: tracer.trace(matrix="1,2,0;0,0,0;7,0,0", classes="a,b,c", zero_division=1),
        lambda: tracer.trace(rates="sens=90%,spec=80%,prev=30%", population=50),
        lambda: tracer.sweep(example="screening", costs="fp=1,fn=5"),
        lambda: tracer.sweep(ranking="RNR", relevant=4),
        lambda: tracer.sweep(example="search", relevant=20),
        lambda: tracer.trace(example="rare-disease", population=1000),
        lambda: tracer.trace(example="sorter", matrix_rows="actual"),
        lambda: tracer.trace(example="folds"),
    ],
)
def test_a_lessons_link_holds_the_walkthroughs_data(walkthrough, reply):
    traced = walkthrough()
    form = dict(parse_qsl(links.link_to("", traced._kind)[1:]))
    found = json.loads(reply(**form)["text"])
    for key in ("metrics", "averages", "operating_points", "groups"):
        assert found.get(key) == traced.to_dict().get(key)


def tiles(answer):
    """Each value that the answer works out, as it is printed. A threshold is only chosen."""
    answer = re.sub(r"<li><span>[^<]*threshold.*?</li>|</?a\b[^>]*>", "", answer)
    compared = re.search(r"from (\d\.\d+) to (\d\.\d+)", re.sub("<.*?>", "", answer))
    return re.findall(r"<strong>([\d.,-]+)</strong>", answer) or compared.groups()


SCORED = {"labels": "1,0,1,1,0,0", "scores": "0.9,0.8,0.7,0.3,0.3,0.1"}
VIEWS = [
    *(SCORED | {"view": view} for view in ("trace", "sweep", "calibration", "stream")),
    SCORED | {"view": "stream", "threshold": "0.3"},
    SCORED | {"view": "sweep", "top": "2"},
    {"kind": "matrix", "matrix": "5 1 0\n2 7 1\n0 3 4"},
    {"kind": "facts", "tp": "3", "fp": "4"},
]


@pytest.mark.parametrize("form", [*VIEWS, *catalogue()], ids=str)
def test_the_checker_accepts_each_value_that_the_answer_shows(form, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    form = links.example_form(form) if isinstance(form, str) else form
    first = json.loads(respond(json.dumps({"form": form})))
    values = on_view(session._latest[0].values())
    assert tiles(first["answer"])
    for value in tiles(first["answer"]):
        verdicts = (question_about(each).mark(value) for each in values)
        assert any(verdict and verdict.right for verdict in verdicts), value


def test_the_checker_keeps_the_threshold_and_the_rule_of_the_batches(reply):
    # Keras takes scores above 0.3, which leaves 0.9, 0.8 and 0.7. Two of them are positive.
    form = SCORED | {"view": "stream", "threshold": "0.3", "asked": "precision"}
    assert "Right: precision" in reply(**form, answer="2/3")["verdict"]
    assert "Not right" in reply(**form, answer="3/5")["verdict"]


def test_the_empty_boxes_of_facts_fill_themselves(reply):
    found = reply(kind="facts", fn="5", tn="50", recall="0.75", precision="0.6")["found"]
    assert (found["tp"], found["fp"], found["total"]) == ("15", "10", "80")
