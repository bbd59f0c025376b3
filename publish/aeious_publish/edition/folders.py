"""Puts a built site into the publisher's folder, and touches only the files that a build wrote."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Collection
from contextlib import ExitStack, suppress
from pathlib import Path

from aeious_publish.cache import digest
from aeious_publish.errors import PublishError
from aeious_publish.theme.offline import NOT_FOUND, WORKER

RECORD = ".aeious-files.json"
# What Git, a host or a file manager leaves in a folder that its owner thinks of as empty.
_INCIDENTAL = {".git", ".gitattributes", ".nojekyll", "CNAME"}
_INCIDENTAL |= {".DS_Store", ".directory", "Thumbs.db", "desktop.ini"}
_WORKERS_LISTS = re.compile(rb"const EDITION = .*\nconst PAGES = (.*);\nconst ASSETS = (.*);\n")


def is_empty(folder: Path, besides: Collection[str] = ()) -> bool:
    names = {path.name for path in folder.glob("*")}
    return not folder.is_file() and names <= {*_INCIDENTAL, *besides}


def ensure_site_or_empty(site: Path) -> None:
    if not (is_empty(site) or (site / RECORD).exists() or any(site.glob("_static/live-*"))):
        raise PublishError(
            f"{site} holds something other than a built book. Choose a new or empty folder."
        )


def publish(html: Path, site: Path) -> None:
    """Swaps the last build's files for these. On any failure, every step is taken back."""
    built = {
        path.relative_to(html).as_posix(): _fingerprint(path)
        for path in sorted(html.rglob("*"))
        if path.is_file()
    }
    outdated = _written_before(site)
    site.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".aeious-", dir=site) as scratch, ExitStack() as undo:
        fresh = shutil.copytree(html, Path(scratch, "new"))
        (fresh / RECORD).write_text(json.dumps(built, indent=0), encoding="utf-8")
        # A record leaves last and arrives first, so even a killed build leaves no file unlisted.
        for number, path in enumerate(outdated):
            _move(path, Path(scratch, str(number)), undo)
        _remove_emptied_folders(outdated, site)
        taken = [name for name in built if _is_taken(site / name, site)]
        if clashes := [n for n in taken if n != NOT_FOUND and _fingerprint(site / n) != built[n]]:
            raise PublishError(
                f"{site} was not changed, because the build would overwrite what it did not write, "
                f"or what has been edited since: {', '.join(clashes)}. Move that away first."
            )
        for name in (RECORD, *(name for name in built if name not in taken)):
            _move(fresh / name, site / name, undo)
        undo.pop_all()


def _written_before(site: Path) -> list[Path]:
    if (site / RECORD).exists():
        try:
            record = dict(json.loads((site / RECORD).read_bytes()))
        except (ValueError, TypeError) as error:
            raise PublishError(f"{site / RECORD} is damaged. Delete it, and try again.") from error
        names = [*(n for n, mark in record.items() if _fingerprint(site / n) == mark), RECORD]
    else:
        names = _listed_by_worker(site / WORKER)
    paths = (site / name for name in names)
    # A path that leads through a link or a ".." is not one that a build made.
    return [p for p in paths if p.is_file() and p.resolve() == site.resolve() / p.relative_to(site)]


def _listed_by_worker(worker: Path) -> list[str]:
    """Version 0.1 kept no record, but its service worker names its files."""
    lists = _WORKERS_LISTS.match(_content(worker)) if worker.is_file() else None
    if lists is None:
        return []
    pages, assets = map(json.loads, lists.groups())
    return [*pages, *(name for name in assets if name != NOT_FOUND), ".buildinfo", WORKER]


def _content(file: Path) -> bytes:
    return file.read_bytes().replace(b"\r\n", b"\n")  # Git on Windows changes line ends


def _fingerprint(path: Path) -> str | None:
    return digest({"": _content(path)}) if path.is_file() else None


def _folders_above(path: Path, site: Path) -> list[Path]:
    return [site / folder for folder in path.relative_to(site).parents[:-1]]


def _is_taken(path: Path, site: Path) -> bool:
    above = _folders_above(path, site)
    return os.path.lexists(path) or any(each.is_file() or each.is_symlink() for each in above)


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    _rename(source, target)
    undo.callback(_rename, target, source)


def _rename(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.rename(target)


def _remove_emptied_folders(removed: list[Path], site: Path) -> None:
    folders = {folder for path in removed for folder in _folders_above(path, site)}
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):  # it holds the publisher's files, or a terminal stands in it
            folder.rmdir()
