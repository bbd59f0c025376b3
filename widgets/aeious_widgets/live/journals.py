"""Lines that a calculator keeps: in a file under JupyterLab, and in the browser on the site."""

import os
import re
from pathlib import Path
from typing import Protocol

# The first release could run two lines together.
_LINE_END = re.compile(r'\n|(?<=\]\})(?=\{"format":)')


class StaleError(Exception):
    """Another notebook has written to the journal since this one last did."""


class Journal(Protocol):
    def read(self) -> list[str]:
        """The journal's lines."""

    def write(self, line: str, *, restart: bool) -> None:
        """Add a line to the journal, or make it the only one."""


class PageJournal:
    """The page holds the journal. It sends the lines on opening, and collects what is new."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self.writes: list[dict[str, object]] = []

    def read(self) -> list[str]:
        lines, self._lines = self._lines, []
        return lines

    def write(self, line: str, *, restart: bool) -> None:
        self.writes.append({"line": line, "restart": restart})


class FileJournal:
    def __init__(self, journal: Path) -> None:
        self._path, self._seen = journal, (0, 0)
        self._lines: list[str] = []
        self._intact = False  # whether the file is just those lines, and so can be added to

    def read(self) -> list[str]:
        self._seen = self._stamp()
        text = self._path.read_text("utf-8-sig", "replace") if self._path.exists() else ""
        self._lines = [line for line in _LINE_END.split(text) if line.strip()]
        self._intact = text == _joined(self._lines)
        return list(self._lines)

    def write(self, line: str, *, restart: bool) -> None:
        if self.is_stale:
            raise StaleError
        self._lines[0 if restart else len(self._lines) :] = [line]
        adding = self._intact and not restart and self._stamp() != (0, 0)
        self._intact = False  # so that after a failure, the next write makes the whole file anew
        target = self._path if adding else self._path.with_suffix(".new")
        file = target.open("a" if adding else "w", encoding="utf-8")
        try:
            with file:
                file.write(_joined([line] if adding else self._lines))
                file.flush()
                os.fsync(file.fileno())
            target.replace(self._path)
        finally:
            self._seen = self._stamp()  # a line that we tore is not another notebook's
        self._intact = True

    @property
    def is_stale(self) -> bool:
        return self._stamp() not in (self._seen, (0, 0))

    def _stamp(self) -> tuple[int, int]:
        status = self._path.stat() if self._path.exists() else None
        return (status.st_mtime_ns, status.st_size) if status else (0, 0)


def _joined(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
