"""A comment at the end of a page, a figure or Markdown, which shows whether it has been edited."""

import hashlib
import re

_COMMENT = re.compile(rb"<!-- tracer checksum: ([0-9a-f]{16}) -->")


def _checksum(data: bytes) -> str:
    """Git and editors on Windows change line ends, which is no edit."""
    return hashlib.sha256(data.replace(b"\r", b"")).hexdigest()[:16]


def added_to(text: str) -> str:
    """A blank line comes before the comment, as Markdown needs. A page keeps its last tag last."""
    end = "</html>\n" if text.endswith("</html>\n") else ""
    before = f"{text.removesuffix(end)}\n"
    data = (before + end.strip()).encode(errors="backslashreplace")  # as standard output does
    return f"{before}<!-- tracer checksum: {_checksum(data)} -->\n{end}"


def is_in(data: bytes) -> bool:
    return bool(_COMMENT.search(data))


def holds(data: bytes) -> bool:
    """Whether the last comment is right for all the rest of the file."""
    comments = list(_COMMENT.finditer(data))
    if not comments:
        return False
    last = comments[-1]
    before, after = data[: last.start()], data[last.end() :]
    return last[1].decode() == _checksum(before + after.strip())
