"""The built-in course. Every number in its prose is worked again here, from the data."""

import re
from decimal import ROUND_HALF_UP, Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar

from tracer import assets
from tracer.commands import main
from tracer.commands.lessons import run_block
from tracer.lessons.lesson import Lesson

EXAMPLES = assets.folder("examples")
LESSONS = sorted(path.stem for path in (EXAMPLES / "course").glob("*.md"))


def rows(name):
    return pd.read_csv(EXAMPLES / "data" / f"{name}.csv")


def cells(actual, called):
    tn, fp, fn, tp = metrics.confusion_matrix(actual, called, labels=[False, True]).ravel()
    return tp, fp, fn, tn


def sides(name, positive):
    return rows(name).label == positive, rows(name).prediction == positive


def cut(name, positive, threshold):
    return cells(rows(name).label == positive, rows(name).score >= threshold)


def to(places, value):
    return Decimal(f"{value:.12f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)


def four_cells():
    tp, fp, fn, tn = cells(*sides("spam", "spam"))
    yield f"{tp + fp + fn + tn} messages arrive"
    yield from (f"(TP) | {tp} ", f"(FP) | {fp} ", f"(FN) | {fn} ", f"(TN) | {tn} ")
    early = cells(*(side[:5] for side in sides("spam", "spam")))
    yield f"first 5 messages, for example, the four counts must add up to {sum(early)}"


def precision_and_recall():
    tp, fp, fn, tn = counts = cells(*sides("patients", "sick"))
    yield f"{sum(counts)} patients. It comes back positive for {tp + fp} of them"
    yield f"{tp + fn} were really sick, and that the test had caught {tp} of those"
    yield f"*called* sick: {tp}/{tp + fp}, or {to(3, tp / (tp + fp))}"
    yield f"*is* sick: {tp}/{tp + fn}, or {to(3, tp / (tp + fn))}"
    yield f"the {tn} well patients"


def empty_denominators():
    tp, fp, fn, _ = counts = cells(*sides("fraud", "fraud"))
    precision, recall, *_ = metrics.precision_recall_fscore_support(
        *sides("fraud", "fraud"), average="binary", zero_division=0
    )
    yield f"{sum(counts)} payments. Although {tp + fn} of them are fraud"
    yield f"a precision of {precision:g} and a recall of {recall:g}"
    yield from (f"Recall is {tp}/{tp + fn}", f"Precision is {tp}/{tp + fp}")


def f1():
    tp, fp, fn, _ = cells(*sides("cautious", "faulty"))
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    yield f"Of {tp + fn} faulty parts she stops just {tp + fp}"
    yield f"precision is {to(2, precision)} and her recall is {to(2, recall)}"
    yield f"plain mean: {to(3, (precision + recall) / 2)}"
    score = metrics.f1_score(*sides("cautious", "faulty"))
    yield f"it is {2 * tp}/{2 * tp + fp + fn}, or {to(3, score)}"
    one, two = (metrics.fbeta_score(*sides("patients", "sick"), beta=beta) for beta in (1, 2))
    yield from ("a beta of 2", f"is {to(3, one)} there", f"raises the score to {to(3, two)}")
    yield f"nears the precision, {to(3, metrics.precision_score(*sides('patients', 'sick')))}"
    yield f"nears the recall, {to(3, metrics.recall_score(*sides('patients', 'sick')))}"


def imbalance():
    fraud, clinic = sides("fraud", "fraud"), sides("patients", "sick")
    tp, fp, fn, tn = counts = cells(*fraud)
    yield f"{metrics.accuracy_score(*fraud):.0%} accurate"
    yield f"When {tn + fp} of {sum(counts)} payments are genuine"
    yield from (f"right {tn + fp} times", f"Here it is {tp}/{tp + fn}", f"it is {tn}/{tn + fp}")
    yield f"Here it is {to(3, metrics.balanced_accuracy_score(*fraud))}"
    yield f"accuracy is lower, at {to(3, metrics.accuracy_score(*clinic))}"
    yield f"balanced accuracy is {to(3, metrics.balanced_accuracy_score(*clinic))}"
    yield f"MCC is {to(3, metrics.matthews_corrcoef(*clinic))}"


def base_rates():
    everyone, ill = 10_000, 100
    tp, fp = ill * 90 // 100, (everyone - ill) * 5 // 100
    fn, tn = ill - tp, everyone - ill - fp
    yield from ("finds 90% of", "clears 95% of", "affects 1% of")
    yield from (f"Of {everyone:,} people, {tp} are ill", f"But {fp} are well")
    yield from (f"{tp}/{tp + fp}, or {to(3, tp / (tp + fp))}", f"is {to(3, tn / (tn + fn))}")
    assert 0.9 < 90 / (90 + 5) and tn / (tn + fn) > 95 / (95 + 10)  # at a prevalence of a half
    assert tp / (tp + fp / 2) > 1.5 * ill / (ill + fp)


def is_it_real():
    def split(name):
        right = [rows(name)[model] == rows(name).label for model in ("old", "new")]
        table = metrics.confusion_matrix(*right)
        return table[0, 1], table[1, 0], to(4, mcnemar(table, exact=True).pvalue)

    filters = rows("lucky-gain")
    scores = [
        metrics.precision_recall_fscore_support(filters.label, filters[model], labels=["spam"])[:3]
        for model in ("old", "new")
    ]
    assert np.less(*scores).all()
    yield "went from {} to {}".format(*(to(3, each[2][0]) for each in scores))
    fixed, broken, p = split("lucky-gain")
    yield from (f"just {fixed} messages", f"and {broken} that", f"here it is {p}")
    yield "It fixed {} and broke {}, and p is {}".format(*split("real-gain"))
    yield "A recall of 3/4 is 0.750"


def thresholds():
    def precision(threshold):
        tp, fp, _, _ = cut("screening", "sick", threshold)
        return f"{tp}/{tp + fp}"

    def recall(threshold):
        tp, _, fn, _ = cut("logits", 1, threshold)
        return f"{tp}/{tp + fn}"

    tp, fp, fn, _ = counts = cut("screening", "sick", 0.5)
    lowest = rows("screening").query("label == 'sick'").score.min()
    yield f"{sum(counts)} patients, of whom {tp + fn} are sick"
    yield f"threshold of 0.5, it finds {tp} of them and flags {fp} who"
    yield f"thresholds 0.85 and 0.8, it rises from {precision(0.85)} to {precision(0.8)}"
    yield f"go down to {lowest}, and accept a precision of {precision(lowest)}"
    yield f"zero gives a recall of {recall(0)}. Cutting them at 0.5 by habit gives {recall(0.5)}"


def curves():
    def gaps(name, positive):
        scores, actual = rows(name).score.to_numpy(), rows(name).label == positive
        return np.subtract.outer(scores[actual], scores[~actual]), (actual, scores)

    pairs, needle = gaps("needle", 1)
    yield f"{needle[0].sum()} defect among {len(needle[0])} parts"
    yield f"ROC curve of {metrics.roc_auc_score(*needle):g}"
    yield f"beats {(pairs > 0).sum()} of the {pairs.size} sound parts"
    yield f"that is only {to(3, metrics.average_precision_score(*needle))}"
    pairs, clinic = gaps("screening", "sick")
    yield f"{pairs.size} pairs, {(pairs > 0).sum()} are ranked right and {(pairs == 0).sum()} is"
    yield f"ROC AUC is {to(3, metrics.roc_auc_score(*clinic))}"


def many_classes():
    pets, desk = rows("pets"), rows("rare-class")
    support = pets.label.value_counts()
    yield f"{len(pets)} photos: {support['cat']} cats, {support['dog']} dogs"
    yield f"{support['rabbit']} rabbits. It gets {(pets.label == pets.prediction).sum()} right"
    for kind, row in (("micro", "once"), ("macro", "values"), ("weighted", "support")):
        yield f"{row}. | {to(3, metrics.f1_score(pets.label, pets.prediction, average=kind))}"
    tp, _, fn, _ = cells(*sides("rare-class", "urgent"))
    accuracy = metrics.accuracy_score(desk.label, desk.prediction)
    yield from (f"{len(desk)} tickets", f"accuracy is {to(3, accuracy)}")
    yield f"only {tp} of its {tp + fn} urgent"
    macro = metrics.recall_score(desk.label, desk.prediction, average="macro")
    yield f"macro recall is only {to(3, macro)}"


def batches():
    actual, called = rows("batches").label == 1, rows("batches").score > 0.5
    parts = [cells(actual[at : at + 4], called[at : at + 4]) for at in range(0, len(actual), 4)]
    each = [tp / (tp + fp) for tp, fp, _, _ in parts]
    tp, fp, _, _ = cells(actual, called)
    yield "each of {} batches: {}, {} and {}".format(len(each), *(to(2, value) for value in each))
    yield f"report {np.mean(each):g}"
    yield f"raised {sum(parts[0][:2])} alarm and the second raised {sum(parts[1][:2])}"
    yield f"all the rows, precision is {tp}/{tp + fp}, or {to(3, tp / (tp + fp))}"

    photos = rows("top-k")
    hits = metrics.top_k_accuracy_score(photos.label, photos.iloc[:, 1:], k=2, normalize=False)
    yield f"k = 2 on these photos, precision is {hits:g}/{2 * len(photos)}"
    yield f"recall is {hits:g}/{len(photos)}"
    tp, fp, _, _ = cells(photos.label == "cat", photos.score_cat > 0.5)
    yield from ("a threshold of 0.5, what", f"It is {tp}/{tp + fp}")


def choosing():
    def cheapest(per_fp, per_fn):
        counts = {t: cut("screening", "sick", t) for t in [*rows("screening").score, 1]}
        return min((per_fp * fp + per_fn * fn, t) for t, (_, fp, fn, _) in counts.items())

    cost, best = cheapest(1, 5)
    tp, fp, fn, _ = counts = cut("screening", "sick", best)
    yield from ("5 times as bad", f"threshold is {best}, at a total cost of {cost}")
    yield f"it becomes {cheapest(5, 1)[1]}"
    yield f"scores of {best} or more called sick, recall is {tp}/{tp + fn}"
    yield f"precision is {tp}/{tp + fp}, on {sum(counts)} patients"


def review():
    tp, fp, fn, tn = cells(*sides("patients", "sick"))
    yield f"TP = {tp}, FP = {fp}, FN = {fn} and TN = {tn}"
    yield f"Precision is {tp}/{tp + fp}, recall is {tp}/{tp + fn}"
    yield f"is {2 * tp}/{2 * tp + fp + fn}"


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.slow
def test_every_number_in_the_prose_is_claimed_and_true(lesson):
    """A lesson's claims come from the function of its name. No digit may be left over."""
    source = Lesson(EXAMPLES / "course" / f"{lesson}.md")
    blocks = [*source._blocks(run_block)]
    values = iter([value for _, _, value in source._values(blocks)])
    text = re.sub(r"`tracer:.*?`", lambda _: next(values), source.path.read_text("utf-8"))
    prose = re.sub(r"```tracer.*?```|^\d\. |F1", "", text, flags=re.S | re.M)
    for claim in globals().get(lesson.partition("-")[2].replace("-", "_"), list)():
        prose, found = re.subn(re.escape(claim) + r"(?!\.?\d)", "", prose, count=1)
        assert found, claim
    assert not re.findall(r".{0,30}\d.{0,30}", prose)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for format in ("html", "markdown"):
        with pytest.raises(SystemExit, match=r"^0$"):
            main(["build", "-o", str(folder), "--format", format])
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("suffix", [".html", ".md"])
def test_no_link_is_broken_and_every_lesson_is_reached(suffix, course):
    reached = set()
    for lesson in LESSONS:
        text = (course / (lesson + suffix)).read_text("utf-8")
        opening = '(?:href|src)="' if suffix == ".html" else r"\]\("
        for link in re.findall(opening + '(?!data:)([^")#]+)', text):
            assert (course / link).is_file(), (lesson, link)
            reached.add(link)
    assert reached >= {lesson + suffix for lesson in LESSONS}


@pytest.mark.parametrize("lesson", ["index", "05-imbalance"])
def test_each_kind_of_page_passes_the_browser_checks(lesson, course, visit, accessible):
    accessible(visit(course / f"{lesson}.html"))


def test_every_page_runs_and_fits_a_phone(course, visit):
    for lesson in LESSONS:
        page = visit(course / f"{lesson}.html", width=320)
        assert page.evaluate("document.documentElement.scrollWidth") == 320, lesson


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_formula_sheet_is_one_page(paper, course, visit):
    pdf = visit(course / "12-formulas.html").pdf(format=paper)
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1


@pytest.mark.slow
def test_nothing_comes_before_its_lesson_and_no_flag_is_advised(course):
    taught_in = {
        "precision": "02",
        "recall": "02",
        "F1": "04",
        "specificity": "05",
        "MCC": "05",
        "PPV": "02",
        "ROC": "07",
        "macro": "08",
    }
    for lesson in LESSONS[:-1]:
        text = re.sub(r"\[[^]]*\]\([^)]*\)", "", (course / f"{lesson}.md").read_text("utf-8"))
        assert not [word for word, first in taught_in.items() if lesson < first and word in text], (
            lesson
        )
        assert not re.search(r"`-|tracer ", text), lesson
