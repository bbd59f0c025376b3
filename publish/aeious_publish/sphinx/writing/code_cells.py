"""Which pages show their code: a rulebook page is its outputs, and any other is a notebook."""

import json
import re

from sphinx.application import Sphinx

# In a notebook's JSON, a line of code starts after a quotation mark or a written \n.
_IMPORTS_THE_BOOK = re.compile(r'(?m)(?:^|"|\\n) *(?:from|import) (?:aeious|calculators\b)')
_FOLDED = {"hide-input", "hide-cell"}


def setup(app: Sphinx) -> None:
    app.connect("source-read", _choose_for_page, priority=400)


def _choose_for_page(app: Sphinx, page: str, source: list[str]) -> None:
    removed = app.config.nb_remove_code_source and bool(_IMPORTS_THE_BOOK.search(source[0]))
    # myst-nb has one such setting for the whole book, which would hide an ordinary page's code.
    env = vars(app.env)
    env["mystnb_config"] = env["mystnb_config"].copy(remove_code_source=removed)
    if removed and str(app.env.doc2path(page)).endswith(".ipynb"):
        notebook = json.loads(source[0])
        for metadata in (cell["metadata"] for cell in notebook["cells"]):
            if _FOLDED.intersection(metadata.get("tags", ())):
                metadata.setdefault("mystnb", {}).setdefault("remove_code_source", False)
        source[0] = json.dumps(notebook)
