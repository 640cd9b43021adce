"""A run through a deck in the terminal: the queue, the fading hints and the score."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tracer.explain.blocks import Block, Heading, Paragraph
from tracer.explain.words import Words, joined
from tracer.practice.case import Case
from tracer.practice.questions.question import Own, Question
from tracer.practice.quiz.deck import RETURNS, WORDS, Deck


@dataclass
class Session:
    """Each first-try success fades one more worked step; a miss brings one back, and its kind."""

    deck: Deck
    queue: list[int] = field(init=False)
    faded: int = 0
    results: list[tuple[str, bool]] = field(default_factory=list)
    own: defaultdict[Case, dict[str, Own]] = field(default_factory=lambda: defaultdict(dict))

    def __post_init__(self) -> None:
        self.queue = list(range(self.deck.asked))

    def steps(self, question: Question) -> list[Words]:
        return list(question.steps[: max(0, len(question.steps) - self.faded)])

    def record(self, at: int, right: bool) -> None:
        """The first try at the card at the head of the queue, which then leaves it."""
        self.queue.remove(at)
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
        review = "; ".join(dict.fromkeys(kind for kind, right in self.results if not right))
        answered, left = len(self.results), len(self.queue)
        score = WORDS["score"].format(right=right, answered=answered)
        said = [score if answered else WORDS["none"]]
        if left:
            said.append(WORDS["left"].format(left=left, total=answered + left))
        if review:
            said.append(WORDS["review"].format(kinds=review))
        elif not left:
            said.append(WORDS["clean"])
        return [Heading(WORDS["summary"]), Paragraph(joined(said))]
