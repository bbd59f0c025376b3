"""A player keeps a character on a phone, and the GM takes it on another."""

import re

from playwright.sync_api import expect

from support.browsing import PHONE, answer, calculator, press, settle, small_targets, watch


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
    expect(answer(theirs)).to_have_text("Ana has joined the party.")

    sheet.get_by_role("radio", name="Edit").check()
    sheet.get_by_label("Offence").fill("145")
    settle(page)
    page.reload()
    settle(page)
    expect(sheet.locator(".sheet-line").first).to_contain_text("145")

    gm.goto(sent())
    expect(theirs.get_by_role("row", name="Offence 130 145")).to_be_visible()
    press(theirs, "Use this copy")
    expect(theirs.locator(".sheet-line").first).to_contain_text("145")
    assert faults == []
