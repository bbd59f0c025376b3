"""Rules that arrive are added, Play only chooses, and no step loses a table's rules."""

import json
from pathlib import Path
from urllib.parse import parse_qs

import pytest

from aeious import AS_WRITTEN, load_rules
from aeious.settings.changes_in_words import changes_between, changes_in_words
from aeious.settings.house_rules import read_rules, write_rules
from aeious.table.posted_rules import posting
from aeious_widgets import rules_in_force
from aeious_widgets.aeious.tools import aeious_workbench
from aeious_widgets.jupyter.file_host import FileHost
from aeious_widgets.kit.link_text import pack
from support.devices import SITE, Device
from support.driving import Driver
from support.editions import SAMPLES

THEIRS = AS_WRITTEN.changed({"title": "<b>Thursday</b>", "aeious.ceiling": 95})
MINE = AS_WRITTEN.changed({"aeious.ceiling": 85, "altreal.iv_drop": 7})
WORDY = load_rules(SAMPLES / "house-rules-2.toml")
OFFER = pack("rules", write_rules(THEIRS))
BY_HAND = "# Agreed on Thursday\n[aeious]\nceiling = 85  # was too easy\n"

pytestmark = pytest.mark.usefixtures("few_fights")


def edition(device, parcel=""):
    link = {"link": parcel} if parcel else {}
    return device.open(rules_in_force, device.published, device.published, link=link)


def playing(rules, **more):
    """A device as release 0.2 left it."""
    device = Device()
    device.posted[0] = json.dumps(posting(rules) | more)
    return device


def switch(device, *, off):
    """The notice's buttons."""
    kept = json.loads(device.posted[0])
    device.posted = [json.dumps(kept | {"off": off, "at": kept["at"] + 1}), None]


def followed(device):
    """The rules that pages follow, which must be the table's."""
    kept = json.loads(device.posted[1] or device.posted[0] or '{"off": true}')
    rules = device.published if kept.get("off") else read_rules(kept["toml"].encode(), "kept")
    assert rules == device.table.rules
    return rules


def sets(device):
    return [one.rules for one in device.table.rule_sets()]


@pytest.mark.parametrize("published", [AS_WRITTEN, MINE])
def test_a_reader_with_no_rules_of_their_own_gets_them_at_once_and_can_go_back(published):
    tab = edition(device := Device(published), OFFER)
    assert (followed(device), tab.session.link()) == (THEIRS, {})
    assert "<b>" not in tab.html
    tab.set(rules_set="").click("rules-play")
    assert (followed(device), sets(device)) == (published, [THEIRS])


def test_a_reader_with_other_rules_sees_the_changes_and_chooses():
    tab = edition(device := playing(MINE), OFFER)
    assert followed(device) == MINE
    assert "Ceiling: 95 (was 85)" in tab.text
    tab.click("rules-play")
    assert (followed(device), sets(device)) == (THEIRS, [MINE, THEIRS])
    tab.click("undo")
    assert followed(device) == MINE


def test_rules_that_were_switched_off_outlast_a_link_and_play():
    tab = edition(device := playing(MINE, off=True), OFFER)
    device.open(aeious_workbench).set(ceiling=70).click("play")
    assert followed(device).aeious.ceiling == 70
    tab.look().set(rules_set=device.table.rule_sets()[0].record).click("rules-download")
    assert tab.wishes["downloads"][0]["content"] == write_rules(MINE)


def test_playing_an_older_draft_keeps_a_links_rules():
    bench = (device := Device()).open(aeious_workbench).set(ceiling=70)
    edition(device, OFFER)
    bench.click("play")
    assert followed(device).aeious.ceiling == 70
    assert THEIRS in sets(device)


def test_the_notice_and_every_tab_agree():
    first, second = edition(device := playing(MINE)), edition(device)
    for off, rules in ((True, AS_WRITTEN), (False, MINE), (True, AS_WRITTEN)):
        switch(device, off=off)
        for tab in (first, second):
            assert tab.look().host.table.rules == followed(device) == rules
    assert sets(device) == [MINE]


def test_deleting_the_set_in_force_goes_back_to_the_published_rules_until_undone():
    first, second = edition(device := playing(MINE)), edition(device)
    first.click("rules-delete", "rules-delete")
    second.look()
    assert (followed(device), sets(device)) == (AS_WRITTEN, [])
    second.click("undo")
    assert followed(device) == MINE


@pytest.mark.parametrize("cleared", [{"lines": {}}, {"posted": [None, None]}])
def test_either_store_makes_the_other_good(cleared):
    edition(device := Device(), OFFER)
    vars(device).update(cleared)
    edition(device)
    assert followed(device) == THEIRS


