"""Sets, tags and matrices as other tools write them: the right number, a question or a refusal."""

from pathlib import Path

import pandas as pd
import pytest

import tracer

pytestmark = pytest.mark.filterwarnings("ignore")


def micro(found):
    return found["averages"]["micro"]["f1"]["fraction"]


def written(text, name="in.csv"):
    Path(name).write_text(text.replace(" / ", "\n") + "\n")
    return name


@pytest.mark.parametrize(("rows", "columns"), [("test.Y", "knn"), ("test$y", "knn.pred")])
def test_the_labels_of_a_test_set_are_the_actual_classes(rows, columns, data):
    found = data("trace --matrix", f"      {columns}\n{rows} 0 1\n0 50 10\n1 5 35")
    assert (found["counts"]["fp"], found["counts"]["fn"]) == (10, 5)


@pytest.mark.parametrize("cells", ["S-PER S-PER,S-PER S-LOC", "b_PER|u_PER,b_PER|u_LOC"])
def test_a_sentence_of_tags_in_a_cell(cells, data):
    assert micro(data(f"trace {written('label,prediction / ' + cells)} --entities")) == "2/4"


@pytest.mark.parametrize(
    "text",
    [
        "sentence_id,sentence_lang,label,pred / 1,en,I-LOC,I-LOC / 2,en,I-LOC,O",
        "doc_id,sentence_id,label,pred / 1,0,I-LOC,I-LOC / 2,0,I-LOC,O",
        "sent_pos,label,pred / 0,B-LOC,B-LOC / 1,I-LOC,I-LOC /  / 0,I-LOC,O",
        "Oslo B-LOC B-LOC /  / Rome I-LOC O",
    ],
)
def test_where_sentences_end(text, data):
    found = data(f"trace {written(text)} --entities")
    assert (micro(found), found["sentences"]) == ("2/3", 2)


def test_an_empty_line_after_every_token_is_a_question(asked):
    text = "Paris B-LOC B-LOC /  / Rome I-LOC O /  /  / Oslo B-LOC B-LOC"
    found = asked(f"trace {written(text)} --entities").results()
    assert sorted(each["sentences"] for each in found) == [2, 3]


@pytest.mark.parametrize(
    ("text", "options", "right"),
    [
        ("label,pred / \"['a','b']\",\"['b','a']\" / \"['a','c']\",\"['c','c']\"", "", "6/7"),
        ('label,pred / "[-100, 1, 2]","[0, 2, 1]" / "[-100, 3, 0]","[1, 3, 0]"', "", "4/8"),
        ("label,pred / cat dog,cat bird / cat,cat / cat fish,cat", "--multilabel", "6/9"),
        ("label,pred / \"('a', 'b')\",\"('a',)\" / \"('b',)\",\"('b',)\"", "", "4/5"),
        (
            'label,pred / "[True, True]","[True, False]" / "[False, True]","[False, True]"',
            "",
            "4/5",
        ),
        (
            'label,pred / "tensor([1, 1])","tensor([1, 0])" / "tensor([0, 1])","tensor([0, 1])"',
            "--multilabel",
            "4/5",
        ),
        ('label,pred / "[1, 1]","[1, -1]" / "[-1, 1]","[-1, 1]"', "--multilabel", "4/5"),
        ("label,pred / 1|2,1|1 / 2,2 / 1,1", "--multilabel", "6/7"),
        ('label,pred / sci fi|drama,"sci fi, drama" / drama|war,drama|war', "--multilabel", "8/8"),
        ("a B-PER B-PER / b 0 O", "--entities", "2/2"),
        ("a B-PER B-PER / #tag B-ORG UNK / c O O", "--entities", "2/3"),
        ("a B-PER B-PERSON / b O O", "--entities", None),
    ],
)
def test_the_right_number_is_given_or_offered(text, options, right, outcome):
    found = outcome(f"trace {written(text)} {options}")
    if right is None:
        assert "in common" in found.text
    else:
        assert right in map(micro, [found] if isinstance(found, dict) else found.results())


@pytest.mark.parametrize("cell", ["\"['a','b'\"", "[1 2 ... 8 9]"])
def test_a_list_that_was_cut_is_refused(cell, refused):
    assert refused(f"trace {written(f'label,pred / a,{cell} / b,b')} --multilabel")


@pytest.mark.parametrize(
    ("truth", "said", "options"),
    [
        ("image_name,tags / t0,a b / t1,b", "image_name,tags / t0,a / t1,b", "--multilabel"),
        ("tags / a|b / b", "tags / a / b", "--multilabel"),
        ("d1\ta,b / d2\tb", "d1\ta / d2\tb", "--multilabel"),
        ("0,1 / 1,1 / 0,1", "0,1 / 1,0 / 0,1", "--multilabel"),
        ("Run 3, fold 1 / a,b / 1,1 / 0,1", "a,b / 1,0 / 0,1", "--multilabel"),
        ("id,a,b / x,1,1 / y,0,1", "id,a,b / x,1,0 / y,0,1", ""),
    ],
)
def test_a_header_or_an_id_in_two_files_is_no_label(truth, said, options, outcome):
    found = outcome(f"trace {written(said)} --truth {written(truth, 'y.csv')} {options}")
    results = [found] if isinstance(found, dict) else found.results()
    assert "4/5" in [micro(each) for each in results if "averages" in each]


def test_one_hot_columns_are_named_by_their_headers():
    assert micro(tracer.trace(pd.get_dummies([1, 2, 3]), [1, 2, 3]).to_dict()) == "6/6"
    found = tracer.trace(pd.get_dummies([*"xyz"]), pd.get_dummies([*"xzz"])).to_dict()
    assert (micro(found), found["classes"]) == ("4/6", [*"xyz"])
