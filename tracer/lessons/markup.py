"""The Markdown that a lesson may use: CommonMark, tables, TeX between dollars, and a few tags."""

import html
import re
from collections.abc import Iterator, Sequence
from functools import cache
from html.parser import HTMLParser
from typing import NamedTuple
from xml.etree import ElementTree

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

_PLAIN = ("summary", "br", "sub", "sup", "kbd", "b", "i", "em", "strong")
# The attributes that each tag keeps. A class or an id is harmless, and is dropped.
_TAGS = {"details": ("open",), "img": ("src", "alt", "width", "height", "title")}
_TAGS |= dict.fromkeys(_PLAIN, ())
_UNSAFE_IN_MATH = ("href", "style", "src", "class", "id")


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


def mathml(tex: str, display: bool) -> str | None:
    """None where the TeX cannot be set."""
    from latex2mathml.converter import convert_to_element  # slow to import, and often not needed

    tex = re.sub(r"(?<=\{)(aligned|gathered)(?=\})", "split", tex)  # the library's name for them
    try:
        root = convert_to_element(tex, display="block" if display else "inline")
    except Exception:  # the library has a class for each slip, and no common base
        return None
    for element in root.iter():
        element.text = element.text and html.unescape(element.text)
        unknown = re.match(r"\\[A-Za-z]", element.text or "")
        unbroken = "linebreak" in element.attrib  # browsers break only between a table's rows
        if unknown or unbroken or (element.tag == "mfrac" and len(element) != 2):
            return None
        element.attrib = {k: v for k, v in element.attrib.items() if k not in _UNSAFE_IN_MATH}
    return ElementTree.tostring(root, "unicode", short_empty_elements=False)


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
                children = [_made("<p>"), *children, _made("</p>")]
            token.type, token.children = "inline", children
    return tokens


def _made(markup: str) -> Token:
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
