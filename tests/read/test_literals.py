"""A paste is understood whole, or it is refused."""

import random

import numpy as np
import pandas as pd
import pytest

import tracer
from tracer.options.lists import read_list, read_names

FLAT, NESTED = ["1", "0", "1"], [["1", "0", "1"], ["0", "1", "0"]]


@pytest.mark.parametrize(
    "text",
    [
        "tensor([1, 0, 1], device='cuda:0', dtype=torch.int32)",
        "torch.LongTensor([1, 0, 1]).numpy()",
        "np.asarray((1, 0, 1), np.int8).tolist()",
        "tf.Tensor([1 0 1], shape=(3,), dtype=int32)",
        "<tf.Tensor: shape=(3,), dtype=int32, numpy=array([1, 0, 1], dtype=int32)>",
        "[np.int64(1), np.int64(0), np.str_('1')]",
        "tensor(1)\ntensor(0)\ntensor(1)",
        "Out[3]: array(['1', '0', '1'], dtype='<U1')",
        "[1, # the first\n 0, 1]",
        "{1, 0, 1}",
        "c(c(1L, 0L), 1L)",
        "as.factor(c(1, 0, 1))",
        "[1, 0, 1]\nCategories (2, int64): [0, 1]",
        "5    1\n2    0\n9    1",
        "id\na    1\nb    0\nc    1\nName: y, dtype: int64",
        "0    1\n1    0\n0    1\ndtype: int64",
        "5 1\n2 0\n9 1",
        "   y\n5  1\n2  0\n9  1",
        "y\n5  1\n2  0\n9  1",
        "    y\nid   \n5   1\n2   0\n9   1",
        "\ty\n5\t1\n2\t0\n9\t1",
        "  y\n1 1\n2 0\n3 1",
        "# A tibble: 3 x 1\n      y\n  <dbl>\n1     1\n2     0\n3     1",
        "4 7 9 \n1 0 1 \nLevels: 0 1",
    ],
)
def test_a_flat_list(text):
    assert read_list(text, "labels").items == FLAT


@pytest.mark.parametrize("rows", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "[[1 0 1]\n [0 1 0]]",
        "y_true = [[1,0,1],[0,1,0]]",
        "array([[1, 0, 1],\n       [0, 1, 0]])",
        "array([list([1, 0, 1]), list([0, 1, 0])], dtype=object)",
        "[(1, 0, 1), (0, 1, 0)]",
        "[1,0,1],[0,1,0]",
        "[1 0 1]\n[0 1 0]",
        "list(c(1, 0, 1), c(0, 1, 0))",
        "[[1]]\n[1] 1 0 1\n\n[[2]]\n[1] 0 1 0\n",
        "     [,1] [,2] [,3]\n[1,]    1    0    1\n[2,]    0    1    0",
        "0    [1, 0, 1]\n1    [0, 1, 0]\ndtype: object",
    ],
)
def test_a_nested_list(text, rows):
    assert read_list(text, "labels", rows=rows).items == NESTED


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("y = [['B-PER', 'O'], ['B-LOC']]", [["B-PER", "O"], ["B-LOC"]]),
        ("[{'a', 'b'}, set(), None, {'a': 1}]", [{"a", "b"}, set(), "", {"a": "1"}]),
        ("[cat, big dog]\n\n[cat]\n[]", [["cat", "big dog"], "", ["cat"], []]),
        ("[cat],[cat, dog]", [["cat"], ["cat", "dog"]]),
        ("cat,dog\n\nfever(mild)", ["cat,dog", "", "fever(mild)"]),
        ("cat|dog,cat,,dog", ["cat|dog", "cat", "", "dog"]),
        ("B-PER I-PER O", ["B-PER I-PER O"]),
        ("1 0\n0 1\n2 1", ["1 0", "0 1", "2 1"]),
    ],
)
def test_rows_of_sets_and_tags(text, items):
    assert read_list(text, "labels", rows=True).items == items


@pytest.mark.parametrize(
    "names",
    [
        ["[PAD]", "cat", "[PAD]"],
        ["[CLS]", "[SEP]"],
        ["fever (mild)", "none", "fever (high, long)"],
        ["fever(mild)", "Stage(2)"],
        ["(0, 10]", "(10, 20]"],
        ["[0-10)", "[10-20)"],
        [":)", ":("],
        ["ER(+)", "ER(-)"],
        ["1 star", "2 stars", "3 stars"],
        ["C++", "C#"],
    ],
)
def test_a_name_may_have_brackets(names):
    for mark in (",", ", ", "\n"):
        assert read_list(mark.join(names), "labels").items == names


