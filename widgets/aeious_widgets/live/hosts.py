"""Where a calculator keeps things: files under JupyterLab, and browser storage on the site."""

import os
import re
from itertools import count
from pathlib import Path
from typing import Protocol

AUTOSAVE_VARIABLE = "AEIOUS_AUTOSAVE"
"""Set to "off" while pages are built or tested, so that nobody's own fight gets into them."""

# The first release could run two lines together.
_LINE_END = re.compile(r'\n|(?<=\]\})(?=\{"format":)')


class StaleError(Exception):
    """Another notebook has written to the journal since this one last did."""


class Host(Protocol):
    def read(self) -> list[str]:
        """The journal's lines."""

    def write(self, line: str, *, restart: bool) -> None:
        """Add a line to the journal, or make it the only one."""

    def offer(self, file_name: str, content: str) -> str:
        """Hand the user a file, and say where it went."""


class PageHost:
    """The page holds the journal. It sends the lines on opening, and collects what is new."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._news: dict[str, list[dict[str, object]]] = {}

    def read(self) -> list[str]:
        lines, self._lines = self._lines, []
        return lines

    def write(self, line: str, *, restart: bool) -> None:
        self._news.setdefault("writes", []).append({"line": line, "restart": restart})

    def offer(self, file_name: str, content: str) -> str:
        self._news.setdefault("downloads", []).append({"name": file_name, "content": content})
        return f"Downloading {file_name}."

    def collect(self) -> dict[str, list[dict[str, object]]]:
        news, self._news = self._news, {}
        return news


class FileHost:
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
        stamp = self._stamp()
        if stamp not in (self._seen, (0, 0)):
            raise StaleError
        self._lines[0 if restart else len(self._lines) :] = [line]
        adding = self._intact and not restart and stamp != (0, 0)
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

    def offer(self, file_name: str, content: str) -> str:
        wanted = self._path.with_name(file_name)
        numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(1))
        path = next(path for path in numbered if not path.exists())
        path.write_text(content, encoding="utf-8", newline="\n")
        return f"Saved as {path.name}, beside this notebook."

    def _stamp(self) -> tuple[int, int]:
        status = self._path.stat() if self._path.exists() else None
        return (status.st_mtime_ns, status.st_size) if status else (0, 0)


def _joined(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def notebook_host(name: str) -> Host:
    if os.environ.get(AUTOSAVE_VARIABLE) == "off":
        return PageHost([])
    return FileHost(Path(f"{name}.autosave.jsonl").resolve())
