import pytest
from playwright.sync_api import sync_playwright

from support.browsing import launch_chromium, watch
from support.host import Host


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def host(site):
    host = Host(rules=site)
    yield host
    host.close()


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
    """One visitor for a whole module, so that Python starts once."""
    host = Host(rules=site)
    context = browser.new_context(service_workers="block")
    context.new_page().goto(host.url("index"))  # keeps the shared worker alive
    yield context, host
    context.close()
    host.close()


@pytest.fixture
def visit(reader):
    """Opens a page of the book. A console error or a request to another host fails the test."""
    context, host = reader
    page = context.new_page()
    faults = watch(page, host)

    def open_page(name, query=""):
        page.goto(host.url(name, query))
        return page

    yield open_page
    page.close()
    assert faults == []
