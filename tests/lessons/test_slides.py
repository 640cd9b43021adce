"""A lesson as slides: what shares a slide, what fits, the clicker, and paper."""

from pathlib import Path

import pypdf
import pytest
from matplotlib.image import imsave
from slideshow import CORE, SIZES, assert_few_presses_show_words_alone, presenting, presses, seen

COURSE = Path(__file__).parents[2] / "examples" / "course"
PICTURES = {
    "01-four-cells": {"matrix", "dots"},
    "02-precision-and-recall": {"precision", "recall"},
    "03-empty-denominators": {"precision", "recall"},
    "04-f1": {"harmonic"},
    "05-imbalance": {"dots", "tree"},
    "06-thresholds": {"scores"},
    "07-curves": {"roc", "pairs", "pr"},
}
WIDE = " + ".join(f"x_{{{n}}}" for n in range(40))
LESSON = f"""# Fruit

## Photos

![A pear](photo.png)

The pear's caption.

![A plum](photo.png)

The plum's caption.

## Count

Before the block.

```tracer
trace rows.csv --sections rows --simple
```

After the block.

## Curves

About the ROC curve.

$$a = b$$

```tracer
sweep --example screening --figure roc
```

About the PR curve.

```tracer
sweep --example screening --figure pr
```

After the PR curve.

## Wide

$${WIDE} = 99$$

## Ask

```question
Which is it?
- [x] This
  The reason.
- [ ] That

To try it, look.

~~~tracer
trace --example spam --sections what-if
~~~
```

<details>
<summary>More</summary>

Folded words.
</details>

## Practise

```tracer
quiz --example spam --ask precision,recall
```
"""


@pytest.fixture
def lesson(run):
    imsave("photo.png", [[[0.9, 0.5, 0.1]] * 1600] * 1200)
    rows = "fruit,actual,predicted\n" + "a,1,1\nb,1,0\nc,0,0\n" * 3
    Path("rows.csv").write_text("Fruit of week 3\n" + rows)
    Path("fruit.md").write_text(LESSON)
    ran = run("build fruit.md -o out")
    assert ran.status == 0, ran.err
    return Path("out/fruit.html"), ran.err


def showing(words, found):
    return [press for press in found if words in press.text]


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", CORE)
def test_a_core_lesson_fits_has_its_pictures_and_goes_back_as_it_went(name, size, run, visit):
    run("build -o out", COURSE / f"{name}.md")
    page = presenting(visit, f"out/{name}.html", size)
    forward = presses(page)
    assert len(forward) > 10
    assert [(press.address, press.overflowing) for press in forward if press.overflowing] == []
    assert presses(page, "PageUp") == forward[::-1]
    assert_few_presses_show_words_alone(forward)
    taught = [press for press in forward if not press.text.startswith("Practise")]
    assert len(taught) >= 10
    assert {name for press in taught for name, _ in press.pictures} >= PICTURES[name]


@pytest.mark.parametrize("size", SIZES)
def test_words_share_a_slide_with_their_picture_and_all_fits(size, lesson, visit):
    found = presses(presenting(visit, lesson[0], size))
    assert [press.overflowing for press in found if press.overflowing] == []
    [pear], [plum] = showing("pear's caption", found), showing("plum's caption", found)
    assert pear != plum and [name for name, _ in pear.pictures + plum.pictures] == ["img", "img"]
    steps = showing("step", showing("Count", found))
    assert len(steps) == 9 and steps == showing("Before the", showing("After the block", found))
    [roc], [pr] = showing("About the ROC", found), showing("After the PR", found)
    assert "About the PR" in pr.text
    assert dict(roc.pictures)["roc"] >= 400 and dict(pr.pictures)["pr"] >= 400
    question, answer = showing("Which is it?", showing("To try it", showing("What if", found)))
    assert "The reason" in answer.text and "The reason" not in question.text


def test_the_presses_with_words_alone_are_counted(lesson, visit):
    found = presses(presenting(visit, lesson[0]))
    assert_few_presses_show_words_alone(found, 4)  # the title, the formula, and the fold
    with pytest.raises(AssertionError, match="Folded words"):
        assert_few_presses_show_words_alone(found)


def test_a_note_about_a_file_goes_to_the_teacher_and_not_onto_a_slide(lesson, visit):
    path, said = lesson
    note = next(line for line in said.splitlines() if "Skipped" in line)
    note = note.split(": ", 2)[2][:30]
    assert note in visit(path).inner_text("main")
    assert showing(note, presses(presenting(visit, path))) == []


def test_the_clicker_goes_through_a_quiz_and_leaves_no_trace(lesson, visit):
    page = visit(lesson[0])
    before = page.inner_text("main")
    page.get_by_role("button", name="Present the lesson").click()
    quiz = showing("Practise", presses(page))
    assert len(quiz) == 14
    for number, (question, answer) in enumerate(zip(quiz[::2], quiz[1::2]), 1):
        assert showing(f"QUESTION {number} OF 7", [question, answer]) == [question, answer]
        assert question.text != answer.text
    assert showing("0.429", quiz[1::2]) and not showing("0.429", quiz[::2])  # recall is 3/7
    page.keyboard.press("Escape")
    page.locator(".player").get_by_role("slider").press("Home")
    assert page.inner_text("main") == before
    assert page.evaluate("localStorage.length") == 0


@pytest.mark.slow
def test_each_address_opens_what_it_was_written_for(lesson, visit):
    page = presenting(visit, lesson[0])
    for press in [each for each in presses(page) if each.address[-2:] in (".0", ".1")][::-1]:
        page.goto(f"{page.url.partition('#')[0]}#slide={press.address}")
        page.evaluate("new Promise(requestAnimationFrame)")
        assert seen(page).text == press.text


def test_printing_gives_each_slide_a_landscape_page(lesson, visit):
    page = presenting(visit, lesson[0], address="3")
    before = seen(page)
    page.pdf(path="slides.pdf", prefer_css_page_size=True)
    pages = pypdf.PdfReader("slides.pdf").pages
    texts = [" ".join(each.extract_text().split()) for each in pages]
    assert all(each.mediabox.width > each.mediabox.height for each in pages)
    titles = ["Fruit", *["Photos"] * 2, *["Count"] * 4, *["Curves"] * 2, "Wide", *["Ask"] * 4]
    titles += ["Practise"] * 14
    assert len(texts) == len(titles) and all(map(str.__contains__, texts, titles))
    assert [len(each.images) for each in pages[:3]] == [0, 1, 1] and "false positive rate" in texts[
        7
    ]
    assert "The reason" in texts[11] and "The reason" not in texts[10]
    assert seen(page) == before


@pytest.mark.parametrize(("width", "is_beside"), [(1280, True), (360, False)])
def test_on_the_page_a_still_picture_is_beside_its_text_if_there_is_room(
    width, is_beside, lesson, visit
):
    page = visit(lesson[0], width=width)
    for words, name in (("About the ROC", "roc"), ("About the PR", "pr")):
        text = page.get_by_text(words).bounding_box()
        picture = page.locator(f".still [data-figure={name}]").bounding_box()
        assert (picture["x"] >= text["x"] + text["width"]) == is_beside
        assert (picture["y"] < text["y"] + text["height"]) == is_beside
