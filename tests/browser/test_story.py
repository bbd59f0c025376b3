"""A newcomer walks through an example of play, changes it, and takes it to the tracker."""

from playwright.sync_api import expect

from support.browsing import PHONE, answer, calculator, follow, press, settle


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
    expect(steps.nth(1).get_by_role("heading")).to_be_in_viewport()
    steps.nth(1).get_by_text("Dice and working").click()
    steps.nth(1).get_by_label("Attack roll").fill("01")
    expect(steps.nth(1)).to_contain_text("That is 12 points of damage")
    page.wait_for_url("**/*step2-attack=01*")
    story.get_by_label("All at once").check()
    expect(answer(story)).to_contain_text("Ogre: 70 of 110 PH")

    story.get_by_role("button", name="Open this fight in the tracker").click()
    tracker = calculator(page, "combat_tracker")
    expect(tracker.locator(".combatant", has_text="Ogre")).to_contain_text("70")
    expect(answer(tracker)).to_contain_text("Instant 2")


def test_a_story_can_be_read_on_from_a_link_before_python_is_up(new_page, host):
    page = new_page(viewport=PHONE)
    page.context.route("**/worker.js*", lambda _: None)  # it never comes
    link = "v=1&aeious_story.pace=steps&aeious_story.step=5"
    page.goto(host.url("aeious/play", link))
    story = calculator(page, "aeious_story")
    steps = story.locator(".beat:visible")
    expect(steps).to_have_count(5)
    expect(steps.last.get_by_role("heading")).to_be_in_viewport()
    story.get_by_role("button", name="Next step").click()
    expect(steps).to_have_count(6)
    page.wait_for_url("**/*.step=6")
    expect(story).not_to_have_attribute("data-stale", "waiting")

    # No answer is prepared for this, so the whole story is there to read meanwhile.
    story.get_by_label("Save it").check()
    expect(story).to_have_attribute("data-stale", "waiting")
    expect(steps).to_have_count(8)
    expect(story.locator(".told").first).to_have_css("opacity", "1")
    expect(story).to_have_attribute("data-state", "loading")


def test_steps_folds_and_verdicts_outlast_back_and_reload(new_page, host):
    page = new_page(viewport=PHONE)
    page.goto(host.url("aeious/check"))
    quiz, story = calculator(page, "aeious_quiz"), calculator(page, "aeious_story")
    reason, opened = page.locator("details.stated").last, page.locator("main details[open]")
    reason.locator("summary").click()
    press(quiz, "Next question")
    quiz.get_by_text("Show the answer").click()  # Python alone can draw this question's fold
    quiz.get_by_label("Your answer").fill(quiz.locator("details strong").inner_text())
    press(quiz, "Check")

    follow(page, host.url("aeious/play"))
    story.get_by_label("A step at a time").check()
    press(story, "Next step")
    story.get_by_text("Dice and working").nth(1).click()
    page.reload()
    settle(page)
    expect(story.locator(".beat:visible")).to_have_count(2)
    expect(opened).to_have_count(1)
    expect(story.locator(".beat").nth(1).get_by_label("Attack roll")).to_be_visible()

    for come_back in (page.go_back, page.reload):
        come_back()
        expect(answer(quiz)).to_contain_text("Right.")
        expect(quiz.locator("details strong")).to_be_visible()
        expect(reason).to_have_attribute("open", "")
        expect(opened).to_have_count(2)
