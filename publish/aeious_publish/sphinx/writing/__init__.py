"""What an author expects of any Jupyter Book, set up here so that _config.yml need not ask."""

from sphinx.application import Sphinx

from aeious_publish.sphinx.writing import (
    code_cells,
    folds,
    maths,
    media,
    page_files,
    settings,
    tables,
)


def setup(app: Sphinx) -> None:
    for part in (settings, code_cells, folds, maths, media, tables, page_files):
        part.setup(app)
