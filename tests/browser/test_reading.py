"""The book around the calculators: links, examples, glossary and paper."""

import re

import pytest
from playwright.sync_api import expect

from support.browsing import PHONE, answer, calculator, follow, press, settle
from support.editions import SAMPLES


def test_a_reload_keeps_the_inputs_and_reset_clears_them(visit):
    page = visit("aeious/check")
    check = calculator(page, "check_calculator")
    check.get_by_label("Level, exact").fill("2500")
    check.get_by_role("radio", name="IA").check()
    settle(page)
    page.reload()
    expect(answer(check)).to_contain_text("Roll 92 or lower")
    press(check, "Reset")
    expect(answer(check)).to_contain_text("Roll 20 or lower")
    assert "?" not in page.url


def test_a_copied_link_reproduces_the_calculator(visit):
    page = visit("altreal/loop")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    loop = calculator(page, "loop_calculator")
    loop.get_by_label("Everyone else").fill("<b>Zoë</b> & co 59")
    settle(page)
    press(loop, "Copy link")
    address = page.evaluate("navigator.clipboard.readText()")
    visit("reference/sources")
    follow(page, address)
    expect(loop.get_by_role("row").nth(1)).to_have_text("59<b>Zoë</b> & co")


@pytest.mark.parametrize("line", (SAMPLES / "links-1.txt").read_text().splitlines())
def test_links_of_format_1_still_open(visit, line):
    address, expected = line.split(" ", 1)
    page = visit(*address.split(".html?"))
    settle(page)
    name = re.search(r"&([\w-]+)\.", address)[1]
    expect(answer(page.locator(f"#{name}"))).to_contain_text(expected)


@pytest.mark.parametrize(
    "query",
    [
        "v=1&check_calculator.level=lots&check_calculator.kind=ia",
        "v=1&check_calculator.level=-4",
        "v=1&check_calculator.colour=red",
        "v=2&check_calculator.level=50",
    ],
)
def test_a_damaged_link_gives_the_defaults_and_a_notice(visit, query):
    check = calculator(visit("aeious/check", query), "check_calculator")
    expect(check.get_by_role("alert")).to_contain_text("damaged")
    settle(check.page)
    expect(answer(check)).to_contain_text("Roll 20 or lower")


def test_a_changed_example_loses_its_badge_until_reset(visit):
    page = visit("aeious/check")
    example = page.locator("[data-calculator=worked_example]", has_text="and you roll")
    badge, reset = example.get_by_text("as written"), example.get_by_role("button", name="Reset")
    height = example.bounding_box()["height"]
    example.get_by_label("Your roll").fill("00")
    expect(answer(example)).to_contain_text("00 fails")
    expect(badge).to_be_hidden()
    assert example.bounding_box()["height"] == height
    reset.click()
    expect(example.get_by_label("Your roll")).to_have_value("21")
    expect(badge).to_be_visible()
    expect(reset).to_be_hidden()


def test_an_examples_number_is_dragged_and_typed_in_place_and_survives_back(visit):
    page = visit("aeious/check")
    example = page.locator("[data-calculator=worked_example]", has_text="A wet wall")
    level = example.get_by_label("Level")
    level.hover()
    settle(page)
    top, box = page.evaluate("scrollY"), level.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] + 40, box["y"] + box["height"] / 2, steps=4)
    page.mouse.up()
    settle(page)
    dragged = int(level.input_value())
    assert dragged > 60
    expect(answer(example)).to_contain_text(f"Roll {dragged - 5} or lower")
    level.fill("33")
    expect(answer(example)).to_contain_text("Roll 28 or lower")
    assert page.evaluate("scrollY") == top
    follow(page, page.url.split("check.html")[0] + "expertise.html")
    expect(page.locator("h1")).to_contain_text("High-level expertise")
    page.go_back()
    expect(answer(example)).to_contain_text("Roll 28 or lower")
    expect(level).to_be_in_viewport()


def test_on_a_phone_the_answer_and_an_error_stay_in_view_of_the_dice(visit):
    page = visit("aeious/combat")
    page.set_viewport_size(PHONE)
    attack = calculator(page, "attack_calculator")
    attack.get_by_text("Roll the dice").click()
    attack.get_by_label("Attack roll", exact=True).fill("12")
    dodge = attack.get_by_label("Dodge roll", exact=True)
    for typed, said in (("88", "It lands"), ("188", "not '188'")):
        dodge.fill(typed)
        expect(answer(attack).get_by_text(said)).to_be_in_viewport(ratio=1)
        dodge.click(trial=True)  # nothing covers it


def test_the_drill_is_played_from_the_keyboard(visit):
    drill = calculator(visit("altreal/chart"), "chart_drill")
    settle(drill.page)
    drill.get_by_role("textbox").first.focus()
    for key in [*["9", "Tab"] * 4, "9", "Enter"]:
        drill.page.keyboard.press(key)
    expect(answer(drill)).to_contain_text("Not quite")
    expect(drill.get_by_text("Count up by")).to_be_visible()


def test_a_term_shows_its_meaning_on_hover_and_on_focus(visit):
    page = visit("altreal/action")
    page.locator("a.term", has_text="OST").first.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("(our reading)")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()
    page.locator("a.term", has_text="DB").first.focus()
    expect(page.get_by_role("tooltip")).to_contain_text("Damage Bonus")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("glossary.html#term-DB"))


def test_a_tap_on_a_term_shows_its_meaning_and_stays_on_the_page(new_page, host):
    page = new_page(viewport=PHONE, has_touch=True)
    page.goto(host.url("aeious/periods"))
    page.locator("a.term", has_text="e#").tap()
    expect(page.get_by_role("tooltip")).to_contain_text("gadget")
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    assert page.url == host.url("aeious/periods")


@pytest.mark.parametrize("game", ["aeious", "altreal"])
@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("landscape", [False, True])
def test_a_gm_screen_prints_on_one_sheet(visit, game, paper, landscape):
    pdf = visit(f"{game}/screen").pdf(format=paper, landscape=landscape)
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1


def test_a_chapter_teaches_with_javascript_off(new_page, host):
    page = new_page(java_script_enabled=False)
    page.goto(host.url("aeious/expertise"))
    expect(answer(calculator(page, "expertise_calculator"))).to_contain_text("Roll 91 or lower")
    expect(page.locator(".worked", has_text="Years later")).to_contain_text("Roll 94 or lower")
    page.get_by_text("Show the answer").click()
    expect(calculator(page, "aeious_quiz").get_by_text("Expertise:")).to_be_visible()
