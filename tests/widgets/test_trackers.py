"""The trackers as a GM works them: by tapping rows, with options that hold for one action."""

import pytest

from aeious_widgets.aeious.tracker import period_tracker
from aeious_widgets.altreal.tracker import combat_tracker
from support.driving import Driver

LADDER = "Name,Side,IV,SC,Weapon,PH\nAna,Us,27,50,10,50\nBor,Us,25,50,10,50\nOrc,Them,22,50,10,20"
PERIOD = "Name,Side,A#,Offence,Dodge,Hits\nAna,Us,6,80,50,3\nBor,Us,6,80,50,3\nOrc,Them,6,80,50,2"
BOTH = pytest.mark.parametrize(
    ("tracker", "roster"), [(combat_tracker, LADDER), (period_tracker, PERIOD)], ids=["IV", "A#"]
)


class Table(Driver):
    def add(self, roster):
        return self.set(roster_text=roster).click("roster-add")

    def tap(self, label, button="row"):
        tracker = self.session.tree
        labels = [line.who.label for line in tracker.game.lines(tracker.scene)]
        return self.click(f"{button}-{labels.index(label) + 1}")

    def attack(self, roll):
        return self.with_dice("attack-go", roll)

    def __getitem__(self, label):
        return next(one for one in self.fight.scene.combatants if one.label == label)

    @property
    def fight(self):
        return self.session.tree.fight

    @property
    def logged(self):
        return " ".join([self.fight.latest.text, *(s.text for s in self.fight.latest.working)])


def ladder():
    return Table(combat_tracker).add(LADDER)


def period():
    return Table(period_tracker).add(PERIOD)


@BOTH
def test_the_usual_target_takes_one_tap_and_another_two(tracker, roster):
    table = Table(tracker).add(roster)
    assert "Ana attacks Orc" in table.attack(99).answer
    assert "Ana attacks Bor" in table.click("undo").tap("Bor").attack(99).answer
    assert "Ana → Orc" in table.click("undo").text


@BOTH
def test_the_default_target_is_a_standing_foe_or_nobody(tracker, roster):
    table = Table(tracker).add(roster).add(roster.split("\n")[0] + "\nImp,Them,12")
    table.tap("Orc").click("edit-remove")
    assert "Ana attacks Imp" in table.attack(99).answer
    table.click("undo", "undo").tap("Imp").click("edit-remove")
    table.tap("Orc").set(care_amount=20).click("care-hurt")
    assert "No foe is standing" in table.click("attack-go").answer


@pytest.mark.parametrize("tracker", [combat_tracker, period_tracker])
def test_a_second_roster_with_no_sides_joins_as_foes(tracker):
    table = Table(tracker).add("Ana, 30\nBor, 20").add("Orc, 10")
    assert "Ana attacks Orc" in table.attack(99).answer


@BOTH
def test_case_and_spaces_do_not_split_a_side(tracker, roster):
    table = Table(tracker).add(roster.replace("Ana,Us", "Ana,Red Team").replace(",Us", ",redteam"))
    assert "Ana → Orc" in table.text
    assert "redteam" not in table.text


@BOTH
def test_there_is_no_target_once_the_last_foe_is_removed(tracker, roster):
    table = Table(tracker).add(roster).tap("Orc").click("edit-remove")
    assert "No foe is standing" in table.click("attack-go").answer


@pytest.mark.parametrize("tracker", [combat_tracker, period_tracker])
def test_those_who_joined_together_with_no_side_attack_each_other_only_by_a_tap(tracker):
    table = Table(tracker).add("Ana, 30\nBor, 20")
    assert "No foe is standing" in table.click("attack-go").answer
    assert "Ana attacks Bor" in table.tap("Bor").attack(99).answer
    table.click("undo").set(roster_side="").add("Orc, 10")
    assert table["Orc"].side == ""
    assert "Ana → Orc" in table.text
    assert "No foe is standing" in table.tap("Orc").click("edit-remove").text


