import pytest

from aeious import AS_WRITTEN, reflex_allowance, review_turn
from aeious.period import COMMON_ACTIONS

ACTIONS = {action.name: action for action in COMMON_ACTIONS}


def review(names, slots=4, spent=0, rules=AS_WRITTEN):
    return review_turn([ACTIONS[name] for name in names.split(", ")], slots, spent, rules=rules)


@pytest.mark.parametrize(
    ("names", "spent", "left"),
    [
        ("Glance, Half move, Attack", 0, 3),
        ("Defend, Glance, Half move", 3, 0),
        ("Tap Luck, Defend, Tap Luck, Glance, Tap Luck", 0, 3),
        ("SAVE check, SAVE check", 4, 0),
    ],
)
def test_legal_turns(names, spent, left):
    result = review(names, spent=spent)
    assert result.legal
    assert result.slots_left == left


@pytest.mark.parametrize(
    ("names", "spent", "rule"),
    [
        ("Attack, Glance", 0, "On offence"),
        ("Glance, Defend", 0, "On defence"),
        ("Glance, Glance", 0, "twice"),
        ("Glance, Half move, Say a phrase", 0, "A# 4 allows 2 Reflex actions"),
        ("Attack, Jump", 0, "only one Full action"),
        ("Defend", 4, "no slots left"),
        ("Glance", 4, "only Special actions"),
    ],
)
def test_the_last_action_of_an_illegal_turn_is_refused_by_name(names, spent, rule):
    *earlier, last = review(names, spent=spent).objections
    assert not any(earlier)
    assert rule in last.text


def test_the_rulings_can_be_switched():
    switches = {"aeious.reflex_rounds_up": True, "aeious.reflex_without_slots": True}
    rules = AS_WRITTEN.changed(switches)
    assert (reflex_allowance(5), reflex_allowance(5, rules=rules)) == (2, 3)
    assert review("Glance", spent=4, rules=rules).legal
