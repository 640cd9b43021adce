"""Every command that makes something to show. Lessons and the playground run the same table."""

from tracer.kinds.table import KINDS
from tracer.practice import CHECK, QUIZ

SUBJECTS = KINDS | {each.name: each for each in (QUIZ, CHECK)}
