"""Runs a page again when it has changed, or any file that its code may read.

Sphinx goes by dates, and knows nothing of what a cell opens.
"""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from aeious_publish.cache import digest
from aeious_publish.edition.files import PAGE_SUFFIXES, file_fingerprint, source_files
from aeious_publish.edition.stock import stock_pages
from aeious_widgets.edition import edition_folder


def setup(app: Sphinx) -> None:
    app.connect("env-get-outdated", _outdated)


def _outdated(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
    edition = edition_folder(Path(app.srcdir))
    files = {page: Path(env.doc2path(page)) for page in env.found_docs}
    pages, stock = set(files.values()), set(stock_pages().values())

    @cache
    def others(with_pages: bool) -> str:
        read = (path for path in source_files(edition) if with_pages or path not in pages)
        return digest({ascii(str(path)): file_fingerprint(path).encode() for path in read})

    now = {
        page: file_fingerprint(file) + ("" if file in stock else _what_it_reads(file, others))
        for page, file in files.items()
    }
    before = vars(env).get("aeious_inputs", {})
    vars(env)["aeious_inputs"] = now
    return [page for page in now if now[page] != before.get(page)]


def _what_it_reads(page: Path, others: Callable[[bool], str]) -> str:
    """Other pages count only for code that speaks of such files, or each save would run it."""
    code = _code(page)
    return code and others(any(suffix in code for suffix in PAGE_SUFFIXES))


def _code(page: Path) -> str:
    text = page.read_text("utf-8-sig", "replace")
    if page.suffix != ".ipynb":
        return text if "{code-cell}" in text or "{eval}" in text else ""
    try:
        cells = json.loads(text)["cells"]
    except (ValueError, KeyError):  # the build goes on to say what is wrong with it
        return ""
    return "".join(
        source
        for cell in cells
        for source in ["".join(cell["source"])]
        if cell["cell_type"] == "code" or "{eval}" in source
    )
