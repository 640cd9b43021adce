"""Inputs on which a sentence or a value could easily claim more than the data shows."""

from pathlib import Path


def test_a_rounded_rate_is_not_used_as_an_exact_one(run, data):
    # FP is 5, so F1 is 20/35. A precision of exactly 0.67 would give 0.573.
    line = "trace --given tp=10,precision=0.67,recall=0.5"
    assert "0.573" not in run(line).out and "0.571" in run(line).out
    assert data(line)["counts"]["fp"] == 5


def test_lift_is_one_when_k_is_past_the_end_of_the_ranking(data):
    assert data("sweep --ranking RNNRR --top 10")["top"][0]["metrics"]["lift"]["value"] == 1


def test_a_small_class_is_named_as_the_cause_only_of_a_macro_change(run):
    rows = ["a,a,a"] * 80 + ["a,a,b"] * 20 + ["b,b,b"] * 100 + ["c,c,c", "c,a,c", "c,a,c"]
    Path("models.csv").write_text("\n".join(["label,old,new", *rows]))
    line = "compare models.csv --model old --model new --sections answer"
    assert "rise in macro F1 comes from c" in run(line).prose
    said = run(f"{line} --average weighted").prose
    assert "comes from c" not in said and "20 rows of a were right" in said


def test_a_change_that_accuracy_cannot_see_is_said_to_be_untested(run):
    rows = ["a,a,a"] * 9 + ["a,b,c"] * 5 + ["b,b,b"] * 9 + ["c,c,c"]
    Path("models.csv").write_text("\n".join(["label,old,new", *rows]))
    said = " ".join(run("compare models.csv --model old --model new").out.split())
    assert "The change in macro F1 is not tested" in said


def test_a_large_p_value_does_not_prove_calibration(run):
    said = run("calibration --example overconfident --brief").out
    assert "does not prove that they are calibrated" in " ".join(said.split())


def test_a_spare_rounded_ratio_gives_no_second_post_test_probability(run):
    # 0.3 x 0.1 / (0.3 x 0.1 + 0.7 x 0.8) = 3/59. The ratio as typed would give 0.053.
    said = run("trace --given prevalence=30%,sensitivity=0.9,specificity=0.8,lr_minus=0.13").prose
    assert "3/59 = 0.051" in said and "0.053" not in said


def test_rounded_rates_that_clash_are_said_to_be_taken_as_exact(refused, run):
    line = "trace --given precision=0.94,recall=0.08,f1=0.14"
    assert "add a count" in refused(line) and not run(f"{line},actual_positive=1028").status
