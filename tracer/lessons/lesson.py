"""One lesson: ordinary Markdown, in which a `tracer` block is replaced by what it asks for."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from markdown_it.token import Token

from tracer.errors import InputError
from tracer.exercises.ladder import Exercise
from tracer.explain.blocks import Plot
from tracer.explain.words import Words, plain
from tracer.kinds.kind import Kind
from tracer.lessons import boxes, exercise, handout, markup, questions, rewriting, slips
from tracer.lessons.folder import Folder, Pages
from tracer.lessons.illustrated import illustrated
from tracer.lessons.maths import set_maths
from tracer.lessons.source import tidied
from tracer.lessons.values import ASKED, Lacking, value_of
from tracer.phrases import quoted
from tracer.playground.links import link_to
from tracer.render import html
from tracer.render.markdown import image, markdown

Inside = Callable[[str], Path]  # a name in the lesson becomes a path within its folder
Run = Callable[[str, Inside, Sequence[str]], Kind[Any]]  # a block's line, and those above it


class Lesson:
    def __init__(self, path: Path) -> None:
        self.path, self.folder = path, Folder(path)
        self.warnings: list[str] = []
        try:
            self.lines, self.given_title = tidied(path.read_text("utf-8-sig"))
        except UnicodeError:
            raise InputError(f"{path.name} is not UTF-8 text. Save it as UTF-8.") from None
        except OSError as error:
            raise InputError(
                f"Cannot read {quoted(path)}: {error.strerror}. Check the path."
            ) from None
        self.lines, doubts = boxes.tidied(self.lines)
        self.warnings += [f"{path.name}, line {number}: {advice}" for number, advice in doubts]
        self.questions: list[Token] = []  # their blocks
        self.tokens = [*self._with_questions(markup.parse("\n".join(x.text for x in self.lines)))]
        self.exercises = [*self._exercises()]
        pairs = zip(self.tokens, self.tokens[1:])
        self.headings = [(a, markup.text_of(b)) for a, b in pairs if a.type == "heading_open"]

    @property
    def title(self) -> str:
        own = next((text for token, text in self.headings if token.tag == "h1"), "")
        return own or self.given_title or self.path.stem

    @property
    def has_title(self) -> bool:
        return any(token.tag == "h1" for token, _ in self.headings)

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

    def _with_questions(self, tokens: list[Token]) -> Iterator[Token]:
        for token in tokens:
            start, question = token.map[0] if token.map else 0, None
            if markup.mark_of(token) == "question":
                with self._at(start):
                    question = questions.read_question(token.content)
                    if question:
                        _check_closed(token, "To put a block inside it, fence that one with ~~~.")
                if not question:
                    advice = "Start each option with - [ ], and the right one with - [x]."
                    self._warn(start, f"A question with no options is shown as code. {advice}")
            if question:
                self.questions.append(token)
                yield from questions.tokens_of(question, start + 1, len(self.questions))
            else:
                yield token

    def _exercises(self) -> Iterator[tuple[Token, Exercise]]:
        """Each block that sets an exercise. It loses its mark, since it has nothing to run."""
        for token in self.tokens:
            with self._at(token.map[0] + 1 if token.map else 0):
                if chosen := exercise.set_by(token):
                    _check_closed(token)
                    token.type = "made"
                    yield token, chosen

    def listed(self) -> list[str]:
        """The file that each item of a list starts with a link to, in order."""
        return [name for _, name in self._listed()]

    def _listed(self) -> Iterator[tuple[Token, str]]:
        holder = None
        for token, _, inline in zip(self.tokens, self.tokens[1:], self.tokens[2:]):
            holder = token if token.type.endswith("list_open") and not token.level else holder
            first = inline.children[0] if inline.children else inline
            if holder and token.type == "list_item_open" and first.type == "link_open":
                yield holder, Path(unquote(str(first.attrs["href"]))).as_posix()

    def _question_at(self, line: int) -> Token | None:
        return next((q for q in self.questions if q.map and q.map[0] <= line < q.map[1]), None)

    def _sees(self, line: int, block: int) -> bool:
        """A block in a question is hidden from all that is outside the question."""
        holder = self._question_at(block)
        return holder is None or holder is self._question_at(line)

    def _blocks(self, run: Run) -> Iterator[tuple[Token, Kind[Any], int]]:
        """Each tracer block, what it made, and the level for its title."""
        depth = 2
        commands: dict[int, str] = {}
        for token in self.tokens:
            if token.type == "heading_open":
                depth = min(int(token.tag[1]) + 1, 4)
            if markup.mark_of(token) != "tracer" or not token.map:
                continue
            line = token.map[0]
            above = [command for start, command in commands.items() if self._sees(line, start)]
            commands[line] = f"{token.info.strip()[6:]} {token.content}"
            with self._at(line + 1):
                _check_closed(token)
                made = run(commands[line], self.folder.inside, above)
                html.check_length(made.document())
            yield token, made, depth

    def _values(
        self, blocks: list[tuple[Token, Kind[Any], int]]
    ) -> Iterator[tuple[int, Token, Words]]:
        """Each `tracer: NAME`, with its line and its value."""
        measured = {t.map[0]: made for t, made, _ in blocks if t.map and made.has_values}
        title_line = next((t.map[0] for t, _ in self.headings if t.tag == "h1" and t.map), None)
        for line, token in markup.inlines(self.tokens):
            if token.type == "code_inline" and (asked := ASKED.fullmatch(token.content)):
                with self._at(line):
                    value = self._value(asked[1], line, measured)
                if line == title_line:
                    advice = "A title's value is not filled in for tabs and links."
                    self._warn(line, f"{advice} Move the value into the text.")
                yield line, token, value

    def _value(self, asked: str, line: int, measured: Mapping[int, Kind[Any]]) -> Words:
        """From the nearest block above, or else the first below.

        In a question, a value that the block above lacks comes from the question's own block.
        """
        seen = [start for start in measured if self._sees(line, start)]
        above, below = [s for s in seen if s < line], [s for s in seen if s > line]
        own = [start for start in below if self._question_at(start)]
        nearest = above[-1:] or below[:1]
        try:
            return value_of(asked, measured[nearest[0]] if nearest else None)
        except Lacking:
            if own:
                return value_of(asked, measured[own[0]])
            raise

    def _made(self, run: Run) -> list[handout.Block]:
        blocks = [*self._blocks(run)]
        return [*handout.fair(blocks, self._values(blocks))]

    def _prose(self, pages: Pages, as_html: bool) -> None:
        """Follows the links, and for a page sets the maths and the tags."""
        for slip in (
            *slips.in_any_format(self.tokens),
            *(slips.on_a_page(self.tokens) if as_html else ()),
        ):
            self._warn(*slip)
        for line, token in markup.inlines(self.tokens):
            with self._at(line):
                self._warn(line, self.folder.link(token, pages))
                if token.type == "html_inline":
                    advice = self.folder.tag(token)
                    self._warn(line, advice if as_html else "")
            if token.type.startswith("math") and as_html:
                self._warn(line, set_maths(token))

    def as_html(self, run: Run, pages: Pages, playground: str) -> str:
        for holder, name in self._listed():
            if name in pages and self.path.stem == "index":
                holder.attrs["class"] = "contents"
        self._prose(pages, as_html=True)
        slugs: list[str] = []
        for token, text in self.headings:
            slug = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") or "section"
            token.attrs["id"] = f"{slug}-{slugs.count(slug)}" if slug in slugs else slug
            slugs.append(slug)
        blocks, embed = self._made(run), html.macros("embed")
        for _, token, value in self._values(blocks):
            token.type, token.content = "text", plain(value)
        _hide_empty_paragraphs(self.tokens)
        for number, (token, made, depth) in enumerate(blocks, 1):
            token.type, token.meta["is_still"] = "made", made.is_a_figure
            if made.is_a_figure:
                shown = embed.still(made.figure())
            elif widget := made.widget(depth - 1):
                shown = embed.widget(widget)
            else:
                link = playground and link_to(playground, made)
                shown = embed.walkthrough(made.document(), depth, link, number)
            token.content = str(shown)
        for token, chosen in self.exercises:
            token.content = exercise.as_html(chosen, playground, self.path.stem)
        parser = markup.parser()
        return str(parser.renderer.render([*illustrated(self.tokens)], parser.options, {}))

    def as_markdown(self, run: Run, pages: Pages) -> str:
        """The teacher's own lines, with each value and each block's lines replaced."""
        self._prose(pages, as_html=False)

        def link(plot: Plot) -> str:
            name = f"{self.path.stem}-{len(self.folder.files) + 1}-{plot.name.split()[0]}.svg"
            self.folder.files[name] = html.figure_file(plot)
            return quote(name)

        lines, blocks = [line.text + "\n" for line in self.lines], self._made(run)
        rewriting.fill_in(self._values(blocks), self.tokens, lines)
        for token, made, depth in blocks:
            if made.is_a_figure:
                rewriting.replace(token, lines, image(made.figure(), link))
            else:
                rewriting.replace(token, lines, markdown(made.document("markdown"), link, depth))
        for token, chosen in self.exercises:
            rewriting.replace(token, lines, exercise.as_markdown(chosen))
        for token in self.questions:
            question = questions.read_question(rewriting.inside_of(token, lines))
            assert question
            rewriting.replace(token, lines, questions.as_markdown(question) + "\n")
        return "".join(lines).strip() + "\n"


def _check_closed(block: Token, advice: str = "") -> None:
    start, stop = block.map or (0, 0)
    if block.markup in block.content or stop - start < block.content.count("\n") + 2:
        problem = f"The block is not closed. End it with a line of {block.markup}. {advice}"
        raise InputError(problem.strip())


def _hide_empty_paragraphs(tokens: list[Token]) -> None:
    """Such as one that holds only a story, when the rows are not an example's."""
    for start, text, end in zip(tokens, tokens[1:], tokens[2:]):
        is_empty = all(each.type == "text" and not each.content for each in text.children or ())
        if start.type == "paragraph_open" and is_empty:
            start.hidden = end.hidden = True
