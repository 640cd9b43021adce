"""Every word of direction agrees with the numbers that the reader has in view."""

import re

import numpy as np
import pytest
from shown import Page

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")
NAME, VALUE = r"(precision|recall|specificity|fpr|mcc)", r"(-?\d\.\d+)"
SIGN = {"rise": 1, "rises": 1, "rose": 1, "fall": -1, "falls": -1, "fell": -1}


def steps_of(walkthrough):
    """Each step's sentences, and the value of each metric that it works."""
    for step in Page(walkthrough).titled(r"^(lower the|index \d|add batch)"):
        values = {name.lower(): value for name, value in step.values().items() if value == value}
        yield step.lead.lower(), values


def check(walkthrough):
    """Follows the values through each claim, from the last that were seen to those now shown."""
    seen, claims = {"recall": 0.0}, 0  # where a sweep starts
    for lead, shown in steps_of(walkthrough):
        stretch, own = "", lead
        if gap := re.match(r"(we skip .*?\.(?: in the skipped part, .*?\.)?) (?!\d)(.*)", lead):
            stretch, own = gap.groups()
            assert not re.search(r"\b(rises?|falls?)\b", own), lead
        for name, verb, was, now in re.findall(
            rf"{NAME} (rose|fell) from {VALUE} to {VALUE}", stretch
        ):
            assert seen[name] == float(was) and np.sign(float(now) - float(was)) == SIGN[verb], lead
            seen[name], claims = float(now), claims + 1
        seen |= {
            n: float(v) for n, v in re.findall(rf"{NAME} went from undefined to {VALUE}", stretch)
        }
        for name, was, now in re.findall(rf"{NAME} goes from {VALUE} to {VALUE}", own):
            assert (seen.get(name, float(was)), shown[name]) == (float(was), float(now)), lead
        for *names, verb in re.findall(rf"{NAME}(?: and {NAME} both)? (rises?|falls?)\b", own):
            for name in filter(None, names):
                assert np.sign(shown[name] - seen[name]) == SIGN[verb], lead
                claims += 1
        for name, now in re.findall(rf"{NAME} (?:stays at|still rounds to) {VALUE}", own):
            assert seen[name] == shown[name] == float(now), lead
        seen = shown
    return claims


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_directions_hold_past_fifty_steps(seed):
    random = np.random.default_rng(seed)
    rows = [60, 300, 300, 5000][seed]
    y = random.integers(0, 2, rows)
    scores = random.normal(y, 1).round(2 + seed)
    for walkthrough in (
        tracer.sweep(y, scores),
        tracer.sweep(y, scores, inclusive=False, steps=f"{rows // 12}:{rows // 12 + 20}"),
        tracer.trace(y, scores=scores, threshold=0.5),
        tracer.trace(y, scores=scores, threshold=0.5, only="errors"),
        tracer.trace(y, scores=scores, threshold=0.5, metrics="specificity,mcc", steps="5:55:3"),
    ):
        assert check(walkthrough) > 3


def test_many_classes_and_streams_say_what_the_gap_held_and_give_no_direction(run):
    y, p = np.random.default_rng(0).integers(0, 3, (2, 300))
    traced, last = tracer.trace(y, p), -1
    for (lead, _), step in zip(steps_of(traced), traced.to_dict()["steps"], strict=True):
        skipped = slice(last + 1, step["index"])
        right = f"skipped part, the model got {(y[skipped] == p[skipped]).sum()} right"
        assert (right in lead) == (step["index"] > last + 1) and not re.search("rises|falls", lead)
        last = step["index"]
    text = run(
        "stream --steps 0:90:3 --batch-size 1 --labels", "1,0,0," * 30, "--scores", "0.9," * 90
    ).prose
    assert "We skip 2 batches. In the skipped part, the result reached 0.333." in text
    assert not re.search("rises|falls", text)
