"""Exercises as books set them: counts, a matrix, rates, a ranking, weights and costs."""

import pytest

pytestmark = pytest.mark.filterwarnings("ignore")
SPAM = "--matrix 8,10,1;5,60,50;3,30,200"

# The command, and the answers as their sources print them.
EXERCISES = [
    ("trace --counts tp=1,fp=1,fn=8,tn=90", {"accuracy": "0.91"}),
    (
        "trace --matrix '[[85, 890], [15, 10]]' --matrix-rows predicted --classes 1,0",
        {"precision": "0.087", "recall": "0.85", "f1": "0.16"},
    ),
    (
        "trace --counts 'TP=81, FN=252, FP=23, TN=9,644'",
        {
            "sensitivity": "24.3%",
            "specificity": "99.8%",
            "error rate": "2.75%",
            "miss rate": "75.7%",
        },
    ),
    ("trace --rates precision=0.5,recall=0.4", {"f1": "0.444"}),
    ("trace --rates precision=0.7,recall=0.1", {"f1": "0.175"}),
    ("trace --rates precision=0.02,recall=1", {"f1": "0.0392"}),
    (f"trace {SPAM} --matrix-rows predicted --average macro", {"precision": "0.60"}),
    (f"trace {SPAM} --matrix-rows predicted --average micro", {"precision": "0.73"}),
    (
        "trace --matrix '[[10, 3, 4], [2, 12, 6], [6, 3, 9]]' --average weighted",
        {"precision": "0.57", "recall": "0.56"},
    ),
    ("trace --counts tp=8,fp=10,fn=12", {"precision": "0.444", "recall": "0.400"}),
    ("sweep --ranking 'R N N R R' --relevant 10", {"average precision": "0.21"}),
    (
        "trace --rates sensitivity=0.95,specificity=0.98,prevalence=40/100000",
        {"ppv": "38 / 2,037.2"},
    ),
    (
        "trace --rates sensitivity=90%,specificity=80%,prevalence=300/1000",
        {"ppv": "66%", "npv": "95%"},
    ),
    (
        "trace --matrix 150,40;60,250 --classes 1,0 --costs tp=-1,fn=100,fp=1,tn=0",
        {"cost": "3,910"},
    ),
    ("trace --matrix 250,45;5,200 --classes 1,0 --costs tp=-1,fn=100,fp=1", {"cost": "4255"}),
]


@pytest.mark.parametrize(("line", "answers"), EXERCISES)
@pytest.mark.slow
def test_an_exercise_goes_in_as_it_is_set(line, answers, run):
    for format in ("text", "markdown", "html", "json"):
        assert run(line, "--format", format).status == 0
    given = [part for pair in answers.items() for part in ("--answer", "=".join(pair))]
    assert run("check " + line.partition(" ")[2], *given).status == 0
    assert "Question 1" in run("quiz " + line.partition(" ")[2].split(" --average")[0]).out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("trace --matrix 1,2,3;4,5;6,7,8", "row 2 has 2"),
        ("trace --matrix 1,2,3;4,-5,6;7,8,9", "row 2 and column 2"),
        ("trace --matrix 0,0,0;0,0,0;0,0,0", "empty"),
        ("trace --matrix ''", "no rows of counts"),
        ("trace --matrix 1,2,3;4,5,6", "2 rows and 3 columns"),
        ("trace --matrix 1,2;3,4 --classes a,b,c", "names 3 classes"),
        ("trace --matrix 1,2;3,4 --classes 1,0 --only FP", "no rows"),
        ("trace --rates recall=0.9,fnr=0.2,specificity=0.9,prevalence=0.1", "fnr must be 0.1000"),
        ("trace --rates recall=0.9,ppv=0.01,prevalence=0.5", "ppv must be at least"),
        ("trace --rates precision=0,recall=0.5", "contradict"),
        ("trace --rates mcc=0.5", "'mcc'"),
        ("sweep --ranking RRN --relevant 1", "already has 2 relevant"),
        ("sweep --ranking R,X", "'x' at rank 2"),
        ("trace --example spam --population 5", "goes with --rates"),
        ("trace --example spam --metrics cost", "--costs"),
    ],
)
def test_an_exercise_that_cannot_be_worked_says_why(line, words, refused):
    assert words in refused(line)
