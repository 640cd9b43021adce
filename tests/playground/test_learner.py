"""A new learner, with only a browser, follows the course's second path."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=60_000)

COURSE = Path(__file__).parents[2] / "examples" / "course"

# It is put together from the lesson's pieces, with one slip that the lesson warns of.
SLIP, CORRECTION = "classes = set(y_true)", " | set(y_pred)"
ATTEMPT = """from collections import Counter

def divide(top, bottom):
    return top / bottom if bottom else 0.0

def three(tp, fp, fn):
    return {"precision": divide(tp, tp + fp), "recall": divide(tp, tp + fn),
            "f1": divide(2*tp, 2*tp + fp + fn)}

def classification_metrics(y_true, y_pred, average="micro", pos_label=1):
    classes = set(y_true)
    tp, fp, fn = Counter(), Counter(), Counter()
    for y, p in zip(y_true, y_pred):
        if y == p:
            tp[y] += 1
        else:
            fp[p] += 1
            fn[y] += 1
    if average == "micro":
        result = three(sum(tp.values()), sum(fp.values()), sum(fn.values()))
    elif average == "binary":
        result = three(tp[pos_label], fp[pos_label], fn[pos_label])
    else:
        weight = {c: 1 if average == "macro" else tp[c] + fn[c] for c in classes}
        result = Counter()
        for c in classes:
            for key, value in three(tp[c], fp[c], fn[c]).items():
                result[key] += value * weight[c]
        result = {key: value / sum(weight.values()) for key, value in result.items()}
    result["accuracy"] = sum(tp.values()) / len(y_true)
    return {key: round(value, 6) for key, value in result.items()}
"""


@pytest.mark.xdist_group("playground")
def test_from_the_front_page_to_a_passing_classification_metrics(npm, run, visit, tmp_path):
    shutil.copytree(COURSE, "lessons")
    for lesson in Path("lessons").glob("[01]*.md"):  # the other paths take most of a build's time
        lesson.write_text(lesson.read_text("utf-8").partition("\n")[0], "utf-8")
    assert run("build lessons -o course --playground").status == 0
    page = visit(tmp_path / "course" / "index.html", offline=True)
    page.get_by_role("link", name="Count with a loop").click()
    for name in ("counts", "counts", "binary_metrics"):
        expect(page.locator(".exercise")).to_contain_text(f"def {name}(")
        page.locator("[rel=next]").click()

    card = page.locator(".exercise")
    for media, is_on_paper in (("print", True), ("screen", False)):
        page.emulate_media(media=media)
        assert card.get_by_text("tracer verify").is_visible() == is_on_paper
        assert card.get_by_role("link").is_visible() != is_on_paper
    card.get_by_role("link", name="Write it in the playground").click()

    editor, status = page.get_by_label("Your code, in Python"), page.locator(".running p")
    expect(editor).to_have_value(re.compile("^def classification_metrics"))
    editor.fill(ATTEMPT)
    page.get_by_role("button", name="Run").click()
    expect(status).to_contain_text("did not pass")
    report = page.frame_locator("iframe[title=Report]").locator("main")
    expect(report).to_contain_text("A class that is only predicted is a class too")
    report.get_by_role("link", name="Code the three averages").click()
    card.get_by_role("link").click()
    page.get_by_role("button", name="Back to the lesson").click()
    expect(card.get_by_label("My code passes")).not_to_be_checked()
    card.get_by_role("link").click()
    expect(editor).to_have_value(ATTEMPT)
    editor.fill(ATTEMPT.replace(SLIP, SLIP + CORRECTION))
    page.get_by_role("button", name="Run").click()
    expect(status).to_have_text("Your code passed.")

    expect(page.get_by_role("button", name="Next exercise")).to_be_hidden()
    page.get_by_role("button", name="Back to the lesson").click()
    expect(page.locator("h1")).to_have_text("Code the three averages")
    expect(card).to_be_in_viewport()
    assert page.url.endswith("averages.html#exercise-classification_metrics")
    page.reload()
    expect(card.get_by_label("My code passes")).to_be_checked()
    page.go_back()
    page.get_by_role("link", name="Back to the course").click()
    expect(page.locator("h1")).to_have_text("Where classification metrics come from")
