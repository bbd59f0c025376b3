"""The stylesheets that give calculators and callouts their look inside JupyterLab."""

from functools import cache
from pathlib import Path

import ipywidgets as widgets

STYLES = Path(__file__).parents[1] / "styles"
SHARED = ("colours.css", "answers.css", "pictures.css")
"""The site loads these too."""


@cache
def style_element() -> str:
    sheets = ((STYLES / name).read_text(encoding="utf-8") for name in (*SHARED, "lab.css"))
    return f"<style>{''.join(sheets)}</style>"


def with_styles(tree: widgets.Widget) -> widgets.Widget:
    return widgets.VBox([widgets.HTML(style_element(), layout={"display": "none"}), tree])
