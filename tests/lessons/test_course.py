"""The built-in course, as a student reads it and as a teacher presents it."""

import re

import pytest
from slideshow import CORE

from tracer import assets

INDEX = (assets.folder("examples") / "course" / "index.md").read_text("utf-8")
LESSONS = ["index", *re.findall(r"\]\((.*?)\.md\)", INDEX)]  # in the order that they are taught
# One worker takes them all, and builds the course once.
pytestmark = pytest.mark.xdist_group("course")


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
    page = visit(course / "index.html", width=320)
    for lesson in LESSONS:
        page.goto((course / f"{lesson}.html").as_uri())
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
        "guard": "03",
        "F1": "04",
        "baseline": "05",
        "prevalence": "05",
        "threshold": "06",
        "AUC": "07",
        "specificity": "05",
        "MCC": "05",
        "PPV": "02",
        "ROC": "07",
        "macro": "08",
    }
    also_taught = ("macro", "23")

    def before(number):
        order = [lesson[:3] for lesson in LESSONS]
        return order[1 : order.index(f"{number}-")]

    for lesson in LESSONS:
        text = re.sub(r"\[[^]]*\]\([^)]*\)", "", (course / f"{lesson}.md").read_text("utf-8"))
        assert not [
            word
            for word, first in taught_in.items()
            if lesson[:3] in before(first) and word in text and (word, lesson[:2]) != also_taught
        ], lesson
        assert not re.search(r"`-|tracer (?!exercise|verify)", text), lesson


def values(what_if):
    return what_if.locator(".followed strong").all_inner_texts()


# Each of a lesson's own What ifs in turn: what its question says to do, and what must then show.
TRIALS = {
    "01-four-cells": [("Swap the positive class", ["0.643"])],
    "02-precision-and-recall": [
        ("true negatives", ["0.720", "0.900"]),
        ("Predict all positive", ["0.200", "1.000"]),
    ],
    "03-empty-denominators": [(("FP", "1"), ["0.000", "0.000"])],
    "04-f1": [
        ("true negatives", ["0.720", "0.900", "0.800", "0.800"]),
        (("Beta", "5"), ["0.720", "0.900", "0.800", "0.891"]),
    ],
    "05-imbalance": [("Predict all negative", ["0.000", "0.800", "0.500"])],
    # PPV is 0.9 / (0.9 + 0.05), and NPV 0.95 / (0.95 + 0.1).
    "05a-base-rates": [(("Prevalence", "50%"), ["0.947", "0.905"])],
    # Precision, recall, FPR, F1 and accuracy. At 0.85 the counts are 1, 1, 4 and 6.
    "06-thresholds": [(("Threshold", "0.85"), ["0.500", "0.200", "0.143", "0.286", "0.583"])],
    # The same, and the cost. At 0.95 the counts are 1, 0, 4 and 7.
    "10-choosing": [(("Threshold", "0.95"), ["1.000", "0.200", "0.000", "0.333", "0.667", "4"])],
    # The squared errors are 0.01, 0.04, 0.16 and 1.
    "15-calibration": [(("Probability", "1"), ["0.303", "infinite*"])],
}


SLIDE_TO = """(slider, text) => {
    for (let at = +slider.min; at <= slider.max && slider.ariaValueText !== text; at++) {
        slider.value = at;
        slider.dispatchEvent(new Event("input"));
    }
}"""


@pytest.mark.parametrize("lesson", TRIALS)
def test_trying_each_prediction_in_order_gives_its_answer(lesson, course, visit):
    benches = visit(course / f"{lesson}.html").locator(".trial .what-if").all()
    for bench, (action, expected) in zip(benches, TRIALS[lesson], strict=True):
        if isinstance(action, str):
            bench.get_by_role("button", name=action).click()
        elif action[1].endswith("%") or action[0] in ("Threshold", "Probability"):
            bench.get_by_role("slider", name=action[0]).evaluate(SLIDE_TO, action[1])
        else:
            bench.get_by_label(action[0]).first.fill(action[1])
        assert values(bench) == expected


@pytest.mark.parametrize(
    ("lesson", "pictures"),
    [
        ("04-f1", ["harmonic", "harmonic"]),
        ("06-thresholds", ["scores"]),
        ("07-curves", ["roc"]),
        ("08-many-classes", ["averages"]),
        ("15-calibration", ["penalties"]),
    ],
)
def test_a_what_if_draws_what_its_question_asks_about(lesson, pictures, course, visit):
    benches = visit(course / f"{lesson}.html").locator(".trial .what-if").all()
    for bench, name in zip(benches, pictures, strict=True):
        assert bench.locator(f"[data-figure={name}]").is_visible()


def test_a_page_leaves_a_pictures_labels_at_the_size_that_was_drawn(course, visit):
    labels = visit(course / "05-imbalance.html").locator("[data-figure=tree] text")
    sizes = labels.evaluate_all(
        """(all) => all.map((each) => [parseFloat(getComputedStyle(each).fontSize),
            +each.closest("[font-size]").getAttribute("font-size")])"""
    )
    assert sizes and all(shown == pytest.approx(drawn) for shown, drawn in sizes)


def test_the_lesson_on_thresholds_draws_no_curve(course):
    assert not re.search(
        r'data-figure="(roc|pr)"', (course / "06-thresholds.html").read_text("utf-8")
    )


def test_the_roc_lessons_step_passes_one_of_its_ten_negatives(course, visit):
    bench = visit(course / "07-curves.html").locator(".trial .what-if")
    _, recall, fpr, *_ = values(bench)
    bench.get_by_role("slider", name="Threshold").press("ArrowLeft")
    assert values(bench)[1] == recall
    assert float(values(bench)[2]) - float(fpr) == pytest.approx(1 / 10, abs=0.001)


