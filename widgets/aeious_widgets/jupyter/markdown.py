"""Our own HTML as Markdown, for readers that show no styles: GitHub, and a page that is not run."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import groupby

_VOID = {"br", "hr", "img", "input"}
_UNREAD = {"button", "input", "script", "select", "style", "svg", "template", "textarea"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {"details", "div", "figcaption", "figure", "ol", "p", "section", "summary", "table", "ul"}
_BLOCKS |= _HEADINGS
_EMPHASIS = {"b": "**", "strong": "**", "em": "*", "i": "*"}


@dataclass
class _Element:
    name: str
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: list["_Element | str"] = field(default_factory=list)

    def has_class(self, name: str) -> bool:
        return name in (self.attributes.get("class") or "").split()

    def find(self, *names: str) -> Iterator["_Element"]:
        for child in self.children:
            if isinstance(child, _Element):
                yield from [child] if child.name in names else child.find(*names)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("div")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = _Element(tag, dict(attrs))
        hidden = "hidden" in element.attributes or ("aria-hidden", "true") in attrs
        if not (hidden or tag in _UNREAD or element.has_class("button")):
            self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID and len(self.open) > 1:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def markdown_of(html: str) -> str:
    """The words, lists and tables of well-formed HTML. Pictures and controls are left out."""
    reader = _Reader()
    reader.feed(str(html))
    reader.close()
    return _block(reader.open[0])


def _block(element: _Element) -> str:
    if element.name == "table":
        return _table(element)
    if element.name in ("ol", "ul"):
        marker = "1. " if element.name == "ol" else "- "
        indent = "\n" + " " * len(marker)
        return "\n".join(marker + _block(item).replace("\n", indent) for item in element.find("li"))
    if element.name in _HEADINGS:
        return f"{'#' * int(element.name[1])} {_line(element)}"
    text = "\n\n".join(filter(None, _paragraphs(element)))
    if element.attributes.get("role") == "note":
        return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))
    return text


def _paragraphs(element: _Element) -> Iterator[str]:
    def is_block(child: _Element | str) -> bool:
        return isinstance(child, _Element) and child.name in _BLOCKS

    for blocks, run in groupby(element.children, is_block):
        if blocks:
            yield from (_block(child) for child in run if isinstance(child, _Element))
        else:
            line = _line(_Element("p", children=list(run)))
            yield re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+#%:]))", r"\1\\", line)  # or it opens a list


def _table(table: _Element) -> str:
    rows = [[_line(cell) for cell in row.find("th", "td")] for row in table.find("tr")]
    width = max(map(len, rows), default=0)
    rows[1:1] = [["---"] * width] if rows else []
    lines = (f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows)
    return "\n\n".join(filter(None, [*map(_line, table.find("caption")), "\n".join(lines)]))


def _line(element: _Element) -> str:
    return " ".join(_inline(element).split())


def _inline(element: _Element | str) -> str:
    if isinstance(element, str):
        return re.sub(r"[\\`*_\[\]<>|$&~]", r"\\\g<0>", element)
    text = "".join(map(_inline, element.children))
    if element.has_class("badge"):
        return rf" \[{text}\] "
    if (mark := _EMPHASIS.get(element.name)) and text.strip():
        return text.replace(text.strip(), mark + text.strip() + mark)
    return f" {text} " if element.name in _BLOCKS or element.name in ("br", "li") else text
