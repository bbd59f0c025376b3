"""Python that a reader can copy, and on the site can edit and run."""

from markupsafe import Markup

from aeious_widgets.live.markup import Content, tag
from aeious_widgets.live.styles import for_site

EDIT_BUTTON = tag("button", "Edit and run", type="button", data_edit=True)


def runnable(lines: str, *more_buttons: Content, id: str | None = None) -> Markup:
    """The editor lives in this element's shadow root, so drawing it again wipes no edit."""
    edit = EDIT_BUTTON if for_site() else None
    copy = tag("button", "Copy", type="button", data_copy_lines=True, aria_live="polite")
    return tag("div", tag("pre", lines), edit, copy, more_buttons, id=id, data_runnable="lines")
