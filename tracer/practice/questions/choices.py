"""Questions that ask for a prediction before the reveal, answered by choosing an option."""

from collections.abc import Mapping

from tracer.count.cells import Counts, added, by_cell
from tracer.explain.blocks import Block, Paragraph
from tracer.explain.figures import CELL_NAMES
from tracer.explain.words import Words, capital, joined, say
from tracer.explain.working import denominator, guard, metric_working, sides_of, tally
from tracer.kinds.binary.analysis import Binary
from tracer.kinds.classes.analysis import Multiclass
from tracer.measure.averages import pooled
from tracer.measure.metric import Metric
from tracer.measure.registry import (
    ACTUAL_NEGATIVE,
    ACTUAL_POSITIVE,
    EVERYONE,
    PRECISION,
    PREDICTED_POSITIVE,
)
from tracer.measure.results import Known, measure
from tracer.practice.questions.numeric import MEANING, where
from tracer.practice.questions.question import Choice, Question

GUARD = "whether a denominator is 0"


def _choice(
    kind: str, prompt: Words, right: Words, feedback: Mapping[Words, Words], *solution: Block
) -> Question:
    """`feedback` has every option, in order, with what to say to someone who wrongly picks it."""
    options = [
        Choice(text, text == right, "" if text == right else why) for text, why in feedback.items()
    ]
    return Question(kind, prompt, solution, options=options)


def cell_question(
    analysis: Binary, at: int, cell: str, label: Words, prediction: Words
) -> Question:
    sides = sides_of(analysis)
    text = (
        "At index {} the actual class is {} and the predicted class is {}. With {pos} as the "
        "positive class, which cell is that?"
    )
    options = [
        Choice(
            f"{c}: {name}",
            c == cell,
            "" if c == cell else sides.say(f"A {name} is a row that {MEANING[c]}."),
            [c.lower(), name],
        )
        for c, name in CELL_NAMES.items()
    ]
    why = Paragraph(sides.say(f"It {MEANING[cell]}, so it is a {CELL_NAMES[cell]} ({cell})."))
    prompt = sides.say(text, str(at), label, prediction)
    return Question("which cell a row belongs in", prompt, [why], options=options)


def denominator_question(analysis: Binary, metric: Metric) -> Question:
    sides = sides_of(analysis)
    owners = {
        PREDICTED_POSITIVE: "precision",
        ACTUAL_POSITIVE: "recall",
        ACTUAL_NEGATIVE: "specificity",
        EVERYONE: "accuracy",
    }
    [right], result = metric.populations, analysis.results[metric.key]
    options: dict[Words, Words] = {
        capital(sides.say(rows.members)): say(
            "That is {}, the denominator of {}.", rows.size, owner
        )
        for rows, owner in owners.items()
    }
    why = joined(
        [denominator(metric, result, analysis.known, sides), where(analysis, right.size.symbols)]
    )
    prompt = f"Which rows make the denominator of {metric.name}?"
    members = capital(sides.say(right.members))
    return _choice("which rows make a denominator", prompt, members, options, Paragraph(why))


def guard_question(
    analysis: Binary, metric: Metric, counts: Counts | Known, when: str = ""
) -> Question:
    known = by_cell(counts) if isinstance(counts, Counts) else counts
    sides, result = sides_of(analysis), measure(metric, known, analysis.options.zero_division)
    [population] = metric.populations
    look = sides.say(
        f"A metric is undefined only if its denominator is 0. Count {population.members}."
    )
    why = joined([denominator(metric, result, known, sides), guard(metric, result, known, sides)])
    prompt = f"Is the denominator of {metric.name} 0{when}?"
    yes, no = "Yes", "No"
    right = yes if result.guarded else no
    return _choice(GUARD, prompt, right, {yes: look, no: look}, Paragraph(why))


