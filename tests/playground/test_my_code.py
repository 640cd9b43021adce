"""The playground's tab My code, as a learner uses it."""

import json
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from tracer.exercises.ladder import LADDER
from tracer.playground.links import link_to_exercise
from tracer.playground.trying import respond

expect.set_options(timeout=60_000)
in_a_browser = pytest.mark.xdist_group("playground")

COUNTS = """def counts(labels, predictions):
    rows = list(zip(labels, predictions))
    return tuple(rows.count(cell) for cell in [(1, 1), (0, 1), (1, 0), (0, 0)])
"""
UNGUARDED = """def precision(y_true, y_pred):
    tp = sum(a == b == 1 for a, b in zip(y_true, y_pred))
    return int(tp) / int(sum(y_pred))
"""
ENDLESS = "def counts(labels, predictions):\n    while True:\n        print(labels)\n"


def reply(**form):
    return json.loads(respond(json.dumps({"form": form}), lambda _: None))


@pytest.mark.parametrize("exercise", LADDER, ids=lambda each: each.name)
@pytest.mark.slow
def test_a_starter_fails_and_its_solution_passes(exercise):
    assert not reply(exercise=exercise.name, source=exercise.starter)["passed"]
    assert reply(exercise=exercise.name, source=exercise.solution)["passed"]


def test_a_question_names_a_field_and_the_field_answers_it():
    source = UNGUARDED.replace("def precision", "def mine")
    asked = reply(exercise="own", source=source)["error"]
    assert "\u201cWhat it works out\u201d" in asked and "--" not in asked
    found = reply(exercise="own", source=source, computes="precision")
    assert not found["passed"] and "ZeroDivisionError" in found["page"]


def test_an_exercise_asks_for_its_own_name_since_it_has_no_field_for_another():
    source = "def one(labels, predictions): ...\ndef two(labels, predictions): ..."
    assert "Give the name counts to the one" in reply(exercise="counts", source=source)["error"]


@pytest.fixture
def tab(site, visit):
    def tab(exercise="counts", source="", **settings):
        return visit(site / "playground.html", link_to_exercise("", exercise, source), **settings)

    return tab


def editor(page):
    return page.get_by_label("Your code, in Python")


def press(page, name):
    page.get_by_role("button", name=name).click()


def running(page, source, status):
    editor(page).fill(source)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".running [role=status]")).to_contain_text(status)
    return page.frame_locator("iframe[title=Report]").locator("main")


@in_a_browser
def test_the_editor_indents_undoes_and_lets_the_keyboard_out(tab):
    page = tab("own")
    field, keys = editor(page), page.keyboard
    field.click()
    keys.type("def f(x):  # why\nif x:\nx = 1\n")
    keys.press("Backspace")
    keys.type("return x")
    typed = "def f(x):  # why\n    if x:\n        x = 1\n    return x"
    assert field.input_value() == typed
    assert page.locator(".numbers").inner_text().split() == ["1", "2", "3", "4"]
    keys.press("Control+A")
    keys.press("Tab")
    assert field.input_value() == "    " + typed.replace("\n", "\n    ")
    keys.press("Control+Z")
    assert field.input_value() == typed
    keys.press("Shift+Tab")
    assert field.input_value() == typed.replace("\n    ", "\n")
    keys.press("Control+End")
    page.get_by_role("button", name="Indent", exact=True).click()
    assert field.input_value().endswith("\n    return x")
    for way_out, beside in (("Tab", "[data-code=run]"), ("Shift+Tab", "#function")):
        field.focus()
        keys.press("Escape")
        keys.press(way_out)
        expect(page.locator(beside)).to_be_focused()


@in_a_browser
def test_no_code_is_lost_to_an_exercise_an_example_a_link_or_another_window(tab):
    page = tab()
    editor(page).fill("# mine")
    choice = page.get_by_label("Exercise", exact=True)
    choice.select_option("roc_auc")
    expect(editor(page)).to_have_value(LADDER[3].starter)
    editor(page).fill("# my area")
    for source in ("# first link", "# second link"):
        page.evaluate("(to) => { location.hash = to }", link_to_exercise("", "counts", source))
        expect(editor(page)).to_have_value(source)
        editor(page).fill(f"{source}, edited")
    page.evaluate("location.hash = 'example=pets'")
    expect(editor(page)).to_be_hidden()
    page.get_by_label("My code", exact=True).click()
    other = page.context.new_page()
    other.goto(link_to_exercise(page.url.partition("#")[0], "Precision"))
    editor(other).fill("# elsewhere")
    other.close()
    press(page, "Start again")
    page.reload()
    expect(editor(page)).to_have_value(LADDER[0].starter)
    for source in ("# second link, edited", "# first link, edited", "# mine"):
        press(page, "Show my earlier code")
        expect(editor(page)).to_have_value(source)
    for exercise, source in (("roc_auc", "# my area"), ("Precision", "# elsewhere")):
        choice.select_option(exercise)
        expect(editor(page)).to_have_value(source)
    press(page, "Copy a link")
    link = dict(parse_qsl(page.locator(".address").input_value().partition("#")[2]))
    assert link == {"kind": "code", "exercise": "Precision", "source": "# elsewhere"}


