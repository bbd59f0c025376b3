"""Both character sheets. Expected targets and costs come from the rules."""

import re
from dataclasses import replace

import pytest

from aeious import AS_WRITTEN, Kind
from aeious.fights import Dice, combat, period
from aeious.fights.aeious.attempts import activating, parts_of
from aeious.fights.engine.abilities import KnownPower, Skill
from aeious.fights.engine.scene import Scene
from aeious.settings.house_rules import read_rules
from aeious.table import moves, samples
from aeious.table.characters import Shelf
from aeious_widgets.aeious import aeious_blank_sheet, aeious_sheet
from aeious_widgets.altreal import altreal_blank_sheet, altreal_sheet
from support.devices import Device, Tab
from support.editions import ROOT

SAMPLES = ROOT / "tests/samples"
ZOE = replace(samples.heroes(period.GAME)[0], name="Zoë")
BOR = samples.heroes(combat.GAME)[1]
ODD = read_rules((SAMPLES / "odd-rules.toml").read_bytes(), "odd-rules.toml")
GAMES = {aeious_sheet: period.GAME, altreal_sheet: combat.GAME}


class Player(Tab):
    def __init__(self, sheet=aeious_sheet, *kept, device=None, **link):
        self.game, device = GAMES[sheet], device or Device()
        for one in kept:
            device.edit(moves.adding_character, self.game, Shelf.PARTY, one)
        super().__init__(device, sheet.__wrapped__(), link)

    def tap(self, name, own=""):
        controls = self.session.controls.items()
        [key] = [k for k, one in controls if k.startswith("roll-") and one.description == name]
        return self.set(own=own).click(key)

    @property
    def saved(self):
        """The party that a page which opened now would find."""
        return self.device.table.characters(self.game, Shelf.PARTY)

    @property
    def hero(self):
        [one] = self.saved
        return one


def test_a_sample_plays_at_once_and_is_saved_only_when_copied():
    player = Player().click("luck-down").tap("Sun lance", "40")
    assert player.answer == "Sun lance: rolled 40, target 40. Success. Chions 9,000 → 3,000."
    assert "9,000 of 9,000" in player.click("undo").text
    assert player.tap("Sun lance").device.lines == {}
    assert "edit-name" not in player.set(view="Edit").session.controls
    ana = player.click("copy").hero
    assert (ana.name, ana.chions, ana.most_chions, ana.luck) == ("Ana", 3000, 9000, 9)
    assert player.click("undo").saved == []


def test_undoing_a_samples_rolls_stops_short_of_the_table():
    player = Player(aeious_sheet, ZOE).click("luck-down").set(choose=ZOE.record)
    player.click("luck-down", "undo", "undo", "undo")
    assert "10 of 10" in player.text
    assert player.hero.luck == 9


def test_a_sample_foes_copy_goes_to_the_bestiary():
    player = Player(who=samples.foes(period.GAME)[0].record).click("copy")
    [foe] = player.device.table.characters(period.GAME, Shelf.BESTIARY)
    assert (player.saved, player.session.link()) == ([], {"who": foe.record})


def test_a_roll_spends_chions_and_luck_and_undo_gives_them_back_after_a_reload():
    player = Player(aeious_sheet, ZOE)
    before = player.hero
    assert (
        "35, target 34. Failure." in player.set(luck=4, modifier=-10).tap("Sun lance", "35").answer
    )
    assert "35 Failure" in player.text
    assert player.hero == replace(before, chions=3000, most_chions=9000, luck=6, most_luck=10)
    assert player.tap("Sun lance").answer == "Zoë needs 6,000 Chions and has 3,000."
    assert "target 30" in player.click("refill").tap("Sun lance").answer
    assert Player(device=player.device).click("undo", "undo", "undo").hero == before


def test_undo_turns_to_the_character_whom_it_changes():
    player = Player(aeious_sheet, ZOE, replace(ZOE, name="Yan")).click("luck-down")
    zoe, yan = player.saved
    assert player.set(choose=yan.record).click("undo").answer == "Undone: Zoë: Luck 10 → 9."
    assert player.session.link() == {"who": zoe.record}


@pytest.mark.parametrize(
    ("line", "modifier", "target"),
    [
        ("Attack", -45, 85),
        ("Dodge", -20, 65),
        ("Gale step", 0, 60),
        ("Walls", 0, 90),
        ("Swimming", 5, 48),
        ("Hiding", 0, 45),
    ],
)
def test_each_line_has_its_target(line, modifier, target):
    assert f"target {target}." in Player().set(modifier=modifier).tap(line).answer


