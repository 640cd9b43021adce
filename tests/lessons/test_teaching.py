"""What a teacher writes: questions, slides, and Markdown that must not break in silence."""

from pathlib import Path

import pytest

LESSON = """# Week 3

```tracer
trace --counts tp=3,fp=1,fn=4,tn=6 --metrics recall --sections working,what-if
```

## Ask

```question
Recall is `tracer: recall fraction`. What is $\\frac{TP}{TP + FP}$?
- [ ] > `tracer: recall` <script>
  That is **recall**.
- [x] `tracer: precision`
  Yes.
```

> ```question
> Which are errors?
> * [X] FP
> * [x] FN
> * [ ] TN
> ```

<details>
<summary>More</summary>

Folded words.
</details>
"""


@pytest.fixture
def build(run):
    def build(text, format="html"):
        Path("week.md").write_text(text)
        said = run(f"build week.md -o out --format {format}").err
        return Path("out/week" + (".html" if format == "html" else ".md")), " ".join(said.split())

    return build


def test_a_question_is_answered_by_keyboard_and_prints_without_its_answer(build, visit, accessible):
    page = visit(build(LESSON)[0])
    one, several = page.locator(".asked").all()
    assert "Recall is 3/7" in one.inner_text() and one.locator("mfrac").count() == 1
    assert one.locator("label span").all_inner_texts() == ["> 0.429 <script>", "0.750"]
    one.locator("input").first.press("Space")
    page.keyboard.press("Enter")
    assert "That is recall." in one.inner_text() and "Yes." not in one.inner_text()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    assert "Yes." in one.inner_text()
    for box, verdict in zip(several.locator("input").all(), ("more to", "is right", "Not right")):
        box.check()
        box.press("Enter")
        assert verdict in several.inner_text()
    accessible(page)
    page.emulate_media(media="print")
    assert "ight" not in one.inner_text()


def test_markdown_folds_the_answer(build):
    text = build(LESSON, "markdown")[0].read_text()
    question, answer = text.split("<summary>Answer</summary>")[:2]
    assert "Recall is 3/7" in question and "- **B.** 0.750" in question and "Yes" not in question
    assert "The answer is B." in answer and "> The answer is A and B." in text


def test_a_question_with_no_right_option_is_refused(refused):
    Path("week.md").write_text("# A\n\n```question\nWhy?\n- [ ] This\n```\n")
    assert "line 3: The question has no right option" in refused("build week.md -o out")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("```question\nWhy?\n```", "line 3: A question with no options is shown as code"),
        ("<details>\n<summary>Q</summary>\n    A\n</details>", "line 5: Indented text"),
        ("<details>\n<summary>Q</summary>\n\n    A\n\n</details>", "line 6: Indented text"),
        ("<details>\n<summary>Q</summary>\n\nA", "line 3: This <details> hides the rest"),
        ("$x = `tracer: recall`$", "line 3: A tracer: value inside TeX"),
        ("$$\\begin{array}{c|c} a & b \\end{array}$$", "line 3: The lines of a TeX array"),
    ],
)
def test_a_slip_is_warned_of_with_its_line(text, warning, build):
    assert warning in build(f"# A\n\n{text}\n")[1]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("\\[\n\\frac{a}{b}\n\\]", "<mfrac>"),
        ("So:\n\\[ \\frac{a}{b} \\]", "<mfrac>"),
        ("See \\[1\\] here.", "See [1] here."),
        ("```\n\\[ a \\]\n```", "\\[ a \\]"),
        ("```math\n\\frac{a}{b}\n```", "<mfrac>"),
        ("$`a`$", "<mrow><mi>a</mi></mrow>"),
        ("$\\text{F1\\_score}$", ">F1_score<"),
        ("$\\text{50\\%}$", ">50%<"),
        ("$\\mathbb{1}$", "\N{MATHEMATICAL DOUBLE-STRUCK DIGIT ONE}"),
    ],
)
def test_other_ways_to_write_tex_are_set(text, shown, build):
    path, said = build(f"# A\n\n{text}\n")
    assert shown in path.read_text("utf-8") and "line" not in said


def test_boxes_strokes_and_bold_are_drawn(build, visit):
    page = visit(build("$\\boxed{a} \\cancel{b} \\textbf{cd} \\mathbf{ef} \\boldsymbol{x}$")[0])
    style = "(each, key) => getComputedStyle(each)[key]"
    box, stroke = page.locator("menclose").all()
    assert box.evaluate(style, "borderTopWidth") == "1px"
    assert "gradient" in stroke.evaluate(style, "backgroundImage")
    weights = {
        e.evaluate(style, "fontWeight")
        for e in page.locator("math :is(mi, mtext)").all()[2:]
        if e.text_content().isascii()
    }
    assert weights == {"700"}


def test_a_sign_between_words_has_the_same_gap_wherever_it_is(build, visit):
    tex = r"$$\frac{\text{TP} + \text{TN}}{2 + \text{TP} + \text{FP} + \text{FN}}$$"
    gaps = (
        visit(build(tex)[0])
        .locator("mo")
        .evaluate_all(
            "all => all.map((sign) => sign.nextSibling.getBoundingClientRect().left"
            " - sign.previousSibling.getBoundingClientRect().right)"
        )
    )
    assert gaps == pytest.approx([gaps[0]] * 4, abs=1)


def test_slides_keep_their_place_and_what_if_stays_live(build, visit):
    page = visit(build(LESSON)[0])
    page.get_by_role("button", name="Present the lesson").click()
    for key in ("Space", "ArrowDown", "PageDown", "PageDown"):
        if not page.locator(".what-if").is_visible():
            page.keyboard.press(key)
    page.get_by_role("button", name="Predict all positive").click()
    page.reload()
    assert page.locator(".followed strong").inner_text() == "1.000"
    assert page.locator(".what-if").is_visible() and not page.locator(".asked").first.is_visible()
    page.keyboard.press("Escape")
    assert page.locator(".asked").first.is_visible() and "slide=" not in page.url


def test_a_slide_shows_its_answer_only_after_a_press(build, visit):
    page = visit(build(LESSON)[0])
    page.get_by_role("button", name="Present the lesson").click()
    for question, answer in ((".asked", "That is recall"), (".lesson > details", "Folded words")):
        for _ in range(20):
            if page.is_visible(question):
                break
            page.keyboard.press("PageDown")
        assert page.is_visible(question) and answer not in page.inner_text("main")
        page.keyboard.press("PageDown")
        assert answer in page.inner_text("main")


def test_playing_one_player_stops_the_other_and_not_itself(build, visit):
    page = visit(build("```tracer\ntrace --example spam\n```\n\n" * 2)[0])
    buttons = page.locator("[data-go=play]")
    for button in buttons.all():
        button.click()
    assert buttons.all_inner_texts() == ["Play", "Pause"]


def test_a_presented_player_steps_by_space_and_down_and_still_prints(run, visit):
    run("trace --example spam -o spam.html")
    page = visit(Path("spam.html"))
    page.get_by_role("button", name="Present").click()
    page.keyboard.press("Space")
    page.keyboard.press("ArrowDown")
    assert "step 3 of" in page.locator(".status").inner_text()
    assert len(page.pdf()) > 20_000
