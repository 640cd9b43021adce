"""What the walkthroughs say is true, and is said only when it is."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import numpy as np
import pytest
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def prose(walkthrough):
    return " ".join(walkthrough.to_text().replace("\n> ", "\n").split())


def walkthroughs():
    random = np.random.default_rng(1)
    for rows in (1, 2, 3, 5, 8, 13, 21, 70):
        y, p = random.integers(0, 2, (2, rows))
        convention = ["0", "1", "nan"][rows % 3]
        yield tracer.trace(y, p, metrics="all", beta=0.5, zero_division=convention)
        many = random.integers(0, 3 + rows // 4, (2, rows))
        yield tracer.trace(
            *many, average="weighted" if rows < 4 else None, beta=2, zero_division=convention
        )
        scores = random.random(rows).round(1)
        yield tracer.sweep(y, scores, costs="fp=0.5,fn=3", inclusive=rows % 2 == 0, min_precision=1)
        metric = tracer.Precision([0.3, 0.5])
        metric.update_state(y, scores, random.integers(1, 9, rows) / 4)
        yield metric.explain()


def evaluate(form):
    """A printed form by Python's own rules of arithmetic."""
    code = re.sub(r"([\d.]+)\*?", r"F('\1')", form).replace("\u00d7", "*").replace("^", "**")
    return eval(code, {"F": Fraction, "sqrt": lambda square: Fraction(float(square) ** 0.5)})


@pytest.mark.slow
def test_each_printed_substitution_gives_the_printed_value():
    checked = 0
    for walkthrough in walkthroughs():
        for line in walkthrough.to_markdown().replace("\\", "").splitlines():
            worked = re.search(r" = (.*?)(?: = \*\*(-?[\d.]+)\*?\*\*|, undefined)", line)
            for form in worked[1].split(" = ") if worked else ():
                if re.search("[A-Za-z]", form.replace("sqrt", "")):
                    continue
                checked += 1
                if worked[2] is None:
                    with pytest.raises(ZeroDivisionError):
                        evaluate(form)
                    continue
                value, printed = evaluate(form), Decimal(worked[2])
                exact = Decimal(value.numerator) / value.denominator
                assert exact.quantize(printed, ROUND_HALF_UP) == printed, line
    assert checked > 1000


@pytest.mark.slow
def test_text_fits_80_ascii_columns_and_plurals_are_right():
    for walkthrough in walkthroughs():
        text = walkthrough.to_text()
        assert text.isascii() and max(map(len, text.splitlines())) <= 80
        assert not re.search(r"(?<![\d.,/])1 (rows|misses|pairs|classes|batches|scores)\b", text)
        assert "</html>" in walkthrough.to_html()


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
    traced = tracer.trace(**options)
    [code] = re.findall(r"```python\n(.*?)```", traced.to_markdown(), re.S)
    assert re.sub(r"(?m)^(?=.)", "    ", code) in traced.to_text()
    exec(code, {})
    assert [*map(float, capsys.readouterr().out.split())] == pytest.approx(expected, nan_ok=True)


def test_a_step_has_its_title_reason_row_mask_and_counts():
    text = prose(tracer.trace([1, 0, 1, 0], [1, 1, 0, 0]))
    step = text[text.index("Classify index 0 as true positive") : text.index("Classify index 1")]
    for part in (
        "It is class 1 and the model said class 1. TP goes from 0 to 1",
        "0 1 1 TP",
        "(label==1) & (prediction==1)",
        "before TP=0 FP=0 FN=0 TN=0 after TP=1 FP=0 FN=0 TN=0",
        "precision = 1 / (1 + 0) = 1/1 = 1.000",
    ):
        assert part in step


def test_a_wrong_row_outside_the_positive_class_is_not_called_right():
    text = prose(tracer.trace(["a", "b"], ["a", "c"], positive="a"))
    assert "It is b and the model said c; neither is a." in text


def test_a_guard_names_the_empty_population():
    text = prose(tracer.trace(example="fraud"))
    assert "The guard fires: no row was called fraud, so TP + FP is 0." in text
    assert "The 0* shown is a convention" in text and "0/5 = 0.000" in text
    mcc = prose(tracer.trace([1, 1], [1, 1], metrics="mcc"))
    assert "every row really is class 1 and every row was called class 1" in mcc


def test_a_value_that_is_only_close_to_0_or_1_gets_more_places():
    traced = tracer.trace(counts="tp=9999,fp=1,fn=99999999,tn=0")
    assert "Precision is 0.9999. " in traced.to_html() and "Recall is 0.0001. " in traced.to_html()


