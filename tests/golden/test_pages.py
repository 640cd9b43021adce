"""An outline of each kind's page, to read in a diff. `make golden` accepts a change."""

import os
from pathlib import Path

from cases import LINES, each_case, output
from outline import outline

PAGES = Path(__file__).parent / "pages"


@each_case(lambda line: not line.startswith("quiz"))
def test_the_page_is_as_accepted(name):
    found, accepted = outline(output(LINES[name], "html")), PAGES / f"{name}.txt"
    if os.environ.get("TRACER_ACCEPT"):
        accepted.write_text(found, "utf-8")
    assert found.splitlines() == accepted.read_text("utf-8").splitlines()
