"""The player, in Chromium."""

import numpy as np
import pytest

import tracer


@pytest.fixture
def spam(tmp_path):
    tracer.trace(example="spam").save(tmp_path / "spam.html")
    return tmp_path / "spam.html"


def status(page):
    return " ".join(page.get_by_role("status").inner_text().split())


def many(classes, name):
    labels = np.arange(4 * classes) % classes
    predictions = np.where(np.arange(len(labels)) % 5, labels, labels // 2)
    return (
        "--labels",
        ",".join(map(name.format, labels)),
        "--predictions",
        ",".join(map(name.format, predictions)),
    )


@pytest.mark.parametrize(
    ("line", "step"),
    [
        ("trace --example four-cells --metrics mcc", 3),
        ("trace --counts tp=0,fp=0,fn=5,tn=95 --metrics precision", 3),
        ("trace --example macro-f1 --average macro", 9),
        ("sweep --example logits", 4),
        ("stream --example four-scores", 3),
        ("compare --example real-gain --steps 0 --interval 0.9", 5),
        ("trace --example folds --sections groups", 2),
    ],
)
def test_each_kind_of_page_is_accessible(line, step, run, visit, accessible, tmp_path):
    assert run(line, "-o", "page.html").status == 0
    accessible(visit(tmp_path / "page.html", f"#step={step}"))


@pytest.mark.parametrize(
    "arguments",
    [
        ["trace --example fraud --metrics all --beta 2"],
        ["trace --counts tp=123456789,fp=1,fn=20,tn=987654321 --metrics all"],
        ["trace", *many(10, "a-rather-long-class-name-{}")],
        ["trace", *many(62, "c{}")],
        ["sweep --example screening --costs fp=1,fn=5"],
        ["stream --example top-k --top-k 2"],
        ["compare --example lucky-gain --interval 0.95"],
        ["trace --example folds --interval 0.95"],
        ["sweep --example top-k --average macro"],
    ],
)
def test_no_step_is_wider_than_a_phone(arguments, run, visit, tmp_path):
    assert run(*arguments, "-o", "page.html").status == 0
    widths = visit(tmp_path / "page.html", width=320).evaluate("""() =>
        [...document.querySelectorAll("template[data-panels]")].map(() => {
            document.querySelector("[data-go=next]").click();
            return document.documentElement.scrollWidth;
        })""")
    assert set(widths) == {320}


@pytest.mark.parametrize("command", ["trace --positive", "sweep --positive", "trace --classes"])
def test_long_names_leave_the_matrix_in_view_on_a_phone(command, run, visit, tmp_path):
    a, b = "a very long name for the class that is positive here", "unbroken_" * 7
    given = ("--scores", "0.9,0.1") if "sweep" in command else ("--predictions", f"{a},{a}")
    chosen = a if "positive" in command else f"{a},{b}"
    assert run(command, chosen, "--labels", f"{a},{b}", *given, "-o", "page.html").status == 0
    page = visit(tmp_path / "page.html", "#step=2")
    page.set_viewport_size({"width": 320, "height": 800})
    row = page.locator(".stage .matrix tr").last
    name, first, last = (part.bounding_box() for part in row.locator("th > span, td").all())
    assert name["x"] + name["width"] <= first["x"] and last["x"] + last["width"] <= 320
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_keys_buttons_and_the_range_all_step(spam, visit):
    page = visit(spam)
    page.keyboard.press("ArrowRight")
    assert status(page).startswith("step 2 of 28 Index 0 is a true negative")
    page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="Next").click()
    page.get_by_role("button", name="Previous").click()
    assert "step 3 of" in status(page) and page.url.endswith("#step=3")
    page.keyboard.press("e")
    assert "Index 4 is a false positive" in status(page)
    page.get_by_role("slider", name="Step").fill("9")
    page.keyboard.press("ArrowRight")
    assert "step 10 of" in status(page)
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    assert "step 28 of 28" in status(page)
    assert page.get_by_role("button", name="Next").get_attribute("aria-disabled") == "true"
    page.keyboard.press("Home")
    assert "step 1 of" in status(page)


def test_a_deep_link_draws_its_step(spam, visit):
    page = visit(spam, "#step=7")
    assert "step 7 of 28" in status(page)
    assert page.locator(".stage td.tp .tokens i").all_inner_texts() == ["2", "5"]
    assert page.locator(".stage .tokens i").count() == 6
    assert page.locator(".stage mark").inner_text().strip().startswith("tp +=")
    page.goto(page.url.replace("=7", "=17"))
    assert page.locator(".stage .inside .count b").all_inner_texts() == ["TP", "FP"]


def test_the_guard_lights_the_branch_it_takes(run, visit, tmp_path):
    run("trace --counts tp=0,fp=0,fn=5,tn=95 -o page.html")
    lit = [visit(tmp_path / "page.html", f"#step={n}").locator("mark").inner_text() for n in (4, 7)]
    assert [line.strip() for line in lit] == [
        "precision = 0.0  # a convention",
        "recall = tp / (tp + fn)",
    ]


def test_play_starts_only_when_asked(spam, visit):
    page = visit(spam)
    page.clock.install()
    page.clock.run_for(6000)
    assert "step 1 of" in status(page)
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(5100)
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(6000)
    assert "step 3 of" in status(page)


def test_without_a_script_and_in_print_the_trace_is_a_table(spam, visit):
    printed = visit(spam)
    printed.emulate_media(media="print")
    for page in (visit(spam, java_script_enabled=False), printed):
        assert not page.locator(".player").is_visible()
        last = page.locator("article table").first.locator("tr").last.inner_text()
        assert last.split() == ["13", "ham", "ham", "TN", "3", "1", "4", "6", "0.750", "0.429"]


def test_the_threshold_can_be_dragged(visit, tmp_path):
    tracer.sweep(example="screening").save(tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    box = page.locator("[data-stops] .axes").bounding_box()
    page.mouse.move(box["x"] + 0.98 * box["width"], box["y"] + 40)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.59 * box["width"], box["y"] + 40, steps=8)
    page.mouse.up()
    assert "Lower the threshold to 0.6 " in status(page)
    assert page.locator(".stage .slice:not(.off)").count() == 2


def test_two_notebook_outputs_keep_to_themselves(visit, tmp_path):
    output = tracer.trace(example="spam")._repr_html_()
    (tmp_path / "book.html").write_text(f"<meta charset=utf-8><h1>Mine</h1>{output * 2}", "utf-8")
    page = visit(tmp_path / "book.html")
    first, second = (page.frame_locator("iframe").nth(n) for n in (0, 1))
    second.get_by_role("button", name="Next").click()
    assert "step 1 of" in status(first) and "step 2 of" in status(second)
    assert page.locator("style, script").count() == 0
    page.evaluate("document.querySelectorAll('iframe').forEach(frame => frame.remove())")
    assert "precision\t3/4\t0.750" in page.locator("body").inner_text()
