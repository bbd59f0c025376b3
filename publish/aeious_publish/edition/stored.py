"""How a page is kept on disk: small, and readable where nothing runs it."""

from typing import Any

_READABLE = ("text/plain", "text/markdown")
_HAS_STAND_IN = {"text/markdown", "application/vnd.jupyter.widget-view+json"}


def slim(notebook: dict[str, Any]) -> None:
    """Drops widgets and their state, and the HTML of any output that also has Markdown."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            if _HAS_STAND_IN & (data := output.get("data", {})).keys():
                output["data"] = {kind: data[kind] for kind in _READABLE if kind in data}
