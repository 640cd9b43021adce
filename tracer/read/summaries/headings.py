"""Which side of a matrix has the actual classes, by the words beside and above its counts."""

import re
from collections.abc import Sequence

from tracer.read.files.words import A_DISEASE, A_TEST, ACTUAL, PREDICTED, has_any, usual_role
from tracer.read.values.names import plain, spelling

_PREDICTED = f"{PREDICTED} fitted classified"
_ACTUAL = f"{ACTUAL} actually reference"
# These count only where those above are absent, and in order: a disease test is a prediction.
_WEAKER = (
    ("actual", "label labels target standard ref real reality gt"),
    ("predicted", f"{A_TEST} model classifier output forecast estimated assigned detected"),
    ("actual", A_DISEASE),
)
SIDE = re.compile(rf"(?:{_PREDICTED} {_ACTUAL})".replace(" ", "|") + r"[ _:.=]+(?=\S)", re.I)


def bare(name: str) -> str:
    """A name as the other side of the matrix may have it."""
    return plain(without_side([name])[0]) or name


def without_side(names: list[str]) -> list[str]:
    """Without a word such as Actual or Predicted, if each name starts with one."""
    if not all(map(SIDE.match, names)):
        return names
    return [spelling(SIDE.sub("", name, count=1)) for name in names]


def side_of(heading: str) -> str | None:
    """Whether it stands for the actual classes or the predicted ones, if it says."""
    strong = ("predicted", _PREDICTED), ("actual", _ACTUAL)
    if sides := [side for side, words in strong if has_any(heading, words)]:
        return sides[0] if len(sides) == 1 else None
    is_a_test_set = has_any(heading, "test") and not re.match(r"Test\b(?![$.])|.* ", heading)
    if is_a_test_set:  # as in code: y_test
        return "actual" if has_any(heading, "y label labels target") else None
    usual = {"label": "actual", "prediction": "predicted"}.get(usual_role(heading) or "")
    return usual or next((side for side, words in _WEAKER if has_any(heading, words)), None)


def sides_told(headings: Sequence[str], names: Sequence[str], others: Sequence[str]) -> set[str]:
    """What one side is said to be. Its names speak if they all agree, and are not the others'."""
    by_names = {side_of(name) for name in names if name not in others}
    speak = len(by_names) == 1 and (SIDE.match(names[0]) or (others and not {*names} & {*others}))
    return {side for side in (*map(side_of, headings), *(by_names if speak else ())) if side}
