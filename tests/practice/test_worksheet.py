import html
import io
import re
from collections import Counter
from fractions import Fraction
from itertools import islice, pairwise
from pathlib import Path
from xml.etree import ElementTree

import pypdf
import pytest
from sklearn import metrics

from tracer.practice import generator, worksheet
from tracer.practice.topics import TOPICS

pytestmark = pytest.mark.filterwarnings("ignore")


def from_rates(variant, metric):
    found, cleared, ill = (int(rate[:-1]) / 100 for rate in variant["rates"].values())
    tp, tn = 10_000 * ill * found, 10_000 * (1 - ill) * cleared
    fn, fp = 10_000 * ill - tp, 10_000 * (1 - ill) - tn
    cells = {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    return (cells | {"precision": tp / (tp + fp), "npv": tn / (tn + fn)})[metric]


def expected(variant, question):
    if "rates" in variant:
        return from_rates(variant, question["metric"])
    y, positive = variant["labels"], variant["positive"]
    if question["metric"] == "roc_auc":
        return metrics.roc_auc_score([label == positive for label in y], variant["scores"])
    p = variant.get("predictions") or [positive if s >= 0.5 else "other" for s in variant["scores"]]
    if positive:
        y, p = ([name == positive for name in side] for side in (y, p))
        cells = Counter(zip(y, p))
        counts = {"tp": cells[1, 1], "fp": cells[0, 1], "fn": cells[1, 0], "tn": cells[0, 0]}
        if question["metric"] in counts:
            return counts[question["metric"]]
    score = getattr(metrics, f"{question['metric']}_score")
    return score(y, p, average=question.get("average", "binary"), zero_division=0)


@pytest.mark.parametrize("topic", TOPICS)
def test_every_key_agrees_with_scikit_learn(topic, data):
    count = 25
    variants = data(f"worksheet --topic {topic} --variants {count} --seed 7")["variants"]
    assert len(variants) == count
    for variant in variants:
        for question in (each for each in variant["questions"] if each["metric"]):
            right = expected(variant, question)
            assert question["answer"]["value"] == pytest.approx(right, abs=1e-9)
            assert all(abs(mistake["value"] - right) > 0.02 for mistake in question["mistakes"])


@pytest.mark.slow
@pytest.mark.parametrize("topic", [*TOPICS][:5])
def test_a_thousand_variants_have_different_counts(topic):
    variants = list(islice(generator.variants(topic, 7), 1000))
    tables = {
        tuple(sorted((label == v.positive, said == v.positive) if v.positive else (label, said)
                     for label, said in zip(v.labels, v.predictions)))
        for v in variants
    }  # fmt: skip
    assert len(tables) == 1000 and {len(v.labels) for v in variants} == set(range(14, 25))


@pytest.mark.parametrize(("topic", "listed"), [("binary", [7, 7, 4]), ("thresholds", [7, 7, 0, 3])])
def test_no_wrong_formula_had_to_be_left_off_a_sheet(topic, listed):
    for sheet in worksheet.worksheet(topic, 40, 3, 1).sheets:
        assert [len(q.wrongs) for q in sheet.questions if not q.is_count] == listed


def test_more_variants_leave_the_earlier_ones_alone(data):
    few, more = (data(f"worksheet --variants {n} --seed 9")["variants"] for n in (3, 12))
    assert few == more[:3] != data("worksheet --variants 3 --seed 8")["variants"]


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_the_students_copy_has_no_answers(format, run, data):
    run(f"worksheet --variants 2 --seed 7 -o week3 --format {format}")
    keys, sheets = (path.read_text("utf-8") for path in sorted(Path("week3").iterdir()))
    for text in (keys, sheets):
        assert "variant 2" in text and "seed 7" in text and "generator version 1" in text
    for question in data("worksheet --seed 7")["variants"][0]["questions"][4:]:
        assert (
            question["answer"]["fraction"] in keys and question["answer"]["fraction"] not in sheets
        )


@pytest.mark.parametrize("topic", TOPICS)
def test_each_sheet_prints_on_one_page(topic, run, visit, tmp_path):
    run(f"worksheet --topic {topic} --variants 11 -o out")
    for name, word in (("sheets.html", "Name"), ("keys.html", "Key")):
        page = visit(tmp_path / "out" / name)
        for paper in ("A4", "Letter"):
            pages = pypdf.PdfReader(io.BytesIO(page.pdf(format=paper))).pages
            assert len(pages) == 11 and all(word in each.extract_text() for each in pages)


def test_sheets_and_keys_are_accessible(run, visit, accessible, tmp_path):
    run("worksheet --variants 2 -o out")
    for name in ("sheets.html", "keys.html"):
        accessible(visit(tmp_path / "out" / name))


@pytest.mark.parametrize("topic", TOPICS)
def test_moodle_takes_the_right_answer_first_and_each_mistake_after(topic, run, data):
    """The paths are those that qformat_xml::import_numerical reads."""
    line = f"worksheet --topic {topic} --variants 3"
    bank = ElementTree.fromstring(run(f"{line} --format moodle").out)
    variants = data(line)["variants"]
    questions = bank.findall("question[@type='numerical']")
    assert bank.tag == "quiz" and bank[0].findtext("category/text").startswith("$course$/top/")
    assert len(questions) == sum(bool(q["metric"]) for v in variants for q in v["questions"])
    for question in questions:
        variant = variants[int(re.search(r"variant (\d+)", question.findtext("name/text"))[1]) - 1]
        text = html.unescape(question.findtext("questiontext[@format='html']/text"))
        [asked] = [q for q in variant["questions"] if q["prompt"] in text]
        assert variant["story"] in text and "<table" in text
        right, *wrong, other = question.findall("answer")
        assert [a.get("fraction") for a in (right, *wrong, other)] == ["100"] + ["0"] * (
            len(wrong) + 1
        )
        assert float(right.findtext("text")) == pytest.approx(expected(variant, asked), abs=1e-9)
        assert other.findtext("text") == "*" and all(a.findtext("feedback/text") for a in wrong)
        assert all(
            any(abs(float(a.findtext("text")) - mistake["value"]) < 0.0101 for a in wrong)
            for mistake in asked["mistakes"]
        )
        values = sorted(Fraction(a.findtext("text")) for a in (right, *wrong))
        tolerance = Fraction(right.findtext("tolerance"))
        assert all(b - a > 2 * tolerance for a, b in pairwise(values))


@pytest.mark.parametrize(
    "line", ["--variants 1001", "--variants 0", "--seed x", "--generator 2", "--topic no"]
)
def test_bad_settings_write_nothing(line, refused):
    assert line.split()[0] in refused(f"worksheet {line} -o out") and not Path("out").exists()
