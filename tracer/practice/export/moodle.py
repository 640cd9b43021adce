"""A worksheet's numerical questions as a Moodle XML question bank."""

import re

from tracer.practice.export.bank import Item, by_question, data_table, items
from tracer.practice.worksheet import Worksheet
from tracer.render import html

_OTHERWISE = "Not right. Compare your working with the solution."


def moodle_xml(work: Worksheet) -> str:
    """A category for each question, holding its variants, so that a quiz can draw one at random."""
    categories = by_question(work)
    return html.render(
        "banks/moodle.xml.j2",
        work=work,
        categories=categories,
        table=data_table,
        otherwise=_OTHERWISE,
    )


def _in_a_gap(feedback: str) -> str:
    """Moodle decodes entities once before it shows a gap's feedback as HTML."""
    return re.sub(
        r"[{}~#\\]",
        lambda sign: f"&#{ord(sign[0])};",
        feedback.replace("&", "&amp;amp;").replace("<", "&amp;lt;"),
    )


def _gap(item: Item) -> str:
    answers = [
        f"{grade}{each.centre}:{each.tolerance}#{_in_a_gap(each.feedback)}"
        for grade, each in [("=", item.right), *(("%0%", wrong) for wrong in item.mistakes)]
    ]
    return "{1:NUMERICAL:" + "~".join(answers) + "}"


def moodle_cloze(work: Worksheet) -> str:
    """One question for each variant, so that a student works on one table throughout."""
    sheets = [(sheet, [*items(sheet, work.topic == "guards")]) for sheet in work.sheets]
    return html.render("banks/cloze.xml.j2", work=work, sheets=sheets, table=data_table, gap=_gap)
