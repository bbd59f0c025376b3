import pytest

from aeious import AS_WRITTEN, RulesError
from aeious.fights import Dice, Fight, period, read_roster
from aeious.period import COMMON_ACTIONS

ANA, BOR = 1, 2
GLANCE, PHRASE, HALF_MOVE, SAVE = (
    next(action for action in COMMON_ACTIONS if action.name == name)
    for name in ("Glance", "Say a phrase", "Half move", "SAVE check")
)
HIT = Dice({"attack": 1, "dodge": 100})


def new_fight(rules=AS_WRITTEN):
    fight = Fight(period.GAME, rules=rules)
    roster = "Ana, 4, 120, 40, 70, 20, 9000, 5\nBor, 1, 80, 50, 60, 10"
    fight.play(period.add, read_roster(roster, period.GAME).combatants)
    return fight


@pytest.fixture
def fight():
    return new_fight()


def power(fight, name, kind, speed, roll, **options):
    fight.play(period.activate, ANA, name, kind, 300, speed, Dice({"power": roll}), **options)


@pytest.mark.parametrize(
    ("rolls", "result"),
    [
        ({"attack": 70, "dodge": 41}, "it lands"),
        ({"attack": 70, "dodge": 40}, "it is dodged"),
        ({"attack": 71}, "it misses"),
    ],
)
def test_an_attack_spends_a_slot_on_each_side(fight, rolls, result):
    fight.play(period.attack, ANA, BOR, Dice(rolls))
    assert fight.latest.text == f"Ana attacks Bor: {result}."
    assert [one.slots_left for one in fight.scene.combatants] == [3, 0]


def test_with_no_slots_there_is_no_defence_and_no_attack_until_the_next_period(fight):
    fight.play(period.attack, ANA, BOR, HIT)
    fight.play(period.attack, ANA, BOR, Dice({"attack": 70}))
    assert "cannot defend" in fight.latest.working[0].text
    with pytest.raises(RulesError, match="no slots left"):
        fight.play(period.attack, BOR, ANA, HIT)
    fight.play(period.act, BOR, SAVE)
    fight.play(period.next_period)
    fight.play(period.attack, BOR, ANA, HIT)
    assert fight.scene.clock.period == 2


def test_reflex_actions_follow_a_defence_but_not_an_attack(fight):
    fight.play(period.attack, BOR, ANA, HIT)
    fight.play(period.act, ANA, GLANCE)
    fight.play(period.act, ANA, PHRASE)
    with pytest.raises(RulesError, match="allows 2 Reflex"):
        fight.play(period.act, ANA, HALF_MOVE)
    fight.play(period.attack, ANA, BOR, HIT)
    with pytest.raises(RulesError, match="On offence"):
        fight.play(period.act, ANA, GLANCE)
    fight.play(period.end_turn, ANA)
    fight.play(period.act, ANA, GLANCE)
    assert fight.scene[ANA].reflexes_left(AS_WRITTEN) == 1


@pytest.mark.parametrize(("speed", "slots"), [("full", 3), ("reflex", 4), ("special", 4)])
def test_a_failed_power_is_paid_for_and_not_retried_in_that_turn(fight, speed, slots):
    power(fight, "Wings", "ia", speed, 31)
    assert (fight.scene[ANA].chions, fight.scene[ANA].slots_left) == (7500, slots)
    with pytest.raises(RulesError, match="cannot be tried again"):
        power(fight, "wings", "ia", speed, 1)
    fight.play(period.end_turn, ANA)
    power(fight, "Wings", "ia", speed, 30)
    with pytest.raises(RulesError, match="turn Wings off first"):
        power(fight, "Blast", "sequra", "special", 1)


def test_pools_cannot_be_overdrawn(fight):
    with pytest.raises(RulesError, match="needs 6 Luck and has 5"):
        fight.play(period.attack, ANA, BOR, HIT, attack_luck=6)
    fight.play(period.override, ANA, chions=2999)
    with pytest.raises(RulesError, match="needs 3,000 Chions and has 2,999"):
        power(fight, "Nova", "omega", "full", 1)
    assert fight.scene[ANA].slots_left == 4


def test_an_omega_ends_by_a_check_or_by_dropping_to_normal_mode(fight):
    power(fight, "Nova", "omega", "special", 1)
    power(fight, "Flare", "omega", "special", 1)
    fight.play(period.turn_off, ANA, "Nova", Dice({"power": 91}))
    fight.play(period.turn_off, ANA, "Flare", Dice({"power": 90}))
    assert [on.name for on in fight.scene[ANA].powers] == ["Nova"]
    fight.play(period.change_form, ANA, 2, to_normal_mode=True)
    assert fight.scene[ANA].powers == ()


def test_spent_slots_stay_spent_through_changes_of_form(fight):
    for _ in range(3):
        fight.play(period.attack, ANA, BOR, HIT)
    for slots, left in ((2, 0), (8, 5), (4, 1)):
        fight.play(period.change_form, ANA, slots)
        assert fight.scene[ANA].slots_left == left


def test_the_fight_follows_its_rules():
    fight = new_fight(AS_WRITTEN.changed({"aeious.ceiling": 60}))
    fight.play(period.attack, ANA, BOR, Dice({"attack": 61}))
    assert "misses" in fight.latest.text
    assert fight.latest.working[0].label == "House rule"
