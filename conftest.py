"""Options for the tests, and for `pytest --nbval book`."""

import os
from pathlib import Path

import nbval.kernel
import pytest

from aeious_widgets.live.hosts import AUTOSAVE_VARIABLE
from support.warm import ForkedKernels

os.environ[AUTOSAVE_VARIABLE] = "off"
collect_ignore = ["_build"]

# One worker builds the book for the first of these, while the other takes the second, which needs
# no built book. The other slow files follow, and the quick ones let both workers finish together.
LONGEST = ("test_access.py", "test_lab.py", "test_installed.py")


def pytest_addoption(parser):
    parser.addoption("--pages", help="run only these pages when building the site, as in a/b,a/c")
    parser.addoption("--site", type=Path, help="test this built site, and do not build one")


@pytest.hookimpl(tryfirst=True)  # before -m picks the tests
def pytest_collection_modifyitems(items):
    """Marks what needs the built book or a browser as slow, and runs the slow tests first."""
    for item in items:
        if {"site", "browser"} & set(getattr(item, "fixturenames", ())):
            item.add_marker("slow")
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}

    def turn(item):
        place = LONGEST.index(item.path.name) if item.path.name in LONGEST else len(LONGEST)
        return place, item.path not in slow_files

    items.sort(key=turn)


def pytest_collection_finish(session):
    """nbval has no option for how a kernel starts, and each page's imports take over a second."""
    if session.config.getoption("nbval"):
        nbval.kernel.KernelManager = ForkedKernels


def pytest_collectstart(collector):
    """nbval compares what the pages store, which is each output's plain text."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
