from itertools import pairwise

import pytest

from aeious import AS_WRITTEN
from aeious_widgets.aeious import quiz as aeious_quiz
from aeious_widgets.altreal import quiz as altreal_quiz
from aeious_widgets.altreal.loop import loop_calculator
from aeious_widgets.kit.inputs import DICE
from support.driving import Driver
from support.pupil import AEIOUS, ALTREAL, chart_row

QUIZZES = [
    *((aeious_quiz.aeious_quiz, {"topic": topic}, AEIOUS[topic]) for topic in aeious_quiz.TOPICS),
    *((altreal_quiz.altreal_quiz, {"topic": t}, ALTREAL[t]) for t in altreal_quiz.TOPICS),
    *((altreal_quiz.chart_drill, {"above_100": high}, chart_row) for high in (False, True)),
]


def reply(driver, answer, *, right):
    if isinstance(answer, str):
        choices = driver.session.tree.question.choices
        return driver.click(f"choice{(choices.index(answer) + (not right)) % len(choices) + 1}")
    typed = {f"answer{n}": f"{value + (not right):,}" for n, value in enumerate(answer, 1)}
    return driver.set(**typed).click("check")


@pytest.mark.parametrize(("quiz", "options", "pupil"), QUIZZES)
def test_each_question_takes_the_answer_worked_from_its_words(quiz, options, pupil):
    driver, prompts = Driver(quiz, **options), set()
    for number in range(2, 100):
        prompts.add(prompt := driver.set(question=number).answer)
        assert "Right." in reply(driver, pupil(prompt), right=True).answer
        assert "Not quite." in reply(driver, pupil(prompt), right=False).answer
        assert "<details" not in driver.html
        assert driver.session.tree.question.working[-1].text in driver.text
    assert len(prompts) > 40


@pytest.mark.parametrize("topic", ["chart", "loop"])  # one is chosen, and one typed
@pytest.mark.parametrize(("right", "said"), [(True, "2 in a row"), (False, "The answer is")])
def test_a_link_keeps_the_verdict(topic, right, said):
    driver, reloaded = (Driver(altreal_quiz.altreal_quiz, topic) for _ in range(2))
    reply(driver, ALTREAL[topic](driver.answer), right=True)
    solution = ALTREAL[topic](driver.set(question=7).answer)
    assert said in reply(driver, solution, right=right).answer
    assert reloaded.session.follow_link(driver.session.link())
    assert reloaded.html == driver.html
    # A question counts once, however often it is answered.
    assert (
        reply(reloaded, solution, right=True).answer == reply(driver, solution, right=True).answer
    )
    assert "reply" not in reloaded.click("next").session.link()


def test_a_verdict_goes_when_the_answer_is_retyped():
    driver = Driver(altreal_quiz.altreal_quiz, "loop")
    assert "Type your answer first" in driver.click("check").answer
    assert "Not quite" in driver.set(answer1=99).click("check").answer
    assert driver.set(answer1=9).answer.endswith("in an instant?")


def test_the_next_question_is_always_another():
    DICE.seed(1)
    driver = Driver(altreal_quiz.altreal_quiz, "loop")
    prompts = [driver.click("next").answer for _ in range(500)]
    assert [one for one, following in pairwise(prompts) if one == following] == []


def test_a_topic_with_one_question_asks_it_again():
    rows = dict.fromkeys(
        (f"altreal.chart.{n}" for n in ("second_from", "third_from", "top_sc")), 100
    )
    driver = Driver(altreal_quiz.chart_drill, above_100=True, rules=AS_WRITTEN.changed(rows))
    assert "SC is 100." in driver.click("next").answer


def test_the_drill_agrees_with_a_printed_row_and_takes_00_for_100():
    driver = Driver(altreal_quiz.chart_drill, above_100=True)
    next(n for n in range(1, 999) if "SC is 200." in driver.set(question=n).answer)
    driver.set(answer1=40, answer2=80, answer3=98, answer4=99)
    assert "Fill in every box" in driver.click("check").answer
    assert "Right." in driver.set(answer5="00").click("check").answer


@pytest.mark.parametrize(
    "typed", ["Bor 38\nBandit 2 27", "Bor: 38, Bandit 2: 27", "\r\nBor,38\r\n\r\nBandit 2\t27;"]
)
def test_ivs_are_read_however_they_are_typed(typed):
    text = Driver(loop_calculator).set(others=typed).text
    assert "38 Bor" in text
    assert "27 You Bandit 2" in text


def test_a_line_with_no_iv_is_named():
    assert "end of 'Bor'" in Driver(loop_calculator).set(others="Ana 20\nBor").answer
