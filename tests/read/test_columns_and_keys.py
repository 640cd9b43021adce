"""A doubt about a file's columns, or about which rows of two files pair up, is settled or asked."""

import csv
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import tracer
from tracer.read.files.headers import Header

LABELS, SAID = [1, 1, 1, 1, 0, 0, 0, 0, 0, 0], [1, 1, 1, 0, 1, 1, 0, 0, 0, 0]
COUNTS = {"tp": 3, "fp": 2, "fn": 1, "tn": 4}


def saved(header, row, name="in.csv", order=range(10)):
    """In `row`, y is the label, p the prediction, s a score that gives it, and i the row."""
    lines = [
        row.format(y=LABELS[i], p=SAID[i], s=0.21 + SAID[i] / 2 + i / 100, i=i, odd=i % 2, q=i // 5)
        for i in order
    ]
    Path(name).write_text("\n".join([header, *lines]).lstrip("\n") + "\n")
    return name


def notes(found):
    assert not any(note["warning"] for note in found["notes"])
    return " ".join(note["text"] for note in found["notes"])


@pytest.mark.parametrize(
    ("header", "row", "best"),
    [
        (
            "id,kfold,Survived,oof",
            "{i},{odd},{y},{s}",
            "--label-column Survived --score-column oof",
        ),
        (
            "sex,left,Prediction",
            "{odd},{y},{p}",
            "--label-column left --prediction-column Prediction",
        ),
        ("text,gpt,human", "t{i},{p},{y}", "--label-column human --prediction-column gpt"),
        ("gold,label,score", "{y},{p},0.9{i}", "--label-column gold --prediction-column label"),
        ("file,true,result,ms", "f{i},{y},{p},1{i}.5", "--prediction-column result"),
        ("actual,a_pred,b_pred", "{y},{odd},{p}", "--prediction-column b_pred"),
        ("", "{i},{y},{s}", "--label-column 2 --score-column 3"),
        ("", "img{i}.png,{y},{p}", "--label-column 2 --prediction-column 3"),
    ],
)
def test_the_first_choice_of_columns_is_the_right_one(header, row, best, asked):
    question = asked(f"trace {saved(header, row)}")
    assert next(iter(question.readings)) == best
    assert question.readings[best]["counts"] == COUNTS


def test_the_columns_are_found_among_many_features(asked):
    features = ",".join(f"f{n}" for n in range(100))
    saved(f"gold_a,{features},pred,gold_b", "{y}," + "{odd}," * 100 + "{p},{q}")
    assert "--label-column gold_a --prediction-column pred" in asked("trace in.csv").readings


@pytest.mark.parametrize("written", [" ".join, str])
def test_columns_of_whole_sentences_of_tags_are_offered(written):
    human = [["B-PER", *["O"] * length, "B-LOC"] for length in range(1, 9)]
    sides = {
        "token": [[f"w{at}" for at in range(len(tags))] for tags in human],
        "bert": [["O", *tags[1:]] for tags in human],
        "human": human,
    }
    frame = pd.DataFrame({name: [*map(written, rows)] for name, rows in sides.items()})
    with pytest.raises(tracer.InputError) as error:
        tracer.trace(frame, entities=True)
    assert error.value.choices[0].keywords == {"label_column": "human", "prediction_column": "bert"}


def test_a_prediction_is_never_offered_as_the_labels(asked):
    question = asked(f"trace {saved('id,churn_pred,churn_proba', '{i},{p},{s}')}")
    assert not question.readings and "--truth" in question.text


def test_replies_of_two_lines_lead_to_the_prediction_column(asked):
    Path("in.csv").write_text('gold,reply\n2,"NO\n9.4 5.5 , so"\n1,"YES\n250 000 ,"\n2,"3\n4"\n')
    assert "--prediction-column" in asked("trace in.csv").text


def test_a_frame_with_cells_of_any_type_is_asked_about():
    odd = [[1], {"a": 1}, (1, 2), frozenset("a"), np.array([0.1, 0.9])] * 2
    with pytest.raises(tracer.InputError) as error:
        tracer.trace(pd.DataFrame({"extra": odd, "left": LABELS, "model": SAID}))
    best = {"label_column": "left", "prediction_column": "model"}
    assert error.value.choices[0].keywords == best


@pytest.mark.parametrize(
    ("cell", "are_scores"),
    [
        *((c, True) for c in ([0.1, 0.9], np.array([1e-5, 0.9]), {"a b": 0.1}, "[0.1, 0.9]")),
        *((c, False) for c in ([1, 0], ["a"], {"label": "a", "score": 0.3}, "a (0.5)", [])),
    ],
)
def test_a_list_of_fractions_holds_scores(cell, are_scores):
    header = Header(["a"], lambda _: [cell])
    assert header.holds_scores(0) == header.holds_numbers(0) == are_scores


def test_a_telling_word_finds_a_list_of_scores(data):
    Path("in.csv").write_text('label,x,my_probs\n1,[0.5],"[0.1, 0.9]"\n0,[0.5],"[0.4, 0.6]"')
    assert data("trace in.csv")["counts"] == {"tp": 1, "fp": 1, "fn": 0, "tn": 0}


def test_relevant_names_the_labels(data):
    assert data(f"trace {saved('doc,relevant,score', 'd{i},{y},{s}')}")["counts"] == COUNTS


@pytest.mark.parametrize(
    ("header", "row", "options", "right"),
    [
        ("id,label,id,pred", "{i},{y},1{i},{p}", "", "--assume position"),
        ("label,pred,weight", "{y},{p},6{odd}", "", "--assume unweighted"),
        ("label,pred,n", "{y},{p},{odd}", "", "--assume unweighted"),
        ("a,b,c,d,label,pred,sample_weight", "a,b,c,d,{y},{p},1{i}", "", "--assume unweighted"),
        ("gold,label,score", "{y},{p},0.9{i}", "--label-column gold", "--prediction-column label"),
        (",0,1", "{i},{y},{p}", "--label-column 2 --prediction-column 3", "--header"),
    ],
)
def test_a_column_that_changes_the_numbers_is_asked_about(header, row, options, right, asked):
    assert asked(f"trace {saved(header, row)} {options}").readings[right]["counts"] == COUNTS


@pytest.mark.parametrize(
    ("header", "row", "options", "note"),
    [
        ("a,b,c,d,weight,label,pred", "a,b,c,d,6{i},{y},{p}", "", "--weight-column weight"),
        ("label,pred,sample_weight", "{y},{p},1", "", "--weight-column sample_weight"),
        ("n,label,pred", "{i},{y},{p}", "", "--weight-column n"),
        ("label,pred,weight", "{y},{p},6{odd}", "--show weight", ""),
        ("gold,label,score", "{y},{y},{s}", "--label-column gold", ""),
        ("label,pred,tp,fp,fn", "{y},{p},0,0,0", "", ""),
        ("human,machine", "{y},{p}", "--label-column 1 --prediction-column 2", ""),
        ("0,1", "{y},{p}", "--label-column 0 --prediction-column 1", "from column '0'"),
        ("label,pred,proba_1", "{y},{p},{s}", "", "'proba_1' were not used"),
    ],
)
def test_an_ordinary_file_meets_no_question(header, row, options, note, data):
    found = data(f"trace {saved(header, row)} {options}")
    assert found["counts"] == COUNTS and note in notes(found)


def test_a_first_row_of_rare_classes_may_be_a_header(asked):
    Path("in.csv").write_text("owl,hen\ncat,dog\nfox,fox\nbee,ant\n")
    question = asked("trace in.csv --label-column 1 --prediction-column 2")
    assert [each["rows"] for each in question.results()] == [3, 4]


def test_unused_scores_stand_beside_the_rows_that_were_picked(data):
    saved("label,pred,proba_1", "{y},{p},0.{i}5")
    assert data("trace in.csv --only fn")["steps"][0]["show"] == {"proba_1": "0.35"}
    assert "show" not in data("trace in.csv")["steps"][0]
    saved("label,pred,proba_1", "{y},{y},0.{i}7", "new.csv")
    found = data("compare in.csv new.csv --only fixed")
    assert found["steps"][0]["show"] == {"proba_1 (in)": "0.35", "proba_1 (new)": "0.37"}


def test_a_matrix_given_as_rows(asked):
    Path("in.csv").write_text("actual/predicted,a,b,c\na,5,1,0\nb,1,4,1\nc,0,1,7\n")
    assert asked("trace in.csv").readings["--assume matrix"]["rows"] == 20


@pytest.mark.parametrize("key", ["file", "id", "patient", "sentence", ""])
@pytest.mark.parametrize("seed", range(3))
def test_a_shared_key_puts_two_files_in_one_order(key, seed, data):
    order = random.Random(seed).sample(range(10), 10)
    saved(f"{key},label", "10{i},{y}", "t.csv")
    saved(f"{key},pred", "10{i},{p}", order=order)
    found = data("trace in.csv --truth t.csv")
    assert found["counts"] == COUNTS and "Matched the rows" in notes(found)
    saved(f"{key},label,pred", "10{i},{y},{p}", "old.csv")
    for options in ("", "--truth t.csv"):
        right = data(f"compare old.csv in.csv {options}")["right"]
        assert right == {"both": 7, "first": 0, "second": 0, "neither": 3}


@pytest.mark.parametrize(
    ("header", "key", "order", "right"),
    [
        ("", "{i}", range(9, -1, -1), "--on 1"),
        ("index", "{i}", range(9, -1, -1), "--on index"),
        ("file", "f{i}", range(9, 0, -1), "--on file --drop-missing"),
    ],
)
def test_other_signs_of_two_orders_are_asked_about(header, key, order, right, asked):
    saved(f"{header},label", key + ",{y}", "t.csv")
    saved(f"{header},pred", key + ",{p}", order=order)
    found = asked("trace in.csv --truth t.csv").readings[right]
    assert found["counts"] == COUNTS | {"tp": len(order) - 7}


def test_ids_that_differ_are_asked_about(asked):
    Path("t.csv").write_text("id,label\n1,1\n2,0\n3,0\n")
    Path("in.csv").write_text("id,pred\n1,1\n2,0\n4,1\n")
    assert [each["rows"] for each in asked("trace in.csv --truth t.csv").results()] == [2, 3]
    assert [*asked("trace in.csv --truth t.csv --on id").readings] == ["--drop-missing"]


def test_a_key_of_two_columns(asked, data):
    Path("t.csv").write_text("query,doc,label\nx,a,1\nx,b,0\ny,a,0\ny,b,1\n")
    Path("in.csv").write_text("query,doc,pred\ny,a,0\ny,b,1\nx,a,1\nx,b,0\n")
    line, perfect = "trace in.csv --truth t.csv", {"tp": 2, "fp": 0, "fn": 0, "tn": 2}
    assert data(f"{line} --on query --on doc")["counts"] == perfect
    assert asked(line).readings["--on query --on doc"]["counts"] == perfect
    assert asked(f"{line} --on query").readings["--on doc"]["counts"] == perfect


def test_columns_that_belong_to_each_model_say_nothing_of_the_order(data):
    header = "run_id,reply,ms,correct,label,pred"
    saved(header, "a,so {i},1{i}0,{odd},{y},{p}", "old.csv")
    saved(header, "b,thus {i},1{i}5,{q},{y},{p}", "new.csv")
    assert "by position" in notes(data("compare old.csv new.csv"))


def test_a_second_guess_is_no_key(data):
    Path("old.csv").write_text("label,pred,second,reply\na,a,b,x\nb,b,c,y\nc,c,a,z\n")
    Path("new.csv").write_text("label,pred,second,reply\na,a,c,z\nb,b,a,y\nc,c,b,x\n")
    assert data("compare old.csv new.csv")["right"]["both"] == 3


def test_a_question_about_one_of_two_models_is_not_lost(asked):
    saved("left,pred", "{y},{p}", "old.csv")
    saved("left,pred", "{y},{y}", "new.csv")
    [found] = asked("compare old.csv new.csv").results()
    assert found["right"]["second"] == 3


@pytest.mark.parametrize("texts", [['"Hot" tea'], ['"Open'], ['"A', "b", 'c"'], ['"a\\"b"']])
@pytest.mark.parametrize("above", [0, 600])
def test_a_tab_separated_file_need_not_quote(texts, above, data):
    rows = ['"tea"\t"0"\t0'] * above + [f"{text}\t1\t0" for text in texts] + ['"tea"\t"0"\t1']
    Path("in.tsv").write_text("\n".join(["text\tlabel\tpred", *rows]))
    found = data("trace in.tsv --only fp")
    assert found["counts"] == {"tp": 0, "fp": 1, "fn": len(texts), "tn": above}
    assert found["steps"][0]["line"] == len(rows) + 1 and "not CSV quoting" in notes(found)


def test_a_quote_that_swallows_rows_is_asked_about_and_a_long_text_is_not(asked, data):
    Path("in.csv").write_text('text,label,pred\n"a,1,1\nb,0,0\nc",1,0\nd,0,1\n')
    assert [each["rows"] for each in asked("trace in.csv").results()] == [4, 2]
    Path("in.csv").write_text('text,label,pred\n"one, two, three\nfour",1,0\nd,0,1\n')
    assert data("trace in.csv")["rows"] == 2


def test_reading_leaves_the_limit_on_cells_as_it_was(data):
    before = csv.field_size_limit()
    assert data(f"trace {saved('text,label,pred', 'x' * 140_000 + ',{y},{p}')}")["counts"] == COUNTS
    assert csv.field_size_limit() == before


def test_what_is_not_offered_names_where_to_get_it(refused):
    Path("qrels").write_text("301 0 FT-1 1\n301 0 FT-2 0\n301 0 FT-3 2\n302 0 FT-4 1\n")
    Path("run").write_text("301 Q0 FT-1 1 9.5 mine\n301 Q0 FT-3 2 7.0 mine\n")
    for line in ("sweep run --truth qrels", "sweep run", "trace run --metrics map@10"):
        assert "trec_eval" in refused(line)
    assert "seqeval" in refused("trace run --scheme IOB2")
    assert "roc_auc_score" in refused("sweep run --multilabel")
    assert "not a NumPy file" in refused(f"trace {saved('label,pred', '{y},{p}', 'in.npy')}")
