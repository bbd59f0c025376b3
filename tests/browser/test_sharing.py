"""A link or a download is what the screen shows, and a reload loses nothing."""

import pytest
from playwright.sync_api import expect

from aeious import load_rules
from aeious_publish.runtime.bundle import BROWSER_FILES
from support.browsing import answer, calculator, settle

CLIPBOARD = "navigator.clipboard.readText()"


@pytest.fixture
def page(new_page):
    return new_page(permissions=["clipboard-read", "clipboard-write"])


def sequra_1501(page, host):
    """No answer is prepared for that level."""
    page.goto(host.url("aeious/check"))
    check = calculator(page, "check_calculator")
    check.get_by_role("radio", name="Sequra").check()
    check.get_by_label("Level, exact").fill("1501")
    return check


def test_input_made_while_loading_outlives_a_reload_and_reaches_the_link(page, host):
    host.held.add("start.bin")
    check = sequra_1501(page, host)
    page.reload()
    expect(check.get_by_label("Level, exact")).to_have_value("1501")
    check.get_by_role("button", name="Copy link").click()
    expect(check).to_contain_text("The link is waiting")
    host.released.set()
    expect(check).to_contain_text("Link copied. It opens only on this computer.")
    assert "level=1501&check_calculator.kind=sequra" in page.evaluate(CLIPBOARD)

    for label, typed, why in (("Your roll", "155", "refused"), ("Level, exact", "", "missing")):
        check.get_by_label(label).fill(typed)
        check.get_by_role("button", name="Copy link").click()
        expect(check.locator(".outcome")).to_contain_text(why)
    assert "roll" not in page.evaluate(CLIPBOARD)


def test_after_a_failed_load_there_is_no_link_and_retry_stays(page, host):
    host.refused.add("start.bin")
    check = sequra_1501(page, host)
    check.get_by_role("button", name="Copy link").click()
    expect(check).to_contain_text("no link yet, because the calculator did not load")
    expect(check.get_by_role("button", name="Retry")).to_be_visible()


def test_back_from_a_jump_and_a_reload_keep_the_newer_inputs(page, host):
    check = sequra_1501(page, host)
    settle(page)
    page.get_by_role("navigation", name="On this page").get_by_text("Try it").click()
    check.get_by_label("Level, exact").fill("300")
    settle(page)
    page.go_back()
    page.reload()
    settle(page)
    expect(answer(check)).to_contain_text("Roll 60 or lower")


def test_a_download_waits_for_what_was_typed(page, host):
    host.held.add("start.bin")
    page.goto(host.url("aeious/workbench"))
    bench = calculator(page, "aeious_workbench")
    bench.get_by_role("slider", name="Ceiling").fill("95")
    bench.get_by_label("The book's title").fill("Thursday table")
    with page.expect_download() as download:
        bench.get_by_role("link", name="Download").click()
        expect(bench).to_contain_text("The download is waiting")
        host.released.set()
    wanted = {"title": "Thursday table", "aeious.ceiling": 95}
    assert load_rules(download.value.path()).differences() == wanted


def test_a_text_that_updates_on_commit_sends_nothing_before(page, host):
    page.goto(host.url("aeious/check"))
    settle(page)
    check = calculator(page, "check_calculator")
    box = check.get_by_label("Your roll")
    box.evaluate("box => box.dataset.onChange = ''")  # as tests/widgets/test_live.py finds it drawn
    box.press_sequentially("15")
    settle(page)
    expect(answer(check)).not_to_contain_text("succeeds")
    box.press("Enter")
    expect(answer(check)).to_contain_text("15 succeeds")


def test_the_address_keeps_to_safaris_limit_and_ends_right(page, host):
    page.goto(host.url("search"))
    source = (BROWSER_FILES / "links.js").read_text()
    page.clock.install()
    page.evaluate(
        """async (source) => {
            const script = new Blob([source], { type: "text/javascript" });
            const { Address } = await import(URL.createObjectURL(script));
            const address = new Address(new AbortController().signal);
            const replace = history.replaceState.bind(history);
            window.written = [];
            history.replaceState = (...given) => written.push(Date.now()) && replace(...given);
            const slider = document.body.appendChild(document.createElement("input"));
            slider.type = "range";
            // A held arrow key, and then a drag that pauses just long enough to be written.
            for (let level = 1; level <= 400; level++) {
                setTimeout(() => {
                    slider.dispatchEvent(new Event("input", { bubbles: true }));
                    address.write("probe", { level });
                    if (level <= 200) slider.dispatchEvent(new Event("change", { bubbles: true }));
                }, level <= 200 ? level * 30 : 6000 + (level - 200) * 320);
            }
        }""",
        source,
    )
    page.clock.run_for(75_000)
    times = page.evaluate("written")
    assert max(sum(start <= time < start + 30_000 for time in times) for start in times) <= 80
    assert "probe.level=400" in page.url
