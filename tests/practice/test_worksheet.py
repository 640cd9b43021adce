import hashlib
import html
import io
import json
import re
import zipfile
from collections import Counter
from fractions import Fraction
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree

import pypdf
import pytest
from shown import solved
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
    if "given" in variant:
        return solved(variant["given"])[question["metric"]]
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
@pytest.mark.slow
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
@pytest.mark.slow
def test_no_wrong_formula_had_to_be_left_off_a_sheet(topic, listed):
    for sheet in worksheet.worksheet(topic, 40, 3, 1).sheets:
        assert [len(q.wrongs) for q in sheet.questions if not q.is_count] == listed


def test_more_variants_leave_the_earlier_ones_alone(data):
    few, more = (data(f"worksheet --variants {n} --seed 9")["variants"] for n in (3, 12))
    assert few == more[:3] != data("worksheet --variants 3 --seed 8")["variants"]


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_the_students_copy_has_no_answers(format, run, data):
    run(f"worksheet --variants 2 --seed 7 -o week3 --format {format}")
    keys, sheets = (path.read_text("utf-8") for path in sorted(Path("week3").glob("[ks]*")))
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
@pytest.mark.slow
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
        assert float(right.findtext("text")) == pytest.approx(expected(variant, asked), abs=5.1e-5)
        assert other.findtext("text") == "*" and all(a.findtext("feedback/text") for a in wrong)
        assert len(right.findtext("text")) <= 6 and "border:1px" in text
        ranges = [
            (Fraction(a.findtext("text")), Fraction(a.findtext("tolerance")))
            for a in (right, *wrong)
        ]

        def first_match(value, ranges=ranges):
            typed = Fraction(f"{value + 1e-12:.2f}")
            return next(
                at for at, (centre, room) in enumerate(ranges) if abs(typed - centre) <= room
            )

        assert first_match(expected(variant, asked)) == 0
        top, _, bottom = (asked["answer"]["fraction"] or "").partition("/")
        tops = {int(top), Fraction(int(top), int(bottom) or 1).numerator} if bottom else set()
        for mistake in asked["mistakes"]:  # Moodle reads 3/4 as 3
            if any(abs(mistake["value"] - top) <= 0.005 for top in tops - {0}):
                assert all(abs(mistake["value"] - centre) > room for centre, room in ranges[1:])
            else:
                assert first_match(mistake["value"])


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.slow
def test_a_cloze_question_holds_a_whole_variant(topic, run, data):
    line = f"worksheet --topic {topic} --variants 3"
    bank = ElementTree.fromstring(run(f"{line} --format moodle-cloze").out)
    for question, variant in zip(
        bank.findall("question[@type='cloze']"), data(line)["variants"], strict=True
    ):
        text = question.findtext("questiontext/text")
        gaps = re.findall(r"\{1:NUMERICAL:=([\d.]+):[\d.]+#Right\.((?:~%0%[^~}]+)*)\}", text)
        asked = [each for each in variant["questions"] if each["metric"]]
        assert text.count("{") == len(asked) and text.count("<table") == 1
        assert [float(value) for value, _ in gaps] == pytest.approx(
            [expected(variant, each) for each in asked], abs=5.1e-5
        )
        assert all(bool(wrong) == bool(each["mistakes"]) for (_, wrong), each in zip(gaps, asked))


def test_canvas_is_given_only_the_right_answer(run, data):
    line = "worksheet --topic guards --variants 3"
    assert (
        run(f"{line} --format qti -o out").status == run(f"{line} --format qti -o out").status == 0
    )
    package, variants = zipfile.ZipFile("out/qti.zip"), data(line)["variants"]
    files = ElementTree.fromstring(package.read("imsmanifest.xml")).findall(".//{*}file")
    questions, settings = (ElementTree.fromstring(package.read(file.get("href"))) for file in files)
    groups = questions.findall("{*}assessment/{*}section/{*}section")
    assert len(groups) == 7 == int(settings.findtext("{*}points_possible"))
    for group in groups:
        for item, variant in zip(group.findall("{*}item"), variants, strict=True):
            [low], [high] = (item.findall(f".//{{*}}{end}") for end in ("vargte", "varlte"))
            middle = (float(low.text) + float(high.text)) / 2
            assert middle == pytest.approx(expected(variant, {"metric": group.get("title")}))


def test_ask_changes_the_questions_and_leaves_the_data(data, refused):
    usual, asked = (
        data(f"worksheet --seed 7 {more}")["variants"][0]
        for more in ("", "--ask NPV,sensitivity,kappa")
    )
    assert usual["labels"] == asked["labels"] and usual["predictions"] == asked["predictions"]
    assert [q["metric"] for q in asked["questions"]][4:] == ["npv", "recall", "kappa"]
    kappa = metrics.cohen_kappa_score(asked["labels"], asked["predictions"])
    assert asked["questions"][-1]["answer"]["value"] == pytest.approx(kappa)
    [variant] = data("worksheet --topic averages --ask f1,weighted_recall")["variants"]
    for question in variant["questions"]:
        assert question["answer"]["value"] == pytest.approx(expected(variant, question))
    assert len(variant["questions"]) == 4
    assert "--topic thresholds" in refused("worksheet --ask roc_auc")
    assert "--topic averages" in refused("worksheet --ask macro_f1")


@pytest.mark.slow
def test_the_screening_seeds_are_pinned(data):
    variants = data("worksheet --topic screening --seed 7 --variants 200")["variants"]
    drawn = [[variant[key] for key in ("story", "rates", "population")] for variant in variants]
    assert hashlib.sha256(json.dumps(drawn).encode()).hexdigest()[:16] == "dbe95142ba6ba3b1"


@pytest.mark.slow
def test_a_key_gives_two_places_too(run, data):
    run("worksheet --variants 5 --format markdown -o out")
    keys = Path("out/keys.md").read_text("utf-8")
    for variant in data("worksheet --variants 5")["variants"]:
        for question in variant["questions"][4:]:
            assert f"or {expected(variant, question) + 1e-12:.2f} to two places" in keys


def test_a_guards_sheet_leaves_room_for_the_working(run, visit, tmp_path):
    run("worksheet --topic guards --variants 22 -o out")
    page = visit(tmp_path / "out" / "sheets.html", width=673)  # A4, less its margins
    page.emulate_media(media="print")
    heights = page.locator(".space").evaluate_all("all => all.map(each => each.offsetHeight)")
    assert min(heights) * 25.4 / 96 >= 15


@pytest.mark.parametrize(
    "line", ["--variants 1001", "--variants 0", "--seed x", "--generator 2", "--topic no"]
)
def test_bad_settings_write_nothing(line, refused):
    assert line.split()[0] in refused(f"worksheet {line} -o out") and not Path("out").exists()
