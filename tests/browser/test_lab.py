"""A page in real JupyterLab, opened by `aeious lab`."""

import os
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from support.editions import COMMAND, ROOT


@pytest.fixture
def lab(tmp_path):
    """The address of a lab that has a copy of the book."""
    shutil.copytree(ROOT / "book", tmp_path / "book")
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy(ROOT / name, tmp_path)
    private = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "RUNTIME")}
    private["JUPYTERLAB_WORKSPACES_DIR"] = str(tmp_path / "workspaces")
    command = [COMMAND, "lab", tmp_path, "--no-browser", "--port", "0"]
    with subprocess.Popen(
        command, env=os.environ | private, stderr=subprocess.PIPE, text=True
    ) as server:
        addresses = (
            re.search(r"(http://127\.0\.0\.1:\d+)/\S*(\?token=\w+)", line) for line in server.stderr
        )
        origin, token = next(filter(None, addresses)).groups()
        yield lambda page: f"{origin}/lab/tree/book/{page}.ipynb{token}"
        server.terminate()


def run_all(page):
    expect(page.get_by_text("(ipykernel) | Idle")).to_be_visible(timeout=60_000)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()


def test_a_calculator_works_in_jupyterlab(new_page, lab):
    page = new_page(viewport={"width": 1280, "height": 4000})
    page.goto(lab("aeious/check"))
    run_all(page)
    check = page.locator(".calculator").first
    expect(check.locator(".answer")).to_contain_text("Roll 20 or lower")
    check.get_by_role("slider").first.press("ArrowRight")
    expect(check.locator(".answer")).to_contain_text("Roll 21 or lower")
    page.get_by_role("button", name="Load in the calculator").nth(1).click()
    expect(check.locator(".answer")).to_contain_text("Roll 90 or lower")
    expect(page.get_by_text("The target stops rising at 90")).to_be_visible()
