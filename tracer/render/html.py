"""Pages: one self-contained file each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from tracer import limits
from tracer.errors import InputError
from tracer.explain.blocks import Block, Document, Plot, Step
from tracer.explain.words import Words, plain
from tracer.phrases import option
from tracer.render.drawing import drawing, short
from tracer.render.templates import environment
from tracer.render.tones import COLOURS, palette

_DOOR = re.compile(r' href="#at-([\w-]+)"')


class Frame(NamedTuple):
    step: Step
    panels: list[int]  # places in Player.panels


@dataclass
class Player:
    """The player's steps. A panel that several steps share is stored once."""

    frames: list[Frame]
    panels: list[Markup]
    phases: list[str]


def _stage(steps: Iterable[Step]) -> Player:
    places: dict[Markup, int] = {}
    drawn: dict[int, tuple[Block, int]] = {}  # by identity; holding the block keeps its id unique
    frames = []
    for step in steps:
        for panel in step.body:
            if id(panel) not in drawn:
                html = macros("blocks").block(panel, 0, True)
                drawn[id(panel)] = panel, places.setdefault(html, len(places))
        frames.append(Frame(step, [drawn[id(panel)][1] for panel in step.body]))
    return Player(frames, list(places), list(dict.fromkeys(frame.step.phase for frame in frames)))


def _behind(document: Document, shown: str) -> Iterator[tuple[str, Markup]]:
    """A panel for each door in this HTML that leads to no heading in it."""
    done = set(re.findall(r' id="at-([\w-]+)"', shown))
    doors = _DOOR.findall(shown)
    for key in doors:
        if key not in done:
            done.add(key)
            panel = macros("blocks").block(document.behind(key), 2)
            doors += _DOOR.findall(panel)
            yield key, panel


def _doorless(html: str) -> Markup:
    return Markup(re.sub(r'<a class="door"[^>]*>(.*?)</a>', r"\1", str(html)))


def _scoped(html: str, scope: str) -> Markup:
    """The doors of one of a page's several walkthroughs. A user's quotes are escaped by now."""
    return Markup(re.sub(r'( id="| href="#)at-', rf"\1{scope}at-", str(html)))


def _percent(share: float) -> str:
    return f"{100 * share:.2f}".rstrip("0").rstrip(".")


def _longest_word(names: Iterable[Words]) -> int:
    return max(len(word) for name in names for word in plain(name).split() or [""])


@cache
def _environment() -> Environment:
    env = environment(
        True,
        longest_word=_longest_word,
        stage=_stage,
        behind=_behind,
        scoped=_scoped,
        doorless=_doorless,
        percent=_percent,
        drawing=drawing,
        short=short,
        colour=lambda name: COLOURS[name].light,
        remembered=lru_cache(1024),
    )
    env.globals["palette"] = Markup(palette())
    return env


def macros(name: str) -> Any:
    return _environment().get_template(f"html/{name}.html.j2").module


def render(template: str, **context: object) -> str:
    return _environment().get_template(template).render(context)


def check_length(document: Document) -> None:
    steps = document.length
    if steps > limits.PAGE_STEPS:
        raise InputError(
            f"A page holds at most {limits.PAGE_STEPS:,} steps, and this would have {steps:,}. "
            f"Narrow it, as with {option('steps', '0:100')}, or write text."
        )


def page(document: Document) -> str:
    check_length(document)
    return render("html/walkthrough.html.j2", document=document)


def figure_file(plot: Plot) -> str:
    return f"{macros('plot').svg(plot, alone=True)}\n"