def direction_question(
    analysis: Binary, metric: Metric, event: Words, after: Counts
) -> Question | None:
    """Which way a metric moves when the counts become `after`. None if it is ever undefined."""
    results = [measure(metric, counts) for counts in (analysis.counts, after)]
    was, now = (result.measured for result in results)
    if was is None or now is None:
        return None
    hint = say("Look at which counts change, and where each one is in {}.", metric.formula)
    moves = {"It rises": now > was, "It falls": now < was, "It stays the same": now == was}
    return _choice(
        "which way a metric moves",
        joined([event, f"What happens to {metric.name}?"]),
        next(move for move, happens in moves.items() if happens),
        dict.fromkeys(moves, hint),
        Paragraph(f"The counts go from {tally(analysis.counts)} to {tally(after)}."),
        *(metric_working(metric, result, sides_of(analysis), 1) for result in results),
    )


def new_row_question(analysis: Binary, metric: Metric, cell: str) -> Question | None:
    if analysis.weighted or not analysis.complete:
        return None
    one = Counts(**{cell.lower(): 1})
    event = sides_of(analysis).say(f"One more {{row}} arrives. It {MEANING[cell]}.")
    return direction_question(analysis, metric, event, added(analysis.counts, one))


def rarer_question(analysis: Binary) -> Question | None:
    tp, fp, fn, tn = analysis.counts
    event = sides_of(analysis).say(
        "We now use {model} where there are ten times as many {rows} that {are_neg}. The "
        "number that {are_pos} stays the same."
    )
    return direction_question(
        analysis, analysis.named(PRECISION), event, Counts(tp, 10 * fp, fn, 10 * tn)
    )


def cost_question(analysis: Binary, misses_cost_more: bool) -> Question:
    sides = sides_of(analysis)
    miss, alarm = "a false negative", "a false positive"
    costly, cheap = (miss, alarm) if misses_cost_more else (alarm, miss)
    precision, recall = "Precision", "Recall"
    right, cell = (recall, "FN") if misses_cost_more else (precision, "FP")
    return _choice(
        "which metric suits the costs",
        sides.say(
            f"The positive class is {{pos}}. Suppose that {costly} costs twenty times as much as "
            f"{cheap}. Which metric should you watch most?"
        ),
        right,
        {
            precision: (
                "Precision falls with false positives. False negatives are not in its formula."
            ),
            recall: "Recall falls with false negatives. False positives are not in its formula.",
            "Accuracy": "Accuracy treats both kinds of error the same.",
        },
        Paragraph(
            f"The more costly error is an {cell}, and {right.lower()} is the metric that counts "
            "only that error."
        ),
    )


def which_average_question(rare_matters: bool) -> Question:
    aim = (
        "every class to count equally, however rare"
        if rare_matters
        else "to add up the counts of all classes and divide once"
    )
    micro, macro = "Micro", "Macro"
    ideas: dict[Words, Words] = {
        micro: (
            "The micro average adds up the counts of all classes, so large classes matter most."
        ),
        macro: (
            "The macro average is the plain mean of the classes' values, whatever their sizes."
        ),
        "Weighted": "The weighted average weights each class's value by its support.",
    }
    right = macro if rare_matters else micro
    return _choice(
        "choosing an average",
        f"You want {aim}. Which average is that?",
        right,
        ideas,
        Paragraph(ideas[right]),
    )


def micro_question(analysis: Multiclass) -> Question:
    """Only for a list of classes that covers every row."""
    counts, hint = pooled(analysis.counts), "Think what one wrong row adds to the pooled FP and FN."
    right = "They are equal"
    return _choice(
        "the micro average",
        "Which is larger here, micro precision or micro recall?",
        right,
        dict.fromkeys(("Micro precision", "Micro recall", right), hint),
        Paragraph(
            say(
                "Each wrong row is an FP for the predicted class and an FN for the actual class. "
                "So pooled FP and FN are both {}, and the two denominators are equal.",
                counts.fp,
            )
        ),
    )


def always_question() -> Question:
    right = "Recall cannot rise"
    return _choice(
        "what a higher threshold always does",
        "You raise the threshold. Which of these is true on any data?",
        right,
        {
            "Precision cannot fall": "It usually rises, but it can fall when a TP becomes an FN.",
            right: "",
            "Accuracy cannot fall": "Accuracy can fall, because a TP can become an FN.",
        },
        Paragraph("A higher threshold can only take rows out of TP, while TP + FN stays the same."),
    )
