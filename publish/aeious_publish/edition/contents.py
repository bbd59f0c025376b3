"""An edition's table of contents, and which of its pages and cells its games call for."""

import json
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import yaml

from aeious_publish.errors import PublishError

BOOK = "book"
_NEEDS = "needs-"


def read_toc(edition: Path) -> dict[str, Any]:
    path = edition / "_toc.yml"
    try:
        toc = yaml.safe_load(path.read_bytes())
    except (OSError, yaml.YAMLError) as error:
        raise PublishError(f"{path} cannot be read: {error}") from error
    if not isinstance(toc, dict) or "root" not in toc:
        raise PublishError(f"{path} must name a root page.")
    return toc


def pages(toc: Any) -> Iterator[str]:
    """Every page that a table of contents lists, in order."""
    if isinstance(toc, dict):
        yield from (toc[key] for key in ("root", "file") if key in toc)
        toc = list(toc.values())
    if isinstance(toc, list):
        for entry in toc:
            yield from pages(entry)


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
    """The contents less each page whose first cell needs another game, and each emptied part."""
    if isinstance(toc, list):
        return [kept for entry in toc if (kept := pages_for(games, entry, edition))]
    if not isinstance(toc, dict):
        return toc
    notebook = (edition / toc.get("file", "-")).with_suffix(".ipynb")
    if notebook.exists() and not all(_suits(games, cell) for cell in _cells(notebook)[:1]):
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
