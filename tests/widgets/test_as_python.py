"""Every calculator's lines of Python give the answer that it shows."""

import inspect
import json
import re
from fractions import Fraction
from importlib import import_module

import pytest
from bs4 import BeautifulSoup

from aeious import AS_WRITTEN, check, load_rules, percent
from aeious.core.working import Shown, as_text
from aeious.fights import combat, period
from aeious.odds.races import Side
from aeious_widgets.aeious import check_calculator, party_matrix
from aeious_widgets.altreal import damage_odds, duel_odds, loop_calculator
from aeious_widgets.kit.inputs import DICE
from aeious_widgets.kit.python_lines import Line, follow
from aeious_widgets.kit.python_spelling import python_of
from aeious_widgets.live.abilities import Role
from aeious_widgets.live.paper import figure
from aeious_widgets.live.spec import Spec
from aeious_widgets.live.tree import CalculatorError
from support.controls import changes_to
from support.driving import Driver
from support.editions import PAGES, ROOT
from support.pages import calculators_on
from support.python_lines import lines_of, run

SAMPLES = ROOT / "tests/samples"
ODD_SETTINGS = load_rules(SAMPLES / "odd-rules.toml").differences()
HOUSE_RULES = load_rules(SAMPLES / "house-rules-3.toml").changed(ODD_SETTINGS)
PLAIN_TEXT = """x'") ; import os #\\ <b>"""


def with_lines():
    """The chapters' calculators, their examples' and the odds labs'. The bench is tested apart."""
    found = {}
    for page in PAGES:
        for text in calculators_on(page):
            spec, arguments = Spec.from_json(text), json.loads(text)["arguments"]
            if spec.name == "worked_example":
                spec = Spec(arguments["module"], arguments["name"], "", {})
            is_lab = page.endswith("odds") and spec.name != page.replace("/", "_")
            found.setdefault(spec.name, (spec, is_lab))
    return [
        getattr(import_module(spec.module), spec.name)
        for spec, is_lab in found.values()
        if is_lab or getattr(spec.make_tree(), "role", Role.RULE) is Role.RULE
    ]


def words_of(value):
    if isinstance(value, Shown):
        return value._repr_markdown_()
    if isinstance(value, tuple | list):
        return " ".join(map(words_of, value))
    if isinstance(value, dict):
        return words_of(list(value.values()))
    return percent(value) if isinstance(value, Fraction) else as_text(value)


def figures(text):
    return {float(one.replace(",", "")) for one in re.findall(r"\b\d+(?:,\d{3})*(?:\.\d+)?", text)}


def assert_lines_give_the_answer(driver):
    if driver.session.refusal:
        assert "data-runnable" not in driver.html
        return
    names = {}
    said, code = words_of(run(driver, names)), lines_of(driver)
    made = [words_of(one) for name, one in names.items() if name != "__builtins__"]
    for line in driver.session.tree.lines:
        if line.name:
            assert words_of(line.result) in made, code
        else:
            assert words_of(line.result) in said, code
    large = BeautifulSoup(driver.session.answer.value, "html.parser").select_one(".headline").text
    # A headline may repeat an input, such as the roll or where the curves are read.
    inputs = figures(" ".join(driver.session.inputs().values()))
    assert figures(large) <= figures(said) | (inputs & figures(code)), (large, code, said)


def opened_with_its_lines(calculator, rules):
    DICE.seed(1)
    takes_rules = "rules" in inspect.signature(calculator).parameters
    driver = Driver(calculator, **({"rules": rules} if takes_rules else {}))
    assert "data-runnable" not in driver.html
    assert_lines_give_the_answer(driver)
    assert ("AS_WRITTEN.changed(" in lines_of(driver)) == (takes_rules and rules != AS_WRITTEN)
    return driver


@pytest.mark.parametrize("calculator", with_lines(), ids=lambda one: one.__name__)
def test_the_lines_give_the_answer_as_each_control_moves(calculator):
    opened_with_its_lines(calculator, AS_WRITTEN)
    driver = opened_with_its_lines(calculator, HOUSE_RULES)  # which a line might leave out
    for key, control in list(driver.session.controls.items()):
        if key != "python" and f'data-key="{key}"' in driver.html:
            before = driver.session.inputs()
            for change in changes_to(control):
                driver.session.handle([{"key": key, **change}])
                assert_lines_give_the_answer(driver)
            if driver.session.refusal:
                driver.session.take_up(before)


def test_the_lines_are_plain_and_follow_the_inputs():
    driver = Driver(check_calculator, rules=AS_WRITTEN.changed({"aeious.ceiling": 80}))
    assert lines_of(driver.click("python").set(level=55, luck=3)) == (
        "from aeious import AS_WRITTEN, Kind, check\n\n"
        'rules = AS_WRITTEN.changed({"aeious.ceiling": 80})\n'
        "result = check(55, kind=Kind.SKILL, luck=3, rules=rules)\n"
        "result"
    )


def test_the_lines_are_in_no_link_and_not_on_paper():
    driver = Driver(check_calculator).click("python")
    assert driver.session.link() == {}
    assert "import" not in figure(driver.session)
    assert "data-runnable" not in driver.click("python").html
    assert not driver.session.follow_link({"python-open": "1"})


def test_what_a_reader_types_stays_text():
    names = {}
    run(Driver(loop_calculator, rules=AS_WRITTEN.changed({"title": PLAIN_TEXT})), names)
    assert names["rules"].title == PLAIN_TEXT
    cell = PLAIN_TEXT.replace('"', '""')
    run(Driver(party_matrix).set(ours=f'Name,A#,Offence\n"{cell}",3,90'), names)
    assert [one.name for one in names["ours"]] == [PLAIN_TEXT]


def test_dice_and_effects_are_spelt():
    driver = Driver(damage_odds).set(dice="2d8", effects="damage +1d6")
    assert "content.read_effect(" in lines_of(driver)
    assert_lines_give_the_answer(driver)


def test_combatants_are_spelt_whole():
    bow, climb = combat.Arm(name="Bow", sc=50, dice="1d6"), period.Skill(name="Climb", level=40)
    party = [
        combat.Fighter(name="Ana", sc=60, other_weapons=(bow,)),
        period.Character(
            name="Bor", skills=(climb,), conditions=(period.ActiveCondition("Dazed"),)
        ),
    ]
    names = {}
    exec(python_of([Line("party", follow, (party,))]), names)
    assert names["party"] == party


def test_a_name_that_is_not_public_is_refused():
    with pytest.raises(CalculatorError, match="no public name"):
        python_of([Line("result", check, (figures,))])


def test_a_duel_of_ten_times_the_health_is_answered_and_a_longer_one_refused_unworked(monkeypatch):
    driver = Driver(duel_odds).set(first_agility=38, second_agility=38, first_ph=500, second_ph=500)
    assert driver.answer.startswith("First wins 21.6%. It lasts 57.6 rounds")
    monkeypatch.delattr(Side, "survival")
    assert "too many to work out while you wait" in driver.set(second_ph=1000).answer
