"""A page in real JupyterLab, opened by `aeious lab`."""

import pytest
from playwright.sync_api import expect

from aeious.fights import Fight, period
from aeious_publish.new import copy_book
from support.editions import COMMAND
from support.servers import running


@pytest.fixture
def lab(tmp_path):
    """The address of a lab that has a copy of the book."""
    copy_book(tmp_path)
    with running(COMMAND, "lab", "--no-browser", cwd=tmp_path) as (origin, token):
        yield lambda page: f"{origin}/lab/tree/book/{page}.ipynb{token}"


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


def test_a_fight_in_jupyterlab_saves_itself_and_to_a_file(new_page, lab, tmp_path):
    page = new_page(viewport={"width": 1280, "height": 4000})
    page.goto(lab("aeious/tracker"))
    run_all(page)
    for name in ("Load example", "Next period", "Save to a file"):
        page.get_by_role("button", name=name).click()
    expect(page.locator(".answer")).to_contain_text("Saved as aeious-fight-1.json")
    fight = Fight(period.GAME)
    fight.open((tmp_path / "book/aeious/aeious-fight-1.json").read_bytes())
    assert fight.scene.clock.period == 2
    run_all(page)
    expect(page.locator(".answer")).to_contain_text("Period 2 begins")
