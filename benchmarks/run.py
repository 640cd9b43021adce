"""Race tracer against the installed peers, in one run. Prints Markdown tables.

Each time is the best of a few runs on seeded synthetic data, with validation included.
"""

import os
import platform
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections import deque
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright
from sklearn import metrics
from sklearn.calibration import calibration_curve

import tracer
from tracer.exercises.ladder import LADDER

ROWS = 1_000_000
THREE = ("precision", "recall", "f1")
GIB = 2**30
NAMES = np.array(["ham", "spam"])
PANDAS = (
    "import sys, pandas; from sklearn.metrics import classification_report;"
    "d = pandas.read_csv(sys.argv[1]); print(classification_report(d.actual, d.predicted))"
)
ONE_LINER = (
    "from sklearn.metrics import classification_report;"
    "print(classification_report([1, 0, 1, 0], [1, 1, 0, 0]))"
)
REDRAW = """(text) => new Promise((resolve) => {
    const start = performance.now(), field = document.querySelector("[name=predictions]");
    let answered;
    new MutationObserver(() => { answered ??= performance.now() - start; })
        .observe(document.querySelector(".shown"), { childList: true });
    document.querySelector("iframe").onload = () => resolve([answered, performance.now() - start]);
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
})"""
# A child's own peak. The kernel's ru_maxrss would include this large parent's, from the fork.
WITH_PEAK = (
    "import atexit, runpy; atexit.register(lambda: print("
    "*[line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line]));"
    "runpy.run_module('tracer', run_name='__main__')"
)


def best(work, runs=5):
    return min(timeit.repeat(work, number=1, repeat=runs))


def python(*arguments, **settings):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True, **settings).stdout


def rows_of(count, classes):
    random = np.random.default_rng(0)
    labels = random.integers(0, classes, count)
    return labels, np.where(random.random(count) < 0.8, labels, random.integers(0, classes, count))


def csv_file(folder, count, names):
    path = folder / f"{count}-{names[0]}.csv"
    labels, predictions = rows_of(count, 2)
    lines = np.array([f"{a},{b}\n" for a in names for b in names], object)
    path.write_text("actual,predicted\n" + "".join(lines[2 * labels + predictions]))
    return path


def wide_file(folder, size=1000):
    random, path = np.random.default_rng(0), folder / "wide.csv"
    table = np.column_stack([random.integers(0, size, size), random.random((size, size))])
    header = ",".join(["label", *(f"p{at}" for at in range(size))])
    np.savetxt(path, table, ["%d"] + ["%.6f"] * size, ",", header=header, comments="")
    return path


