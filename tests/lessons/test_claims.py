"""The built-in course. Every number in its prose is worked again, in claims/, from the data."""

import re

import pytest

from tests.lessons.claims import coding, core, further
from tests.lessons.claims.data import EXAMPLES
from tracer.commands.blocks import run_block
from tracer.explain.words import plain
from tracer.lessons.lesson import Lesson

LESSONS = sorted(path.stem for path in (EXAMPLES / "course").glob("*.md"))
CLAIMS = vars(core) | vars(coding) | vars(further)
NOT_PROSE = re.compile(
    r"(```|~~~)(?:tracer|python|sh).*?\1|<!--.*?-->|^\d\. |\$\$.*?\$\$|\]\(.*?\)", re.S | re.M
)
# In a lesson whose data a teacher may change, only these may be typed, and what is supposed.
CONSTANTS = re.compile(
    r"F-beta\(2\)|below 0\.05|95% \*\*confidence|70% (chance of rain|of such days)"
    r"|200 fixed thresholds|0\.5 by default|threshold of 0(\.5)?\b"
    r"|logit of 0 is a probability of 0\.5|has an (AUC|MCC) (of|near) \u2212?[01]\b"
    r"|diagonal, with an AUC of 0\.5"
)
SUPPOSED = re.compile(r"```question\nSuppose (?s:.*?)```|^Suppose .*", re.M)


def digits_in(prose):
    return re.findall(r".{0,30}\d.{0,30}", re.sub(r"F1|`[^`\n]+`", "", prose))


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.slow
def test_every_number_in_the_prose_is_claimed_and_true(lesson):
    """A lesson's claims come from the function of its name. No digit is left, but in code."""
    source = Lesson(EXAMPLES / "course" / f"{lesson}.md")
    blocks = [*source._blocks(run_block)]
    values = iter([plain(value) for _, _, value in source._values(blocks)])
    typed = source.path.read_text("utf-8")
    if "--example" in typed:
        assert not digits_in(CONSTANTS.sub("", NOT_PROSE.sub("", SUPPOSED.sub("", typed))))
    text = re.sub(r"`tracer:.*?`", lambda _: next(values), typed)
    prose = NOT_PROSE.sub("", text)
    for claim in CLAIMS.get(lesson.partition("-")[2].replace("-", "_"), list)():
        prose, found = re.subn(re.escape(claim) + r"(?!\.?\d)", "", prose, count=1)
        assert found, claim
    assert not digits_in(prose)
