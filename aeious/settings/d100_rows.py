"""The rows of a table's own table, such as "01-10 Head": which rolls of which die give what."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from aeious.core.dice import COMMON_DICE, read_roll, show_rolls
from aeious.core.errors import RulesError, quoted
from aeious.settings.pasted_rows import DASH, Layout, Span, other_layouts, plain_layout, tidied

_ROW = re.compile(
    rf"(?P<first>\d+)(?: ?(?:{DASH}+|to|\.\.) ?(?P<last>\d+))?"
    rf"(?: ?(?:[:;,.=|)]|{DASH}(?! ?\d)) ?| )(?P<text>.+)"
)


class TableRow(NamedTuple):
    rolls: range
    text: str
    die: int = 100

    def __str__(self) -> str:
        # The colon keeps a text such as "-10 SC" apart from the rolls.
        like_rolls = "to" if self.die == 100 else ("to", "through", "or ", "and ")
        mark = "" if self.text[0].isalpha() and not self.text.startswith(like_rolls) else ":"
        return f"{rolls_on(self.die, self.rolls).replace('–', '-')}{mark} {self.text}"


class Reading(NamedTuple):
    rows: list[TableRow]
    remarks: list[str]
    """What was taken for granted, for the reader to look over."""

    @property
    def die(self) -> int:
        return self.rows[0].die


def rolls_on(die: int, rolls: range) -> str:
    """As that die shows them: "01–07" on a d100, and "1–7" on a d20."""
    if die == 100:
        return show_rolls(rolls)
    return str(rolls[0]) if len(rolls) == 1 else f"{rolls[0]}–{rolls[-1]}"


def read_rows(lines: Iterable[str], die: int | None = None) -> list[TableRow]:
    """In order, if they give every roll exactly one result. With no `die`, the rows tell it."""
    return read_table(lines, die).rows


def read_table(lines: Iterable[str], die: int | None = None) -> Reading:
    typed = list(lines)
    return _as_stored(typed, die) or _as_pasted(tidied(typed), die)


def _as_stored(typed: list[str], die: int | None) -> Reading | None:
    """A plain d100 table, and any that we write, keeps every character of its words."""
    lines = [" ".join(line.split()) for line in typed if line.strip()]
    found = [row for line in lines if (row := _ROW.fullmatch(line))]
    if not lines or len(found) < len(lines):
        return None
    with suppress(RulesError):
        ends = [(read_roll(row["first"]), read_roll(row["last"] or row["first"])) for row in found]
        top = die or max(last for _, last in ends)
        if top in COMMON_DICE and all(first <= last <= top for first, last in ends):
            pairs = zip(ends, found, strict=True)
            rows = [TableRow(range(a, b + 1), row["text"], top) for (a, b), row in pairs]
            is_ours = list(map(str, rows)) == lines and "\t" not in "".join(typed)
            if top == 100 or is_ours:
                return Reading(_whole(rows, top), [])
    return None


def _as_pasted(lines: list[str], die: int | None) -> Reading:
    readings, refusals = [], []
    layouts: list[Callable[[], Layout]] = [*other_layouts(lines), partial(plain_layout, lines)]
    for layout in layouts:
        try:
            readings.append(_fitted(layout(), die))
        except RulesError as error:
            refusals.append(error)
    if not readings:
        raise refusals[0]
    best, *others = readings
    # Numbers that happen to cover a small die may be words, as in "1. 1-2 days".
    for other in others:
        if best.die not in (100, other.die) and len(best.rows) == len(other.rows):
            raise RulesError(
                f"The rows could be for a d{best.die}, starting {quoted(str(best.rows[0]))}, "
                f"or for a d{other.die}, starting {quoted(str(other.rows[0]))}. Choose the die."
            )
    if refusals and not die and best.die < 100 and _has_ranges_for_words(best):
        raise refusals[0]
    return best


def _has_ranges_for_words(reading: Reading) -> bool:
    """As a numbered list with a slip in its ranges has. It must not pass for a small die."""
    ranges = [row for row in reading.rows if re.match(rf"\d+(?: ?{DASH} ?\d|\+)", row.text)]
    return len(ranges) * 2 > len(reading.rows)


def _fitted(layout: Layout, chosen: int | None) -> Reading:
    die = chosen or _die_of(layout)
    remarks, rows = list(layout.remarks), []
    reaches_top = any(span.first != 0 and span.last in (None, 0, die) for span in layout.spans)
    for span in layout.spans:
        if span.first == 0 and span.last != 0:
            if reaches_top or span.last in (None, die):
                remarks.append("No roll is 0, so the first row starts at 1.")
            else:
                zero = "00" if die == 100 else "0"
                rows.append(TableRow(range(die, die + 1), span.words, die))
                remarks.append(f"Dice that show {zero} count as {die}, and keep the first row.")
            span = span._replace(first=1)
        rows.append(_row(span, die))
    return Reading(_whole(rows, die), remarks)


def _row(span: Span, die: int) -> TableRow:
    first = 1 if span.first is None else span.first or die
    last = span.last or die
    if max(first, last) > die:
        raise RulesError(
            f"The row {quoted(span.line)}: a d{die} rolls from 1 to {die}, "
            f"not {quoted(str(max(first, last)))}."
        )
    if first > last:
        up = rolls_on(die, range(1, die + 1)).replace("–", " up to ")
        raise RulesError(f"The row {quoted(span.line)} runs backwards. Rolls go from {up}.")
    return TableRow(range(first, last + 1), span.words, die)


def _die_of(layout: Layout) -> int:
    spans, named = layout.spans, layout.dice_named
    top = max(end or 0 for span in spans for end in (span.first, span.last))
    if len(named) == 1:
        [(count, die)] = named
        if count > 1 and min(span.first or span.last or 1 for span in spans) > 1:
            raise RulesError(f"A table is rolled on one die, and this one is for {count}d{die}.")
        if count == 1 and die in COMMON_DICE:
            return die
    has_zero = any(0 in (span.first, span.last) for span in spans)
    if top > COMMON_DICE[-2] or any(re.match(r"\D*(\d+\D{1,4})?00\b", span.line) for span in spans):
        return 100
    if has_zero and top < 10:
        return 10
    die = next(die for die in COMMON_DICE if die >= top)
    if open_ended := next((span for span in spans if span.last is None), None):
        raise RulesError(
            f"The row {quoted(open_ended.line)} could end at {die} or on any larger die. "
            "Choose the die, or write the row's last roll."
        )
    if die == top and any(re.match(r"\D*0\d", span.line) for span in spans):
        raise RulesError(
            f"The rows stop at {top}, so this is a d{die} table or only the start of a d100 table. "
            "Choose the die, or add the other rows."
        )
    return die


def _whole(rows: list[TableRow], die: int) -> list[TableRow]:
    rows = sorted(rows, key=lambda row: row.rolls[0])
    following = 1
    for place, row in enumerate(rows):
        if row.rolls.start < following:
            shared = range(row.rolls.start, min(following, row.rolls.stop))
            both = f"{quoted(str(rows[place - 1]))} and {quoted(str(row))}"
            raise RulesError(
                f"The rows {both} overlap on {rolls_on(die, shared)}. "
                "If one is the end of a long row, put it on that row's line."
            )
        _refuse_gap(range(following, row.rolls.start), die)
        following = row.rolls.stop
    _refuse_gap(range(following, die + 1), die)
    return rows


def _refuse_gap(rolls: range, die: int) -> None:
    if rolls:
        raise RulesError(f"The table has a gap: no row covers {rolls_on(die, rolls)} on a d{die}.")
