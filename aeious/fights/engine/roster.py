"""A list of combatants as people type it, paste it or save it from a spreadsheet."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass
from io import StringIO
from itertools import islice, zip_longest
from typing import Generic, cast

from aeious.core.errors import RulesError, quoted
from aeious.core.stats import means_nothing, stats_of
from aeious.core.working import Shown, Step, Summary
from aeious.fights.engine.columns import COPIES, QTY, Columns, columns_and_rows, columns_of
from aeious.fights.engine.line_up import head_count, line_up
from aeious.fights.engine.rows import Row, is_figure
from aeious.fights.engine.scene import MOST_COMBATANTS, Game, When, Who
from aeious.fights.engine.shorthand import spelt_out
from aeious.fights.engine.spreadsheets import (
    LAST_SUMS,
    SUBTOTAL,
    guarded,
    name_and_copies,
    unguarded,
)
from aeious.settings.gear import gear_named

__all__ = ["Roster", "columns_of", "read_roster", "write_roster"]

_PERCENTAGES = {
    *("sc", "agility", "evasion_sc", "fp_sc", "fs_sc"),
    *("offence", "defence", "dodge", "minuses"),
}
"""The stats that are points on a d100. In any other, "50%" is not 50."""


@dataclass(frozen=True)
class Roster(Shown, Generic[Who]):
    combatants: tuple[Who, ...]
    unknown_columns: tuple[str, ...]
    """Their cells are kept in each combatant's notes."""
    notices: tuple[str, ...] = ()
    """Sentences on what was skipped or may be a slip, to show wherever a roster is taken."""
    given: frozenset[str] = frozenset()
    """The stats that it gives for anyone."""

    def summary(self) -> Summary:
        notices = tuple(map(Step, self.notices))
        return Summary(head_count(self.combatants), notices, line_up(self.combatants))


def read_roster(
    text: str,
    game: Game[Who, When],
    *,
    shorthand: bool = False,
    most: int = MOST_COMBATANTS,
    holder: str = "A fight",
) -> Roster[Who]:
    """With `shorthand`, it may also be empty, or hold entries such as "Bor 38, Cyra: 37".

    It may list `most` combatants, which is what the `holder` holds.
    """
    too_many = RulesError(f"{holder} holds {most:,} combatants at most, and this roster has more.")
    columns, rows = columns_and_rows(text, game)
    if shorthand and not columns.headings:
        rows = spelt_out(rows, stats_of(game.combatant)[game.required].title)
    # Twice the limit leaves room for rows of sums.
    found = list(islice((row for row in rows if not columns.is_header(row)), 2 * most))
    sums = [row for row in found if SUBTOTAL.fullmatch(_label(row))]
    people = [row for row in found if row not in sums]
    while people and LAST_SUMS.fullmatch(_label(people[-1])):
        sums.append(people.pop())
    if len(people) > most or len(found) == 2 * most:
        raise too_many
    if not people and not shorthand:
        raise RulesError("The roster lists nobody.")
    if not columns.headings and len(people) > 1:
        _refuse_strange_header(people[0], game)

    values = [_values(row, columns, game) for row in people]
    copies = [cast(int, one.pop(COPIES, 1)) for one in values]
    if sum(copies) > most:
        raise too_many
    if people and not any(copies):
        raise RulesError(f"The roster lists nobody: every {QTY.title} is 0.")
    notices = (
        *columns.notices,
        *(doubt for row in people for doubt in row.doubts()),
        *(told for row in people for told in _copying(row, columns)),
        *(
            f"Line {row.line} is skipped, since its {QTY.title} is 0."
            for row, number in zip(people, copies, strict=True)
            if not number
        ),
        *(f"Line {row.line}, {quoted(_label(row))}, is skipped as a row of sums." for row in sums),
    )
    each = (game.combatant(**one) for one in values)  # type: ignore[arg-type]
    combatants = tuple(one for one, number in zip(each, copies, strict=True) for _ in range(number))
    return Roster(combatants, columns.unknown, notices, frozenset().union(*values))


def write_roster(combatants: Iterable[Who], game: Game[Who, When]) -> str:
    """CSV that reads back the same, and whose text stays text in a spreadsheet."""
    stats, names, text = stats_of(game.combatant), columns_of(game), StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(stats[name].title for name in names)
    for one in combatants:
        values = (getattr(one, name) for name in names)
        writer.writerow(guarded(value) if isinstance(value, str) else value for value in values)
    return "\ufeff" + text.getvalue()  # Excel needs the BOM to read UTF-8


def _copying(row: Row, columns: Columns) -> list[str]:
    cell = row.cells[columns.names.index("name")]
    name, copies = name_and_copies(cell)
    told = f"Line {row.line}: {quoted(cell)} is read as {copies} of {quoted(name)}."
    return [] if copies is None else [told]


def _label(row: Row) -> str:
    return next(filter(None, row.cells))


def _refuse_strange_header(first: Row, game: Game[Who, When]) -> None:
    if len([*filter(None, first.cells)]) > 1 and not any(map(is_figure, first.cells)):
        title = stats_of(game.combatant)[game.required].title
        raise RulesError(
            f"Line {first.line}, column 2: {title} must be a whole number, not "
            f"{quoted(first.cells[1])}. If this is the header, no stat is called "
            f"{quoted(_label(first))}: it needs the headings Name and {title}."
        )


def _values(row: Row, columns: Columns, game: Game[Who, When]) -> dict[str, object]:
    stats = stats_of(game.combatant)
    values: dict[str, object] = {}
    remarks = []
    table = zip_longest(row.cells, columns.names, columns.headings)
    for column, (cell, name, heading) in enumerate(table, start=1):
        try:
            if not cell or (name == game.required and means_nothing(cell)):
                if name in ("name", game.required):
                    raise RulesError(f"{stats[name].title} is missing.")
            elif column > len(columns.names):
                raise RulesError(f"{quoted(cell)} lies beyond the last column.")
            elif name is None or name == "notes":
                remarks.append(f"{heading}: {cell}" if heading and not name else unguarded(cell))
            elif name == COPIES:
                _set_copies(values, QTY.read(cell, decimal_comma=row.separator == ";"))
            elif name == "name":
                called, copies = name_and_copies(cell)
                values[name] = _value(called, name, row, game)
                _set_copies(values, copies)
            elif not means_nothing(cell) and (item := gear_named(cell, game.gear.get(name, ()))):
                values[name] = item.points
                remarks.append(item.name)
            else:
                values[name] = _value(cell, name, row, game)
            if remarks:
                values["notes"] = stats["notes"].read("; ".join(remarks))
        except RulesError as error:
            raise RulesError(f"Line {row.line}, column {column}: {error}") from None
    return values


def _set_copies(values: dict[str, object], copies: object) -> None:
    if copies is not None and values.setdefault(COPIES, copies) != copies:
        raise RulesError(f"The name and {QTY.title} give different numbers of copies. Keep one.")


def _value(cell: str, name: str, row: Row, game: Game[Who, When]) -> object:
    stat = stats_of(game.combatant)[name]
    if stat.kind is str:
        return stat.read(unguarded(cell))
    if stat.kind is int and means_nothing(cell):
        if usual := getattr(game.combatant, name):
            raise RulesError(
                f"{stat.title} is ambiguous: {quoted(cell)} could be 0 or the usual {usual}. "
                "Write one of those."
            )
        return 0
    if name in _PERCENTAGES and is_figure(cell):
        cell = cell.removesuffix("%")
    # Spreadsheets separate with semicolons where a comma marks decimals.
    return stat.read(cell, decimal_comma=row.separator == ";")
