"""The playground: each reading of a question is a button that sets fields."""

import json

import pytest

from tracer.errors import InputQuestion, choice
from tracer.options.table import parse
from tracer.playground.filling import options_of
from tracer.playground.questions import buttons
from tracer.playground.session import respond

TABLE = {"kind": "table", "table": "label,prediction\n1,0\n"}


@pytest.fixture
def reply(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda form: json.loads(respond(json.dumps({"form": form, "format": "json"})))


def results(reply, form):
    """Of pressing every button, through any further question. Each has its command."""
    found = reply(form)
    if "error" not in found:
        return [(json.loads(found["text"]), found["command"])]
    assert found["choices"] and "--" not in found["error"], found["error"]
    return [end for each in found["choices"] for end in results(reply, form | each["fields"])]


@pytest.mark.parametrize(
    "form",
    [
        {"labels": "1,0,1,0", "scores": "90,10,80,20"},
        {"labels": "1,0,1,0", "scores": "90,10,80,20", "positive": "spam"},
        {"labels": "Ann\nyes\nno\nno\nyes", "predictions": "Bob\nyes\nno\nno\nyes"},
        {
            "labels": "2    1\n0    0\n3    0\n1    1",
            "predictions": "0    0\n1    1\n2    1\n3    0",
        },
        {"labels": "yes,no,yes,no,yes", "predictions": "yes,no,yes,no,INVALID"},
    ],
)
def test_one_button_gives_the_clean_result_and_so_does_its_command(form, reply, data):
    assert reply(form)["choices"]
    found = results(reply, form)
    assert {"tp": 2, "fp": 0, "fn": 0, "tn": 2} in [each.get("counts") for each, _ in found]
    for each, command in found:
        assert data(command.removeprefix("tracer ")).get("counts") == each.get("counts")


@pytest.mark.parametrize(
    "keywords",
    [
        {"assume": ("rows", "labels"), "header": False, "drop_missing": True, "confidence": True},
        {"ignore_label": ("[PAD]",), "wrong_prediction": ("I can't, sorry", "no idea")},
        {"ignore_prediction": ("-100",), "map_predictions": {"a, b": "1", "0": "no"}},
        {"label_column": ("1",), "score_column": ("p, cat", "p[1]"), "by": "a, b"},
        {"weight_column": "n rows", "positive": "a,b", "keep_missing": True},
        {"multilabel": True, "assume": ("spaces",), "label_column": ("a", "b")},
        {"entities": True, "ignore_label": ("-100",), "map_labels": {"0": "O"}},
    ],
    ids=str,
)
def test_a_button_sets_the_options_of_its_choice(keywords, reply):
    (button,) = buttons(InputQuestion("", "Which?", [choice("This", **keywords)]), TABLE)
    source = parse(options_of(TABLE | button["fields"], None)[1])
    for key, value in keywords.items():
        assert getattr(source.source if hasattr(source.source, key) else source, key) == value


def test_a_reading_that_the_form_cannot_hold_has_no_button():
    assert not buttons(InputQuestion("", "Which?", [choice("By id", on="id")]), TABLE)


def test_columns_are_taken_by_place_only_when_they_have_no_header(reply):
    assert "'doctor'" in reply({"kind": "table", "table": "doctor,scanner\n1,0\n0,0"})["error"]
    assert "error" not in reply({"kind": "table", "table": "1,0\n0,0"})
