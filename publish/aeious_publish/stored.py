"""How a page is kept on disk: small, and readable where nothing runs it."""

from typing import Any

_READABLE = ("text/plain", "text/markdown")


def slim(notebook: dict[str, Any]) -> None:
    """Drops widgets' state, and the HTML or widget of any output that also has Markdown."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            if "text/markdown" in (data := output.get("data", {})):
                output["data"] = {kind: data[kind] for kind in _READABLE if kind in data}
