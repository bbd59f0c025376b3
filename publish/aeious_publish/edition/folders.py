"""Puts a built site into the publisher's folder, and touches only the files that a build wrote."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import count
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
    """Replaces each changed file in one step, so a site that is being served never lacks one.

    On any failure, every step is taken back.
    """
    files = (path.relative_to(html).as_posix() for path in html.rglob("*") if path.is_file())
    built = {name: _fingerprint(html / name) for name in sorted(files)}
    before = _written_before(site)
    site.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".aeious-", dir=site) as scratch, ExitStack() as undo:
        steps = _Steps(site, Path(scratch), undo)
        outdated = before.keys() - built.keys()
        in_the_way = _nested(outdated, built.keys() - before.keys())
        steps.remove(in_the_way)
        taken = [name for name in built if name not in before and _is_taken(site / name, site)]
        if clashes := [n for n in taken if n != NOT_FOUND and _fingerprint(site / n) != built[n]]:
            raise PublishError(
                f"{site} was not changed, because the build would overwrite what it did not write, "
                f"or what has been edited since: {', '.join(clashes)}. Move that away first."
            )
        # Until the end, the record allows either version, so a killed build disowns no file.
        either = {name: f"{before.get(name, '')} {built.get(name, '')}" for name in before | built}
        steps.put(RECORD, json.dumps(either).encode())
        # Nothing arrives before the files that it names.
        for name in sorted(
            built, key=lambda name: (name == WORKER, name in before, _is_page(name))
        ):
            if name not in taken:
                steps.put(name, (html / name).read_bytes())
        steps.remove(outdated - in_the_way)
        steps.put(RECORD, json.dumps(built, indent=0).encode())
        undo.pop_all()


@dataclass
class _Steps:
    """Changes to a site, each of which `undo` can take back."""

    site: Path
    scratch: Path
    undo: ExitStack
    _numbers: Iterator[int] = field(default_factory=count)

    def put(self, name: str, content: bytes) -> None:
        target = self.site / name
        if not target.exists():
            self.undo.callback(self._delete, target)
        elif target.read_bytes() == content:
            return
        else:
            shutil.copy2(target, kept := self._spare())
            self.undo.callback(_move, kept, target)
        (new := self._spare()).write_bytes(content)
        _move(new, target)

    def remove(self, names: Collection[str]) -> None:
        paths = [self.site / name for name in names]
        for path in paths:
            _move(path, kept := self._spare())
            self.undo.callback(_move, kept, path)
        _remove_emptied_folders(paths, self.site)

    def _delete(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        _remove_emptied_folders([path], self.site)

    def _spare(self) -> Path:
        return self.scratch / str(next(self._numbers))


def _is_page(name: str) -> bool:
    return name.endswith(".html")


def _nested(old: set[str], new: set[str]) -> set[str]:
    """The old files that stand where a new folder goes, or in a folder where a new file goes."""

    def folders(name: str) -> set[str]:
        return {folder.as_posix() for folder in Path(name).parents}

    new_folders = {folder for name in new for folder in folders(name)}
    return {name for name in old if name in new_folders or folders(name) & new}


def _written_before(site: Path) -> dict[str, str | None]:
    """The files that a build wrote and nobody has edited, with their fingerprints."""
    if (site / RECORD).exists():
        try:
            record = dict(json.loads((site / RECORD).read_bytes()))
        except (ValueError, TypeError) as error:
            raise PublishError(f"{site / RECORD} is damaged. Delete it, and try again.") from error
        found = {name: _fingerprint(site / name) for name in record}
        found = {name: mark for name, mark in found.items() if mark in str(record[name]).split()}
    else:
        found = {name: _fingerprint(site / name) for name in _listed_by_worker(site / WORKER)}
    # A path that leads through a link or a ".." is not one that a build made.
    return {
        name: mark
        for name, mark in found.items()
        if mark and (site / name).resolve() == site.resolve() / (site / name).relative_to(site)
    }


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


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)


def _remove_emptied_folders(removed: list[Path], site: Path) -> None:
    folders = {folder for path in removed for folder in _folders_above(path, site)}
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):  # it holds the publisher's files, or a terminal stands in it
            folder.rmdir()
