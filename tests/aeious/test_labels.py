"""An answer that differs from the rules as written carries a House rule step."""

from dataclasses import fields, is_dataclass
from functools import partial
from itertools import product

import pytest

from aeious import AS_WRITTEN, Kind, Label, RulesError, Step, check
from aeious.altreal.attack import Attack
from aeious.altreal.blow import ROLL_NAMES
from aeious.altreal.chart import success_chart
from aeious.altreal.defence import Defence, free_dodge
from aeious.altreal.health import Monitors, wound
from aeious.altreal.loop import loop_working, turn_ivs
from aeious.altreal.sequence import resolve_attack
from aeious.combat import exchange
from aeious.period import ATTACK, Action, TurnReview, review_turn
from aeious.powers import POWERS, activation, turn_off_omega
from aeious.settings.ruleset import SETTINGS
from aeious.skills import skill_spread
from support.tuning import tunings

LEVELS = (0, 7, 88, 93, 181, 470, 599, 925, 1400, 2500, 9800, 30000)
TURN = [*(Action(name, "Reflex") for name in "abc"), ATTACK]
GUARD = Defence(evasion_sc=40, agility=38)
QUESTIONS = {
    "aeious": [
        *(partial(check, *it) for it in product(LEVELS, Kind, (0, -20), (0, 8))),
        *(partial(exchange, level, 50, dodge, 5) for level in LEVELS for dodge in (None, 3, 99)),
        *(partial(activation, *it, racial=True) for it in product(LEVELS, POWERS)),
        *(partial(turn_off_omega, level) for level in LEVELS),
        *(partial(skill_spread, n, specialised=s, forte=s) for n in LEVELS for s in (False, True)),
        *(partial(review_turn, TURN, slots, spent) for slots in range(7) for spent in (0, 9)),
    ],
    "altreal": [
        *(partial(success_chart, sc) for sc in range(-2, 230, 3)),
        *(partial(free_dodge, agility) for agility in range(0, 420, 19)),
        *(partial(wound, Monitors(9, 9, 4), ph, 1, pain) for ph in (0, 20) for pain in (0, 9)),
        *(
            partial(
                resolve_attack, Attack(sc, 20, call=call, aid_sc=50), GUARD, rolls, weapon=weapon
            )
            for sc, call, weapon in (
                (3, "none", "ready"),
                (60, "spot", "ready"),
                (150, "none", "ready"),
                (60, "none", "unstrung"),
            )
            for rolls in ({**dict.fromkeys(ROLL_NAMES, 100), "attack": n} for n in (1, 30, 97))
        ),
    ],
}


def answer_of(result):
    """A result without its wording."""
    if isinstance(result, Step):
        return "a step"
    if is_dataclass(result):
        parts = {f.name: answer_of(getattr(result, f.name)) for f in fields(result)}
        return {
            name: part
            for name, part in parts.items()
            if not name.endswith(("working", "leaves", "stages"))
        }
    return [answer_of(part) for part in result] if type(result) is tuple else result


WRITTEN = {game: [ask() for ask in asks] for game, asks in QUESTIONS.items()}


@pytest.mark.parametrize("key", SETTINGS)
def test_a_changed_answer_carries_a_house_rule(key):
    game = key.split(".")[0]
    for rules in tunings(key):
        for ask, written in zip(QUESTIONS[game], WRITTEN[game], strict=True):
            result = ask(rules=rules)
            if result != written and answer_of(result) != answer_of(written):
                is_turn = isinstance(result, TurnReview)
                shown = (
                    filter(None, result.objections + result.leaves) if is_turn else result.working
                )
                assert Label.HOUSE_RULE in {step.label for step in shown}, (ask, rules)
        for iv in range(0, 90, 4):
            if turn_ivs(iv, rules=rules) != turn_ivs(iv):
                assert loop_working(iv, rules).label is Label.HOUSE_RULE


def test_the_step_that_differs_is_the_one_labelled():
    rules = AS_WRITTEN.changed({"aeious.ceiling": 95})
    assert check(470, "sequra", rules=rules).working == (Step("470 ÷ 5 = 94.", Label.HOUSE_RULE),)
    assert check(300, "sequra", rules=rules) == check(300, "sequra")


def test_a_limit_that_no_longer_applies_is_told():
    last = check(0, rules=AS_WRITTEN.changed({"aeious.lowest_target": 0})).working[-1]
    assert str(last) == "This table's rules differ. As written, the target is 1. [House rule]"


def test_a_step_refuses_a_misspelt_key():
    with pytest.raises(RulesError, match=r"Did you mean aeious\.ceiling"):
        AS_WRITTEN.step("", "aeious.cieling")
