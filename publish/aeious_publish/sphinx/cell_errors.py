"""Makes the report of a failed cell lead with the author's own line, and what went wrong there."""

import logging
import re

from sphinx.application import Sphinx

_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_FAILED = "Executing notebook failed:"
# What comes before it is the build's own way to the kernel, which is the same for every error.
_FROM_KERNEL = re.compile(r"^nbclient\.exceptions\.\w+: ", re.MULTILINE)
_FRAME = re.compile(r"^ *(?:Cell In\[\d+\], line |File (.+?):)(\d+)(?:,.*)?$", re.MULTILINE)
_OWN_FILE = re.compile(r"\bcalculators[/\\].+")
_MARKED_LINE = re.compile(r"^-*> *\d+ (.*)", re.MULTILINE)
_ERROR = re.compile(r"^[\w.]+:.*", re.MULTILINE)


def own_line_first(report: str) -> str:
    """`report` is myst-nb's, with IPython's traceback in it."""
    details = _FROM_KERNEL.split(_COLOURS.sub("", report), maxsplit=1)[-1]
    frames = list(_FRAME.finditer(details))
    own = [frame for frame in frames if not frame[1] or _OWN_FILE.search(frame[1])]
    if not own:
        return details
    file = _OWN_FILE.search(own[-1][1] or "")
    below = details[own[-1].end() :].lstrip("\n")
    marked = _MARKED_LINE.search(below)  # a syntax error shows its one line with no mark
    line = marked[1] if marked else below.partition("\n")[0]
    error = _ERROR.search(details, frames[-1].end())
    return (
        f"Line {own[-1][2]} of {file[0] if file else 'a cell'} failed:\n"
        f"    {line.strip()}\n{error[0] if error else ''}\n\n{details}"
    )


def _reword(record: logging.LogRecord) -> bool:
    if str(record.msg).startswith(_FAILED):
        record.msg = own_line_first(record.msg)
    return True


def setup(app: Sphinx) -> None:
    def watch(app: Sphinx, page: str, source: list[str]) -> None:
        logging.getLogger(f"sphinx.mystnb-{page}").addFilter(_reword)  # it has one for each page

    app.connect("source-read", watch)
