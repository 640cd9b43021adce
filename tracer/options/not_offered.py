"""What tracer leaves out on purpose, and where to get it."""

import re

NOT_OFFERED = {
    "regression": (
        "tracer does not give regression errors, such as MAE or RMSE. They are in sklearn.metrics."
    ),
    "graded": (
        "tracer does not give nDCG, or take graded relevance. Use sklearn.metrics.ndcg_score."
    ),
    "trec": "tracer does not take TREC run or qrels files. Use trec_eval, or ir_measures.",
    "map-at-k": "tracer does not give MAP at k. Use trec_eval, or ir_measures.",
    "multilabel-area": (
        "tracer does not give areas for multilabel scores. Use sklearn.metrics.roc_auc_score, or "
        "average_precision_score."
    ),
    "scheme": "tracer does not check a strict tag scheme. Use seqeval, with mode='strict'.",
    "kappa": (
        "tracer does not give weighted kappa, or kappa for many raters. Use "
        "sklearn.metrics.cohen_kappa_score, or statsmodels.stats.inter_rater."
    ),
    "t-test": "tracer does not give t-tests. Use scipy.stats.ttest_rel.",
    "area": (
        "tracer does not give confidence intervals for areas. Use scipy.stats.bootstrap, or pROC "
        "in R."
    ),
    "fairness": "tracer gives no verdict on fairness. Use Fairlearn for that.",
    "masks": (
        "tracer does not take image masks. Use MONAI or TorchMetrics, or give a row for each pixel."
    ),
}
_ASKED_FOR = {
    "regression": r"regress.*|r?msl?e|maes?|s?mape|r2|rsquared?|(root)?mean(squared?|absolute).*",
    "graded": r"n?dcg.*|graded.*",
    "trec": r"trec.*|qrels?|runfile",
    "map-at-k": r"(m?ap|(mean)?averageprecision)(at|cut)?(k|\d+)",
    "multilabel-area": r"multilabel(roc|pr)?(auc|auroc|ap|averageprecision)|lrap|labelranking.*",
    "scheme": r"strict(mode|tags?|scheme)?|(tag|tagging)?scheme|iob2",
    "kappa": r".*(weighted|quadratic|linear).*kappa|kappaweight.*|quadratic|qwk"
    r"|fleiss.*|krippendorff.*|raters?",
    "t-test": r"(paired|student|welch)?s?ttests?",
    "area": r"delong.*|(roc)?auc(ci|interval)",
    "fairness": r"fair.*|.*parity.*|equali[sz]edodds|equalopportunity|disparateimpact",
    "masks": r"(image|segmentation)?masks?|segmentation",
}


def not_offered(asked: object) -> str:
    """The line for an option, a metric or a command of this name, if it is one of those."""
    word = re.sub(r"[\W_]", "", str(asked).lower())[:100].removesuffix("score")
    found = (key for key, names in _ASKED_FOR.items() if re.fullmatch(names, word))
    return NOT_OFFERED.get(next(found, ""), "")


def not_offered_here(command: str, asked: str) -> str:
    """The same, where the command's results are areas."""
    if command == "sweep" and asked.lstrip("-") == "multilabel":
        return NOT_OFFERED["multilabel-area"]
    if command == "sweep" and re.fullmatch(r"-*(interval|ci|bootstrap|level).*", asked):
        return NOT_OFFERED["area"]
    return not_offered(asked)
