"""Forms with something wrong or doubtful in them, in every tab and view."""

import random

from tracer.playground.form import FIELDS, VIEWS

LISTS = [
    "1,0,1,0", "1,1,0", "a,b,c,a", "a,B,b,A", "0.9,0.2,0.6,0.1", "90,10,80,20", "3,-2,0.2,-4",
    "1,,0,1", "yes,no,yes,no", "1,1,1,1", "label\n1\n0\n1", "a b;b;c;a", "B-PER,O,I-LOC,O",
    "[[1,0],[0,1],[1,1],[0,0]]", "[[0.2,0.8],[0.6,0.4],[0.5,0.5],[0.1,0.9]]", "nan,1,0,1", "",
]  # fmt: skip
TABLES = [
    "a,b,c\n1,0,1\n0,1,1", "label,prediction\n1,\n0,1\n1,1", "label\n1\n0", "1,0,1\n0,1,1\n1,1,0",
    "label,score\nx,0.2\ny,0.9\nz,0.4", "label,old,new\n1,0,1\n0,0,0\n1,1,1", "y,p\n1,0,3\n1",
    "label,prediction\ncat,Cat\ndog,dog.\ncat,I think so", "A title\n\nlabel,prediction\n1,0\n0,0",
    "label,prediction,score\na,a,0.9\nb,a,0.6\nb,b,0.8", ",cat,dog\ncat,5,1\ndog,2,7",
    "label,prediction\nB-PER,O\nO,O\nI-PER,B-PER", "label,prediction\n0,cat\n1,dog\n1,cat",
    '{"a": 1}', "label,prediction\na|b,a\nb,b|c", "label,prediction\n1.5,2.5\n3.1,0.2",
]  # fmt: skip
MATRICES = [
    "1 2\n3 4", "1 2 3\n4 5 6\n7 8 9", "1 2\n3", "array([[5,1],\n [2,7]])", "0 0\n0 0", "1 -2\n3 4",
    "0.9 0.1\n0.2 0.8", "5,1,6\n2,7,9\n7,8,15", ",a,b\na,1,2\nc,3,4", "TP 9, FN 5", "1 2 3\n4 5 6",
]  # fmt: skip
FACTS = ["3", "0.5", "90%", "200", "x", "-1"]
DATA = {
    "rows": {"labels": LISTS, "predictions": LISTS, "scores": ["", "", *LISTS[4:7], LISTS[14]]},
    "table": {"table": TABLES},
    "matrix": {"matrix": MATRICES, "second_matrix": [""] * 11 + MATRICES},
    "facts": {
        **{key: [""] * 8 + FACTS for key in ("tp", "fn", "fp", "tn", "recall", "prevalence")},
        "second_counts": ["", "", "", "TP 9, FN 5, FP 1, TN 5", "TP 9", "both=3"],
    },
    "ranking": {"ranking": ["RNR", "RXR", "NN", "RN;NR", "3,0,2"], "relevant": ["", "1", "x", "4"]},
}
SETTINGS = ["x", "2", "0.5", "a", "a,b", "1", "label", "fp=1,fn=5", "0.9,0.2", "old,new"]


def bad_forms(count, seed=37):
    chance = random.Random(seed)
    for _ in range(count):
        kind = chance.choice(["rows", "table", *DATA])
        form = {key: chance.choice(texts) for key, texts in DATA[kind].items()}
        form |= {"kind": kind, "view": chance.choice(["trace", "trace", *VIEWS])}
        options = [each for each in FIELDS.values() if kind in each.kinds and each.key not in form]
        for field in chance.sample(options, chance.choice([0, 1, 2])):
            form[field.key] = chance.choice([*field.choices][1:] or SETTINGS)
        yield form
