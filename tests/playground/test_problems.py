"""The playground keeps each problem, and shows an answer only under its own data."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from tracer.playground.links import link_to_exercise

expect.set_options(timeout=60_000)
pytestmark = pytest.mark.xdist_group("playground")

NO_PYTHON = "window.Worker = class { postMessage() {} terminate() {} }"  # it is for ever starting
NO_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('', 'Full') }"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""
# The data on view, and the answer if one can be seen, at one instant.
ON_VIEW = """() => {
    const seen = (selector) => [...document.querySelectorAll(selector)]
        .filter((each) => each.checkVisibility({ visibilityProperty: true }));
    const value = (name) => seen(`[name=${name}]`)[0]?.value ?? "";
    return {
        labels: value("labels"), predictions: value("predictions"),
        file: seen(".dropped bdi")[0]?.textContent ?? "",
        answer: seen(".shown .tiles")[0]?.innerText ?? "",
        page: seen(".result iframe")[0]?.srcdoc.match(/([\\d,]+) rows/)?.[1] ?? "",
    };
}"""


@pytest.fixture
def unstarted(site, visit):
    """The playground while Python starts. Keeping does not wait for Python."""

    def unstarted(*scripts, **settings):
        page = visit(site / "one.html", **settings)
        for script in (NO_PYTHON, *scripts):
            page.context.add_init_script(script)
        page.goto((site / "playground.html").as_uri())
        return page

    return unstarted


def box(page, name="labels"):
    return page.locator(f"[name={name}]")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def rows(page):
    if page.locator(".problems details").get_attribute("open") is None:
        page.locator(".problems summary").click()
        page.evaluate("new Promise((done) => setTimeout(done, 50))")
    return page.locator(".problems [data-list=open]")


def titles(page):
    return rows(page).locator("bdi").all_text_contents()


def lists(page, labels, predictions):
    box(page).fill(labels)
    box(page, "predictions").fill(predictions)


def beside(page):
    other = page.context.new_page()
    other.goto(page.url.partition("#")[0])
    return other


def test_the_list_opens_renames_deletes_and_undoes_by_keyboard(unstarted, accessible):
    page, first = unstarted(), "a,b | a,a"
    lists(page, "a,b", "a,a")
    lists(page, "<b>,d", "d,d")
    press(page, "New problem")
    page.keyboard.type("not valid,,")
    page.reload()
    assert titles(page) == ["not valid,,", "<b>,d | d,d", first]
    rows(page).last.focus()
    for key in ("Tab", "Enter", *"Q1", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".problems li").last).to_contain_text("Deleted: Q1")
    assert len(titles(beside(page))) == 2
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(box(page)).to_have_value("a,b")
    box(page).press_sequentially("x")
    assert titles(page) == ["Q1", "not valid,,", "<b>,d | d,d"]
    page.evaluate("document.querySelector('iframe').remove()")
    accessible(page)


def test_two_tabs_on_one_problem_keep_both_versions(unstarted):
    page = unstarted()
    lists(page, "a", "b")
    other = beside(page)
    for tab, letter in ((other, "x"), (page, "y")):
        box(tab).press("End")
        box(tab).press(letter)
    expect(page.locator(".notice")).to_contain_text("changed in another browser tab")
    assert titles(page) == ["ay | b", "ax | b"]


def test_back_from_a_link_or_an_example_brings_back_ones_own_data(unstarted):
    page = unstarted()
    lists(page, "a,b", "a,a")
    page.evaluate("location.hash = 'labels=1,0&predictions=1,1'")
    expect(box(page)).to_have_value("1,0")
    page.get_by_label("Start from an example").select_option("pets")
    for go, labels in ((page.go_back, "1,0"), (page.go_back, "a,b"), (page.go_forward, "1,0")):
        go()
        expect(box(page)).to_have_value(labels)
    assert titles(page) == ["a,b | a,a"]


def test_a_class_that_was_removed_can_be_brought_back(unstarted):
    page = unstarted()
    page.get_by_label("Confusion matrix", exact=True).click()
    press(page, "Add a class")
    cells = page.locator(".grid td input")
    cells.first.fill("4")
    cells.last.fill("77")
    press(page, "Remove a class")
    press(page, "Go back to it")
    expect(cells.last).to_have_value("77")


def test_an_examples_facts_make_way_for_the_students(unstarted):
    page = unstarted()
    name = page.evaluate(
        "Object.values(settings.examples).find((it) => it.kind == 'facts').example"
    )
    page.get_by_label("Start from an example").select_option(name)
    box(page, "recall").press_sequentially("0.9")
    assert titles(page) == ["Recall (sensitivity) 0.9"]


def test_the_examples_answer_and_page_go_at_the_first_key_and_nothing_moves(unstarted):
    page = unstarted()
    before, place = page.evaluate(ON_VIEW), page.locator(".bar").bounding_box()
    assert "0.750" in before["answer"] and before["page"]
    box(page).press("1")
    assert page.locator(".bar").bounding_box() == place
    for _ in range(2):
        now = page.evaluate(ON_VIEW)
        assert not now["answer"] and not now["page"]
        page.reload()


def test_a_large_file_is_said_not_to_be_kept_and_nothing_takes_its_place(unstarted):
    page = unstarted()
    page.get_by_label("Table or file").click()
    box(page, "table").fill("label,prediction\n1,0")
    page.evaluate(DROP, ["big.csv", "label,prediction\n" + "1,1\n" * 150_000])
    expect(page.locator(".notice")).to_contain_text("cannot keep the file big.csv")
    page.reload()
    expect(page.locator(".notice")).to_contain_text("big.csv. Choose it again")
    expect(box(page, "table")).to_have_value("")
    assert titles(page) == ["big.csv", "label,prediction / 1,0"]


def test_storage_that_refuses_is_said_at_once_and_a_reload_shows_no_older_data(unstarted):
    page = unstarted()
    lists(page, "a", "b")
    page.evaluate(f"() => {{ {NO_STORAGE} }}")
    page.add_init_script(NO_STORAGE)
    box(page).press("End")
    box(page).press("x")
    for _ in range(2):
        expect(page.locator(".notice")).to_contain_text("cannot keep this problem")
        expect(box(page)).to_have_value("ax")
        page.reload()


def test_all_that_version_2_kept_becomes_entries_once(unstarted):
    typed, earlier = ({"kind": "rows", "labels": text} for text in ("new", "old"))
    table = {"kind": "table", "table": "x,y"}
    code = {"kind": "code", "exercise": "counts", "source": "# a", "drafts": '{"roc_auc":["# b"]}'}
    tabs = {
        "rows": {"shown": typed, "typed": typed, "earlier": earlier},
        "table": {"shown": table, "typed": table},
        "code": {"shown": code, "typed": code},
    }
    state = {"version": 2, "kind": "rows", "tabs": tabs, "file": {"name": "f.csv", "text": "1,1"}}
    page = unstarted()
    page.evaluate(
        """(text) => {
            history.replaceState(JSON.parse(text), "");
            localStorage.setItem(`tracer playground ${location.pathname}`, text);
        }""",
        json.dumps(state),
    )
    for _ in range(2):
        page.reload()
        expect(box(page)).to_have_value("new")
        assert titles(page) == ["new", "old", "counts", "roc_auc", "f.csv", "x,y"]
    page.goto(link_to_exercise(page.url, "roc_auc"))
    expect(box(page, "source")).to_have_value("# b")


def test_what_if_is_kept_and_back_from_a_value_stays_in_the_playground(site, visit):
    page = visit(site / "playground.html")
    lists(page, "1,0,1,0,0,0,0", "1,1,0,0,0,0,0")
    frame = page.frame_locator("iframe[title=Walkthrough]")
    expect(frame.locator("body")).to_contain_text("7 rows")
    page.locator(".shown .tiles a.door").first.click()
    expect(frame.locator(".status")).not_to_contain_text("step 1 of")
    page.wait_for_function("() => history.state.place.address.match(/step=(?!1$)/)")
    page.evaluate("history.back()")
    expect(frame.locator(".status")).to_contain_text("step 1 of")
    frame.locator("[data-experiment='1']").click()
    value = frame.locator(".followed strong").first
    edited = value.inner_text()
    assert edited != "0.500"
    page.wait_for_function("() => history.state.place.address.includes('&')")
    for action in (page.get_by_label("Show the code").check, page.reload):
        action()
        expect(page.locator(".result iframe")).to_be_visible()
        expect(value).to_have_text(edited)


class Student:
    """Acts at random in two tabs, and notes each piece of work that must still be reachable."""

    def __init__(self, page, seed):
        self.random, self.tabs = random.Random(seed), [page, beside(page)]
        self.work, self.files, self.answers = set(), {}, 0

    def bits(self, size):
        return ",".join([*self.random.choices("01", k=size - 2), "0", "1"])

    def pair(self):
        size = self.random.randint(12, 40)
        return self.bits(size), self.bits(size)

    def in_lists(self, page):
        if not box(page).is_visible():
            page.get_by_label("Two lists").click()

    def type(self, page):
        self.in_lists(page)
        if not re.fullmatch("[01,]+", box(page).input_value()):
            return self.paste(page)
        for name in ("labels", "predictions"):
            box(page, name).focus()
            page.keyboard.press("Control+End")
            for key in (",", self.random.choice("01")):
                page.keyboard.type(key, delay=self.random.randint(60, 160))
                self.look(page)
        return self.note(page)

    def paste(self, page):
        self.in_lists(page)
        lists(page, *self.pair())
        self.note(page)

    def note(self, page):
        self.work.add((box(page).input_value(), box(page, "predictions").input_value()))

    def example(self, page):
        name = self.random.choice(["pets", "patients"])
        page.get_by_label("Start from an example").select_option(name)

    def link(self, page):
        labels, predictions = self.pair()
        page.evaluate(f"location.hash = 'labels={labels}&predictions={predictions}'")
        expect(box(page)).to_have_value(labels)

    def drop(self, page):
        name, pair = f"file{len(self.files)}.csv", self.pair()
        self.files[name] = pair
        lines = map(",".join, zip(*(each.split(",") for each in pair)))
        page.evaluate(DROP, [name, "\n".join(["label,prediction", *lines])])
        expect(page.locator(".dropped bdi")).to_have_text(name)

    def back(self, page):
        if page.evaluate("navigation.canGoBack || history.length > 9"):
            page.go_back()
        if "playground" not in page.url:
            page.go_forward()

    def reload(self, page):
        page.reload()

    def look(self, page, wait=False):
        """Any answer that can be seen has the accuracy and the size of the data on view."""
        now = page.evaluate(ON_VIEW)
        pair = self.files.get(now["file"], (now["labels"], now["predictions"]))
        if not all(re.fullmatch("[01](,[01])*", each) for each in pair):
            return
        labels, predictions = (each.split(",") for each in pair)
        if len(labels) != len(predictions):
            assert not now["answer"] and not now["page"]
            return
        if wait:
            expect(page.locator(".shown .tiles").first).to_be_visible()
            now = page.evaluate(ON_VIEW)
        assert now["page"] in ("", str(len(labels)))
        if now["answer"]:
            right = sum(a == b for a, b in zip(labels, predictions))
            shown = re.search(r"accuracy\D*([\d.]+)", now["answer"], re.IGNORECASE)
            assert float(shown[1]) == pytest.approx(right / len(labels), abs=0.00051)
            self.answers += 1

    def act(self, times, wait):
        usual = [self.type, self.type, self.paste, self.example, self.link, self.drop, self.back]
        for _ in range(times):
            page = self.random.choice(self.tabs)
            self.random.choice(usual if wait else [*usual, self.reload])(page)
            self.look(page)
            self.look(page, wait and self.random.random() < 0.5)


def test_random_work_in_two_tabs_is_all_kept_and_each_answer_is_that_of_its_data(site, visit):
    student = Student(visit(site / "playground.html"), seed=37)
    student.act(25, wait=False)  # with reloads, so Python is mostly starting
    student.act(45, wait=True)
    assert student.answers >= 10
    page, reached = student.tabs[0], []
    for at in range(rows(page).count()):
        rows(page).nth(at).click()
        reached.append(page.evaluate(ON_VIEW))
    assert {each["file"] for each in reached} >= student.files.keys()
    for labels, predictions in student.work:  # later typing only added to the end
        assert any(
            each["labels"].startswith(labels) and each["predictions"].startswith(predictions)
            for each in reached
        )


def test_firefox_keeps_the_list(firefox, site):
    def find(selector):
        return firefox.find_element("css selector", selector)

    firefox.navigate((site / "playground.html").as_uri())
    for text in ("a,b", "c,d"):
        find("[data-list=new]").click()
        find("[name=labels]").send_keys(text)
    firefox.refresh()
    find(".problems summary").click()
    find(".problems li:last-child [data-list=delete]").click()
    find("[data-list=undo]").click()
    find(".problems li:last-child [data-list=open]").click()
    assert find("[name=labels]").get_property("value") == "a,b"
