"""Figures, doors and long pages, against a naive recount of the long inputs."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import accumulate, product
from math import comb, isnan

import pytest
from cases import LINES, MANY, SPAM, TABLES, numbers_in, output
from shown import Page, Picture, number, placed, printed, recount, text_of
from sklearn import metrics

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")
SCORED = TABLES["scored.csv"]
IS_SPAM, SCORES = [row["label"] == "spam" for row in SCORED], [row["score"] for row in SCORED]


@cache
def page(line):
    return Page(output(LINES.get(line, line), "html"))


def of_case(name):
    return pytest.mark.xdist_group(name)


def column(file, name):
    return [row[name] for row in TABLES[file]]


def axes_of(part, plot):
    """The words along the bottom, and those up the side."""
    picture = part.picture(plot)
    return tuple(" ".join(picture.texts(f".axis{s}")) for s in (":not([transform])", "[transform]"))


def boxes(part, plot, tone):
    """The middle and the height of each bar."""
    corners = [[*zip(*points)] for points in part.marks(plot, f"polygon.{tone}")]
    return [((min(xs) + max(xs)) / 2, max(ys) - min(ys)) for xs, ys in corners]


# Figures


@of_case("calibration-long")
def test_the_reliability_diagram_has_each_bin():
    bins = [
        [(s, y) for s, y in zip(SCORES, IS_SPAM) if at / MANY < s <= (at + 1) / MANY]
        for at in range(MANY)
    ]
    shown = page("calibration-long").article
    middles, heights = zip(*boxes(shown, "reliability", "size"))
    assert middles == pytest.approx([(at + 0.5) / MANY for at in range(MANY)], abs=0.001)
    sizes = [len(rows) / max(map(len, bins)) for rows in bins]
    assert [each / max(heights) for each in heights] == pytest.approx(sizes, abs=0.002)
    means = [[sum(each) / len(rows) for each in zip(*rows)] for rows in bins]
    assert [dot for [dot] in shown.marks("reliability", "circle")] == placed(map(tuple, means))
    assert axes_of(shown, "reliability") == ("mean score", "fraction positive")


def falling():
    """The rows taken, and the positives among them, as the threshold falls through the scores."""
    rows, found = Counter(SCORES), Counter(s for s, y in zip(SCORES, IS_SPAM) if y)
    order = sorted(rows, reverse=True)
    return [*zip(accumulate(rows[s] for s in order), accumulate(found[s] for s in order))]


@of_case("sweep-long")
def test_the_gains_curve_is_recall_against_the_rows_taken():
    shown, positives = page("sweep-long").article, sum(IS_SPAM)
    curve = [(0, 0), *((rows / len(SCORED), found / positives) for rows, found in falling())]
    assert shown.marks("gains", "polyline.first") == [placed(curve)]
    assert shown.marks("gains", "circle") == [placed([curve[10]])]
    assert axes_of(shown, "gains") == ("fraction of rows taken, highest score first", "recall")


@of_case("sweep-long")
def test_a_long_sweep_draws_every_threshold_on_both_curves():
    shown, positives = page("sweep-long").article, sum(IS_SPAM)
    roc = [((rows - tp) / IS_SPAM.count(False), tp / positives) for rows, tp in falling()]
    assert shown.marks("roc", "polyline.first") == [placed([(0, 0), *roc])]
    assert axes_of(shown, "roc") == ("false positive rate", "true positive rate (recall)")
    [drawn] = shown.marks("pr", "polyline.first")
    assert all(each in drawn for each in placed((tp / positives, tp / n) for n, tp in falling()))
    assert axes_of(shown, "pr") == ("recall", "precision")


def step_with(shown, plot):
    return next(step for step in reversed(shown.steps) if step.soup.select(f"figure.{plot}"))


@of_case("compare-small")
def test_the_swap_chart_marks_the_changes_that_are_as_large():
    rows = TABLES["few-scored.csv"]
    actual = [row["label"] == "spam" for row in rows]
    pairs = [(row["score"] >= 0.5, row["new"] >= 0.5) for row in rows]

    def change(pairs):
        cells = [recount(actual, each) for each in zip(*pairs)]
        old, new = (Fraction(2 * n["TP"], 2 * n["TP"] + n["FP"] + n["FN"]) for n in cells)
        return new - old

    changes = [change(each) for each in product(*({pair, pair[::-1]} for pair in pairs))]
    far = sum(abs(each) >= abs(change(pairs)) for each in changes) / len(changes)
    step = step_with(page("compare-small"), "swaps")
    tails, middle = (boxes(step, "swaps", tone) for tone in ("tail", "bar"))
    assert min(abs(x - 0.5) for x, _ in tails) > max(abs(x - 0.5) for x, _ in middle)
    assert sum(h for _, h in tails) / sum(h for _, h in tails + middle) == printed(far)
    [[(line, _), _]] = step.marks("swaps", "polyline.chance")
    assert line == pytest.approx(max(x for x, _ in tails), abs=0.02)
    assert "at least as large" in step.picture("swaps").legend()["tail"]


@of_case("compare-long")
def test_the_coin_chart_marks_the_splits_that_are_as_uneven():
    right = Counter(
        tuple((row[model] >= 0.5) == y for model in ("score", "new"))
        for row, y in zip(SCORED, IS_SPAM)
    )
    broken, fixed = right[True, False], right[False, True]
    step = step_with(page("compare-long"), "tosses:not(.swaps)")
    bars = sorted(
        (*box, tone) for tone in ("tail", "bar") for box in boxes(step, "tosses:not(.swaps)", tone)
    )
    lowest = (broken + fixed - len(bars) + 1) // 2
    tallest = max(height for _, height, _ in bars)
    for heads, (_, height, tone) in enumerate(bars, lowest):
        assert (tone == "bar") == (broken < heads < fixed)
        chance = comb(broken + fixed, heads) / comb(broken + fixed, (broken + fixed) // 2)
        assert height / tallest == pytest.approx(chance, abs=0.01)


# Tables and sentences


@of_case("given-small")
def test_the_totals_beside_worked_counts_are_their_sums():
    """TP is 9 and recall 3/4, so FN is 3. Precision is 0.6, so FP is 6. The total is 40."""
    whole = [[9, 3, 12], [6, 22, 28], [15, 25, 40]]
    for step in page("given-small").titled("^Find|^The facts"):
        rows = step.soup.select_one("table.matrix").select("tr")[1:]
        shown = [[numbers_in(text_of(cell)) for cell in row.select("td")] for row in rows]
        for cells, counts in zip(shown, whole, strict=True):
            assert all(cell in ([], [str(n)]) for cell, n in zip(cells, counts, strict=True))
    assert all(map(all, shown))


def sets_of(file):
    """Each row's actual and predicted members."""
    if file == "sets.csv":
        return [
            [{*row[side].split("|")} for side in ("label", "prediction")] for row in TABLES[file]
        ]
    from seqeval.metrics.sequence_labeling import get_entities

    sides = [column(file, side) for side in ("label", "prediction")]
    starts = range(0, len(sides[0]), 6)
    return [[{*get_entities(tags[at : at + 6])} for tags in sides] for at in starts]


