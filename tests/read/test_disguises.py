"""Sure, or ask. Disguised data gives the clean result or a question, and plain data no question."""

import json
import math
import random
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
from seqeval.metrics.sequence_labeling import get_entities
from sklearn.metrics import brier_score_loss, roc_auc_score

import tracer

ANIMALS = ["ant", "bee", "cat", "dog"]
TAGS = ["O", "O", "B-PER", "I-PER", "B-LOC", "I-LOC"]


def noisy(dice, values, pool, right=0.75):
    return [value if dice.random() < right else dice.choice(pool) for value in values]


def of_classes(dice, pool):
    labels = pool * 3 + dice.choices(pool, k=dice.randint(20, 40))
    dice.shuffle(labels)
    return {"label": labels, "prediction": noisy(dice, labels, pool)}


def of_scores(dice):
    labels = of_classes(dice, [0, 1])["label"]
    scores = [round(dice.uniform(0.02, 0.7) + 0.28 * label, 2) for label in labels]
    return {"label": labels, "score": [0.51 if score == 0.5 else score for score in scores]}


def of_sets(dice):
    def one():
        return "|".join(dice.sample(ANIMALS, dice.choice([1, 1, 2, 3])))

    labels = [one() for _ in range(30)]
    return {
        "label": labels,
        "prediction": [each if dice.random() < 0.6 else one() for each in labels],
    }


def of_tags(dice):
    sentences = sorted(dice.choices(range(12), k=70))
    labels = dice.choices(TAGS, k=70)
    return {"sentence": sentences, "label": labels, "prediction": noisy(dice, labels, TAGS)}


def cells(pairs):
    """TP, FP and FN of each class, from pairs of sets. A class is a member or its first part."""
    found = Counter()
    for actual, said in pairs:
        for cell, members in enumerate((actual & said, said - actual, actual - said)):
            found.update((m[0] if isinstance(m, tuple) else m, cell) for m in members)
    return sorted([found[name, cell] for cell in range(3)] for name in {name for name, _ in found})


def recounted(data):
    pairs = zip(data["label"], data["prediction"])
    return cells(({*str(a).split("|")}, {*str(b).split("|")}) for a, b in pairs)


def entities_recounted(data):
    rows = pd.DataFrame(data).groupby("sentence")
    return cells(
        [{*get_entities([*own[side]])} for side in ("label", "prediction")] for _, own in rows
    )


def binary_recounted(data):
    said = data.get("prediction") or [int(score > 0.5) for score in data["score"]]
    found = Counter(zip(data["label"], said))
    return [found[1, 1], found[0, 1], found[1, 0], found[0, 0]]


def per_class(found):
    return sorted([*each["counts"].values()][:3] for each in found.get("per_class", {}).values())


def four_cells(found):
    return [*found.get("counts", {}).values()]


def value(key):
    return lambda found: round(found["metrics"][key]["value"], 9)


def by(reference):
    return lambda data: round(reference(data["label"], data["score"]), 9)


KINDS = {  # the command, its clean data, the right result, and the same from the JSON
    "binary": ("trace", lambda d: of_classes(d, [0, 1]), binary_recounted, four_cells),
    "classes": ("trace", lambda d: of_classes(d, ANIMALS), recounted, per_class),
    "numbers": ("trace", lambda d: of_classes(d, [0, 1, 2, 3]), recounted, per_class),
    "threshold": ("trace", of_scores, binary_recounted, four_cells),
    "sweep": ("sweep", of_scores, by(roc_auc_score), value("roc_auc")),
    "calibration": ("calibration", of_scores, by(brier_score_loss), value("brier")),
    "sets": ("trace --multilabel", of_sets, recounted, per_class),
    "sets unnamed": ("trace", of_sets, recounted, per_class),
    "entities": ("trace --entities", of_tags, entities_recounted, per_class),
    "tags unnamed": ("trace", of_tags, entities_recounted, per_class),
}
NAMED = ("classes", "sets", "entities")
SCORED = ("threshold", "sweep", "calibration")


def lines_of(data, **settings):
    return pd.DataFrame(data).to_csv(index=False, **settings).splitlines()


def saved(lines, end="\n", start=""):
    Path("in.csv").write_bytes((start + end.join(lines) + end).encode())
    return "in.csv"


def changed(column, change):
    return lambda data: saved(lines_of(data | {column: [*map(change, data[column])]}))


def padded(mark):
    def disguise(data):
        frame = pd.DataFrame(data).astype(object)
        padding = frame.iloc[[4, 9, 9, 15]].assign(label=mark)
        return saved(lines_of(pd.concat([frame, padding]).sort_index(kind="stable")))

    return disguise


def with_header_again(data):
    lines = lines_of(data)
    return saved([*lines[:9], lines[0], *lines[9:]])


def with_totals(data):
    return saved([*lines_of(data), ",".join(["Total", *["31"] * (len(data) - 1)])])


def in_two_files(key):
    def disguise(data):
        frame = pd.DataFrame(data).assign(**{key: [f"x{n}.png" for n in range(len(data["label"]))]})
        frame[[key, "label"]].sample(frac=1, random_state=0).to_csv("truth.csv", index=False)
        return saved(lines_of(frame.drop(columns="label"))) + " --truth truth.csv"

    return disguise


def as_confidence(data):
    said = [int(score > 0.5) for score in data["score"]]
    sure = [round(max(score, 1 - score), 2) for score in data["score"]]
    return saved(lines_of({"label": data["label"], "prediction": said, "confidence": sure}))


def as_records(data):
    Path("in.jsonl").write_text(pd.DataFrame(data).to_json(orient="records", lines=True))
    return "in.jsonl"


