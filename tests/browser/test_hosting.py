"""A small book on a host: odd page names, missing pages, and a port that changes hands."""

import pytest
from playwright.sync_api import expect

from support.editions import aeious, one_page_book

NOTES = "GM's notes (50% & more), día 1"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Takes the place of the whole book."""
    book = one_page_book(tmp_path_factory.mktemp("small"), "# Front")
    (book / "book" / f"{NOTES}.md").write_text("# Secrets", encoding="utf-8")
    with (book / "_toc.yml").open("a", encoding="utf-8") as toc:
        toc.write(f'chapters:\n  - file: "book/{NOTES}"\n')
    built = aeious("build", book)
    assert built.returncode == 0, built.stderr
    return book / "_build" / "site"


@pytest.fixture
def saved(new_page, host):
    page = new_page(service_workers="allow")
    page.goto(host.url("index"))
    expect(page.locator("footer")).to_contain_text("works offline")
    return page


def test_a_page_with_any_name_works_offline(saved, host):
    host.close()
    saved.locator("a[rel=next]").click()
    expect(saved.locator("h1")).to_contain_text("Secrets")


def test_a_failed_save_is_reported_and_a_reload_tries_again(new_page, host):
    host.refused = {"search.html"}
    page = new_page(service_workers="allow")
    page.goto(host.url("index"))
    expect(page.locator("footer")).to_contain_text("could not be saved")
    host.refused = set()
    page.reload()
    expect(page.locator("footer")).to_contain_text("works offline")


@pytest.mark.parametrize("its_worker", [None, "<h1>One page for every address</h1>"])
def test_the_worker_gives_way_to_another_program_on_the_port(saved, host, tmp_path, its_worker):
    (tmp_path / "_static").mkdir()
    (tmp_path / "_static" / "book.css").write_text("theirs")
    (tmp_path / "index.html").write_text("<h1>Another program</h1>")
    if its_worker:
        (tmp_path / "sw.js").write_text(its_worker)
    host.sites["rules"] = tmp_path
    saved.goto(host.url("index"))
    assert saved.locator("h1").inner_text() == "Another program"
    assert saved.evaluate("fetch('_static/book.css').then((got) => got.text())") == "theirs"
    assert saved.evaluate("navigator.serviceWorker.getRegistrations()") == []


@pytest.mark.parametrize("online", [True, False])
def test_a_missing_page_leads_back_to_the_front(saved, host, online):
    if not online:
        host.close()
    for missing in ("gone", "deep/er/still/100%"):
        assert saved.goto(host.url(missing)).status == 404
        saved.get_by_role("link", name="Go to the front page").click()
        expect(saved).to_have_url(host.url("index"))


def test_the_404_page_needs_no_script_and_no_other_file(new_page, host):
    page = new_page(java_script_enabled=False)
    assert page.goto(host.url("deep/er/gone")).status == 404
    expect(page.locator("h1")).to_have_text("Page not found")
    assert host.requests == ["/rules/deep/er/gone.html"]
