"""A calculator and a tracker in Firefox and WebKitGTK, on a SharedWorker and on a dedicated one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


@pytest.fixture(scope="module")
def display():
    """A virtual screen, since WebKitGTK has no headless mode."""
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


def firefox(_):
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    beside_python = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    service = webdriver.FirefoxService(shutil.which("geckodriver", path=beside_python))
    return webdriver.Firefox(options=options, service=service)


def webkit(display):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(
        shutil.which("WebKitWebDriver"), env=os.environ | {"DISPLAY": display}
    )
    return webdriver.WebKitGTK(options=options, service=service)


@pytest.mark.parametrize("worker", ["SharedWorker", "DedicatedWorker"])
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_calculator_and_a_tracker(monkeypatch, host, display, launch, worker):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    host.refused.add("sw.js")  # or it would serve the scripts without these preludes
    host.preludes["worker.js"] = "fetch(self.constructor.name, { cache: 'no-store' });"
    if worker == "DedicatedWorker":
        host.preludes["page.js"] = "delete window.SharedWorker;"

    with launch(display) as browser:

        def find(selector):
            return browser.find_element(By.CSS_SELECTOR, selector)

        def expect_answer(text):
            live = "[data-state=live][aria-busy=false] [role=status]"
            WebDriverWait(browser, 45).until(lambda _: text in find(live).text)

        def click(selector):
            browser.execute_script(
                "arguments[0].scrollIntoView({ block: 'center' })", find(selector)
            )
            find(selector).click()

        browser.get(host.url("aeious/check"))
        expect_answer("Roll 20 or lower")
        find("[data-key=level]").clear()
        find("[data-key=level]").send_keys("150")
        click("[value=sequra]")
        expect_answer("Roll 30 or lower")

        browser.get(host.url("altreal/tracker"))
        expect_answer("Nobody is here")
        click("[data-key=example]")
        expect_answer("IV 47: Ana")
        click("[data-key=next]")
        expect_answer("IV 38: Bor")
        browser.refresh()
        expect_answer("IV 38: Bor")
    started = {path.rpartition("/")[2] for path in host.requests if path.endswith("GlobalScope")}
    assert started == {f"{worker}GlobalScope"}
