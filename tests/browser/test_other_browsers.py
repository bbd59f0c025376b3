"""A calculator, a tracker and a saved fight in Firefox and WebKitGTK."""

import pytest
from playwright.sync_api import expect
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from support.browsing import answer, press, settle
from support.other_browsers import firefox, webkit

ANSWER = "[data-state=live][aria-busy=false]:not([data-calculator=worked_example]) [role=status]"


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def expect_answer(browser, text):
    read = "return document.querySelector(arguments[0])?.textContent ?? ''"
    WebDriverWait(browser, 45).until(lambda _: text in browser.execute_script(read, ANSWER))


def click(browser, selector):
    browser.execute_script(
        "arguments[0].scrollIntoView({ block: 'center' })", find(browser, selector)
    )
    find(browser, selector).click()


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_calculator_and_a_tracker(host, launch):
    with launch() as browser:
        browser.get(host.url("aeious/check"))
        expect_answer(browser, "Roll 20 or lower")
        find(browser, "#check_calculator [data-key=level]").clear()
        find(browser, "#check_calculator [data-key=level]").send_keys("150")
        click(browser, "#check_calculator [value=sequra]")
        expect_answer(browser, "Roll 30 or lower")

        browser.get(host.url("altreal/tracker"))
        expect_answer(browser, "Nobody is here")
        click(browser, "[data-key=example]")
        expect_answer(browser, "IV 47: Ana")
        click(browser, "[data-key=next]")
        expect_answer(browser, "IV 38: Bor")
        browser.refresh()
        expect_answer(browser, "IV 38: Bor")


def test_a_saved_fight_goes_from_chromium_to_firefox_and_back(page, host, tmp_path):
    page.goto(host.url("altreal/tracker"))
    settle(page)
    tracker = page.locator("[data-calculator]")
    press(tracker, "Load example")
    press(tracker, "Next turn")
    with page.expect_download() as download:
        press(tracker, "Save to a file")
    sent, returned = tmp_path / "sent.json", tmp_path / "downloads"
    download.value.save_as(sent)
    returned.mkdir()

    with firefox(downloads=returned) as browser:
        browser.get(host.url("altreal/tracker"))
        expect_answer(browser, "Nobody is here")
        find(browser, "[data-key=open]").send_keys(str(sent))
        expect_answer(browser, "IV 38: Bor")
        click(browser, "[data-key=undo]")  # the history came too
        expect_answer(browser, "IV 47: Ana")
        click(browser, "details:has([data-key=save]) > summary")
        click(browser, "[data-key=save]")
        [saved] = WebDriverWait(browser, 45).until(
            lambda _: [file for file in returned.glob("*.json") if file.stat().st_size]
        )

    tracker.locator("[data-key=open]").set_input_files(saved)
    expect(answer(tracker)).to_contain_text("IV 47: Ana")
