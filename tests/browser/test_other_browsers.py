"""A calculator, a tracker, a page's cell and a saved fight in Firefox and WebKitGTK."""

import pytest
from playwright.sync_api import expect
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from support.browsing import answer, press, settle
from support.other_browsers import firefox, webkit

ANSWER = "[data-state=live][aria-busy=false]:not([data-calculator=worked_example]) [role=status]"


def find(browser, selector):
    return browser.find_element(By.CSS_SELECTOR, selector)


def wait(browser, condition):
    return WebDriverWait(browser, 45, poll_frequency=0.1).until(lambda _: condition())


def expect_answer(browser, text):
    read = "return document.querySelector(arguments[0])?.textContent ?? ''"
    wait(browser, lambda: text in browser.execute_script(read, ANSWER))


def click(browser, selector):
    browser.execute_script(
        "arguments[0].scrollIntoView({ block: 'center' })", find(browser, selector)
    )
    find(browser, selector).click()


def follow_menu(browser, page):
    browser.execute_script("arguments[0].click()", find(browser, f"#menu a[href$='{page}.html']"))


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


# Each is launched once. A test's host has a port, and so a storage, of its own.
@pytest.fixture(scope="module")
def in_firefox(downloads):
    with firefox(downloads, optimises=False) as browser:  # as conftest.py has Chromium
        yield browser


@pytest.fixture(scope="module")
def in_webkit():
    with webkit() as browser:
        yield browser


@pytest.fixture(params=["in_firefox", "in_webkit"])
def other(request):
    return request.getfixturevalue(request.param)


def test_a_calculator_a_tracker_and_a_cell(host, other):
    other.get(host.url("aeious/check"))
    expect_answer(other, "Roll 20 or lower")
    find(other, "#check_calculator [data-key=level]").clear()
    find(other, "#check_calculator [data-key=level]").send_keys("150")
    click(other, "#check_calculator [value=sequra]")
    expect_answer(other, "Roll 30 or lower")

    follow_menu(other, "altreal/tracker")
    expect_answer(other, "Nobody is here")
    click(other, "[data-key=example]")
    expect_answer(other, "IV 47: Ana")
    click(other, "[data-key=next]")
    expect_answer(other, "IV 38: Bor")
    other.refresh()
    expect_answer(other, "IV 38: Bor")

    block = "document.querySelectorAll('[data-runnable]')[1]"
    desk = f"{block}?.shadowRoot?.querySelector('div').shadowRoot"
    follow_menu(other, "reference/api")
    edit = f"{block}?.querySelector('[data-edit]').click(); return Boolean({desk})"
    wait(other, lambda: other.execute_script(edit))
    other.execute_script(f"{desk}.querySelector('.run').click()")
    said = f"return {desk}.querySelector('.said').textContent"
    wait(other, lambda: not other.execute_script(said).endswith("…"))
    assert other.execute_script(said) == "Done."


def test_a_saved_fight_goes_from_chromium_to_firefox_and_back(
    page, host, in_firefox, downloads, tmp_path
):
    page.goto(host.url("altreal/tracker"))
    settle(page)
    tracker = page.locator("[data-calculator]")
    press(tracker, "Load example")
    press(tracker, "Next turn")
    with page.expect_download() as download:
        press(tracker, "Save to a file")
    download.value.save_as(sent := tmp_path / "sent.json")

    in_firefox.get(host.url("altreal/tracker"))
    expect_answer(in_firefox, "Nobody is here")
    find(in_firefox, "[data-key=open]").send_keys(str(sent))
    expect_answer(in_firefox, "IV 38: Bor")
    click(in_firefox, "[data-key=undo]")  # the history came too
    expect_answer(in_firefox, "IV 47: Ana")
    click(in_firefox, "details:has([data-key=save]) > summary")
    click(in_firefox, "[data-key=save]")
    [saved] = wait(in_firefox, lambda: [it for it in downloads.glob("*.json") if it.stat().st_size])

    tracker.locator("[data-key=open]").set_input_files(saved)
    expect(answer(tracker)).to_contain_text("IV 47: Ana")
