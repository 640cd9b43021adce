"""Sets and tags are read as classes are: the same ledger, options and questions."""

import gzip
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import f1_score

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def micro(found):
    return found["averages"]["micro"]["f1"]["fraction"]


def written(text, name="in.csv"):
    Path(name).write_text(text)
    return name


def chosen(error, **keywords):
    assert keywords in [dict(each.keywords) for each in error.value.choices]
    return keywords


SETS = "label,prediction\nred|tan,red\ntan,tan\n"  # 2 TP and 1 FN


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (SETS + "label,prediction\n", ""),
        (SETS + "Total,2\n", ""),
        (f"```\n{SETS}```\n", ""),
        ("label,prediction\nred|tan|-100,red|-100\n-100,red\ntan,tan\n", "--ignore-label -100"),
        ("label,prediction\n0|1,red\n1,tan\n", "--map-labels 0=red,1=tan"),
        ("label,prediction\nred|tan,0\ntan,1\n", "--map-predictions 0=red,1=tan"),
        (SETS + "red,REFUSED\n", "--ignore-prediction REFUSED"),
        ("label,prediction\nred,red\ntan,tan\ntan,tan|???\n", "--wrong-prediction ???"),
        ("label,prediction\nred|tan,Red\ntan,TAN\n", "--ignore-case"),
        ("label,prediction\nred|tan,red\ntan,tan\nred\n", "--drop-missing"),
        ("label,red,tan\nred|tan,80,20\ntan,5,70\n", "--threshold 50"),
        ('label,scores\nred|tan,"[0.8, 0.2]"\ntan,"[0.1, 0.7]"\n', ""),
        (
            "red,tan,p_red,p_tan\n1,1,.8,.2\n0,1,.1,.7\n",
            "--label-column red --label-column tan --score-column p_red --score-column p_tan",
        ),
        (
            "red,tan,pred_tan,pred_red\n1,1,0,1\n0,1,1,0\n",
            "--label-column red --label-column tan --prediction-column pred_tan "
            "--prediction-column pred_red",
        ),
    ],
)
def test_the_ledger_and_the_options_work_for_sets(text, options, data):
    found = data(f"trace {written(text)} --multilabel {options}")
    assert (micro(found), found["classes"]) == ("4/5", ["red", "tan"])


def test_a_name_may_hold_a_comma_where_bars_join_the_labels(data):
    text = 'label,prediction\n"food, drink|art","food, drink"\nart,art\n'
    assert data(f"trace {written(text)} --multilabel")["classes"] == ["art", "food, drink"]


@pytest.mark.parametrize(
    ("name", "text", "options", "word"),
    [
        (
            "in.csv",
            "label,red,tan\nred|tan,2.0,-0.3\ntan,-1.5,0.2\n",
            "--multilabel",
            "--threshold 0",
        ),
        ("in.csv", "label,prediction\nred tan,red\ntan,tan\n", "--multilabel", "--assume spaces"),
        ("in.csv", SETS + ",\n", "--multilabel", "--drop-missing"),
        ("in.csv", SETS + ",\n", "--multilabel", "--assume empty-sets"),
        (
            "in.csv",
            "label,prediction\nred|tan|<pad>,red\ntan|<pad>,tan\n",
            "--multilabel",
            "--ignore-label <pad>",
        ),
        (
            "in.jsonl",
            '{"label":["red","tan"],"pred":["red"]}\n{"label":null,"pred":["tan"]}\n'
            '{"label":["tan"],"pred":["tan"]}\n',
            "",
            "--drop-missing",
        ),
    ],
)
def test_a_doubt_about_sets_is_a_question(name, text, options, word, asked):
    assert micro(asked(f"trace {written(text, name)} {options}").readings[word]) == "4/5"


def test_groups_of_sets_follow_ignore_case(data):
    text = "site,label,prediction\nEast,red|tan,red\neast,tan,tan\n"
    assert [*data(f"trace {written(text)} --multilabel --by site --ignore-case")["groups"]] == [
        "East"
    ]


