"""The command line that gives what a filled form gives."""

import re

from tracer.options.declaration import Repeated
from tracer.options.lists import as_typed_list, read_list
from tracer.options.table import as_flag, shell_word
from tracer.playground.filling import Given
from tracer.playground.form import SET_VIEWS


def _on_one_line(text: str, what: str) -> str:
    """Unless its lines say more than its items do, as with an index or a header."""
    found = read_list(text, what, what == "scores")
    is_flat = all(isinstance(item, str) for item in found.items)
    first = "".join(map(str, found.items[:1]))
    may_be_a_header = first[:1].isalpha() and first not in found.items[1:]
    is_plain = is_flat and found.keys is None and not may_be_a_header
    return as_typed_list(found.items) if is_plain else text


def command_of(view: str, given: Given) -> str:
    words = ["tracer", view, *([shell_word(given["file"])] if "file" in given else [])]
    for key, value in given.items():
        if key == "matrix":
            matrices = value if isinstance(value, Repeated) else [value]
            value = [re.sub(r"\s*\n\s*", " " if "[" in each else ";", each) for each in matrices]
        elif key in ("labels", "predictions", "scores") and re.search("[\n\t]", value):
            value = value if given.keys() & SET_VIEWS else _on_one_line(value, key)
        elif isinstance(value, str):
            value = re.sub(r"\s*\n\s*", " ", value)
        if key != "file" and value not in (None, [], ()):
            words.append(as_flag(key, value))
    return " ".join(words)
