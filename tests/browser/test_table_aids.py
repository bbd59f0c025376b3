"""A tracker's rules panel and its player view, on the built site."""

from playwright.sync_api import expect

from support.browsing import PHONE, calculator, follow, press, settle, small_targets, watch


def example(page, host, game, name):
    page.goto(host.url(f"{game}/tracker"))
    settle(page)
    tracker = calculator(page, name)
    press(tracker, "Load example")
    return tracker


def test_the_player_view_follows_the_fight_through_reloads_and_links(page, host):
    tracker = example(page, host, "aeious", "period_tracker")
    carrier = tracker.get_by_role("button", name="Player view")
    expect(carrier).to_have_attribute("data-players", "")
    with page.expect_popup() as opening:
        carrier.click()
    view = opening.value
    faults, heading, status = watch(view, host), view.locator("h1"), view.get_by_role("status")
    expect(heading).to_have_text("Period 1")
    expect(view.locator("footer")).to_contain_text("on the same device")
    expect(view.locator("button, input, a")).to_have_count(0)
    assert view.evaluate("document.documentElement.scrollHeight <= innerHeight")

    page.get_by_label("Switch between light and dark").click()
    press(tracker, "Next period")
    expect(heading).to_have_text("Period 2")
    expect(view.locator("html")).to_have_css("color-scheme", "dark")
    view.reload()
    expect(heading).to_have_text("Period 2")

    follow(page, host.url("index"))
    expect(status).to_contain_text("The tracker is closed")
    page.go_back()
    expect(status).to_be_empty()
    page.reload()
    settle(page)
    press(tracker, "Next period")
    expect(heading).to_have_text("Period 3")
    assert faults == []
    view.close()
    expect(carrier).to_have_attribute("data-players", "")


def test_rules_open_from_a_refusal_a_label_and_a_search_and_move_nothing(new_page, host):
    page = new_page(viewport=PHONE)
    tracker = example(page, host, "aeious", "period_tracker")
    panel, rows = tracker.locator(".rules-panel"), tracker.locator(".line-up")
    press(tracker, "Attack")
    label = tracker.locator(".result .badge", has_text="Ruling").first
    label.click()
    expect(panel).to_contain_text("Which way combat subtracts")
    press(tracker, "Close")
    expect(panel).to_have_count(0)

    way = tracker.get_by_role("button", name="See the rule")
    for _ in range(5):  # one more than Ana has slots left
        page.keyboard.press("a")
        settle(page)
    before, spot = rows.bounding_box(), way.bounding_box()
    page.mouse.click(spot["x"] + 20, spot["y"] + 20)  # a locator's click would scroll first
    expect(panel).to_contain_text("A Full action spends one slot")
    assert rows.bounding_box() == before
    assert small_targets(page) == []
    page.keyboard.press("Escape")
    expect(way).to_be_focused()

    page.keyboard.press("/")
    expect(panel.get_by_label("Find a rule")).to_be_focused()
    page.keyboard.type("racial")
    settle(page)
    panel.get_by_role("link", name="Activating powers").click()
    expect(page.locator("h1")).to_contain_text("Activating powers")
