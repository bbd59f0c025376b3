"""Runs a page again when it has changed, or any file that its code may read.

Sphinx goes by dates, and knows nothing of what a cell opens.
"""

import json
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from aeious_publish.cache import digest
from aeious_publish.edition.files import PAGE_SUFFIXES, file_fingerprint, source_files
from aeious_publish.edition.stock import stock_pages
from aeious_widgets.edition import edition_folder

_CODE = re.compile(r"\{eval\}(`+).+?\1|([`~:]{3,}) *\{(?:code-cell|eval)\b.*?(?:\2|\Z)", re.DOTALL)


def setup(app: Sphinx) -> None:
    app.connect("env-get-outdated", _outdated)


def _outdated(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
    edition = edition_folder(Path(app.srcdir))
    files = {page: Path(env.doc2path(page)) for page in env.found_docs}
    pages, stock = set(files.values()), set(stock_pages().values())

    @cache
    def others(with_pages: bool) -> str:
        unread = {edition / "_toc.yml", edition / "_config.yml", *(() if with_pages else pages)}
        read = (path for path in source_files(edition) if path not in unread)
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
    """Never less than all of its code."""
    text = page.read_text("utf-8-sig", "replace")
    if page.suffix == ".ipynb":
        try:
            cells = [(c["cell_type"], "".join(c["source"])) for c in json.loads(text)["cells"]]
        except (ValueError, KeyError):  # the build goes on to say what is wrong with it
            return ""
    else:
        cells = [("markdown", text)]
    return "".join(
        source if kind == "code" else "".join(found[0] for found in _CODE.finditer(source))
        for kind, source in cells
    )
