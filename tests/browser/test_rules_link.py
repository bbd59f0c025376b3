"""A GM's link gives players the same book."""

from playwright.sync_api import expect

from support.browsing import answer, calculator, follow, press, settle

EDITION = "reference/edition"


def exchange(page):
    return calculator(page, "rules_in_force")


def play_from_a_file(page, host, title, ceiling):
    page.goto(host.url(EDITION))
    settle(page)
    rules = f'title = "{title}"\n[aeious]\nceiling = {ceiling}\n'
    file = {"name": "house-rules.toml", "mimeType": "text/plain", "buffer": rules.encode()}
    exchange(page).locator("[type=file]").set_input_files(file)
    expect_in_force(page, title, ceiling)


def expect_in_force(page, title, ceiling):
    expect(answer(exchange(page))).to_contain_text(f"In force: {title}")
    expect(page.locator("main").get_by_role("row", name="Ceiling")).to_contain_text(str(ceiling))
    settle(page)


def arrive_by(page, link):
    """From another page of the book, which keeps the tab's Python."""
    follow(page, link.partition(EDITION)[0] + "reference/sources.html")
    follow(page, link)


def test_a_link_gives_players_the_same_book_and_takes_nobodys_rules_unasked(new_page, host):
    gm = new_page(permissions=["clipboard-read", "clipboard-write"])
    play_from_a_file(gm, host, "Thursday", 95)
    press(exchange(gm), "Share")
    expect(gm.get_by_role("img", name="QR code for these rules")).to_be_visible()
    press(exchange(gm), "Copy the link to these rules")
    expect(exchange(gm)).to_contain_text("Link copied.")
    link = gm.evaluate("navigator.clipboard.readText()")

    player = new_page()
    player.goto(link)
    expect_in_force(player, "Thursday", 95)
    expect(answer(exchange(player))).to_contain_text("Every page now follows them")
    expect(player).to_have_url(host.url(EDITION))

    rival = new_page()
    play_from_a_file(rival, host, "Sunday", 85)
    arrive_by(rival, link[:-15])
    expect(answer(exchange(rival))).to_contain_text("This link is cut off")
    expect_in_force(rival, "Sunday", 85)
    rival.goto("about:blank")
    rival.goto(link)
    expect(exchange(rival)).to_contain_text("Ceiling: 95 (was 85)")
    expect(rival).to_have_url(host.url(EDITION))
    rival.reload()
    expect_in_force(rival, "Sunday", 85)
    arrive_by(rival, link)
    press(exchange(rival), "Play with these rules")
    expect_in_force(rival, "Thursday", 95)
