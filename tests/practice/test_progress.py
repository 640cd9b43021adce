"""The quiz page keeps its place, and forgives a double tap."""

import pytest


@pytest.fixture
def quiz(run, visit, tmp_path):
    def quiz(line="--example spam --seed 1", **settings):
        assert run(f"quiz {line} -o quiz.html").status == 0
        return visit(tmp_path / "quiz.html", **settings)

    return quiz


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name).press("Enter")


def progress(page):
    return page.locator(".progress").text_content()


def test_a_reload_returns_to_the_same_question_and_try(quiz):
    page = quiz()
    press(page, *["Show the answer", "Next question"] * 2)
    page.get_by_label("Your answer").fill("3/7")
    page.keyboard.press("Enter")
    before = page.locator(".quiz").inner_text()
    page.reload()
    assert (
        progress(page).startswith("Question 3 of")
        and page.locator(".question").inner_text() in before
    )
    assert "That is recall" in page.get_by_role("status").inner_text()
    press(page, "Start again")
    page.reload()
    assert progress(page).startswith("Question 3 of")
    press(page, "Start again", "Yes, start again")
    page.reload()
    assert progress(page) == "Question 1 of 8"


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('refused') } })",
        "Storage.prototype.getItem = () => '{\"version\": 2}'",
        "Storage.prototype.getItem = () => 'broken'",
    ],
)
def test_it_works_where_progress_cannot_be_had(script, quiz):
    page = quiz()
    page.add_init_script(script)
    page.reload()
    press(page, "Show the answer", "Next question")
    assert progress(page).startswith("Question 2 of")


def test_a_double_press_is_one(quiz):
    page = quiz(width=360)
    press(page, "Show the answer")
    page.get_by_role("button", name="Next question").dblclick()
    assert (
        progress(page).startswith("Question 2 of") and not page.get_by_role("status").inner_text()
    )
    press(page, "Show the answer", "Next question")
    page.get_by_label("Your answer").fill("0.1")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Check").dblclick()
    assert "Try again." in page.get_by_role("status").inner_text()


def test_finishing_early_says_what_is_left_and_goes_on(quiz):
    page = quiz("--example spam --ask recall,f1")
    press(page, "Show the answer", "Finish")
    text = page.get_by_role("status").inner_text()
    assert "Still to answer: 3 of 4." in text and "Nothing to review" not in text
    press(page, "Go on")
    assert progress(page) == "Question 2 of 4"


def test_the_students_own_data_is_never_other_data(quiz):
    page, seen = quiz(), []
    while progress(page) != "Summary":
        seen.append((progress(page), page.locator(".case .caption").text_content()))
        press(page, "Show the answer", "Next question")
    others = {title for text, title in seen if "other data" in text}
    returns = {title for text, title in seen if "back on the first" in text}
    assert others and returns == {"Spam filter"}


def test_on_a_phone_the_question_is_in_view_on_arrival(quiz):
    page = quiz("--topic binary --seed 3", width=360)
    page.set_viewport_size({"width": 360, "height": 640})
    for _ in range(5):
        box = page.locator(".question .prompt").bounding_box()
        assert 0 <= box["y"] <= 640 - box["height"]
        press(page, "Show the answer", "Next question")


def test_ask_chooses_what_a_quiz_asks(run):
    text = run("quiz --example patients --ask specificity,MCC --format markdown").out
    assert text.count("Work out") == 2 and "Work out MCC" in text and "Work out specificity" in text
    assert "Work out macro F1" in run("quiz --ask macro_f1 --format markdown").out
    assert "Work out average precision" in run("quiz --ranking RNR --ask ap --format markdown").out


def test_an_older_tab_takes_the_newer_place(quiz):
    old = quiz()
    new = old.context.new_page()
    new.goto(old.url)
    press(new, *["Show the answer", "Next question"] * 3)
    old.wait_for_function("document.querySelector('.progress').textContent.includes('Question 4')")
    press(old, "Show the answer", "Next question")
    new.reload()
    assert progress(new).startswith("Question 5 of")


def test_a_second_enter_leaves_the_solution_in_view(quiz):
    page = quiz("--example spam --ask recall,f1")
    while not page.get_by_label("Your answer").is_visible():
        press(page, "Show the answer", "Next question")
    before = progress(page)
    page.get_by_label("Your answer").fill("3/7")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    assert progress(page) == before and "Right" in page.get_by_role("status").inner_text()


def test_a_printed_quiz_has_its_questions_and_no_score(quiz):
    page = quiz()
    press(page, "Show the answer", "Finish")
    page.emulate_media(media="print")
    text = page.locator("body").inner_text()
    assert "Question 1." in text and "first try" not in text


def test_it_says_when_the_browser_refuses_to_store(quiz):
    page = quiz()
    press(page, "Show the answer")
    assert "save your progress" not in page.locator(".quiz").inner_text()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    press(page, "Next question")
    assert "save your progress" in page.locator(".quiz").inner_text()


def answer(page, typed):
    page.get_by_label("Your answer").fill(typed)
    page.keyboard.press("Enter")
    return page.locator(".quiz").inner_text()


def test_an_unreadable_answer_keeps_the_last_diagnosis(quiz):
    page = quiz()
    press(page, *["Show the answer", "Next question"] * 2)
    assert "That is recall" in answer(page, "3/7")
    said = answer(page, "three")
    assert "That is recall" in said and "Cannot read that" in said
    assert "Cannot read that" not in answer(page, "0.01")


def test_feedback_comes_into_view_on_a_phone(quiz):
    page = quiz(width=360)
    page.set_viewport_size({"width": 360, "height": 560})
    press(page, *["Show the answer", "Next question"] * 2)
    for typed in ("3/7", "0.01"):
        answer(page, typed)
        box = page.get_by_role("status").bounding_box()
        assert box["y"] >= 0 and (box["y"] + box["height"] <= 560 or box["y"] < 40)


def test_a_miscount_is_followed_through_after_a_reload(quiz):
    page = quiz("--example spam --ask tp,accuracy")  # the counts are 3, 1, 4 and 6
    assert "Not right" in answer(page, "4")
    press(page, "Show the answer", "Next question")
    page.reload()
    assert "Follows from your own answers" in answer(page, "10/15")
    assert "Right: 9/14" in answer(page, "9/14")
