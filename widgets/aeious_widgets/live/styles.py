"""The styles that the site and a notebook share, and which of the two this is."""

import os
import sys
from functools import cache
from pathlib import Path

STYLES = Path(__file__).parents[1] / "styles"
SHARED = ("colours.css", "answers.css", "pictures.css", "steps.css")
CONTROLS = (
    "controls.css",
    "calculators.css",
    "worked.css",
    "diagrams-aeious.css",
    "story.css",
    "library.css",
    "table.css",
    "sharing.css",
    "workbench.css",
    "studies.css",
    "sheet.css",
    "first-character.css",
    "conditions.css",
    "rules-panel.css",
    "players.css",
    "tracker.css",
)
SITE_VARIABLE = "AEIOUS_SITE"
"""Set while a site is built."""


def for_site() -> bool:
    """Whether outputs go on the site, which has its own stylesheet, and not into a notebook."""
    return sys.platform == "emscripten" or SITE_VARIABLE in os.environ


@cache
def sheets(*names: str) -> str:
    return "".join((STYLES / name).read_text(encoding="utf-8") for name in names)


def style_element() -> str:
    return "" if for_site() else f"<style>{sheets(*SHARED, 'lab.css')}</style>"
