"""Finds a page or a file as Obsidian does: by its name, in any folder and any letter case."""

import os
import posixpath
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from sphinx.environment import BuildEnvironment

from aeious_publish.edition.files import source_files
from aeious_widgets.edition import edition_folder


def nearest(name: str, paths: Iterable[str], page: str) -> str | None:
    """Of the paths that end in this name, the one that a link on this page means."""
    folder = posixpath.dirname(page)
    if name.startswith(("./", "../")):
        name = posixpath.normpath(f"/{folder}/{name}")
    is_whole = name.startswith("/")
    ending = _folded(name if is_whole else f"/{name}")

    def fits(path: str) -> bool:
        return _folded(f"/{path}") == ending if is_whole else _folded(f"/{path}").endswith(ending)

    def distance(path: str) -> tuple[int, bool, int, str]:
        shared = {*PurePosixPath(page).parents} & {*PurePosixPath(path).parents}
        return -len(shared), not path.endswith(name), path.count("/"), path

    return min(filter(fits, paths), key=distance, default=None)


def file_called(env: BuildEnvironment, name: str) -> str | None:
    """Its path from the book's folder."""
    if "aeious_files" not in env.temp_data:  # which lasts for one page
        env.temp_data["aeious_files"] = list(_files(Path(env.srcdir)))
    return nearest(name, env.temp_data["aeious_files"], env.docname)


def letters(heading: str) -> str:
    """What is left to compare, since a link or a file's name drops a heading's punctuation."""
    return "".join(filter(str.isalnum, _folded(heading)))


def _files(book: Path) -> Iterator[str]:
    """A vault may be the whole edition, with its attachments beside book/."""
    for file in source_files(edition_folder(book)):
        yield Path(os.path.relpath(file, book)).as_posix()


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()  # a Mac stores an accent apart
