"""The playground: the built file, from disk, in two browsers."""

import shlex
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn import metrics

from tracer.read.examples import catalogue

PATIENCE = 60_000  # milliseconds
expect.set_options(timeout=PATIENCE)


def showing(page, text):
    frame = page.frame_locator("iframe[title=Walkthrough]")
    expect(frame.locator("body")).to_contain_text(text)
    return frame


def started(page):
    """A bar that has not been parsed yet would pass for hidden."""
    page.locator("progress").wait_for(state="attached", timeout=PATIENCE)
    expect(page.locator("progress")).to_be_hidden()
    return page


@pytest.mark.xdist_group("playground")
def test_each_part_that_is_shipped_has_its_licence(site, visit):
    page = visit(site / "playground.html", offline=True, java_script_enabled=False)
    notices = page.locator(".notices details")
    texts = {
        each.locator("summary").text_content().lower(): each.locator("pre").text_content()
        for each in notices.all()
    }
    for part in ("pyodide", "python", "zlib", "libffi", "expat", "numpy", "jinja2", "markupsafe"):
        assert any(name.startswith(part) for name in texts), part
    assert all("copyright" in text.lower() or "(c)" in text.lower() for text in texts.values())
    assert "PYTHON SOFTWARE FOUNDATION" in texts["python, inside pyodide"]


@pytest.mark.xdist_group("playground")
def test_every_example_has_the_bytes_of_native_python(site, visit, run):
    page = visit(site / "playground.html", offline=True)
    assert page.locator(".shown strong").first.inner_text() == "0.750"  # before Python starts
    started(page)
    page.set_default_timeout(PATIENCE)
    assert (site / "playground.html").stat().st_size < 16_000_000
    for name, example in catalogue().items():
        native = run(f"{example.command} --example {name} --format html --simple").out
        page.get_by_label("Start from an example").select_option(name)
        with page.expect_download() as download:
            page.get_by_role("button", name="Save the page").click()
        assert Path(download.value.path()).read_bytes() == native.encode(), name


@pytest.mark.xdist_group("playground")
def test_a_student_types_checks_and_shares(site, visit, accessible):
    page = visit(site / "one.html")
    page.get_by_role("link", name="playground").click()
    frame = showing(started(page), "3 rows")
    frame.get_by_role("button", name="Next").click()
    page.locator("[name=labels]").fill("<b>x</b>,y,y,y")
    expect(page.locator("#data-error")).to_contain_text("4 labels but 3 predictions")
    page.locator("[name=predictions]").fill("y,y,y,<b>x</b>")
    showing(page, "2 classes")
    page.get_by_label("Positive class").select_option("<b>x</b>")
    page.get_by_label("Your answer").fill("2/3")
    expect(page.locator(".verdict")).to_contain_text("takes y as the positive class")
    expect(showing(page, "positive class: <b>x</b>").locator(".status")).to_contain_text(
        "step 2 of"
    )
    page.get_by_text("More options").click()
    page.get_by_role("button", name="Copy the command").click()
    assert "<b>x</b>" in shlex.split(page.locator(".copy").input_value())
    page.get_by_role("button", name="Copy a link").click()
    link = dict(parse_qsl(page.locator(".copy").input_value().partition("#")[2]))
    assert link["labels"] == "<b>x</b>,y,y,y"
    page.reload()
    showing(started(page), "positive class: <b>x</b>")
    for example, title in (("pets", "Pet photos"), ("", "positive class: <b>x</b>")):
        page.get_by_label("Start from an example").select_option(example)
        showing(page, title)
    page.evaluate("document.querySelector('iframe').remove()")  # its pages have their own audit
    accessible(page)


def answering(page, text):
    expect(page.locator(".shown")).to_contain_text(text)


@pytest.mark.xdist_group("playground")
@pytest.mark.parametrize("size", [(1280, 720), (360, 640)])
def test_one_press_and_typing_reach_an_answer_on_the_first_screen(size, site, visit):
    page = started(visit(site / "playground.html"))
    page.set_viewport_size(dict(zip(("width", "height"), size)))
    for first, typed, precision in (
        ("[name=labels]", ["1 0 1 1 0 0 0 0", "1 1 1 0 1 1 1 1"], "0.286"),
        ("[name=kind][value=matrix]", ["18", "2", "7", "73"], "0.720"),
        ("[name=kind][value=facts]", ["", "5", "", "50", "0.6", "0.75"], "0.667"),
    ):
        page.locator(first).click()
        page.wait_for_function("() => document.activeElement.closest('.data')")
        for text in typed:
            page.keyboard.type(text)
            page.keyboard.press("Tab")
        answering(page, precision)
        assert page.evaluate("scrollY") == 0
        expect(page.locator(".shown strong", has_text=precision).first).to_be_in_viewport(ratio=1)


