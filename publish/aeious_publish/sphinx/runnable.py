"""Lets a reader edit and run the cells of a page whose metadata has `aeious_runnable`."""

from docutils import nodes
from sphinx.application import Sphinx

from aeious_widgets.live.runnable import EDIT_BUTTON


def mark_cells(app: Sphinx, doctree: nodes.document) -> None:
    if str(app.env.metadata[app.env.docname].get("aeious_runnable")).lower() != "true":
        return
    for code in list(doctree.findall(nodes.container)):
        if code.get("nb_element") == "cell_code_source":
            place = code.parent.index(code)
            code.parent.insert(place + 1, nodes.raw("", f"{EDIT_BUTTON}</div>", format="html"))
            code.parent.insert(place, nodes.raw("", '<div data-runnable="cell">', format="html"))
