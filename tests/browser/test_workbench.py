from playwright.sync_api import expect

from aeious import load_rules
from support.browsing import answer, calculator, settle
from support.editions import SAMPLES


def test_a_draft_outlasts_the_other_game_back_and_reset(page, host):
    page.goto(host.url("aeious/workbench"))
    settle(page)
    bench = calculator(page, "aeious_workbench")
    bench.get_by_role("slider", name="Ceiling").fill("95")
    settle(page)
    page.goto(host.url("altreal/workbench"))
    settle(page)
    other = calculator(page, "altreal_workbench")
    other.get_by_role("slider", name="IV drop").fill("20")
    expect(answer(other)).to_contain_text("Turns: 4 → 2")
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
    expect(answer(bench)).to_contain_text("points")
    with page.expect_download() as download:
        bench.get_by_role("link", name="Download house-rules").click()
    assert download.value.suggested_filename == "house-rules.toml"
    assert load_rules(download.value.path()) == load_rules(sample).changed({"aeious.ceiling": 80})
