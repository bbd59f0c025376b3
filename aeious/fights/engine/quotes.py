"""Quotes that people type as text, which a CSV reader would take for its own."""

import re

DITTO_MARKS = ('"', "“", "”", "〃")
"""Alone in a cell, each means "the same as above"."""


def with_text_quotes_escaped(text: str, separator: str) -> str:
    """CSV in which a ditto mark, and a cell such as `"Red" Ana`, are read as they were typed."""
    if '"' not in text:
        return text
    mark = re.escape(separator)
    cell_ends = rf"(?= *(?:{mark}|$))"
    inside = r'[^"]*(?:""[^"]*)*'
    # A quote with nothing beside it opens a cell only if text, and no further row, lies within.
    opens = rf'(?![^"]*\n[^"\n]*{mark} *\d){inside}(?<![{mark}\n ])"{cell_ends}'
    cell = re.compile(
        rf'(?:^|(?<={mark})) *(?:(?P<ditto>"){cell_ends}(?!{opens})'
        rf'|"{inside}"{cell_ends}'
        rf'|(?P<words>"[^"\n]*"(?!")[^{mark}\n]*))',
        re.MULTILINE,
    )
    return cell.sub(_escaped, text)


def _escaped(cell: re.Match[str]) -> str:
    typed = cell["ditto"] or cell["words"]
    return '"' + typed.replace('"', '""') + '"' if typed else cell[0]
