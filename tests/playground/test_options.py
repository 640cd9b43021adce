"""The playground: its metrics, the fields that it offers, and exam problems as they are set."""

import json
import re
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

import tracer
from tests.playground.bad_forms import bad_forms
from tests.playground.test_playground import started
from tracer.playground import links, session
from tracer.playground.form import FIELDS, MODELS, NO_FIELD, TABS, VIEWS, applying
from tracer.playground.offering import RARE


@pytest.fixture
def reply(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda **form: json.loads(session.respond(json.dumps({"form": form | {"simple": "on"}})))


def words(markup):
    return " ".join(re.sub(r"<(style|script)\b.*?</\1>|<.*?>", " ", markup, flags=re.S).split())


MATRIX = {"kind": "matrix", "matrix": "70 30\n20 80"}
FACTS = {"kind": "facts", "tp": "70", "fn": "30", "fp": "20", "tn": "80"}
EIGHT = {"labels": "1 1 0 1 0 1 0 0", "scores": ".95 .85 .8 .7 .55 .45 .3 .15", "view": "sweep"}
AUTHORS = {"kind": "facts", "actual_positive": "20", "actual_negative": "10", "fn": "6", "fp": "2"}
AUTHORS |= {"positive_name": "Okri", "negative_name": "Munro, A."}


@pytest.mark.parametrize(
    "form",
    [
        MATRIX | {"second_matrix": "90 50\n10 50"},
        FACTS | {"second_counts": "TP 90, FN 50, FP 10, TN 50"},
    ],
)
def test_exam_two_models(form, reply, run):
    found = reply(**form)
    for each in (
        r"precision \S+ 0.778 → 0.900 70/90 to 90/100",
        r"recall \S+ 0.700 → 0.643 70/100 to 90/140",
        r"F1 \S+ 0.737 → 0.750 140/190 to 180/240",
        r"accuracy \S+ 0.750 → 0.700 150/200 to 140/200",
    ):
        assert re.search(each, words(found["answer"]))
    assert "0.643" in run(found["command"].removeprefix("tracer ")).out


def test_two_matrices_have_a_positive_class(reply):
    sides, classes = reply(**MATRIX, classes="cat,dog", second_matrix="9 5\n1 5")["read"]
    assert sides["text"].startswith("First model: A 2 by 2 matrix, with a total of 200.")
    assert classes["text"] == "The positive class is 'cat'."


def test_exam_rates_at_named_thresholds(reply):
    found = reply(**EIGHT, at_thresholds="0.9, 0.8, 0.6, 0.4, 0.2, 0.1")
    assert sorted(found["classes"]) == ["0", "1"]
    counted = {0.9: (1, 0), 0.8: (2, 1), 0.6: (3, 1), 0.4: (4, 2), 0.2: (4, 3), 0.1: (4, 4)}
    for at, (tp, fp) in counted.items():
        row = f"{at} {tp} {fp} {4 - tp} {4 - fp} {tp / (tp + fp):.3f} {tp / 4:.3f} {fp / 4:.3f}"
        assert row in words(found["answer"])


def test_exam_the_lowest_precision_over_all_thresholds(reply):
    reply(labels="1,0,0,1,1", scores="0.9,0.7,0.6,0.4,0.2", view="sweep")
    page = words(json.loads(session.respond('{"format": "html"}'))["text"])
    for row in ("0.9 1 0 2 2 1.000", "0.7 1 1 2 1 0.500", "0.6 1 2 2 0 0.333", "0.2 3 2 0 0 0.600"):
        assert row in page


@pytest.mark.parametrize("ticked", ["", "precision,recall,f1,mcc", "all"])
def test_exam_each_of_two_authors(ticked, reply):
    said = words(reply(**AUTHORS, ticked=ticked)["answer"])
    assert "precision 0.875 14/16 recall 0.700 14/20" in said and "actual Okri TP 14" in said
    assert "Munro, A. as the positive class: precision 0.571 and recall 0.800" in said


def test_a_lessons_link_holds_class_names_and_thresholds(reply):
    for traced, text in (
        (
            tracer.trace(given="tp=3,fn=1,fp=2,total=9", classes="a,b", positive="b"),
            "actual a FP 2",
        ),
        (tracer.sweep([1, 0, 1], scores=[0.9, 0.6, 0.3], threshold=[0.7, 0.4]), "0.4 1 1 1 0"),
    ):
        assert text in words(
            reply(**dict(parse_qsl(links.link_to("", traced._kind)[1:])))["answer"]
        )


@pytest.mark.parametrize(
    "form",
    [MATRIX, FACTS, {"example": "pets"}, MATRIX | {"second_matrix": "90 50\n10 50"}],
)
def test_a_tick_adds_to_the_usual_metrics_and_a_beta_adds_f_beta(form, reply):
    usual = reply(**form)["ticks"]
    assert usual == ["precision", "recall", "f1", "accuracy"]
    more = reply(**form, ticked=",".join([*usual, "mcc"]), beta="2")
    assert more["ticks"] == [*usual, "mcc"] and "F-beta(2)" in words(more["answer"])
    assert "kappa" in reply(**form, ticked="all")["ticks"]


def test_a_tick_leaves_the_verdict_on_two_models(reply):
    found = reply(**MATRIX, second_matrix="90 50\n10 50", ticked="precision,f1,mcc")
    assert "F1 rises from 0.737 to 0.750" in words(found["answer"])


def test_a_link_that_names_metrics_shows_only_those(reply):
    found = reply(**MATRIX, metrics="npv", beta="2")
    assert found["ticks"] == ["npv"] and "F-beta" not in found["answer"]


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        (FACTS, ""),
        (MATRIX, "positive"),
        ({"labels": "1,0", "predictions": "1,1"}, "positive"),
        ({"labels": "1,0", "scores": "0.9,0.1"}, "positive threshold"),
        ({"labels": "1,0", "scores": "3.5,-2.5"}, "positive threshold from_logits"),
        ({"labels": "a,b,c", "predictions": "a,c,b"}, "positive average ignore_label"),
        ({"kind": "table", "table": "label,prediction,n\n1,1,2\n0,1,3"},
         "positive header weight_column by show"),
    ],
)  # fmt: skip
def test_rare_options_appear_when_the_data_calls_for_them(form, expected, reply):
    assert {*reply(**form)["called_for"]} == {*expected.split()} <= {*RARE}


