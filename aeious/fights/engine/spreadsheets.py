"""Text that a spreadsheet or a roster would take for something else, and the ' that prevents it."""

import re

SUBTOTAL = re.compile(r"(sub-? ?|\w+ )totals?:?", re.IGNORECASE)
LAST_SUMS = re.compile(r"(totals?|sum|average)( ?\(.*\))? ?:?", re.IGNORECASE)
_COPIES = (
    re.compile(r"(?P<name>.*\S)(\s*×|\s+[xX])\s*(?P<copies>\d{1,9})"),
    re.compile(r"(?P<name>.*\S)\s*\([×xX]\s*(?P<copies>\d{1,9})\)"),
    re.compile(r"(?P<copies>\d{1,9})\s*(×\s*|[xX]\s+)(?P<name>\S.*)"),
)
_NO_LETTER = r"\s*(?:[^\w\s]|\d)"
_DATE_OR_TRUTH = re.compile(
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d[\d ,./-]*|true|false",
    re.IGNORECASE,
)
# Quotes hold only where a spreadsheet splits on commas. Elsewhere a new cell starts after any of
# these marks, and one that starts with no letter may be read as a formula, a number or a date.
_AFTER_MARK = r"(?<=[;|\t\r\n])"
_LONGEST_LOOK = 200


def name_and_copies(cell: str) -> tuple[str, int | None]:
    """ "Goblin × 4", "Goblin x4" and "4x Goblin" are each a Goblin and 4."""
    if len(cell) <= _LONGEST_LOOK and not cell.startswith("'"):
        for form in _COPIES:
            if found := form.fullmatch(cell):
                return found["name"], int(found["copies"])
    return cell, None


def guarded_within(text: str) -> str:
    """For text that does not begin its cell."""
    return re.sub(f"{_AFTER_MARK}(?={_NO_LETTER})", "'", text)


def guarded(text: str) -> str:
    """A cell that stays text under any separator."""
    within = guarded_within(text)
    return f"'{within}" if _is_mistakable(within) else within


def unguarded(cell: str) -> str:
    if cell.startswith("'") and _is_mistakable(cell[1:]):
        cell = cell[1:]
    return re.sub(f"{_AFTER_MARK}'(?={_NO_LETTER})", "", cell)


def _is_mistakable(text: str) -> bool:
    if re.match(_NO_LETTER, text) or name_and_copies(text)[1] is not None:
        return True
    return any(form.fullmatch(text) for form in (SUBTOTAL, LAST_SUMS, _DATE_OR_TRUTH))
