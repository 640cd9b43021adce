"""How much of a walkthrough is told. A section says what its shorter forms are, and this picks.

| Length       | What changes                                                               |
|--------------|----------------------------------------------------------------------------|
| `--brief`    | Only the answer, the matrix and the results, each in its short form.       |
| `--simple`   | No code, nothing that is marked as extra, and each section's simple steps. |
| A long input | In text and Markdown: short forms, as plain as `--simple`, with no input.  |
| In a lesson  | No answer, no code, and no advice on options.                              |

`Options.shows` says which sections were chosen.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from tracer.explain.blocks import Block, Step
from tracer.explain.section import Section, as_blocks, as_steps
from tracer.explain.simple import simple_blocks, simple_step
from tracer.explain.words import Words
from tracer.options.settings import Options

_NOT_FOR_A_LONG_INPUT = ("input", "notes")


@dataclass(frozen=True)
class Length:
    options: Options
    is_cut: bool  # whether a long input is told shortly, since the format has no player

    def chosen(self, sections: Iterable[Section]) -> list[Section]:
        """The sections to tell, each in the form for this length."""
        left_out = _NOT_FOR_A_LONG_INPUT if self.is_cut else ()
        shown = [s for s in sections if self.options.shows(s.name) and s.name not in left_out]
        return [*_short_forms(shown)] if self.is_cut or self.options.brief else shown

    def blocks(self, chosen: Sequence[Section]) -> Iterator[Block]:
        blocks = as_blocks(chosen, advises=not self.options.in_lesson)
        return simple_blocks(blocks) if self.options.simple or self.is_cut else blocks

    def steps(self, chosen: Sequence[Section], closing: Words) -> Iterator[Step]:
        if self.options.in_lesson:
            # The reader is to predict What if's table of outcomes, so the player leaves it out.
            chosen = [section for section in chosen if section.name != "what-if"]
        if self.options.simple:
            return map(simple_step, as_steps(map(_with_simple_steps, chosen), closing))
        return as_steps(chosen, closing)


def _short_forms(sections: Iterable[Section]) -> Iterator[Section]:
    for section in sections:
        for short in section.short(section):
            yield replace(short, parts=[*_short_forms(short.parts)])


def _with_simple_steps(section: Section) -> Section:
    if section.simple_steps is None:
        return section
    return replace(section, steps=section.simple_steps)
