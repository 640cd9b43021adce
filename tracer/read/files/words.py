"""What a header says of its column: a usual name, or failing that, a telling word."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tracer.read.values.names import plain


def _names(stems: str, others: str) -> list[str]:
    endings = ("", "label", "labels", "class", "value", "y")
    return [stem + ending for stem in stems.split() for ending in endings] + others.split()


_USUAL = {
    "label": _names(
        "actual true truth groundtruth gold target observed expected",
        "class label labels y ytrue ytest yactual actuals targets gt obs reference classlabel",
    ),
    "prediction": _names(
        "predicted pred prediction predict",
        "predictions preds ypred ypredicted yhat scoredclass scoredlabels estimate",
    ),
    "score": _names(
        "",
        "probability probabilities prob proba probs score scores yscore yprob yproba ypredproba "
        "predprob predproba predictproba predictedprobability predictionscore predictedscore "
        "scoredprobability scoredprobabilities confidence logit logits",
    ),
    "weight": _names("", "sampleweight sampleweights caseweight caseweights weights"),
    "tally": _names("", "freq frequency count counts n"),
}
_ROLES = {name: role for role, names in _USUAL.items() for name in names}
# The words that tell a side, in a table's header and in a matrix's headings alike.
PREDICTED = "pred preds predict predicted prediction predictions yhat hat guess"
ACTUAL = "actual actuals true truth gold observed"
A_TEST, A_DISEASE = "test screening", "disease diseased condition"
# In order: predicted_probability is a score, and predicted_label a prediction.
_WORDS = {
    "score": "prob probs proba probability probabilities score scores confidence logit logits",
    "prediction": PREDICTED,
    "label": f"{ACTUAL} target label labels gt relevant",
}
# In order: a disease test is a prediction.
_OF_A_TEST = {"label": A_DISEASE, "prediction": A_TEST}
# Words that settle nothing, but make a column likelier or less likely for a role.
_HINTS = {
    "score": "p oof risk output conf similarity decision",
    "prediction": "output response reply answer result model llm gpt judge verdict decision top",
    "label": "y outcome class category human answer expected reference diagnosis real",
}
_BOOKKEEPING = "fold kfold split resample epoch seed correct match error unnamed"
_WEIGHS = re.compile(
    r"(sample|sampling|case|row|obs|survey|final|fnl|instance|[fp])?(w|wts?|wgts?|weights?)"
    r"|(n|num|numberof)(rows|cases|obs|samples)|cnt|cases"
)
_OF_A_ROW = ("samplew", "samplingw", "casew", "roww", "surveyw", "instancew")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")


def usual_role(header: object) -> str | None:
    return _ROLES.get(plain(header)) if isinstance(header, str) and len(header) < 60 else None


def familiar(row: Sequence[Any]) -> int:
    """How many of label, prediction and score the row has a usual header for."""
    texts = (cell for cell in row if isinstance(cell, str) and not cell[-1:].isdecimal())
    return len({*map(usual_role, texts)} & {*_WORDS}) if len(row) > 1 else 0


@lru_cache(1024)
def words_in(header: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(header[:200])]


def has_any(header: str, words: str) -> bool:
    return not {*words_in(header)}.isdisjoint(words.split())


def role_by_words(header: str) -> str | None:
    """Actual_Churn holds labels, and oof_prob or P (x=1) scores."""
    if re.match(r"p *\(", header, re.I):
        return "score"
    return next((role for role, words in _WORDS.items() if has_any(header, words)), None)


def roles_by_words(headers: Sequence[str]) -> list[str | None]:
    """Test and Disease say little alone, so they count only where they complete the two sides."""
    told = [*map(role_by_words, headers)]
    roles = [*map(role_of, headers)]
    weak = {
        at: role
        for role, words in _OF_A_TEST.items()
        for at, header in enumerate(headers)
        if role not in roles and not roles[at] and not is_id(header) and has_any(header, words)
    }
    sides = {*weak.values(), *(roles if len(headers) == 2 else ())}
    is_complete = sides >= _OF_A_TEST.keys()
    return [weak.get(at, role) for at, role in enumerate(told)] if is_complete else told


def role_of(header: str) -> str | None:
    return usual_role(header) or role_by_words(header)


def fit_of(header: str, role: str) -> int:
    """How strongly a header speaks for a role, or against it."""
    told = role_of(header)
    if plain(header) == "label":  # some tools call their prediction that
        return 2
    if told == role or (told, role) == ("prediction", "score"):
        return 3 if usual_role(header) and role != "score" else 2
    if not told and has_any(header, _HINTS[role]):
        return 1
    return -3 if told or is_id(header) or has_any(header, _BOOKKEEPING) else 0


def target_of(header: str) -> str | None:
    """The column that `Prediction (left)`, `P (left=1)` or `left_pred` is about."""
    if found := re.fullmatch(r"[^()]*\(([^=()]+)(=.*)?\)", header):
        return plain(found[1])
    telling = f"{_WORDS['score']} {_WORDS['prediction']}".split()
    return "".join(word for word in words_in(header) if word not in telling) or None


def may_weigh(header: str) -> bool:
    """Whether it may say how much a row counts, as case_wts or n_rows does."""
    return has_any(header, "wt wts wgt weights") or bool(_WEIGHS.fullmatch(plain(header)))


def surely_weighs(header: str) -> bool:
    """Whether it cannot be a feature, as `weight` can."""
    return usual_role(header) == "weight" or plain(header).startswith(_OF_A_ROW)


def is_id(header: str) -> bool:
    return bool({*words_in(header)[-2:]} & {"id", "ids", "idx", "index", "key", "uuid", "filename"})
