"""`aeious serve`, as an author uses it."""

from playwright.sync_api import expect

from support.editions import COMMAND, one_page_book, write_page
from support.servers import running

BUILD = {"timeout": 180_000}
TITLE = "from aeious_widgets import edition_rules\nprint('Title:', edition_rules().title or 'none')"


def test_each_save_reaches_the_open_page_and_an_error_stops_nothing(new_page, tmp_path):
    page = new_page(service_workers="allow")
    index, rules = tmp_path / "book" / "index.ipynb", tmp_path / "house-rules.toml"
    one_page_book(tmp_path, "# First", "1 / 0")
    main, status = page.locator("main"), page.locator("#build-status")
    with running(COMMAND, "serve", cwd=tmp_path) as (origin, _):
        page.goto(origin)
        expect(status).to_contain_text("Line 1 of a cell failed: 1 / 0 ZeroDivisionError")

        write_page(index, "# Mended", TITLE)
        expect(main).to_contain_text("Title: none", **BUILD)
        expect(status).to_be_hidden()
        expect(page.locator(".offline")).to_contain_text("works offline", **BUILD)

        rules.write_text('titel = "<b>Ours</b>"')
        expect(status).to_contain_text("Did you mean title?", **BUILD)
        page.reload()
        expect(status).to_contain_text("last good one")
        expect(main).to_contain_text("Mended")

        rules.write_text('title = "Ours"')
        expect(main).to_contain_text("Title: Ours", **BUILD)
        expect(status).to_be_hidden()
    assert "build-status" not in (tmp_path / "_build" / "site" / "index.html").read_text()
