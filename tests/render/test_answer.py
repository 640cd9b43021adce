"""A page opens with its answer, and each number leads to its working."""

import re
from pathlib import Path

import numpy as np
import pytest
from shown import Page, number, printed, text_of
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def rows(size, classes=2):
    """Labels, two models' predictions, and scores."""
    random = np.random.default_rng(size)
    y = random.integers(0, classes, size)
    old, new = np.where(random.random((2, size)) < 0.8, y, random.integers(0, classes, (2, size)))
    return y, old, new, random.normal(y, 1).round(3)


def tiles(walkthrough):
    found = Page(walkthrough).answer.soup.select(".tiles li")
    return {
        text_of(li.span): [text_of(part) for part in li.select("strong, small")] for li in found
    }


@pytest.fixture
def page_of(run, visit, tmp_path):
    def page_of(given, **settings):
        path = tmp_path / "page.html"
        given.save(path) if hasattr(given, "save") else run(given, "-o", path)
        return visit(path, **settings)

    return page_of


def test_the_answer_has_each_value_with_its_fraction_and_the_counts():
    y, old, new, scores = rows(200)
    tn, fp, fn, tp = metrics.confusion_matrix(y, old).ravel()
    traced = tracer.trace(y, old)
    assert tiles(traced)["precision"][1] == f"{tp}/{tp + fp}"
    assert number(tiles(traced)["F1"][0]) == printed(metrics.f1_score(y, old))
    answer = Page(traced).answer
    assert answer.counts() == {"TP": tp, "FP": fp, "FN": fn, "TN": tn}
    assert [*tiles(tracer.trace(y, old, metrics="npv,mcc"))] == ["NPV", "MCC"]
    area = tiles(tracer.sweep(y, scores))["ROC AUC"][0]
    assert number(area) == printed(metrics.roc_auc_score(y, scores))
    first = next(iter(tiles(tracer.compare(y, old, new)).values()))
    assert first[1] == f"{sum(y == old)}/200 to {sum(y == new)}/200"
    y, old, *_ = rows(200, 4)
    macro = tiles(tracer.trace(y, old))["macro F1"][0]
    assert number(macro) == printed(metrics.f1_score(y, old, average="macro"))


def test_markdown_opens_with_the_answer_and_a_terminal_gives_it_when_asked(run):
    opening = run("trace --example spam --format markdown").out.split("\n## ")[1]
    assert opening.startswith("Answer") and "0.750" in opening and "3/4" in opening
    alone = run("trace --example spam --sections answer").prose
    assert "precision 0.750 3/4" in alone and "Index" not in alone


def test_the_convention_is_named_only_beside_a_star():
    answers = (
        Page(tracer.trace(example=name)).soup.select_one(".answer") for name in ("spam", "fraud")
    )
    assert ["convention" in answer.text for answer in answers] == [False, True]
    assert "convention" not in tracer.trace(counts="tp=1,fp=2,fn=3,tn=4").to_text()


def test_every_example_opens_on_its_values(run, page_of):
    listing = run("examples").out.split("tracer ")[1:]
    lines = [
        f"{part.split()[0]} --example {name}"
        for part in listing
        for name in re.findall(r"(?m)^  (\S+)", part)
    ]
    assert len(lines) > 20
    page = page_of(lines[0])
    for line in lines:
        page.set_viewport_size({"width": 1280, "height": 900})
        path = Path(f"{line.split()[-1]}.html").resolve()
        run(line, "-o", path)
        page.goto(path.as_uri())
        for width, height, parts in (1280, 720, ".title, [data-go=next], "), (360, 640, ""):
            page.set_viewport_size({"width": width, "height": height})
            ends = page.locator(parts + ".tiles strong").evaluate_all(
                "all => all.map(e => e.getBoundingClientRect().bottom)"
            )
            assert ends and max(ends) <= height, line


def test_a_value_leads_to_its_step_and_back_returns(page_of):
    page = page_of("trace --example spam")
    page.get_by_role("button", name="Next", exact=True).click()
    page.get_by_label("Answer").get_by_text("0.429").focus()
    page.keyboard.press("Enter")
    assert "Recall is 0.429" in page.inner_text(".status")
    page.go_back()
    assert page.inner_text(".counter").startswith("step 2 of")
    assert page.evaluate("document.activeElement.textContent") == "0.429"


def test_a_value_that_is_not_worked_shows_its_formula_and_a_cell_its_rows(page_of):
    page = page_of(tracer.trace([1, 0, 1, 1, 0], [1, 1, 0, 0, 0]))
    page.get_by_label("Answer").get_by_text("0.400").last.click()
    assert "TP + TN" in page.inner_text("dialog") and "1 + 1 + 2 + 1" in page.inner_text("dialog")
    page.go_back()
    assert not page.is_visible("dialog")
    page.click(".answer .fn a")
    assert page.inner_text("dialog dd") == "2, 3"
    page.keyboard.press("Escape")
    page.wait_for_function("!location.hash.includes('show')")


