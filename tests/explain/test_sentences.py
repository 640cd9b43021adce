"""What the walkthroughs say is true, and is said only when it is."""

import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import numpy as np
import pytest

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
        assert text.isascii()
        for part in text.split("\n\n"):
            widest = 130 if "recall (TPR)" in part else 80  # a threshold's rates stay on one line
            assert max(map(len, part.split("\n"))) <= widest, part
        assert not re.search(r"(?<![\d.,/])1 (rows|misses|pairs|classes|batches|scores)\b", text)
        assert "</html>" in walkthrough.to_html()


def test_a_value_that_is_only_close_to_0_or_1_gets_more_places():
    traced = tracer.trace(counts="tp=9999,fp=1,fn=99999999,tn=0")
    assert "Precision is 0.9999. " in traced.to_html() and "Recall is 0.0001. " in traced.to_html()


@pytest.mark.parametrize(
    ("line", "said", "unsaid"),
    [
        (
            "trace --labels a,b,c,b,c --predictions a,c,b,c,b --positive a",
            "We ask only whether a row is a, so mixing up two other classes is a TN",
            "got 1 of 5",
        ),
        (
            "trace --labels a,a,c --predictions a,b,c --classes b",
            "every class counts equally",
            "for , so",
        ),
        ("trace --labels a,a,c --predictions a,b,c --classes b", "is b.", "does not count"),
        (
            f"trace --labels {'a,' * 20}b,c,d,e,f,g,h "
            f"--predictions {'a,' * 16}h,h,h,h,b,c,d,e,f,g,a",
            "for h, the model finds 0 of 1",
            "shows the problem",
        ),
        ("trace --example on-threshold --average macro", "exactly on the threshold 0.5", "above 1"),
        ("trace --example top-k --positive cat", "predicted cat, cat, rabbit", "scores 0.7"),
        (
            "trace --labels 'spam,not spam,promo,social' --scores .9,.1,.2,.6 --positive spam",
            "not spam, promo and social all count as negative",
            "class is not spam;",
        ),
        ("trace --counts tp=1,fp=2,fn=3,tn=4", "Precision 0.333, recall", "as positive:"),
        ("trace --counts tp=1,fp=2,fn=3,tn=4", "Count the events", "masks"),
        (
            "trace --example fraud --metrics balanced_accuracy --steps 0",
            "5 and 95 are both above",
            "None of",
        ),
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
            "at least 0.8. That gives 0 false positives and 2 false negatives. Several thresholds "
            "have this precision, and this is the highest. The threshold at 0.6 does better",
            "at 0.7 does",
        ),
        (
            "stream --example batches --threshold .1,.3,.5,.75,.92",
            "a result for each threshold: 0.455 at 0.1, 0.625 at 0.3, 0.571 at 0.5, 0.750 at 0.75 "
            "and 1.000 at 0.92.",
            "The result is",
        ),
        ("trace --example pets --steps none", "It was checked at the end", "step shown"),
        ("trace --example spam --steps none", "It was checked at the end", "step shown"),
        ("trace --example spam --only FN --steps 2:4", "None of them", "Index 2"),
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


REMARKS = {
    "always predicting genuine": {"fraud"},
    "is near the smaller": {"cautious"},
    "all equal accuracy": {"pets", "weighted-f1", "macro-f1", "rare-class", "missing-class"},
    "Weighted recall equals accuracy": {
        "pets",
        "weighted-f1",
        "macro-f1",
        "rare-class",
        "missing-class",
    },
    "Class imbalance hides a problem": {"rare-class"},
    "never predicted wren": {"missing-class"},
    "finch is predicted, but never": {"missing-class"},
}


@pytest.mark.parametrize(
    "example",
    ["spam", "patients", "ten-rows", "fraud", "cautious", *sorted(REMARKS["all equal accuracy"])],
)
def test_each_example_earns_its_remarks_and_no_others(example):
    text = prose(tracer.trace(example=example, steps="0:1"))
    assert {r for r in REMARKS if r in text} == {
        r for r, names in REMARKS.items() if example in names
    }
