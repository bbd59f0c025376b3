"""Whole fights on the built site, and the storage under them."""

import re

import pytest
from playwright.sync_api import expect

from aeious.fights import Fight, combat
from support.browsing import PHONE, answer, calculator, follow, press, settle, unfold
from support.fights import NAMES
from support.host import Host

TRACKERS = {"aeious": "period_tracker", "altreal": "combat_tracker"}


def open_tracker(page, host, game, site="rules"):
    page.goto(host.url(f"{game}/tracker", site=site))
    settle(page)
    return calculator(page, TRACKERS[game])


@pytest.fixture
def new_fight(visit):
    """Opens a tracker in the shared tab, with nobody in it."""

    def open_empty(game):
        settle(page := visit(f"{game}/tracker"))
        tracker = calculator(page, TRACKERS[game])
        if tracker.locator(".combatant").count():
            press(tracker, "New fight")
        return tracker

    return open_empty


def add(tracker, roster):
    unfold(tracker)
    tracker.get_by_label("Type or paste a roster").fill(roster)
    press(tracker, "Add to the fight")
    unfold(tracker)


def attack(tracker, *rolls):
    """Each roll is typed wherever the focus is. The tracker makes any that are left."""
    unfold(tracker)
    tracker.get_by_role("radio", name="Everyone").check()
    press(tracker, "Attack")
    for roll in rolls:
        tracker.page.keyboard.type(f"{roll}\n")
        settle(tracker.page)
    while tracker.locator(".roll-box").count():
        press(tracker, "Roll for me")
    tracker.get_by_role("radio", name="Nobody").check()
    settle(tracker.page)


def row_of(tracker, name):
    return tracker.locator(".combatant", has=tracker.page.get_by_text(name, exact=True))


def reload(tracker):
    tracker.page.reload()
    settle(tracker.page)
    unfold(tracker)


def test_a_whole_aeious_fight_with_a_reload_in_the_middle(new_page, host):
    tracker = open_tracker(new_page(viewport=PHONE), host, "aeious")
    header = "Name\tA#\tOffence\tDefence\tDodge\tSide"
    add(tracker, f"{header}\nAna\t3\t120\t40\t70\tUs\nBor\t2\t80\t50\t60\tThem")
    attack(tracker, 70, 60)
    expect(answer(tracker)).to_contain_text("Ana attacks Bor: it is dodged")
    press(tracker, "Take this action")
    expect(answer(tracker)).to_contain_text("On offence, Reflex actions come before")
    press(tracker, "Act as Bor")
    attack(tracker, 41)
    expect(answer(tracker)).to_contain_text("Cannot defend: Bor")
    reload(tracker)
    expect(answer(tracker)).to_contain_text("Period 1: Bor")
    press(tracker, "Act as Ana")
    attack(tracker, 12)
    expect(answer(tracker)).to_contain_text("Ana attacks Bor: it lands")
    press(tracker, "Attack")
    expect(answer(tracker)).to_contain_text("no slots left")
    press(tracker, "Next period")
    expect(answer(tracker)).to_contain_text(re.compile("Period 2.*5 slots left"))
    press(tracker, "New fight")
    reload(tracker)
    for _ in range(7):
        press(tracker, "Undo")
    press(tracker, "Redo")
    expect(tracker.locator(".log li").first).to_contain_text("Dodge: 60 against a target of 60")


def test_a_whole_altreal_fight_with_a_reload_in_the_middle(page, host):
    tracker = open_tracker(page, host, "altreal")
    add(tracker, "Name;IV;SC;Weapon;PH;Side\nAna;27;50;20;50;Us\nBor;17;50;10;45;Them")
    expect(answer(tracker)).to_contain_text("Instant 1, IV 27: Ana")
    attack(tracker, "05")
    tracker.get_by_label("Bleeding", exact=True).fill("10")
    press(tracker, "Apply the effects")
    expect(answer(tracker)).to_contain_text("Next: Bor on IV 17 (a tie)")
    press(tracker, "Next turn")
    attack(tracker, 25)
    expect(row_of(tracker, "Bor")).to_contain_text(re.compile("bleeding 10.*PH 15/45"))
    reload(tracker)
    expect(answer(tracker)).to_contain_text("Instant 2, IV 27: Ana")
    press(tracker, "End the fight")
    for _ in range(20):
        if "Combat time is over" not in answer(tracker).inner_text():
            press(tracker, "Next turn")
    expect(row_of(tracker, "Bor")).to_contain_text("dead")
    with page.expect_download() as download:
        press(tracker, "Save to a file")
    saved = Fight(combat.GAME)
    saved.open(download.value.path().read_bytes())
    assert [one.condition for one in saved.scene.combatants] == ["standing", "dead"]
    press(tracker, "New fight")
    tracker.locator("[data-key=open]").set_input_files(download.value.path())
    expect(answer(tracker)).to_contain_text("Combat time is over")


