"""Which of an edition's files are the author's work, and so may be a page or be read by one."""

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from aeious.table.folder import PLAY_FOLDER
from aeious_publish.cache import digest
from aeious_publish.edition.folders import RECORD

PAGE_SUFFIXES = (".ipynb", ".md")
_LITTER = (
    *(".*", "#*", "~$*", "*~", "*.sw?", "*.log", "nohup.out", "*.autosave.*"),
    *("_build", "__pycache__", "node_modules"),
)
_SIGNS_OF_OTHER_FOLDERS = (RECORD, "pyvenv.cfg")
_MOST_BYTES_READ = 5_000_000


def is_source(path: Path, edition: Path) -> bool:
    """It is not play data, an editor's litter, a built site or a virtual environment."""
    inside = path.relative_to(edition)
    return not any(_is_apart(edition / step, edition) for step in (inside, *inside.parents[:-1]))


def source_files(edition: Path, within: str = "") -> Iterator[Path]:
    for above, folders, files in os.walk(edition / within, followlinks=True):
        here = Path(above)
        folders[:] = [
            name
            for name in folders
            if not (_is_apart(here / name, edition) or _leads_back(here / name))
        ]
        yield from (here / name for name in files if not _is_apart(here / name, edition))


def file_fingerprint(path: Path) -> str:
    """Of its content. A recording or a large map is known by its size and date, which is quick."""
    try:
        facts = path.stat()
        if facts.st_size > _MOST_BYTES_READ:
            return f"{facts.st_size} {facts.st_mtime_ns}"
        return digest({"": path.read_bytes()}) if path.is_file() else "no file"
    except OSError as error:
        return type(error).__name__


def _is_apart(path: Path, edition: Path) -> bool:
    return (
        path == edition / PLAY_FOLDER
        or any(fnmatchcase(path.name, pattern) for pattern in _LITTER)
        or any(os.access(path / sign, os.F_OK) for sign in _SIGNS_OF_OTHER_FOLDERS)
    )


def _leads_back(folder: Path) -> bool:
    target = folder.resolve()
    return any(above.resolve().is_relative_to(target) for above in folder.parents)