@pytest.mark.xdist_group("playground")
def test_nothing_typed_is_lost_and_no_edit_is_a_step_for_back(site, visit):
    page = started(visit(site / "playground.html"))
    steps = page.evaluate("history.length")
    page.locator("[name=labels]").fill("a,b,a,a")
    page.locator("[name=predictions]").fill("a,a,b,b")
    answering(page, "1/4")
    page.get_by_label("Positive class").select_option("a")
    assert page.evaluate("history.length") == steps
    page.get_by_label("Some facts").click()
    page.locator("[name=tp]").fill("31")
    page.get_by_label("Start from an example").select_option("pets")
    showing(page, "Pet photos")
    page.reload()
    started(page).get_by_label("Some facts").click()
    expect(page.locator("[name=tp]")).to_have_value("31")
    page.get_by_label("Two lists").click()
    expect(page.locator("[name=labels]")).to_have_value("a,b,a,a")
    answering(page, "0.333")
    assert "#" not in page.url
    page.get_by_role("link", name="Back to the course").click()
    assert page.url.endswith("one.html")


@pytest.mark.xdist_group("playground")
def test_a_link_holds_an_edit_in_what_if(site, visit):
    page = started(visit(site / "playground.html"))
    page.locator("[name=labels]").fill("1,0,1,0,0,0,0")
    page.locator("[name=predictions]").fill("1,1,0,0,0,0,0")
    frame = showing(page, "7 rows")
    frame.locator("[data-experiment='1']").click()
    edited = frame.locator(".followed strong").first.inner_text()
    assert edited != "0.500"
    page.get_by_role("button", name="Copy a link").click()
    link = page.locator(".copy").input_value()
    page.goto("about:blank")
    page.goto(link)
    frame = showing(started(page), "7 rows")
    expect(frame.locator(".followed strong").first).to_have_text(edited)


# As the release f74ec49 wrote them, each with something that its page must show.
RELEASED_LINKS = {
    "kind=rows&labels=1%2C0%2C1%2C1%2C1&predictions=1%2C1%2C0%2C0%2C1&beta=2": "0.526",
    "kind=rows&labels=a%2Cb%2Ca&scores=0.9%2C0.8%2C0.1&positive=a&view=sweep": "0.833",
    "kind=counts&tp=18&fn=2&fp=7&tn=73&positive=sick&metrics=npv": "0.973",
    "kind=matrix&matrix=5+1%0A2+9&classes=1%2C0&matrix_rows=predicted": "0.714",
    "kind=rates&rates=sensitivity%3D90%25%0Aspecificity%3D95%25%0Aprevalence%3D1%25": "0.154",
    "kind=ranking&ranking=RNNRR&relevant=10": "0.210",
    "kind=table&table=y%2Cold%2Cnew%0A1%2C0%2C1%0A0%2C0%2C0%0A1%2C0%2C0&view=compare"
    "&model=old%2Cnew": "0.667",
    "example=screening&view=sweep&costs=fp%3D1%2Cfn%3D5": "5 per FN",
}


@pytest.mark.xdist_group("playground")
def test_released_links_still_open(site, visit):
    page = started(visit(site / "playground.html"))
    for address, value in RELEASED_LINKS.items():
        page.evaluate("(address) => { location.hash = address }", address)
        showing(page, value)


def reopened(page, script, stored):
    """The playground, in a browser that kept this. It is stored before Python has started."""
    page.evaluate(script, stored)
    page.reload()
    return started(page)


@pytest.mark.xdist_group("playground")
def test_input_that_was_kept_in_version_1_still_opens(site, visit):
    kept = {"given": {"kind": "counts", "tp": "7", "fn": "4", "fp": "6", "asked": "precision"}}
    script = "(state) => { localStorage.clear(); history.replaceState(state, '') }"
    showing(reopened(visit(site / "playground.html"), script, kept), "0.538")


@pytest.mark.xdist_group("playground")
def test_input_that_was_kept_in_version_2_opens_in_every_tab(site, visit):
    kept = (Path(__file__).parents[1] / "released" / "c3f297d" / "playground.json").read_text()
    script = """(text) => {
        history.replaceState(null, "");
        localStorage.setItem(`tracer playground ${location.pathname}`, text);
    }"""
    page = reopened(visit(site / "playground.html"), script, kept)
    expect(page.locator("[name=labels]")).to_have_value("a,b,a,a")
    showing(page, "positive class: a")
    for tab, value in (("facts", "0.538"), ("table", "0.400")):
        page.locator(f"[name=kind][value={tab}]").click()
        answering(page, value)
    showing(page, "fruit.csv")


