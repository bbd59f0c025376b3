"""Plain text as Markdown, in which it stays plain text."""

import re
from collections.abc import Iterable, Sequence

# Whatever would start emphasis, a link, a tag, maths, a table's cell or a list.
_MARKUP = r"[\\`*_{}\[\]<>|#$&~!@^]|^[-+=:%]|:(?=\S)|\.(?=[^\W\d])"
_NUMBERING = r"^(\d+)([.)])(?= |$)"


def one_line(text: str) -> str:
    return " ".join(text.split())


def bold(text: str) -> str:
    return f"**{_escaped(text)}**"


def table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the headings."""
    lines = [f"| {' | '.join(map(_escaped, row))} |" for row in rows]
    if lines:
        lines.insert(1, "|---" * len(rows[0]) + "|")
    return "\n".join(lines)


def numbered(items: Iterable[str]) -> str:
    return "\n".join(f"{place}. {_escaped(item)}" for place, item in enumerate(items, start=1))


def _escaped(text: str) -> str:
    return re.sub(_NUMBERING, r"\1\\\2", re.sub(_MARKUP, r"\\\g<0>", one_line(text)))