def test_hurting_and_healing_take_two_taps_and_a_number():
    table = ladder().tap("Bor").set(care_amount=12).click("care-hurt")
    assert "PH 38 /50" in table.text
    table.tap("Bor").set(care_amount=99).click("care-heal")
    assert table["Bor"].ph == 50
    assert "Ana → Orc" in table.text
    assert period().tap("Orc").click("care-hurt")["Orc"].hits_left == 1


def test_a_critical_asks_for_its_effects_and_they_belong_to_that_blow():
    table = ladder()
    assert "Any effects?" not in table.attack(25).text
    assert "A critical on Orc. Any effects?" in table.click("undo").attack(1).text
    table.set(critical_ph=10).click("critical-deal")
    assert not table["Orc"].standing
    assert table["Orc"].next_iv is None


def test_a_critical_on_the_last_turn_first_bleeds_at_the_end_of_the_next_instant():
    roster = "Name,IV,SC,Weapon,PH,Side\nAna,12,50,10,50,Us\nOrc,15,50,10,50,Them"
    table = Table(combat_tracker).add(roster)
    table.click("next").attack(1).set(critical_bleeding=4).click("critical-deal")
    assert table.click("next", "next")["Orc"].ph == 50 - 15 - 4


@pytest.mark.parametrize("level", ["-5", "", "many"])
def test_a_refused_or_blank_level_plays_nothing(level):
    table = period().set(power_level=level)
    before = table.fight.latest
    assert "level" in table.click("power-on").answer.lower()
    assert table.fight.latest is before


@pytest.mark.parametrize("slots", ["2000", ""])
def test_a_refused_or_blank_form_plays_nothing(slots):
    table = period().tap("Ana").set(form_slots=slots)
    before = table.fight.latest
    assert "A#" in table.click("form-change").answer
    assert table.fight.latest is before


def test_an_option_is_logged_and_holds_for_one_action():
    table = period().set(attack_defended=0).attack(99)
    assert table["Orc"].spent == 0
    assert "defen" in table.logged
    assert "Typed in: Ana's attack roll 99" in table.logged
    assert table.attack(99)["Orc"].spent == 1
    assert "10" in table.set(power_modifier=-10).click("power-on").fight.latest.json
    assert "modifier" in table.logged.lower()
    assert table.session.inputs()["power-modifier"] == ""


def test_an_option_survives_a_refusal_and_no_other_action():
    table = ladder().set(attack_evade=1, attack_penalty=7).click("attack-go")
    assert "cannot evade" in table.answer
    assert table.session.inputs()["attack-penalty"] == "7"
    assert "penalty" not in table.click("attack-hold", "attack-go").logged


def test_after_undo_the_same_fighter_acts():
    table = ladder().click("attack-hold", "next").attack(99).click("undo")
    assert "Orc attacks" in table.attack(99).answer


def test_after_undo_the_same_character_acts():
    table = period().tap("Bor", "acts").attack(99).tap("Orc", "acts").click("undo")
    assert "Bor attacks" in table.attack(99).answer


def test_a_held_action_is_used_from_the_row_and_only_once():
    table = ladder()
    assert "no held action" in table.tap("Orc", "acts").answer
    table.click("attack-hold").tap("Ana", "acts")
    assert "Ana uses a held action" in table.click("next").answer
    assert "Bor attacks" in table.attack(99).answer


def test_the_clock_is_set_by_hand():
    assert "Period 7" in period().set(clock_period=7).click("clock-set").answer


def test_characters_use_their_own_weapons_skills_and_powers():
    table = Table(combat_tracker).click("example")
    ana = table["Ana"]
    assert ana.weapons[1].name in table.click("weapon-1").logged
    assert f"Ana uses {ana.skills[0].name}" in table.click("undo", "skill-0").answer
    table = Table(period_tracker).click("example")
    assert table["Ana"].known_powers[0].name in table.click("known-0").fight.latest.text
    assert table["Ana"].skills[0].name in table.click("undo", "skill-0").fight.latest.text


def test_a_restarted_session_acts_on_the_rows_that_were_tapped():
    shown = period().tap("Bor", "acts").tap("Ana").session.inputs()
    table = period().tap("Bor", "acts")  # which is in the fight's log
    table.session.take_up(shown)
    assert "Bor attacks Ana" in table.attack(99).answer
