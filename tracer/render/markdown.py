"""Markdown that reads the same on GitHub and through pandoc."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from jinja2 import Environment

from tracer.explain.blocks import Document, Grid, Plot
from tracer.explain.words import Words, plain, sentence, styled
from tracer.render import tex
from tracer.render.tables import AS_TEXT
from tracer.render.templates import environment

Link = Callable[[Plot], str]  # stores a figure, and gives its address

_ANY_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_OUR_PUNCTUATION = re.compile(r"[\\`*_\[\]<>|~&$^\"]|^[-+#]|(?<=-)-")


def _fence(texts: Iterable[str], least: int) -> str:
    """More backticks than any run inside."""
    return "`" * max([least, *(len(run) + 1 for t in texts for run in re.findall("`+", t))])


def inline(words: Words) -> str:
    parts = []
    for span in sentence(words):
        text, style, formula, link = span.text, span.style, span.formula, span.link
        if style == "code":
            fence = _fence([text], 1)
            parts.append(f"`{text}`" if fence == "`" else f"{fence} {text} {fence}")
            continue
        text = text.replace(" x ", " \N{MULTIPLICATION SIGN} ") if formula else text
        theirs = style in ("name", "data")
        escaped = (_ANY_PUNCTUATION if theirs else _OUR_PUNCTUATION).sub(r"\\\g<0>", text)
        escaped = f"[{escaped}](<{link}>)" if link else escaped
        parts.append(f"**{escaped}**" if style == "strong" else escaped)
    return "".join(parts)


def _rules(grid: Grid, rows: Sequence[Sequence[Words]]) -> Iterator[str]:
    """The dashes under each heading, by which pandoc shares out a wide table's width."""
    for align, heading, *cells in zip(grid.align, grid.head, *rows[:100]):
        widths = [*map(len, plain(heading).split()), *(len(plain(cell)) for cell in cells)]
        dashes = "-" * min(max(widths, default=0) + 2, 40)
        yield f"{dashes}:" if align == "r" else f":{dashes}"


@cache
def _environment() -> Environment:
    return environment(
        False,
        words=inline,
        theirs=lambda text: inline(styled(text, "data")),
        fence=_fence,
        rules=_rules,
        tex=tex.equation,
        **AS_TEXT,
    )


def markdown(document: Document, link: Link | None = None, depth: int = 1) -> str:
    """`depth` is the level of the title. Figures are drawn only where `link` can store them."""
    return render_template("markdown/document.md.j2", document=document, link=link, depth=depth)


def image(plot: Plot, link: Link) -> str:
    """A picture with no title round it."""
    return f"![{inline(plot.alt or plot.title)}]({link(plot)})\n"


def render_template(template: str, **context: object) -> str:
    return _environment().get_template(template).render(context).strip("\n").rstrip() + "\n"
