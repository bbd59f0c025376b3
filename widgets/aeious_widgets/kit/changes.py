"""Marks on whatever a table's rules change, found by comparing with the rules as written."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from markupsafe import Markup

from aeious import AS_WRITTEN, Ruleset
from aeious_widgets.live.markup import Content, join, tag

Rows = Sequence[Sequence[Content]]

_WORDS = re.compile(r"\d+(?:,\d{3})*%?|[^\W\d]+|.", re.DOTALL)


def changed(content: Content) -> Markup:
    return tag("span", content, cls="changed")


def marked_words(text: str, written: str) -> Markup:
    """Text, with a mark on each part that reads otherwise as written."""
    if text == written:
        return join(text)
    words = _WORDS.findall(text)
    edits = SequenceMatcher(None, _WORDS.findall(written), words, autojunk=False).get_opcodes()
    parts = ((edit, "".join(words[start:end])) for edit, _, _, start, end in edits)
    return join(part if edit == "equal" else changed(part) for edit, part in parts if part)


def marked_rows(rows_under: Callable[[Ruleset], Rows], rules: Ruleset) -> Rows:
    """A table's rows, with a mark on each changed cell. Rows are matched by their first cell."""
    rows = rows_under(rules)
    if not rules.tuned_games:
        return rows
    written = {row[0]: row for row in rows_under(AS_WRITTEN)}
    return [
        [
            cell if row[0] in written and written[row[0]][place] == cell else changed(cell)
            for place, cell in enumerate(row)
        ]
        for row in rows
    ]
