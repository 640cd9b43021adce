"""What the public functions return: a thin object that renders its analysis on request."""

import os
import warnings
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, NoReturn, Self

from tracer.api.results import ByName, MetricValue, as_number
from tracer.count.cells import Counts, as_given
from tracer.errors import InputError, InputWarning, Note
from tracer.explain.values import Value, Values
from tracer.explain.words import plain
from tracer.kinds.kind import Kind
from tracer.measure.keys import Key
from tracer.measure.lazy import Lazy, no_such_key
from tracer.measure.registry import METRICS
from tracer.options.groups import FORMATS
from tracer.options.typed import one_of
from tracer.phrases import option, printable
from tracer.render import files, html, output
from tracer.render.data import plain_data


class _Numbers(Lazy[MetricValue]):
    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is a dictionary of the numbers, without the rows that they came from."""
        return dict, (dict(self),)


def _published(
    values: Iterable[Value], missing: Callable[[str], Exception] | None = None
) -> Mapping[str, MetricValue]:
    by_name = {value.key.metric: value for value in values}
    return _Numbers(by_name, lambda name: as_number(by_name[name].result), missing)


def _missing(values: Values, metrics: Sequence[Value], name: str) -> Exception:
    """What to raise for a name that `.metrics` lacks."""
    keys = [value.key.metric for value in metrics]
    if not keys:
        return InputError("This has no table of metrics. Its results are in to_dict().")
    if any(value.key.scope == "first" for value in values.main):
        return KeyError(
            f"A comparison has only {', '.join(map(repr, keys))} here. For each model's {name!r}, "
            "read .models[0] and .models[1], under 'metrics' or 'averages'."
        )
    is_a_metric = any(metric.key == name for metric in METRICS)
    advice = values.advice(Key(name), name) if is_a_metric else None
    if advice and advice.option == "positive":
        return InputError(f"{advice} Or read .averages or .per_class.")
    return no_such_key(name, keys)


class Rendered:
    """What can be printed, saved, or shown in a notebook."""

    def __init__(self, kind: Kind[Any]) -> None:
        self._kind = kind

    def to_text(self) -> str:
        """Plain text, 80 columns wide."""
        return "".join(output.parts(self._kind, "text"))

    def to_markdown(self) -> str:
        return "".join(output.parts(self._kind, "markdown"))

    def to_html(self) -> str:
        """One self-contained page with the step player."""
        return "".join(output.parts(self._kind, "html"))

    def to_svg(self) -> str:
        """The picture that `figure=` names."""
        return "".join(output.parts(self._kind, "svg"))

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return dict(plain_data(self._kind.data()))

    def save(
        self,
        path: str | os.PathLike[str],
        format: Literal["text", "markdown", "html", "json", "csv", "svg"] | None = None,
    ) -> None:
        """Write a file, in the format of its extension: .html, .md, .txt, .json, .csv or .svg."""
        chosen = format and one_of(format, option("format"), FORMATS)
        for warning in output.save(self._kind, Path(path), chosen or files.format_of(Path(path))):
            warnings.warn(printable(warning), InputWarning, stacklevel=2)

    def __str__(self) -> str:
        return self.to_text()

    def __deepcopy__(self, memo: object = None) -> Self:
        """It never changes, so it is its own copy."""
        return self

    __copy__ = __deepcopy__

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"A {type(self).__name__} cannot be pickled. Keep its .to_dict(), or .save() it."
        )

    def _repr_html_(self) -> str:
        document = self._kind.document()
        return html.render("html/notebook.html.j2", page=self.to_html(), document=document)


class Walkthrough(Rendered):
    """Results with their working. `trace` and its kin make one, as does a metric's `explain`."""

    @property
    def metrics(self) -> Mapping[str, MetricValue]:
        """Each metric's `.value`, `.fraction` and `.guarded`, by its key in the JSON."""
        values = self._kind.values()
        metrics = [value for value in values.main if value.key.is_plain and value.in_metrics]
        return _published(metrics, partial(_missing, values, metrics))

    @property
    def averages(self) -> Mapping[str, Mapping[str, MetricValue]]:
        """Precision, recall and the F-scores under micro, macro and weighted averaging."""
        by_average = defaultdict(list)
        for value in self._kind.averaged().main:
            if value.key.average and not value.key.scope:
                by_average[value.key.average].append(value)
        if not by_average:
            raise InputError("Averages need rows of labels and predictions. Pass them to trace().")
        return {kind: _published(each) for kind, each in by_average.items()}

    @property
    def per_class(self) -> Mapping[Any, Any]:
        """Each class's support, counts and metrics, as in the JSON."""
        return ByName(self._part("per_class", "It needs many classes, or average=."))

    @property
    def groups(self) -> Mapping[Any, Any]:
        """Each group's rows and metrics, as in the JSON."""
        return ByName(self._part("groups", "It needs by=."))

    @property
    def operating_points(self) -> Mapping[str, Any]:
        """Each chosen threshold and its counts, as in the JSON."""
        return dict(self._part("operating_points", "It belongs to a sweep of one class."))

    @property
    def models(self) -> Sequence[Mapping[str, Any]]:
        """Each compared model's name and metrics, as in the JSON."""
        return list(self._part("models", "It belongs to compare()."))

    def _part(self, key: str, where: str) -> Any:
        if key not in (data := self._kind.data()):
            raise AttributeError(f"This walkthrough has no {key}. {where}")
        return plain_data(data[key], as_number)

    @property
    def counts(self) -> Counts:
        """TP, FP, FN and TN over all the rows."""
        return Counts(**plain_data(as_given(self._kind.counts())))

    def counts_at(self, k: int) -> Counts:
        """TP, FP, FN and TN after the first `k` rows."""
        return Counts(**plain_data(as_given(self._kind.counts(str(k)))))

    @property
    def notes(self) -> Sequence[Note]:
        """How the input was read. Each note has `.text` and `.warning`."""
        return list(self._kind.origin.notes)

    def __repr__(self) -> str:
        document = self._kind.document()
        return f"<Walkthrough: {plain(document.headline or document.title)}>"


class Figure(Walkthrough):
    """What `figure=` gives. A notebook shows it as an image, which needs no script."""

    def _repr_svg_(self) -> str:
        return html.figure_file(self._kind.figure())

    def _repr_html_(self) -> str:
        address = f"data:image/svg+xml;base64,{b64encode(self._repr_svg_().encode()).decode()}"
        return str(html.macros("embed").image(address, self._kind.figure()))
