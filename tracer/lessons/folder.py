"""A lesson's folder: the only place that it reads, and the files there that it links to."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import SplitResult, quote, unquote, urlsplit

from markdown_it.token import Token

from tracer.errors import InputError
from tracer.lessons import markup
from tracer.phrases import quoted

Pages = Mapping[str, str]  # each lesson's file, and its page


class Folder:
    def __init__(self, lesson: Path) -> None:
        self.path = lesson.parent
        self.read = [lesson]  # every file that the lesson was built from
        self.files: dict[str, str | bytes] = {}  # what goes beside its page

    def inside(self, name: str) -> Path:
        folder = self.path.resolve()
        path = Path(os.path.realpath(folder / name)) if "\0" not in name else folder
        climbs = Path(name).is_absolute() or ".." in Path(name).parts
        if name == "-" or climbs or not path.is_relative_to(folder):
            raise InputError(
                f"{quoted(name)} is outside the lesson's folder. Put the file in it, and name "
                "it from there."
            )
        if not path.is_file():
            raise InputError(f"There is no file {quoted(name)} beside the lesson. Check the name.")
        self.read.append(path)
        return path

    def tag(self, token: Token) -> str:
        """Lets an allowed tag through, and copies its image. Returns any warning."""
        tag = markup.allowed(token.content)
        if tag is None:
            advice = (
                f"{quoted(token.content)} is not HTML that a lesson may use, so it is shown as "
                "text."
            )
            return "" if token.content.startswith("</") else advice
        address = _address(tag.attributes.get("src", ""))
        if address.path and not (address.scheme or address.netloc):
            name = Path(unquote(address.path)).as_posix()
            self.files[name] = self.inside(name).read_bytes()
        token.type, token.content = "made", str(tag)
        return ""

    def link(self, token: Token, pages: Pages) -> str:
        """Copy a linked image or file, or point at a lesson's page. Returns any warning."""
        if token.type == "text" and re.search(r"!\[.*\]\(.* .*\)", token.content):
            return "An image is shown as text. Write a name with spaces as ![text](<my photo.png>)."
        key = {"image": "src", "link_open": "href"}.get(token.type, "")
        address = _address(str(token.attrs.get(key, "")))
        if address.scheme or address.netloc or not address.path:
            return ""
        name = Path(unquote(address.path)).as_posix()
        if name in pages:
            token.attrs[key] = address._replace(path=quote(pages[name])).geturl()
        elif key == "href" and name in ("index.html", "playground.html", *pages.values()):
            pass  # a page of this build
        elif key == "href" and name.lower().endswith(".md") and (self.path / name).is_file():
            token.attrs[key] = address._replace(path=quote(name[:-3] + ".html")).geturl()
            return f"The link to {quoted(name)} leads to a lesson that is not part of this build."
        elif key == "src" or (self.path / name).is_file():
            self.files[name] = self.inside(name).read_bytes()
        else:
            advice = "Correct the link, or remove it."
            return f"The link to {quoted(name)} leads to no file beside the lesson. {advice}"
        return ""


def _address(text: str) -> SplitResult:
    try:
        return urlsplit(text)
    except ValueError:
        raise InputError(f"{quoted(text)} is not an address. Correct it.") from None
