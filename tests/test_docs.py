"""What the manual shows is run, and the example notebook too."""

import re
from pathlib import Path

import nbclient
import nbformat
import pytest

from tracer.measure.registry import METRICS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ANSWERS = "student,variant,tp,fp,fn,tn,precision,recall,f1\na,1,3,1,4,6,0.75,3/7,\n"


def fenced(language, ticks="```"):
    pattern = re.compile(f"^{ticks}{language}\n(.*?)^{ticks}$", re.S | re.M)
    return [code for page in PAGES for code in pattern.findall(page.read_text("utf-8"))]


@pytest.fixture
def files(run):
    """The files that the manual speaks of, as it shows them."""
    Path("predictions.csv").write_text(fenced("csv")[0])
    Path("answers.csv").write_text(ANSWERS)
    (mine,) = set(fenced("py"))  # every page shows the same file
    Path("mine.py").write_text(mine)
    Path("lesson.md").write_text(fenced("markdown", "````")[0], "utf-8")


@pytest.mark.parametrize("block", [each for each in fenced("text") if each.startswith("$ ")])
def test_the_output_shown_is_the_output_given(block, run, files):
    line, _, shown = block.removeprefix("$ tracer ").partition("\n")
    ran = run(line)
    assert ran.status == line.endswith(("precision=0.9", "mine.py"))  # these are shown as wrong
    rest = ran.err + ran.out
    for part in re.split(r" *\.\.\.\n", shown):
        assert part in rest
        rest = rest.partition(part)[2] if part else rest


@pytest.mark.posix
@pytest.mark.parametrize("line", "".join(fenced("sh")).splitlines())
@pytest.mark.slow
def test_the_commands_run(line, run, files):
    ran = run(line.partition(" # ")[0].removeprefix("tracer "))
    assert ran.status == 0 and (ran.out or "Wrote" in ran.err), ran.err


@pytest.mark.parametrize("code", fenced("python"))
def test_the_python_runs(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "assert " in code
    exec(code, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            plain = [re.sub(r"[^\w -]", "", heading.lower()) for heading in headings]
            assert anchor in [heading.replace(" ", "-") for heading in plain]


@pytest.mark.parametrize("metric", METRICS, ids=lambda metric: metric.key)
def test_the_manual_gives_each_metric_as_it_is_defined(metric):
    row = f"| `{metric.key}` | {metric.formula} | {', '.join(metric.aliases)}".strip()
    assert row in (ROOT / "docs" / "metrics.md").read_text("utf-8")


@pytest.mark.slow
def test_the_notebook_shows_a_player_for_each_result():
    book = nbformat.read(ROOT / "examples" / "notebook.ipynb", 4)
    nbclient.execute(book, cwd=ROOT, timeout=120)
    pages = [cell.outputs[-1].data["text/html"] for cell in book.cells if cell.cell_type == "code"]
    assert len(pages) == 3 and all("<iframe" in page and "<table" in page for page in pages)
