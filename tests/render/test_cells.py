"""What a pressed cell shows, and how its dialog behaves."""

import csv
import io
import json
import re

import numpy as np
import pytest
from bs4 import BeautifulSoup
from cases import CASES, SPAM, TABLES, output

import tracer
from tracer import limits

pytestmark = pytest.mark.filterwarnings("ignore")
SCORED = TABLES["scored.csv"]


def words(element):
    return " ".join(element.get_text().split())


def cells(html):
    """For each count in the answer, its text and the panel that it opens."""
    soup = BeautifulSoup(html, "lxml")
    doors = soup.select(".answer a[href^='#at-cell']")
    return [(words(door), soup.find(id=door["href"][1:])) for door in doors]


def lines_of(panel):
    head, *rows = ([*map(words, row.select("th, td"))] for row in panel.select("tr"))
    return [dict(zip(head, row)) for row in rows]


def wrong_often(size):
    return np.random.default_rng(size).integers(0, 2, (3, size))


@pytest.mark.parametrize(
    "line",
    [
        *(CASES[name].long for name in ("given", "multilabel", "entities", "counts", "stream")),
        *(CASES[name].small for name in ("given", "errors", "classes", "sweep", "compare")),
        f"trace {SPAM} --weight-column cost",
        f"sweep {SPAM} --weight-column cost",
        f"stream {SPAM} --weight-column cost",
        f"stream {SPAM} --top-k 2",
        f"compare {SPAM} --model score --model new --weight-column cost",
        "compare --counts both=5,first=2,second=7,neither=1",
        "trace --matrix '5,1,4;2,7,8;6,3,9'",
        "trace --matrix '5,1,4;2,7,8;6,3,9' --classes a,b,c --positive b",
    ],
)
def test_a_count_opens_on_that_same_count(line):
    found = cells(output(f"{line} --sections answer", "html"))
    assert len(found) >= 3
    for count, panel in found:
        assert count in re.findall(r"\d+(?:[,.]\d+)*", panel.get_text(" ")), words(panel)


@pytest.mark.parametrize("inclusive", [True, False])
@pytest.mark.parametrize("near", [(0.41835, 0.41801), (0.418351, 0.417612), (0.417651, 0.417649)])
def test_a_sweeps_scores_are_on_the_right_side_of_the_threshold_as_printed(near, inclusive):
    scores = [*np.linspace(0.51, 0.9, 30), *near, *np.linspace(0.1, 0.31, 30)]
    html = tracer.sweep([1] * 31 + [0] * 31, scores, inclusive=inclusive).to_html()
    threshold = float(re.search(r"Threshold: ([\d.]+)", html)[1])
    for is_positive, (_, panel) in zip((True, False), cells(html), strict=True):
        printed = [float(line["score"]) for line in lines_of(panel)]
        passing = {score >= threshold if inclusive else score > threshold for score in printed}
        assert len(printed) == 31 and passing == {is_positive}


def test_a_streams_cell_lists_its_rows():
    _, (_, missed), *_ = cells(output(CASES["stream"].long, "html"))
    expected = [at for at, r in enumerate(SCORED) if r["label"] == "spam" and r["score"] <= 0.5]
    assert [int(line["index"]) for line in lines_of(missed)] == expected


def test_a_broken_row_has_both_predictions():
    found = tracer.compare(["a", "b", "c"], ["a", "b", "a"], ["a", "c", "c"])
    _, (_, broken), _ = cells(found.to_html())
    assert [[*line.values()] for line in lines_of(broken)] == [["1", "b", "b", "c"]]


def test_a_count_of_sets_lists_its_members():
    found = tracer.trace([{"a", "b"}, {"c"}, {"a"}], [{"a"}, {"c", "b"}, {"b", "c"}])
    _, (_, extra), (_, missed) = cells(found.to_html())
    assert lines_of(extra) == [{"index": "1", "FP": "b"}, {"index": "2", "FP": "b and c"}]
    assert lines_of(missed) == [{"index": "0", "FN": "b"}, {"index": "2", "FN": "a"}]


def test_a_long_cell_leads_to_the_whole_list_only_if_the_page_has_it():
    y, old, new = wrong_often(600)
    traced = tracer.trace(y, scores=old * 0.5 + 0.25, only="errors")
    for found in (traced, tracer.compare(y, old, new)):
        leads = [bool(panel.select("a[href='#at-rows']")) for _, panel in cells(found.to_html())]
        assert leads == [False, True, True, False]


LONG = "the National Institute of Standards and Technology of America"


