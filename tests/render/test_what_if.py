"""What if, in Chromium. The script must write what Python writes, digit for digit."""

import random
import shlex

import pytest

import tracer
from tracer.count.cells import Counts
from tracer.explain.working import quotient, shown
from tracer.measure.results import measure
from tracer.options.table import parse

CELLS = ("TP", "FP", "FN", "TN")
_TYPE_EACH = """(tables) => tables.map((table) => {
    const every = (selector) => [...document.querySelectorAll(`.what-if ${selector}`)];
    const fields = every("[type=number]");
    for (const [name, count] of Object.entries(table)) {
        const field = fields.find((each) => each.ariaLabel === name);
        field.value = count;
        field.dispatchEvent(new Event("input"));
    }
    const fractions = every(".followed .math:last-child .quotient");
    return [every(".value strong"), fractions].map((all) => all.map((each) => each.textContent));
})"""


@pytest.fixture
def opened(run, visit, tmp_path):
    def opened(line, *more, **settings):
        assert run(line, *more, "-o", "page.html").status == 0
        page = visit(tmp_path / "page.html", **settings)
        return page, page.get_by_role("region", name="What if")

    return opened


def counts(region):
    return [region.get_by_role("spinbutton", name=cell).input_value() for cell in CELLS]


def values(region):
    lines = region.locator(".followed li").all()
    return {
        line.locator(".of").last.inner_text(): " ".join(line.locator(".value").inner_text().split())
        for line in lines
    }


def tables(seed, size):
    dice = random.Random(seed)
    kinds = (0, 2, 10, 1000, 10**15)
    for _ in range(size):
        table = [dice.randint(0, dice.choice(kinds)) for _ in CELLS]
        if dice.random() < 0.2:  # a tie in the fourth place
            table[0] = dice.randrange(1, 2000, 2)
            table[1] = 2000 - table[0]
        yield Counts(*table)


def test_every_formula_has_its_numbers_in(opened):
    _, region = opened("trace --example patients --metrics all --beta 2 --costs fp=1,fn=5")
    assert "?" not in region.locator("[data-symbol]").all_text_contents()
    ratio = region.locator(".followed li", has_text="LR+").locator(".math").last
    assert ratio.locator("[data-symbol]").all_text_contents() == ["(18/20)", "(7/80)"]


@pytest.mark.parametrize(("convention", "size"), [("0", 1400), ("1", 300), ("nan", 300)])
def test_every_metric_agrees_with_python(convention, size, opened):
    settings = {"beta": "0.3", "costs": "tp=-1,fp=2.5,fn=100", "zero_division": convention}
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in settings.items()]
    page, _ = opened("trace --counts tp=1,fp=1,fn=1,tn=1 --metrics all", *flags)
    options, tried = parse(settings), [*tables(convention, size)]
    metrics = sorted(options.available.values(), key=lambda metric: metric.key == "fbeta")
    typed = [dict(zip(CELLS, map(str, table))) for table in tried]
    page.evaluate("history.replaceState = () => {}")
    for table, (texts, fractions) in zip(tried, page.evaluate(_TYPE_EACH, typed), strict=True):
        results = [measure(metric, table, options.zero_division) for metric in metrics]
        assert texts == [*map(shown, results)], table
        for metric, result, fraction in zip(metrics, results, fractions):
            assert (
                fraction == f"= {quotient(result)}"
                or not (quotient(result) and len(result.forms) > 2)
                or metric.fallbacks
            ), table


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("convention", ["0", "nan"])
def test_the_averages_agree_with_python(convention, opened):
    page, _ = opened("trace --example pets --zero-division", convention)
    dice, names = random.Random(1), ["cat", "dog", "rabbit"]
    grids = [
        [[dice.choice((0, 0, 1, 7, 10**12)) for _ in names] for _ in names] for _ in range(150)
    ]
    grids = [grid for grid in grids if any(map(any, grid))]
    typed = [
        {
            f"actual {a}, predicted {b}": str(n)
            for a, row in zip(names, grid)
            for b, n in zip(names, row)
        }
        for grid in grids
    ]
    for grid, (texts, _) in zip(grids, page.evaluate(_TYPE_EACH, typed)):
        averages = tracer.trace(
            matrix=grid, zero_division=convention, average="macro"
        )._kind.analysis.averages
        assert texts[-9:] == [
            shown(each) for kind in averages.values() for each in kind.values()
        ], grid


