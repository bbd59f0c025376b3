"""How a downloaded rules file becomes a table's own site, with no terminal."""

import ipywidgets as widgets

from aeious_widgets.edition import RULES_FILE
from aeious_widgets.kit.inputs import fold
from aeious_widgets.live.markup import tag

_STEPS = (
    f"Download {RULES_FILE}, above.",
    "On GitHub, fork this book’s repository.",
    "In your fork, open Actions and enable workflows.",
    "Under Settings → Pages, set Source to “GitHub Actions”.",
    f"Under Code, choose Add file → Upload files, and commit the file as {RULES_FILE}.",
)
_AFTER = (
    "A few minutes later, Settings → Pages gives your book’s address. "
    "If it does not, the run under Actions says what is wrong."
)


def how_to_publish() -> widgets.Accordion:
    steps = tag("ol", *(tag("li", step) for step in _STEPS))
    return fold("Publish these rules as your own site", widgets.HTML(steps + tag("p", _AFTER)))
