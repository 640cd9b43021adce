"""A lesson's TeX becomes MathML, which a browser sets without any script or font of ours."""

import html
import re
import unicodedata
from xml.etree import ElementTree

from markdown_it.token import Token

from tracer.phrases import quoted

_UNSAFE = ("href", "style", "src", "class", "id")
_RULED_ARRAY = re.compile(r"\\hline|\\begin\{array\}\s*\{[^}]*\|")


def set_maths(token: Token) -> str:
    """Turns the token into its MathML, or else into text. Returns any warning."""
    block, tex = token.type == "math_block", token.content.strip()
    if "tracer:" not in tex:
        tex = tex.strip("`")  # GitHub's $`x`$
    made = None if "tracer:" in tex else mathml(tex, display=token.type != "math_inline")
    if made is None:
        token.type, token.content = "text", f"{token.markup}{tex}{token.markup}"
        advice = "cannot be set, so it is shown as text. Check its commands and braces."
        return "" if "tracer:" in tex else f"The TeX {quoted(tex)} {advice}"
    wrapped = f'<div class="scroll" role="group" tabindex="0" aria-label="Formula">{made}</div>\n'
    token.type, token.content = "made", wrapped if block else made
    if _RULED_ARRAY.search(tex):
        return "The lines of a TeX array are not drawn. For lines, use a Markdown table."
    return ""


def mathml(tex: str, display: bool) -> str | None:
    """None where the TeX cannot be set."""
    from latex2mathml.converter import convert_to_element  # slow to import, and often not needed

    tex = re.sub(r"(?<=\{)(aligned|gathered)(?=\})", "split", tex)  # the library's name for them
    try:
        root = convert_to_element(tex, display="block" if display else "inline")
    except Exception:  # the library has a class for each slip, and no common base
        return None
    for element in root.iter():
        element.text = element.text and _as_shown(element)
        unknown = re.match(r"\\[A-Za-z]", element.text or "")
        unbroken = "linebreak" in element.attrib  # browsers break only between a table's rows
        if unknown or unbroken or (element.tag == "mfrac" and len(element) != 2):
            return None
        element.attrib = {k: v for k, v in element.attrib.items() if k not in _UNSAFE}
        if element.tag == "mtext" and (element.text or "").strip():
            element.tag = "mi"  # browsers take mtext for a space, and put no gap round a sign by it
            element.attrib.setdefault("mathvariant", "normal")
    return ElementTree.tostring(root, "unicode", short_empty_elements=False)


def _as_shown(element: ElementTree.Element) -> str:
    """The library leaves TeX's escapes in text, and browsers ignore a double-struck style."""
    text = html.unescape(element.text or "")
    if element.tag == "mtext":
        return re.sub(r"\\([_%&#${}])", r"\1", text)
    if element.get("mathvariant") == "double-struck":
        return re.sub("[0-9]", lambda digit: _double_struck(digit[0]), text)
    return text


def _double_struck(digit: str) -> str:
    return unicodedata.lookup(f"MATHEMATICAL DOUBLE-STRUCK {unicodedata.name(digit)}")
