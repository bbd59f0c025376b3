"""A player keeps a character on a phone, and the GM takes it on another."""

import re
from itertools import count
from time import time

from playwright.sync_api import expect

from aeious.settings.house_rules import read_rules
from support.browsing import (
    PHONE,
    answer,
    calculator,
    follow,
    play,
    press,
    settle,
    small_targets,
    watch,
)


def test_a_character_is_played_edited_printed_and_sent(new_page, host):
    page = new_page(viewport=PHONE)
    faults = watch(page, host)
    page.goto(host.url("aeious/sheet"))
    settle(page)
    sheet = calculator(page, "aeious_sheet")
    press(sheet, "Make my own copy")

    line = sheet.locator(".sheet-line", has_text="Sun lance")
    sheet.get_by_label("Own roll").fill("07")
    settle(page)
    line.evaluate("line => line.scrollIntoView({ block: 'center', behavior: 'instant' })")
    place = line.bounding_box()
    line.click(position={"x": place["width"] - 30, "y": 20})
    expect(line).to_contain_text("07 Success")
    expect(answer(sheet)).to_contain_text("Chions 9,000 → 3,000")
    expect(sheet.get_by_role("button", name="Undo")).to_be_in_viewport()
    assert line.bounding_box() == place
    assert small_targets(page) == []
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1

    def sent():
        sheet.get_by_role("radio", name="Send").check()
        settle(page)
        return sheet.locator("[data-copy]").get_attribute("data-copy")

    gm = new_page(viewport=PHONE)
    gm.goto(sent())
    theirs = calculator(gm, "aeious_sheet")
    expect(answer(theirs)).to_contain_text("Ana has joined your AEIOUS party.")

    sheet.get_by_role("radio", name="Edit").check()
    sheet.get_by_label("Offence").fill("145")
    sheet.get_by_label("Offence").press("Enter")
    settle(page)
    page.reload()
    settle(page)
    expect(sheet.locator(".sheet-line").first).to_contain_text("145")

    gm.goto(sent())
    expect(theirs.locator(".sheet-line").first).to_contain_text("145")
    assert faults == []


def test_typing_is_kept_when_it_is_let_go_and_survives_until_then(page, host):
    def editing(tab):
        tab.goto(host.url("aeious/sheet"))
        settle(tab)
        calculator(tab, "aeious_sheet").get_by_role("radio", name="Edit").check()
        settle(tab)
        return calculator(tab, "aeious_sheet")

    sheet = editing(page)
    press(sheet, "Make my own copy")
    other = editing(page.context.new_page())

    slots = sheet.get_by_label("A#")
    slots.clear()
    slots.press_sequentially("2500")
    slots.press("Enter")
    expect(slots).to_have_accessible_description(re.compile("1,000"))
    expect(other.get_by_label("A#")).to_have_value("5")

    sheet.get_by_label("Offence").fill("14")
    other.get_by_label("Dodge").fill("70")
    other.get_by_label("Dodge").press("Enter")
    expect(sheet.get_by_label("Dodge")).to_have_value("70")
    play(page, read_rules(b"format = 2\n[aeious]\nceiling = 80\n", "house-rules.toml"))
    settle(page)
    expect(slots).to_have_value("2500")
    expect(other.get_by_label("Offence")).to_have_value("130")
    page.keyboard.type("5")
    follow(page, host.url("altreal/sheet"))
    expect(other.get_by_label("Offence")).to_have_value("145")


def test_a_newcomer_makes_one_hero_and_looks_a_rule_up(new_page, host):
    page = new_page(viewport=PHONE)
    faults = watch(page, host)
    page.goto(host.url("altreal/sheet"))
    calculator(page, "altreal_sheet").get_by_role("link", name="first character").click()
    guide = calculator(page, "altreal_first_character")
    guide.get_by_role("radio", name="Scout").check()
    guide.get_by_label("Name", exact=True).fill("Mira")
    guide.get_by_role("radio", name="Grit").check()
    settle(page)
    page.reload()
    settle(page)
    expect(answer(guide)).to_contain_text("Mira the Scout")
    expect(guide.get_by_role("radio", name="Grit")).to_be_checked()
    assert small_targets(page) == []

    press(guide, "Keep this character and open the sheet")
    expect(guide.get_by_text("Roll this first.")).to_be_in_viewport()
    press(guide, "Roll the die")
    guide.get_by_role("button", name="Keep this character").dblclick()
    sheet = calculator(page, "altreal_sheet")
    expect(answer(sheet)).to_contain_text("Mira.")
    page.go_back()
    guide.get_by_role("button", name="Open Mira's sheet").click()
    expect(sheet.get_by_role("option", name="Mira")).to_have_count(1)

    sheet.get_by_role("radio", name="Edit").check()
    dice = sheet.get_by_label("Weapon dice")
    dice.fill("2d")
    with page.context.expect_page() as opened:
        sheet.get_by_role("link", name="See the rule for Weapon dice").click()
    expect(opened.value.locator(":target")).to_contain_text("Conditions and tables")
    settle(page)
    expect(dice).to_have_value("2d")
    assert faults == []


def test_a_double_tap_acts_once_and_lands_on_nothing_else(new_page, host):
    page = new_page(viewport=PHONE, has_touch=True)
    page.goto(host.url("altreal/sheet"))
    settle(page)
    sheet = calculator(page, "altreal_sheet")
    fingers = page.context.new_cdp_session(page)

    def double_tap(name):
        """Python answers between the halves. They carry their own times, so load cannot matter."""
        button = sheet.get_by_role("button", name=name, exact=True).first
        button.evaluate("one => one.scrollIntoView({ block: 'center', behavior: 'instant' })")
        box = button.bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        start = next(moments)
        for moment in (start, start + 0.2):
            for kind, points in (("touchStart", [point]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": moment}
                fingers.send("Input.dispatchTouchEvent", touch)
            page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
            settle(page)

    moments = count(time())
    double_tap("Make my own copy")  # it goes, and Undo moves up to where it was
    expect(answer(sheet)).to_contain_text("Added Ana to the party.")
    double_tap("− PH")
    expect(answer(sheet)).to_contain_text("PH 49 → 48.")
    double_tap("New")
    expect(sheet.get_by_role("option", name="New character")).to_have_count(1)
    for _ in range(3):
        double_tap("Add a skill")
    expect(sheet.locator(".entry")).to_have_count(3)
    expect(sheet.locator("input:focus")).to_have_count(0)
    double_tap("Remove")
    expect(sheet.locator(".entry")).to_have_count(2)
