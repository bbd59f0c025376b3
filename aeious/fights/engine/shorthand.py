"""Names and numbers jotted down with no columns: "Bor 38, Cyra: 37", or a bare "38"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

from aeious.core.errors import RulesError, quoted
from aeious.fights.engine.rows import Row, is_figure

_SEPARATOR = re.compile(r"[\t;,|]")
_BETWEEN_WORDS = re.compile(r"[\s:=]+")
_ENDS_IN_TIMES = re.compile(r"(×|\sx)$")
"""As the name of "Orc x 3" does, whose 3 is a number of copies."""


def spelt_out(rows: Iterable[Row], title: str) -> Iterator[Row]:
    """A row for each jotted entry. A line with further stats is a row already."""
    places = count(1)
    for row in rows:
        parts = row.cells if '"' in row.typed else _SEPARATOR.split(row.typed.strip("\t;,| "))
        parts = [part.strip() for part in parts]
        entries = [(parts[0], parts[1])] if _numbered(row, parts) else _entries(parts)
        if not entries and len(parts) == 1:
            raise RulesError(
                f"Line {row.line}: there is no {title} at the end of {quoted(parts[0])}."
            )
        if not entries:
            next(places)
            yield row if len(row.cells) > 1 else replace(row, cells=parts)
        for before, (name, figure) in zip([("", ""), *entries], entries, strict=False):
            if _ENDS_IN_TIMES.search(name):
                raise RulesError(
                    f"Line {row.line}: {quoted(f'{name} {figure}')} gives a number of copies, "
                    f"so put the {title} after it."
                )
            place = next(places)
            apart = (
                f"{figure} is read as a combatant with no name." if before[0] and not name else ""
            )
            yield replace(row, cells=[name or f"Number {place}", figure], doubt=apart)


def _numbered(row: Row, parts: list[str]) -> bool:
    """Two cells from a spreadsheet, such as "3,35", where a number serves as the name."""
    return len(parts) == 2 and all(map(is_figure, parts)) and " " not in row.typed


def _entries(parts: list[str]) -> list[tuple[str, str]]:
    """Nothing, unless the parts are entries from first to last."""
    entries: list[tuple[str, str]] = []
    name: list[str] = []
    stats_may_follow = spaced = False
    for part, following in zip(parts, [*parts[1:], ""], strict=True):
        *words, last = _BETWEEN_WORDS.split(part)
        marked = ":" in part or "=" in part
        # The 1 of "Orc 1, 35" belongs to the name, unless the line began as "Bor 38," does.
        whole = marked or spaced or is_figure(part) or not is_figure(following)
        ends_entry = is_figure(last) and whole
        if stats_may_follow and (is_figure(part) or not part):
            return []
        if ends_entry:
            entries.append((" ".join([*name, *words]), last))
            spaced |= bool(words) and not marked
            name, stats_may_follow = [], bool(name) and not words
        elif part:
            name, stats_may_follow = [*name, part.rstrip(":= ")], False
    return [] if name else entries
