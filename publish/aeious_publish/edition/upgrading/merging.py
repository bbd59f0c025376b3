"""Brings a release's news into a text file, and keeps the lines that its author wrote."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher

import yaml
from packaging.utils import canonicalize_name

from aeious_publish.edition.contents import pages

Lines = list[str]
_Edit = tuple[int, int, Lines]


def merged_yaml(own: Lines, released: Sequence[Lines]) -> Lines | None:
    """The last release's text with the author's edits, or None if both changed the same thing."""
    base = max(released, key=lambda lines: SequenceMatcher(None, lines, own).ratio())
    ours = _edits(base, released[-1])
    edits = [*ours, *(edit for edit in _edits(base, own) if edit not in ours)]
    lines: Lines = []
    place = 0
    for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
        if start < place:
            return None
        lines += [*base[place:start], *new]
        place = end
    lines += base[place:]
    try:
        keys = [[key.value for key, _ in one.value] for one in _mappings(_compose(lines))]
    except yaml.YAMLError:
        return None
    return lines if all(len(set(each)) == len(each) for each in keys) else None


def merged_pins(own: Lines, released: Sequence[Lines]) -> Lines:
    """The last release's pins, then the author's own, which win."""
    known = {line for lines in released for line in lines}
    added = [line for line in own if line not in known]
    pinned = set(map(_package, added)) - {""}
    return [*(line for line in released[-1] if _package(line) not in pinned), *added]


def with_pages(own: Lines, stock: Lines, wanted: Collection[str]) -> Lines:
    """The author's contents, with each wanted page beside its neighbour in the stock contents.

    A page is left out where the author lists no other stock page of its folder.
    """
    parts = [list(pages(part)) for part in yaml.safe_load("\n".join(stock))["parts"]]
    order = [page for part in parts for page in part]
    stock_entries = _entries(stock)
    for page in (page for page in order if page in wanted):
        entries, folder = _entries(own), page.rpartition("/")[0]
        [part] = (part for part in parts if page in part)
        near = [one for one in order if one in entries and one.startswith(f"{folder}/")]
        if not near:
            continue
        mates = [one for one in near if one in part] or near
        earlier = [one for one in mates if order.index(one) < order.index(page)]
        start, end = entries[earlier[-1] if earlier else mates[0]]
        first, last = stock_entries[page]
        indent = " " * own[start].index("-")
        entry = [indent + line[stock[first].index("-") :] for line in stock[first:last]]
        line = end if earlier else start
        own = [*own[:line], *entry, *own[line:]]
    return own


def _edits(base: Lines, changed: Lines) -> list[_Edit]:
    """Lines that continue the item above are an edit by themselves, so that they stay with it."""
    edits: list[_Edit] = []
    for kind, start, end, a, b in SequenceMatcher(None, base, changed).get_opcodes():
        if kind == "replace":
            while a < b and _depth(changed[a]) > _depth(base[start]):
                edits.append((start, start, [changed[a]]))
                a += 1
        if kind != "equal":
            edits.append((start, end, changed[a:b]))
    return edits


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def _package(pin: str) -> str:
    name = re.match(r"[\w.-]+", pin)
    return canonicalize_name(name[0]) if name else ""


def _compose(lines: Lines) -> yaml.Node | None:
    node: yaml.Node | None = yaml.compose("\n".join(lines) + "\n", yaml.SafeLoader)
    return node


def _mappings(node: yaml.Node | None) -> Iterator[yaml.MappingNode]:
    if isinstance(node, yaml.MappingNode):
        yield node
        for _, value in node.value:
            yield from _mappings(value)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _mappings(item)


def _entries(contents: Lines) -> dict[str, tuple[int, int]]:
    """The range of lines of each page that has a list item to itself."""
    found = {}
    for entry in _mappings(_compose(contents)):
        start = entry.start_mark
        if contents[start.line][: start.column].strip() == "-":
            deeper = re.compile(rf" {{{start.column}}}|\s*(#|$)")
            rest = range(start.line + 1, len(contents))
            end = next((n for n in rest if not deeper.match(contents[n])), len(contents))
            for page in (value.value for key, value in entry.value if key.value == "file"):
                found[str(page).removesuffix(".ipynb")] = (start.line, end)
    return found
