import shutil

import pytest
from playwright.sync_api import sync_playwright

from aeious_publish.theme.offline import make_offline
from support.browsing import follow, launch_chromium, watch
from support.host import Host


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        # Few tests keep a Python long enough to gain from V8's second, optimising compiler, which
        # is over a quarter of the processor time of each start.
        yield launch_chromium(playwright, "--js-flags=--liftoff-only")


@pytest.fixture
def host(site):
    host = Host(rules=site)
    yield host
    host.close()


@pytest.fixture
def republished(site, tmp_path):
    """The same book with a word changed on every page."""
    copy = shutil.copytree(site, tmp_path / "republished")
    for file in copy.rglob("*.html"):
        file.write_text(file.read_text().replace("An unofficial rulebook.", "Second printing."))
    make_offline(copy, "Second printing")
    return copy


@pytest.fixture
def new_page(browser):
    """Opens a page in a fresh profile. An uncaught error on it fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**{"service_workers": "block"} | options))
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="module")
def reader(browser, site):
    """One tab for a whole module, so that Python starts once."""
    host = Host(rules=site)
    context = browser.new_context(service_workers="block")
    page = context.new_page()
    yield page, host, watch(page, host)
    context.close()
    host.close()


@pytest.fixture
def visit(reader):
    """Follows a link to a page. A console error or a request to another host fails the test."""
    page, host, faults = reader
    faults.clear()
    page.set_viewport_size({"width": 1280, "height": 720})
    page.emulate_media(media="null", color_scheme="light")

    def open_page(name, query=""):
        if not page.url.startswith(host.origin):
            page.goto(host.url(name, query))
        else:
            follow(page, host.url(name, query))
        return page

    yield open_page
    assert faults == []
