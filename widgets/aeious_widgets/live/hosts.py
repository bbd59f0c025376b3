"""Where a calculator keeps things: files under JupyterLab, and browser storage on the site."""

import os
from itertools import count
from pathlib import Path
from typing import Protocol

AUTOSAVE_VARIABLE = "AEIOUS_AUTOSAVE"
"""Set to "off" while pages are built or tested, so that nobody's own fight gets into them."""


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
        self._unwritten: list[str] = []
        self._restart = False

    def read(self) -> list[str]:
        self._seen, self._unwritten, self._restart = self._stamp(), [], False
        return self._path.read_text("utf-8", "replace").splitlines() if self._path.exists() else []

    def write(self, line: str, *, restart: bool) -> None:
        if self._stamp() not in (self._seen, (0, 0)):
            raise StaleError
        # Lines that could not be written are tried again, or the journal would have a gap.
        self._unwritten = [line] if restart else [*self._unwritten, line]
        self._restart |= restart
        target = self._path.with_suffix(".new") if self._restart else self._path
        with target.open("w" if self._restart else "a", encoding="utf-8") as file:
            file.writelines(f"{unwritten}\n" for unwritten in self._unwritten)
            file.flush()
            os.fsync(file.fileno())
        target.replace(self._path)
        self._seen, self._unwritten, self._restart = self._stamp(), [], False

    def offer(self, file_name: str, content: str) -> str:
        wanted = self._path.with_name(file_name)
        numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(1))
        path = next(path for path in numbered if not path.exists())
        path.write_text(content, encoding="utf-8", newline="\n")
        return f"Saved as {path.name}, beside this notebook."

    def _stamp(self) -> tuple[int, int]:
        status = self._path.stat() if self._path.exists() else None
        return (status.st_mtime_ns, status.st_size) if status else (0, 0)


def notebook_host(name: str) -> Host:
    if os.environ.get(AUTOSAVE_VARIABLE) == "off":
        return PageHost([])
    return FileHost(Path(f"{name}.autosave.jsonl").resolve())
