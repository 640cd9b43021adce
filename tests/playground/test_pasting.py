"""The playground in a browser: pastes, the grid, and what was read."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.xdist_group("playground")
expect.set_options(timeout=60_000)


def paste(page, box, text):
    """Through the clipboard, over all that the box holds."""
    page.evaluate(
        """(text) => addEventListener("copy", (event) => {
            event.clipboardData.setData("text", text);
            event.preventDefault();
        }, { once: true })""",
        text,
    )
    box.focus()
    for key in "acv":
        page.keyboard.press(f"ControlOrMeta+{key}")


def answering(page, text):
    expect(page.locator(".shown")).to_contain_text(text)


def test_a_paste_goes_to_its_place_and_typing_stays(site, visit):
    page = visit(site / "playground.html")
    labels, cells = page.locator("[name=labels]"), page.locator(".grid td input")
    read = page.get_by_role("region", name="What was read")
    paste(page, labels, "y_true = [1,1,1,0,0,0]\ny_pred = [1,0,0,1,1,1]")  # while Python starts
    expect(read).to_contain_text("6 rows")
    expect(labels).to_have_value("[1,1,1,0,0,0]")
    read.get_by_role("button", name="Swap actual and predicted").click()
    expect(labels).to_have_value("[1,0,0,1,1,1]")
    expect(page.locator(".shown strong").first).to_have_text("0.333")
    read.get_by_role("button", name="Make '0' positive").click()
    expect(read.get_by_role("button", name="Make '1' positive")).to_be_focused()

    paste(page, labels, "array([[50, 10],\n       [ 5, 35]])")
    expect(cells.nth(3)).to_have_value("35")
    expect(read).to_contain_text("The positive class is '1'")
    answering(page, "35/45")
    paste(page, cells.first, "Test,Disease\n+,+\n+,-\n-,-\n+,-")
    expect(read).to_contain_text("4 rows. Actual: column 'Disease'")
    page.locator("[name=kind][value=matrix]").click()
    expect(cells.first).to_have_value("50")
    page.locator("[name=kind][value=rows]").click()
    expect(labels).to_have_value("[1,0,0,1,1,1]")

    page.locator("[name=view]").select_option("sweep")
    paste(page, labels, "1\t0.9\n0\t0.8\n1\t0.7\n0\t0.1")
    expect(read).to_contain_text("Scores: column 2")
    expect(page.locator("[name=view]")).to_have_value("sweep")
    read.get_by_role("button", name="Put it back").click()
    expect(labels).to_have_value("1\t0.9\n0\t0.8\n1\t0.7\n0\t0.1")
    labels.fill("1\t0\n0\t1\n1\t1")
    expect(page.locator("#data-error")).to_contain_text("several columns")
    expect(labels).to_be_visible()


def listed(page, titles):
    expect(page.locator(".problems li bdi")).to_have_text(titles)


def test_a_paste_that_moves_leaves_no_spare_problem(site, visit):
    page = visit(site / "playground.html")
    labels, own = page.locator("[name=labels]"), "x,y | x,x"
    page.locator(".problems summary").click()
    paste(page, labels, "array([[5,2],[1,9]])")  # over the example
    listed(page, ["5 2 / 1 9"])
    page.get_by_role("button", name="Delete").click()
    page.locator("[name=kind][value=rows]").click()
    labels.fill("x,y")
    page.locator("[name=predictions]").fill("x,x")
    page.reload()
    page.locator(".problems summary").click()
    paste(page, labels, "actual,predicted\na,a\nb,a")
    listed(page, ["actual,predicted / a,a / b,a", own])
    page.go_back()
    expect(labels).to_have_value("x,y")
    paste(page, labels, "y_true = [1,0]\ny_pred = [1,1]")
    listed(page, ["[1,0] | [1,1]", "actual,predicted / a,a / b,a", own])
    page.get_by_role("button", name="Put it back").click()
    listed(page, ["y_true = [1,0] / y_pred = [1,1] | x,x", "actual,predicted / a,a / b,a", own])


def test_the_grid_keeps_what_is_typed(site, visit):
    page = visit(site / "playground.html")
    expect(page.locator(".reading")).to_contain_text("rows")
    cells = page.locator(".grid td input")
    page.locator("[name=kind][value=matrix]").click()
    for at, text in enumerate(["1", "2", "9,405", "7.5"]):
        cells.nth(at).fill("")
        cells.nth(at).press_sequentially(text, delay=250)
    expect(page.locator(".reading")).to_contain_text("a total of 9,415.5")
    cells.first.fill("1o")
    page.reload()
    expect(page.locator("#data-error")).to_contain_text("Row 1, column 1")
    assert [cell.input_value() for cell in cells.all()] == ["1o", "2", "9,405", "7.5"]
    page.get_by_role("button", name="Add a class").click()
    page.locator(".problems summary").click()
    listed(page, ["1o 2 / 9,405 7.5"])
    cells.last.fill("44")
    page.get_by_role("button", name="Remove a class").click()
    expect(cells).to_have_count(4)
    page.get_by_role("button", name="Put the class back").click()
    expect(cells.last).to_have_value("44")