@pytest.mark.parametrize("rows", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "np.repeat([1,0],[3,2])", "rep(c(1,0), 2)", "c(rep(1,3), 0)", "rep(1,3),rep(0,2)",
        "np.ones(3)", "[1]*3 + [0]*2", "[1] * 3 + [0] * 2", "3*[1]+2*[0]", "[1,0] + [1]",
        "y = [1,0]*2", "[[1]*3, [0]*3]", "c(1:3)", "c(1 : 3)", "[1/2, 1]", "[1,0,1][:2]",
        "[1,0,1][::-1]", "y[:5]", "df['y']", "[x for x in y]", "[int(x > 0.5) for x in (1, 0)]",
        "[*a, *b]", "[1,0,1", "1,0,1]", "[[1,0],[0,1]", "[1,0,1]]", "[1,0,1)", "[1, 0 1]",
        "[1, ..., 0]", "np.array([0.9, 0.2]) > 0.5", "np.array([0.9, 0.2], dtype=int)",
        "np.array([[1,0],[0,1]]).T", "np.array([1,0]).repeat(2)", "sorted([1,0])", "list('101')",
        "factor(c(1,0), labels=c('a','b'))", "factor(c(1,0), levels=c(1))", "1 - np.array([1,0])",
        "0     1\n     ..\n99    0\nLength: 100, dtype: int64", "   a  b\n0  1  0\n1  0  1",
        "  a b\n1 1 0\n2 0 1",
    ],
)  # fmt: skip
def test_what_is_not_a_literal_is_refused(text, rows):
    with pytest.raises(tracer.InputError, match="Cannot read the labels"):
        read_list(text, "labels", rows=rows)


def test_names_are_flat_and_may_look_like_code():
    assert read_names("proba[1],P(a)", "names") == ["proba[1]", "P(a)"]
    with pytest.raises(tracer.InputError, match="list of lists"):
        read_names("[[1], [0]]", "names")


def test_any_text_gives_a_list_or_a_message():
    dice = random.Random(1)
    pieces = [
        *"[](){},;:'\"\n\t =*#\\.1a",
        "   ",
        "c(",
        "array(",
        "set(",
        "dtype=",
        "[1] ",
        "[[1]]\n",
    ]
    texts = ["".join(dice.choices(pieces, k=dice.randrange(9))) for _ in range(4000)]
    texts += [start + piece * 10_000 + "x" for piece in pieces for start in ("a", "[")]
    read = 0
    for text in texts:
        try:
            read += isinstance(read_list(text, "labels", rows=dice.random() < 0.5).items, list)
        except tracer.InputError as error:
            assert len(str(error)) < 400
    assert 0 < read < len(texts)


def test_nested_numbers_are_read_as_in_python():
    one_hot, scores = np.eye(3)[[0, 1, 2, 2]], np.array([[0.6, 0.3, 0.1], [0.2, 0.7, 0.1]] * 2)
    typed = tracer.trace(str(one_hot), scores=repr(scores)).to_dict()
    assert typed["metrics"]["accuracy"]["value"] == 0.5


def test_a_first_row_that_may_be_a_header_is_a_question(asked, data):
    lists = "--labels", "cat\ndog\ndog\nbird\nbird", "--predictions", "fish\ndog\ndog\nbird\nbird"
    readings = asked("trace", *lists).readings
    assert {key: each["rows"] for key, each in readings.items()} == {
        "--header": 4,
        "--no-header": 5,
    }
    for labels, said, rows in [
        ("actual\ncat\ndog", "predicted\ncat\ncat", 2),
        ("y\n1\n0", "y\n1\n1", 2),
        ("cat\ndog\ndog", "cat\ndog\ndog", 3),
        ("gold,silver,silver", "gold,silver,silver", 3),
    ]:
        assert data("trace", "--labels", labels, "--predictions", said)["rows"] == rows


@pytest.mark.parametrize(
    "dress", [lambda s: s, repr, pd.Series.to_string, lambda s: repr(s.to_frame())]
)
def test_series_with_their_own_index_are_matched_by_key(dress):
    labels = pd.Series([1, 0, 1, 0], index=[5, 2, 9, 7], name="y")
    found = tracer.trace(dress(labels), dress(labels.sort_index()))
    assert found.counts == (2, 0, 0, 2)
    assert any("by key" in note.text and not note.warning for note in found.notes)
    fresh = pd.Series([1, 0, 1, 0], name="p")
    assert tracer.trace(dress(labels), dress(fresh)).counts == (2, 0, 0, 2)


def test_weights_and_groups_are_matched_too():
    labels = pd.Series([1, 0, 1], index=[*"abc"])
    weights, sites = pd.Series([3, 2, 1], index=[*"cba"]), pd.Series([*"yxx"], index=[*"cba"])
    said = pd.Series([1, 0, 0], index=[*"abc"])
    found = tracer.trace(labels, said, sample_weight=weights, by=sites)
    same = tracer.trace([1, 0, 1], [1, 0, 0], sample_weight=[1, 2, 3], by=[*"xxy"])
    assert (found.counts.tp, found.counts.tn, found.counts.fn) == (1, 2, 3)
    assert found.to_dict()["groups"] == same.to_dict()["groups"]


def test_a_shuffled_index_beside_a_default_one_is_a_question():
    labels, said = pd.Series([1, 1, 0], index=[2, 0, 1]), pd.Series([1, 1, 0])
    with pytest.raises(tracer.InputError, match="belong together") as stop:
        tracer.trace(labels, said)
    right = [tracer.trace(labels, said, **each.keywords).counts.tp for each in stop.value.choices]
    assert right == [1, 2]
    assert tracer.binary_metrics(labels, said) == tracer.binary_metrics([1, 1, 0], [1, 1, 0])


def test_indexes_that_partly_agree_are_a_question():
    with pytest.raises(tracer.InputError, match="partly agree"):
        tracer.trace(pd.Series([1, 0], index=[5, 6]), pd.Series([1, 0], index=[6, 7]))
