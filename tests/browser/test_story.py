"""A newcomer walks through an example of play, changes it, and takes it to the tracker."""

from playwright.sync_api import expect

from support.browsing import PHONE, answer, calculator, press, settle


def test_from_the_story_to_the_tracker(new_page, host):
    page = new_page(viewport=PHONE)
    page.goto(host.url("altreal/play"))
    settle(page)
    story = calculator(page, "altreal_story")
    steps = story.locator(".beat:visible")
    story.get_by_label("A step at a time").check()
    expect(steps).to_have_count(1)
    page.emulate_media(media="print")
    expect(steps).to_have_count(8)
    page.emulate_media(media="screen")

    press(story, "Next step")
    steps.nth(1).get_by_label("Attack roll").fill("01")
    expect(steps.nth(1)).to_contain_text("A critical! The arrow does 12 points of damage")
    page.wait_for_url("**/*step2-attack=01*")
    story.get_by_label("All at once").check()
    expect(answer(story)).to_contain_text("Ogre: 70 of 110 PH")

    story.get_by_role("button", name="Open this fight in the tracker").click()
    tracker = calculator(page, "combat_tracker")
    expect(tracker.locator(".combatant", has_text="Ogre")).to_contain_text("70")
    expect(answer(tracker)).to_contain_text("Instant 2")
