"""The examples' rows, read and counted without tracer."""

from decimal import ROUND_HALF_UP, Decimal

import pandas as pd
from sklearn import metrics

from tracer import assets

EXAMPLES = assets.folder("examples")


def rows(name):
    return pd.read_csv(EXAMPLES / "data" / f"{name}.csv")


def cells(actual, called):
    tn, fp, fn, tp = metrics.confusion_matrix(actual, called, labels=[False, True]).ravel()
    return tp, fp, fn, tn


def sides(name, positive):
    return rows(name).label == positive, rows(name).prediction == positive


def cut(name, positive, threshold):
    return cells(rows(name).label == positive, rows(name).score >= threshold)


def to(places, value):
    return Decimal(f"{value:.12f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)
