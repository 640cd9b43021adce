import json
import sys
from pathlib import Path

import pandas as pd
import pytest

import tracer
from tracer import limits

SCORES = [0.9, 0.6, 0.25, 0.125, 0.3, 0.1, 0.2, 0.7, 0.4, 0.35]
ROWS = list(zip([1, 0, 1, 1, 0, 0, 0, 1, 1, 0], [1, 1, 0, 0, 0, 0, 0, 1, 0, 0], SCORES))
COUNTS = {"tp": 2, "fp": 1, "fn": 3, "tn": 4}
FRAME = pd.DataFrame(ROWS, columns=["actual", "predicted", "score"])


def table(header="actual,predicted", row="{0},{1}", end="\n"):
    lines = [header] * bool(header) + [row.format(*cells, at=at) for at, cells in enumerate(ROWS)]
    return end.join(lines) + end


def saved(content, name="rows.csv"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


@pytest.mark.parametrize(
    "text",
    [
        table(),
        table(end="\r\n"),
        table(end="\r"),
        table(end="\n\n"),
        "\ufeff" + table(),
        table("Actual ;PREDICTED", "{0};{1}"),
        table("# True Label\tPredicted Label", "{0:e}\t{1:e}"),
        table("# y_true y_pred", "{0} {1}"),
        table("y_true|y_pred", "{0}|{1}"),
        table('"", "truth", ".pred_class"', '"{at}", {0}.0, "{1}"'),
        table("class;scored.class", "{0},0;{1},0"),
        table("id,text,label,prediction", '{at},"one; two,\nthree",{0},{1}'),
        table("actual,predicted,prediction", "{0},{1},{2}"),
        table("target;probability", "{0};{2}").replace(".", ","),
        table("target,probability", "{0},{2:.1%}"),
        table("actual,predicted,", "{0},{1},"),
        "Model predictions\n\n" + table(),
        "Label results;;\n;;\n" + table("id;actual;predicted", "{at};{0};{1}") + ";;\n",
        "sep=;\n" + table("actual;predicted", "{0};{1}"),
        "```csv\n" + table() + "```\n",
        table("id,actual,predicted", "{at},{0},{1}") + "Total,5,3\n",
        table("id,actual,predicted", "{at},{0},{1}") + "\nSum,5,3\nMean,0.5,0.3\n",
        table("id,actual,predicted", "{at},{0},{1}") + ",5,3\n",
        table() + "TOTAL,10\n",
        table() + "Total:,\n",
        table().replace("0,1\n", "0,1\nactual,predicted\n"),
        FRAME.to_json(orient="records"),
        FRAME.to_json(orient="records", indent=1),
        FRAME.to_json(orient="records", lines=True),
        *(FRAME.to_json(orient=layout) for layout in ("columns", "index", "split", "table")),
        json.dumps(FRAME.to_dict("list") | {"model": "a", "classes": [0, 1]}),
        json.dumps({"rows": FRAME.astype(str).to_dict("records")}),
        json.dumps([{"actual": str(bool(a)), "predicted": bool(p)} for a, p, _ in ROWS]),
    ],
)
def test_equivalent_files_give_the_same_counts(text, data):
    assert data("trace", saved(text, "rows.dat"))["counts"] == COUNTS
    assert data("trace -", stdin=text)["counts"] == COUNTS


def test_workbooks_and_parquet(data, refused):
    FRAME.to_parquet("rows.parquet")
    with pd.ExcelWriter("rows.xlsx") as book:
        pd.DataFrame({"About": ["a model"]}).to_excel(book, sheet_name="Cover")
        FRAME.to_excel(book, sheet_name="Rows", startrow=2, startcol=1)
    assert data("trace rows.parquet")["counts"] == data("trace rows.xlsx")["counts"] == COUNTS
    assert data("trace rows.xlsx")["steps"][0]["line"] == 4
    with pd.ExcelWriter("two.xlsx") as book:
        FRAME[:3].to_excel(book, sheet_name="Train")
        FRAME.to_excel(book, sheet_name="Test")
    assert "'Train', 'Test'. Choose one with --sheet" in refused("trace two.xlsx")
    assert data("trace two.xlsx --sheet test")["counts"] == COUNTS


@pytest.mark.parametrize(
    ("name", "module"), [("a.xlsx", "openpyxl"), ("a.parquet", "pyarrow.parquet")]
)
def test_a_missing_extra_gives_the_install_command(name, module, refused, monkeypatch):
    assert "not readable" in refused("trace", saved("damaged", name))
    monkeypatch.setitem(sys.modules, module, None)
    assert f"pip install {module.split('.')[0]}" in refused("trace", name)


def test_it_says_which_columns_it_took(run):
    err = run("trace", saved(table("y_true,y_pred"))).err
    assert "labels from column 'y_true' and predictions from column 'y_pred'" in err


@pytest.mark.parametrize("header", ["", "a,b"])
def test_columns_by_position_with_or_without_a_header(header, data):
    name = saved(table(header))
    assert data("trace --label-column 1 --prediction-column 2", name)["counts"] == COUNTS


def test_a_doubtful_first_row_can_be_settled(data):
    line = f"trace {saved('ant,bee' + chr(10) + 'cat,cat')} --label-column 1 --prediction-column 2"
    assert (data(line)["rows"], data(line, "--no-header")["rows"]) == (1, 2)


def test_totals_are_left_out_with_a_note(run):
    notes = tracer.trace(file=saved(table() + "Total,10\n")).notes
    assert any("Skipped line 12 (totals)" in note.text for note in notes)


def test_a_class_called_total_is_kept(data):
    films = "title,actual,predicted\nUp,1,1\nHeat,0,0\nMean Girls,1,0\nTotal Recall,0,1\n"
    assert data("trace", saved(films))["rows"] == 4
    assert (
        data("trace", saved("actual,predicted\ntotal,date\ndate,date\ntotal,total\n"))["rows"] == 3
    )
    assert data("trace", saved("actual,predicted\n0,0\n1,1\n1,1\n2,2\n"))["rows"] == 4
    assert (
        data("trace", saved("text,actual,predicted\nok,1,1\nno,0,0\nmean man,1,0\n"))["rows"] == 3
    )


@pytest.mark.parametrize("columns", ["proba_cat,proba_dog", ".pred_cat,.pred_dog", "cat,dog"])
def test_score_columns_named_after_classes(columns, data):
    name = saved(f"truth,{columns}\ncat,0.9,0.1\ndog,0.6,0.4\ndog,0.2,0.8\n")
    assert [s["prediction"] for s in data("trace", name)["steps"]] == ["cat", "cat", "dog"]
    assert data("sweep --positive dog", name)["steps"][0]["threshold"] == 0.8
    assert data("sweep --score-column", columns.split(",")[0], name)["positive"] == "cat"


def test_errors_come_with_their_lines_and_a_shown_column(data, run):
    name = saved("Title\n\n" + table("note,actual,predicted", '"row\n{at}",{0},{1}'))
    [step] = data("trace --only FP --show note", name)["steps"]
    assert (step["index"], step["line"], step["show"]) == (1, 6, {"note": "row\n1"})
    assert "1 6 row 1 0 1 FP" in run("trace --only FP --show note", name).prose


def test_lines_stay_right_across_chunks(data, refused):
    text = "actual,predicted\n" + "1,1\n\n" * 2000 + "0,1\n1,\n"
    assert "line 4003, column 'predicted'" in refused("trace", saved(text))
    assert data("trace rows.csv --drop-missing --only FP")["steps"][0]["line"] == 4002


def test_another_encoding_must_be_named(data, refused):
    name = saved("actual,predicted\nété,été\nhiver,été\n".encode("cp1252"))
    assert "--encoding" in refused("trace", name)
    assert data("trace --encoding cp1252 --positive été", name)["counts"]["tp"] == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", ["empty"]),
        ("actual,predicted\n", ["no data"]),
        (table("fruit,.pred_class"), ["'fruit'", "--label-column"]),
        (table("label,target,pred", "{0},{0},{1}"), ["'label', 'target'", "--label-column"]),
        (table("actual,pred,y_pred", "{0},{1},{1}"), ["'pred', 'y_pred'", "--prediction-column"]),
        (table(""), ["no header", "--label-column"]),
        (table(row="{0},{2}"), ["look like scores", "--score-column"]),
        (table() + "NaN,1\n", ["line 12", "'actual'", "--drop-missing"]),
        (table() + "1,0,1\n", ["3 cells on line 12"]),
        (table() + '1,"0\n1,1\n', ["line 12", "quote"]),
        ("actual;score\n1;1,234\n0;987\n", ["line 2", "thousands"]),
        ('{"actual": [1, 0], "predicted": [1]}', ["'actual' has 2", "'predicted' has 1"]),
        ('{"actual": 1, "predicted": 1}\n{"actual": 1,\n', ["line 2"]),
        ('[{"actual": 1, "predicted": 1}, 7]', ["record 2"]),
        ('[{"actual": {"a": 1}, "predicted": 1}]', ["one class belongs"]),
        pytest.param("[" * 100_000, ["nested too deeply"], id="nested"),
        pytest.param(
            "actual,predicted\n" + "".join(f"{n},1\n" for n in range(6000)),
            ["5,000 classes"],
            id="ids",
        ),
    ],
)
def test_an_unclear_file_is_refused_with_its_cause(text, words, run):
    ran = run("trace", saved(text))
    assert (ran.status, ran.out) == (2, "") and all(word in ran.err for word in words), ran.err


@pytest.mark.parametrize("name", ["rows.csv", "rows.dat"])
def test_the_row_limit(name, refused, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 9)
    assert "limit of 9 rows" in refused("trace", saved(table(), name))


def test_a_score_with_a_decimal_comma_and_an_exponent_is_a_score(data):
    rows = [f"b;{n},5e-05;0,9999{9 - n}5" for n in range(1, 5)]
    Path("eu.csv").write_text("\n".join(["truth;.pred_a;.pred_b", *rows, "a;0,9;0,1"]))
    assert data("sweep eu.csv --positive a")["metrics"]["roc_auc"]["value"] == 1


@pytest.mark.parametrize("header", ["prediction", "predicted_label"])
def test_many_scores_as_predictions_are_not_called_regression(header, refused):
    rows = (f"{n % 2},{n / 30_001:.6f}" for n in range(30_000))
    Path("p.csv").write_text("\n".join([f"label,{header}", *rows]))
    assert "look like scores" in refused(f"trace p.csv --prediction-column {header}")