@pytest.mark.parametrize(
    ("line", "said", "unsaid"),
    [
        (
            "trace --labels a,b,c,b,c --predictions a,c,b,c,b --positive a",
            "Asked only whether a row is a, the model got 5 of 5",
            "The model got",
        ),
        ("trace --labels a,a,c --predictions a,b,c --classes b", "votes are equal", "for , so"),
        ("trace --labels a,a,c --predictions a,b,c --classes b", "to report on is b", "no vote"),
        (
            f"trace --labels {'a,' * 20}b,c,d,e,f,g,h "
            f"--predictions {'a,' * 16}h,h,h,h,b,c,d,e,f,g,a",
            "for h the model finds 0 of 1",
            "shows it",
        ),
        ("trace --example on-threshold --average macro", "exactly on the threshold 0.5", "above 1"),
        ("trace --example top-k --positive cat", "predictions cat, cat, rabbit", "scores 0.7"),
        (
            "trace --labels 'spam,not spam,promo,social' --scores .9,.1,.2,.6 --positive spam",
            "Here not spam, promo and social count as negative",
            "said not spam;",
        ),
        ("trace --counts tp=1,fp=2,fn=3,tn=4", "Precision 0.333, recall", "as positive:"),
        ("trace --counts tp=1,fp=2,fn=3,tn=4", "Count four cells", "masks"),
        ("trace --example fraud --metrics balanced_accuracy", "5 and 95 are both above", "None of"),
        (
            "trace --counts tp=1,fp=2,fn=3,tn=4 --metrics fbeta --beta 2",
            "F-beta(2), step",
            "Precision and",
        ),
        (
            "sweep --labels 0,1,1 --scores .9,.8,.7 --min-precision 0.667",
            "2/3 (0.6667), which is below 0.667",
            "2/3 (0.667),",
        ),
        (
            "sweep --labels 1,1,1,1,0,0 --scores .9,.8,.7,.6,.3,.2 --min-recall 0.5",
            "at least 0.8. That leaves 0 false alarms and 2 misses. It is the highest of several "
            "thresholds with this precision. The one at 0.6 does better",
            "at 0.7 does",
        ),
        (
            "stream --example batches --threshold .1,.3,.5,.75,.92",
            "a result for each threshold: 0.455 at 0.1, 0.625 at 0.3, 0.571 at 0.5, 0.750 at 0.75 "
            "and 1.000 at 0.92.",
            "The result is",
        ),
        ("trace --example pets --steps none", "class: after the last row, a", "step shown"),
        ("trace --example spam --steps none", "holds: after the last row, a", "step shown"),
        ("trace --example spam --only FN --steps 2:4", "hold none of them", "Classify"),
        ("sweep --labels 1,0,1 --scores .9,.5,.1 --exclusive --min-recall 1", "= 0.800", "unreach"),
        ("stream --labels 1,0 --scores 0.4972,0.2 --metric auc", "> 0.4975", "> 0.497 "),
        ("stream --labels 1,0 --scores 2,-1 --metric auc --from-logits", "sigmoid", "label score"),
        (
            "stream --labels 1,0,1 --scores .5,.5,.5 --batch-size 1 --steps 0",
            "(indices 0 and 2, among others)",
            "0 and 2) and",
        ),
    ],
)
def test_sentences_hold_in_the_corners(line, said, unsaid, run):
    text = run(line).prose
    assert said in text and unsaid not in text


def test_only_ends_with_the_rows_and_says_how_to_go_on(run):
    labels = ",".join("01" * 60)
    text = run(f"trace --labels {labels} --predictions {'0,' * 120} --only errors").prose
    assert "97 1 0 FN 99 1 0 FN Of 120 rows, 60 are in" in text and "--steps 101:120 narr" in text


REMARKS = {
    "always saying": {"fraud"},
    "sits near the smaller": {"cautious"},
    "all equal accuracy": {"pets", "weighted-f1", "macro-f1", "rare-class", "missing-class"},
    "Weighted recall equals accuracy": {
        "pets",
        "weighted-f1",
        "macro-f1",
        "rare-class",
        "missing-class",
    },
    "hides a failing rare one": {"rare-class"},
    "never predicted wren": {"missing-class"},
    "finch is only predicted": {"missing-class"},
}


@pytest.mark.parametrize(
    "example",
    ["spam", "patients", "ten-rows", "fraud", "cautious", *sorted(REMARKS["all equal accuracy"])],
)
def test_each_example_earns_its_remarks_and_no_others(example):
    text = prose(tracer.trace(example=example))
    assert {r for r in REMARKS if r in text} == {
        r for r, names in REMARKS.items() if example in names
    }


