"""Options that people bring from other tools, and what to use here instead."""

from tracer.phrases import option

_INSTEAD: dict[str, tuple[str, object]] = {
    **dict.fromkeys(
        ("pos_label", "positive_class", "positive_label", "event_level"), ("positive", None)
    ),
    **dict.fromkeys(("y_true", "true", "actual", "target"), ("labels", None)),
    **dict.fromkeys(("y_pred", "pred", "preds", "predicted", "estimate"), ("predictions", None)),
    **dict.fromkeys(("y_score", "y_prob", "y_proba", "probs", "probabilities"), ("scores", None)),
    **dict.fromkeys(("quiet", "q", "summary", "short"), ("brief", True)),
    **dict.fromkeys(("target_names", "class_names"), ("classes", None)),
    **dict.fromkeys(("cutoff", "cut_off"), ("threshold", None)),
    **dict.fromkeys(
        ("weights", "weight", "sample_weights", "sample_weight"), ("sample_weight", None)
    ),
    **dict.fromkeys(("confusion_matrix", "cm"), ("matrix", None)),
    **{name: ("format", name) for name in ("json", "html", "markdown")},
    "dropna": ("drop_missing", True),
    "skiprows": ("skip", None),
    "sheet_name": ("sheet", None),
}


def instead_of(guess: str) -> tuple[str, str] | None:
    """The key of the option that this guess means, and how to write it."""
    found = _INSTEAD.get(guess.strip("-").replace("-", "_"))
    return found and (found[0], option(*found))