def test_an_experiment_marks_what_moved_and_what_did_not(opened):
    page, region = opened("trace --example patients")
    walkthrough = page.locator("article").inner_text()
    region.get_by_role("button", name="true negatives").click()
    assert counts(region) == ["18", "7", "2", "10073"]
    assert values(region)["precision"] == "0.720 did not change"
    assert values(region)["accuracy"] == "0.999 rose from 0.910"
    region.get_by_role("button", name="Predict all negative").click()
    assert "o row is predicted sick" in region.inner_text()
    region.get_by_role("button", name="Swap").click()
    assert (
        counts(region) == ["10080", "20", "0", "0"]
        and "every row" not in region.locator(".followed").inner_text()
    )
    assert page.locator("article").inner_text() == walkthrough
    region.get_by_role("button", name="Reset").click()
    assert counts(region) == ["18", "7", "2", "73"] and "counts" not in page.url


def test_the_address_keeps_the_edit_and_the_command_gives_it(opened, data):
    page, region = opened("trace --example spam")
    page.get_by_role("button", name="Next").click()
    region.get_by_role("button", name="Index 1, predicted ham").press("Enter")
    region.get_by_role("slider", name="Beta").fill("2")
    page.reload()
    assert (
        counts(region) == ["4", "1", "3", "6"]
        and "step 2 of" in page.locator(".status").inner_text()
    )
    assert region.locator(".tp .tokens i").all_inner_texts() == ["1", "2", "5", "10"]
    found = data(region.locator("code").inner_text().removeprefix("tracer "))
    assert [*found["counts"].values()] == [4, 1, 3, 6] and found["rows"] == len(
        found["steps"]
    ) == 14
    assert found["metrics"]["fbeta"]["fraction"] == "20/33" and values(region)["F-beta"].startswith(
        "0.606"
    )


def test_the_prevalence_slides_with_sensitivity_and_specificity_fixed(opened):
    _, region = opened("trace --example patients")
    region.get_by_role("slider", name="Prevalence").fill("4")
    tp, fp, fn, tn = map(int, counts(region))
    assert (100 * (tp + fn), 20 * tp, 80 * tn) == (
        tp + fp + fn + tn,
        18 * (tp + fn),
        73 * (fp + tn),
    )


def test_a_count_that_cannot_be_read_changes_nothing(opened):
    _, region = opened("trace --counts tp=8,fp=10,fn=12")
    assert values(region)["accuracy"] == "unknown"
    region.get_by_role("spinbutton", name="TP").fill("-3")
    assert (
        "0 or more" in region.get_by_role("alert").inner_text()
        and values(region)["recall"] == "0.400"
    )
    region.get_by_role("spinbutton", name="TN").fill("70")
    assert values(region)["accuracy"] == "0.780 was unknown"


def test_the_threshold_stops_at_every_score_whatever_is_narrated(opened):
    page, region = opened("sweep --example screening --steps none")
    box = region.locator(".scores .axes")
    box.click(position={"x": 0.59 * box.bounding_box()["width"], "y": 40})
    assert region.get_by_role("slider").get_attribute("aria-valuetext") == "0.6"
    assert (
        counts(region) == ["4", "2", "1", "5"] and values(region)["F1"] == "0.727 fell from 0.769"
    )
    assert "drag" not in page.locator(".player").inner_text().lower()


@pytest.mark.parametrize(
    "line", ["trace --example ten-rows", "trace --example pets", "sweep --example logits"]
)
def test_each_kind_is_accessible_after_an_edit(line, opened, accessible):
    page, region = opened(line, "--sections", "what-if")
    region.locator("input:not([readonly])").first.press("ArrowUp")
    accessible(page)


def test_names_stay_text(opened):
    name = "<img src=x> {at} $(x) 'q'"
    _, region = opened("trace --labels", f'"{name}",b', "--predictions", "b,b", "--positive", name)
    region.get_by_role("spinbutton", name="TN").fill("9")
    assert region.locator("img").count() == 0 and name in region.locator(".rows").inner_text()
    assert shlex.split(region.locator("code").inner_text())[-1] == name


def test_text_has_the_experiments_only_when_asked(run):
    assert "experiment" not in run("trace --example patients").out
    assert (
        "20 80 0 0 0.200 1.000 0.333 0.200"
        in run("trace --example patients --sections what-if").prose
    )


def test_a_six_row_page_is_small():
    assert len(tracer.trace([1, 0, 1, 0, 1, 1], [1, 1, 0, 0, 1, 1]).to_html().encode()) < 250_000
