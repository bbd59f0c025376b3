"""From a pasted roster to a running fight, and on to another device."""

from playwright.sync_api import expect

from support.browsing import PHONE, answer, calculator, press, settle, unfold


def open_library(page, host):
    page.goto(host.url("altreal/library"))
    settle(page)
    unfold(library := calculator(page, "altreal_library"))
    return library


def test_a_roster_becomes_an_encounter_a_fight_and_a_backup(new_page, host):
    page = new_page(viewport=PHONE)
    library = open_library(page, host)
    library.get_by_label("Type or paste a roster").fill("Name,IV,Side\nMira,40,Party\nRat,12,Foes")
    press(library, "Import")
    library.get_by_role("radio", name="Encounters").check()
    library.get_by_label("A new encounter's name").fill("Cellar")
    press(library, "Add")
    library.get_by_label("How many").fill("2")
    press(library, "Add this foe")
    with page.expect_download() as backup:
        press(library, "Save a backup")

    library.get_by_role("button", name="Run this fight").click()
    tracker = calculator(page, "combat_tracker")
    expect(answer(tracker)).to_contain_text("Mira, Rat and Rat (2) join", timeout=30_000)
    press(tracker, "Add foes")
    page.reload()
    settle(page)
    expect(answer(tracker)).to_contain_text("Rat (3) and Rat (4) join")

    elsewhere = open_library(new_page(), host)
    elsewhere.get_by_label("Open a file").set_input_files(backup.value.path())
    expect(answer(elsewhere)).to_contain_text("1 hero, 1 foe, 1 encounter")
