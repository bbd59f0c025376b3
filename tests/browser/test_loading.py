"""What a reader sees before Python is live, and when it never gets there."""

import pytest
from playwright.sync_api import expect

from support.browsing import PHONE, answer, calculator, settle


def test_input_made_while_loading_is_marked_kept_and_then_answered(page, host):
    host.held.add("start.bin")
    page.goto(host.url("aeious/check"))
    check = calculator(page, "check_calculator")
    expect(check).to_have_attribute("data-state", "loading")
    expect(check).to_contain_text("Loading the calculator")
    check.get_by_label("Level, exact").fill("1501")
    check.get_by_role("radio", name="Sequra").check()
    expect(check).to_have_attribute("data-stale", "waiting")
    host.released.set()
    settle(page)
    expect(answer(check)).to_contain_text("Roll 91 or lower")


@pytest.mark.parametrize("file", ["pyodide.asm.wasm", "start.bin", "pyodide.asm.js", "worker.js"])
def test_a_failed_download_says_so_and_a_retry_keeps_the_input(page, host, file):
    host.refused.add(file)
    page.goto(host.url("aeious/check"))
    check = calculator(page, "check_calculator")
    expect(check).to_have_attribute("data-state", "failed")
    expect(check).to_contain_text("could not load")
    check.get_by_label("Level, exact").fill("77")
    host.refused.clear()
    check.get_by_role("button", name="Retry").click()
    settle(page)
    expect(answer(check)).to_contain_text("Roll 77 or lower")


def test_a_pack_that_fails_to_download_is_fetched_again_by_retry(page, host):
    host.refused.add("more-1.bin")
    page.goto(host.url("altreal/loop"))
    loop = calculator(page, "loop_calculator")
    expect(loop).to_have_attribute("data-state", "failed")
    expect(loop).to_contain_text("more-1.bin gave error 404")
    loop.get_by_label("Your IV, exact").fill("5")
    host.refused.clear()
    loop.get_by_role("button", name="Retry").click()
    expect(answer(loop)).to_contain_text("You get 0 turns")


def test_a_page_opened_as_a_file_says_why_its_controls_are_off(page, site):
    page.goto((site / "aeious" / "check.html").as_uri())
    check = calculator(page, "check_calculator")
    expect(check).to_contain_text("not opened as a file")
    expect(check.get_by_role("slider", name="Level")).to_be_disabled()
    expect(answer(check)).to_contain_text("Roll 20 or lower")


def test_the_tap_that_closes_the_menu_presses_nothing_else(new_page, host):
    page = new_page(viewport=PHONE, has_touch=True)
    page.goto(host.url("aeious/check"))
    settle(page)
    check = calculator(page, "check_calculator")
    check.get_by_role("radio", name="Omega").scroll_into_view_if_needed()
    under = check.get_by_role("radio", name="Omega").bounding_box()
    page.get_by_role("button", name="Menu", exact=True).tap()
    page.touchscreen.tap(under["x"] + under["width"] - 4, under["y"] + 20)
    expect(page.get_by_role("navigation", name="Contents")).to_be_hidden()
    expect(check.get_by_role("radio", name="Skill")).to_be_checked()


@pytest.mark.parametrize("scripts", [True, False])
def test_the_phone_menu_opens_and_leads_somewhere(new_page, host, scripts):
    page = new_page(viewport=PHONE, has_touch=True, java_script_enabled=scripts)
    page.goto(host.url("altreal/screen"))
    link = page.get_by_role("navigation", name="Contents").get_by_text("The Success Chart")
    expect(link).to_be_hidden()
    page.get_by_role("button", name="Menu", exact=True).tap()
    page.locator("#menu").get_by_text("Learn AltReal").tap()
    link.tap()
    expect(page).to_have_url(host.url("altreal/chart"))
