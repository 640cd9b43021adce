"""The quiz as a page. Python works out every answer and mistake; the script only compares."""

import hashlib
import json
from fractions import Fraction

from markupsafe import Markup

from tracer.explain.what_if import tree
from tracer.explain.words import plain
from tracer.numbers import Data
from tracer.practice.questions.question import NOTES, Question
from tracer.practice.quiz.deck import CAUSES, RETURNS, TRIES, WORDS, Deck
from tracer.render import html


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
        "alsoRight": [*map(_ratio, question.also_right)],
        "defined": result.defined,
        "infinite": result.infinite,
        "count": question.is_amount,
        "whole": question.is_amount and (result.exact or Fraction()).denominator == 1,
        "unreadable": question.unreadable,
        "symbol": question.symbol,
        "routes": [
            {
                "formula": tree(route.formula),
                "guarded": _ratio(route.guarded),
                "symbols": sorted(route.formula.symbols),
                "true": {k: _ratio(Fraction(v)) for k, v in sorted(route.true.items())},
            }
            for route in question.routes
        ],
        "wrongs": [
            {"id": w.mistake.id, "value": _ratio(w.value), "rank": w.rank.name.lower()}
            for w in question.wrongs
        ],
    }


def _text(question: Question) -> tuple[str, set[str]]:
    return plain(question.prompt), {*map(plain, question.right_options)}


def quiz_html(deck: Deck, depth: int = 1) -> Markup:
    cases = list(dict.fromkeys(card.case for card in deck.cards))
    texts = [_text(card.question) for card in deck.cards]
    cards = [
        key(question)
        | {"kind": question.kind, "case": cases.index(case)}
        | {"repeats": not question.result and texts[at] in texts[:at]}
        for at, (case, question) in enumerate(deck.cards)
    ]
    rules = {"asked": deck.asked, "tries": TRIES, "returns": RETURNS, "causes": CAUSES}
    # Progress is kept under this, so a quiz with other questions or answers starts afresh.
    identity = [(card["case"], card.get("right"), card.get("options")) for card in cards]
    digest = hashlib.sha256(json.dumps([deck.topic, deck.seed, identity]).encode()).hexdigest()
    data = {"id": digest[:16], "cards": cards, "notes": NOTES, "words": WORDS, **rules}
    data["spares"] = deck.spares()
    return Markup(html.macros("quiz").quiz(deck, cases, data, deck.document(), depth))


def quiz_page(deck: Deck) -> str:
    return html.render(
        "html/quiz_page.html.j2", deck=deck, document=deck.document(), quiz=quiz_html(deck)
    )