def test_weights_come_from_a_column(data):
    text = "label,prediction,wt\nred|tan,red,3\ntan,tan,0.5\n"
    found = data(f"trace {written(text)} --multilabel --weight-column wt")
    right = f1_score([[1, 1], [0, 1]], [[1, 0], [0, 1]], average="micro", sample_weight=[3, 0.5])
    assert found["averages"]["micro"]["f1"]["value"] == pytest.approx(right)


@pytest.mark.parametrize(
    ("labels", "predictions"),
    [
        ("[[1 1]\n [0 1]]", "[[1 0]\n [0 1]]"),
        ("y_true = [[1,1],[0,1]]", "y_pred = np.array([[1,0],[0,1]])"),
        ("1 1\n0 1", "1,0\n0,1"),
        ("red, tan\ntan", "['red']\n['tan']"),
        ([{"red": 1, "tan": 1}, {"red": 0, "tan": 1}], [{"tan": 0, "red": 1}, {"tan": 1}]),
        (sparse.csr_matrix([[1, 1], [0, 1]]), np.array([[1, 0], [0, 1]])),
    ],
)
def test_sets_as_they_are_pasted_or_passed(labels, predictions):
    assert micro(tracer.trace(labels, predictions, multilabel=True).to_dict()) == "4/5"


def test_whole_scores_and_a_masked_row():
    found = tracer.trace(
        [[1, 1], [0, 1], [-100, 1]],
        scores=[[80, 2], [4, 60], [9, 9]],
        threshold=50,
        multilabel=True,
        ignore_label=-100,
    )
    assert (micro(found.to_dict()), found.to_dict()["rows"]) == ("4/5", 2)


def test_a_model_that_predicts_no_label_has_a_result():
    assert micro(tracer.trace([["red", "tan"], ["tan"]], [[], []]).to_dict()) == "0/3"


def test_a_long_name_in_a_set_is_refused():
    with pytest.raises(tracer.InputError, match="limit of 1,000 characters"):
        tracer.trace([["a", "x" * 1001]], [["a"]])


def test_rows_that_repeat_an_item_are_sequences():
    actual, said = [["N", "V", "N"], ["D", "N"]], [["V", "N", "N"], ["D", "N"]]
    found = tracer.trace(actual, said).to_dict()
    assert (found["kind"], found["rows"], micro(found)) == ("multiclass", 5, "6/10")
    assert "sequences" in found["notes"][0]["text"]
    assert micro(tracer.trace(actual, said, multilabel=True).to_dict()) == "8/8"
    with pytest.raises(tracer.InputError, match="differ in length") as error:
        tracer.trace(actual, [["V", "N"], ["D", "N"]])
    chosen(error, multilabel=True)


def test_padded_sequences_ask_about_the_padding():
    actual, said = (
        np.array([[-100, 1, 2, -100], [3, 0, -100, -100]]),
        np.array([[0, 1, 0, 0], [3, 0, 0, 1]]),
    )
    with pytest.raises(tracer.InputError, match="-100") as error:
        tracer.trace(actual, said)
    found = tracer.trace(actual, said, **error.value.choices[0].keywords).to_dict()
    assert (found["rows"], micro(found)) == (4, "6/8")


def test_one_label_beside_a_list_of_guesses_is_a_question():
    with pytest.raises(tracer.InputError, match="list of predictions") as error:
        tracer.trace(["red", "tan"], [["red", "tan"], ["tan"]])
    chosen(error, multilabel=True)


