"""The journals that releases 0.1 and 0.2 left in an edition's folder, as `*.autosave.jsonl`."""

import os
import re
from contextlib import suppress
from pathlib import Path

SUFFIX = ".autosave.jsonl"
# Release 0.1 could run two lines together.
_LINE_END = re.compile(r'\n|(?<=\]\})(?=\{"format":)')


class JournalFiles:
    def __init__(self, edition: Path) -> None:
        self._edition = edition
        shared = (edition / f"{name}{SUFFIX}" for name in ("library", "draft", "staged"))
        self._states = dict.fromkeys([*shared, *_found_in(edition)], (0, 0))

    def news(self) -> dict[str, list[str]]:
        """The lines of each one that has changed since the last call, the newest last."""
        changed = {}
        for path, known in self._states.items():
            with suppress(OSError):  # it is tried again next time
                status = path.stat()
                if (state := (status.st_mtime_ns, status.st_size)) != known:
                    changed[path] = path.read_text("utf-8-sig", "replace")
                    self._states[path] = state
        return {
            path.relative_to(self._edition).as_posix().removesuffix(SUFFIX): [
                line for line in _LINE_END.split(changed[path]) if line.strip()
            ]
            for path in sorted(changed, key=self._states.__getitem__)
        }


def _found_in(edition: Path) -> list[Path]:
    """A tracker's was beside its notebook. A folder that is no edition may be a whole disk."""
    found = []
    is_edition = (edition / "_config.yml").exists()
    for folder, inside, names in os.walk(edition):
        inside[:] = [one for one in inside if is_edition and _may_hold_pages(Path(folder, one))]
        found += [Path(folder, name) for name in sorted(names) if name.endswith(SUFFIX)]
    return found


def _may_hold_pages(folder: Path) -> bool:
    """Not a virtual environment, another edition or a build."""
    is_apart = any(os.access(folder / sign, os.F_OK) for sign in ("pyvenv.cfg", "_config.yml"))
    return not (is_apart or folder.name.startswith(".") or folder.name == "_build")
