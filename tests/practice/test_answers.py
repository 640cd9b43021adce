"""One table of typed answers, for the comparer in Python and the one in the quiz page."""

from tracer import analyse, assets
from tracer.measure.metrics import F1, MCC, PRECISION
from tracer.practice import numeric
from tracer.practice.quiz_page import key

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
        "0.9": "swapped accuracy specificity several", "0.90": "swapped",
        "0.91": "accuracy specificity several", "0.0123": "none", "72": "percent", "73": "none",
    }),
    ("tp=2,fp=1,fn=5,tn=9", PRECISION, {"0.66": "rounding", "66.7": "percent", "0.68": "none"}),
    ("tp=1,fp=1,fn=5,tn=9", PRECISION, {"0.5": RIGHT, "50%": RIGHT}),
    ("tp=0,fp=0,fn=5,tn=95", PRECISION, {
        "Undefined": RIGHT, "0/0": RIGHT, "0": "right convention",
        "0*": "right convention", "1.00": "empty-as-one specificity several", "0.001": "none",
    }),
    ("tp=0,fp=0,fn=5,tn=95", F1, {"0": RIGHT, "undefined": "undefined-spreads"}),
    ("tp=1,fp=3,fn=3,tn=1", MCC, {"-0.5": RIGHT, "\u22121/2": RIGHT, "0.5": "sign"}),
    ("tp=1200,fp=3,fn=4,tn=5", "TP", {
        "1200": RIGHT, "1,200": RIGHT, "5": "other-class", "1201": "none",
    }),
]  # fmt: skip


def asked():
    for counts, what, answers in TABLE:
        ask = numeric.count_question if what == "TP" else numeric.metric_question
        yield ask(analyse.trace(counts=counts), what), answers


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
    page.add_script_tag(path=assets.folder("templates") / "html" / "compare.js")
    for each, answers in asked():
        for typed, outcome in answers.items():
            verdict = page.evaluate("([typed, key]) => markAnswer(typed, key)", [typed, key(each)])
            ids = verdict and [each.wrongs[at].mistake.id for at in verdict["causes"]]
            assert (
                said(verdict["right"], ids, verdict["notes"]) if verdict else UNREADABLE
            ) == outcome, typed
    page.close()
