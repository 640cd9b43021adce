"""A run loads only what it uses, since loading is most of a small run's time."""

import subprocess
import sys
from pathlib import Path

import tracer

RUN = (
    "import atexit, sys; from tracer.__main__ import main;"
    "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
)
# A package's own __init__.py declares its command, and every run reads that.
UNUSED = (
    "tracer.api.functions", "tracer.commands.homework", "tracer.commands.lessons",
    "tracer.commands.practice", "tracer.kinds.calibration.", "tracer.kinds.classes",
    "tracer.kinds.compare.", "tracer.kinds.formulas.", "tracer.kinds.given", "tracer.kinds.sets",
    "tracer.kinds.stream.", "tracer.kinds.sweep.", "tracer.lessons", "tracer.playground",
    "tracer.practice.", "tracer.read.files.", "tracer.read.summaries", "tracer.render.html",
    "tracer.render.markdown", "tracer.commands.exercises", "tracer.exercises",
    "gzip", "latex2mathml", "markdown_it", "numpy.ma.", "tomllib", "wcwidth",
)  # fmt: skip


def test_four_rows_as_text_load_no_other_command_kind_or_reader():
    arguments = "trace", "--labels", "1,0,1,0", "--predictions", "1,1,0,0"
    root = Path(tracer.__file__).parents[1]
    command = [sys.executable, "-c", RUN, *arguments]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True)
    loaded = set(done.stderr.split())
    assert "tracer.kinds.binary.kind" in loaded
    # Pasted text may have a header too.
    assert {name for name in loaded if name.startswith(UNUSED)} <= {"tracer.read.files.words"}
