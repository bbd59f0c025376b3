import pytest

from aeious_widgets.aeious import quiz as aeious_quiz
from aeious_widgets.altreal import quiz as altreal_quiz
from aeious_widgets.altreal.loop import loop_calculator
from support.driving import Driver

QUIZZES = [
    *((aeious_quiz.aeious_quiz, {"topic": topic}) for topic in aeious_quiz.TOPICS),
    *((altreal_quiz.altreal_quiz, {"topic": topic}) for topic in altreal_quiz.TOPICS),
    *((altreal_quiz.chart_drill, {"above_100": high}) for high in (False, True)),
]


def reply(driver, *, right):
    question = driver.session.tree.question
    if question.choices:
        place = (question.choices.index(question.answer) + (not right)) % len(question.choices)
        return driver.click(f"choice{place + 1}")
    typed = {f"answer{n}": f"{value + (not right):,}" for n, value in enumerate(question.answer, 1)}
    return driver.set(**typed).click("check")


@pytest.mark.parametrize(("quiz", "options"), QUIZZES)
def test_each_question_takes_its_answer_and_explains_a_wrong_one(quiz, options):
    driver, prompts = Driver(quiz, **options), set()
    for number in range(2, 40):
        question = driver.set(question=number).session.tree.question
        prompts.add(question.prompt)
        assert "Right." in reply(driver, right=True).answer
        assert "Not quite." in reply(driver, right=False).answer
        assert "<details" not in driver.html
        assert question.working[-1].text in driver.text
    assert len(prompts) > 20


def test_the_drill_agrees_with_a_printed_row_and_takes_00_for_100():
    driver = Driver(altreal_quiz.chart_drill, above_100=True)
    next(n for n in range(1, 999) if "SC 200." in driver.set(question=n).answer)
    driver.set(answer1=40, answer2=80, answer3=98, answer4=99)
    assert "Fill each box" in driver.click("check").answer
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