def as_workbook(data):
    pd.DataFrame(data).to_excel("in.xlsx", index=False, startrow=2)
    return "in.xlsx"


DISGUISES = {  # how it is saved, and the kinds that it can happen to
    "plain": (lambda data: saved(lines_of(data)), KINDS),
    "windows": (lambda data: saved(lines_of(data, sep=";"), "\r\n", "\ufeff"), KINDS),
    "tabs": (lambda data: saved(lines_of(data, sep="\t")), KINDS),
    "a title": (lambda data: saved(["Results of run 4", "", *lines_of(data)]), KINDS),
    "a fence": (lambda data: saved(["```csv", *lines_of(data), "```"]), KINDS),
    "the header again": (with_header_again, KINDS),
    "totals": (with_totals, KINDS),
    "an index": (lambda data: saved(pd.DataFrame(data).to_csv().splitlines()), KINDS),
    "records": (as_records, KINDS),
    "a workbook": (as_workbook, KINDS),
    "padding": (padded(-100), KINDS.keys() - {"tags unnamed"}),
    "named padding": (padded("<PAD>"), KINDS),
    "shouted": (changed("prediction", str.upper), ("classes", "sets")),
    "whispered": (changed("prediction", str.lower), ["entities"]),
    "from 1": (changed("prediction", lambda code: code + 1), ("binary", "numbers")),
    "as words": (changed("prediction", ["no", "yes"].__getitem__), ["binary"]),
    "signs": (changed("prediction", [-1, 1].__getitem__), ["binary"]),
    "as codes": (changed("prediction", ANIMALS.index), ["classes"]),
    "floats": (changed("prediction", float), ("binary", "numbers")),
    "lists": (changed("label", lambda cell: str(cell.split("|"))), ["sets"]),
    "spaces": (changed("prediction", lambda cell: cell.replace("|", " ")), ["sets"]),
    "percentages": (changed("score", lambda score: round(100 * score)), ("threshold", "sweep")),
    "logits": (changed("score", lambda p: math.log(p / (1 - p))), ("threshold", "sweep")),
    "confidence": (as_confidence, SCORED),
    "ids in another order": (in_two_files("id"), ("binary", "classes", "sets", *SCORED)),
    "names in another order": (in_two_files("image"), ("binary", "classes", "sets", *SCORED)),
}


@pytest.mark.parametrize(
    ("kind", "disguise"),
    [(kind, name) for name, (_, kinds) in DISGUISES.items() for kind in KINDS if kind in kinds],
)
def test_disguised_data_gives_the_clean_result_or_a_question(kind, disguise, outcome):
    command, drawn, right, read = KINDS[kind]
    for seed in range(2):
        data = drawn(random.Random(f"{kind} {disguise} {seed}"))
        found = outcome(f"{command} {DISGUISES[disguise][0](data)} --steps none")
        if not isinstance(found, dict):
            assert right(data) in map(read, found.results()), found
        else:
            assert read(found) == right(data)
            assert not [note for note in found["notes"] if note["warning"]]


POOLS = [
    [0, 1], [False, True], ["no", "yes"], [-1, 1], ["ham", "spam"], [0, 1, 2], [1, 2, 3, 4, 5],
    [-1, 0, 1], ANIMALS, [*range(10)], [*range(30)], [*"ABCDEF"], ["low risk", "high risk", "mid"],
]  # fmt: skip


def ordinary(dice):
    """A command and its data. The model may be perfect, useless, or give one answer only."""
    rows, right = dice.choice([1, 2, 3, 4, 6, 10, 25, 80]), dice.choice([0, 0, 0.5, 0.9, 1])
    kind, pool = (
        dice.choice(["classes"] * 4 + ["scores"] * 2 + ["sets", "tags"]),
        dice.choice(POOLS),
    )
    if kind == "sets":
        sides = [[dice.sample(ANIMALS, dice.randint(0, 3)) for _ in range(rows)] for _ in "ab"]
        sides[0][0] = ["ant", "bee"]
        return tracer.trace, dict(zip(("label", "prediction"), sides)), {"multilabel": True}
    if kind == "tags":
        labels = [dice.choices(TAGS, k=dice.randint(1, 6)) for _ in range(rows)]
        said = [noisy(dice, each, TAGS, right) for each in labels]
        return tracer.trace, {"label": labels, "prediction": said}, {"entities": True}
    pool = dice.choice(POOLS[:4]) if kind == "scores" else pool
    labels = dice.choices(pool, [dice.random() ** 3 + 0.01 for _ in pool], k=rows)
    if kind == "classes":
        answers = dice.choice([pool, pool, pool[:1]])
        return (
            tracer.trace,
            {"label": labels, "prediction": noisy(dice, labels, answers, right)},
            {},
        )
    lean = [(each == pool[1]) * right * dice.choice([1, 1, -1]) for each in labels]
    scores = [round(min(max(dice.random() + each / 3, 0), 1), 2) for each in lean]
    command = dice.choice([tracer.trace, tracer.sweep, tracer.calibration])
    return command, {"label": labels, "score": scores}, {"positive": pool[1]}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("hundred", range(10))
def test_a_thousand_ordinary_inputs_meet_no_question(hundred, tmp_path):
    asked = []
    for seed in range(100 * hundred, 100 * hundred + 100):
        dice = random.Random(seed)
        command, data, options = ordinary(dice)
        pd.DataFrame(data).to_csv(tmp_path / "in.csv", index=False)
        given = dice.choice(
            [{"file": tmp_path / "in.csv"}, {f"{name}s": cells for name, cells in data.items()}]
        )
        try:
            command(**given, **options)
        except tracer.InputError as error:
            asked.append((seed, json.dumps(data)[:200], str(error)))
    assert not asked