@pytest.mark.parametrize("game", ["aeious", "altreal"])
def test_a_tablet_shows_the_whole_fight_and_a_phone_keeps_the_actions_in_view(new_fight, game):
    page = (tracker := new_fight(game)).page
    page.set_viewport_size({"width": 1024, "height": 768})
    press(tracker, "Load example")
    page.evaluate("scrollTo(0, 0)")
    strike, rows = tracker.locator("[data-key=attack-go]"), tracker.locator(".combatant")
    places = strike.bounding_box(), rows.last.bounding_box()
    for key in "9a6":
        page.keyboard.press(key)
        settle(page)
    expect(answer(tracker)).to_contain_text("Ana attacks")
    assert (strike.bounding_box(), rows.last.bounding_box()) == places
    expect(rows).to_have_count(10)
    for part in (answer(tracker), rows.last, strike, tracker.locator(".result")):
        expect(part).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size(PHONE)
    page.evaluate("scrollTo(0, 200)")
    for part in (answer(tracker), strike, tracker.locator("[data-key=care-hurt]")):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_names_stay_text_and_a_bad_file_changes_nothing(new_fight, tmp_path):
    tracker = new_fight("altreal")
    unfold(tracker)
    roster = "\ufeffAmbush\r\nIV;Name\r\n" + "".join(
        f"30;{name}\r\n" for name in ["Bandit", *NAMES]
    )
    upload = {"name": "foes.csv", "mimeType": "text/csv", "buffer": roster.encode()}
    tracker.get_by_label("Open a file").set_input_files(upload)
    for name in ("Bandit (2)", *NAMES[1:]):
        expect(row_of(tracker, name)).to_be_visible()
    assert tracker.locator("img").count() == 0
    newer = b'{"format": 99, "game": "altreal", "log": []}'
    for content, cause in ((newer, "newer"), (newer + b" " * 20_000_000, "20 MB")):
        (file := tmp_path / f"{cause}.json").write_bytes(content)  # a buffer would take seconds
        tracker.locator("[data-key=open]").set_input_files(file)
        expect(answer(tracker)).to_contain_text(re.compile(f"IV 30: Bandit.*{cause}"))


def test_the_enter_that_confirms_a_composition_submits_nothing(new_fight):
    tracker = new_fight("aeious")
    press(tracker, "Load example")
    unfold(tracker)
    box, attacks = (
        tracker.get_by_label("Attacker's Luck"),
        tracker.locator(".log li", has_text="attacks"),
    )
    before = attacks.count()
    for marks in ({"isComposing": True}, {"keyCode": 229}):
        box.dispatch_event("keydown", {"key": "Enter", **marks})
    settle(tracker.page)
    expect(attacks).to_have_count(before)
    box.press("Enter")
    expect(attacks).to_have_count(before + 1)


def test_a_run_of_rolls_outlasts_a_bad_one_a_reload_and_an_enter_too_many(new_page, host):
    page = new_page(viewport=PHONE)
    tracker = open_tracker(page, host, "aeious")
    add(tracker, "Name,A#,Offence,Dodge,Side\nAna,3,80,70,Us\nBor,2,80,60,Them")
    tracker.get_by_role("radio", name="Everyone").check()
    press(tracker, "Attack")
    expect(tracker.get_by_label("Ana's attack roll (d100)")).to_be_focused()
    page.keyboard.type("155\n")
    expect(tracker.locator(".roll-box")).to_contain_text("not '155'")
    page.keyboard.type("12")
    tracker.get_by_role("button", name="Go on").dblclick()
    expect(tracker.get_by_label("Bor's dodge roll (d100)")).to_be_focused()
    reload(tracker)
    expect(tracker).to_contain_text("So far: Ana's attack roll 12")
    page.keyboard.type("99\n\n")
    expect(answer(tracker)).to_contain_text("Ana attacks Bor: it lands")
    page.keyboard.press("Enter")
    settle(page)
    expect(tracker.locator(".roll-box")).to_have_count(0)
    expect(tracker.locator(".log li", has_text="attacks")).to_have_count(1)


