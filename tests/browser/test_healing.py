"""A killed worker and vanished storage cost the reader nothing."""

import pytest
from playwright.sync_api import expect

from support.browsing import answer, calculator, press, settle, unfold

# Python plays the next tap, and the worker dies with the reply unsent.
DIE_BEFORE_REPLYING = """() => {
    const send = postMessage;
    self.postMessage = (message) => (message.ticket ? close() : send(message));
}"""


@pytest.fixture
def tracker(page, host):
    page.goto(host.url("aeious/tracker"))
    tracker = calculator(page, "period_tracker")
    press(tracker, "Load example")
    return tracker


def test_a_tap_that_a_dying_worker_took_is_played_once_with_the_typed_dice(page, tracker):
    unfold(tracker)
    press(tracker, "Act as Bor")
    tracker.get_by_role("radio", name="The players").check()
    press(tracker, "Attack")
    tracker.get_by_label("Bor's attack roll").fill("00")
    settle(page)
    page.workers[0].evaluate(DIE_BEFORE_REPLYING)
    press(tracker, "Go on")
    expect(tracker.locator(".log li")).to_have_count(3)
    expect(tracker.locator(".log li").first).to_contain_text("Bor attacks Captain")
    expect(tracker.locator(".log li").first).to_contain_text("00 against")


def test_with_no_locks_as_on_plain_http_a_dead_worker_is_still_replaced(page, host):
    host.preludes["worker.js"] = "delete WorkerNavigator.prototype.locks;"
    page.goto(host.url("aeious/check"))
    check = calculator(page, "check_calculator")
    check.get_by_label("Your roll").fill("155")
    settle(page)
    with page.expect_worker():
        page.workers[0].evaluate("close()")
    check.get_by_role("radio", name="Sequra").check()
    settle(page)
    expect(answer(check)).to_contain_text("not '155'")
    check.get_by_label("Your roll").fill("04")
    expect(answer(check)).to_contain_text("Roll 04 or lower")


def test_a_restart_that_the_host_fails_keeps_the_tap_for_a_retry(page, host, tracker):
    host.refused.add("worker.js")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.workers[0].evaluate(DIE_BEFORE_REPLYING)
    tracker.get_by_role("button", name="Next period").click()
    expect(tracker).to_have_attribute("data-state", "failed")
    host.refused.clear()
    press(tracker, "Retry")
    expect(answer(tracker)).to_contain_text("Period 2")


def test_a_fight_is_played_on_a_slow_host_that_then_goes_away(page, host):
    host.throttle(bits_a_second=20_000_000, latency=0.2)
    page.goto(host.url("altreal/tracker"))
    tracker = calculator(page, "combat_tracker")
    press(tracker, "Load example")
    host.close()
    press(tracker, "Next turn")
    expect(answer(tracker)).to_contain_text("IV 38: Bor")


def test_cleared_storage_is_written_again_and_no_tab_is_blamed(page, host, tracker):
    wipe = {"origin": host.origin, "storageTypes": "all"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", wipe)
    for _ in range(2):
        press(tracker, "Next period")
    expect(tracker).not_to_contain_text("another tab")
    page.reload()
    settle(page)
    expect(answer(tracker)).to_contain_text("Period 3: Ana31 slots")
    expect(tracker).to_contain_text("seven days")