def test_a_column_of_lists_of_probabilities(data):
    rows = [(0, [0.7, 0.2, 0.1]), (1, [0.5, 0.4, 0.1]), (2, [0.1, 0.1, 0.8])]
    frame = pd.DataFrame(rows, columns=["label", "probs"])
    frame.to_json("in.jsonl", orient="records", lines=True)
    frame.to_csv("in.csv.gz", index=False)
    frame.to_parquet("in.parquet")
    for name in ("in.jsonl", "in.csv.gz", "in.parquet"):
        assert data(f"trace {name}")["metrics"]["accuracy"]["fraction"] == "2/3"
    named = [dict(zip("cba", scores)) for _, scores in rows]
    assert micro(tracer.trace([*"cba"], scores=named).to_dict()) == "4/6"


def test_a_cut_gzip_file_is_refused(refused):
    Path("in.csv.gz").write_bytes(gzip.compress(SETS.encode() * 50)[:40])
    assert "not a whole gzip file" in refused("trace in.csv.gz")


CONLL = "Ada B-PER B-PER\nKing I-PER I-PER\nsat O O\n\nOslo I-LOC O\n"  # 1 TP and 1 FN


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (CONLL, ""),
        (CONLL.replace("\n\n", "\n-X- -X- -X-\n"), ""),
        (CONLL.replace("\n", "\n\n"), "--assume double-spaced"),
        (CONLL.replace(" ", ","), ""),
        (f"```\n{CONLL}```\n", ""),
        (CONLL.replace("Oslo", "New York"), ""),
        (CONLL.replace("I-PER", "L-PER").replace("I-LOC", "U-LOC"), ""),
        (CONLL + "x -100 B-LOC\n", "--ignore-label -100"),
        (CONLL.replace("I-LOC O", "I-LOC ???"), "--wrong-prediction ???"),
        (CONLL.replace("I-LOC", "7"), "--map-labels 7=B-LOC"),
        ("sent_id, token, label, prediction\n1, Ada, I-PER, I-PER\n2, Bo, I-PER, O\n", ""),
        (
            "Sentence #,Word,gold,pred\nS: 1,Ada,I-PER,I-PER\n,King,I-PER,I-PER\nS: 2,Bo,I-PER,O\n",
            "",
        ),
        ("label,prediction\nB-PER I-PER O,B-PER I-PER O\nB-LOC,O\n", ""),
    ],
)
def test_the_ledger_and_the_options_work_for_tags(text, options, data):
    found = data(f"trace {written(text, 'in.txt')} --entities {options}")
    assert (micro(found), found["sentences"]) == ("2/3", 2)


def test_tags_with_no_option_are_a_question(asked):
    question = asked(f"trace {written(CONLL, 'in.txt')}")
    assert micro(question.readings["--entities"]) == "2/3"
    assert micro(question.readings["--assume items"]) == "6/8"


def test_padding_among_tags_is_a_question(asked):
    question = asked(f"trace {written(CONLL + 'x [PAD] O', 'in.txt')} --entities")
    assert "line 6" in question.text
    assert micro(question.readings["--ignore-label [PAD]"]) == "2/3"


def test_a_file_with_no_predicted_tags_is_a_question(asked):
    text = "Ada NNP B-NP B-PER\nsat VBD B-VP O\n\nOslo NNP B-NP B-LOC\n"
    assert "no type in common" in asked(f"trace {written(text, 'in.txt')} --entities").text


def test_tags_as_they_are_pasted_or_passed():
    actual, said = [["B-PER", "I-PER", "O"], [], ["B-LOC"]], [["B-PER", "I-PER", "O"], [], ["O"]]
    for labels, predictions in ((actual, said), (f"y_true = {actual}", json.dumps(said))):
        found = tracer.trace(labels, predictions, entities=True).to_dict()
        assert (micro(found), found["sentences"]) == ("2/3", 3)
    assert tracer.trace([["O", "O"]], [["O", "O"]], entities=True).to_text()


def test_a_group_cannot_change_inside_a_sentence(refused):
    text = "sentence,site,label,prediction\n1,x,B-PER,B-PER\n1,y,I-PER,O\n"
    assert "line 3" in refused(f"trace {written(text)} --entities --by site")
