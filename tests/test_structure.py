"""What the architecture page says of the code is so."""

import ast
import inspect
import re
from pathlib import Path

import pytest
from shown import Page

import tracer
from tracer.kinds.table import KINDS
from tracer.options.table import OPTIONS

PACKAGE = Path(tracer.__file__).parent
OF_OUTPUT = {"output", "format", "browse", "color"}
ONLY_IN_PYTHON = {"labels", "first", "second", "sample_weight", "file", "unknown"}


def modules(*without):
    paths = (path for path in PACKAGE.rglob("*.py") if not {*without} & {*path.parts})
    return {
        path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text("utf-8")) for path in paths
    }


def test_no_interface_names_a_kind():
    """The Keras-style classes are an interface to one kind, and practice asks about some."""
    naming = {
        name
        for name, tree in modules("kinds", "practice").items()
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
        and re.match(r"tracer\.kinds\.(?!kind$|table$)", node.module)
    }
    assert naming == {"api/keras_style.py"}


@pytest.mark.parametrize("name", sorted(KINDS.keys() & {*tracer.__all__}))
def test_a_function_has_the_keywords_of_its_command(name):
    keywords = inspect.signature(getattr(tracer, name)).parameters.keys()
    assert keywords - ONLY_IN_PYTHON == KINDS[name].options.keys() - OF_OUTPUT - ONLY_IN_PYTHON


def test_no_sentence_spells_a_flag_by_hand():
    """Help and examples are the command line's own, as are the messages in `commands/`."""
    flags = {
        flag for each in OPTIONS.values() for flag in (each.flag, each.off) if flag[:2] == "--"
    }
    for name, tree in modules("commands", "options", "__init__.py").items():
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and node not in docstrings:
                assert flags.isdisjoint(re.findall(r"--[a-z-]+", str(node.value))), (
                    name,
                    node.lineno,
                )


def test_advice_in_python_names_keywords():
    text = tracer.trace(example="spam").to_text()
    assert "metrics='all'" in text and not re.search(r"--[a-z]", text)


def test_the_remark_on_a_tie_reaches_the_player():
    steps = Page(tracer.trace(example="on-threshold")).steps
    assert any("would be" in step.text for step in steps)
