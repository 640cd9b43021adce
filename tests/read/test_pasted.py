"""A list gives the same rows however it is written."""

import json
import random

import pandas as pd
import pytest

import tracer
from tracer.options.lists import as_typed_list

pytestmark = pytest.mark.filterwarnings("ignore")
CLASSES = [
    ["0", "1"],
    ["-1", "1", "2"],
    ["spam", "ham"],
    ["spam", "not spam"],
    ["it's", "Stage [II]", "a,b"],
    ["\u732b", "\u72ac"],
    ["<=50K", ">50K"],
]


def spellings(items, name):
    """Each way to write them that can hold these items."""
    python = [int(item) if item.lstrip("-").isdecimal() else item for item in items]
    doubled = [json.dumps(each, ensure_ascii=False) for each in python]
    yield from (repr(python), repr(tuple(python)), json.dumps(python), as_typed_list(items))
    yield from (f"{name} = {python}", f">>> {name}={python};", f"{name} = {python}  # from class")
    yield from (
        f"np.array({python})",
        f"array({python},\n      dtype=object)",
        f"{name} = pd.Series({python}, name='y')",
    )
    yield "[" + " ".join(map(repr, python)) + "]"
    yield "[\n  " + ",\n  ".join(map(repr, python)) + ",\n]"
    yield from (
        f"{name} <- c({', '.join(doubled)})",
        f"factor(c({','.join(doubled)}), levels = c({','.join(doubled)}))",
    )
    yield f"[1] {' '.join(doubled[:3])}\n[4] {' '.join(doubled[3:])}\nLevels: x y"
    yield "\t".join(items)
    if "a,b" not in items:
        yield from (
            "\n".join(items),
            "\r\n".join(items) + "\r\n",
            "\n\n".join(items),
            "; ".join(items),
        )
        yield from (
            "\n".join([name, *items]),
            "\t".join([name, *items]),
            f"{name}: {', '.join(items)}",
        )
        yield (
            "".join(f"{at * 7}    {item}\n" for at, item in enumerate(items))
            + "Name: y, dtype: object"
        )
        yield "[" + ", ".join(f"\u201c{item}\u201d" for item in items) + "]"
    if not any(" " in item or "," in item for item in items):
        yield from (" ".join(items), " ".join(items[:5]) + "\n" + " ".join(items[5:]))


@pytest.mark.parametrize("classes", CLASSES)
def test_every_spelling_gives_the_same_rows(classes):
    dice = random.Random(len(classes[0]))
    labels, said = ([*classes, *dice.choices(classes, k=7)] for _ in range(2))
    for first, second in zip(
        spellings(labels, "actual"), spellings(said, "predicted"), strict=True
    ):
        steps = tracer.trace(first, second).to_dict()["steps"]
        assert [(step["label"], step["prediction"]) for step in steps] == [*zip(labels, said)], (
            first
        )


def test_a_reading_that_was_a_choice_is_named():
    def notes(*lists, **more):
        return " ".join(note.text for note in tracer.trace(*lists, **more).notes)

    assert "'not spam' is one value" in notes("not spam\nspam", "spam\nnot spam")
    assert "each space and each line's end" in notes("1 0\n1 1", "1 1\n0 1")
    assert "decimal point" in notes("1\n0", scores="0,9\n0,2")
    assert notes("1,0", "1,1") == ""


def test_a_header_of_any_name_is_doubted_and_can_be_kept():
    lists = "Doctor\nill\nwell\nill", "Scanner\nill\nill\nwell"
    with pytest.raises(tracer.InputError, match="a header"):
        tracer.trace(*lists)
    assert tracer.trace(*lists, header=True).to_dict()["rows"] == 3
    assert tracer.trace(*lists, header=False).to_dict()["rows"] == 4
    assert tracer.trace("Sick?\n1\n0", "1\n1").counts == (1, 1, 0, 0)
    assert tracer.trace("cat,dog,dog", "fox,dog,dog").to_dict()["rows"] == 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1\t0\n0\t1", "several columns"),
        ("spam   ham\nham   spam", "several columns"),
        ("[1 ... 0]", "every row"),
        ('"a,b', "quote"),
        ("1\n\n0\n1", "index 1"),
    ],
)
def test_what_is_no_list_is_refused(text, words):
    with pytest.raises(tracer.InputError, match=words):
        tracer.trace(text, "1,0,0,1")


def test_weights_beside_a_frame_follow_its_index():
    frame = pd.DataFrame({"label": [1, 1, 0], "prediction": [1, 0, 0]}, index=[*"abc"])
    weights = pd.Series([5, 3, 2], index=[*"cba"])
    assert tracer.trace(frame, sample_weight=weights).counts == (2, 0, 3, 5)
