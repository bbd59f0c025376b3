"""A tracker's rules panel and its player view, on the built site."""

from playwright.sync_api import expect

from support.browsing import calculator, follow, press, settle, watch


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
