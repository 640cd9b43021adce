"""Each fault is found, alone and in pairs, and no code is given a cause that it lacks."""

from itertools import combinations

import pytest
from exercises.learners import BINARY, CLASSES, PROGRAMS, loaded, verdict

ALONE = [(key, name) for key, program in PROGRAMS.items() for name in program.faults]
PAIRS = [
    (key, *pair)
    for key, program in PROGRAMS.items()
    for pair in combinations(program.faults, 2)
    if program.faults[pair[0]].pieces.keys().isdisjoint(program.faults[pair[1]].pieces)
]
# In these pairs, what can be told from the results is less than both faults.
MERGED = {
    ("last batch", "no reset"): ["last_batch_only"],  # a new batch does what a reset would
    ("broadcast", "8 bits"): [None],  # the counts of pairs overflow within twelve rows
}


def causes(finding):
    return [failure.cause and failure.cause.key for failure in finding.failures]


def rows_of(failure):
    first = next(iter(failure.arguments.values()))
    return sum(len(each) if isinstance(each, list) else 1 for each in first)


def pasted(source, call):
    """What a learner sees on running the call in a new process."""
    names = loaded(source)
    *before, last = call.splitlines()
    try:
        exec("\n".join(before), names)
        return eval(last, names)
    except Exception as error:
        return type(error).__name__


@pytest.mark.parametrize("key", PROGRAMS)
def test_the_programs_are_right_without_their_faults(key):
    assert verdict(PROGRAMS[key].having()).passed


@pytest.mark.parametrize(("key", "name"), ALONE)
def test_a_fault_is_named_once_with_a_small_call_that_shows_it(key, name):
    source, fault = PROGRAMS[key].having(name), PROGRAMS[key].faults[name]
    finding = verdict(source)
    assert not finding.passed and causes(finding) == [fault.cause]
    (failure,) = finding.failures
    assert rows_of(failure) <= fault.rows
    seen = failure.error.type if failure.error else pytest.approx(failure.got, nan_ok=True)
    assert pasted(source, failure.call) == seen
    if fault.cause != "changed_input":
        assert failure.got != pytest.approx(failure.expected)
    right = pasted(PROGRAMS[key].having(), failure.call)
    assert right == pytest.approx(failure.expected, abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize(("key", "first", "second"), PAIRS)
def test_both_faults_of_a_pair_are_named_smallest_first(key, first, second):
    program = PROGRAMS[key]
    finding = verdict(program.having(first, second))
    both = sorted({program.faults[name].cause for name in (first, second)})
    assert sorted(causes(finding)) == MERGED.get((first, second), both)
    sizes = [*map(rows_of, finding.failures)]
    assert sizes == sorted(sizes) and sizes[0] <= max(program.faults[first].rows, 5)


@pytest.mark.parametrize(
    ("name", "y_true", "y_pred"),
    [
        ("labels alone", [0, 0], [0, 1]),
        ("from zero", [1], [1]),
        ("no guard", [0], [1]),
        ("F1 of means", [0, 0, 1], [0, 1, 1]),
    ],
)
def test_the_input_is_the_smallest_that_there_is(name, y_true, y_pred):
    (failure,) = verdict(CLASSES.having(name)).failures
    assert failure.arguments == {"y_true": y_true, "y_pred": y_pred, "average": "macro"}


def test_the_rows_show_where_the_two_values_part():
    (failure,) = verdict(BINARY.having("swapped")).failures
    assert [(row.label, row.said, row.counts) for row in failure.rows] == [
        (0, 1, (0, 1, 0, 0)),
        (1, 1, (1, 1, 0, 0)),
    ]
    assert failure.parts_at == 1 and failure.rows[1].got == {"precision": 1, "recall": 0.5}


def test_a_prefix_that_the_task_does_not_allow_has_no_value():
    (failure,) = verdict(PROGRAMS["area"].having("ties")).failures
    assert [row.allowed for row in failure.rows] == [False, True]


def test_only_the_edge_cases_that_passed_are_listed():
    edges = verdict(CLASSES.having("labels alone")).edges
    assert "a class that is never predicted" in edges
    assert "a class that is only predicted" not in edges


def lone(result, name="precision"):
    return f"""
def {name}(y_true, y_pred):
    seen = Counter(zip(y_true, y_pred))
    tp, fp, fn, tn = seen[1, 1], seen[0, 1], seen[1, 0], seen[0, 0]
    return {result}
"""


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (lone("tp / (tp + fp)"), ["no_guard"]),
        (lone("tp / (tp + fn) if tp + fn else 1"), ["swapped"]),
        (lone("tp / len(y_true)"), ["over_everyone"]),
        (lone("round(tp / max(1, tp + fp), 2)"), ["too_few_places"]),
        (lone("100 * tp / max(1, tp + fp)"), ["percent"]),
        (lone("(tp / max(1, tp + fp) + tp / max(1, tp + fn)) / 2", "f1"), ["plain_mean"]),
        (lone("tn, fp, fn, tp", "counts"), ["wrong_order"]),
        (CLASSES.having().replace("value, 6", "value, 4"), ["too_few_places"]),
        (BINARY.having().replace("0.0", "1.0"), ["empty_as_one"]),
        # These match a known mistake on many inputs, but not on all.
        (lone("tp / max(1, tp + (fn if tn < 5 else fp))"), [None]),
        (lone("tp / (tp + fp) if tp + fn else 0"), [None]),
        (lone("tp / (tp + fp) if tp + fp else float(not fn)"), [None]),
        (lone("tp / max(1, tp + fp) if len(y_true) < 200 else 0"), [None]),
        (
            lone("tp, fp, fn, tn", "counts").replace(
                "(y_true, y_pred))", "(y_true[:256], y_pred))"
            ),
            [None],
        ),
        # The task fixes what is returned.
        (lone("print(tp)", "counts"), [None]),
        (lone("tp / max(1, tp + fp), tp / max(1, tp + fn)", "binary_metrics"), [None]),
        (CLASSES.having().replace("f1=f", "f1=f, support=1"), [None]),
    ],
    ids=lambda each: each.splitlines()[-1].strip() if isinstance(each, str) else "",
)
def test_a_cause_is_named_only_if_it_explains_the_code(source, expected):
    assert causes(verdict(source)) == expected


@pytest.mark.parametrize(
    ("tables", "expected"),
    [
        ("dict.fromkeys(y_true, 0)", "classes_from_labels"),
        ("[0] * len(seen)", "labels_as_indices"),
        ("dict.fromkeys(y_true + y_pred, 0)", "positive_absent"),
    ],
)
def test_a_failed_lookup_is_explained(tables, expected):
    lookups = f"table = {tables}; [table[c] for c in y_true + y_pred + classes]"
    source = CLASSES.template.format(**CLASSES.pieces | {"finish": lookups})
    assert causes(verdict(source)) == [expected]


def test_with_no_cause_it_says_what_the_failing_inputs_share():
    (failure,) = verdict(lone("tp / (tp + fp) if tp + fn else 0")).failures
    assert failure.common.endswith("no row is predicted positive.")
