"""A teacher's own lessons."""

import re
from pathlib import Path

import pytest

ROWS = "actual,predicted\n1,1\n1,0\n1,0\n0,1\n0,0\n"
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


def block(line):
    return f"\n```tracer\n{line}\n```\n"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def lesson(run):
    write("week/data/my rows.csv", ROWS)
    write("week/art/a b.svg", PICTURE)
    write("secret.csv", ROWS)
    trace = block('trace "data/my rows.csv" --metrics recall')
    write("week/one.md", f"# Mine\n\n![A square](<art/a b.svg>)\n{trace}")
    return "week/one.md"


def test_data_and_images_are_found_beside_the_lesson(lesson, run, visit):
    assert run("build -o out", lesson).status == 0
    page = visit(Path("out/one.html"))
    assert page.title() == "Mine"
    assert page.get_by_alt_text("A square").evaluate("image => image.naturalWidth") == 9
    page.get_by_role("slider").press("End")
    assert "Recall 0.333" in page.get_by_role("status").inner_text()


def test_markdown_keeps_the_teachers_lines_and_links_its_figures(lesson, run):
    write(
        lesson, "# Mine\n\n* _as_  typed\n\n```python\nx\n```\n" + block("sweep --example needle")
    )
    run("build --format markdown -o out", lesson)
    text = Path("out/one.md").read_text("utf-8")
    assert text.startswith("# Mine\n\n* _as_  typed\n\n```python\nx\n```\n")
    assert "```tracer" not in text and "0.900" in text
    figures = [path.name for path in Path("out").glob("*.svg")]
    assert len(figures) >= 2 and all(f"]({name})" in text for name in figures)


def test_several_players_and_quizzes_keep_to_themselves(lesson, run, visit):
    blocks = 2 * block("trace --example spam") + 2 * block("quiz --example spam")
    write(lesson, "# Mine\n" + blocks)
    run("build -o out", lesson)
    page = visit(Path("out/one.html"))
    first, second = page.locator(".player").all()
    second.get_by_role("button", name="Next").click()
    page.keyboard.press("ArrowRight")
    assert "step 1 of" in first.inner_text().lower() and "step 3 of" in second.inner_text().lower()
    first, second = page.locator(".quiz").all()
    second.get_by_role("button", name="Finish").click()
    assert (
        "question 1 of" in first.inner_text().lower() and "summary" in second.inner_text().lower()
    )


@pytest.mark.parametrize(("names", "is_warned"), [("cba", False), ("cb", True), ("c", False)])
def test_a_front_page_that_lists_most_lessons_names_the_rest(names, is_warned, run):
    for name in "abc":
        Path(f"{name}.md").write_text(f"# {name}")
    Path("index.md").write_text("".join(f"- [{name}]({name}.md)\n" for name in names))
    assert ("index.md: Its lists leave out 'a.md'" in run("build . -o out").err) == is_warned


def test_a_folder_is_a_course_in_natural_order(run, visit):
    write("term/10 last.md", "# Last\n\nGo [back](2-first.md#part).\n")
    write("term/2-first.md", "# First\n\n## Part\n")
    run("build term -o out")
    page = visit(Path("out/index.html"))
    assert page.locator("ol a").all_inner_texts() == ["First", "Last"]
    page.get_by_role("link", name="First").click()
    page.locator("[rel=next]").click()
    page.get_by_role("link", name="back").click()
    assert page.url.endswith("2-first.html#part") and page.locator("h2#part").count() == 1


