"""What an author expects of any Jupyter Book, set up here so that _config.yml need not ask."""

from sphinx.application import Sphinx

from aeious_publish.sphinx.writing import (
    callouts,
    code_cells,
    figures,
    folds,
    maths,
    media,
    notes,
    page_files,
    pasted,
    settings,
    tables,
    titles,
    wikilinks,
)


def setup(app: Sphinx) -> None:
    for part in (settings, code_cells, folds, maths, media, tables, page_files):
        part.setup(app)
    for part in (notes, titles, wikilinks, callouts, pasted, figures):
        part.setup(app)