def test_without_scripts_every_door_leads_somewhere(page_of):
    page = page_of("trace --example spam", java_script_enabled=False)
    assert page.is_visible("article") and "0.750" in page.inner_text(".answer")
    page.click(".answer .fp a")
    assert "The false positives" in page.inner_text(".behind:target")


@pytest.mark.parametrize(
    "line",
    [
        "trace --example pets",
        "trace --example rare-disease",
        "trace --example folds --interval 0.9",
        "sweep --example screening --min-recall 0.9",
        "sweep --example search",
        "sweep --example top-k --average macro",
        "stream --example batches",
        "compare --example real-gain",
        "trace --example spam --brief",
        "trace --example pets --simple",
    ],
)
def test_every_door_has_one_place_behind_it(line, run):
    html = run(line, "--format", "html").out
    doors, places = (
        set(re.findall(r'href="#(at-[^"]+)"', html)),
        re.findall(r' id="(at-[^"]+)"', html),
    )
    assert doors and all(places.count(door) == 1 for door in doors)


@pytest.mark.parametrize(
    "line",
    [
        "trace --example spam",
        "trace --example pets",
        "sweep --example screening",
        "compare --example real-gain",
    ],
)
def test_simple_has_no_code_mask_invariant_or_idle_guard(line, run):
    text, page = run(line, "--simple").prose, Page(run(line, "--simple", "--format", "html").out)
    shown = text + page.article.text + " ".join(f"{s.title} {s.lead} {s.text}" for s in page.steps)
    assert not re.search(r"invariant|mask|def |==\d|import |so we can divide", shown)
    assert "prefix invariant" in run(line).prose


def test_simple_keeps_a_guard_that_fires(run):
    steps = Page(run("trace --example fraud --simple --format html").out).steps
    assert any("no row is predicted fraud" in step.lead.lower() for step in steps)


@pytest.mark.parametrize("size", [569, 5000])
def test_a_long_input_fits_a_terminal(size):
    y, old, new, scores = rows(size)
    for found in (
        tracer.trace(y, old),
        tracer.trace(y, scores=scores, threshold=0.5),
        tracer.sweep(y, scores),
        tracer.compare(y, old, new),
    ):
        assert len(found.to_text().splitlines()) <= 80
    ten = tracer.trace(*rows(size, 10)[:2])
    assert len(ten.to_text().splitlines()) <= 100 and "equal accuracy" not in ten.to_text()
    assert "Index 2 is" in tracer.trace(y, old, steps="0:5").to_text()


def test_the_table_of_a_long_trace_has_the_running_counts():
    y, old, *_ = rows(300)
    lines = re.findall(
        r"(?m)^ +(\d+) +\d +\d +[TF][PN] +(\d+) +(\d+) +(\d+) +(\d+)$",
        tracer.trace(y, old, only="errors").to_text(),
    )
    assert [int(line[0]) for line in lines] == np.flatnonzero(y != old).tolist()
    for at, *counts in np.array(lines, int):
        tn, fp, fn, tp = metrics.confusion_matrix(y[: at + 1], old[: at + 1], labels=[0, 1]).ravel()
        assert counts == [tp, fp, fn, tn]


def test_brief_keeps_what_was_asked_for(run):
    swept = run("sweep --example screening --costs fp=1,fn=5 --brief").prose
    assert "0.35 0.625 1.000 total cost 3" in swept
    assert "fixed 11 rows and broke 1 row" in run("compare --example real-gain --brief").prose


def test_classes_keep_the_order_given(run, data):
    line = "trace --matrix '5,1,0;2,7,1;0,3,9' --classes low,medium,high"
    for step in Page(run(line, "--format", "html").out).steps:
        assert not step.soup.select(".square") or step.axes() == [["low", "medium", "high"]] * 2
    assert data(line)["classes"] == ["low", "medium", "high"]
    quiz = run(line.replace("trace", "quiz"), "--format", "markdown").prose
    assert "low | medium | high" in quiz


def test_an_empty_section_says_why(run):
    assert "it needs --by" in run("trace --example spam --sections groups").err


def test_the_player_leads_to_every_row_that_was_asked_for(page_of):
    y, old, new, _ = rows(3000)
    for found, count in (
        (tracer.trace(y, old, only="errors"), sum(y != old)),
        (tracer.compare(y, old, new), sum(old != new)),
    ):
        page = page_of(found)
        page.locator(".player").get_by_text(
            re.compile(f"See all {count}|See the changed rows")
        ).click()
        assert page.locator("tr:visible").count() > count