def test_many_right_cats_move_the_macro_average_least(course, visit):
    bench = visit(course / "08-many-classes.html").locator(".trial .what-if")

    def shown():
        lines = (text.split() for text in bench.locator("[data-average]").all_inner_texts())
        return {name: float(value) for name, value, *_ in lines}

    before = shown()
    bench.get_by_label("actual cat, predicted cat").fill("500")
    moved = {name: abs(value - before[name]) for name, value in shown().items()}
    assert min(("macro", "weighted", "micro"), key=moved.get) == "macro"


@pytest.mark.parametrize("lesson", LESSONS[1:])
def test_each_control_that_a_question_names_is_there_and_its_answer_is_right(lesson, course, visit):
    page = visit(course / f"{lesson}.html")
    for trial in page.locator(".trial").all():
        for control in trial.locator("> p strong").all_inner_texts():
            assert trial.locator(".what-if").get_by_text(control).first.is_visible(), control
    for question in page.locator(".asked").all():
        for box in question.locator("[data-right] input").all():
            box.check()
        question.get_by_role("button", name="Check").click()
        assert question.locator(".marking span").inner_text() == "That is right."


def test_the_front_page_lists_each_lesson_once_and_marks_the_finished(course, visit):
    page = visit(course / "index.html")
    assert page.locator(".contents li").count() == len(LESSONS) - 1
    page.get_by_role("link", name="Precision and recall").click()
    for question in page.locator(".asked").all():
        for box in question.locator("[data-right] input").all():
            box.check()
        question.get_by_role("button", name="Check").click()
    assert "Empty denominators" in page.locator("[rel=next]").inner_text()
    page.locator(".home a").click()
    assert page.locator("a:has(.finished)").all_inner_texts()[0].startswith("Precision and recall")
    assert page.locator(".finished").count() == 1


SMALLEST = """() => Math.min(...[...document.body.querySelectorAll("*")]
    .filter((each) => each.checkVisibility() && !each.closest("math, svg"))
    .filter((each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .map((each) => parseFloat(getComputedStyle(each).fontSize) * each.currentCSSZoom)
    .map((size) => +size.toFixed(2)))"""
# A picture's type is given in its own units, so it is measured as it is scaled on the screen.
STILL_TYPE = """(all) => all.filter((each) => each.checkVisibility())
    .map((each) => each.getAttribute("font-size") * each.getScreenCTM().a)"""


@pytest.mark.parametrize("lesson", [*CORE, "18-glossary"])
def test_page_down_alone_presents_a_lesson_in_large_type(lesson, course, visit):
    page = visit(course / f"{lesson}.html")
    page.set_viewport_size({"width": 1280, "height": 720})
    prose = page.locator(".lesson > p, .lesson > .scroll td, .why").all_text_contents()
    page.get_by_role("button", name="Present the lesson").click()
    seen = ""
    for _ in range(80):
        seen += page.locator("main").inner_text()
        assert page.evaluate(SMALLEST) >= 16, page.url
        stills = page.locator(".still .plot > svg").evaluate_all(STILL_TYPE)
        assert all(size >= 16 for size in stills), page.url
        if len({*page.locator(".slide-bar output").inner_text().split(" / ")}) == 1:
            break
        page.keyboard.press("PageDown")
    else:
        pytest.fail(f"It stalls at {page.url}")
    page.keyboard.press("PageDown")  # the last slide may be a question, with an answer to come
    seen += page.locator("main").inner_text()
    letters = re.compile("[^A-Za-z]")
    assert not [text for text in prose if letters.sub("", text)[:20] not in letters.sub("", seen)]


UNDER_SAVE = """(all) => all.flatMap((save) => {
    const a = save.getBoundingClientRect(), b = save.parentElement.querySelector("svg")
        .getBoundingClientRect();
    return a.bottom > b.top + 1 ? [save.parentElement.dataset.figure] : [];
})"""


@pytest.mark.parametrize("width", [360, 1280])
def test_the_save_control_covers_no_part_of_a_still_picture(width, course, visit):
    controls = visit(course / "02-precision-and-recall.html", width=width).locator(".still .save")
    assert controls.count() == 4 and controls.evaluate_all(UNDER_SAVE) == []


def test_a_lesson_shows_no_word_or_number_that_it_does_not_explain(course, visit):
    first, second, typed = (
        visit(course / f"{name}.html").locator("main")
        for name in ("01-four-cells", "02-precision-and-recall", "05-imbalance")
    )
    assert "Prevalence is the fraction" in first.locator(".what-if").inner_text()
    assert "This model has accuracy 0.643" in first.locator("[data-figure=dots]").inner_text()
    assert "accuracy" not in second.locator("[data-figure=dots]").inner_text()
    assert typed.locator(".case .caption").text_content() == "One more model"


@pytest.mark.parametrize("width", [360, 1280])
def test_the_save_control_leaves_the_corner_of_a_quizs_matrix_clear(width, course, visit):
    corner = visit(course / "08-many-classes.html", width=width).locator(".case :has(> .save)")
    words = corner.get_by_text("actual").first.evaluate(
        """(label) => {
        const range = document.createRange();
        range.selectNode(document.createTreeWalker(label, NodeFilter.SHOW_TEXT).nextNode());
        return range.getBoundingClientRect().left;
    }"""
    )
    save = corner.locator(".save").bounding_box()
    assert save["x"] + save["width"] <= words
