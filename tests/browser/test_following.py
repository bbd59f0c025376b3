"""The book follows a reader's rules, and a page's own cells run in the browser."""

import nbformat
import pytest
from playwright.sync_api import expect

from aeious import AS_WRITTEN
from support.browsing import answer, calculator, follow, play, press, settle
from support.editions import SAMPLES, one_page_book
from support.host import Host
from support.links import rules_link
from support.warm import build

HEROIC = AS_WRITTEN.changed({"aeious.ceiling": 95, "title": "<b>Thursday</b>"})
PLAYED = (SAMPLES / "played-rules-1.json").read_text()


def notice(page):
    return page.get_by_role("complementary", name="The rules in force")


def switch_back(page):
    notice(page).locator("summary").click()
    notice(page).get_by_role("button", name="Switch back").dblclick()


def test_one_tap_and_every_page_and_tab_follows_until_switched_back(new_page, host):
    page = new_page(service_workers="allow")
    other = page.context.new_page()
    other.goto(host.url("aeious/screen"))
    page.goto(host.url("aeious/workbench"))
    bench = calculator(page, "aeious_workbench")
    bench.get_by_role("slider", name="Ceiling").fill("95")
    press(bench, "Play with these rules")
    expect(other.locator("main")).to_contain_text("up to 95")
    follow(page, host.url("aeious/check", "v=1&check_calculator.level=100"))
    check = calculator(page, "check_calculator")
    expect(answer(check)).to_contain_text("Roll 95 or lower")
    expect(page.locator(".computed.changed").first).to_have_text("95")

    expect(page.locator("footer")).to_contain_text("works offline")
    host.close()
    page.reload()
    expect(answer(check)).to_contain_text("Roll 95 or lower")
    expect(notice(page)).to_contain_text("Ceiling")
    switch_back(page)
    expect(answer(check)).to_contain_text("Roll 90 or lower")
    expect(page.locator(".changed")).to_have_count(0)
    expect(other.locator("main")).to_contain_text("up to 90")


def test_numbers_are_marked_until_they_follow_and_no_prepared_answer_is_used(page, host):
    page.add_init_script(f"localStorage['aeious:/rules/:rules'] = JSON.stringify({PLAYED})")
    host.refused.add("start.bin")
    page.goto(host.url("aeious/check"))
    check = calculator(page, "check_calculator")
    check.get_by_role("slider", name="Level").fill("100")
    expect(notice(page).get_by_role("alert")).to_contain_text("could not be applied")
    expect(page.locator("main")).to_have_attribute("aria-busy", "true")
    expect(page.locator(".computed").first).to_have_css("text-decoration-line", "line-through")
    expect(check).to_have_attribute("data-stale", "waiting")
    host.refused.clear()
    press(check, "Retry")
    expect(answer(check)).to_contain_text("Roll 95 or lower")
    expect(page.locator(".brand")).to_have_text("Thursday table")


@pytest.fixture(scope="module")
def own_cells(tmp_path_factory):
    folder = one_page_book(
        tmp_path_factory.mktemp("cells"),
        "import ipywidgets as w\nimport pandas\nfrom aeious import check\n"
        "from aeious_widgets import edition_rules\nrules = edition_rules()",
        "# Ours\n\nUp to {eval}`rules.aeious.ceiling`.",
        "pandas.DataFrame({'ceiling': [rules.aeious.ceiling]})",
        "@w.interact(level=(0, 200))\ndef show(level=100):\n"
        "    print('<b>Target', check(level, rules=rules).target, 200 // level)",
        "go, out = w.Button(description='Go'), w.Output()\n"
        "@go.on_click\ndef _(button):\n    with out:\n        display(check(7))\ngo",
        "out",
        "from aeious_widgets.aeious import check_calculator",
        "bonus = 5\ncheck_calculator(rules=rules)",
        "print('With the bonus,', rules.aeious.ceiling + bonus)",
        "check_calculator(rules=rules)",
    )
    page = nbformat.read(path := folder / "book" / "index.ipynb", 4)
    page.cells[-3].metadata.tags = ["remove-input"]
    nbformat.write(page, path)
    built = build(folder)
    assert built.returncode == 0, built.stderr
    host = Host(rules=folder / "_build" / "site")
    yield host
    host.close()


def test_widgets_in_cells_go_live_and_a_cell_that_cannot_run_is_marked(page, own_cells):
    page.goto(own_cells.url("index"))
    shown = answer(calculator(page, "cell_widget"))
    expect(shown).to_have_text("<b>Target 90 2")
    page.get_by_role("slider", name="level", exact=True).fill("0")
    expect(shown).to_contain_text("ZeroDivisionError")
    page.get_by_role("slider", name="level", exact=True).fill("200")
    page.get_by_role("button", name="Go").click()
    expect(answer(page.locator("[data-calculator=cell_widget]").last)).to_contain_text(
        "07 or lower"
    )
    expect(page.locator(".not-followed")).to_have_count(0)

    play(page, HEROIC)
    expect(shown).to_have_text("<b>Target 95 1")
    settle(page)
    expect(page.locator("main")).to_contain_text("Up to 95.")
    expect(page.locator(".not-followed table")).to_contain_text("90")
    expect(notice(page)).to_contain_text("<b>Thursday</b>")
    expect(page.locator(".not-followed pre")).to_have_text("With the bonus, 95")  # as built
    expect(page.locator(".not-followed #check_calculator")).to_be_visible()
    after = page.locator("#check_calculator-2")
    after.get_by_role("slider", name="Level").fill("100")
    expect(answer(after)).to_contain_text("Roll 95 or lower")


def test_a_link_pasted_into_the_open_page_keeps_the_rules_set_aside(page, host):
    page.goto(host.url("reference/edition"))
    play(page, HEROIC)
    switch_back(page)
    page.keyboard.press("Escape")
    settle(page)
    page.goto(rules_link(AS_WRITTEN.changed({"aeious.ceiling": 70}), f"{host.origin}/rules/"))
    expect(calculator(page, "rules_in_force")).to_contain_text("70")
    settle(page)
    expect(notice(page)).to_contain_text("Playing with House rules")
    tool = calculator(page, "rules_in_force")
    tool.get_by_label("Rule set").select_option(label="<b>Thursday</b>")
    press(tool, "Play with these rules")
    expect(notice(page)).to_contain_text("Playing with <b>Thursday</b>")
    settle(page)
    tool.get_by_text("Edit, rename, copy or delete").click()
    press(tool, "Delete")
    expect(notice(page)).to_have_count(0)
    expect(answer(tool)).to_contain_text("In force: the rules as written")