def test_two_editions_on_one_host_keep_their_own_fights(page, site):
    host = Host(rules=site, other=site)
    press(open_tracker(page, host, "aeious"), "Load example")
    expect(answer(open_tracker(page, host, "aeious", "other"))).to_contain_text("Nobody is here")
    expect(answer(open_tracker(page, host, "aeious"))).to_contain_text("31 slots")
    host.close()


def test_a_double_tap_is_one_action_and_a_tap_while_the_fight_loads_is_none(page, host):
    tracker = open_tracker(page, host, "aeious")
    press(tracker, "Load example")
    tracker.get_by_role("button", name="Next period").dblclick()
    settle(page)
    expect(answer(tracker)).to_contain_text("Period 2")
    host.held.add("start.bin")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    tracker.get_by_role("button", name="Load example").click()
    host.released.set()
    settle(page)
    expect(tracker).to_contain_text("was not applied")
    expect(answer(tracker)).to_contain_text("Period 2")
    page.keyboard.press(tracker.locator("[data-key=next]").get_attribute("aria-keyshortcuts"))
    expect(answer(tracker)).to_contain_text("Period 3")


def test_a_tab_that_is_behind_saves_the_present_fight(page, host):
    behind = open_tracker(page, host, "altreal")
    press(behind, "Load example")
    press(open_tracker(page.context.new_page(), host, "altreal"), "Next turn")
    behind.page.bring_to_front()
    expect(answer(behind)).to_contain_text("Ana takes a turn")
    unfold(behind)
    with page.expect_download() as download:
        behind.get_by_role("button", name="Save to a file").click()
    saved = Fight(combat.GAME)
    saved.open(download.value.path().read_bytes())
    assert combat.acting(saved.scene).name == "Bor"


WAKE_LOCK = """window.locks = [];
Object.defineProperty(navigator, "wakeLock", { value: { request: async () => {
    const lock = { released: false, release: async () => { lock.released = true; } };
    return locks.push(lock) && lock;
} } });"""


def test_on_a_tablet_nothing_hides_the_result_and_the_screen_stays_on(new_page, host):
    page = new_page(viewport={"width": 1024, "height": 768})
    page.add_init_script(WAKE_LOCK)
    tracker = open_tracker(page, host, "altreal")
    press(tracker, "Load example")
    page.wait_for_function("locks.length === 1 && !locks[0].released")
    unfold(tracker)
    tracker.get_by_role("radio", name="Everyone").check()
    tracker.get_by_label("The target uses free actions").uncheck()
    tracker.get_by_role("button", name="Attack with these").scroll_into_view_if_needed()
    assert page.evaluate("scrollY") > 200
    for part in (answer(tracker), tracker.locator(".result")):
        expect(part).to_be_in_viewport(ratio=0.99)
    press(tracker, "Attack with these")
    expect(tracker.get_by_label("attack roll")).to_be_in_viewport(ratio=0.99)
    page.keyboard.type("01\n")
    settle(page)
    page.evaluate("scrollTo(0, 0)")
    result, prompt = (tracker.locator(part).bounding_box() for part in (".result", ".critical"))
    assert prompt["y"] >= result["y"] + result["height"]

    press(tracker, "Rules")
    tracker.locator(".found-rules > section").focus()
    page.keyboard.press("n")
    settle(page)
    expect(tracker.locator(".log li")).to_have_count(2)
    page.keyboard.press("Escape")
    press(tracker, "New fight")
    page.wait_for_function("locks.length === 1 && locks[0].released")


def test_a_long_menu_keeps_its_options_though_they_are_sent_once(page, host):
    page.goto(host.url("altreal/library"))
    settle(page)
    unfold(library := calculator(page, "altreal_library"))
    foes = (f"Orc {number},22,Foes" for number in range(120))
    library.get_by_label("Type or paste a roster").fill("\n".join(["Name,IV,Side", *foes]))
    press(library, "Import")
    follow(page, host.url("altreal/tracker"))
    settle(page)
    tracker = calculator(page, "combat_tracker")
    menu = tracker.get_by_label("A foe or an encounter")
    options = menu.locator("option").all_text_contents()
    for name in ("Orc 77", "Orc 5"):
        menu.select_option(label=name)
        press(tracker, "Add foes")
        expect(row_of(tracker, name)).to_be_visible()
    press(tracker, "Next turn")  # which moves the menu into a fold
    assert menu.locator("option").all_text_contents() == options
    expect(menu.locator("option:checked")).to_have_text("Orc 5")
