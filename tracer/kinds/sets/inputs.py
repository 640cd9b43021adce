"""From a table of sets or of tags to its walkthrough."""

from tracer.errors import InputError, does_not_apply
from tracer.kinds.sets.analysis import Sets
from tracer.kinds.sets.entities import by_sentence, of_tags
from tracer.kinds.sets.kind import SetsKind
from tracer.kinds.sets.labels import of_labels
from tracer.options.settings import Options
from tracer.phrases import option
from tracer.read.table import Table


def of_sets(table: Table, options: Options) -> SetsKind:
    _refuse_what_does_not_apply(options)
    whole = by_sentence(table) if table.tokens else table
    rows = of_tags(table, whole, options) if table.tokens else of_labels(table, options)
    analysis = Sets(
        options=options,
        origin=rows.table.origin,
        size=rows.members.rows,
        rows=rows,
        weighted=rows.members.weights is not None,
        members=rows.members,
    )
    if unknown := {*(options.metrics or ())} - {"all", *analysis.averaged}:
        raise InputError(
            f"Sets have no {min(unknown)}. Choose from precision, recall, f1, fbeta and jaccard.",
            "metrics",
        )
    groups = whole.groups
    return SetsKind(analysis.split(groups.values, groups.codes) if groups else analysis)


def _refuse_what_does_not_apply(options: Options) -> None:
    are_tags = options.source.entities
    reason = "Each sentence holds a set" if are_tags else "Each row holds a set"
    options.refuse(("positive", "costs", "interval", "confidence"), reason)
    if "TN" in options.only:
        raise InputError(f"With sets, {option('only')} takes TP, FP, FN or errors.", "only")
    if options.average == "binary" or (are_tags and options.average == "samples"):
        raise does_not_apply("average", reason, options.average)
    if are_tags:
        options.refuse(["threshold"], "Tags are not scores")