def counted(rows):
    cells = [(len(a & p), len(p - a), len(a - p)) for a, p in rows]
    return dict(zip(("TP", "FP", "FN"), map(sum, zip(*cells))))


def cells_named(text):
    """Each count that follows its cell's name, as in TP 3, TP=3 and FP by 2."""
    found = re.findall(r"\b(TP|FP|FN)(?:=| | grew by | grows by | by )(\d+)", text)
    return {cell: int(count) for cell, count in found}


@pytest.mark.parametrize(
    ("name", "file"),
    [
        pytest.param(name, file, marks=of_case(name))
        for name, file in (("multilabel-long", "sets.csv"), ("entities-long", "tags.csv"))
    ],
)
def test_sentences_about_sets_give_each_cell_its_own_count(name, file):
    rows, shown, last = sets_of(file), page(name), -1
    assert cells_named(shown.answer.text) == counted(rows)
    assert cells_named(shown.titled("^Micro average")[0].lead) == counted(rows)
    opening = shown.steps[0].lead
    assert re.search("only predicted is an FP.*only actual is an FN", opening) or file == "tags.csv"
    for step in shown.titled(r"^(Index|Sentence) \d"):
        at = int(number(step.title))
        skipped = re.search(r"TP grew by [^.]*", step.lead)
        assert bool(skipped) == (at > last + 1)
        if skipped:
            assert cells_named(skipped[0]) == counted(rows[last + 1 : at])
        own = {cell: n for cell, n in counted([rows[at]]).items() if n}
        assert cells_named(step.lead.replace(skipped[0] if skipped else "\0", "")) == own
        reasons = {"TP": "in both sets", "FP": "only predicted", "FN": "missed"}
        assert all(f"{reasons[cell]}, so {cell}" in step.lead for cell in own)
        last = at
    so_far = re.findall(r"So far: (.*)", output(f"{LINES[name]} --steps 0:3", "text"))
    assert [*map(cells_named, so_far)] == [counted(rows[:end]) for end in (1, 2, 3)]


