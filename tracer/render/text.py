"""Terminal text: 80 columns, ASCII decoration, colour only when asked for."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from jinja2 import Environment

from tracer.explain.blocks import Block, Document, Grid, Working
from tracer.explain.words import Words, sentence
from tracer.measure.formula import Expr
from tracer.render import columns
from tracer.render.tables import AS_TEXT
from tracer.render.templates import environment

WIDTH = 80
_WIDE = 130  # for a table that is of little use unless each row is one line
_COLOURS = {"tp": "94", "fp": "33", "fn": "95", "tn": "2", "strong": "1", "name": "3", "code": "36"}


def _words(colour: bool, words: Words, strong: bool = False) -> str:
    spans = sentence(str(words) if isinstance(words, Expr) else words)  # so its cells are coloured
    if not colour:
        return "".join(span.text for span in spans)
    styles = ((span.text, _COLOURS.get("strong" if strong else span.style)) for span in spans)
    return "".join(f"\x1b[{code}m{text}\x1b[0m" if code else text for text, code in styles)


def _hang(text: str, first: str = "", rest: str | None = None) -> str:
    """The text wrapped after a prefix, with later lines indented to match."""
    rest = " " * columns.width(first) if rest is None else rest
    return first + f"\n{rest}".join(columns.wrap(text, WIDTH - columns.width(rest)))


def _equation(colour: bool, working: Working, first: str = "") -> str:
    """On one line if it fits, and else with the equals signs under each other."""
    name = _words(colour, working.name)
    forms = [_words(colour, form) for form in working.forms]
    ends = [_words(colour, working.result, strong=True)] if working.result else []
    note, indent = _words(colour, working.note), " " * columns.width(first)
    line = first + " = ".join([name, *forms, *ends])
    if columns.width(line) > WIDTH:
        if len(working.forms) > 1 and working.forms[-1].is_fraction and ends:
            forms, ends = forms[:-1], [f"{forms[-1]} = {ends[0]}"]
        above, name = ([_hang(name, first)], " ") if columns.width(name) > 30 else ([], name)
        under = indent + " " * columns.width(name)
        starts = [under if above else first + name, *[under] * len(forms + ends)]
        line = "\n".join(
            [*above, *(_hang(form, f"{start} = ") for start, form in zip(starts, forms + ends))]
        )
    if note and columns.width(line.rpartition("\n")[2]) + columns.width(note) + 2 > WIDTH:
        return f"{line}\n{_hang(note, indent + '  ')}"
    return f"{line}, {note}" if note else line


def _table(colour: bool, grid: Grid) -> str:
    cells = [[_words(colour, cell) for cell in row] for row in (grid.head, *grid.rows)]
    lines = columns.table(cells, grid.align, _WIDE if grid.wide else WIDTH - 2)
    return "\n".join(f"  {line}".rstrip() for line in lines) if len(cells) > 1 else ""


@cache
def _environment(colour: bool) -> Environment:
    return environment(
        False,
        words=partial(_words, colour),
        equation=partial(_equation, colour),
        table=partial(_table, colour),
        hang=_hang,
        width=columns.width,
        pad=columns.pad,
        sketch=columns.sketch,
        **AS_TEXT,
    )


def text_parts(document: Document, colour: bool = False) -> Iterator[str]:
    """A block at a time, so that a long walkthrough starts at once."""
    return _environment(colour).get_template("text/document.txt.j2").generate(document=document)


def text_of(blocks: Iterable[Block], colour: bool = False) -> str:
    macros = _environment(colour).get_template("text/blocks.txt.j2").module
    return str(macros.several(blocks))  # type: ignore[attr-defined]
