import pytest

import tracer

LABELS = [0] * 100 + [1, 0, 1] * 100
PREDICTIONS = [0] * 100 + [0, 1, 1] * 100


def indices(**options):
    return [s["index"] for s in tracer.trace(LABELS, PREDICTIONS, **options).to_dict()["steps"]]


def test_up_to_fifty_rows_are_all_narrated():
    assert len(tracer.trace(LABELS[:50], PREDICTIONS[:50]).to_dict()["steps"]) == 50


def test_long_input_shows_key_moments_and_says_how_many_it_skipped():
    shown = indices()
    assert {0, 1, 2, 100, 101, 102, 399} <= set(shown) and len(shown) < 20
    traced = tracer.trace(LABELS, PREDICTIONS)
    assert f"Of 400 rows, {len(shown)} are shown" in " ".join(traced.to_text().split())
    assert traced.to_dict()["steps_total"] == 400 and sum(traced.counts) == 400


@pytest.mark.parametrize(
    ("steps", "expected"),
    [("3:6", [3, 4, 5]), ("-2:", [398, 399]), (":2", [0, 1]), (7, [7]), ("-1", [399]), ("none", []),
     (slice(0, 5, 2), [0, 2, 4]), ("398:9999", [398, 399]), ("ALL", list(range(400)))],
)  # fmt: skip
def test_steps_is_a_python_slice(steps, expected):
    assert indices(steps=steps) == expected


def test_only_finds_the_errors():
    assert indices(only="fp", steps="all") == list(range(101, 400, 3))
    assert indices(only="errors", steps="99:105") == [100, 101, 103, 104]
    assert indices(only=["FP", "FN"]) == indices(only="errors", steps="all")


@pytest.mark.parametrize("steps", ["400:", "5:2", "a:b", "1:2:0", "1.5"])
def test_steps_that_select_nothing_are_refused(steps):
    with pytest.raises(ValueError, match="steps="):
        tracer.trace(LABELS, PREDICTIONS, steps=steps)