def f1_of_classes():
    sides = [column("classes.csv", side) for side in ("label", "prediction")]
    report = metrics.classification_report(*sides, output_dict=True)
    return {name: report[name]["f1-score"] for name in {*sides[0]}}


def f1_of_members(file):
    rows, found = sets_of(file), {}
    kind_of = (lambda member: member) if file == "sets.csv" else (lambda member: member[0])
    for name in {kind_of(member) for actual, _ in rows for member in actual}:
        n = counted([[{m for m in side if kind_of(m) == name} for side in row] for row in rows])
        found[name] = 2 * n["TP"] / (2 * n["TP"] + n["FP"] + n["FN"])
    return found


def of_sites(metric):
    """A site with one class has no area, and is not ranked."""
    found = {}
    for site in {*column("scored.csv", "site")}:
        rows = [(y, s) for row, y, s in zip(SCORED, IS_SPAM, SCORES) if row["site"] == site]
        actual, scores = zip(*rows)
        found[site] = metric(actual, scores)
    return {site: value for site, value in found.items() if not isnan(value)}


def areas_of_classes():
    labels = column("class-scores.csv", "label")
    return {
        str(at): metrics.roc_auc_score(
            [y == at for y in labels], column("class-scores.csv", f"p{at}")
        )
        for at in range(MANY)
    }


def precisions_of_rankings():
    rankings = re.findall(r"\b[RN]{5}\b", LINES["rankings-long"])
    return {
        str(at): metrics.average_precision_score([each == "R" for each in ranking], range(5, 0, -1))
        for at, ranking in enumerate(rankings, 1)
    }


WEAKEST = {
    "classes-long": ("F1", f1_of_classes),
    "multilabel-long": ("F1", lambda: f1_of_members("sets.csv")),
    "entities-long": ("F1", lambda: f1_of_members("tags.csv")),
    "binary-long": ("F1", lambda: of_sites(lambda y, s: metrics.f1_score(y, [n > 0.5 for n in s]))),
    "sweep-long": ("ROC AUC", lambda: of_sites(metrics.roc_auc_score)),
    "class-sweeps-long": ("ROC AUC", areas_of_classes),
    "rankings-long": ("average precision", precisions_of_rankings),
}


@pytest.mark.parametrize("name", [pytest.param(name, marks=of_case(name)) for name in WEAKEST])
def test_the_ten_lowest_are_the_lowest(name):
    heading, recounted = WEAKEST[name]
    values, lengths = recounted(), []
    for table in page(name).article.soup.select("table:has(thead)"):
        head = [*map(text_of, table.select("thead th"))]
        if heading not in head or head[0] == "index":
            continue
        rows = [[*map(text_of, row.select("td"))] for row in table.select("tr:has(td)")]
        shown = {row[0]: number(row[head.index(heading)]) for row in rows if row[0] in values}
        if len(shown) < 10:
            continue
        assert shown == {each: printed(values[each]) for each in shown}
        if len(shown) == 10:
            assert [*shown.values()] == [*map(printed, sorted(values.values())[:10])]
        lengths.append(len(shown))
    assert {*lengths} == {10, len(values)}


def test_every_one_of_many_groups_has_its_bar():
    values = of_sites(lambda y, s: metrics.recall_score(y, [n > 0.5 for n in s]))
    shown = page(f"trace {SPAM} --by site --metrics recall --interval 0.9").article
    named, drawn = set(), {}
    for picture in map(Picture, shown.soup.select("figure.groups > svg")):
        (zero, _), (one, _) = picture.marks("polyline")[0].points
        names = {mark.points[0][1]: mark.text for mark in picture.marks("text.start")}
        named |= {*names.values()}
        for [(x, y)] in (spot.points for spot in picture.marks("circle")):
            drawn[names[min(above for above in names if above > y)]] = (x - zero) / (one - zero)
    assert named == {*column("scored.csv", "site")}
    spammed = {row["site"] for row in SCORED if row["label"] == "spam"}
    assert drawn == pytest.approx({site: values[site] for site in spammed}, abs=0.0005)


# Doors


def rows_behind_cells(shown):
    """For each cell of the answer's matrix, the indices that pressing it lists."""

    def indices(cell):
        door = cell.select_one("a.door")
        if door is None:
            return []
        panel = shown.behind(door)
        if panel.soup.table:
            return [int(row["index"].replace(",", "")) for row in panel.table("index")]
        return [*map(int, re.findall(r"\d+", panel.soup.dd.text))]

    rows = shown.answer.soup.select_one("table.matrix").select("tr")[1:]
    return [[*map(indices, row.select("td"))] for row in rows]


