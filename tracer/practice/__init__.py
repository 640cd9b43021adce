"""Practice: one model of a question, shared by check, quiz and worksheet."""

from dataclasses import replace

from tracer.kinds.kind import Command
from tracer.options.groups import COUNTED, MEASURES, RANKING, ROWS, SETS, groups, writing
from tracer.options.table import named


def topics_help() -> str:
    from tracer.practice.topics import TOPICS

    return f"One of {', '.join(TOPICS)}."


_ANSWERS = [
    *named("answers"),
    *named("by", help="The groups or folds. Also checks for a mean of the groups."),
    *named("bins"),
    *named("batch_size", help="Rows in each batch. Also checks for a mean of the batches."),
]
_INPUT = [*ROWS, *COUNTED, *RANKING]
_UNUSED = named("metrics steps only", hidden=True)  # so that a trace's options can be pasted in
CHECK = Command(
    "check",
    "Check your answer, and name the mistake in it.\n\nThe exit status is 1 if any answer is "
    "wrong.",
    example="check --example patients --answer precision=18/25",
    groups={"Answers": _ANSWERS, **groups([*_INPUT, *SETS], MEASURES, [*named("title"), *_UNUSED])},
    maker="tracer.practice.check:check",
)
_SAVED = "Write a page (.html), or questions with folded answers (.md)."
_OUTPUT = [*writing(("text", "markdown", "html"), "FILE", _SAVED), *named("color math")]
_NAMES = "The classes to report, in order. For a matrix or for generated data, their names."
_MEASURES = [
    replace(each, help=_NAMES) if each.key == "classes" else each
    for each in MEASURES
    if each.key != "average"
]
QUIZ = Command(
    "quiz",
    "Take a quiz, on your own data or on generated data.",
    example="quiz --topic guards -o quiz.html",
    groups={
        "Questions": [*named("topic", help=topics_help), *named("ask seed story")],
        **groups(_INPUT, _MEASURES, named("title"), Output=_OUTPUT),
    },
    maker="tracer.practice.quiz.deck:deck",
)
