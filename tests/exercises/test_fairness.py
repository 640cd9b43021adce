"""The report says nothing of a learner's code that is not so."""

import pytest
from exercises.learners import verdict

from tracer.exercises.source import examine_source

CELLS = """
def {name}(y_true, y_pred):
    rows = list(zip(y_true, y_pred))
    tp, fp, fn, tn = map(rows.count, [(1, 1), (0, 1), (1, 0), (0, 0)])
    return {value}
"""
RIGHT = CELLS.format(name="recall", value="tp / (tp + fn) if tp else 0.0")


@pytest.mark.parametrize(
    ("name", "value"), [("recall", 0), ("precision", 1), ("mcc", 0), ("balanced_accuracy", 0.5)]
)
def test_a_constant_is_one_fault_with_no_cause(name, value):
    [failure] = verdict(CELLS.format(name=name, value=f"np.float64({value})")).failures
    assert failure.cause is None and "same value on every input" in failure.common


def test_code_with_no_array_is_not_told_of_broadcasting():
    finding = verdict(CELLS.format(name="recall", value="(tp + fp) / len(rows)"))
    assert [failure.cause for failure in finding.failures] == [None]


def test_arrays_do_not_hide_a_division_by_zero():
    finding = verdict("""
def lr_plus(y_true, y_pred):
    tp = sum(y * p for y, p in zip(y_true, y_pred))
    fp = sum(y_pred) - tp
    return (tp / sum(y_true)) / (fp / (len(y_true) - sum(y_true)))
""")
    assert finding.failures[0].error.type == "ZeroDivisionError" and not finding.remarks


def test_one_over_zero_is_not_called_zero_over_zero():
    value = "tp / (tp + fn) / (fp / (fp + tn)) if tp and fp + tn else 0"
    [failure] = verdict(CELLS.format(name="lr_plus", value=value)).failures
    assert failure.note.startswith("A denominator is 0 here.")


@pytest.mark.parametrize(
    ("value", "got"), [("(n for n in rows)", "<generator>"), ("recall", "<function>")]
)
def test_an_object_is_shown_without_its_address(value, got):
    assert verdict(CELLS.format(name="recall", value=value)).failures[0].got == got


def test_the_first_call_has_one_row_since_it_may_never_end():
    calls = []
    examine_source(RIGHT, "mine.py", on_call=calls.append)
    assert len(next(call for call in calls if call.exercise).arguments["y_true"]) == 1


@pytest.mark.parametrize("demo", ["rows = input()\nprint(recall(rows, rows))", "raise SystemExit"])
def test_a_demo_below_right_code_is_skipped_with_a_remark(demo):
    [finding] = examine_source(RIGHT + demo, "mine.py")
    assert finding.passed and finding.remarks[-1].endswith(demo.splitlines()[0])


def test_a_wrong_test_below_right_code_still_fails():
    findings = examine_source(RIGHT + "assert recall([1], [1]) == 0", "mine.py")
    assert [each.passed for each in findings] == [True, False]


def test_a_wrong_formula_is_shown_where_the_metric_has_one_right_value():
    [failure] = verdict(CELLS.format(name="precision", value="(tp + tn) / len(rows)")).failures
    assert (failure.call, failure.got, failure.expected) == ("precision([0, 0], [0, 1])", 0.5, 0)


@pytest.mark.parametrize("value", [-1, 0.5])
def test_any_steady_value_for_an_empty_denominator_passes(value):
    assert verdict(
        CELLS.format(name="recall", value=f"tp / (tp + fn) if tp + fn else {value}")
    ).passed


def test_a_value_for_an_empty_denominator_that_varies_fails():
    finding = verdict(CELLS.format(name="recall", value="tp / (tp + fn) if tp + fn else fp / 4"))
    assert finding.failures[0].expected == 0 and "always the same" in finding.failures[0].note
