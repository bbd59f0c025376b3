"""Why `cells/showing.py` patches ipywidgets. The patches last, so they run in another process."""

import json
import subprocess
import sys

import pytest

CELLS = {
    "captured": "out = w.Output()\nwith out:\n    print('caught')\nout",
    "appended": "out = w.Output()\nout.append_display_data([1, 2])\nout",
    "linked": "w.jslink((w.IntSlider(), 'value'), (w.IntText(), 'value'));",
}
AS_IN_A_BROWSER = """
import json, sys
import IPython.display, ipywidgets
from aeious_widgets.cells.page import PageRun

IPython.display.WORKING = {}
ipywidgets.Widget.open = lambda _: None
steps = [{"code": f"import ipywidgets as w\\n{cell}"} for cell in sys.argv[1:]]
print(json.dumps(PageRun({"published": "format = 1", "steps": steps}, None).results))
"""


@pytest.fixture(scope="module")
def results():
    command = [sys.executable, "-c", AS_IN_A_BROWSER, *CELLS.values()]
    return dict(zip(CELLS, json.loads(subprocess.check_output(command)), strict=True))


@pytest.mark.parametrize(("cell", "shown"), [("captured", "caught\n"), ("appended", "[1, 2]")])
def test_an_output_works_with_no_kernel(results, cell, shown):
    [output] = results[cell]["outputs"]
    assert f'role="status"><pre>{shown}</pre>' in output["html"]


def test_a_jslink_in_a_cell_is_refused_by_name(results):
    assert "jslink does not work on the static site" in results["linked"]["failed"]
