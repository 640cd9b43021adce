"""What the public functions return: a thin object that renders its analysis on request."""

import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal

from tracer.api.results import ByName, MetricValue, as_number
from tracer.count.cells import Counts, as_given
from tracer.errors import InputWarning, Note
from tracer.explain.words import plain
from tracer.kinds.kind import Kind
from tracer.measure.lazy import Lazy
from tracer.measure.results import Result
from tracer.options.groups import FORMATS
from tracer.options.typed import one_of
from tracer.phrases import option, printable
from tracer.render import files, html, output
from tracer.render.data import plain_data


def _published(
    found: Mapping[str, Result], missing: Callable[[str], Exception] | None = None
) -> Mapping[str, MetricValue]:
    return Lazy(found, lambda key: as_number(found[key]), missing)


class Walkthrough:
    """Results with their working. `trace` and its kin make one, as does a metric's `explain`."""

    def __init__(self, kind: Kind[Any]) -> None:
        self._kind = kind

    @property
    def metrics(self) -> Mapping[str, MetricValue]:
        """Each metric's `.value`, `.fraction` and `.guarded`, by its key in the JSON."""
        return _published(self._kind.results(), self._kind.missing)

    @property
    def averages(self) -> Mapping[str, Mapping[str, MetricValue]]:
        """Precision, recall and the F-scores under micro, macro and weighted averaging."""
        return MappingProxyType({k: _published(each) for k, each in self._kind.averages().items()})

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

    def to_text(self) -> str:
        """Plain text, 80 columns wide."""
        return "".join(output.parts(self._kind, "text"))

    def to_markdown(self) -> str:
        return "".join(output.parts(self._kind, "markdown"))

    def to_html(self) -> str:
        """One self-contained page with the step player."""
        return "".join(output.parts(self._kind, "html"))

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return dict(plain_data(self._kind.data()))

    def save(
        self,
        path: str | os.PathLike[str],
        format: Literal["text", "markdown", "html", "json", "csv"] | None = None,
    ) -> None:
        """Write a file, in the format of its extension: .html, .md, .txt, .json or .csv."""
        chosen = format and one_of(format, option("format"), FORMATS)
        for warning in output.save(self._kind, Path(path), chosen or files.format_of(Path(path))):
            warnings.warn(printable(warning), InputWarning, stacklevel=2)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        document = self._kind.document()
        return f"<Walkthrough: {plain(document.headline or document.title)}>"

    def _repr_html_(self) -> str:
        document = self._kind.document()
        return html.render("html/notebook.html.j2", page=self.to_html(), document=document)
