"""worksheet and mark. Their modules load only when used, to keep --help quick."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tracer.commands.flags import command
from tracer.commands.output import announce, check_math, emit, folder_for, progress, tell, warn
from tracer.errors import InputError
from tracer.explain.blocks import Document
from tracer.explain.words import Words, say, styled
from tracer.options.groups import writing
from tracer.options.source import Source
from tracer.options.table import named
from tracer.phrases import spelt
from tracer.practice import topics_help
from tracer.render import files, html, record
from tracer.render.markdown import inline, markdown

if TYPE_CHECKING:
    from tracer.practice.worksheet import Worksheet

_PAGE_BREAK = '\n<div style="page-break-after: always"></div>\n\n'
_WORDS = [
    *named("classes", help="Two names, the positive class first. The topic averages takes three."),
    *named("story"),
]
_Made = dict[str, str | bytes]


def _pages(
    name: str,
    work: "Worksheet",
    documents: Iterable[Document],
    format: str | None,
    last: Words = "",
) -> _Made:
    """`last` is a line for the teacher, after the pages."""
    if format == "markdown":
        text = _PAGE_BREAK.join(map(markdown, documents))
        return {f"{name}.md": text + (f"\n{inline(last)}\n" if last else "")}
    page = html.render("html/sheets.html.j2", name=name, work=work, documents=documents, last=last)
    return {f"{name}.html": page}


def _write(folder: Path, made: _Made, browse: bool, *about: Any) -> None:
    warn(record.write(folder, made, *about))
    for place, name in enumerate(made):
        announce(folder / name, browse and not place)


def _check_open(browse: bool, format: str | None) -> None:
    if browse and format not in (None, "html"):
        raise InputError("--open shows a page, so it needs HTML. Leave out --format.")


@command(
    "worksheet --topic binary --variants 30 --seed 7 -o week3",
    {
        "Questions": [
            *named("topic", help=topics_help, default="binary"),
            *named("ask"),
            *named("variants", default="1"),
            *named("seed", help="The same seed always gives the same sheets.", default="1"),
            *named("generator"),
        ],
        "Your own words": _WORDS,
        "Output": [
            *writing(
                ("html", "markdown", "moodle", "moodle-cloze", "qti", "json"),
                "FOLDER",
                "Where the sheets and keys go.  [default: worksheet-TOPIC-SEED]",
            ),
            *named("math"),
        ],
    },
)
def worksheet(
    output: str | None, format: str | None, browse: bool, math: bool, **sheets: Any
) -> None:
    """Write a different worksheet for each student, with answers.

    With no -o, JSON and Moodle XML go to standard output.
    """
    from tracer.practice.export import moodle, qti
    from tracer.practice.homework import answers_file
    from tracer.practice.homework.sheets import documents
    from tracer.practice.worksheet import worksheet, worksheet_data
    from tracer.render.data import dumps

    _check_open(browse, format)
    check_math(math, format)
    banks: dict[str | None, tuple[str, Callable[[Worksheet], str | bytes]]] = {
        "json": ("variants.json", lambda work: dumps(worksheet_data(work))),
        "moodle": ("moodle.xml", moodle.moodle_xml),
        "moodle-cloze": ("moodle-cloze.xml", moodle.moodle_cloze),
        "qti": ("qti.zip", qti.qti_zip),
    }
    made: _Made = {}
    with progress():
        work = worksheet(**sheets)
        if format in banks:
            name, make = banks[format]
            made[name] = make(work)
        else:
            marking = styled(f"tracer mark {answers_file.NAME} {spelt(work.marking)}", "code")
            last = say("To mark the answers: {}", marking)
            made = _pages("sheets", work, documents(work, False, math), format)
            made |= _pages("keys", work, documents(work, True, math), format, last)
    warn(work.warnings)
    if output is None and format in banks and format != "qti":
        return emit(map(str, made.values()))
    folder = folder_for(output or f"worksheet-{work.topic}-{work.seed}")
    if format not in banks and files.is_free(folder / answers_file.NAME, answers_file.EMPTY):
        made[answers_file.NAME] = answers_file.empty_file(work)
    elif format not in banks:
        tell(f"Note: Kept {folder / answers_file.NAME}, which has been filled in.")
    _write(folder, made, browse)


@command(
    "mark week3/answers.csv --topic binary --seed 7",
    {
        "The sheets": [
            *named("topic", help=topics_help, required=True),
            *named("seed", help="The seed printed on a sheet.", required=True),
            *named("variants", help="How many sheets you made. A higher variant is not marked."),
            *named("ask generator"),
        ],
        "The sheets' words, for the feedback": _WORDS,
        "Reading": named("sheet encoding"),
        "Output": writing(
            ("html", "markdown", "json"),
            "FOLDER",
            "Where the marks and pages go.  [default: marks-TOPIC-SEED]",
        ),
    },
)
@click.argument("answers")
def mark(answers: str, output: str | None, format: str | None, browse: bool, **given: Any) -> None:
    """Mark your students' answers to a worksheet.

    ANSWERS is the answers.csv that worksheet wrote, filled in. With no -o, JSON goes to standard
    output.
    """
    from tracer.practice.homework import answers_file, marks, reports, student_page, tables
    from tracer.practice.worksheet import worksheet
    from tracer.render.data import dumps
    from tracer.render.spreadsheet import as_csv

    _check_open(browse, format)
    with progress():
        file = answers_file.read_answers(
            answers, Source(sheet=given.pop("sheet"), encoding=given.pop("encoding"))
        )
        told = given.pop("variants")
        marked = marks.mark_class(file, told, lambda count: worksheet(variants=count, **given))
        work = marked.work
        if format == "json":
            made: _Made = {"marks.json": dumps(tables.marks_data(marked))}
        else:
            made = _pages("summary", work, [reports.teachers_page(marked)], format)
            made |= _pages("feedback", work, student_page.feedback_pages(marked), format)
            made["marks.csv"] = "".join(as_csv(tables.marks_lines(marked)))
    warn(marked.warnings)
    if output is None and format == "json":
        return emit(map(str, made.values()))
    folder = folder_for(output or f"marks-{work.topic}-{work.seed}")
    source = f"{work.name} {Path(answers).resolve().parts[-2:]}"
    subjects = [(f"{source} {each.name}", " ".join(each.work)) for each in marked.students]
    _write(folder, made, browse, file.origin.paths, subjects)