@pytest.mark.xdist_group("playground")
def test_a_large_file_is_counted_without_overflow(site, visit, tmp_path):
    random = np.random.default_rng(0)
    y = random.integers(0, 2, 200_000)
    scores = (1 / (1 + np.exp(0.5 - random.normal(y, 1)))).round(4)
    lines = (
        f"{a},{b},{a + at % 3},{at % 7},{10**6 * (1 + at % 2)}"
        for at, (a, b) in enumerate(zip(y, scores))
    )
    (tmp_path / "big.csv").write_text("label,score,many,other,size\n" + "\n".join(lines))
    page = started(visit(site / "playground.html"))
    page.get_by_label("Show the code").check()
    page.locator("[type=file]").set_input_files(tmp_path / "big.csv")
    showing(page, f"{metrics.matthews_corrcoef(y, scores >= 0.5):.3f}")
    page.locator("[name=view]").select_option("sweep")
    showing(page, f"That makes {int(y.sum()) * int((1 - y).sum()):,} pairs")
    showing(page, f"{metrics.roc_auc_score(y, scores):.3f}")
    page.get_by_text("More options").click()
    page.get_by_label("Weight column").select_option("size")
    weights = 1 + np.arange(len(y)) % 2
    showing(page, f"That makes {int(weights @ y) * int(weights @ (1 - y)) * 10**12:,} pairs")
    page.locator("[name=view]").select_option("trace")
    page.get_by_label("Weight column").select_option("")
    page.locator("[name=label_column]").select_option("many")
    page.locator("[name=prediction_column]").select_option("other")
    right = (y + np.arange(len(y)) % 3 == np.arange(len(y)) % 7).sum()
    showing(page, f"got {right:,} of 200,000 rows right")
    (tmp_path / "huge.csv").write_bytes(bytes(20_000_001))
    page.locator("[type=file]").set_input_files(tmp_path / "huge.csv")
    expect(page.locator("#data-error")).to_contain_text("limit of 20 MB")


def test_firefox_steps_edits_and_keeps_a_quiz(firefox, run, tmp_path):
    def find(selector):
        return firefox.find_element("css selector", selector)

    run("trace --example patients -o page.html")
    firefox.navigate((tmp_path / "page.html").as_uri())
    find("[data-go=next]").click()
    find("[data-experiment='1']").click()
    assert "step 2 of" in find(".status").text and find(".followed strong").text == "0.200"
    run("quiz --example patients --ask f1,npv -o quiz.html")
    firefox.navigate((tmp_path / "quiz.html").as_uri())
    find(".quiz input").send_keys("0.8\ue007")
    assert "Right: 0.8" in find(".feedback").text
    find("[data-do=next]").click()
    firefox.refresh()
    assert "Work out NPV" in find(".question").text


@pytest.mark.xdist_group("playground")
def test_firefox_runs_the_playground(firefox, site):
    form = urlencode({"labels": "1,0,1", "predictions": "1,1,1", "answer": "2/3"})
    firefox.navigate(f"{(site / 'playground.html').as_uri()}#{form}")
    assert firefox.find_element("css selector", ".verdict h2").text == "Right: precision = 2/3"


PASTE = """(input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


@pytest.mark.xdist_group("playground")
def test_a_question_is_answered_shared_undone_and_asked_again_of_new_data(site, visit, accessible):
    page = started(visit(site / "playground.html"))
    undo, question = page.get_by_role("button", name="Undo"), page.locator(".question")
    page.get_by_label("Labels", exact=True).fill("2    1\n0    0\n3    0\n1    1")
    page.get_by_label("Predictions", exact=True).fill("0    0\n1    1\n2    1\n3    0")
    page.get_by_role("button", name="the same key").click()
    answering(page, "1.000")
    expect(page.locator(".answers")).to_contain_text("Which rows belong together? Rows with the")
    page.get_by_role("button", name="Copy a link").click()
    link = page.locator(".copy").input_value()
    page.reload()
    answering(started(page), "1.000")
    undo.click()
    page.get_by_role("button", name="the same position").click()
    answering(page, "0/4")
    page.evaluate("(address) => { location.hash = address }", link.partition("#")[2])
    answering(page, "1.000")
    expect(undo).to_have_count(1)
    page.get_by_label("Labels", exact=True).fill("3    1\n0    0\n2    0\n1    1")
    expect(question).to_contain_text("different orders")
    expect(undo).to_have_count(0)

    page.get_by_label("Confusion matrix", exact=True).click()
    page.locator(".grid td input").first.evaluate(PASTE, ",Bob,\nAnn,yes,no\nyes,8,2\nno,8,5")
    expect(question.get_by_role("button")).to_have_count(2)
    question.get_by_role("button").first.click()
    answering(page, "0.800")
    undo.click()
    question.get_by_role("button").last.click()
    expect(page.locator(".grid td input").nth(1)).to_have_value("2")
    expect(page.locator(".reading")).to_contain_text("Its rows are predicted")

    page.get_by_label("Two lists").click()
    page.get_by_label("Predictions", exact=True).fill("")
    page.get_by_label("Labels", exact=True).fill("1,0,1,0")
    page.locator("[name=scores]").fill("90,10,80,20")
    page.get_by_role("button", name="percentages").click()
    expect(page.locator("[name=threshold]")).to_have_value("50")
    page.locator("[name=scores]").fill("90,10,80,2")  # one key
    answering(page, "1.000")
    page.locator("[name=scores]").fill("3,-2,0.2,-4")
    expect(question).to_contain_text("logits")
    page.get_by_role("button", name="logits").click()
    answering(page, "1.000")
    page.evaluate("document.querySelector('iframe').style.display = 'none'")
    accessible(page)
    undo.click()
    expect(question).to_be_focused()
    accessible(page)
