"""Firefox and WebKitGTK, which Selenium drives. Each launch has a new profile."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")


def firefox(downloads=None, *, optimises=True):
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.set_preference("javascript.options.wasm_optimizingjit", optimises)
    if downloads:
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
    beside_python = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    service = webdriver.FirefoxService(shutil.which("geckodriver", path=beside_python))
    return webdriver.Firefox(options=options, service=service)


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with _virtual_screen() as display:  # WebKitGTK has no headless mode
        service = webdriver.WebKitGTKService(
            shutil.which("WebKitWebDriver"), env=os.environ | {"DISPLAY": display}
        )
        with webdriver.WebKitGTK(options=options, service=service) as browser:
            yield browser


@contextmanager
def _virtual_screen():
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
