"""A list of combatants as people type it, paste it or save it from a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from typing import Generic

from aeious.errors import RulesError, quoted
from aeious.fights.scene import MOST_COMBATANTS, Game, When, Who
from aeious.fights.stats import stats_of

_SEPARATORS = "\t;,"
_ROWS_ABOVE_HEADER = 20

Row = tuple[int, list[str]]
"""A line number and its cells."""


@dataclass(frozen=True)
class Roster(Generic[Who]):
    combatants: tuple[Who, ...]
    unknown_columns: tuple[str, ...]
    """Their cells are kept in each combatant's notes."""


def columns_of(game: Game[Who, When]) -> list[str]:
    """The stats in the order that a roster with no header gives them."""
    own = [name for name, stat in stats_of(game.combatant).items() if stat.in_roster]
    return [
        "name",
        *(name for name in own if name not in ("name", "side", "notes")),
        "side",
        "notes",
    ]


def read_roster(text: str, game: Game[Who, When]) -> Roster[Who]:
    stats = stats_of(game.combatant)
    spellings = {
        _plain(spelling): name
        for name in columns_of(game)
        for spelling in (name, stats[name].title, *stats[name].aliases)
    }
    text = text.removeprefix("\ufeff")
    headings, rows = _header_and_rows(text, spellings)
    names = [spellings.get(_plain(heading)) for heading in headings] or [*columns_of(game)]
    for name in filter(None, names):
        if names.count(name) > 1:
            raise RulesError(f"The roster has two columns for {stats[name].title}.")
    if game.required not in names:
        raise RulesError(f"The roster's header needs a column for {stats[game.required].title}.")

    found = list(islice((row for row in rows if row[1] != headings), MOST_COMBATANTS + 1))
    if len(found) > MOST_COMBATANTS:
        raise RulesError(
            f"A fight holds {MOST_COMBATANTS} combatants at most, and this roster has more."
        )
    if found and _plain(next(filter(None, found[-1][1]))) in ("total", "totals"):
        found.pop()  # a spreadsheet's sums
    if not found:
        raise RulesError("The roster lists nobody.")
    unknown = tuple(h for h, name in zip(headings, names, strict=False) if h and name is None)
    return Roster(tuple(_combatant(row, headings, names, game) for row in found), unknown)


def _header_and_rows(text: str, spellings: dict[str, str]) -> tuple[list[str], Iterator[Row]]:
    """The header is the first row that has a Name column beside another."""
    for separator in _SEPARATORS:
        rows = _rows(text, separator)
        for _, cells in islice(rows, _ROWS_ABOVE_HEADER):
            named = any(spellings.get(_plain(cell)) == "name" for cell in cells)
            if named and len(cells) > 1 and not any(cell.isdecimal() for cell in cells):
                return cells, rows
    first_line = text.strip().partition("\n")[0]
    return [], _rows(text, next((mark for mark in _SEPARATORS if mark in first_line), ","))


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise RulesError(f"Line {reader.line_num} of the roster cannot be read: {error}.") from None


def _combatant(
    row: Row, headings: Sequence[str], names: Sequence[str | None], game: Game[Who, When]
) -> Who:
    (line, cells), stats = row, stats_of(game.combatant)
    values: dict[str, object] = {}
    remarks = []
    for column in range(max(len(cells), len(names))):
        cell = cells[column] if column < len(cells) else ""
        name = names[column] if column < len(names) else None
        where = f"Line {line}, column {column + 1}"
        if column >= len(names) and cell:
            raise RulesError(f"{where}: {quoted(cell)} lies beyond the last column.")
        if not cell and name in ("name", game.required):
            raise RulesError(f"{where}: {stats[str(name)].title} is missing.")
        if cell and name in (None, "notes"):
            remarks.append(f"{headings[column]}: {cell}" if not name and headings[column] else cell)
        try:
            if cell and name:
                values[name] = stats[name].read(cell)
            if remarks:
                values["notes"] = stats["notes"].read("; ".join(remarks))
        except RulesError as error:
            raise RulesError(f"{where}: {error}") from None
    return game.combatant(**values)  # type: ignore[arg-type]


def _plain(heading: str) -> str:
    return re.sub(r"[^\w#]|_", "", heading[:100].casefold())
