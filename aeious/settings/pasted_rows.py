"""Finds rolls and words in a table pasted from a book, a spreadsheet or a web page.

It only says how the lines might be laid out. `d100_rows` judges which layout is a whole table.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from aeious.core.errors import RulesError, quoted

DASH = "[-\u2010-\u2014\u2212]"
_NUMBER = r"\d{1,4}%?"
_UPWARDS = r"\+|(?:or|and|&) (?:more|higher|above|over|greater|better|up)\b"
_DOWNWARDS = r"(?:or|and|&) (?:less|lower|below|under|fewer)\b"
_ROLLS = (
    rf"(?:(?P<sign>[<>]=?|[≤≥]|up to) ?)?(?P<first>{_NUMBER})"
    # "5 +2 damage" is a roll of 5, so a plus must touch its number.
    rf"(?:\s?(?:{DASH}+|to|through|\.\.+|…|~)\s?(?P<last>{_NUMBER})(?!\w)"
    rf"|(?: (?!\+))?(?:(?P<up>{_UPWARDS})|(?P<down>{_DOWNWARDS})))?"
)
_WALL = r"[\"']?(?: ?[\t|,;] ?)++[\"']?"
"""Between two cells."""
_THEN_WORDS = rf"[\"'\])]?(?:(?:\s?(?:[:;,.=|)→]|[-=]>|{DASH}(?! ?\d))\s?|\s)(?P<words>.*))?"

_ROLLS_FIRST = re.compile(rf"[\"'\[(]?{_ROLLS}{_THEN_WORDS}", re.IGNORECASE)
_ROLLS_LAST = re.compile(rf"(?P<words>.*?\S)(?:\s?[:|,;]\s?|\s)\(?{_ROLLS}\)?", re.IGNORECASE)
_FROM_AND_TO = re.compile(rf"\"?({_NUMBER})(?:{_WALL}| )({_NUMBER})(?=\"?[\s|,;])")
_NUMBERED = re.compile(r"\d{1,3}(?:[.)]\s|\s?[\t|,;]\s?)(.+)")
_NEXT_COLUMN = re.compile(rf"[\t|] ?(?=\d+(?: ?{DASH} ?\d+|\+)? ?[\t|])")
_BULLET = re.compile(rf"^(?:[•◦▪●‣·]\s?|(?:[*+]|{DASH})\s)")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?=[^\s*_])([^*_`]+)(?<=\S)\1(?![\w*])")
_RULED_LINE = re.compile(rf"(?:[\s|:+=_,;`\"]|{DASH})*")
_DIE = re.compile(r"(?<![^\W_])(\d{0,2})d(\d{1,3}|%)(?!\w)", re.IGNORECASE)


class Span(NamedTuple):
    """A row as it was typed. An end of None is open, as in "61+", and 00 is still 0."""

    first: int | None
    last: int | None
    words: str
    line: str


class Layout(NamedTuple):
    spans: list[Span]
    heading: list[str]
    """The lines above the first row."""
    remarks: list[str]
    """What was taken for granted."""

    @property
    def dice_named(self) -> set[tuple[int, int]]:
        """How many dice, and of how many sides, as in a heading of "d20" or "2d6"."""
        named = _DIE.findall(" ".join(self.heading))
        return {(int(count or 1), 100 if die in ("%", "00") else int(die)) for count, die in named}


def tidied(lines: Iterable[str]) -> list[str]:
    """Without bullets, bold and borders. One tab is left wherever tabs stood between words."""
    tidy = []
    for line in lines:
        spaced = re.sub(r"\s+", _one_space, re.sub("[\ufeff\u200b]", "", line)).strip()
        if not _RULED_LINE.fullmatch(spaced):
            plain = _BULLET.sub("", without_emphasis(spaced))
            tidy.append(plain.strip("| \t").rstrip(",;") if _is_cells(plain) else plain)
        elif not spaced:
            tidy.append("")
    return tidy


def without_emphasis(line: str) -> str:
    return _EMPHASIS.sub(r"\2", line)


def _one_space(found: re.Match[str]) -> str:
    return "\t" if "\t" in found[0] else " "


def _is_cells(line: str) -> bool:
    return line.startswith("|") or line.endswith("|") or bool(re.match(r"\S+[,;]\S", line))


def plain_layout(lines: list[str]) -> Layout:
    """Rolls and then words."""
    return _laid_out(lines, _ROLLS_FIRST.fullmatch)


def other_layouts(lines: list[str]) -> Iterator[Callable[[], Layout]]:
    """Those that the lines look like. Each may still be refused."""
    rows = [line for line in lines if _ROLLS_FIRST.fullmatch(line)]
    if rows and sum(bool(_FROM_AND_TO.match(row)) for row in rows) * 2 > len(rows):
        joined = [_with_one_range(line) for line in lines]
        yield lambda: _remarking(joined, "The first two columns are read as from and to.")
    numbered = [_NUMBERED.fullmatch(row) for row in rows]
    if rows and all(found and _ROLLS_FIRST.fullmatch(found[1]) for found in numbered):
        bare = [found[1] if (found := _NUMBERED.fullmatch(line)) else line for line in lines]
        yield lambda: _remarking(bare, "The list's own numbers are left out.")
    if rows and _NEXT_COLUMN.search(rows[0]):
        halves = [half.strip() for line in lines for half in _NEXT_COLUMN.split(line)]
        yield lambda: _remarking(halves, "The columns are read as rows side by side.")
    if not rows and sum(bool(_ROLLS_LAST.fullmatch(line)) for line in lines) > 1:
        yield lambda: _laid_out(lines, _ROLLS_LAST.fullmatch, wraps=False)


def _with_one_range(line: str) -> str:
    if found := _FROM_AND_TO.match(line):
        return f"{found[1]}-{found[2]}: {re.sub(f'^{_WALL}', _quote_kept, line[found.end() :])}"
    return re.sub(r"^(\d+) ?([\t|,;]) ?\2", r"\1\2", line)  # one roll, with nothing under "to"


def _quote_kept(wall: re.Match[str]) -> str:
    return '"' if wall[0].endswith('"') else ""


def _remarking(lines: list[str], remark: str) -> Layout:
    layout = plain_layout(lines)
    return layout._replace(remarks=[remark, *layout.remarks])


def _laid_out(
    lines: list[str], match: Callable[[str], re.Match[str] | None], *, wraps: bool = True
) -> Layout:
    spans: list[Span] = []
    heading: list[str] = []
    remarks = []
    for above, line in zip(["", *lines], lines, strict=False):
        if not line:
            continue
        if found := match(line):
            spans.append(_span(found))
        elif not spans:
            heading.append(line)
            remarks.append(f"{quoted(_words(line))} is read as a heading, and left out.")
        elif not spans[-1].words:
            spans[-1] = spans[-1]._replace(words=_words(line))
        elif line in heading:  # again, at the top of the next page
            continue
        elif above and wraps:
            spans[-1] = spans[-1]._replace(words=_words(f"{spans[-1].words} {line}"))
            remarks.append(f"{quoted(line)} has no rolls, so it is joined to the row above.")
        else:
            raise RulesError(
                f"The line {quoted(line)} has no rolls, and may or may not belong to the row "
                "above. Put it on that row's line, give it rolls, or delete it."
            )
    if not spans and not heading:
        raise RulesError("The table has no rows. Write one to a line, as in 01-10 Head.")
    if bare := [span.line for span in spans if not span.words] if spans else heading[-1:]:
        raise RulesError(f"The row {quoted(bare[0])} needs rolls and then words, as in 01-10 Head.")
    return Layout(spans, heading, remarks)


def _span(found: re.Match[str]) -> Span:
    first, sign = int(found["first"].rstrip("%")), (found["sign"] or "").casefold()
    ends: tuple[int | None, int | None]
    if sign and (found["last"] or found["up"] or found["down"]):
        raise RulesError(f"The rolls of {quoted(found[0])} are unclear. Write them as in 01-10.")
    if found["down"] or sign in ("<", "<=", "≤", "up to"):
        ends = None, (first or 100) - 1 if sign == "<" else first
    elif found["up"] or sign:
        ends = first + 1 if sign == ">" else first, None
    else:
        ends = first, int((found["last"] or found["first"]).rstrip("%"))
    low, high = ends
    return Span(low, high, _words(found["words"] or ""), found[0])


def _words(cells: str) -> str:
    text = " ".join(cells.split())
    if re.fullmatch(r'"(?:[^"]|"")*"', text):  # as a spreadsheet quotes a cell
        return text[1:-1].replace('""', '"').strip()
    return ", ".join(filter(None, (cell.strip() for cell in text.split("|"))))