def _two(file, first, second):
    rows = TABLES[file]
    return [*zip(map(first, rows), map(second, rows))]


def _wrong(model):
    return lambda row: (row[model] >= 0.5) != (row["label"] == "spam")


def _ham(row):
    return row["label"] == "ham"


# Each row's place in the matrix: down, and then across.
PLACES = {
    "binary-long": _two("scored.csv", _ham, lambda row: row["prediction"] == "ham"),
    "errors-long": _two("scored.csv", _ham, lambda row: row["score"] < 0.3),
    "compare-long": _two("scored.csv", _wrong("score"), _wrong("new")),
    f"sweep {SPAM} --min-recall 0.9": _two("scored.csv", _ham, lambda row: row["score"] < 0.23434),
    "compare-classes-long": _two(
        "classes.csv",
        lambda row: row["prediction"] != row["label"],
        lambda row: row["new"] != row["label"],
    ),
    "classes-small": [(0, 0), (1, 2), (2, 0), (2, 2), (1, 1)],
}


@pytest.mark.parametrize("name", [pytest.param(name, marks=of_case(name)) for name in PLACES])
def test_a_cell_opens_on_its_own_rows(name):
    for down, cells in enumerate(rows_behind_cells(page(name))):
        for across, listed in enumerate(cells):
            inside = {at for at, place in enumerate(PLACES[name]) if place == (down, across)}
            assert {*listed} <= inside and len({*listed}) >= min(len(inside), 20), (down, across)


@pytest.mark.parametrize("classes", ["oak,ash,elm", "elm,oak,ash", "oak,elm"])
def test_a_cell_opens_on_the_classes_that_head_its_row_and_column(classes):
    shown = page(f"trace few-classes.csv --classes {classes}")
    pairs = [(row["label"], row["prediction"]) for row in TABLES["few-classes.csv"]]
    down, across = shown.answer.axes()
    assert down != sorted(down)
    assert rows_behind_cells(shown) == [
        [[at for at, pair in enumerate(pairs) if pair == (a, p)] for p in across] for a in down
    ]


def panels_of_cells(shown):
    return [*map(shown.behind, shown.answer.soup.select("a[href^='#at-cell']"))]


def test_a_streams_cell_opens_on_what_each_batch_added():
    """The top two of each batch are predicted positive."""
    actual = [[1, 0, 1, 0, 0], [1, 1, 0, 1, 1], [0, 0, 1, 0, 0]]
    metric = tracer.Recall(top_k=2)
    for labels in actual:
        metric.update_state(labels, [0.9, 0.8, 0.3, 0.2, 0.1])
    batches = [recount(labels, [1, 1, 0, 0, 0]) for labels in actual]
    panels = panels_of_cells(Page(metric.explain()))
    for cell, panel in zip(("TP", "FN", "FP", "TN"), panels, strict=True):
        added = [counts[cell] for counts in batches]
        lines = [tuple(map(int, line.values())) for line in panel.table("adds", f"{cell} so far")]
        assert lines == [*zip(range(len(actual)), added, accumulate(added))]


@pytest.mark.parametrize("entities", [False, True])
def test_a_weighted_count_of_sets_opens_on_each_rows_own_weight(entities):
    actual, said = ["a", "b", "a", "c", "b"], ["a", "c", "b", "c", "b"]
    weights = [0.5, 2, 1.25, 3, 7]
    sides = ([[f"B-{each}" if entities else each] for each in side] for side in (actual, said))
    made = tracer.trace(*sides, entities=entities, multilabel=not entities, sample_weight=weights)
    for cell, panel in zip(("TP", "FP", "FN"), panels_of_cells(Page(made)), strict=True):
        own = {at: w for at, w in enumerate(weights) if (actual[at] == said[at]) == (cell == "TP")}
        assert {int(row["index"]): number(row["weight"]) for row in panel.table(cell)} == own
        assert f"{cell} is {sum(own.values()):g}," in panel.text


@pytest.mark.parametrize(
    ("line", "counts"),
    [
        ("compare --counts both=5,first=2,second=7,neither=1", [5, 2, 7, 1]),
        ("trace --counts tp=5,fn=2,fp=7,tn=1", [5, 2, 7, 1]),
        ("trace --matrix '5,1,4;2,7,8;6,3,9' --classes a,b,c", [5, 1, 4, 2, 7, 8, 6, 3, 9]),
    ],
)
def test_a_given_cell_opens_on_its_own_count(line, counts):
    said = [re.search(r"This cell is (\d+)", each.text)[1] for each in panels_of_cells(page(line))]
    assert [*map(int, said)] == counts
