"""A lesson's block `exercise NAME`: the task, and where to do it. It runs no code."""

import re
from urllib.parse import urlencode

from markdown_it.token import Token
from markupsafe import Markup

from tracer.errors import InputError
from tracer.exercises.ladder import Exercise, exercise_named
from tracer.lessons import markup
from tracer.playground.coding import task_of
from tracer.playground.links import link_to_exercise
from tracer.render import html

# In plain type, "labels has the classes" reads as bad English.
_NAME = re.compile(
    r"\b(\w+_\w+|(labels|predictions|scores|average|result)(?= (has|is|says|returns)\b))"
)


def set_by(block: Token) -> Exercise | None:
    """None for any other block."""
    if markup.mark_of(block) != "tracer":
        return None
    words = [word for word in f"{block.info} {block.content}".split() if word != "$"]
    command, *names = [word for word in words if word.lower() != "tracer"] or [""]
    if command != "exercise":
        return None
    if len(names) != 1:
        raise InputError("Give one exercise's name and no options, as in 'exercise counts'.")
    return exercise_named(names[0])


def _task(exercise: Exercise) -> str:
    lines = exercise.starter.splitlines()
    head = next(line for line in lines if line.startswith(("def ", "class ")))
    task = [_NAME.sub(r"`\g<0>`", paragraph) for paragraph in task_of(exercise)]
    return "\n\n".join([f"**Exercise:** `{head.removesuffix(':')}`", *task])


def _commands(exercise: Exercise) -> str:
    return (
        "In a terminal, this command writes a file with the task:\n\n"
        f"```sh\ntracer exercise {exercise.name} -o {exercise.file_name}\n```\n\n"
        "Write your code in that file. Then test your code:\n\n"
        f"```sh\ntracer verify {exercise.file_name}\n```"
    )


def as_markdown(exercise: Exercise) -> str:
    return f"{_task(exercise)}\n\n{_commands(exercise)}\n"


def as_html(exercise: Exercise, playground: str, lesson: str) -> str:
    """The link names the `lesson`, so that the playground can lead back to it."""
    task, commands = (Markup(markup.parser().render(part(exercise))) for part in (_task, _commands))
    link = f"{link_to_exercise(playground, exercise.name)}&{urlencode({'lesson': lesson})}"
    return str(html.macros("embed").exercise(exercise.name, task, commands, playground and link))