def test_a_set_is_renamed_copied_and_shared():
    tab = edition(device := playing(WORDY)).set(rules_name="Ours").click("rules-rename")
    assert json.loads(device.posted[0])["name"] == "Ours"
    assert "already" in tab.click("rules-copy").set(rules_name="ours").click("rules-rename").answer
    assert [one.name for one in device.table.rule_sets()] == ["Ours", "Ours 2"]
    assert sets(device) == [WORDY, WORDY]
    assert f"{SITE}reference/edition.html#" in tab.click("rules-share").html


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 2}', "newer"),
        ("{torn", "damaged"),
        ('{"format": 1, "toml": "x = 1"}', "no setting"),
    ],
)
def test_rules_in_force_that_cannot_be_read_are_left_alone_and_offered(text, cause):
    (device := Device()).posted[0] = text
    edition(device, OFFER)
    [kept] = edition(device).host.table.unreadable()
    assert (device.posted[0], kept.content, followed(device)) == (text, text, THEIRS)
    assert cause in kept.reason


@pytest.mark.parametrize(
    ("parcel", "cause"),
    [
        (OFFER[:-12], "cut off"),
        (pack("rules", "[aeious]\nceiling = 500"), "ceiling"),
        (pack("rules", '"$"' + ".a" * 20_000 + " = 1"), "too many parts"),
        (pack("rules", '["$"' + '."$"' * 20_000 + "]"), "too many parts"),
        (pack("rules", "x = {'$'" + " . '='" * 20_000 + " = 1}"), "too many parts"),
    ],
    ids=["cut", "value", "key", "heading", "inline"],
)
def test_a_bad_link_changes_nothing(parcel, cause):
    assert cause in edition(device := playing(MINE), parcel).answer
    assert (followed(device), sets(device)) == (MINE, [MINE])


def test_what_release_0_2_stored_and_linked_opens_whole():
    (device := Device()).posted[0] = (SAMPLES / "played-rules-1.json").read_text()
    link = (SAMPLES / "rules-link-1.txt").read_text().strip().partition("#")[2]
    edition(device, parse_qs(link)["rules_in_force.link"][0])
    assert followed(device).differences() == {"title": "Thursday table", "aeious.ceiling": 95}
    assert sets(device)[1:] == [WORDY]


class Notebook(Driver):
    def __init__(self, folder):
        super().__init__(aeious_workbench)
        self.file, self.host = folder / "house-rules.toml", FileHost(folder, ["table"])
        self.host.catch_up()
        self.session.keep_in(self.host)

    def _send(self, key, **event):
        self.host.catch_up()
        super()._send(key, **event)
        self.session.follow_table()
        self.host.collect()


def test_what_was_typed_into_the_file_outlasts_play_with_its_comments(tmp_path):
    bench = Notebook(tmp_path).set(ceiling=70)
    bench.file.write_text(BY_HAND)
    assert load_rules(bench.click("play").file).aeious.ceiling == 70
    assert [one.rules.aeious.ceiling for one in bench.host.table.rule_sets()] == [70, 85]
    assert (tmp_path / "play/earlier-rules/house-rules-1.toml").read_text() == BY_HAND
    assert bench.click("undo").file.read_text() == BY_HAND
    assert Notebook(tmp_path).host.table.rules.aeious.ceiling == 85


@pytest.mark.parametrize("text", [BY_HAND + "oops", "format = 9"])
def test_a_file_that_cannot_be_read_is_never_written(tmp_path, text):
    bench = Notebook(tmp_path).set(ceiling=70)
    bench.file.write_text(text)
    assert "left as it is" in bench.click("play").text
    [kept] = bench.host.table.unreadable()
    assert (kept.name, kept.content, bench.file.read_text()) == ("house-rules.toml", text, text)
    assert bench.host.table.rules == AS_WRITTEN
    bench.file.write_text(BY_HAND)
    assert load_rules(bench.click("play").file).aeious.ceiling == 70
    assert not bench.host.table.unreadable()


def test_play_is_refused_if_the_file_cannot_be_written(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    bench = Notebook(tmp_path).set(ceiling=70)
    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert "cannot be written: Permission denied" in bench.click("play").text
    assert bench.host.table.rules == AS_WRITTEN


def test_every_difference_gets_a_line():
    assert changes_in_words(AS_WRITTEN) == []
    assert changes_in_words(THEIRS) == ["AEIOUS, Ceiling: 95 (was 90)"]
    assert changes_in_words(AS_WRITTEN.changed({"games": ["aeious"]})) == ["AltReal is left out"]
    assert "AEIOUS, Rule in words added: Three hits" in changes_in_words(WORDY)
    assert "AEIOUS, Rule in words dropped: Three hits" in changes_between(WORDY, AS_WRITTEN)
    first, *rest = WORDY.differences()["rules_in_words"]
    reworded = WORDY.changed({"rules_in_words": [first | {"text": "Two."}, *rest]})
    assert changes_between(WORDY, reworded) == ["AEIOUS, Rule in words changed: Three hits"]
    gear = {"weapons": [{"name": "Shield", "base": 2}], "armor": [{"name": "Shield", "stops": 3}]}
    assert changes_in_words(AS_WRITTEN.changed(gear)) == [
        "AltReal, Weapon added: Shield",
        "AltReal, Armor added: Shield",
    ]