@pytest.mark.parametrize(
    ("sentence", "actual", "predicted"),
    [
        ("a b c d e f g h", "B B B B B B B O", "B B B B B B O B"),
        (LONG, "B I I I I I I I I", "B I I I I I I I O"),
        ("Paris or Paris", "B O O", "O O B"),
    ],
)
def test_a_wrong_sentence_never_reads_the_same_in_both_columns(sentence, actual, predicted, run):
    tags = (re.sub("([BI])", r"\1-X", each).split() for each in (actual, predicted))
    lines = map(",".join, zip(sentence.split(), *tags))
    ran = run(
        "trace - --entities --only errors --format html",
        stdin="\n".join(["token,label,prediction", *lines]),
    )
    [line] = lines_of(BeautifulSoup(ran.out, "lxml").select_one("article table"))
    assert line["actual"] != line["predicted"]


@pytest.mark.parametrize("name", ["errors", "classes", "multilabel", "entities"])
def test_the_door_to_every_match_works_without_their_section(name):
    line = CASES[name].long.replace("--only errors", "") + " --only TP,FP,FN"
    soup = BeautifulSoup(output(f"{line} --sections input", "html"), "lxml")
    steps = json.loads(output(line, "json"))["steps"]
    listed = [int(row["index"]) for row in lines_of(soup.find(id="at-rows"))]
    assert len(steps) > 50 and listed == [step["index"] for step in steps]
    assert "have a step" not in soup.text


def test_json_says_when_it_lists_only_some_matches(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_ROWS", 60)
    y, old, _ = wrong_often(200)
    found = tracer.trace(y, old, only="errors").to_dict()
    assert [step["index"] for step in found["steps"]] == np.flatnonzero(y != old)[:60].tolist()
    assert (
        f"Of the {sum(y != old)} rows that match, only the first 60" in found["notes"][-1]["text"]
    )


@pytest.mark.parametrize(("steps", "start"), [("40:", 40), ("none", 0)])
def test_csv_starts_where_the_list_of_errors_starts(steps, start):
    written = output(f"trace {SPAM} --only errors --steps {steps}", "csv")
    wrong = [at for at, row in enumerate(SCORED) if row["label"] != row["prediction"]]
    listed = [int(row["index"]) for row in csv.DictReader(io.StringIO(written))]
    assert listed == [at for at in wrong if at >= start]


def test_two_files_of_one_name_are_told_apart_without_their_whole_paths(data, tmp_path):
    paths = [tmp_path / model / "run" / "out.csv" for model in ("old", "new")]
    for path in paths:
        path.parent.mkdir(parents=True)
        path.write_text("id,label,prediction\na,1,1\nb,0,1\n")
    found = data("compare --on id", *paths)
    assert [model["name"] for model in found["models"]] == ["old", "new"]
    assert "new/run/out.csv" in str(found["notes"]) and tmp_path.name not in str(found)


@pytest.fixture
def spam(run, tmp_path):
    run("trace --example spam -o spam.html")
    return tmp_path / "spam.html"


@pytest.mark.parametrize("key", ["Escape", "Enter"])
def test_closing_a_linked_cell_stays_on_the_page(key, spam, visit):
    page = visit(spam, "#show=at-cell-0-1")
    assert "The false negatives" in page.inner_text("dialog")
    page.keyboard.press(key)
    page.wait_for_function("!location.hash.includes('show')")
    assert page.url.endswith("spam.html") and not page.is_visible("dialog")


def test_a_double_click_opens_a_cell_and_a_click_outside_shuts_it(spam, visit):
    page = visit(spam)
    page.dblclick(".answer .fn a")
    assert page.is_visible("dialog")
    page.mouse.click(5, 5)
    assert not page.is_visible("dialog")


def test_an_open_cell_is_not_printed(spam, visit):
    page = visit(spam, "#show=at-cell-0-1")
    page.emulate_media(media="print")
    assert page.is_visible("article") and not page.is_visible("dialog")


@pytest.mark.parametrize(
    "line", ["trace --example pets", "trace --example film-genres", "sweep --example screening"]
)
def test_on_a_phone_the_pressed_number_is_on_the_screen(line, run, visit, tmp_path):
    run(line, "-o", "page.html")
    page = visit(tmp_path / "page.html", width=360)
    page.set_viewport_size({"width": 360, "height": 640})
    is_seen = """number => [...document.querySelectorAll(":is(.player, dialog) *")].some(e => {
        const box = e.getBoundingClientRect();
        const own = [...e.childNodes].some(node => node.data?.includes(number));
        const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        return own && e === top;
    })"""
    for door in page.locator(".tiles .door").all():
        door.click()
        assert page.evaluate(is_seen, door.inner_text()), door.inner_text()
        page.go_back()


@pytest.mark.parametrize("sections", [None, "answer"])
def test_a_long_cell_leads_on_to_every_changed_row(sections, visit, tmp_path):
    y, old, new = wrong_often(600)
    tracer.compare(y, old, new, sections=sections).save(tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    page.click(".answer a[href='#at-cell-0-1']")
    page.click("dialog .door")
    assert page.locator("tr:visible").count() > sum(old != new)
