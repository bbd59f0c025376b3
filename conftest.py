"""Makes `pytest --nbval book` compare what the pages store: each output's plain text."""

import os

from aeious_widgets.live.hosts import AUTOSAVE_VARIABLE

os.environ[AUTOSAVE_VARIABLE] = "off"
collect_ignore = ["_build"]


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
