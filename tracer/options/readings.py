"""The words of --assume. Each names a reading that a question offers and no other option gives."""

from tracer.options.typed import one_of, typed_names

# The input as it stands. --verbatim assumes all of these.
AS_IT_STANDS = (
    "labels",  # every label is a real class: not padding, a total, a copy or a measured number
    "predictions",  # every prediction is a real class, even one that is never a label
    "distinct",  # names that look alike, or that never match, are different things
    "one-label",  # a cell is one name, though it seems to join several
    "items",  # each tag, or each item of a list, is a row of its own
    "rows",  # every line is a row of data
    "quoted",  # a quoted cell runs over several lines, though each looks like a row
    "position",  # rows belong together by their position, whatever their ids
    "unweighted",  # each row counts once
    "pooled",  # the rows of all the queries are one ranking
    "scores",  # a higher score speaks for the positive class
    "column-order",  # score columns follow the sorted classes
    "counts",  # a matrix holds counts, written with a decimal point
    "fractions",  # a rate with no % sign is a fraction of 1
)
OTHERS = (
    "empty-sets",  # a missing set is an empty one
    "comments",  # a line that starts with # is no row
    "commas",  # commas and semicolons part the labels in a cell, as bars do
    "double-spaced",  # an empty line follows each token, and two end a sentence
    "spaces",  # spaces part the labels in a cell
    "unquoted",  # a quote that does not enclose a cell is part of the text
    "alike",  # numbers or groups that are written nearly alike are one thing
    "ranks",  # a lower score is a better rank
    "other-class",  # the scores are those of the negative class
    "text-order",  # score columns follow the classes sorted as text
    "index",  # rows belong together by their pandas index
    "reverse-order",  # two score columns are for the second class, and then the first
    "matrix",  # the file is a confusion matrix
    "same-order",  # a matrix's columns are the classes of its rows, in order
    "totals",  # a matrix has totals, though they do not add up
    "thousands",  # a point in a matrix's counts marks thousands
    "percentages",  # a rate with no % sign is a percentage
)


def read_readings(value: object, name: str) -> tuple[str, ...]:
    return tuple(one_of(each, name, (*AS_IT_STANDS, *OTHERS)) for each in typed_names(value))
