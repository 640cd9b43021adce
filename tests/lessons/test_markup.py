"""What a teacher writes in a lesson: maths, values and tags. Nothing breaks in silence."""

import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

SPAM = "```tracer\ntrace --example spam --brief\n```\n\n"


@pytest.fixture
def built(run):
    def built(text, format="html"):
        Path("one.md").write_text(text, "utf-8")
        ran = run(f"build one.md -o out --format {format}")
        assert ran.status == 0, ran.err
        page = Path("out/one.html" if format == "html" else "out/one.md").read_text("utf-8")
        return page.partition("<main")[2].partition("</main>")[0] or page, ran.err

    return built


def test_tex_becomes_mathml_and_prices_stay_text(built):
    page, said = built(
        r"It is $\frac{a_1}{b}$, for $5 or $6, or $5-$10."
        + "\n\n$$\nx^2 < \\text{<img src=x>}\n$$\n"
    )
    assert page.count("<math") == 2 and "<mfrac>" in page and "for $5 or $6, or $5-$10." in page
    assert "<img" not in page and "Warning" not in said


def test_tex_in_a_quotation_has_none_of_its_marks(built):
    page, _ = built("> $$\n> a + b\n> $$\n")
    assert re.findall(r"<m[io]>(.*?)<", page) == ["a", "+", "b"]


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_the_formula_sheet_has_words_and_no_name_from_code(format, built):
    page, _ = built("```tracer\nformulas\n```\n", format)
    assert "price per FN" in page and "_" not in re.sub("<[^>]*>", "", page)


def test_lines_of_tex_are_set_as_lines_or_warned_of(built):
    page, said = built(r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$")
    assert page.count("<mtr>") == 2 and "Warning" not in said
    assert "Warning" in built(r"$$a \\ b$$")[1]


@pytest.mark.parametrize("tex", [r"\nosuch{x}", r"\frac{1}", r"\left( x"])
def test_tex_that_cannot_be_set_gets_a_warning(tex, built):
    page, said = built(f"# A\n\nSo ${tex}$.\n")
    assert "line 3: The TeX" in said and f"${tex}$" in page


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_a_value_comes_from_the_nearest_block_above(format, built):
    text = SPAM + "A `tracer: Sensitivity`, `tracer: recall\nfraction`, `tracer: tp`.\n\n"
    text += (
        "```tracer\ntrace --example pets --brief\n```\n\n```tracer\nquiz\n```\n\n| B |\n|-|\n| "
        "`tracer: macro F1` of `tracer: rows` |\n"
    )
    page, _ = built(text + "\n````\n`tracer: recall`\n````\n", format)
    assert (
        "A 0.429, 3/7, 3." in page and "0.651 of 12" in page and page.count("`tracer: recall`") == 1
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("`tracer: recall`", "line 1: There is no block to"),
        (SPAM + "`tracer: recal`", "line 5: The block has no value 'recal'"),
    ],
)
def test_a_value_that_cannot_be_had_is_an_error(text, words, refused):
    Path("one.md").write_text(text)
    assert words in refused("build one.md -o out")


def test_a_value_in_the_title_gets_a_warning_and_one_in_a_heading_does_not(built):
    page, said = built(SPAM + "# Recall is `tracer: recall`\n\n## Of `tracer: tp` found\n")
    assert "Recall is 0.429" in page and "Of 3 found" in page
    assert "line 5: A title's value" in said and "line 7" not in said


def test_folds_images_and_front_matter_are_rendered(built):
    Path("a.png").write_bytes(b"x")
    text = '---\ntitle: "Week 3"\n---\n'
    text += '<details class="a"><summary>Is *it* $x$?</summary>\n**Yes**\n- one\n'
    text += SPAM + '</details>\n\n<img src="a.png" width=90>\n\n<marquee>\n'
    page, said = built(text)
    assert (
        "<h1>Week 3</h1>" in page
        and "title:" not in page
        and "<details><summary>Is <em>it</em> <math" in page
    )
    assert "<strong>Yes</strong>" in page and "<li>one</li>" in page and 'class="player"' in page
    assert '<img src="a.png" width="90">' in page and Path("out/a.png").exists()
    assert said.count("Warning") == 1 and "line 15: '<marquee>'" in said


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_comments_are_dropped_but_not_from_code(format, built):
    page, _ = built("<!-- secret\n\nsecret -->\n\nA <!-- secret --> b `<!-- kept -->`\n", format)
    assert "secret" not in page and "kept" in page


