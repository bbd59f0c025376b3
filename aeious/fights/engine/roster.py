"""A list of combatants as people type it, paste it or save it from a spreadsheet."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest
from typing import Any, Generic

from aeious.core.errors import RulesError, quoted
from aeious.core.stats import Stat, means_nothing, stats_of
from aeious.core.working import Shown, Step, Summary
from aeious.fights.engine.abilities import LONGEST_NAME
from aeious.fights.engine.columns import (
    COPIES,
    NOW,
    QTY,
    Columns,
    columns_and_rows,
    stats_by_column,
)
from aeious.fights.engine.line_up import head_count, line_up
from aeious.fights.engine.pools import holding
from aeious.fights.engine.quotes import DITTO_MARKS
from aeious.fights.engine.roster_gear import dice_in, given_by, with_named_gear
from aeious.fights.engine.rows import Row, is_figure
from aeious.fights.engine.scene import MOST_COMBATANTS, Game, When, Who, pools_of
from aeious.fights.engine.shorthand import spelt_out
from aeious.fights.engine.spreadsheets import (
    LAST_SUMS,
    SUBTOTAL,
    name_and_copies,
    unguarded,
)
from aeious.settings.gear import gear_named

_PERCENTAGES = {
    *("sc", "agility", "evasion_sc", "fp_sc", "fs_sc"),
    *("offence", "defence", "dodge", "minuses"),
}
"""The stats that are points on a d100. In any other, "50%" is not 50."""
_MOST_SKIPS_NAMED = 3


@dataclass(frozen=True)
class Roster(Shown, Generic[Who]):
    combatants: tuple[Who, ...]
    unknown_columns: tuple[str, ...]
    """Their cells are kept in each combatant's notes."""
    notices: tuple[str, ...] = ()
    """Sentences on what was skipped or may be a slip, to show wherever a roster is taken."""
    given: frozenset[str] = frozenset()
    """The stats that it gives for anyone."""
    stated: tuple[Mapping[str, Any], ...] = field(default=(), compare=False, repr=False)
    """For each combatant, by column, the cells of their row that are not blank."""
    columns: frozenset[str | None] = field(default=frozenset(), compare=False, repr=False)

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
    columns, rows = columns_and_rows(text, game)
    if shorthand and not columns.headings:
        rows = spelt_out(rows, stats_of(game.combatant)[game.required].title)
    people, sums = _people_and_sums(row for row in rows if not columns.is_header(row))
    if not people and not shorthand:
        raise RulesError("The roster lists nobody.")
    if not columns.headings and len(people) > 1:
        _refuse_strange_header(people[0], game)

    stats, people = stats_by_column(game), [*_without_dittos(people)]
    stated: list[dict[str, Any]] = []
    skipped = []
    for row in people:
        values = _values(row, columns, stats, game)
        if not (copies := values.pop(COPIES, 1)):
            skipped.append(row.line)
        if len(stated) + copies > most:
            raise RulesError(
                f"{holder} holds {most:,} combatants at most, and this roster has more."
            )
        stated += [values] * copies
    if people and not stated:
        raise RulesError(f"The roster lists nobody: every {QTY.title} is 0.")
    notices = (
        *columns.notices,
        *(doubt for row in people for doubt in row.doubts()),
        *(told for row in people for told in _copying(row, columns)),
        *_skipping(skipped),
        *(
            f"Line {row.line}, {quoted(_label(row))}, is skipped, since it is a row of totals."
            for row in sums
        ),
    )
    combatants = tuple(_combatant(values, game) for values in stated)
    given, named = frozenset().union(*stated), frozenset(columns.names)
    return Roster(combatants, columns.unknown, notices, given, tuple(stated), named)


def _combatant(values: Mapping[str, Any], game: Game[Who, When]) -> Who:
    who = game.combatant(**{name: values[name] for name in values if not name.endswith(NOW)})
    for pool in pools_of(who):
        if (left := values.get(pool + NOW)) is not None:
            who = holding(who, pool, left)
    return who