def races(folder):
    """The work, the peer, the floor of the ratio, then tracer's work and the peer's."""
    y, p = rows_of(ROWS, 2)
    y10, p10 = rows_of(ROWS, 10)
    scores = np.random.default_rng(1).normal(y, 1)
    report = "`precision_recall_fscore_support`"

    def binary():
        traced = tracer.trace(y, p)
        return [traced.metrics[key].value for key in THREE], traced.counts_at(ROWS // 2)

    yield (
        ("binary `trace`: precision, recall, F1 and one `counts_at`", report, 20),
        binary,
        lambda: metrics.precision_recall_fscore_support(y, p, average="binary"),
    )
    yield (
        ("ten classes, macro F1", report, 15),
        lambda: tracer.trace(y10, p10).averages["macro"]["f1"].value,
        lambda: metrics.precision_recall_fscore_support(y10, p10, average="macro"),
    )
    yield (
        ("`sweep`, both areas", "`roc_auc_score` and `average_precision_score`", 5),
        lambda: tracer.sweep(y, scores).metrics["roc_auc"].value,
        lambda: (metrics.roc_auc_score(y, scores), metrics.average_precision_score(y, scores)),
    )
    for kind, names in (("0/1", ["0", "1"]), ("text", NAMES)):
        path = csv_file(folder, ROWS, names)
        ours = ("-m", "tracer", "trace", path, "--positive", names[1], "-o", folder / "page.html")
        yield (
            (
                f"CSV of {kind} labels to HTML, whole process",
                "pandas and `classification_report`",
                2.5,
            ),
            lambda ours=ours: python(*ours),
            lambda path=path: python("-c", PANDAS, path),
        )
    yield (
        ("cold start on four rows", "a `classification_report` one-liner", 4),
        lambda: python("-m", "tracer", "trace", "--labels", "1,0,1,0", "--predictions", "1,1,0,0"),
        lambda: python("-c", ONE_LINER),
    )
    wide = wide_file(folder)
    yield (
        ("CSV of 1,000 rows by 1,000 scores to HTML, whole process", "pandas's `read_csv`", 1 / 3),
        lambda: python("-m", "tracer", "trace", wide, "-o", folder / "page.html"),
        lambda: python("-c", "import sys, pandas; pandas.read_csv(sys.argv[1])", wide),
    )
    yield from score_races(y, scores)
    other = np.where(np.arange(ROWS) % 10, p, 1 - p)
    yield (
        ("`compare` with 100,000 rows changed, and its swap test", f"{report}, twice", None),
        lambda: tracer.compare(y, p, other).to_dict(),
        lambda: [metrics.precision_recall_fscore_support(y, each) for each in (p, other)],
    )
    yield from set_races()
    if find_spec("pycm"):
        import pycm

        yield (
            ("ten classes, macro F1", "PyCM", None),
            lambda: tracer.trace(y10, p10).averages["macro"]["f1"].value,
            lambda: pycm.ConfusionMatrix(y10, p10).F1_Macro,
        )
    if find_spec("river"):
        yield from river_races(y[:10_000].tolist(), p[:10_000].tolist())


def score_races(y, scores):
    chances, queries = 1 / (1 + np.exp(1 - 2 * scores)), np.arange(ROWS) // 1000
    yield (
        ("`calibration`", "`log_loss`, `brier_score_loss` and `calibration_curve`", 3),
        lambda: tracer.calibration(y, chances).metrics["ece"].value,
        lambda: (
            metrics.log_loss(y, chances),
            metrics.brier_score_loss(y, chances),
            calibration_curve(y, chances, n_bins=10),
        ),
    )
    yield (
        ("`sweep` of 1,000 queries, both areas", "the two functions, for each query", None),
        lambda: tracer.sweep(y, scores, by=queries).to_dict(),
        lambda: [
            (metrics.roc_auc_score(*each), metrics.average_precision_score(*each))
            for each in zip(y.reshape(1000, -1), scores.reshape(1000, -1))
        ],
    )


def set_races():
    from seqeval.metrics import classification_report

    random = np.random.default_rng(2)
    y = (random.random((100_000, 100)) < 0.05).astype(np.int8)
    p = np.where(random.random(y.shape) < 0.02, 1 - y, y)
    yield (
        ("100,000 rows of 100 labels, macro F1", "`precision_recall_fscore_support`", 1),
        lambda: tracer.trace(y, p).averages["macro"]["f1"].value,
        lambda: metrics.precision_recall_fscore_support(y, p, average="macro"),
    )
    tags = np.array(["O"] * 12 + ["B-PER", "I-PER", "B-LOC", "I-LOC"])
    actual, said = (tags[codes].reshape(-1, 20).tolist() for codes in rows_of(ROWS, len(tags)))
    yield (
        ("a million tokens, the report by entity", "seqeval's `classification_report`", 1),
        lambda: tracer.trace(actual, said, entities=True).to_dict(),
        lambda: classification_report(actual, said),
    )


def river_races(y, p):
    import river.metrics

    def by_row(update):
        deque(map(update, y, p), 0)

    def theirs():
        by_row(river.metrics.Precision().update)

    peer = "river's `Precision.update`"
    yield (
        ("`trace` of 10,000 rows in lists", peer, None),
        lambda: tracer.trace(y, p).counts,
        theirs,
    )
    yield (
        ("10,000 one-row `update_state` calls", peer, None),
        lambda: by_row(tracer.Precision().update_state),
        theirs,
    )


def growth(folder):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (GIB, GIB))

    print("\n| Text CSV to HTML, in 1 GiB of address space | Time | Growth | Peak memory | Page |")
    print("|---|--:|--:|--:|--:|")
    page, first = folder / "page.html", None
    for count in (ROWS, 10 * ROWS):
        command = (
            "-c",
            WITH_PEAK,
            "trace",
            csv_file(folder, count, NAMES),
            "--positive",
            "spam",
            "-o",
            page,
        )
        peak = int(python(*command, preexec_fn=limit)) / 1024
        seconds = best(lambda command=command: python(*command, preexec_fn=limit), 3)
        first = first or seconds
        size = page.stat().st_size / 1000
        times = f"{seconds:.2f} s | {seconds / first:.1f}"
        print(f"| {count:,} rows | {times} | {peak:.0f} MiB | {size:.0f} KB |")


