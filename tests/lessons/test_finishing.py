"""A student's answers are kept, on any host, and a lesson is finished when they are all right."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote

import pytest

FIRST = "```question\nWhich is an error?\n- [ ] TP\n  It is a hit.\n- [x] FP\n  An alarm.\n```\n\n"
SECOND = "```question\nWhich are right?\n- [x] TP\n- [x] TN\n- [ ] FN\n```\n\n"
QUIZ = "```tracer\nquiz --example spam --ask f1\n```\n\n"
NAME = "Le\u00e7on 1 (100%)"


@pytest.fixture
def build(run):
    def build(text=FIRST + SECOND, folder="out"):
        Path("term").mkdir(exist_ok=True)
        Path("term", f"{NAME}.md").write_text(f"# One\n\n{text}", "utf-8")
        Path("term", "two.md").write_text("# Two\n\n" + "Words.\n\n" * 60)
        assert run("build term -o", folder).status == 0
        return Path(folder, f"{NAME}.html")

    return build


def answer(page, number, *options):
    question = page.locator(".asked").nth(number)
    for option in options:
        question.get_by_label(option).check()
    question.get_by_role("button", name="Check").click()


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).first.press("Enter")


def chosen(page):
    return page.locator(".option:has(:checked) span").all_text_contents()


def standing(page):
    return page.locator(".standing span").inner_text()


def finished(page):
    """What the front page marks, in another tab."""
    front = page.context.new_page()
    front.goto(page.locator(".home a").evaluate("link => link.href"))
    marked = front.locator("a:has(.finished)").evaluate_all(
        "all => all.map(a => a.firstChild.data)"
    )
    front.close()
    return marked


# Where each host sends a request for a page, if anywhere.
HOSTS = {
    "as it is": lambda path: path,
    "no .html": lambda path: path.removesuffix("index.html").removesuffix(".html"),
    "a slash": lambda path: path.removesuffix("index.html").removesuffix(".html").rstrip("/") + "/",
    "no slash": lambda path: path.removesuffix("index.html").removesuffix(".html").rstrip("/"),
    "small letters": lambda path: path.lower().removesuffix(".html"),
}


@contextmanager
def serving(folder, redirect):
    pages = {f"/{p.relative_to(folder).as_posix()}".lower(): p for p in folder.rglob("*.html")}

    class Host(BaseHTTPRequestHandler):
        def do_GET(self):
            path = unquote(self.path).lower().rstrip("/")
            names = [name for name in (path, f"{path}.html", f"{path}/index.html") if name in pages]
            is_moved = redirect(self.path) != self.path
            self.send_response(302 if is_moved else 200 if names else 404)
            self.send_header("Location", redirect(self.path))
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(pages[names[0]].read_bytes() if names and not is_moved else b"")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Host) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.mark.parametrize("host", [*HOSTS, "the disk"])
def test_a_lesson_done_in_two_visits_is_finished(host, build, browser):
    for course in ("my course", "other"):
        build(FIRST + SECOND + QUIZ, f"site/Ana/{course}")
    site = Path("site").resolve()
    with serving(site, HOSTS.get(host)) as origin, browser.new_context() as context:
        root = origin if host in HOSTS else site.as_uri()

        def lesson(course):
            page = context.new_page()
            page.goto(f"{root}/Ana/{course}/index.html")
            page.get_by_role("link", name="One").click()
            page.wait_for_selector(".standing")
            return page

        page = lesson("my%20course")
        answer(page, 0, "FP")
        page.locator(".quiz").get_by_role("button", name="Finish").click()
        assert finished(page) == []
        page.close()
        page = lesson("my%20course")
        assert chosen(page) == ["FP"] and "An alarm." in page.inner_text("main")
        assert page.locator(".progress").text_content() == "Summary"
        assert standing(page) == "Questions answered right: 1 of 2."
        answer(page, 1, "TP", "TN")
        assert finished(page) == ["One"]
        other = lesson("other")
        assert chosen(other) == finished(other) == []


def test_only_a_right_answer_that_was_checked_counts(build, visit, accessible):
    page = visit(build())
    for button in page.locator("[data-ask=show]").all():
        button.dblclick()
    answer(page, 0, "TP")
    answer(page, 1, "TN")
    page.reload()
    assert chosen(page) == ["TP", "TN"] and "It is a hit." in page.inner_text("main")
    assert standing(page).endswith("0 of 2.") and finished(page) == []
    answer(page, 0, "FP")
    answer(page, 1, "TP")
    answer(page, 0, "TP")  # to read why it is wrong
    page.reload()
    assert chosen(page) == ["FP", "TP", "TN"] and finished(page) == ["One"]
    accessible(page)


@pytest.mark.parametrize(
    ("edited", "kept", "marked"),
    [
        (SECOND + "New words.\n\n" + FIRST, ["TP", "TN", "FP"], ["One"]),
        (FIRST.replace("An alarm", "A false alarm") + SECOND, ["FP", "TP", "TN"], ["One"]),
        (FIRST.replace("an error", "no hit") + SECOND, ["TP", "TN"], []),
        (FIRST + SECOND.replace("TP\n- [x] TN", "TN\n- [x] TP"), ["FP"], []),
        (FIRST + SECOND.replace("[x] TN", "[ ] TN").replace("[ ] FN", "[x] FN"), ["FP"], []),
        (FIRST + SECOND + FIRST, ["FP", "TP", "TN"], []),
    ],
    ids=["moved", "feedback", "reworded", "options swapped", "another answer", "asked twice"],
)
def test_an_answer_stays_only_with_the_question_that_was_asked(edited, kept, marked, build, visit):
    page = visit(build())
    answer(page, 0, "FP")
    answer(page, 1, "TP", "TN")
    build(edited)
    page.reload()
    assert chosen(page) == kept and finished(page) == marked


def test_two_tabs_add_up(build, visit):
    one = visit(build())
    other = one.context.new_page()
    other.goto(one.url)
    answer(one, 0, "FP")
    answer(other, 1, "TP", "TN")
    one.get_by_text("You have finished").wait_for()
    assert chosen(one) == chosen(other) == ["FP", "TP", "TN"] and finished(one) == ["One"]


def test_presenting_records_nothing_and_shows_no_kept_answer(build, visit):
    page = visit(build(FIRST + SECOND + QUIZ))
    answer(page, 0, "FP")
    stored = page.evaluate("({ ...localStorage })")
    press(page, "Present the lesson")
    page.reload()
    assert chosen(page) == [] and "An alarm." not in page.inner_text("main")
    for _ in range(8):
        for box in page.locator("[data-right] input:visible").all():
            box.check()
            box.press("Enter")
        page.keyboard.press("PageDown")
    assert page.locator(".quiz").is_visible()
    page.keyboard.press("Escape")
    assert chosen(page) == ["FP"] and page.evaluate("({ ...localStorage })") == stored


def test_starting_again_erases_the_answers_the_quiz_and_the_mark(build, visit):
    page = visit(build(FIRST + QUIZ))
    answer(page, 0, "FP")
    press(page, "Finish", "Start the lesson again", "Keep them")
    assert finished(page) == ["One"]
    press(page, "Start the lesson again", "Erase them")
    for _ in range(2):
        assert chosen(page) == finished(page) == []
        assert page.locator(".progress").text_content() == "Question 1 of 1"
        page.reload()


@pytest.mark.parametrize("ending", [".html", "", "/"])
def test_a_mark_from_c3f297d_stands_until_the_lesson_is_started_again(ending, build, visit):
    page = visit(build())
    key = f"`tracer lesson ${{location.pathname.replace('.html', '{ending}')}}`"
    page.evaluate(f"""localStorage.setItem({key}, '{{"version":1}}')""")
    page.reload()
    answer(page, 0, "TP")
    assert finished(page) == ["One"]
    press(page, "Start the lesson again", "Erase them")
    assert finished(page) == []
    answer(page, 0, "FP")
    stored = page.evaluate("Object.values(localStorage)")
    assert [*map(json.loads, stored)] == [{"version": 2, "chosen": [False, True], "done": True}]


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused') } })",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
)
def test_a_lesson_works_where_nothing_can_be_kept(script, build, visit):
    page = visit(build())
    page.add_init_script(script)
    page.reload()
    answer(page, 0, "FP")
    answer(page, 1, "TP", "TN")
    assert "You have finished" in standing(page) and "does not let" in standing(page)
    press(page, "Start the lesson again", "Erase them")
    assert chosen(page) == []
    page.locator(".home a").click()
    assert page.get_by_role("link", name="One").inner_text() == "One"


def test_with_no_question_a_quiz_must_be_tried(build, visit):
    page = visit(build(QUIZ))
    press(page, *["Show the answer", "Next question"] * 3)
    assert page.locator(".progress").text_content() == "Summary" and finished(page) == []
    press(page, "Start again", "Yes, start again")
    page.get_by_label("Your answer").fill("6/11")
    page.keyboard.press("Enter")
    assert finished(page) == ["One"]


def test_with_nothing_to_do_a_lesson_is_finished_at_its_end(build, visit):
    page = visit(build().with_name("two.html"))
    assert finished(page) == []
    page.locator(".turn").scroll_into_view_if_needed()
    page.get_by_text("You have finished").wait_for()
    assert finished(page) == ["Two"]


def test_an_exercise_is_part_of_its_lesson(build, visit):
    page = visit(build(FIRST + "```tracer\nexercise counts\n```\n"))
    answer(page, 0, "FP")
    assert "do its exercise" in standing(page) and finished(page) == []
    page.get_by_label("My code passes").check()
    page.reload()
    assert finished(page) == ["One"]
    page.get_by_label("My code passes").uncheck()
    assert finished(page) == []
