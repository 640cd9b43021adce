"""One lesson: ordinary Markdown, in which a `tracer` block is replaced by what it asks for."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, quote, unquote, urlsplit

from markdown_it.token import Token

from tracer.errors import InputError
from tracer.explain.blocks import Plot
from tracer.kinds.kind import Kind
from tracer.lessons import markup
from tracer.lessons.source import tidied
from tracer.lessons.values import ASKED, value_of
from tracer.phrases import quoted
from tracer.playground.links import link_to
from tracer.render import html
from tracer.render.markdown import markdown

Inside = Callable[[str], Path]  # a name in the lesson becomes a path within its folder
Run = Callable[[str, Inside], Kind[Any]]
Pages = Mapping[str, str]  # each lesson's file, and its page
_CODE = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)", re.S)
_BRACKETED_TEX = re.compile(r"\\\(.+?\\\)")


class Lesson:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.read = [path]  # every file that it was built from
        self.files: dict[str, str | bytes] = {}  # what goes beside its page
        self.warnings: list[str] = []
        try:
            self.lines, self.given_title = tidied(path.read_text("utf-8-sig"))
        except UnicodeError:
            raise InputError(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None
        except OSError as error:
            raise InputError(
                f"Cannot read {quoted(path)}: {error.strerror}. Check the path."
            ) from None
        self.tokens = markup.parse("\n".join(line.text for line in self.lines))
        pairs = zip(self.tokens, self.tokens[1:])
        self.headings = [(a, markup.text_of(b)) for a, b in pairs if a.type == "heading_open"]

    @property
    def title(self) -> str:
        own = next((text for token, text in self.headings if token.tag == "h1"), "")
        return own or self.given_title or self.path.stem

    @property
    def has_title(self) -> bool:
        return any(token.tag == "h1" for token, _ in self.headings)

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

    def _place(self, line: int) -> str:
        return f"{self.path.name}, line {self.lines[min(line, len(self.lines) - 1)].number}"

    def _warn(self, line: int, advice: str) -> None:
        if advice and (text := f"{self._place(line)}: {advice}") not in self.warnings:
            self.warnings.append(text)

    @contextmanager
    def _at(self, line: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise InputError(f"{self._place(line)}: {error}") from None

    def _blocks(self, run: Run) -> Iterator[tuple[Token, Kind[Any], int]]:
        """Each tracer block, what it made, and the level for its title."""
        depth = 2
        for token in self.tokens:
            if token.type == "heading_open":
                depth = min(int(token.tag[1]) + 1, 4)
            if token.type != "fence" or not token.map:
                continue
            (start, stop), mark = token.map, "".join(token.info.lower().split()[:1])
            if mark in ("trace", "sweep", "quiz") or (not mark and token.content[:7] == "tracer "):
                self._warn(start, "This block is shown as code. To run it, open it with ```tracer.")
            if mark != "tracer":
                continue
            with self._at(start + 1):
                if token.markup in token.content or stop - start < token.content.count("\n") + 2:
                    raise InputError(
                        f"The block is not closed. End it with a line of {token.markup}."
                    )
                made = run(f"{token.info.strip()[6:]} {token.content}", self._inside)
                html.check_length(made.document())
            yield token, made, depth

    def _values(
        self, blocks: list[tuple[Token, Kind[Any], int]]
    ) -> Iterator[tuple[int, Token, str]]:
        """Each `tracer: NAME`, with its line and its value."""
        measured = [(t.map[0], made) for t, made, _ in blocks if t.map and made.has_values]
        title_line = next((t.map[0] for t, _ in self.headings if t.tag == "h1" and t.map), None)
        for line, token in markup.inlines(self.tokens):
            if token.type == "code_inline" and (asked := ASKED.fullmatch(token.content)):
                above = [made for start, made in measured if start < line]
                with self._at(line):
                    value = value_of(asked[1], above[-1] if above else None)
                if line == title_line:
                    advice = "A title's value is not filled in for tabs and links."
                    self._warn(line, f"{advice} Move the value into the text.")
                yield line, token, value

    def _prose(self, pages: Pages, as_html: bool) -> None:
        """Follows the links, and for a page sets the maths and the tags."""
        for line, token in markup.inlines(self.tokens):
            if as_html and token.type == "text" and re.search(r"\[\^\w+\]", token.content):
                self._warn(line, "A footnote is shown as text. Put its words in the sentence.")
            with self._at(line):
                self._warn(line, self._link(token, pages))
                if token.type == "html_inline":
                    advice = self._tag(token)
                    self._warn(line, advice if as_html else "")
            if token.type.startswith("math") and as_html:
                self._warn(line, _set_maths(token))
        if as_html:
            self._warn_of_bracketed_tex()

    def _warn_of_bracketed_tex(self) -> None:
        """In each block's source, since parsing drops the backslashes."""
        advice = "TeX between \\( and \\) is not set. Put it between dollars."
        for block in self.tokens:
            prose = _CODE.sub("", block.content) if block.type == "inline" else ""
            if block.map and _BRACKETED_TEX.search(prose):
                self._warn(block.map[0], advice)

    def _tag(self, token: Token) -> str:
        tag = markup.allowed(token.content)
        if tag is None:
            advice = (
                f"{quoted(token.content)} is not HTML that a lesson may use, so it is shown as "
                "text."
            )
            return "" if token.content.startswith("</") else advice
        address = _address(tag.attributes.get("src", ""))
        if address.path and not (address.scheme or address.netloc):
            name = Path(unquote(address.path)).as_posix()
            self.files[name] = self._inside(name).read_bytes()
        token.type, token.content = "made", str(tag)
        return ""

    def _link(self, token: Token, pages: Pages) -> str:
        """Copy a linked image or file, or point at a lesson's page. Returns any warning."""
        if token.type == "text" and re.search(r"!\[.*\]\(.* .*\)", token.content):
            return "An image is shown as text. Write a name with spaces as ![text](<my photo.png>)."
        key = {"image": "src", "link_open": "href"}.get(token.type, "")
        address = _address(str(token.attrs.get(key, "")))
        if address.scheme or address.netloc or not address.path:
            return ""
        name = Path(unquote(address.path)).as_posix()
        if name in pages:
            token.attrs[key] = address._replace(path=quote(pages[name])).geturl()
        elif key == "href" and name in ("index.html", "playground.html", *pages.values()):
            pass  # a page of this build
        elif key == "href" and name.lower().endswith(".md") and (self.path.parent / name).is_file():
            token.attrs[key] = address._replace(path=quote(name[:-3] + ".html")).geturl()
            return f"The link to {quoted(name)} leads to a lesson that is not part of this build."
        elif key == "src" or (self.path.parent / name).is_file():
            self.files[name] = self._inside(name).read_bytes()
        else:
            return f"The link to {quoted(name)} leads to no file beside the lesson."
        return ""

    def as_html(self, run: Run, pages: Pages, playground: str) -> str:
        self._prose(pages, as_html=True)
        slugs: list[str] = []
        for token, text in self.headings:
            slug = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") or "section"
            token.attrs["id"] = f"{slug}-{slugs.count(slug)}" if slug in slugs else slug
            slugs.append(slug)
        blocks, embed = [*self._blocks(run)], html.macros("embed")
        for _, token, value in self._values(blocks):
            token.type, token.content = "text", value
        for number, (token, made, depth) in enumerate(blocks, 1):
            token.type = "made"
            token.content = str(
                embed.widget(widget)
                if (widget := made.widget(depth - 1))
                else embed.walkthrough(
                    made.document(), depth, playground and link_to(playground, made), number
                )
            )
        parser = markup.parser()
        return str(parser.renderer.render(self.tokens, parser.options, {}))

    def as_markdown(self, run: Run, pages: Pages) -> str:
        """The teacher's own lines, with each value and each block's lines replaced."""
        self._prose(pages, as_html=False)

        def link(plot: Plot) -> str:
            name = f"{self.path.stem}-{len(self.files) + 1}-{plot.name.split()[0]}.svg"
            self.files[name] = html.figure_file(plot)
            return quote(name)

        lines, blocks = [line.text + "\n" for line in self.lines], [*self._blocks(run)]
        self._fill_in_values(lines, blocks)
        for token, made, depth in blocks:
            start, stop = token.map or (0, 0)
            indent = re.sub(r"[^>\s]", " ", lines[start].partition(token.markup)[0])
            text = "\n" + markdown(made.document("markdown"), link, depth) + "\n"
            lines[start:stop] = [""] * (stop - start)
            lines[start] = "".join((indent + line).rstrip() + "\n" for line in text.splitlines())
        return "".join(lines).strip() + "\n"

    def _fill_in_values(self, lines: list[str], blocks: list[tuple[Token, Kind[Any], int]]) -> None:
        """A paragraph's text moves to its first line, so that later lines keep their places."""
        values: dict[int, list[str]] = {}
        for line, _, value in self._values(blocks):
            values.setdefault(line, []).append(value)
        ends = {t.map[0]: t.map[1] for t in self.tokens if t.type == "inline" and t.map}
        for start in values.keys() & ends.keys():
            stop = ends[start]
            text = _with_values("".join(lines[start:stop]), values[start])
            lines[start:stop] = [text, *[""] * (stop - start - 1)]


def _address(text: str) -> SplitResult:
    try:
        return urlsplit(text)
    except ValueError:
        raise InputError(f"{quoted(text)} is not an address. Correct it.") from None


def _with_values(text: str, values: list[str]) -> str:
    """Each code span that asks for a value is replaced by the next one."""
    rest = iter(values)

    def filled(span: re.Match[str]) -> str:
        asks = ASKED.fullmatch(span[2].strip())
        return next(rest, span[0]).replace("*", r"\*") if asks else span[0]

    return _CODE.sub(filled, text)


def _set_maths(token: Token) -> str:
    """Returns any warning."""
    block, tex = token.type == "math_block", token.content.strip()
    made = markup.mathml(tex, display=token.type != "math_inline")
    if made is None:
        token.type, token.content = "text", f"{token.markup}{tex}{token.markup}"
        return (
            f"The TeX {quoted(tex)} cannot be set, so it is shown as text. Check its commands and "
            "braces."
        )
    wrapped = f'<div class="scroll" role="group" tabindex="0" aria-label="Formula">{made}</div>\n'
    token.type, token.content = "made", wrapped if block else made
    return ""