@pytest.mark.parametrize("rules", [AS_WRITTEN, ODD])
@pytest.mark.parametrize("roll", [1, 100])
@pytest.mark.parametrize("kind", [Kind.SEQURA, Kind.IA, Kind.OMEGA])
def test_a_power_spends_what_it_does_in_the_tracker(rules, roll, kind):
    power, who = KnownPower("P", kind, 101, racial=True, sequra_cost=70), replace(ZOE, id=1)
    ours = activating(power, 0, 2, rules).made(who, roll, rules)
    scene, dice = Scene(rules, period.GAME.clock(), (who,)), Dice({"power": roll})
    terms = {"luck": 2, "racial": True, "sequra_cost": 70}
    theirs = period.activate(scene, 1, "P", kind, 101, power.speed, dice, **terms).scene[1]
    assert (ours.chions, ours.luck) == (theirs.chions, theirs.luck)


def test_names_that_a_skill_has_no_room_for_are_told():
    parts, left_out = parts_of(Skill("S", 100, tuple("abcdefghijk"), forte="z"), AS_WRITTEN)
    assert (len(parts), left_out) == (10, ["z", "k"])


@pytest.mark.parametrize("typed", [{"own": "101"}, {"luck": "11"}, {"modifier": "x"}])
def test_a_refused_roll_spends_nothing(typed):
    player = Player(aeious_sheet, ZOE)
    before = player.hero
    assert "Not rolled" in player.set(**typed).click("roll-3").text
    assert player.hero == before


def test_altreal_grades_a_roll_and_moves_its_monitors():
    player = Player(altreal_sheet).click("copy")
    assert "A 01–15 B 16–30 C 31–45 D 46–60 E 61–75" in player.text
    assert player.tap("Sword", "16").answer == "Sword: rolled 16, SC 75. Grade B."
    assert "Fumble" in player.tap("Free Dodge", "00").answer
    assert player.set(amount=14).click("pr-down").answer == "MH 30 → 26. PR 10 → 0. Saved."
    assert player.click("mh-up").answer == "MH 26 → 30. Saved."
    assert player.set(amount=50).click("ph-down").answer == "PH 50 → 0. In a coma. Saved."
    assert player.click("refill").hero.monitors == samples.heroes(combat.GAME)[0].monitors


def test_hits_taken_are_shown_and_changed_and_refill_does_not_call_them_full():
    player = Player(aeious_sheet, replace(ZOE, hits_taken=2))
    assert player.answer == "Zoë. 2 of 4 Hits taken. Tap a line to roll it."
    assert player.click("refill").answer == "There is nothing to refill. 2 of 4 Hits taken."
    assert "Out." in player.set(hits_taken=4).answer
    assert player.set(hits_taken=0).hero.hits_taken == 0
    assert player.click("refill").answer == "Everything is full."


def test_healing_ends_a_countdown_and_leaves_the_bleeding():
    player = Player(altreal_sheet, replace(BOR, ph=-5, most_ph=65, countdown=3, bleeding=2))
    assert "Dying. 3 instants to live. Bleeding 2." in player.answer
    assert player.click("ph-up").hero.countdown == 3
    assert player.click("refill").answer == "PH −4 → 65. Bleeding 2. Saved."


@pytest.mark.parametrize("key", ["refill", "ph-up"])
def test_death_lasts_until_the_countdown_is_cleared(key):
    player = Player(altreal_sheet, replace(BOR, ph=-5, most_ph=65, countdown=0))
    assert player.click(key).answer == "Bor is dead, and cannot be healed."
    assert player.set(view="Edit", edit_ph=90).hero.countdown == 0
    assert player.set(countdown="").hero.standing


def test_a_new_size_keeps_the_wound():
    player = Player(altreal_sheet, replace(BOR, ph=41, most_ph=50)).set(view="Edit")
    assert player.session.shown("edit-ph") == "50"
    assert player.set(edit_ph=60).answer == "Full PH 50 → 60. Saved."
    assert (player.hero.ph, player.hero.most_ph) == (51, 60)


def entries(player, name):
    """How the keys of each entry's controls begin."""
    keys = (key for key in player.session.controls if key.startswith(f"edit-{name}-"))
    return [key.removesuffix("-remove") for key in keys if key.endswith("-remove")]