def test_on_a_phone_next_shows_the_title_and_no_value_is_hidden(page_of):
    page = page_of("trace --example folds --interval 0.95", width=360)
    page.set_viewport_size({"width": 360, "height": 640})
    for _ in range(3):
        page.locator(".stage > :last-child").scroll_into_view_if_needed()
        page.click("[data-go=next]")
        assert page.locator(".title").bounding_box()["y"] >= 0
    page.click(".whole > summary")
    assert page.locator("article .cards td").evaluate_all(
        "all => all.length && all.every(e => e.getBoundingClientRect().right <= 360)"
    )


def test_a_number_never_breaks(page_of):
    page = page_of("trace --rates sensitivity=0.95,specificity=98%,prevalence=40/100000", width=360)
    page.click(".whole > summary")
    broken = """() => [...document.querySelectorAll(".count span")].filter(e => {
        const range = new Range();
        range.selectNodeContents(e);
        return new Set([...range.getClientRects()].map(box => Math.round(box.top))).size > 1;
    }).map(e => e.textContent)"""
    assert "979,608" in page.inner_text("article") and page.evaluate(broken) == []


def test_paper_has_every_group_with_its_bar(page_of):
    y, old, *_ = rows(5000)
    page = page_of(tracer.trace(y, old, by=np.arange(5000) % 25, interval=0.95, metrics="recall"))
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    bars, ticks = (
        page.locator(f"article {part}:visible")
        for part in (".groups .marks polygon", ".groups .marks circle")
    )
    assert (
        bars.count() >= 25
        and bars.first.bounding_box()["width"] > ticks.first.bounding_box()["width"]
    )


def test_what_if_keeps_an_edit_and_shows_that_rows_are_off(page_of):
    page = page_of("trace --example spam")
    page.get_by_role("button", name="Predict all positive").click()
    edited = set(page.url.partition("#")[2].split("&"))
    page.get_by_text("Skip to the results").click()
    assert edited <= set(page.url.partition("#")[2].split("&"))
    page.get_by_label("Prevalence").press("End")
    dead = page.locator(".what-if button:disabled")
    assert (
        dead.count()
        and dead.first.evaluate("e => getComputedStyle(e).textDecorationLine") == "line-through"
    )


def answer_text(walkthrough):
    return text_of(Page(walkthrough).soup.select_one("[aria-label=Answer]"))


def test_the_answer_gives_the_mean_and_the_range_of_groups_and_names_the_weakest():
    # Recall is 2/2 in a, 1/2 in b and 1/4 in c. Group d has no positive row.
    y, said, by = [1] * 8 + [0], [1, 1, 1, 0, 1, 0, 0, 0, 0], [*"aabbccccd"]
    text = answer_text(tracer.trace(y[:8], said[:8], by=by[:8], metrics="recall"))
    assert "mean recall is 0.583" in text
    assert "lowest recall is 0.250, in group c. The highest is 1.000." in text

    text = answer_text(tracer.trace(y, said, by=by, metrics="fnr"))
    assert "cannot rank group d" in text
    assert "highest miss rate is 0.750, in group c. The lowest is 0.000." in text


def test_an_average_opens_the_chart_of_its_own_metric():
    page = Page(tracer.trace(example="pets")).soup
    assert not page.select("[data-works~=macro_f1]")
    opened = str(page.select_one("#at-macro_f1"))
    assert "F1 of each class" in opened and "recision of each class" not in opened


def test_entities_say_how_many_sentences_are_wrong():
    actual = [["B-PER", "O"], ["O", "B-LOC"], ["O", "O"], ["B-PER", "B-LOC"]]
    said = [["B-PER", "O"], ["O", "O"], ["O", "O"], ["B-LOC", "B-PER"]]
    walkthrough = tracer.trace(actual, said, entities=True)
    for text in (answer_text(walkthrough), " ".join(walkthrough.to_text().split())):
        assert "There is an error in 2 of 4 sentences." in text


@pytest.mark.parametrize(
    "counts",
    [
        "--counts tp=1310,fp=207,fn=95,tn=26300 --classes Hepatocellularcarcinoma,benign_nodule",
        "--matrix 50,1,2,1;0,4,1,1;2,2,7000,1;1,1,1,1 --classes Hepatocellularcarcinoma,b,c,d",
    ],
)
def test_long_class_names_leave_every_count_whole_and_in_view_on_a_phone(page_of, counts):
    page = page_of(f"trace {counts}", width=360)
    assert page.eval_on_selector(".answer .scroll", "box => box.scrollWidth <= box.clientWidth")
    lines = "all => all.map(count => count.getClientRects().length)"
    assert {*page.eval_on_selector_all(".answer .matrix .door", lines)} == {1}
