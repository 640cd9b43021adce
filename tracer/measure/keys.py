"""Which value is meant. A key is made from its parts, and is never taken apart as text."""

from typing import NamedTuple


class Key(NamedTuple):
    metric: str  # such as f1, roc_auc or tp
    average: str = ""  # over the classes: micro, macro, weighted or samples
    scope: str = ""  # the first or the second of two models, or the mean of the groups
    top: str = ""  # the top rows that it is counted on, such as 10 or 5%
    place: int | None = None  # of the one class that it belongs to
    threshold: str = ""  # that it is counted at, such as 0.8

    def __str__(self) -> str:
        """As JSON, a lesson and the playground's links have it, so it must not change."""
        text = "_".join(filter(None, (self.scope, self.average, self.metric)))
        if self.top:
            text += f"@{self.top}"
        if self.threshold:
            text += f"_at_{self.threshold}"
        if self.place is not None:
            text += f"-{self.place}"
        return text

    @property
    def door(self) -> str:
        """As the address of a page has it."""
        scope = f"{self.scope}-" if self.scope else ""
        return scope + in_an_address(str(self._replace(scope="")))

    @property
    def is_plain(self) -> bool:
        return self == Key(self.metric)


def in_an_address(text: str) -> str:
    return text.replace("@", "-at-").replace("%", "pc").replace(".", "_").replace(" ", "")
