"""A comment at the end of a page, a figure or Markdown, which shows whether it has been edited."""

import hashlib
import re

_COMMENT = re.compile(rb"<!-- tracer checksum: ([0-9a-f]{16}) -->")


def _checksum(data: bytes) -> str:
    """Git and editors on Windows change line ends, which is no edit."""
    return hashlib.sha256(data.replace(b"\r", b"")).hexdigest()[:16]


def added_to(text: str) -> str:
    """`text` ends a line, so a blank line comes before the comment, as Markdown needs."""
    before = f"{text}\n"
    data = before.encode(errors="backslashreplace")  # as standard output does
    return f"{before}<!-- tracer checksum: {_checksum(data)} -->\n"


def is_in(data: bytes) -> bool:
    return bool(_COMMENT.search(data))


def holds(data: bytes) -> bool:
    """Whether the last comment is right for all that is before it, and nothing follows it."""
    comments = list(_COMMENT.finditer(data))
    if not comments:
        return False
    last = comments[-1]
    before, after = data[: last.start()], data[last.end() :]
    return last[1].decode() == _checksum(before) and not after.strip()
