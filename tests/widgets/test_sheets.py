"""Both character sheets. Expected targets and costs come from the rules."""

import json
import re
from dataclasses import replace

import pytest

from aeious import AS_WRITTEN, Kind
from aeious.fights import Dice, combat, period
from aeious.fights.aeious.attempts import activating, parts_of
from aeious.fights.engine.abilities import KnownPower, Skill
from aeious.fights.engine.scene import Scene
from aeious.settings.house_rules import read_rules
from aeious.table import samples
from aeious.table.copies import write_character
from aeious.table.library import Item, Library, Shelf, document_for
from aeious_widgets.aeious import aeious_blank_sheet, aeious_sheet
from aeious_widgets.altreal import altreal_blank_sheet, altreal_sheet
from aeious_widgets.live.hosts import FileHost, PageHost
from aeious_widgets.tools.sheet.sharing import character_link
from support.driving import Driver
from support.editions import ROOT

SAMPLES = ROOT / "tests/samples"
ZOE = replace(samples.heroes(period.GAME)[0], name="Zoë", record="zoe", revision=3)
ODD = read_rules((SAMPLES / "odd-rules.toml").read_bytes(), "odd-rules.toml")


class Player(Driver):
    def __init__(self, sheet=aeious_sheet, *kept, shelf=Shelf.PARTY, host=None, **link):
        super().__init__(sheet)
        items = {one.record: Item("aeious", shelf, one) for one in kept}
        self.lines = [document_for(items)] if kept else []
        self.host = host or PageHost({"library": list(self.lines)}, site="https://table.test/")
        assert self.session.follow_link(link)
        self.session.keep_in(self.host)

    def tap(self, name, own=""):
        controls = self.session.controls.items()
        [key] = [k for k, one in controls if k.startswith("roll-") and one.description == name]
        return self.set(own=own).click(key)

    @property
    def saved(self):
        """Who a page that opened now would find."""
        for write in self.host.collect().get("writes", {}).get("library", []):
            line, restart = write["line"], write["restart"]
            self.lines = [line] if restart else [*self.lines, line]
        library = Library()
        library.restore(self.lines)
        return [item.thing for item in library.items.values()]


def parcel(who, game=period.GAME):
    return character_link(who, game, "").partition(".link=")[2]


def test_a_sample_plays_at_once_and_is_saved_only_when_copied():
    player = Player().tap("Sun lance", "40")
    assert player.answer == "Sun lance: 40, target 40. Success. Chions 9,000 → 3,000."
    assert player.saved == []
    assert "edit-name" not in player.set(view="Edit").session.controls
    [ana] = player.click("copy").saved
    assert (ana.name, ana.chions, ana.most_chions) == ("Ana", 3000, 9000)
    assert player.click("undo").saved == []


def test_a_roll_spends_chions_and_luck_and_undo_gives_them_back():
    player = Player(aeious_sheet, ZOE).set(luck=4, modifier=-10).tap("Sun lance", "35")
    assert "35, target 34. Failure." in player.answer
    assert player.saved == [
        replace(ZOE, chions=3000, most_chions=9000, luck=6, most_luck=10, revision=4)
    ]
    assert player.tap("Sun lance").answer == "Zoë needs 6,000 Chions and has 3,000."
    assert "target 30" in player.click("refill").tap("Sun lance").answer
    assert player.click("undo", "undo", "undo").saved == [replace(ZOE, revision=9)]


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
    player = Player(aeious_sheet, ZOE).set(**typed).click("roll-3")
    assert "Not rolled" in player.text
    assert player.saved == [ZOE]


def test_altreal_grades_a_roll_and_moves_its_monitors():
    player = Player(altreal_sheet).click("copy")
    assert "A 01–15 B 16–30 C 31–45 D 46–60 E 61–75" in player.text
    assert player.tap("Sword", "16").answer == "Sword: 16, SC 75. Grade B."
    assert "Fumble" in player.tap("Free Dodge", "00").answer
    assert player.set(amount=14).click("pr-down").answer == "MH 30 → 26. PR 10 → 0."
    assert player.click("mh-up").answer == "MH 26 → 30."
    assert player.set(amount=50).click("ph-down").answer == "PH 50 → 0. In a coma."
    assert player.click("refill").saved[0].monitors == samples.heroes(combat.GAME)[0].monitors


