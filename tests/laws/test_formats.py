"""Text, Markdown, the page, JSON and CSV agree on the values, and on which rows are listed."""

import csv
import json
import re
from collections import Counter
from itertools import accumulate

from cases import (
    LINES,
    each_case,
    is_a_walkthrough,
    is_printed,
    numbers_in,
    output,
    page_of,
    words_in,
)

KEYS = ("index", "batch", "rank", "threshold")
TITLES = {"rows": "Index|Sentence", "batches": "Add batch", "thresholds": "Rank|Lower .*? to"}
SAME = {"k": "rank", "actual": "label", "predicted": "prediction"}


def text_tables(line):
    for head, rule, body in re.findall(
        r"(?m)^(.*)\n( +-+  [- ]+)\n((?:.+\n)+)", output(line, "text")
    ):
        columns = [slice(*each.span()) for each in re.finditer("-+", rule)]
        yield [[row[each].strip() for each in columns] for row in (head, *body.splitlines())]


def markdown_tables(line):
    for table in re.findall(r"(?m)(?:^\|.*\n)+", output(line, "markdown")):
        head, _, *body = table.splitlines()
        rows = (re.split(r"(?<!\\)\|", row)[1:-1] for row in (head, *body))
        yield [[re.sub(r"\\(.)|\*\*", r"\1", cell).strip() for cell in row] for row in rows]


def page_tables(line):
    for table in page_of(line).xpath("//article//table"):
        yield [[" ".join(cell.text_content().split()) for cell in row] for row in table.iter("tr")]


def numbers_of(data):
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key not in ("steps", "per_class")]
    if isinstance(data, list):
        return [number for each in data for number in numbers_of(each)]
    return [data] if isinstance(data, int | float) else []


@each_case(is_a_walkthrough)
def test_every_format_has_the_values_of_the_answer(name):
    line = LINES[name]
    in_json = numbers_of(json.loads(output(line, "json")))
    tiles = page_of(line).xpath("//*[@aria-label='Answer']//*[@class='tiles']/li")
    in_tables = [
        [" ".join(row) for table in tables for row in table]
        for tables in (text_tables(f"{line} --sections answer"), markdown_tables(line))
    ]
    assert tiles
    for tile in tiles:
        title, value = words_in(tile.find("span")), words_in(tile.find("strong"))
        name_alone = " ".join(title.partition(" (")[0].split()[:2])
        for number in numbers_in(value):
            is_of_a_step = "--ranking" in line and " at " in title  # JSON has that step's counts
            assert is_of_a_step or any(is_printed(each, number) for each in in_json), title
            assert number in numbers_in(output(line, "text")), title
            for rows in in_tables:
                assert any(
                    number in numbers_in(row) for row in rows if row.startswith(name_alone)
                ), title


def by_key(records):
    """Each listed row's cells, under its index, rank or threshold."""
    found = {}
    for record in records:
        record = {SAME.get(key.lower(), key.lower()): cell for key, cell in record.items()}
        key = next((record[each] for each in KEYS if each in record), "")
        if re.fullmatch(r"[\d.,]+", str(key)):
            found.setdefault(float(str(key).replace(",", "")), {}).update(record)
    return found


def listed(tables, walk):
    """A threshold's step may show the rows that it takes in, which are not steps."""
    tables = [each for each in tables if walk == "rows" or "index" not in each[0]]
    return by_key(dict(zip(head, row)) for head, *rows in tables for row in rows)


def agree(shown, exact):
    """A cell of sets or entities is laid out by each format in its own way."""
    if isinstance(exact, list | dict) or not shown:
        return True
    try:
        return is_printed(float(exact), shown)
    except ValueError:
        return shown == exact


def has_rows(line):
    return is_a_walkthrough(line) and not re.search(
        r"--counts|--matrix|--given|--average|(--ranking.*){2}", line
    )


def rows_in_json(line):
    steps = json.loads(output(line, "json"))["steps"]
    if line.startswith("sweep"):  # its index counts thresholds, and is not printed
        steps = [{key: each[key] for key in each if key != "index"} for each in steps]
    return by_key(each | each.get("counts", {}) for each in steps)


def assert_agree(rows, exact):
    for key in {*rows} & {*exact}:
        shared = {*rows[key]} & {*exact[key]}
        assert all(agree(rows[key][each], exact[key][each]) for each in shared), (
            rows[key],
            exact[key],
        )


@each_case(has_rows)
def test_every_format_lists_the_same_rows(name):
    walk = {"sweep": "thresholds", "stream": "batches"}.get(LINES[name].split()[0], "rows")
    line = f"{LINES[name]} --sections {walk}"
    tables = [listed(read(line), walk) for read in (text_tables, markdown_tables, page_tables)]
    headings = [*map(words_in, page_of(line).xpath("//article//h3"))]
    texts = output(line, "text"), output(line, "markdown"), "\n".join(headings)
    in_json = rows_in_json(line)
    assert in_json
    wanted = {*in_json}
    if line.startswith("compare"):  # asked for its rows, it lists all that differ
        wanted = {*by_key(csv.DictReader(output(line, "csv").splitlines()))}
    for rows, text in zip(tables, texts):
        narrated = re.findall(rf"(?m)^(?:#+ )?(?:{TITLES[walk]}) (\d+(?:\.\d+)?)", text)
        assert {*map(float, narrated or rows)} == wanted
        assert_agree(rows, in_json)


@each_case(lambda line: has_rows(line) and not line.startswith("stream"))
def test_csv_has_every_row_that_json_lists(name):
    # With groups, a sweep's CSV has each group's thresholds.
    line = re.sub(r" --by \w+", " --assume pooled", LINES[name])
    records = [*csv.DictReader(output(line, "csv").splitlines())]
    in_csv, in_json = by_key(records), rows_in_json(line)
    assert {*in_json} <= {*in_csv}
    if "--only" in line:
        assert {*in_json} == {*in_csv}
    if "tp" in records[0] and "index" in records[0]:  # sets: a row's own counts, not those so far
        for cell in ("tp", "fp", "fn"):
            so_far = accumulate(int(row[cell]) for row in in_csv.values())
            for row, count in zip(in_csv.values(), so_far):
                row[cell] = str(count)
    assert_agree(in_csv, in_json)
    counts = json.loads(output(line, "json")).get("counts")
    if counts and "--only" not in line:
        assert Counter(each["cell"].lower() for each in records) == Counter(counts)
