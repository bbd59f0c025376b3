"""A small book on a host: odd page names, missing pages, and a port that changes hands."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from support.editions import one_page_book
from support.warm import build

NOTES = "GM's notes (50% & more), día 1"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Takes the place of the whole book."""
    book = one_page_book(tmp_path_factory.mktemp("small"), "# Front")
    (book / "book" / f"{NOTES}.md").write_text("# Secrets", encoding="utf-8")
    with (book / "_toc.yml").open("a", encoding="utf-8") as toc:
        toc.write(f'chapters:\n  - file: "book/{NOTES}"\n')
    (book / "_static").mkdir()
    (book / "_static" / "song.mp3").write_text("0123456789")
    built = build(book)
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


def test_two_editions_on_one_host_keep_their_own_pages(saved, host, republished):
    host.sites["rules2"] = republished
    saved.goto(host.url("index", site="rules2"))
    expect(saved.locator("footer")).to_contain_text("works offline")
    host.close()
    for name, footer in (("rules", "An unofficial rulebook."), ("rules2", "Second printing.")):
        saved.goto(host.url("search", site=name))
        expect(saved.locator("footer")).to_contain_text(footer)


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


def test_on_a_host_that_drops_html_links_keep_the_document_online_and_off(new_page, host):
    host.drops_html = True
    page = new_page(service_workers="allow")
    page.goto(host.url("index"))
    page.evaluate("window.same = true")
    page.locator("a[rel=next]").click()
    expect(page.locator("h1")).to_contain_text("Secrets")
    expect(page.locator("footer")).to_contain_text("works offline")
    host.close()
    page.locator("a[rel=prev]").click()
    expect(page.locator("h1")).to_contain_text("Front")
    assert (page.url, page.evaluate("window.same")) == (f"{host.origin}/rules/index", True)
    page.goto(f"{host.origin}/rules/{quote(NOTES.lower())}?v=1")
    expect(page.locator("h1")).to_contain_text("Secrets")


def test_audio_comes_in_the_pieces_asked_for_with_no_network(saved, host):
    host.close()
    ask = """async (Range) => {
        const got = await fetch("_static/song.mp3", { headers: { Range } });
        return [got.status, got.headers.get("Content-Range"), await got.text()];
    }"""
    assert saved.evaluate(ask, "bytes=0-1") == [206, "bytes 0-1/10", "01"]
    assert saved.evaluate(ask, "bytes=7-") == [206, "bytes 7-9/10", "789"]
    assert saved.evaluate(ask, "bytes=-2") == [206, "bytes 8-9/10", "89"]
    assert saved.evaluate(ask, "bytes=10-") == [416, "bytes */10", ""]


def test_the_theme_is_this_sites_own_and_an_earlier_choice_is_kept(page, host):
    page.add_init_script("localStorage.theme ??= 'dark'")
    page.goto(host.url("index"))
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.locator(".theme-switch").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    assert page.evaluate("localStorage.theme") == "dark"
