"""One lesson: ordinary Markdown, in which a `tracer` block is replaced by what it asks for."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import escape

from tracer.errors import InputError
from tracer.explain.blocks import Plot
from tracer.explain.documents import document_of
from tracer.phrases import quoted
from tracer.practice.quiz.deck import Deck
from tracer.practice.quiz.page import quiz_html
from tracer.render import html
from tracer.render.markdown import markdown
from tracer.render.output import Subject

Inside = Callable[[str], Path]  # a name in the lesson becomes a path within its folder
Run = Callable[[str, Inside], Subject]

# Tags without attributes that pass as HTML. Any other HTML is shown as text.
_ALLOWED = re.compile(r"(</?(?:details|summary|br ?/?|sub|sup|kbd|b|i|em|strong)>|<details open>)")


def _raw_html(_: object, tokens: Sequence[Token], at: int, *rest: object) -> str:
    parts = _ALLOWED.split(re.sub(r"<!--.*?-->", "", tokens[at].content, flags=re.S))
    return "".join(part if odd % 2 else str(escape(part)) for odd, part in enumerate(parts))


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    for rule in ("html_block", "html_inline"):
        parser.add_render_rule(rule, _raw_html)
    parser.add_render_rule("made", lambda _, tokens, at, *rest: tokens[at].content)
    scroller = '<div class="scroll" role="group" tabindex="0" aria-label="Table"><table>\n'
    parser.add_render_rule("table_open", lambda *_: scroller)
    parser.add_render_rule("table_close", lambda *_: "</table></div>\n")
    return parser


@dataclass
class Lesson:
    path: Path
    source: str = field(init=False)
    tokens: list[Token] = field(init=False)
    files: dict[str, str | bytes] = field(default_factory=dict)  # what goes beside its page
    read: list[Path] = field(default_factory=list)  # every file that it was built from
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.read.append(self.path)
        try:
            self.source = self.path.read_text("utf-8-sig")
        except UnicodeError:
            raise InputError(f"{self.path.name} is not UTF-8 text. Save it as UTF-8.") from None
        except OSError as error:
            raise InputError(
                f"Cannot read {quoted(self.path)}: {error.strerror}. Check the path."
            ) from None
        self.tokens = _parser().parse(self.source)

    def _after(self, kind: str, tag: str) -> Iterator[Token]:
        return (b for a, b in zip(self.tokens, self.tokens[1:]) if (a.type, a.tag) == (kind, tag))

    @property
    def title(self) -> str:
        return next(map(_text, self._after("heading_open", "h1")), "") or self.path.stem

    @property
    def has_title(self) -> bool:
        return any(self._after("heading_open", "h1"))

    def _inside(self, name: str) -> Path:
        folder = self.path.parent.resolve()
        path = Path(os.path.realpath(folder / name)) if "\0" not in name else folder
        climbs = Path(name).is_absolute() or ".." in Path(name).parts
        if name == "-" or climbs or not path.is_relative_to(folder):
            raise InputError(
                f"{quoted(name)} is outside the lesson's folder. Put the file in it, and name "
                "it from there."
            )
        if not path.is_file():
            raise InputError(f"There is no file {quoted(name)} beside the lesson. Check the name.")
        self.read.append(path)
        return path

    def _at(self, line: int, problem: object) -> str:
        return f"{self.path.name}, line {line + 1}: {problem}"

    def _blocks(self, run: Run) -> Iterator[tuple[Token, Subject, int]]:
        """Each tracer block, what it made, and the level for its title."""
        depth = 2
        for token in self.tokens:
            if token.type == "heading_open":
                depth = min(int(token.tag[1]) + 1, 4)
            if token.type != "fence" or not token.map:
                continue
            (start, stop), mark = token.map, "".join(token.info.lower().split()[:1])
            if mark in ("trace", "sweep", "quiz") or (not mark and token.content[:7] == "tracer "):
                advice = "This block is shown as code. To run it, open it with ```tracer."
                self.warnings.append(self._at(start, advice))
            if mark != "tracer":
                continue
            try:
                if token.markup in token.content or stop - start < token.content.count("\n") + 2:
                    raise InputError(
                        f"The block is not closed. End it with a line of {token.markup}."
                    )
                made = run(f"{token.info.strip()[6:]} {token.content}", self._inside)
                html.check_length(document_of(made))
            except InputError as error:
                raise InputError(self._at(start + 1, error)) from None
            yield token, made, depth

    def _links(self, lessons: dict[str, str]) -> None:
        line = 0
        for block in self.tokens:
            line = block.map[0] if block.map else line
            for token in block.children or ():
                try:
                    if advice := self._link(token, lessons):
                        self.warnings.append(self._at(line, advice))
                except InputError as error:
                    raise InputError(self._at(line, error)) from None

    def _link(self, token: Token, lessons: dict[str, str]) -> str:
        """Copy a linked image or file, or point at a lesson's page. Returns any warning."""
        if token.type == "text" and re.search(r"!\[.*\]\(.* .*\)", token.content):
            return "An image is shown as text. Write a name with spaces as ![text](<my photo.png>)."
        key = {"image": "src", "link_open": "href"}.get(token.type, "")
        address = urlsplit(str(token.attrs.get(key, "")))
        if address.scheme or address.netloc or not address.path:
            return ""
        name = Path(unquote(address.path)).as_posix()
        if name in lessons:
            token.attrs[key] = address._replace(path=quote(lessons[name])).geturl()
        elif key == "href" and name in ("index.html", *lessons.values()):
            pass  # a page of this build
        elif key == "src" or (self.path.parent / name).is_file():
            self.files[name] = self._inside(name).read_bytes()
        else:
            return f"The link to {quoted(name)} leads to no file beside the lesson."
        return ""

    def as_html(self, run: Run, lessons: dict[str, str]) -> str:
        self._links(lessons)
        slugs: list[str] = []
        for token, heading in zip(self.tokens, self.tokens[1:]):
            if token.type == "heading_open":
                slug = re.sub(r"[^\w -]", "", _text(heading).lower()).replace(" ", "-") or "section"
                token.attrs["id"] = f"{slug}-{slugs.count(slug)}" if slug in slugs else slug
                slugs.append(slug)
        for token, made, depth in self._blocks(run):
            embed = html.macros("embed")
            token.type = "made"
            token.content = str(
                embed.quiz(quiz_html(made, depth - 1))
                if isinstance(made, Deck)
                else embed.walkthrough(document_of(made), depth, "")
            )
        parser = _parser()
        return str(parser.renderer.render(self.tokens, parser.options, {}))

    def as_markdown(self, run: Run, lessons: dict[str, str]) -> str:
        """The teacher's own lines, with each block's lines replaced."""
        self._links(lessons)

        def link(plot: Plot) -> str:
            name = f"{self.path.stem}-{len(self.files) + 1}-{plot.name}.svg"
            self.files[name] = html.figure_file(plot)
            return quote(name)

        lines = [line + "\n" for line in self.source.split("\n")]
        for token, made, depth in self._blocks(run):
            start, stop = token.map or (0, 0)
            indent = re.sub(r"[^>\s]", " ", lines[start].partition(token.markup)[0])
            text = "\n" + markdown(document_of(made), link, depth) + "\n"
            lines[start:stop] = [""] * (stop - start)
            lines[start] = "".join((indent + line).rstrip() + "\n" for line in text.splitlines())
        return "".join(lines).strip() + "\n"


def _text(inline: Token) -> str:
    return "".join(child.content for child in inline.children or ())
