"""One table of typed answers, for the comparer in Python and the one in the quiz page."""

from tracer import assets
from tracer.kinds.trace.inputs import analyse_trace
from tracer.measure.registry import F1, LR_PLUS, MCC, PRECISION, RECALL
from tracer.options.table import parse
from tracer.practice.questions import numeric
from tracer.practice.quiz.page import key

RIGHT, UNREADABLE = "right", "unreadable"
# The counts, what is asked, then each typed answer: right, unreadable, or the mistakes and note.
TABLE = [
    ("tp=5,fp=3,fn=12,tn=20", PRECISION, {
        **dict.fromkeys(["5/8", "10/16", " 5 / 8 ", "2.5/4", "0.625", ".63", "0.62"], RIGHT),
        **dict.fromkeys(["0,625", "62.5%", "63 %", "+0.6250"], RIGHT),
        **dict.fromkeys(["", "abc", "5/0", "1/2/3", "5//8", ".", "%", "1e-1"], UNREADABLE),
        **dict.fromkeys(["0.6.2", "5/8%", "\u0665"], UNREADABLE),
        "0.6": "coarse", "0.64": "none", "0.626": "none", "undefined": "none", "-0.625": "none",
        "5/17": "swapped", "0.29": "swapped", "0.3": "swapped loose",
        "3/8": "complement", "0.38": "complement",
    }),
    ("tp=18,fp=7,fn=2,tn=73", PRECISION, {
        "0.9": "swapped", "0.90": "swapped",
        "0.91": "accuracy specificity several", "0.0123": "none", "72": "percent", "73": "none",
    }),
    ("tp=2,fp=1,fn=5,tn=9", PRECISION, {"0.66": "rounding", "66.7": "percent", "0.68": "none"}),
    ("tp=3,fp=1,fn=1,tn=1", PRECISION, {"1": "none", "0": "none"}),
    ("tp=3,fp=1,fn=4,tn=6", F1, {"0.5": "coarse", "0.547": "rounded-first"}),
    ("tp=1,fp=1,fn=5,tn=9", PRECISION, {"0.5": RIGHT, "50%": RIGHT}),
    ("tp=0,fp=0,fn=5,tn=95", PRECISION, {
        "Undefined": RIGHT, "0/0": RIGHT, "0": "right convention",
        "0*": "right convention", "1.00": "empty-as-one specificity several", "0.001": "none",
    }),
    ("tp=0,fp=0,fn=5,tn=95", F1, {"0": RIGHT, "undefined": "undefined-spreads"}),
    ("tp=1,fp=3,fn=3,tn=1", MCC, {"-0.5": RIGHT, "\u22121/2": RIGHT, "0.5": "sign"}),
    ("tp=1200,fp=3,fn=4,tn=5", "TP", {
        "1200": RIGHT, "1,200": RIGHT, "5": "other-class", "1201": "none",
        "120000%": UNREADABLE, "1,000 + 200": RIGHT,
    }),
    ("tp=850,fp=150,fn=400,tn=9", RECALL, {
        **dict.fromkeys(["850/1,250", "850 / (850 + 400)", "0,68", "1 - 400/1,250"], RIGHT),
        **dict.fromkeys(["850/(850+400", "850/1,250 x 2", "850 +", "()", "sqrt(-1)"], UNREADABLE),
        "850/1,000": "swapped", "0.756": "other-metric", "infinite": "none",
    }),
    ("tp=18,fp=7,fn=2,tn=73", F1, {"2 x 18 / (2 \u00d7 18 + 7 + 2)": RIGHT, "0.87097": "macro"}),
    ("tp=3,fp=1,fn=4,tn=6", MCC, {"14 / sqrt(1960)": RIGHT, "(3*6 - 2^2) / \u221a1960": RIGHT}),
    ("tp=3,fp=1,fn=90,tn=900", PRECISION, {"0.7": "none", "0.8": "coarse"}),
    ("tp=3,fp=0,fn=1,tn=6", LR_PLUS, {"infinite": RIGHT, "undefined": RIGHT, "0.01": "none"}),
]  # fmt: skip


def asked():
    for counts, what, answers in TABLE:
        ask = numeric.count_question if what == "TP" else numeric.metric_question
        yield ask(analyse_trace(parse({"counts": counts})), what), answers


def said(right, ids, notes):
    return " ".join(filter(None, [RIGHT * right, *ids, *notes]))


def test_python_marks_the_table():
    for each, answers in asked():
        for typed, outcome in answers.items():
            verdict = each.mark(typed)
            ids = verdict and [wrong.mistake.id for wrong in verdict.causes]
            assert (
                said(verdict.right, ids, verdict.notes) if verdict else UNREADABLE
            ) == outcome, typed


def test_the_page_marks_the_table(browser):
    page = browser.new_page()
    for script in ("exact.js", "marking.js"):
        page.add_script_tag(path=assets.folder("templates") / "html" / script)
    for each, answers in asked():
        for typed, outcome in answers.items():
            verdict = page.evaluate("([typed, key]) => markAnswer(typed, key)", [typed, key(each)])
            ids = verdict and [each.wrongs[at].mistake.id for at in verdict["causes"]]
            assert (
                said(verdict["right"], ids, verdict["notes"]) if verdict else UNREADABLE
            ) == outcome, typed
    page.close()