@pytest.mark.parametrize("count", [200, pytest.param(2500, marks=pytest.mark.slow)])
def test_a_message_names_only_fields_that_are_on_view(count, reply):
    naming = 0
    for form in bad_forms(count):
        found, (kind, view, _) = reply(**form), applying(form)
        notes = () if "error" in found else session._latest[0].document().notes
        said = found.get("error") or " ".join(note.text for note in notes)
        revealed = [FIELDS[key] for key in found["named"]]
        assert all(each.applies(kind, view) and each.control != "hidden" for each in revealed)
        on_view = {*TABS.values(), *VIEWS.values(), *(each.label for each in revealed)}
        on_view |= {*MODELS} if FIELDS["model"].applies(kind, view) else set()
        names = {*re.findall("\u201c(.*?)\u201d", said)}
        assert names <= on_view and NO_FIELD not in said and "\0" not in said, (form, said)
        assert found.get("field", "") in ("", *found["named"])
        naming += bool(names)
    assert naming > count / 5


@pytest.mark.parametrize(
    ("form", "ending"),
    [
        ({"labels": "1,0", "predictions": "1,1", "view": "sweep"}, "Give \u201cScores\u201d."),
        (EIGHT | {"at_thresholds": "x"}, "\u201cThresholds\u201d must be a number, not 'x'."),
        ({"labels": "1,0", "predictions": "1,1", "view": "compare"},
         "first. Under \u201cTable or file\u201d, give the labels and a column for each model."),
        ({"kind": "table", "table": "y,a,b\n1,1,0\n0,0,0", "view": "compare"},
         "first. Choose \u201cOld model's column\u201d and \u201cNew model's column\u201d."),
        (MATRIX | {"classes": "a,b,c"},
         "The grid names 3 classes, but the matrix has 2. Name each row, in order."),
    ],
)  # fmt: skip
def test_a_message_is_reworded_for_the_tab(form, ending, reply):
    assert reply(**form)["error"].endswith(ending)


@pytest.mark.xdist_group("playground")
def test_ticks_by_keyboard_and_a_field_with_a_value_stays_on_view(site, visit):
    page = started(visit(site / "playground.html", "#example=spam&metrics=npv&ignore_case=on"))
    shown, beta = page.locator(".shown"), page.get_by_label("Beta")
    expect(page.get_by_label("Ignore letter case")).to_be_visible()
    expect(page.locator(".several :checked")).to_have_count(1)
    expect(beta).to_be_hidden()
    page.get_by_role("button", name="Metrics").press("Enter")
    beta.fill("2")
    expect(shown).to_contain_text(re.compile("F-beta.*NPV", re.S))
    page.get_by_role("button", name="Tick the usual ones").press("Enter")
    expect(page.locator(".several :checked")).to_have_count(4)
    page.get_by_label("MCC").press("Space")
    expect(shown).to_contain_text(re.compile("precision.*F-beta.*MCC", re.S))
    page.get_by_role("button", name="Metrics").press("Enter")
    expect(beta).to_be_visible()
    expect(page.get_by_label("Costs")).to_be_hidden()
    page.get_by_role("button", name="More options").press("Enter")
    expect(page.get_by_label("Guess nothing")).to_be_hidden()


@pytest.mark.xdist_group("playground")
def test_a_tick_adds_to_the_usual_metrics_before_there_is_any_answer(site, visit):
    page = started(visit(site / "playground.html", "#kind=rows&labels=1,0,1&predictions=1,1"))
    expect(page.locator("#data-error")).to_contain_text("lengths differ")
    page.get_by_role("button", name="Metrics").click()
    page.get_by_label("MCC").check()
    page.get_by_label("Predictions", exact=True).fill("1,1,0")
    expect(page.locator(".shown")).to_contain_text(re.compile("precision.*MCC", re.S))
