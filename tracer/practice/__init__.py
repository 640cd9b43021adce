"""Practice: one model of a question, shared by check, quiz and worksheet."""

from tracer.kinds.kind import Command
from tracer.options.groups import COUNTED, DOCUMENT, FILES, MEASURES, RANKING, ROWS, writing
from tracer.options.table import named


def topics_help() -> str:
    from tracer.practice.topics import TOPICS

    return f"One of {', '.join(TOPICS)}."


CHECK = Command(
    "check",
    "Mark an answer, and name the mistake behind it.\n\nThe exit status is 1 if any answer is "
    "wrong.",
    "check --example patients --answer precision=18/25",
    {
        "Answers": [
            *named("answers"),
            *named(
                "batch_size", help="The size of the batches, if you may have averaged over some."
            ),
        ],
        "Input": [*ROWS, *COUNTED, *RANKING],
        "What to measure": MEASURES,
        "What to show": [*named("title"), *named("metrics steps only", hidden=True)],  # as trace's
        "Reading": FILES,
        "Output": DOCUMENT,
    },
    "tracer.practice.check:check",
)
QUIZ = Command(
    "quiz",
    "Practise, on your own data or on generated data.",
    "quiz --topic guards -o quiz.html",
    {
        "Questions": [*named("topic", help=topics_help), *named("ask seed")],
        "Input": [*ROWS, *COUNTED, *RANKING],
        "What to measure": [each for each in MEASURES if each.key != "average"],
        "What to show": named("title"),
        "Reading": FILES,
        "Output": [
            *writing(
                ("text", "markdown", "html"),
                "FILE",
                "Write a page (.html), or questions with folded answers (.md).",
            ),
            *named("color math"),
        ],
    },
    "tracer.practice.quiz.deck:deck",
)
