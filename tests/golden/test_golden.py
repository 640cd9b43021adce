"""Whole outputs, to read in a diff. `make golden` accepts a change."""

import os
from pathlib import Path

import pytest

HERE = Path(__file__).parent
GOLDEN = {
    "binary.txt": "trace --example four-cells",
    "guarded.md": "trace --example fraud --steps 4 --format markdown",
    "multiclass.txt": "trace --example missing-class --steps 2:4",
    "sweep.txt": "sweep --example screening --steps 3:5 --costs fp=1,fn=5",
    "stream.txt": "stream --example batches --steps 1",
    "check.txt": "check --example patients --answer precision=0.9 --answer tp=18",
    "counts.json": "trace --counts tp=18,fn=2,fp=7,tn=73 --format json",
}


@pytest.mark.parametrize("name", GOLDEN)
def test_the_output_is_as_accepted(name, run):
    printed = run(GOLDEN[name]).out
    if os.environ.get("TRACER_ACCEPT"):
        (HERE / name).write_text(printed, "utf-8")
    assert printed == (HERE / name).read_text("utf-8")
