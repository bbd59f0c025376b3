"""HTML in which text stays text: whatever is not already Markup gets escaped."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape, unescape

from markupsafe import Markup

Content = str | int | None | Iterable["Content"]

_VOID = frozenset({"br", "input"})


def tag(element: str, /, *children: Content, **attributes: object) -> Markup:
    """An element. Write `cls` for class and `_` for `-`; None or False leaves an attribute out.

    This runs hundreds of times for each move of a slider, where htpy would cost a whole frame.
    """
    html = "<" + element
    for name, value in attributes.items():
        if value is not None and value is not False:
            html += _attribute(name)
            if value is not True:
                html += f'="{escape(str(value))}"'
    html += ">" if element in _VOID else f">{html_of(children)}</{element}>"
    return str.__new__(Markup, html)


@cache
def _attribute(name: str) -> str:
    return " class" if name == "cls" else " " + name.rstrip("_").replace("_", "-")


def join(*children: Content) -> Markup:
    return Markup(html_of(children))


def plain_text(html: str) -> str:
    """The words of some HTML on one line. A paragraph that ends with no stop gets one."""
    stopped = re.sub(r"<[^>]+>", "", html.replace("</p>", "\n"))
    lines = (" ".join(line.split()) for line in unescape(stopped).splitlines())
    return " ".join(line if line[-1] in ".?!" else f"{line}." for line in lines if line)


def html_of(children: Iterable[Content]) -> str:
    parts: list[str] = []
    for child in children:
        if isinstance(child, Markup):
            parts.append(child)
        elif isinstance(child, (str, int)):
            parts.append(escape(str(child), quote=False))
        elif child is not None:
            parts.append(html_of(child))
    return "".join(parts)
