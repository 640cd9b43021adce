"""How a file is dressed, and what its columns are called, changes no result."""

import json
import shlex

import pytest
from cases import LINES, TABLES, as_csv, each_case, files_of, output, run_among


def has_a_file(line):
    return bool(files_of(line)) and not line.startswith("quiz")


def results(text):
    """JSON, without the notes, the line numbers and the names that columns give to models."""

    def keep(pairs):
        return {key: value for key, value in pairs if key not in ("notes", "line", "name")}

    return json.loads(text, object_pairs_hook=keep)


def results_among(files, words):
    ran = run_among(files, [*words, "--format", "json"])
    assert ran.status in (0, 1), ran.err
    return results(ran.out)


def with_totals(lines):
    """A spreadsheet's last row: a word, and the sum of each column of amounts."""
    _, *columns = zip(*(line.split(",") for line in lines[1:]))
    sums = [f"{sum(map(float, each)):.5f}" if "." in each[0] else "" for each in columns]
    return [*lines, ",".join(["Total", *sums])]


DRESSES = {
    "a repeated header": lambda lines: [*lines[:4], lines[0], *lines[4:]],
    "a title": lambda lines: ["Results of the second run", "", *lines],
    "a totals row": with_totals,
    "a code fence": lambda lines: ["```csv", *lines, "```"],
    "semicolons": lambda lines: [line.replace(",", ";") for line in lines],
    "tabs": lambda lines: [line.replace(",", "\t") for line in lines],
    "Windows line endings": lambda lines: [f"{line}\r" for line in lines],
    "old Mac line endings": lambda lines: ["\r".join(lines)],
    "a byte-order mark": lambda lines: [f"\ufeff{lines[0]}", *lines[1:]],
}


@each_case(has_a_file)
@pytest.mark.parametrize("dress", DRESSES)
def test_a_dress_changes_no_result(name, dress):
    line = LINES[name]
    files = {
        file: "\n".join(DRESSES[dress](text.splitlines())) + "\n"
        for file, text in files_of(line).items()
    }
    assert results_among(files, shlex.split(line)) == results(output(line, "json"))


def naming_its_columns(line, columns):
    words = [*shlex.split(line), "--label-column", "label"]
    if "--model" in words:
        return words
    if "sentence" in columns:
        words += ["--sentence", "sentence"]
    if words[0] in ("trace", "check") and "--threshold" not in words:
        return [*words, "--prediction-column", "prediction"]
    scores = [each for each in columns if each == "score" or each[1:].isdigit()]
    return [*words, *(word for each in scores for word in ("--score-column", each))]


NAMES = {
    "that say nothing": ["alpha", "b c", "Größe", "x.1"],
    "that say something else": ["rank", "weight", "index", "fold"],
    "of the other side": ["y_pred", "y_true", "truth", "id"],
}


@each_case(has_a_file)
@pytest.mark.parametrize("names", NAMES)
def test_renaming_a_named_column_changes_no_result(name, names):
    [file] = files_of(LINES[name])
    rows = TABLES[file]
    words = naming_its_columns(LINES[name], [*rows[0]])
    # The name of a class's score says which class that is, so it is more than a name.
    named = [each for each in rows[0] if each in words and not each[1:].isdigit()]
    new = dict(zip(named, NAMES[names][: len(named)], strict=True))
    renamed = [{new.get(key, key): cell for key, cell in row.items()} for row in rows]
    found = results_among({file: as_csv(renamed)}, [new.get(word, word) for word in words])
    assert found == results(output(LINES[name], "json"))
