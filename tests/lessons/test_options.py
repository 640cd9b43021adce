"""A question's options, as people type them, are read as they were meant or get a warning."""

import re
from pathlib import Path

import pytest

from tracer.lessons import boxes
from tracer.lessons.source import tidied

LONG = "Of all the rows that are actually positive, it is the fraction our model"


@pytest.fixture
def read(run):
    """The options, the answer and the warnings' lines. The first option is on line 3."""

    def read(options, margin=""):
        block = f"```question\nWhich?\n{options}\n```\n"
        Path("a.md").write_text(re.sub(r"(?m)^(?=.|\n)", margin, block), "utf-8")
        ran = run("build a.md -o out --format markdown")
        assert ran.status == 0, ran.err
        read.text = Path("out/a.md").read_text("utf-8")
        return (
            re.findall(r"- \*\*[A-Z]\.\*\* (.*)", read.text),
            re.search(r"The answer is (.*)\.", read.text)[1],
            [*map(int, re.findall(r"a\.md, line (\d+)", ran.err))],
        )

    return read


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        *(("- [ ]", f"- [{mark}]") for mark in ("*", "\u2713", "\u2714\ufe0f", "v", "X ")),
        ("- ( )", "- (x)"),
        ("( )", "(X)"),
        ("[ ]", "[x]"),
        ("[]", "[*]"),
        ("- [ ]", "[x]"),
        ("[ ]", "- [x]"),
        ("1. [ ]", "2. [*]"),
    ],
)
def test_an_odd_box_is_an_option(wrong, right, read):
    assert read(f"{wrong} One\n  No.\n{right} Two\n  Yes.") == (["One", "Two"], "B", [])
    assert "**B is right.** Yes." in read.text


def test_an_odd_mark_beside_a_plain_one_is_right_too(read):
    assert read("- [x] One\n- [*] Two\n- [ ] Three")[1] == "A and B"


@pytest.mark.parametrize("margin", ["", "> "])
@pytest.mark.parametrize(
    ("start", "rest"),
    [
        (LONG, "  finds"),
        (LONG, "finds"),
        ("The fraction of", "  actual positives"),
        ("It is TP over the", "  TP + FN."),
        ("It rises,", "  I think"),
        ("It rises.", "      Then it falls."),
        (LONG, f"  {LONG.lower()}\n  finds"),
    ],
)
def test_a_wrapped_option_is_whole(start, rest, margin, read):
    whole = " ".join(f"{start} {rest}".split())
    assert read(f"- [x] {start}\n{rest}\n  Yes.\n- [ ] Two", margin) == ([whole, "Two"], "A", [])
    assert "**A is right.** Yes." in read.text


@pytest.mark.parametrize(
    ("options", "line"),
    [
        (f"- [x] {LONG}\n  Keras finds\n- [ ] Two", 4),
        ("- [x] It is TP divided by\n  TP + FN\n- [ ] Two", 4),
        ("- [x] The share that it\n  finds\n- [ ] Two", 4),
        (f"- [x] {LONG.lower()}\n  yes, it is\n- [ ] Two", 4),
        ("- [x] One\n- [ ] Two\n  No.\nExplanation: it is one.", 6),
        ("- [x] One\n- [ ] Two\n  Hint: count.", 5),
        ("- [x] One\n- Other\n- [ ] Two", 4),
        ("- [x] One\n- [ ] Two\n- Other", 5),
        ("- Other\n- [x] One\n- [ ] Two", 3),
        ("- [x] One\n\n- [ ] Two\n\n- Other", 7),
        ("- [x] One\n- [?] Other\n- [ ] Two", 4),
        ("- [x] One\n- [\u2717] Other\n- [ ] Two", 4),
        ("(x) is the input.\n- [x] One\n- [ ] Two", 3),
    ],
)
def test_a_doubtful_line_stays_as_it_was_and_gets_a_warning(options, line, read):
    assert read(options) == (re.findall(r"- \[[ x]\] (.*)", options), "A", [line])


@pytest.mark.parametrize(
    "options",
    [
        "- [x] Recall\n  scikit-learn agrees.\n- [ ] Two",
        "- [x] `score >= threshold`\n  scikit-learn agrees.\n- [ ] Two",
        "- [x] Model a\n\n  it is.\n- [ ] Two",
        f"- [x] {LONG}.\n  it is.\n- [ ] Two",
        f"- [x] {LONG}\n\n  It is.\n- [ ] Two",
        "- [x] One\n  It is so, since\nthe rows agree.\n- [ ] Two",
        "- [x] One\n  - a reason\n  - [*] another\n- [ ] Two",
        "- [x] One\n  Yes.\n- [ ] Two\n  Hint: count.\n- [ ] Three\n  Hint: add.",
        "\n- [0, 1] is its range\n- [1] is a source\n\n- [x] One\n- [ ] Two\n\n- Try it.",
        "~~~python\n[x] = f()\n~~~\n- [x] One\n- [ ] Two",
    ],
)
def test_feedback_and_other_text_are_left_alone(options, read):
    assert read(options) == (re.findall(r"- \[[ x]\] (.*)", options), "A", [])


@pytest.mark.parametrize(
    "options", ["- [x] One\n- [ ] Two\n  No.\nHint: count.", "- [x] One\nHint: count.\n- [ ] Two"]
)
def test_a_hint_level_with_the_options_comes_before_them(options, read):
    assert read(options) == (["One", "Two"], "A", [])
    assert "Which?\n\nHint: count.\n\n- **A.**" in read.text and read.text.count("Hint") == 1


def test_a_page_has_the_whole_option_and_later_lines_keep_their_numbers(run):
    Path("a.md").write_text(
        "```tracer\ntrace --example spam --brief\n```\n\n```question\nWhich?\n"
        "- [*] It is the\n  value `tracer: recall`\n- [ ] Two\nHint: count.\n```\n\n$\\nosuch$\n"
    )
    said = run("build a.md -o out").err
    assert "<span>It is the value 0.429</span>" in Path("out/a.html").read_text("utf-8")
    assert re.findall(r"line (\d+)", said) == ["13"]


def test_no_question_of_a_released_course_is_changed_or_doubted():
    lessons = [*(Path(__file__).parents[1] / "released").glob("*/course/*.md")]
    assert len({lesson.parents[1] for lesson in lessons}) >= 3
    for lesson in lessons:
        lines, _ = tidied(lesson.read_text("utf-8"))
        assert boxes.tidied(lines) == (lines, []), lesson
