"""`tracer.verify`, in a test and in a notebook."""

import json

import nbclient
import nbformat
import pytest

import tracer


def recall(y_true, y_pred):
    found = [int(b) for a, b in zip(y_true, y_pred) if a == 1]
    return sum(found) / len(found) if found else 0.0


def test_it_is_true_only_when_the_function_passed():
    assert tracer.verify(recall)
    assert tracer.verify(lambda y_true, y_pred: recall(y_pred, y_true), "precision")
    assert not tracer.verify(recall, exercise="precision")


def test_a_failed_assert_shows_the_call_and_both_values():
    with pytest.raises(AssertionError, match=r"failed\. recall\(.*\) gave 1\.0, not 0\.5"):
        assert tracer.verify(recall, "precision")


def test_it_comes_in_every_format(tmp_path):
    verdict = tracer.verify(recall)
    for text in (str(verdict), verdict.to_markdown(), verdict.to_html(), verdict._repr_html_()):
        assert "not proof" in " ".join(text.split())
    verdict.save(tmp_path / "report.json")
    assert json.loads((tmp_path / "report.json").read_text()) == verdict.to_dict()


def test_what_is_not_a_function_is_refused():
    with pytest.raises(tracer.InputError, match="no brackets"):
        tracer.verify(recall([1], [1]))


def test_an_unknown_name_is_asked_about_in_keywords():
    with pytest.raises(tracer.InputError, match="exercise="):
        tracer.verify(lambda y_true, y_pred: 0.0)


def test_ctrl_c_is_not_taken_for_a_fault():
    def precision(y_true, y_pred):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tracer.verify(precision)


@pytest.mark.slow
def test_a_notebook_shows_the_line_in_the_cell():
    cells = [
        "def share(a, b):\n    print(a)\n    return int(a) / int(b)",
        "def precision(y_true, y_pred):\n"
        "    return share(sum(a * b for a, b in zip(y_true, y_pred)), sum(y_pred))",
        "import tracer\ntracer.verify(precision)",
    ]
    book = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    [shown] = nbclient.execute(book, cwd=f"{tracer.__path__[0]}/..").cells[-1].outputs
    assert "ZeroDivisionError at line 3" in shown.data["text/plain"]
    assert "return int(a) / int(b)" in shown.data["text/html"]