def _people_and_sums(rows: Iterable[Row]) -> tuple[list[Row], list[Row]]:
    people: list[Row] = []
    sums: list[Row] = []
    for row in rows:
        (sums if SUBTOTAL.fullmatch(_label(row)) else people).append(row)
    while people and LAST_SUMS.fullmatch(_label(people[-1])):
        sums.append(people.pop())
    return people, sums


def _without_dittos(rows: Iterable[Row]) -> Iterator[Row]:
    above: list[str] = []
    for row in rows:
        cells = list(row.cells)
        for column, cell in enumerate(row.cells):
            if cell in DITTO_MARKS:
                if not above:
                    raise RulesError(
                        f"Line {row.line}, column {column + 1}: a ditto mark ({cell}) has nobody "
                        "above it. Write the value out."
                    )
                cells[column] = above[column] if column < len(above) else ""
        yield replace(row, cells=cells) if any(cells) else row
        above = cells


def _skipping(lines: list[int]) -> list[str]:
    if len(lines) > _MOST_SKIPS_NAMED:
        return [f"{len(lines):,} lines are skipped, since their {QTY.title} is 0."]
    return [f"Line {line} is skipped, since its {QTY.title} is 0." for line in lines]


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


def _values(
    row: Row, columns: Columns, stats: Mapping[str, Stat], game: Game[Who, When]
) -> dict[str, Any]:
    values: dict[str, Any] = {}
    remarks = []
    every = zip_longest(row.cells, columns.names, columns.headings)
    table = islice(every, max(len(row.cells), columns.last_needed))
    for column, (cell, name, heading) in enumerate(table, start=1):
        try:
            if not cell or (name == game.required and means_nothing(cell)):
                if name in ("name", game.required):
                    raise RulesError(f"{stats[name].title} is missing.")
            elif column > columns.width:
                raise RulesError(f"{quoted(cell)} lies beyond the last column.")
            elif name is None or name == "notes":
                remarks.append(f"{heading}: {cell}" if heading and not name else unguarded(cell))
            elif name == COPIES:
                _set_copies(values, QTY.read(cell, decimal_comma=row.separator == ";"))
            elif name == "name":
                called, copies = name_and_copies(cell)
                values[name] = _value(called, name, stats[name], row, game)
                _set_copies(values, copies)
            elif dice := dice_in(cell, name, stats):
                values |= dice
            elif not means_nothing(cell) and (item := gear_named(cell, game.gear.get(name, ()))):
                values = given_by(item, name) | {f"{name}_name": item.name[:LONGEST_NAME]} | values
                remarks.append(item.name)
            else:
                values[name] = _value(cell, name, stats[name], row, game)
            if cell and remarks:
                values["notes"] = stats["notes"].read("; ".join(remarks))
        except RulesError as error:
            raise RulesError(f"Line {row.line}, column {column}: {error}") from None
    _check_pools(values, stats, row)
    return with_named_gear(values, game.gear)


def _check_pools(values: Mapping[str, Any], stats: Mapping[str, Stat], row: Row) -> None:
    for pool, size in values.items():
        left = values.get(pool + NOW)
        if None not in (size, left) and left > size:
            title = stats[pool].title
            raise RulesError(
                f"Line {row.line}: {title}{NOW} is {left:,}, which is more than {title}, {size:,}."
            )


def _set_copies(values: dict[str, object], copies: object) -> None:
    if copies is not None and values.setdefault(COPIES, copies) != copies:
        raise RulesError(f"The name and {QTY.title} give different numbers of copies. Keep one.")


def _value(cell: str, name: str, stat: Stat, row: Row, game: Game[Who, When]) -> object:
    if stat.kind is str:
        return "" if stat.check and means_nothing(cell) else stat.read(unguarded(cell))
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
