"""An edition's table of contents."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from aeious_publish.errors import PublishError

BOOK = "book"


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


def _inside_book(page: str) -> str:
    if not page.startswith(f"{BOOK}/"):
        raise PublishError(f"_toc.yml lists {page}, but every page must be under {BOOK}/.")
    return page.removeprefix(f"{BOOK}/")
