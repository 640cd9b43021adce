"""On paper, a lesson does not give the answers to what it asks."""

import re
from pathlib import Path

import pytest

RELEASED = Path(__file__).parents[1] / "released" / "c3f297d" / "course"
WORKED = "```tracer\ntrace --example spam --metrics f1 --sections working\n```\n\n"
DOTS = "```tracer\ntrace --example spam --figure dots\n```\n\n"
QUIZ = "```tracer\nquiz --example spam --ask f1\n```\n\n"  # its F1 is 6/11


@pytest.fixture
def build(run):
    def build(text, format):
        Path("a.md").write_text(text)
        ran = run(f"build a.md -o out --format {format}")
        assert ran.status == 0 and "Warning" not in ran.err, ran.err
        return Path("out/a.html" if format == "html" else "out/a.md")

    return build


@pytest.mark.parametrize(
    ("text", "is_worked"),
    [
        (WORKED + QUIZ, True),
        (WORKED.replace("--example spam", "--counts tp=3,fp=1,fn=4,tn=6") + QUIZ, True),
        (DOTS + "F1 is `tracer: f1 fraction`.\n\n" + QUIZ, True),
        (DOTS.replace("dots", "harmonic") + QUIZ, True),
        (DOTS + QUIZ, False),
        (WORKED.replace("f1", "recall") + QUIZ, False),
        (WORKED.replace("spam", "patients") + QUIZ, False),
        (QUIZ + WORKED, False),
    ],
    ids=["block", "counts", "value", "picture", "rows", "other metric", "other data", "below"],
)
def test_a_quiz_takes_fresh_numbers_only_if_its_answer_is_above(text, is_worked, build):
    quiz = build(text, "markdown").read_text("utf-8").partition("Quiz: ")[2]
    assert quiz.count("Work out F1") == 1 and ("= 6/11" not in quiz) == is_worked


def test_the_page_keeps_the_teachers_data_for_the_screen(build, visit):
    page = visit(build(WORKED + QUIZ, "html"))
    assert "spam" in page.inner_text(".embed:has(.quiz)")
    page.emulate_media(media="print")
    printed = page.inner_text(".embed:has(.quiz)")
    assert "Work out F1" in printed and "spam" not in printed.lower()


@pytest.mark.parametrize("shown", ["--figure harmonic", "--metrics f1 --sections what-if"])
def test_a_questions_own_block_and_a_kept_answer_stay_off_the_paper(shown, build, visit):
    trial = f"Try it.\n\n~~~tracer\ntrace --example spam {shown}\n~~~\n"
    text = f"```question\nWhat is F1?\n- [x] Over a half\n  Yes.\n- [ ] Less\n\n{trial}```\n"
    before, answer = build(text, "markdown").read_text("utf-8").split("<details>", 1)
    assert "Try it." in answer and not re.search(r"0\.545|!\[", before)
    page = visit(build(text, "html"))
    assert "0.545" in page.inner_text(".mcq")
    page.emulate_media(media="print")
    blank = page.locator(".mcq").screenshot()
    page.emulate_media(media="screen")
    page.get_by_label("Over a half").check()
    page.get_by_role("button", name="Check").click()
    page.reload()
    page.emulate_media(media="print")
    assert " ".join(page.inner_text("main").split()) == "a What is F1? A Over a half B Less"
    assert page.locator(".mcq").screenshot() == blank


def worked(text):
    """Each working's name, its last step and its value."""
    return {*re.findall(r"(?m)^(\w[^=\n|]*) = (?:.*= )?(.*) = \*\*([^*]+)\*\*", text)}


@pytest.mark.slow
@pytest.mark.parametrize("course", [[], [RELEASED]], ids=["built in", "c3f297d"])
def test_no_handout_of_a_course_works_what_its_quiz_asks(course, run):
    ran = run("build -o out --format markdown", *course)
    assert ran.status == 0 and "Warning" not in ran.err, ran.err
    asked = 0
    for path in Path("out").glob("*.md"):
        above, *quizzes = re.split(r"(?m)^#+ Quiz: ", path.read_text("utf-8"))
        for quiz in quizzes:
            assert not worked(above) & worked(quiz), path.name
            asked += len(worked(quiz))
    assert asked > 20
