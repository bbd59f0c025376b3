"""An edition's table of contents, and which of its pages and cells its games call for."""

import json
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from fnmatch import fnmatchcase
from glob import escape
from pathlib import Path
from typing import Any

import yaml

from aeious.settings.ruleset import GAMES
from aeious_publish.edition.config import read_config
from aeious_publish.edition.files import PAGE_SUFFIXES, source_files
from aeious_publish.edition.stock import BOOK as BOOK
from aeious_publish.edition.stock import PACKAGED, stock_file, stock_pages
from aeious_publish.errors import PublishError
from aeious_publish.secrets.marks import is_gm_page

_OWN_PART = "Our table"
_WHOLE = "It is the whole table of contents. Without it, your pages join the stock ones."
_NEEDS = "needs-"


def read_toc(edition: Path) -> dict[str, Any]:
    """Its own _toc.yml, or else the stock contents with its own pages in a part at the top."""
    path = edition / "_toc.yml"
    if not path.exists() and edition != PACKAGED:
        stock, own = read_toc(PACKAGED), [{"file": page} for page in _added_pages(edition)]
        first = [{"caption": _OWN_PART, "chapters": own}] if own else []
        return stock | {"parts": [*first, *stock["parts"]]}
    try:
        toc = yaml.safe_load(path.read_bytes())
    except (OSError, yaml.YAMLError) as error:
        raise PublishError(f"{path} cannot be read: {error}") from error
    if not isinstance(toc, dict) or "root" not in toc:
        raise PublishError(f"{path} must name a root page. {_WHOLE}")
    return toc


def own_file(page: str, edition: Path) -> Path | None:
    """The edition's own file for a page, which may be named with or without its suffix."""
    names = [page] if page.endswith(PAGE_SUFFIXES) else [page + end for end in PAGE_SUFFIXES]
    return next((edition / name for name in names if (edition / name).is_file()), None)


def page_file(page: str, edition: Path) -> Path | None:
    return own_file(page, edition) or stock_file(page.removesuffix(".ipynb"))


def ensure_pages_exist(edition: Path) -> None:
    """Sphinx would blame the page that holds the contents, which may be a stock one."""
    for page in pages(read_toc(edition)):
        file = edition / page
        in_any_format = file.exists() or any(file.parent.glob(f"{escape(file.name)}.*"))
        if not (in_any_format or page_file(page, edition)):
            nearest = get_close_matches(page, [*stock_pages(), *_added_pages(edition)], n=1)
            hint = "".join(f" Did you mean {name}?" for name in nearest)
            raise PublishError(
                f"{edition / '_toc.yml'} lists {page}, but there is no such page.{hint}"
            )


def _added_pages(edition: Path) -> list[str]:
    left_out = ["_*", "*/_*", *(read_config(edition)["exclude_patterns"] or ())]
    found: dict[str, Path] = {}
    for file in sorted(source_files(edition, BOOK)):
        inside = file.relative_to(edition / BOOK)
        steps = [step.as_posix() for step in (inside, *inside.parents[:-1])]
        is_left_out = any(
            fnmatchcase(step, pattern.removeprefix(f"{BOOK}/").rstrip("/"))
            for step in steps
            for pattern in left_out
        )
        if file.suffix in PAGE_SUFFIXES and not is_left_out:
            page = f"{BOOK}/{inside.with_suffix('').as_posix()}"
            if found.setdefault(page, file) != file:
                raise PublishError(f"{found[page]} and {file} would be one page. Rename one.")
    return sorted(found.keys() - stock_pages().keys(), key=_reading_order)


def _reading_order(page: str) -> list[list[str]]:
    """Loose pages come before folders, and session 2 before session 10."""
    *folders, name = re.sub(r"\d+", lambda number: number[0].zfill(9), page.casefold()).split("/")
    return [folders, [name]]


def pages(toc: Any) -> Iterator[str]:
    """Every page that a table of contents lists, in order."""
    if isinstance(toc, dict):
        yield from (toc[key] for key in ("root", "file") if key in toc)
        toc = list(toc.values())
    if isinstance(toc, list):
        for entry in toc:
            yield from pages(entry)


def game_of(page: str) -> str:
    """The game in whose folder a page is. Empty if it is for both."""
    return next((folder for folder in page.split("/")[:-1] if folder in GAMES), "")


def from_book_folder(toc: Any) -> Any:
    """The same contents as seen from book/, so that no address on the site starts with it."""
    if isinstance(toc, list):
        return [from_book_folder(entry) for entry in toc]
    if not isinstance(toc, dict):
        return toc
    return {
        key: _inside_book(value) if key in ("root", "file", "glob") else from_book_folder(value)
        for key, value in toc.items()
    }


def pages_for(games: Collection[str], toc: Any, edition: Path) -> Any:
    """The contents less each page that is GM-only or needs another game, and each emptied part."""
    if isinstance(toc, list):
        return [kept for entry in toc if (kept := pages_for(games, entry, edition))]
    if not isinstance(toc, dict):
        return toc
    file = page_file(toc["file"], edition) if "file" in toc else None
    cells = _cells(file) if file and file.suffix == ".ipynb" else []
    if (cells and not _suits(games, cells[0])) or (file and is_gm_page(file)):
        return None
    kept = {key: pages_for(games, value, edition) for key, value in toc.items()}
    return None if kept.get("chapters") == [] else kept


def cells_for(games: Collection[str], notebook_json: str) -> str:
    """The notebook less each cell tagged needs-<game> for a game that the edition leaves out."""
    notebook = json.loads(notebook_json)
    return json.dumps(notebook | {"cells": [c for c in notebook["cells"] if _suits(games, c)]})


def _cells(notebook: Path) -> list[dict[str, Any]]:
    try:
        return list(json.loads(notebook.read_bytes())["cells"])
    except (ValueError, KeyError) as error:
        raise PublishError(f"{notebook} is not a notebook: {error}") from error


def _suits(games: Collection[str], cell: dict[str, Any]) -> bool:
    tags = cell["metadata"].get("tags", ())
    return all(tag.removeprefix(_NEEDS) in games for tag in tags if tag.startswith(_NEEDS))


def _inside_book(page: str) -> str:
    if not page.startswith(f"{BOOK}/"):
        raise PublishError(f"_toc.yml lists {page}, but every page must be under {BOOK}/.")
    return page.removeprefix(f"{BOOK}/")
