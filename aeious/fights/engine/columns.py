"""Finding a roster's header, and the stat that each heading stands for."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import islice

from aeious.core.errors import RulesError, quoted
from aeious.core.stats import Stat, stats_of
from aeious.fights.engine.rows import SEPARATORS, Row, is_figure, rows_of
from aeious.fights.engine.scene import STAGING, Game, When, Who, pools_of

COPIES = "qty"
"""The one column that is no stat."""
QTY = Stat(int, "Qty", low=0, aliases=("quantity", "copies", "count", "how many"))

NOW = " now"
"""As in "PH now", which is what is left of a pool. The pool's own column is its size."""

_ROWS_TO_HEADER = _MOST_NAMED = 20
_STAND_INS = re.compile(
    r"(character|creature|monster|npc|pc|enemy|foe|fighter|hero|unit|token|actor|player)s?(name)?"
    r"|(char|combatant|full)name|names|characters|combatants"
)
"""Headings that give the name, where no column is called Name."""


@dataclass(frozen=True)
class Columns:
    names: list[str | None]
    """The stat in each, if any."""
    headings: list[str]
    """Empty if the roster has no header."""
    width: int
    """With the blank headings at the end, whose cells are kept as notes."""
    notices: tuple[str, ...] = ()

    @property
    def unknown(self) -> tuple[str, ...]:
        pairs = zip(self.headings, self.names, strict=False)
        return tuple(heading for heading, name in pairs if heading and name is None)

    def is_header(self, row: Row) -> bool:
        cells = [*filter(None, row.cells)]
        return len(cells) == len(self._filled) and [*map(_plain, cells)] == self._filled

    @cached_property
    def last_needed(self) -> int:
        """How many columns it takes to reach the last one that is a stat."""
        return max(column for column, name in enumerate(self.names, start=1) if name)

    @cached_property
    def _filled(self) -> list[str]:
        return [*map(_plain, filter(None, self.headings))]


def columns_of(game: Game[Who, When]) -> list[str]:
    """The stats in the order that a roster with no header gives them."""
    own = [name for name, stat in stats_of(game.combatant).items() if stat.in_roster]
    late = [name for name in own if stats_of(game.combatant)[name].after_notes]
    early = [name for name in own if name not in ("name", "side", "notes", *late)]
    return ["name", *early, "side", "notes", *late]


def condition_columns(game: Game[Who, When]) -> dict[str, Stat]:
    """What play has done to someone. Only a roster with a header can give these."""
    stats, pools = stats_of(game.combatant), pools_of(game.combatant())
    columns = {}
    for name in game.combatant.lasting:
        stat = stats[name]
        if name in pools:
            aliases = (f"current {stat.title}", f"{stat.title} left")
            columns[name + NOW] = Stat(int | None, stat.title + NOW, stat.low, aliases=aliases)
        else:
            columns[name] = stat
    return columns


def stats_by_column(game: Game[Who, When]) -> dict[str, Stat]:
    """Every column that a header may name."""
    stats = stats_of(game.combatant)
    return (
        {name: stats[name] for name in (*columns_of(game), *STAGING)}
        | condition_columns(game)
        | {COPIES: QTY}
    )


def columns_and_rows(text: str, game: Game[Who, When]) -> tuple[Columns, Iterator[Row]]:
    """The header is the first row to name both needed columns, or failing that, one of them."""
    spellings, needed = _spellings(game), {"name", game.required}
    tops = {separator: _top(text, separator) for separator in SEPARATORS}
    for enough in (2, 1):
        for separator, top in tops.items():
            for place, row in enumerate(top):
                names = _names(row.cells, spellings)
                wordy = len(row.cells) > 1 and not any(map(is_figure, row.cells))
                if len(needed.intersection(names)) >= enough and (wordy or enough == 2):
                    below = islice(rows_of(text, separator), place + 1, None)
                    return _headed(row, names, top[:place], game), below
    usual = columns_of(game)
    return Columns([*usual], [], len(usual)), rows_of(text, _likeliest(text, tops))


def _top(text: str, separator: str) -> list[Row]:
    top: list[Row] = []
    with suppress(RulesError):  # raised again on reading, if this is the separator
        top.extend(islice(rows_of(text, separator), _ROWS_TO_HEADER))
    return top


def _likeliest(text: str, tops: dict[str, list[Row]]) -> str:
    """The separator that most often puts a number second."""

    def fit(separator: str) -> tuple[int, int, bool]:
        seconds = [row.cells[1] for row in tops[separator] if len(row.cells) > 1]
        return sum(map(is_figure, seconds)), len(seconds), separator in text

    return max(tops, key=fit)


def _spellings(game: Game[Who, When]) -> dict[str, str]:
    return {
        _plain(spelling): name
        for name, stat in stats_by_column(game).items()
        for spelling in (name, stat.title, *stat.aliases)
    }


def _names(headings: list[str], spellings: dict[str, str]) -> list[str | None]:
    plain = [*map(_plain, headings)]
    names = [spellings.get(heading) for heading in plain]
    stand_ins = [column for column, heading in enumerate(plain) if _STAND_INS.fullmatch(heading)]
    if stand_ins and "name" not in names:
        names[min(stand_ins, key=lambda column: plain[column].startswith("player"))] = "name"
    return names


def _headed(
    header: Row, names: list[str | None], above: list[Row], game: Game[Who, When]
) -> Columns:
    stats, spellings = stats_by_column(game), _spellings(game)
    for name in filter(None, names):
        if names.count(name) > 1:
            raise RulesError(f"The roster has two columns for {stats[name].title}.")
    unknown = Columns(names, header.cells, header.width).unknown
    absent = [spelling for spelling, name in spellings.items() if name not in (*names, COPIES)]
    guesses = [
        f"Should {quoted(heading)} be {stats[spellings[near]].title}?"
        for heading in unknown[: len(stats)]
        for near in get_close_matches(_plain(heading), absent, n=1, cutoff=0.75)
    ]
    for name in ("name", game.required):
        if name not in names:
            cause = f"The roster's header needs a column for {stats[name].title}."
            strange = [f"No stat is called {quoted(heading)}." for heading in unknown[:1]]
            raise RulesError(" ".join([cause, *(guesses or strange)]))
    notices = [
        f"Line {row.line} is skipped, since it is above the header."
        for row in above
        if any(map(is_figure, row.cells[1:]))
    ]
    if unknown:
        those = "that heading" if len(unknown) == 1 else "those headings"
        listed = ", ".join(unknown[:_MOST_NAMED])
        if len(unknown) > _MOST_NAMED:
            listed += f" and {len(unknown) - _MOST_NAMED:,} more"
        notices += [f"Kept as notes: {listed}. No stat has {those}.", *guesses]
    return Columns(names, header.cells, header.width, tuple(notices))


def _plain(heading: str) -> str:
    return re.sub(r"[^\w#]|_", "", heading[:100].casefold())