def test_a_new_character_is_saved_box_by_box():
    player = Player().click("new", "edit-add-skills", "edit-add-known_powers")
    player.set(edit_name="<b>", edit_offence="1,200")
    [skill], [power] = entries(player, "skills"), entries(player, "known_powers")
    player.set(**{f"{skill}-level": 500, f"{skill}-aptitudes": "Maps, Stars,"})
    player.set(**{f"{power}-kind": "omega"})
    assert "Dodge must" in player.set(edit_dodge="lots").answer
    assert "needs a name" in player.set(edit_name=" ").answer
    who = player.hero
    assert (who.offence, who.dodge, who.known_powers[0].kind) == (1200, 0, Kind.OMEGA)
    assert who.skills == (Skill("", 500, ("Maps", "Stars")),)
    assert player.click(f"{skill}-remove").hero.skills == ()
    assert player.click("undo").hero.skills == who.skills
    assert player.click(*["undo"] * 4).hero.offence == 0
    assert "&lt;b&gt;" in player.html
    assert "<b>." not in player.set(view="Play").html


def test_two_tabs_keep_each_others_changes_and_a_refused_box():
    first = Player(aeious_sheet, ZOE).set(view="Edit", edit_dodge="8o")
    Player(device=first.device).click("luck-down").set(view="Edit", edit_defence=50)
    first.set(edit_offence=140)
    assert (first.hero.luck, first.hero.defence, first.hero.offence) == (9, 50, 140)
    assert [first.session.shown(key) for key in ("edit-dodge", "edit-defence")] == ["8o", "50"]


def test_an_edit_goes_to_its_own_entry_when_another_tab_has_removed_one():
    first = Player(aeious_sheet, replace(ZOE, skills=tuple(map(Skill, "abc")))).set(view="Edit")
    a, b, _ = entries(first, "skills")
    second = Player(device=first.device).set(view="Edit").click(f"{a}-remove")
    assert first.set(**{f"{b}-level": 5}).hero.skills == (Skill("b", 5), Skill("c"))
    second.click(f"{b}-remove")
    assert "another tab" in first.click(f"{b}-remove").answer
    assert first.click("undo").hero.skills == (Skill("b", 5), Skill("c"))


def test_what_is_typed_in_an_entry_stays_when_another_tab_removes_an_earlier_one():
    first = Player(aeious_sheet, replace(ZOE, skills=tuple(map(Skill, "abc")))).set(view="Edit")
    a, b, c = entries(first, "skills")
    box = re.compile(rf'<input [^>]*?\bid="([^"]*{b}-level[^"]*)"')
    [element] = box.findall(first.set(**{f"{b}-level": "5o"}).html)
    Player(device=first.device).set(view="Edit").click(f"{a}-remove")
    assert entries(first.look(), "skills") == [b, c]
    assert [first.session.shown(f"{one}-level") for one in (b, c)] == ["5o", "0"]
    assert box.findall(first.html) == [element]  # so the page keeps what is not yet sent, too


def test_a_tap_for_someone_who_has_been_deleted_goes_to_nobody_else():
    player = Player(aeious_sheet, ZOE, replace(ZOE, name="Yan"))
    zoe, yan = player.saved
    player.device.edit(lambda table: {zoe.record: None})
    assert "deleted in another tab" in player.click("luck-down").answer
    player.session.handle([{"key": "luck-down", "subject": zoe.record}])
    assert player.look().hero == yan


def test_a_link_opens_a_record_which_stays_on_its_shelf():
    device = Device()
    record = device.edit(moves.adding_character, period.GAME, Shelf.BESTIARY, ZOE)
    player = Player(device=device, who=record).click("luck-down")
    assert device.table.thing(record).luck == 9
    assert "Zoë (bestiary)" in player.text
    assert "not in this device's library" in Player(who="nobody").answer


def test_what_is_sent_arrives_whole_and_is_shown():
    player = Player(aeious_sheet, ZOE).click("luck-down").set(view="Send")
    link = re.search(r'data-copy="[^"]*\.link=([^"]*)"', player.html)[1]
    assert 'class="qr-code"' in player.html
    gm = Player(aeious_sheet, replace(ZOE, name="Yan"), link=link)
    assert player.hero in gm.saved
    assert gm.session.link() == {"who": player.hero.record}


def test_the_sample_link_and_file_open():
    link = (SAMPLES / "character-link-1.txt").read_text().partition(".link=")[2]
    assert [(who.name, who.chions) for who in Player(link=link).saved] == [("Zoë", 3000)]
    gm = Player(altreal_sheet).upload("open", (SAMPLES / "character-1.json").read_bytes())
    assert (gm.hero.name, gm.hero.ph) == ("Zoë", 41)


def test_a_blank_sheet_has_room_for_each_games_stats():
    assert "Chions" in aeious_blank_sheet()._repr_html_()
    assert "Weapons" in altreal_blank_sheet()._repr_html_()
