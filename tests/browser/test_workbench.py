from playwright.sync_api import expect

from aeious import load_rules
from support.browsing import answer, calculator, follow, settle
from support.editions import SAMPLES


def test_a_draft_outlasts_the_other_game_back_and_reset(page, host):
    page.goto(host.url("aeious/workbench"))
    settle(page)
    bench = calculator(page, "aeious_workbench")
    bench.get_by_role("slider", name="Ceiling").fill("95")
    settle(page)
    follow(page, host.url("altreal/workbench"))
    settle(page)
    other = calculator(page, "altreal_workbench")
    other.get_by_role("slider", name="IV drop").fill("20")
    expect(other).to_contain_text("Turns: 4 → 2")
    page.go_back()
    settle(page)
    changes = bench.locator(".draft .lines > *")
    expect(changes).to_have_count(2)
    bench.get_by_role("button", name="Reset all").click()
    expect(changes).to_have_count(0)
    bench.get_by_role("button", name="Undo").click()
    expect(changes).to_contain_text(["Ceiling: 90 → 95", "IV drop after a turn: 10 → 20"])


def test_a_file_is_opened_tuned_reloaded_and_downloaded(visit):
    page, sample = visit("aeious/workbench"), SAMPLES / "house-rules-1.toml"
    bench = calculator(page, "aeious_workbench")
    bench.locator("[type=file]").set_input_files(sample)
    expect(bench).to_contain_text("to your rule sets")
    bench.get_by_role("slider", name="Ceiling").fill("80")
    settle(page)
    page.reload()
    settle(page)
    expect(answer(bench)).to_contain_text("→")
    with page.expect_download() as download:
        bench.get_by_role("link", name="Download house-rules").click()
    assert download.value.suggested_filename == "house-rules.toml"
    assert load_rules(download.value.path()) == load_rules(sample).changed({"aeious.ceiling": 80})


def test_a_missing_rules_form_opens_in_view_and_a_pasted_table_is_shown(page, host):
    page.set_viewport_size({"width": 375, "height": 740})
    page.goto(host.url("altreal/health"))
    note = page.locator("main details:has(a.invitation)").first
    note.locator("summary").first.click()
    note.locator("a.invitation").first.click()
    bench = calculator(page, "altreal_workbench")
    words = bench.locator("[data-key=content-text]")
    expect(words).to_be_visible(timeout=30_000)
    settle(page)
    expect(words).to_be_in_viewport(ratio=1)
    bench.get_by_role("button", name="Cancel").click()
    settle(page)
    bench.get_by_role("button", name="+ Table").click()
    bench.locator("[data-key=content-rows]").fill("1-5 Cut\n6 Maimed")
    expect(bench).to_contain_text("Read as a d6 table of 2 rows")
    bench.get_by_label("Add an effect").select_option(label="Bleeding")
    bench.get_by_role("button", name="Add this effect").click()
    expect(bench.locator("[data-key=content-rows]")).to_have_value("1-5 Cut {bleed 1}\n6 Maimed")


def test_a_ranked_setting_leads_to_its_slider_inside_a_closed_fold(visit):
    bench = calculator(visit("altreal/workbench"), "altreal_workbench")
    bench.get_by_role("radio", name="What matters").check()
    change = bench.locator('[data-key="matters-open-altreal.damage.e"]')
    change.wait_for()
    change.dispatch_event("click")  # the rows change places while the ranking refines
    expect(bench.get_by_role("slider", name="Damage of an E")).to_be_in_viewport()