@pytest.mark.slow
def test_remarks_on_averages_are_made_only_when_true():
    random = np.random.default_rng(4)
    inputs = [([0, 0, 1, 1], [0, 0, 0, 1]), ([0, 0, 0, 1], [0, 1, 1, 1])]
    seen = set()
    for y, p in inputs + [random.integers(0, 3, (2, 7)) for _ in range(30)]:
        text = prose(tracer.trace(y, p, average="macro", steps="none"))
        wp, wr, wf, _ = metrics.precision_recall_fscore_support(y, p, average="weighted")
        mp, mr, mf, _ = metrics.precision_recall_fscore_support(y, p, average="macro")
        outside, rival = wf < min(wp, wr) - 1e-3, abs(2 * mp * mr / (mp + mr or 1) - mf) > 1e-3
        assert ("falls outside" in text, "is not the harmonic mean" in text) == (outside, rival)
        seen.add((outside, rival))
    assert len(seen) >= 3


def test_leaving_a_class_out_puts_micro_in_place_of_accuracy():
    text = prose(tracer.trace([0, 0, 1, 1], [0, 0, 0, 2], classes="0,1"))
    assert (
        "micro avg 0.667 0.500 0.571 4" in text and "class 2 is in the data but not among" in text
    )
    assert "equal accuracy, " not in text and "equals accuracy" not in text


def test_a_guarded_class_shows_what_the_other_conventions_give():
    text = prose(tracer.trace([0, 0, 1, 1], [0, 0, 0, 2], average="macro"))
    assert "0.556* if 0/0 counted as 1 and 0.333* if 0/0 were left out" in text


def test_many_classes_stay_readable_and_json_keeps_them_all():
    labels = np.arange(3000) % 1000
    traced = tracer.trace(labels, np.where(labels == 7, 8, labels))
    text = prose(traced)
    assert len(traced.to_text().splitlines()) < 450 and len(traced.to_dict()["per_class"]) == 1000
    assert "Class 7 against the rest" in text and "The other 990 count" in text and "7 8 3" in text


def test_each_rule_for_the_threshold_names_the_row_and_the_other_result(run):
    traced = run("trace --example on-threshold").prose
    assert "(index 0) and counted as positive" in traced and "and recall would be 0.500." in traced
    streamed = run("stream --example on-threshold --metric recall").prose
    assert "(index 0) and counted as negative" in streamed and "would get 1.000." in streamed


def test_a_sweep_says_when_precision_goes_against_the_threshold():
    text = prose(tracer.sweep([1, 0, 1], [0.9, 0.6, 0.3], min_precision=1, min_recall=1))
    assert text.count("the higher threshold had the lower precision") == 1
    assert "precision goes from 2/3 (0.667) to 1/2 (0.500)" in text
    assert "unreachable. The highest precision at any threshold is 1/2" in prose(
        tracer.sweep(example="needle", min_precision=0.9)
    )


def test_the_example_of_a_fall_in_precision_can_be_seen():
    def said(*runs):
        labels = [label for label, length in runs for _ in range(length)]
        return prose(tracer.sweep(labels, -np.arange(len(labels)), steps="none"))

    start = (1, 118), (0, 1), (1, 1)
    assert "from 119/120 to 118/119, too small a fall" in said(*start)
    assert "from 120/200 (0.600) to 119/199 (0.598)" in said(*start, (0, 79), (1, 1))


def test_only_says_when_fp_and_fn_are_the_same_rows(run):
    notes = [run(f"trace --example pets --only {cells}").err for cells in ("FN", "errors")]
    assert ["both an FP and an FN" in note for note in notes] == [True, False]


def test_a_stream_teaches_top_k(run):
    text = run("stream --example top-k --top-k 2").prose
    assert "one-hot encoded" in text and "at most 1/2" in text and "recall, which is 0.833" in text


def test_a_tie_names_the_classes_that_tie():
    text = prose(tracer.trace([0, 1, 2], scores=[[0.2, 0.4, 0.4], [0, 1, 0], [0, 0, 1]]))
    assert "a tie between class 1 and class 2. Of those, class 1 has the earliest column" in text


@pytest.mark.parametrize("inclusive", [True, False])
@pytest.mark.slow
def test_a_printed_threshold_is_short_and_gives_its_own_counts(inclusive):
    random = np.random.default_rng(2)
    y, scores = random.integers(0, 2, 300), random.random(300)
    swept = tracer.sweep(y, scores, inclusive=inclusive, steps="all")
    printed = re.findall(r"Lower the threshold to (\S+)", swept.to_text())
    assert len({*printed}) == 300 and np.mean([*map(len, printed)]) < 6.5
    for text, step in zip(printed, swept.to_dict()["steps"], strict=True):
        called = scores >= float(text) if inclusive else scores > float(text)
        assert called.sum() == step["counts"]["tp"] + step["counts"]["fp"]
        assert step["threshold"] in scores


def test_a_score_is_written_apart_from_the_threshold():
    text = prose(tracer.trace([1, 0, 1], scores=[0.50000012345, 0.4999987654, 0.87654321]))
    assert "scores 0.5000001, 0.499999, 0.877 " in text