@in_a_browser
def test_a_python_file_that_is_dropped_goes_into_the_editor_over_what_was_typed(tab):
    page = tab()
    editor(page).fill("# mine")
    drop = """(text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "counts.py"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(drop, COUNTS)
    expect(editor(page)).to_have_value(COUNTS)
    press(page, "Show my earlier code")
    expect(editor(page)).to_have_value("# mine")


@in_a_browser
def test_a_learner_on_a_phone_fails_takes_hints_passes_and_goes_on(tab, accessible):
    page = tab(width=360, offline=True)
    assert editor(page).evaluate("(field) => getComputedStyle(field).fontSize") == "16px"
    report = running(page, COUNTS.replace("(0, 1), (1, 0)", "(1, 0), (0, 1)"), "did not pass")
    expect(report).to_contain_text("counts([0], [1])")
    expect(page.locator("iframe[title=Report]")).to_be_in_viewport(ratio=0.3)
    hints = page.locator(".help li:visible")
    for shown in range(len(LADDER[0].hints)):
        assert hints.count() == shown
        press(page, "Show a hint")
    expect(page.get_by_role("button", name="Show a hint")).to_be_hidden()
    assert not page.locator(".help pre:visible").count()
    page.locator(".help summary:visible").click()
    assert page.locator(".help pre:visible").text_content() == LADDER[0].solution
    editor(page).fill(COUNTS)
    expect(page.locator(".outdated")).to_be_visible()
    running(page, COUNTS, "Your code passed")
    expect(page.locator(".outdated")).to_be_hidden()
    press(page, "Next exercise: binary_metrics")
    expect(editor(page)).to_have_value(LADDER[1].starter)
    expect(page.locator("iframe[title=Report]")).to_be_hidden()
    page.evaluate("document.querySelectorAll('iframe').forEach((each) => each.remove())")
    accessible(page)


@in_a_browser
def test_the_model_solutions_climb_the_ladder_in_the_browsers_python(tab):
    page = tab()
    for exercise in LADDER:
        expect(editor(page)).to_have_value(exercise.starter)
        running(page, exercise.solution, "Your code passed")
        page.locator("[data-code=next]").click()
    expect(page.get_by_label("Function to test")).to_be_visible()


@in_a_browser
def test_a_loop_is_ended_and_a_run_leaves_nothing_behind(tab):
    page = tab()
    running(page, ENDLESS, "Trying your code")
    press(page, "Stop")
    expect(page.locator(".running [role=status]")).to_have_text("Stopped.")
    report = running(page, ENDLESS, "did not pass")
    expect(report).to_contain_text("loop that never ends")
    running(page, f"import builtins\nbuiltins.left = 1\n{COUNTS}", "Your code passed")
    expect(running(page, COUNTS.replace("rows = ", "rows = left * "), "not pass")).to_contain_text(
        "NameError"
    )
    page.get_by_label("Two lists").click()
    page.locator("[name=labels]").fill("1,0,0")
    page.locator("[name=predictions]").fill("1,1,1")
    expect(page.locator(".shown")).to_contain_text("0.333")


@in_a_browser
def test_code_from_a_link_or_from_storage_waits_for_run(site, visit):
    page = visit(site / "playground.html")
    page.add_init_script(
        """const post = Worker.prototype.postMessage; window.sent = [];
        Worker.prototype.postMessage = function (message) {
            if (!message.parts) sent.push(JSON.stringify(message));
            post.call(this, message);
        }"""
    )
    page.goto(link_to_exercise(page.url, "precision", UNGUARDED))
    for is_linked in (True, False):
        page.reload()
        page.wait_for_function("() => sent.length", timeout=60_000)
        assert "def precision" not in "".join(page.evaluate("sent"))
        assert page.get_by_text("This code came from a link").is_visible() == is_linked
        editor(page).fill(UNGUARDED + "\n")
    press(page, "Run")
    report = page.frame_locator("iframe[title=Report]").locator("main")
    expect(report).to_contain_text("ZeroDivisionError")
    assert "def precision" in "".join(page.evaluate("sent"))
    assert not report.get_by_role("link", name="Empty denominators").count()  # not in this course


@in_a_browser
def test_firefox_indents_and_runs(firefox, site):
    firefox.navigate(link_to_exercise((site / "playground.html").as_uri(), "own"))
    field = firefox.find_element("css selector", "#source")
    field.send_keys(COUNTS.replace("\n    ", "\ue006").strip())
    assert field.get_property("value") == COUNTS.strip()
    firefox.find_element("css selector", "[data-code=run]").click()
    assert firefox.find_element("xpath", "//p[@role='status'][.='Your code passed.']")