def test_html_in_a_lesson_stays_text(lesson, run, visit):
    write(lesson, '# Mine\n\n<script>throw 1</script>\n\nH<sub>2</sub> <b onclick="x">{{ 7*7 }}\n')
    run("build -o out", lesson)
    page = visit(Path("out/one.html"))
    assert '<script>throw 1</script> H2 <b onclick="x">{{ 7*7 }}' in " ".join(
        page.locator("main").inner_text().split()
    )
    assert page.locator("sub").count() == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (block("trace --example nope"), "line 4: There is no example"),
        (block("trace --exmple spam"), "line 4: There is no option"),
        (block("trace missing.csv"), "line 4: There is no file 'missing.csv'"),
        (block("trace ../secret.csv"), "outside the lesson's folder"),
        (block("trace link.csv"), "outside the lesson's folder"),
        (block("trace -"), "outside the lesson's folder"),
        (block("trace --example spam -o made.html"), "writes nothing"),
        (block("trace --example spam; touch made.html"), "line 4:"),
        (block("trace --example $(touch made.html)"), "line 4:"),
        (block("worksheet"), "cannot run 'worksheet'"),
        (block("trace 'open"), "Close the quote"),
        (block(""), "cannot run"),
        (block("trace --example spam\nquiz"), "a block of its own"),
        (block("trace \u2013metrics recall"), "word processor"),
        (block("trace data\\rows.csv"), "no file 'data\\rows.csv'"),
        (block("trace my rows.csv"), "Put quotes"),
        ("\n```tracer\ntrace --example spam\n\nMore.\n", "not closed"),
        ("\n```tracer\ntrace --example spam\n" + block("quiz"), "not closed"),
        ("\n![x](../secret.csv)\n", "line 3: '../secret.csv' is outside"),
        ("\n![x](gone.png)\n", "line 3: There is no file"),
    ],
)
@pytest.mark.slow
@pytest.mark.posix
def test_an_error_names_its_line_and_leaves_the_old_build(text, words, lesson, run, refused):
    Path("week/link.csv").symlink_to("../secret.csv")
    run("build week -o out")
    write(lesson, "# Changed\n")
    write("week/two.md", "# Two\n" + text)
    before = contents(".")
    message = refused("build week -o out")
    assert "two.md, line" in message and words in message
    assert contents(".") == before


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[on](nope.md)", "'nope.md' leads to no file"),
        ("![x](art/a b.svg)", "shown as text"),
        ("```trace\n--example spam\n```", "shown as code"),
        ("```\ntracer trace --example spam\n```", "shown as code"),
    ],
)
def test_a_likely_slip_gets_a_warning(text, words, lesson, run):
    write(lesson, f"# Mine\n\n{text}\n")
    ran = run("build -o out", lesson)
    assert ran.status == 0 and "Warning: one.md, line 3: " in ran.err and words in ran.err


def test_a_build_replaces_only_what_it_wrote(lesson, run, refused):
    write("out/notes.txt", "mine")
    run("build -o out", lesson)
    write(lesson, "# Changed\n")
    assert run("build -o out", lesson).status == 0
    assert "Changed" in Path("out/one.html").read_text("utf-8")
    write("out/index.html", "mine")
    assert "not written by tracer" in refused("build week -o out")
    assert Path("out/notes.txt").read_text() == Path("out/index.html").read_text() == "mine"


def test_a_lesson_is_never_replaced_by_its_own_output(lesson, refused):
    before = contents("week")
    refused("build --format markdown -o week", lesson)
    assert contents("week") == before


pytestmark = pytest.mark.filterwarnings("ignore")


def test_a_lesson_takes_each_input_from_its_own_folder(run, refused):
    Path("week").mkdir()
    for name in ("m.csv", "week/m.csv"):
        Path(name).write_text("a,b,c\n1,2,3\n4,5,6\n7,8,9\n")
    lines = ["trace --matrix m.csv", "trace --example rare-disease", "sweep --ranking RNR"]
    Path("week/a.md").write_text("".join(f"```tracer\n{line}\n```\n" for line in lines))
    assert run("build week/a.md -o out").status == 0
    for line in ("--matrix ../m.csv", "m.csv --truth ../m.csv"):
        Path("week/a.md").write_text(f"```tracer\ntrace {line}\n```\n")
        assert "outside the lesson's folder" in refused("build week/a.md -o out")


def test_each_walkthrough_of_a_lesson_has_its_own_doors(run):
    Path("one.md").write_text(
        "```tracer\ntrace --example spam --sections answer,results\n```\n" * 2
    )
    run("build one.md -o out")
    page = Path("out/one.html").read_text("utf-8")
    doors = set(re.findall(r'class="door" href="#([^"]+)"', page))
    assert len(doors) > 20 and all(page.count(f' id="{door}"') == 1 for door in doors)
