"""Combatants as a roster for a spreadsheet."""

import csv
from collections.abc import Iterable
from io import StringIO

from aeious.fights.engine.columns import NOW, columns_of, condition_columns, stats_by_column
from aeious.fights.engine.scene import Combatant, Game, When, Who, pools_of
from aeious.fights.engine.spreadsheets import guarded


def write_roster(combatants: Iterable[Who], game: Game[Who, When]) -> str:
    """CSV that reads back the same, and whose text stays text in a spreadsheet."""
    stats, text = stats_by_column(game), StringIO()
    build, condition = columns_of(game), condition_columns(game)
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(stats[name].title for name in (*build, *condition))
    for one in combatants:
        values = [*(_built(one, name) for name in build), *(_harm(one, name) for name in condition)]
        writer.writerow(guarded(value) if isinstance(value, str) else value for value in values)
    return "\ufeff" + text.getvalue()  # Excel needs the BOM to read UTF-8


def _built(one: Combatant, name: str) -> object:
    value = getattr(one, name)
    return one.full(name) if name in pools_of(one) and value is not None else value


def _harm(one: Combatant, column: str) -> object:
    """Blank where there is none, so that raising PH in the spreadsheet makes no wound."""
    name = column.removesuffix(NOW)
    unharmed = _built(one, name) if column.endswith(NOW) else getattr(type(one), name)
    return None if getattr(one, name) == unharmed else getattr(one, name)
