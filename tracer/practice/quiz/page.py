"""The quiz as a page. Python works out every answer and mistake; the script only compares."""

from fractions import Fraction

from markupsafe import Markup

from tracer.practice.questions.question import NOTES, Question
from tracer.practice.quiz.deck import CAUSES, RETURNS, TRIES, Deck, on_paper
from tracer.render import html
from tracer.render.data import Data


def _ratio(value: Fraction | None) -> list[str] | None:
    """As text, because the integers can be too large for a JSON number."""
    return None if value is None else [str(value.numerator), str(value.denominator)]


def key(question: Question) -> Data:
    """What the script needs to mark one question."""
    result = question.result
    if result is None:
        return {"options": [option.right for option in question.options]}
    return {
        "right": _ratio(result.exact),
        "defined": result.defined,
        "infinite": result.infinite,
        "count": question.is_amount,
        "unreadable": question.unreadable,
        "wrongs": [
            {"id": w.mistake.id, "value": _ratio(w.value), "rare": w.mistake.kind == "rare"}
            for w in question.wrongs
        ],
    }


def quiz_html(deck: Deck, depth: int = 1) -> Markup:
    cases = list(dict.fromkeys(card.case for card in deck.cards))
    cards = [
        key(card.question) | {"kind": card.question.kind, "case": cases.index(card.case)}
        for card in deck.cards
    ]
    rules = {"asked": deck.asked, "tries": TRIES, "returns": RETURNS, "causes": CAUSES}
    data = {"cards": cards, "notes": NOTES, "spares": deck.spares(), **rules}
    return Markup(html.macros("quiz").quiz(deck, cases, data, on_paper(deck), depth))


def quiz_page(deck: Deck) -> str:
    return html.render(
        "html/quiz_page.html.j2", deck=deck, document=on_paper(deck), quiz=quiz_html(deck)
    )
