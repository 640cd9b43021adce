"""A student who is part of the way through a quiz of the built-in course goes on from there."""

import json
import re
from pathlib import Path

import pytest

RELEASED = Path(__file__).parents[1] / "released/c3f297d/course-quizzes.json"


@pytest.mark.parametrize(("lesson", "id"), json.loads(RELEASED.read_text()).items())
def test_a_lessons_first_quiz_keeps_the_name_that_its_progress_is_stored_under(lesson, id, course):
    page = (course / f"{lesson}.html").read_text("utf-8")
    assert re.findall(r'"id":"(\w{16})"', page)[0] == id
