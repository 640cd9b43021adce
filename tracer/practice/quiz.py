"""A quiz: its deck of questions, and the rules of a session, which the quiz page follows too."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from tracer import analyse
from tracer.errors import InputError
from tracer.explain import rows
from tracer.explain.blocks import Block, Document, Facts, Fold, Heading, Paragraph
from tracer.explain.words import Words, joined, say
from tracer.practice import generator, topics
from tracer.practice.question import Question
from tracer.practice.topics import Case
from tracer.read.table import Table
from tracer.read.typed import one_of, whole_number

TRIES = 2
CAUSES = 2  # of a wrong answer, how many are shown; `check` gives them all
RETURNS = 2  # how often a missed kind of question comes back
_INPUTS = ("labels", "predictions", "scores", "counts", "file", "example")


class Card(NamedTuple):
    case: Case
    question: Question


@dataclass(frozen=True)
class Deck:
    topic: str
    seed: int
    cards: list[Card]
    asked: int  # the first cards are asked in turn; the rest stand by for kinds that are missed
    table: Table | None

    @property
    def title(self) -> str:
        return f"Quiz: {self.topic}"

    def spares(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for at, card in enumerate(self.cards[self.asked :], self.asked):
            found.setdefault(card.question.kind, []).append(at)
        return found


def deck(topic: str | None, seed: object, **options: Any) -> Deck:
    """On the user's data if there is any. A kind that comes back always has fresh numbers."""
    topic = None if topic is None else one_of(topic, "--topic", generator.TOPICS)
    number = whole_number(seed, "--seed")
    dice = generator.Dice(f"quiz {number}")
    own = []
    if any(options.get(key) is not None for key in _INPUTS):
        if options.get("counts") is not None and topic in ("thresholds", "averages"):
            raise InputError(f"--topic {topic} needs rows, and --counts has none. Try binary.")
        if topic == "thresholds" and options.get("threshold") is None:
            options["threshold"] = 0.5
        if topic == "averages" and options.get("positive") is None:
            options["average"] = "macro"
        analysis = analyse.trace(**options)
        topic, table = topic or topics.topic_for(analysis), analysis.table
        own = [Case(rows.title(table, "Your data"), table.origin.story if table else "", analysis)]
        own[0].data()  # refuses data that is too wide to show
    else:
        given = {f"--{key}": options.get(key) for key in ("positive", "threshold")}
        given["--zero-division"] = options.get("zero_division", "0") != "0"
        analyse.refuse_unused(given, "With no input the data is generated")
    topic = topic or "binary"
    cases = own + [Case.of(variant) for variant in islice(generator.variants(topic, number), 4)]
    first, second, *rest = (
        [Card(case, question) for question in topics.quiz_questions(topic, case, dice)]
        for case in cases
    )
    again = [] if own else [card for card in second if card.question.result][:2]
    spare = [card for cards in rest[:RETURNS] for card in cards]
    return Deck(
        topic,
        number,
        first + again + spare,
        len(first + again),
        cases[0].analysis.table if own else None,
    )


@dataclass
class Session:
    """Each first-try success fades one more worked step; a miss brings one back, and its kind."""

    deck: Deck
    queue: list[int] = field(init=False)
    faded: int = 0
    results: list[tuple[str, bool]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.queue = list(range(self.deck.asked))

    def steps(self, question: Question) -> list[Words]:
        return list(question.steps[: max(0, len(question.steps) - self.faded)])

    def record(self, at: int, right: bool) -> None:
        """The first try at the card that has just left the queue."""
        question = self.deck.cards[at].question
        missed = Counter(kind for kind, right in self.results if not right)[question.kind]
        self.results.append((question.kind, right))
        if question.steps:
            self.faded = self.faded + 1 if right else max(0, self.faded - 1)
        if not right and missed < RETURNS:
            spares = self.deck.spares().get(question.kind, [at])
            self.queue.insert(2, spares[missed * len(spares) // RETURNS])

    def summary(self) -> list[Block]:
        right = sum(right for _, right in self.results)
        review = dict.fromkeys(kind for kind, right in self.results if not right)
        advice = say("To review: {}.", joined(review, "; ")) if review else "Nothing to review."
        score = f"Right at the first try: {right} of {len(self.results)}."
        return [
            Heading("Summary"),
            Paragraph(joined([score, advice]) if self.results else "No question was answered."),
        ]


def options_list(question: Question) -> list[Block]:
    items = [(f"{letter})", option.text) for letter, option in zip("abcdefgh", question.options)]
    return [Facts(items)] if items else []


def answer_blocks(question: Question) -> list[Block]:
    right = [Paragraph(say("{}.", option.text)) for option in question.options if option.right]
    return [*right, *question.solution]


def on_paper(deck: Deck) -> Document:
    """The questions with folded answers, for where nothing can run."""

    def blocks() -> Iterator[Block]:
        case = None
        for number, card in enumerate(deck.cards[: deck.asked], 1):
            if card.case is not case:
                case = card.case
                yield from (Heading(case.title), Paragraph(case.setting), case.data())
            yield Paragraph(say("Question {}. {}", number, card.question.prompt))
            yield from options_list(card.question)
            yield Fold("Answer", answer_blocks(card.question))

    return Document(deck.title, [f"seed {deck.seed}"], blocks())
