"""The quiz in a terminal."""

from collections.abc import Callable, Iterable

from tracer.explain.blocks import Block, Facts, Heading, Paragraph
from tracer.explain.words import say
from tracer.practice.feedback import diagnosis, outcome
from tracer.practice.questions.question import Own, Question, Verdict
from tracer.practice.quiz.deck import CAUSES, TRIES, WORDS, Deck, options_list
from tracer.practice.quiz.session import Session

Show = Callable[[Iterable[Block]], None]
Read = Callable[[], str]


def play(deck: Deck, show: Show, ask: Read) -> None:
    """`ask` raises EOFError or KeyboardInterrupt to leave. The summary is always shown."""
    session, case = Session(deck), None
    keys = "Type `skip` to see an answer, `data` to see the data again, or `quit` to stop."
    show([Heading(say("{} (seed {})", deck.title(), str(deck.seed))), Paragraph(keys)])
    try:
        while session.queue:
            at = session.queue[0]
            question = deck.cards[at].question
            if deck.cards[at].case is not case:
                case = deck.cards[at].case
                data: list[Block] = [Heading(case.title), Paragraph(case.setting), case.data()]
                show(data)
            number = len(session.results) + 1
            count = WORDS["progress"].format(number=number, total=number + len(session.queue) - 1)
            title = say(
                "{}{}. {}", count, WORDS["again"] if at >= deck.asked else "", question.prompt
            )
            steps = [(f"Step {n}", step) for n, step in enumerate(session.steps(question), 1)]
            show([Heading(title, 2), *options_list(question), *([Facts(steps)] if steps else [])])
            for attempt in range(TRIES):
                verdict = _read(question, session.own[deck.cards[at].case], data, show, ask)
                if not attempt:
                    session.record(at, bool(verdict and verdict.right))
                if verdict is None:
                    break
                show([Heading(f"{outcome(verdict)}.", 2), *diagnosis(verdict, CAUSES)])
                if verdict.right:
                    break
                show([Paragraph(WORDS["retry" if attempt + 1 < TRIES else "answer"])])
            show(question.solution)
    except (EOFError, KeyboardInterrupt):
        show([])
    show(session.summary())


def _read(
    question: Question, own: dict[str, Own], data: list[Block], show: Show, ask: Read
) -> Verdict | None:
    """Asks until the answer is readable. None is a skip."""
    while True:
        typed = ask()
        command = typed.strip().lower()
        if command in ("quit", "q", "exit"):
            raise EOFError
        if command == "skip":
            return None
        if verdict := question.mark(typed, own):
            own |= question.own(typed)
            return verdict
        show(data if command == "data" else [Paragraph(question.unreadable)])