def alone():
    labels = np.arange(100_000)
    predictions = np.where(labels % 3, labels, labels[::-1])
    seconds = best(lambda: tracer.classification_metrics(labels, predictions, "macro"), 3)
    print(f"\n`classification_metrics` on 100,000 distinct classes: {seconds:.2f} s.")
    y, _ = rows_of(ROWS, 2)
    page = tracer.sweep(y, np.random.default_rng(1).normal(y, 1)).to_html()
    print(f"The page of a sweep of {ROWS:,} distinct scores: {len(page.encode()) / 1000:.0f} KB.")


def comparison(folder):
    labels, first = rows_of(ROWS, 2)
    second, path = first ^ (np.arange(ROWS) % 10 == 0), folder / "two.csv"
    np.savetxt(path, np.c_[labels, first, second], "%d", ",", header="label,a,b", comments="")
    command = ("-m", "tracer", "compare", path, "--model", "a", "--model", "b")
    seconds = best(lambda: python(*command, "-o", folder / "page.html"), 3)
    print(f"\n`compare`, {ROWS:,} rows and a tenth changed, CSV to HTML: {seconds:.2f} s.")


def verdicts(folder):
    print("\n| `verify` on the model solution, whole process | Time |\n|---|--:|")
    for exercise in LADDER:
        path = folder / f"{exercise.name}.py"
        path.write_text(exercise.solution)
        seconds = best(lambda path=path: python("-m", "tracer", "verify", path), 3)
        print(f"| `{exercise.name}` | {seconds:.2f} s |")


def verdict_on(page, exercise):
    page.get_by_label("Exercise", exact=True).select_option(exercise.name)
    page.get_by_label("Your code, in Python").fill(exercise.solution)
    page.evaluate("runs.warm().ready.then(() => {})")  # as it is once a learner has typed
    start = time.perf_counter()
    page.get_by_role("button", name="Run").click()
    page.wait_for_function(
        "() => document.querySelector('.running p').innerText.includes('passed')"
    )
    return time.perf_counter() - start


def playground(folder):
    """From opening the file, and then from a keystroke, until the walkthrough has loaded."""
    six = tracer.trace([1, 0, 1, 0, 1, 1], [1, 1, 0, 0, 1, 1]).to_html()
    print(f"The page of six rows: {len(six.encode()) / 1000:.0f} KB.")
    if not (shutil.which("chromium") and shutil.which("npm")):
        return print("The playground is not measured: that needs Chromium and npm.")
    path = folder / "playground.html"
    python("-m", "tracer", "playground", "-o", path)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{path.as_uri()}#labels={'1,0,' * 10}&predictions={'1,1,0,0,' * 5}")
        page.wait_for_function("() => document.querySelector('progress').hidden", timeout=60_000)
        ready = page.evaluate("performance.now()") / 1000
        page.wait_for_timeout(1000)
        redraws = [page.evaluate(REDRAW, "1,0," * n + "0,1," * (10 - n)) for n in range(9)]
        page.get_by_label("My code", exact=True).click()
        verdicts = {each.name: verdict_on(page, each) for each in LADDER}
    answer, whole = (statistics.median(times) / 1000 for times in zip(*redraws))
    print(f"The playground: {path.stat().st_size / 1e6:.1f} MB, ready in {ready:.1f} s.")
    print(f"After an edit of 20 rows: the answer in {answer:.2f} s, the page in {whole:.2f} s.")
    times = ", ".join(f"`{name}` {seconds:.1f} s" for name, seconds in verdicts.items())
    print(f"In My code, from Run to the verdict on a model solution: {times}.")


def main():
    peers = [
        name
        for name in ("scikit-learn", "pandas", "pycm", "river")
        if find_spec(name.replace("scikit-", "sk"))
    ]
    versions = ", ".join(f"{name} {version(name)}" for name in ("numpy", *peers))
    machine = f"{platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, {versions}.\n")
    print("| Work | Against | tracer | Peer | Times faster | Floor |")
    print("|---|---|--:|--:|--:|--:|")
    missed = False
    with tempfile.TemporaryDirectory() as name:
        # Every child keeps its bytecode, so that no side is timed while it compiles its imports.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(name, "bytecode"))
        for (work, peer, floor), ours, theirs in races(Path(name)):
            a, b = best(ours, 7), best(theirs, 3)
            missed |= b / a < (floor or 0)
            target = f"{floor:.3g}, {'met' if b / a >= floor else 'missed'}" if floor else ""
            times = f"{1000 * a:,.1f} ms | {1000 * b:,.0f} ms | {b / a:.3g}"
            print(f"| {work} | {peer} | {times} | {target} |")
        growth(Path(name))
        verdicts(Path(name))
        comparison(Path(name))
        playground(Path(name))
    alone()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
