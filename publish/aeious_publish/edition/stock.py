"""The stock book, which lies under every edition, and how a copy of one of its pages is known."""

import json
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from aeious_publish.cache import digest

BOOK = "book"
ORIGIN = "aeious_original"
"""In a copied page's metadata: the `version` that it came from, and its `fingerprint` there."""

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the book inside this package. A checkout has it at its root.
PACKAGED = _PACKAGE / "packaged" if (_PACKAGE / "packaged").exists() else _PACKAGE.parents[1]


def stock_pages() -> dict[str, Path]:
    """Each page's file, by a name such as book/aeious/check."""
    files = (path.relative_to(PACKAGED) for path in sorted(PACKAGED.glob(f"{BOOK}/**/*.ipynb")))
    names = (file.with_suffix("").as_posix() for file in files)
    return {page: file for page in names if (file := stock_file(page))}


def stock_file(page: str) -> Path | None:
    file, parts = PACKAGED / f"{page}.ipynb", page.split("/")
    is_hidden = any(part.startswith((".", "_")) for part in parts)
    return file if parts[0] == BOOK and not is_hidden and file.is_file() else None


def page_fingerprint(notebook: Mapping[str, Any]) -> str:
    """Of what an author writes: code, prose, tags and pasted pictures.

    Running a page does not change it, and nor does the empty cell that Shift+Enter adds.
    """
    written = [
        (cell["cell_type"], text, sorted(tags), cell.get("attachments") or {})
        for cell in notebook["cells"]
        for tags in [cell.get("metadata", {}).get("tags", ())]
        if (text := "".join(cell["source"]).replace("\r\n", "\n").rstrip())
    ]
    return digest({"": json.dumps(written, sort_keys=True).encode()})


def origin_of(stock_page: Mapping[str, Any]) -> dict[str, str]:
    return {"version": version("aeious"), "fingerprint": page_fingerprint(stock_page)}