def test_only_lessons_are_published(run, refused):
    Path("term").mkdir()
    for name, text in {
        "README.md": "Mine",
        "1.md": "# One\n\n[on](2.md)",
        "2.md": "# Two",
        "d.csv": "a",
    }.items():
        Path("term", name).write_text(text)
    assert "not a lesson" in refused("build term/d.csv -o out")
    assert "README" not in run("build term -o out").err
    whole = Path("out/1.html").read_text("utf-8")
    assert "Warning" not in run("build term/1.md -o out").err
    assert Path("out/1.html").read_text("utf-8") == whole and 'rel="next"' in whole
    assert "not part of this build" in run("build term/1.md -o alone").err
    assert not [*Path().glob("[oa]*/*.md"), *Path("out").glob("README*")]


@pytest.fixture
def pandoc(fonts):
    if not (shutil.which("pandoc") and shutil.which("rsvg-convert")):
        pytest.skip("no pandoc with rsvg-convert on PATH")

    def pandoc(line):
        done = subprocess.run(line.split(), capture_output=True, text=True, env=fonts)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return pandoc


def test_the_manuals_three_commands_give_equations_and_figures(run, pandoc):
    from matplotlib.image import imread

    manual = (Path(__file__).parents[2] / "docs" / "teachers.md").read_text("utf-8")
    run("sweep --example screening --math -o week3.md")
    lines = re.findall(r"^pandoc .*?(?= +#|$)", manual, re.M)
    assert [*map(pandoc, lines)] == [""] * 3
    word, slides = zipfile.ZipFile("week3.docx"), zipfile.ZipFile("week3.pptx")
    assert word.read("word/document.xml").count(b"<m:f>") > 30
    assert any(b"<m:f>" in slides.read(name) for name in slides.namelist())
    assert r"\frac{5}{5 + 3}" in Path("week3.tex").read_text()
    picture = imread(word.open(next(name for name in word.namelist() if name.endswith(".png"))))
    assert ((picture[..., 2] > 0.4) & (picture[..., 0] < 0.1)).sum() > 500  # the teal curve


@pytest.mark.parametrize(
    "line",
    [
        "trace --labels $a_1$,\\\\b{,$a_1$ --predictions $a_1$,$a_1$,c --metrics all --beta 0.5",
        "trace --example fraud --metrics all --costs fp=1,fn=-5 --interval 0.9",
        "trace --rates sens=0.95,spec=98%,prev=1/3 --positive $x$",
        "compare --example real-gain",
        "check --example patients --answer f1=0.81",
        "formulas",
        "quiz --topic averages",
    ],
)
def test_pandoc_reads_every_working_as_maths_and_no_name(line, run, pandoc):
    run(line, "--math", "-o", "page.md")
    page = pandoc("pandoc page.md --mathml")
    workings = Path("page.md").read_text("utf-8").count(" = $")
    assert page.count("<math") == workings > 0
    assert ("$a_1$" in page) == ("a_1" in line)


def test_sheets_and_keys_take_math_and_other_formats_do_not(run, refused):
    run("worksheet --format markdown --math -o out")
    assert r"precision = $\frac{\text{TP}}{\text{TP} + \text{FP}}" in Path("out/keys.md").read_text(
        "utf-8"
    )
    assert "is for Markdown" in refused("trace --example spam --math")


def test_awkward_markdown_is_rendered_or_warned_of(built, refused):
    text = (
        "---\n# mine\ntitle: X\n---\n"
        + SPAM
        + "Write `` `tracer: recall` `` for `tracer: recall`.\n\n"
    )
    text += "> a <!-- secret\n> secret --> b\n\nA note[^1].\n\nSo \\(x^2\\).\n"
    page, _ = built(text, "markdown")
    assert (
        page.startswith("# X")
        and "`` `tracer: recall` `` for 0.429." in page
        and "secret" not in page
    )
    _, said = built(text)
    assert "A footnote is shown as text" in said and "Put it between dollars" in said
    Path("one.md").write_text('<img src="http://[bad">')
    assert "is not an address" in refused("build one.md -o out")


def test_a_column_is_as_wide_in_word_as_its_words(run):
    rules = re.findall(r"^\|[-:|]+$", run("trace --example spam --format markdown").out, re.M)
    widths = [len(rule) for rule in rules[2].strip("|").split("|")]
    assert widths == [len(word) + 3 for word in ("index", "actual", "predicted", "cell")]
