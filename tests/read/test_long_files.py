"""Most of a long file is split without the csv module, and must read just as with it."""

import csv
import io
import random

import pytest

import tracer
from tracer.options.source import Source
from tracer.read.files.delimited import delimited

ODD = ["", "a", "a,b,c", " a,b", "a, b", "a ,b", ",", '"a,x",b', '"a\nb c d",b', "a,\0", "é,\f"]


@pytest.mark.parametrize("seed", range(60))
def test_rows_and_their_lines_are_those_of_the_csv_module(seed):
    draw = random.Random(seed)
    separator, end = draw.choice(",;\t| "), draw.choice(["\n", "\r\n", "\r"])
    lines = [f"actual,predicted{end}"] + [f"{draw.choice('ab')},b{end}" for _ in range(1600)]
    for odd in draw.sample(ODD, 2):
        lines[draw.choice([511, 512, 1023, 1024, 1300, 1301])] = odd + draw.choice([end, "\r"])
    text = "".join(lines).replace(",", separator).removesuffix(draw.choice([end, ""]))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    expected, line = [], 1
    for row in reader:
        expected.append((line, row))
        line = reader.line_num + 1

    file = io.StringIO(text, newline="")
    chunks = [*delimited([next(file), next(file)], file, 0, Source()).chunks]
    assert [pair for each in chunks for pair in zip(each.lines, each.rows)] == expected
    for each in chunks:
        if each.has_width(2):
            assert [*zip(each.column(0), each.column(1))] == [*map(tuple, each.rows)]


def test_a_short_row_does_not_hide_a_long_one(tmp_path):
    lines = ["actual,predicted", *["1,0", "0,1"] * 1000]
    lines[1200:1202] = "1,0,1", "0"
    (tmp_path / "rows.csv").write_text("\n".join(lines) + "\n")
    with pytest.raises(tracer.InputError, match="3 cells on line 1201 but 2"):
        tracer.trace(file=tmp_path / "rows.csv")
