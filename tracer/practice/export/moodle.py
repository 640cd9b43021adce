"""A worksheet's numerical questions as a Moodle XML question bank."""

from tracer.practice.export.bank import Item, as_entities, as_xml, by_question, inert, items
from tracer.practice.worksheet import Worksheet


def moodle_xml(work: Worksheet) -> str:
    """A category for each question, holding its variants, so that a quiz can draw one at random."""
    return as_xml("moodle", work, categories=by_question(work))


def _in_a_gap(feedback: str) -> str:
    """Moodle decodes entities once before it shows a gap's feedback as HTML."""
    return as_entities("&~#", inert(feedback))


def _gap(item: Item) -> str:
    answers = [
        f"{grade}{each.centre}:{each.tolerance}#{_in_a_gap(each.feedback)}"
        for grade, each in [("=", item.right), *(("%0%", wrong) for wrong in item.mistakes)]
    ]
    return "{1:NUMERICAL:" + "~".join(answers) + "}"


def moodle_cloze(work: Worksheet) -> str:
    """One question for each variant, so that a student works on one table throughout."""
    sheets = [(sheet, [*items(sheet)]) for sheet in work.sheets]
    return as_xml("cloze", work, sheets=sheets, gap=_gap)
