"""The Markdown that a lesson may use: CommonMark, tables, TeX between dollars, and a few tags."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html.parser import HTMLParser
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

_PLAIN = ("summary", "br", "sub", "sup", "kbd", "b", "i", "em", "strong")
# The attributes that each tag keeps. A class or an id is harmless, and is dropped.
_TAGS = {"details": ("open",), "img": ("src", "alt", "width", "height", "title")}
_TAGS |= dict.fromkeys(_PLAIN, ())
CODE = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)", re.S)


class Tag(NamedTuple):
    name: str
    attributes: dict[str, str]
    closes: bool = False

    def __str__(self) -> str:
        kept = {key: value for key, value in self.attributes.items() if key in _TAGS[self.name]}
        written = "".join(f' {key}="{escape(value)}"' for key, value in kept.items())
        return f"</{self.name}>" if self.closes else f"<{self.name}{written}>"


class _OneTag(HTMLParser):
    tag: Tag | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tag = Tag(tag, {key: value or "" for key, value in attrs})

    def handle_endtag(self, tag: str) -> None:
        self.tag = self.tag or Tag(tag, {}, closes=True)


def allowed(text: str) -> Tag | None:
    """The tag, if it passes as HTML. Any other is shown as text."""
    reader = _OneTag()
    reader.feed(text)
    tag = reader.tag
    if tag is None or tag.name not in _TAGS:
        return None
    return tag if tag.attributes.keys() <= {*_TAGS[tag.name], "class", "id", "markdown"} else None


def text_of(inline: Token) -> str:
    return "".join(child.content for child in inline.children or () if child.type != "html_inline")


def inlines(tokens: Sequence[Token]) -> Iterator[tuple[int, Token]]:
    """Every inline token and block of maths, with the line that its block starts on, from 0."""
    line = 0
    for block in tokens:
        line = block.map[0] if block.map else line
        own = [block] if block.type.startswith("math") else []
        for token in block.children or own:
            yield line, token
            for inner in token.children or ():  # an image's text
                yield line, inner


def parse(text: str) -> list[Token]:
    """Inside a block of HTML too, tags and Markdown are read one by one."""
    references: dict[str, object] = {}
    tokens = parser().parse(text, references)
    for token in tokens:
        if token.type == "html_block":
            [inline] = parser().parseInline(token.content.strip(), references)
            children = inline.children or []
            if not (children and re.match(r"</?(details|summary)", children[0].content, re.I)):
                children = [made("<p>"), *children, made("</p>")]
            token.type, token.children = "inline", children
        elif mark_of(token) == "math":
            token.type, token.markup = "math_block", "$$"
    return tokens


def parse_line(text: str) -> list[Token]:
    """Text that is no paragraph, so that "1. " or "> 0.5" at its start stays as it is."""
    return parser().parseInline(text)


def mark_of(token: Token) -> str | None:
    """The word that a fenced block opens with."""
    return "".join(token.info.lower().split()[:1]) if token.type == "fence" else None


def margin(block: Token, first_line: str) -> str:
    """What a quote or a list puts before each of a fenced block's lines."""
    return re.sub(r"[^>\s]", " ", first_line.partition(block.markup)[0])


def made(markup: str) -> Token:
    return Token("made", "", 0, content=markup)


@cache
def parser() -> MarkdownIt:
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    # A dollar opens maths only before a non-space, and closes it only before a non-digit.
    reader.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )
    reader.add_render_rule(
        "html_inline", lambda _, tokens, at, *rest: str(escape(tokens[at].content))
    )
    reader.add_render_rule("made", lambda _, tokens, at, *rest: tokens[at].content)
    scroller = '<div class="scroll" role="group" tabindex="0" aria-label="Table"><table>\n'
    reader.add_render_rule("table_open", lambda *_: scroller)
    reader.add_render_rule("table_close", lambda *_: "</table></div>\n")
    return reader
