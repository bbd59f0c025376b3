"""The rows of a table's own d100 table, as people type them: "01-10 Head"."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from aeious.core.dice import ROLLS, read_roll, show_rolls
from aeious.core.errors import RulesError, quoted

_DASH = "[-\u2010-\u2014\u2212]"
_ROW = re.compile(
    rf"(?P<first>\d+)(?: ?(?:{_DASH}+|to|\.\.) ?(?P<last>\d+))?"
    rf"(?:(?: ?(?:[:;,.=|)]|{_DASH}(?! ?\d)) ?| )(?P<text>.*))?"
)


class TableRow(NamedTuple):
    rolls: range
    text: str

    def __str__(self) -> str:
        # The colon keeps a text such as "-10 SC" apart from the rolls.
        mark = "" if self.text[0].isalpha() and not self.text.startswith("to") else ":"
        return f"{show_rolls(self.rolls).replace('–', '-')}{mark} {self.text}"


def read_rows(lines: Iterable[str], die: int = 100) -> list[TableRow]:
    """In order, if they give every roll exactly one result."""
    rows = [_row(" ".join(line.split())) for line in lines if line.strip()]
    rows.sort(key=lambda row: row.rolls[0])
    following = ROLLS.start
    for place, row in enumerate(rows):
        if row.rolls.start < following:
            shared = range(row.rolls.start, min(following, row.rolls.stop))
            both = f"{quoted(str(rows[place - 1]))} and {quoted(str(row))}"
            raise RulesError(f"The rows {both} overlap on {show_rolls(shared)}.")
        _refuse_gap(range(following, row.rolls.start))
        following = row.rolls.stop
    if following > die + 1:
        raise RulesError(f"The row {quoted(str(rows[-1]))} goes past the top of a d{die}.")
    _refuse_gap(range(following, die + 1))
    return rows


def _refuse_gap(rolls: range) -> None:
    if rolls:
        raise RulesError(f"The table has a gap: no row covers {show_rolls(rolls)}.")


def _row(line: str) -> TableRow:
    found = _ROW.fullmatch(line)
    if not found or not found["text"]:
        raise RulesError(f"The row {quoted(line)} needs rolls and then words, as in 01-10 Head.")
    try:
        first, last = read_roll(found["first"]), read_roll(found["last"] or found["first"])
    except RulesError as error:
        raise RulesError(f"The row {quoted(line)}: {error}") from None
    if first > last:
        raise RulesError(f"The row {quoted(line)} runs backwards. Rolls go from 01 up to 00.")
    return TableRow(range(first, last + 1), found["text"])
