"""The two core calculators against the rules package itself."""

import pytest
from playwright.sync_api import expect

import aeious
from aeious import altreal
from aeious.core.dice import read_roll, show_rolls
from support.browsing import answer, calculator, press, settle


@pytest.fixture
def check(visit):
    page = visit("aeious/check")
    settle(page)
    return calculator(page, "check_calculator")


def test_dragging_the_slider_answers_for_where_it_lands(check):
    check.get_by_role("radio", name="Omega").check()
    slider = check.get_by_role("slider", name="Level")
    box, mouse = slider.bounding_box(), check.page.mouse
    mouse.move(box["x"] + 30, box["y"] + 22)
    mouse.down()
    mouse.move(box["x"] + box["width"] * 0.9, box["y"] + 22, steps=40)
    mouse.up()
    settle(check.page)
    level = int(check.get_by_label("Level, exact").input_value())
    assert level > 5000
    assert slider.get_attribute("aria-valuetext") == str(level)
    expect(answer(check)).to_contain_text(f"Roll {aeious.check(level, 'omega').target} or lower")


def test_typing_is_not_overwritten_by_replies(check):
    box = check.get_by_label("Level, exact")
    box.clear()
    expect(check).to_have_attribute("data-stale", "blank")
    box.press_sequentially("8590", delay=5)
    settle(check.page)
    expect(box).to_have_value("8590")
    expect(answer(check)).to_contain_text("Roll 99 or lower")


@pytest.mark.parametrize(
    ("typed", "message"),
    [("−5", "0 or more, not -5"), ("1,5", "whole number, not '1,5'"), ("2.000", "ambiguous")],
)
def test_bad_input_replaces_the_answer_until_it_is_mended(check, typed, message):
    check.get_by_label("Level, exact").clear()
    check.get_by_label("Level, exact").press_sequentially(typed)
    expect(answer(check)).to_contain_text(message)
    expect(check.get_by_role("img")).to_have_count(0)
    check.get_by_label("Level, exact").fill("33")
    expect(answer(check)).to_contain_text("Roll 33 or lower")


def test_a_number_keeps_its_spelling_ignores_the_wheel_and_steps_by_arrow_keys(check):
    box = check.get_by_label("Level, exact")
    box.clear()
    for key in "1,500":
        box.press(key)
        settle(check.page)
    box.hover()
    check.page.mouse.wheel(0, 40)
    expect(box).to_have_value("1,500")
    expect(answer(check)).to_contain_text("Roll 91 or lower")
    box.press("ArrowUp")
    expect(box).to_have_value("1501")


def test_two_visible_dice_make_the_roll(visit):
    chart = calculator(visit("altreal/chart"), "chart_calculator")
    chart.get_by_role("slider", name="SC").fill("200")
    press(chart, "Roll the dice")
    typed = chart.get_by_label("Your roll").input_value()
    row = altreal.success_chart(200)
    expect(
        chart.get_by_role("img", name=f"Tens die {typed[0]}0, units die {typed[1]}")
    ).to_be_visible()
    expect(answer(chart)).to_contain_text(f"{typed} is grade {row.grade(read_roll(typed))}")
    for rolls in row.bands.values():
        expect(chart.get_by_role("cell", name=show_rolls(rolls), exact=True)).to_be_visible()
