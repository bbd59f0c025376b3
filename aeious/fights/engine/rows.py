"""Text as rows of cells: CSV, a paste from a spreadsheet, or a Markdown table."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import compress, pairwise

from aeious.core.errors import RulesError, quoted
from aeious.fights.engine.quotes import with_text_quotes_escaped

SEPARATORS = "\t;,|"
MOST_LINES, MOST_COLUMNS = 10_000, 20_000

_FURNITURE = re.compile(r"sep=.?|```\w*|(?=.*--)[-:|+=\s]+")
"""Excel's hint, and Markdown's fences and rules."""
_EMPHASIS = re.compile(r"^(\*\*?|`)(.+)\1$")


@dataclass(frozen=True)
class Row:
    line: int
    """Where it starts."""
    cells: list[str]
    """Of the blank ones at its end, only the first."""
    typed: str
    separator: str
    width: int
    """With every blank cell counted. A spreadsheet may pad a row to 16,384."""
    doubt: str = ""

    def doubts(self) -> Iterator[str]:
        """Where the cells may not be divided as their writer meant."""
        if self.doubt:
            yield f"Line {self.line}: {self.doubt}"
        if any(re.search(rf"\n.*[{self.separator}] *\d", cell) for cell in self.cells):
            last = self.line + self.typed.count("\n")
            yield f"Lines {self.line} to {last} are one row, since quotes join them."
        if self.separator in self.cells[-1] and self.typed.endswith(f'"{self.cells[-1]}'):
            yield f"Line {self.line} does not close its quote, so the rest of it is one cell."
        for before, after in pairwise(self.cells):
            both = f"{before},{after}"
            odd = after == "000" or ", " in self.typed
            if odd and re.fullmatch(r"\d{1,3},\d{3}", both) and both in self.typed:
                yield (
                    f"Line {self.line}: {quoted(both)} is read as two cells. "
                    f"For one number, write {before}{after}."
                )


def rows_of(text: str, separator: str) -> Iterator[Row]:
    """The rows that hold anything."""
    lines = StringIO(text.removeprefix("\ufeff").rstrip(" \r\n\t;,"), newline=None)
    for row in _markdown_rows(lines) if separator == "|" else _csv_rows(lines, separator):
        if row.line > MOST_LINES or row.width > MOST_COLUMNS:
            raise RulesError(
                f"A roster has {MOST_LINES:,} lines and {MOST_COLUMNS:,} columns at most."
            )
        if any(row.cells) and not _FURNITURE.fullmatch(row.typed):
            yield row


def is_figure(cell: str) -> bool:
    """Whether it is meant as a number, even one that will be refused."""
    return re.fullmatch(r"[^\w#]*\d[\d\W]*", cell) is not None


def _markdown_rows(lines: StringIO) -> Iterator[Row]:
    for number, typed in enumerate(map(str.strip, lines), start=1):
        cells = (cell.strip() for cell in re.split(r"(?<!\\)\|", typed.removeprefix("|")))
        plain = [cell and _EMPHASIS.sub(r"\2", cell).replace("\\|", "|") for cell in cells]
        yield _row(number, plain if plain[-1] else plain[:-1], typed, "|")


def _row(line: int, cells: list[str], typed: str, separator: str) -> Row:
    cells = [*map(str.strip, cells)]
    filled = max(compress(range(1, len(cells) + 1), cells), default=0)
    return Row(line, cells[: filled + 1], typed, separator, len(cells))


def _csv_rows(lines: StringIO, separator: str) -> Iterator[Row]:
    lines = StringIO(with_text_quotes_escaped(lines.read(), separator))
    reader = csv.reader(iter(lines.readline, ""), delimiter=separator, skipinitialspace=True)
    line, start = 1, 0
    try:
        for cells in reader:
            stop = lines.tell()
            lines.seek(start)
            typed = lines.read(stop - start).strip()
            if reader.line_num > line and not _quotes_close(typed, separator):
                raise RulesError(
                    f'Line {line} opens a quote (") and does not close it. Close it or remove it.'
                )
            yield _row(line, cells, typed, separator)
            line, start = reader.line_num + 1, stop
    except csv.Error as error:
        raise RulesError(f"Line {line} of the roster cannot be read: {error}.") from None


def _quotes_close(typed: str, separator: str) -> bool:
    tight = re.sub(rf'" +(?={re.escape(separator)})', '"', typed)
    try:
        list(csv.reader([tight], delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True
