"""A forked kernel is as good as a new one."""

import json
import os
import sys
import time

import nbformat
import pytest

from aeious_publish.kernel import ADDRESS_VARIABLE, warm_kernels
from aeious_publish.sphinx.kernels import PageClient

IS_WARM = "import sys; 'aeious_widgets' + '.altreal' in sys.modules"

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", autouse=True)
def _warm():
    with warm_kernels():
        yield


def shown(folder, code, kernel="python3"):
    cell = nbformat.v4.new_code_cell(code)
    notebook = nbformat.v4.new_notebook(cells=[cell])
    client = PageClient(notebook, kernel_name=kernel, resources={"metadata": {"path": folder}})
    client.create_kernel_manager()
    client.start_new_kernel()
    client.start_new_kernel_client()
    client.execute(cleanup_kc=True)
    return cell.outputs[-1].data


def test_a_page_sees_its_own_folder_and_nothing_of_another_page(tmp_path):
    (tmp_path / "beside.py").write_text("n = 7")
    code = "import aeious, beside; seen = hasattr(aeious, 'x'); aeious.x = 1; seen, beside.n"
    for _ in range(2):
        assert shown(tmp_path, code)["text/plain"] == "(False, 7)"
    assert shown(tmp_path, IS_WARM)["text/plain"] == "True"


def test_results_are_drawn_only_where_a_notebook_would_draw_them(tmp_path):
    result = "import aeious; aeious.check(50)"
    assert "text/html" not in shown(tmp_path, result)
    assert "text/html" in shown(tmp_path, f"import aeious_widgets; {result}")


def test_a_reply_that_comes_just_as_the_kernel_is_nudged_is_not_missed(tmp_path, monkeypatch):
    nudge, nudges = PageClient._async_check_alive, []

    async def nudge_once_the_cell_is_done(client):
        nudges.append(client)
        time.sleep(1)
        await nudge(client)

    monkeypatch.setattr(PageClient, "_async_check_alive", nudge_once_the_cell_is_done)
    monkeypatch.setattr(PageClient, "timeout", 8)
    assert shown(tmp_path, "import time; time.sleep(1.1); 7")["text/plain"] == "7"
    assert len(nudges) < 4


def test_a_widget_opens_its_comm_only_when_something_needs_it(tmp_path):
    code = """import ipywidgets as w
alone, linked, other = w.IntSlider(), w.IntSlider(), w.IntSlider()
w.jslink((linked, "value"), (other, "value"))
[one.comm is not None for one in (alone, linked, w.Output())]"""
    assert shown(tmp_path, code)["text/plain"] == "[False, True, True]"


def test_an_authors_own_kernel_starts_as_it_asks_to(tmp_path, monkeypatch):
    argv = [sys.executable, "-O", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (folder := tmp_path / "kernels" / "own").mkdir(parents=True)
    (folder / "kernel.json").write_text(json.dumps({"argv": argv, "display_name": "Own"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    assert shown(tmp_path, "__debug__", kernel="own")["text/plain"] == "False"


def test_pages_run_where_there_is_no_fork(tmp_path, monkeypatch):
    monkeypatch.delenv(ADDRESS_VARIABLE)
    monkeypatch.delattr(os, "fork")
    with warm_kernels():
        assert shown(tmp_path, IS_WARM)["text/plain"] == "False"
