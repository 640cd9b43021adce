"""The stated limits. Input past one is refused."""

from tracer.errors import InputError
from tracer.phrases import option

ROWS = 50_000_000
COLUMNS = 20_000
CLASSES = 5_000
MATRIX = 1_000  # classes in a matrix that is given as one
PRINTOUT = 30_000_000  # characters in the file of a matrix
NAME = 1_000  # characters in the name of a class
PAGE_STEPS = 1_000
TABLE_ROWS = 10_000  # the rows that a page lists for --only
VARIANTS = 1_000
SHEET_NAME = 40  # characters in the name of a generated class, so that a sheet fits on one page
STORY = 500  # characters in a story, for the same reason
THRESHOLDS = 100_000
NAMED_THRESHOLDS = 1_000  # values of --threshold in a sweep
BINS = 1_000
TOPS = 20  # values of --top
STUDENTS = 5_000
GROUPS = 1_000
LINKED = 2_000  # rows in a link to the playground; a link to more holds their counts
PLAYGROUND = 20_000_000  # bytes of input


def check_rows(rows: int) -> None:
    if rows > ROWS:
        raise InputError(
            f"The input has more than the limit of {ROWS:,} rows. "
            f"Take a sample, or count the four cells yourself and pass {option('counts')}."
        )