def test_a_new_character_is_saved_as_it_is_typed():
    player = Player().click("new", "edit-add-skills", "edit-add-known_powers")
    player.set(edit_name="<b>", edit_offence="1").set(edit_offence="1,200")
    player.set(edit_skills_0_level=500, edit_skills_0_aptitudes="Maps, Stars,")
    player.set(**{"edit-known_powers-0-kind": "omega"})
    assert "Dodge must" in player.set(edit_dodge="lots").answer
    [who] = player.saved
    assert (who.offence, who.dodge, who.known_powers[0].kind) == (1200, 0, Kind.OMEGA)
    assert who.skills == (Skill("", 500, ("Maps", "Stars")),)
    assert player.click("edit-skills-0-remove").saved[0].skills == ()
    assert player.click("undo").saved[0].skills == who.skills
    assert player.click(*["undo"] * 4).saved[0].offence == 0
    assert "&lt;b&gt;" in player.html
    assert "<b>." not in player.set(view="Play").html


def test_a_link_opens_a_record_which_stays_on_its_shelf():
    player = Player(aeious_sheet, ZOE, shelf=Shelf.BESTIARY, who="zoe").click("luck-down")
    assert player.saved[0].luck == 9
    assert "Zoë (bestiary)" in player.text
    assert "not in this device's library" in Player(who="nobody").answer


def test_what_is_sent_arrives_whole():
    player = Player(aeious_sheet, ZOE).click("luck-down").set(view="Send")
    link = re.search(r'data-copy="[^"]*\.link=([^"]*)"', player.html)[1]
    assert 'class="qr-code"' in player.html
    assert Player(link=link).saved == player.saved
    [file] = player.click("file").host.collect()["downloads"]
    assert Player().upload("open", file["content"].encode("utf-8-sig")).saved == player.saved


def test_the_sample_link_and_file_open():
    link = (SAMPLES / "character-link-1.txt").read_text().partition(".link=")[2]
    assert [(who.name, who.chions) for who in Player(link=link).saved] == [("Zoë", 3000)]
    gm = Player(altreal_sheet).upload("open", (SAMPLES / "character-1.json").read_bytes())
    assert (gm.answer, gm.saved[0].ph) == ("Zoë has joined the party.", 41)


@pytest.mark.parametrize(("revision", "said"), [(4, "newer"), (3, "both"), (2, "older")])
def test_a_different_copy_waits_to_be_asked_for(revision, said):
    theirs = replace(ZOE, offence=140, revision=revision)
    gm = Player(aeious_sheet, ZOE, link=parcel(theirs))
    assert said in gm.answer
    assert "Offence 130 140" in gm.text
    assert gm.saved == [ZOE]
    assert gm.click("accept").saved == [theirs]
    assert gm.click("undo").saved == [ZOE]
    assert gm.set(link=parcel(theirs)).click("decline", "accept").saved == [ZOE]


@pytest.mark.parametrize(
    ("link", "said"),
    [
        (parcel(ZOE), "already have"),
        (parcel(ZOE)[:-20], "cut off"),
        (parcel(samples.heroes(combat.GAME)[0], combat.GAME), "an AltReal character"),
        (parcel(replace(ZOE, known_powers=(KnownPower(kind=Kind.SKILL),))), "A power must"),
    ],
)
def test_a_link_with_nothing_to_offer_changes_nothing(link, said):
    gm = Player(aeious_sheet, ZOE, link=link)
    assert said in gm.answer
    assert gm.saved == [ZOE]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (write_character(ZOE, period.GAME)[:-9].encode(), "damaged"),
        (json.dumps({"format": 99}).encode(), "newer"),
        (document_for({}).encode(), "not one character"),
        (b"\xff\xfe", "not UTF-8"),
    ],
)
def test_a_bad_file_changes_nothing(content, said):
    gm = Player(aeious_sheet, ZOE).upload("open", content)
    assert said in gm.answer
    assert gm.saved == [ZOE]


def test_a_stale_notebook_catches_up_and_overwrites_nothing(tmp_path):
    (tmp_path / "_config.yml").touch()
    first = Player(host=FileHost(tmp_path / "own")).click("copy")
    second = Player(host=FileHost(tmp_path / "own"))
    first.click("luck-down")
    assert "not applied" in second.click("chions-down").answer
    assert second.click("luck-down").answer == "Luck 9 → 8."


def test_a_blank_sheet_has_room_for_each_games_stats():
    assert "Chions" in aeious_blank_sheet()._repr_html_()
    assert "Weapons" in altreal_blank_sheet()._repr_html_()
