"""The course's Python: it runs, prints what it says, is enough for its exercise, and fits."""

import re
from collections import Counter

import numpy as np
import pytest
from slideshow import presenting, presses

import tracer
from tests.lessons.claims.coding import OF_KERAS, accumulated, for_keras
from tests.lessons.claims.data import EXAMPLES

TEXTS = {path.stem: path.read_text("utf-8") for path in sorted(EXAMPLES.glob("course/*.md"))}
CODE = re.compile(r"^(```|~~~)python\n(.*?)^\1$", re.S | re.M)
PATH = {
    "20-counting-loop": "counts",
    "21-boolean-masks": "counts",
    "22-guards": "binary_metrics",
    "23-three-averages": "classification_metrics",
    "24-auc-by-sorting": "average_precision",
    "25-metric-class": "Precision",
}
WITH_KERAS = [pytest.mark.slow, pytest.mark.xdist_group("keras")]


@pytest.mark.filterwarnings("ignore:invalid value")  # the lesson on guards divides 0 by 0
@pytest.mark.parametrize(
    "lesson",
    [
        pytest.param(name, marks=WITH_KERAS if "from keras" in text else ())
        for name, text in TEXTS.items()
        if CODE.search(text)
    ],
)
def test_each_block_prints_what_its_comments_or_its_questions_answer_say(lesson, capsys):
    text, names = TEXTS[lesson], {}
    if "from keras" in text:
        pytest.importorskip("keras", reason="Keras is optional: install the keras extra")
    for block in CODE.finditer(text):
        exec(block[2], names)
        said = re.findall(r"# prints: (.*)", block[2])
        if block[1] == "~~~" and "print(" in block[2]:
            said = re.findall(r"\[x\] `(.*)`", text[block.end() :])[:1]
        assert capsys.readouterr().out.splitlines() == said, block[2]


@pytest.mark.slow
@pytest.mark.xdist_group("keras")
def test_keras_does_what_the_lesson_on_batches_says():
    keras = pytest.importorskip("keras", reason="Keras is optional: install the keras extra")

    def result(metric, actual, scores, **options):
        made = getattr(keras.metrics, metric)(**options)
        for batch in zip(np.array_split(actual, 2), np.array_split(scores, 2)):
            made.update_state(*batch)
        return np.array(made.result())

    for _, name, metric, options in OF_KERAS:
        expected = accumulated(name, metric, **options)
        assert result(metric, *for_keras(name), **options) == pytest.approx(expected), name
    both = result("Precision", *for_keras("batches"), thresholds=[0.3, 0.75])
    assert both == pytest.approx([accumulated("batches", "Precision", t) for t in (0.3, 0.75)])
    assert result("AUC", *for_keras("logits"), from_logits=True) == pytest.approx(1)
    assert result("Precision", np.eye(3), np.eye(3), top_k=2) == 0.5
    assert keras.metrics.AUC().num_thresholds == 200


def test_the_interviews_code_is_right():
    names = {}
    exec(CODE.search(TEXTS["11-review"])[2], names)
    assert tracer.verify(names["precision"])


@pytest.mark.parametrize("lesson", PATH)
def test_a_lesson_ends_in_its_exercise_and_its_pictures_have_its_codes_data(lesson):
    text = TEXTS[lesson]
    assert text.endswith(f"```tracer\nexercise {PATH[lesson]}\n```\n")
    drawn = {*re.findall(r"--(?:labels|predictions|scores) (\S+)", text)}
    typed = {each.replace(" ", "") for each in re.findall(r"= (?:np.array\()?\[(.*)\]", text)}
    assert len(drawn) == 2 and (typed == drawn or lesson == "25-metric-class")


def test_only_the_marked_option_makes_the_mask():
    arrays = {"y": np.array([1, 0, 1, 0]), "p": np.array([1, 1, 0, 0])}
    options = re.findall(r"\[(.)\] `(.*y == 1.*)`", TEXTS["21-boolean-masks"])
    assert [mark for mark, _ in options] == [" ", " ", "x"]
    for _, wrong in options[:2]:
        with pytest.raises(ValueError, match="ambiguous"):
            eval(wrong, arrays)
    assert eval(options[2][1], arrays).tolist() == [True, False, False, False]


# Two lessons teach another way than the model solution's. These are as they describe it.
def counts(labels, predictions):
    actual, predicted = np.asarray(labels) == 1, np.asarray(predictions) == 1
    masks = actual & predicted, ~actual & predicted, actual & ~predicted, ~actual & ~predicted
    return tuple(int(mask.sum()) for mask in masks)


def roc_auc(y_true, scores):
    rows, lower, pairs = Counter(zip(y_true, scores)), 0, 0
    for s in sorted(set(scores)):
        pos, neg = rows[1, s], rows[0, s]
        pairs += pos * lower + pos * neg / 2
        lower += neg
    return pairs / (sum(y_true) * lower)


@pytest.mark.slow
@pytest.mark.parametrize("function", [counts, roc_auc])
def test_the_way_that_is_taught_passes_the_exercise(function):
    assert tracer.verify(function)


@pytest.mark.parametrize("lesson", [name for name, text in TEXTS.items() if CODE.search(text)])
def test_code_fits_a_phone_and_a_slide(lesson, run, visit, tmp_path):
    run("build -o out", EXAMPLES / "course" / f"{lesson}.md")
    path = tmp_path / "out" / f"{lesson}.html"
    listings = visit(path, width=360).locator("pre:not(.scroll)")
    assert listings.evaluate_all("(all) => all.every((e) => e.scrollWidth <= e.clientWidth)")
    found = presses(presenting(visit, path))
    assert [(press.address, press.overflowing) for press in found if press.overflowing] == []
    for _, code in CODE.findall(TEXTS[lesson]):
        assert any(" ".join(code.split()) in press.text for press in found), code
