"""Compiled templates are kept between runs, and that must never show."""

import tempfile

import pytest
from jinja2 import DictLoader

from tracer.render import text
from tracer.render.templates import environment


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def engine(source):
    return environment(True).overlay(loader=DictLoader({"page": source}))


def test_a_template_is_compiled_again_only_when_it_changes(temporary):
    assert engine("{{ 1 + 1 }}").get_template("page").render() == "2"
    later = engine("{{ 1 + 1 }}")
    later.compile = None
    assert later.get_template("page").render() == "2"
    assert engine("{{ 1 + 2 }}").get_template("page").render() == "3"


def test_a_page_is_drawn_where_nothing_can_be_kept(temporary):
    started = engine("{{ 1 + 1 }}")
    [folder] = temporary.iterdir()
    folder.rmdir()
    assert started.get_template("page").render() == "2"
    folder.write_text("Another program's file.")
    assert engine("{{ 1 + 2 }}").get_template("page").render() == "3"
    assert folder.read_text() == "Another program's file."


def test_colour_is_not_compiled_into_a_template():
    """Jinja2 applies a filter to a constant while compiling, and both runs share the code."""
    plain, coloured = text._environment(False), text._environment(True)
    for name in ("text/blocks.txt.j2", "text/document.txt.j2"):
        source, *_ = plain.loader.get_source(plain, name)
        assert plain.compile(source, raw=True) == coloured.compile(source, raw=True)
