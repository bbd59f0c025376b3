"""A GM sizes an encounter, shares it and runs it."""

from playwright.sync_api import expect

from support.browsing import PHONE, answer, calculator, follow, press, settle, unfold


def test_from_the_forecast_to_the_tracker_and_back_by_undo(new_page, host):
    page = new_page(viewport=PHONE)
    page.goto(host.url("aeious/tracker"))
    settle(page)
    tracker = calculator(page, "period_tracker")
    unfold(tracker)
    tracker.get_by_label("Type or paste a roster").fill("Oldtimer, 30")
    press(tracker, "Add to the fight")

    follow(page, host.url("aeious/forecast"))
    settle(page)
    forecast = calculator(page, "aeious_forecast")
    forecast.get_by_label("Foe or encounter").select_option(label="Ogre (sample)")
    forecast.get_by_label("Number of foes, exact").fill("3")
    expect(forecast.get_by_text("4 heroes against Ogre × 3.", exact=True)).to_be_visible()
    expect(answer(forecast)).to_contain_text("from 2,000 simulated fights")
    page.wait_for_url("**/*number=3*")

    other = new_page()
    other.goto(page.url)
    settle(other)
    said = answer(forecast).text_content()
    expect(answer(calculator(other, "aeious_forecast"))).to_have_text(said)

    forecast.get_by_role("button", name="Run this fight").click()
    expect(tracker).to_contain_text("Ogre (3)")
    settle(page)
    expect(tracker.locator(".combatant", has_text="Oldtimer")).to_have_count(0)
    press(tracker, "Undo")
    expect(tracker).to_contain_text("Oldtimer")
    expect(tracker.locator(".combatant", has_text="Ogre")).to_have_count(0)
