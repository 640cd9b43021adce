"""Whole outputs, to read in a diff. `make golden` accepts a change."""

import os
from pathlib import Path

import pytest

HERE = Path(__file__).parent
SCORED = "label,old,new\n1,0.9,0.8\n0,0.7,0.3\n1,0.4,0.6\n0,0.2,0.1\n1,0.6,0.2\n"
CLASSES = "label,old,new\nash,ash,elm\nelm,oak,elm\noak,ash,elm\noak,oak,oak\n"
GOLDEN = {
    "compare-curves.txt": "compare scored.csv --model old --model new --sections curves,results",
    "compare-classes.txt": "compare classes.csv --model old --model new",
    "binary.txt": "trace --example four-cells",
    "guarded.md": "trace --example fraud --steps 4 --format markdown",
    "multiclass.txt": "trace --example missing-class --steps 2:4",
    "sweep.txt": "sweep --example screening --steps 3:5 --costs fp=1,fn=5",
    "stream.txt": "stream --example batches --steps 1",
    "check.txt": "check --example patients --answer precision=0.9 --answer tp=18",
    "ties.txt": "trace --example on-threshold --sections rows --steps none",
    "rates.txt": "trace --example rare-disease",
    "given.txt": "trace --example exam-question --sections input,matrix",
    "together.txt": "trace --given total=140,recall=3/4,precision=0.6,specificity=0.8 --sections "
    "input",
    "odds.txt": "trace --given prevalence=30%,lr_plus=5",
    "multilabel.txt": "trace --example film-genres --steps 3:5",
    "entities.md": "trace --example named-entities --steps 1 --format markdown",
    "calibration.txt": "calibration --example overconfident --steps 0:2",
    "top.txt": "sweep --example screening --top 25%,5 --sections top",
    "queries.txt": "sweep --example queries --top 2",
    "rankings.txt": "sweep --ranking RNNRR --relevant 10 --ranking NRRNNN --relevant 3",
    "two-rates.txt": "trace --rates precision=0.8,recall=0.5",
    "matrix.txt": "trace --matrix 5,1,0;2,7,1;0,3,4 --matrix-rows predicted --positive 1 "
    "--sections input,matrix",
    "every-metric.txt": "trace --counts tp=3,fp=1,fn=4,tn=6 --metrics all --beta 2 "
    "--costs fp=1,fn=5 --sections working,results,what-if",
    "intervals.txt": "trace --example patients --interval 0.95 --sections intervals",
    "groups.txt": "trace --example folds --sections groups",
    "errors.txt": "trace --example patients --only FN --sections rows",
    "ranking.txt": "sweep --example search --steps 0:3",
    "class-sweeps.txt": "sweep --example top-k --average macro",
    "thresholds.txt": "sweep --example screening --sections what-if",
    "compare.txt": "compare --example real-gain --steps 0:3 --interval 0.95",
    "compare-counts.md": "compare --counts both=82,first=11,second=1,neither=6 --format markdown",
    "formulas.txt": "formulas",
    "quiz.md": "quiz --topic guards --seed 7 --format markdown",
    "counts.json": "trace --counts tp=18,fn=2,fp=7,tn=73 --format json",
}


@pytest.mark.parametrize("name", GOLDEN)
def test_the_output_is_as_accepted(name, run):
    Path("scored.csv").write_text(SCORED)
    Path("classes.csv").write_text(CLASSES)
    printed = run(GOLDEN[name]).out
    if os.environ.get("TRACER_ACCEPT"):
        (HERE / name).write_text(printed, "utf-8")
    assert printed == (HERE / name).read_text("utf-8")
