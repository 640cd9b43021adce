"""What is said of one class against the rest."""

import re

import numpy as np
import pytest

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def prose(walkthrough):
    return " ".join(walkthrough.to_text().replace("\n> ", "\n").split())


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"example": "spam"}, [3 / 4, 3 / 7]),
        ({"example": "four-cells"}, [0.5, 0.5]),
        ({"example": "fraud", "zero_division": "nan"}, [np.nan, 0]),
        ({"counts": "tp=18,fn=2,fp=7,tn=73"}, [0.72, 0.9]),
        (
            {"labels": ["it's", 1, "\\"], "predictions": ["it's", "it's", 1], "positive": "it's"},
            [0.5, 1],
        ),
    ],
)
def test_the_numpy_code_runs_as_printed(options, expected, capsys):
    traced = tracer.trace(**options, steps="0:1" if "example" in options else None)
    [code] = re.findall(r"```python\n(.*?)```", traced.to_markdown(), re.S)
    assert re.sub(r"(?m)^(?=.)", "    ", code) in traced.to_text()
    exec(code, {})
    assert [*map(float, capsys.readouterr().out.split())] == pytest.approx(expected, nan_ok=True)


def test_a_step_has_its_title_reason_row_mask_and_counts():
    text = prose(tracer.trace([1, 0, 1, 0], [1, 1, 0, 0]))
    step = text[text.index("Index 0 is a true positive") : text.index("Index 1 is")]
    for part in (
        "are both 1, so the row counts as TP. TP goes from 0 to 1",
        "0 1 1 TP",
        "(label==1) & (prediction==1)",
        "before TP=0 FP=0 FN=0 TN=0 after TP=1 FP=0 FN=0 TN=0",
        "precision = 1 / (1 + 0) = 1/1 = 1.000",
    ):
        assert part in step


def test_a_wrong_row_outside_the_positive_class_is_not_called_right():
    text = prose(tracer.trace(["a", "b"], ["a", "c"], positive="a"))
    assert "The actual class is b and the predicted class is c; neither is a," in text


def test_a_guard_names_the_empty_population():
    text = prose(tracer.trace(example="fraud", steps="0:1"))
    assert "no row is predicted fraud; reported as 0*" in text
    assert "a convention, not a measurement" in text and "0/5 = 0.000" in text
    mcc = prose(tracer.trace([1, 1], [1, 1], metrics="mcc"))
    assert "every row is actually class 1 and every row is predicted class 1" in mcc


def test_only_gives_a_line_for_each_row(run):
    labels = ",".join("01" * 60)
    text = run(f"trace --labels {labels} --predictions {'0,' * 120} --only errors").prose
    assert re.findall(r"(\d+) 1 0 FN", text) == [str(at) for at in range(1, 120, 2)]


def test_each_rule_for_the_threshold_names_the_row_and_the_other_result(run):
    traced = run("trace --example on-threshold").prose
    assert "(index 0) and counted as positive" in traced and "and recall would be 0.500." in traced
    streamed = run("stream --example on-threshold --metric recall").prose
    assert "(index 0) and counted as negative" in streamed and "would get 1.000." in streamed


def test_a_score_is_written_apart_from_the_threshold():
    text = prose(tracer.trace([1, 0, 1], scores=[0.50000012345, 0.4999987654, 0.87654321]))
    assert "scores 0.5000001, 0.499999, 0.877 " in text
