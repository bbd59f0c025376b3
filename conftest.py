"""Options for the tests, and for `pytest --nbval book`."""

import os
from pathlib import Path

from aeious_widgets.live.hosts import AUTOSAVE_VARIABLE

os.environ[AUTOSAVE_VARIABLE] = "off"
collect_ignore = ["_build"]


def pytest_addoption(parser):
    parser.addoption("--pages", help="run only these pages when building the site, as in a/b,a/c")
    parser.addoption("--site", type=Path, help="test this built site, and do not build one")


def pytest_collectstart(collector):
    """nbval compares what the pages store, which is each output's plain text."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
