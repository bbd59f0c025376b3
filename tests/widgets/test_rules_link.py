"""A link or a file gives a reader a table's rules, and never takes their own unasked."""

from urllib.parse import parse_qs

import pytest

from aeious import AS_WRITTEN, load_rules
from aeious.settings.house_rules import read_rules, write_rules
from aeious_widgets import rules_in_force
from aeious_widgets.kit.link_text import pack
from aeious_widgets.live.hosts import PageHost
from aeious_widgets.tools.reference.differences import changes_between, changes_in_words
from aeious_widgets.tools.reference.rules_link import rules_link
from support.driving import Driver
from support.editions import SAMPLES

SITE = "https://table.example/book/"
THEIRS = AS_WRITTEN.changed({"title": "<b>Thursday</b>", "aeious.ceiling": 95})
MINE = AS_WRITTEN.changed({"aeious.ceiling": 85, "altreal.iv_drop": 7})
WORDY = load_rules(SAMPLES / "house-rules-2.toml")


def parcel_in(link):
    return parse_qs(link.strip().partition("#")[2])["rules_in_force.link"][0]


OFFER = parcel_in(rules_link(THEIRS, SITE))


class Reader(Driver):
    def __init__(self, rules, parcel="", published=AS_WRITTEN, site=SITE):
        super().__init__(rules_in_force, rules, published)
        self.host = PageHost(site=site)
        assert self.session.follow_link({"link": parcel})
        self.session.keep_in(self.host)

    def played(self):
        play = self.host.collect().get("play")
        return play and read_rules(play["toml"].encode(), "played")


@pytest.mark.parametrize("published", [AS_WRITTEN, MINE])
def test_a_reader_with_no_rules_of_their_own_gets_them_at_once(published):
    reader = Reader(published, OFFER, published)
    assert reader.played() == THEIRS
    assert reader.session.link() == {}
    assert "<b>" not in reader.html
    for rules, is_told in ((THEIRS, True), (published, False)):
        again = Reader(rules, published=published)
        again.session.take_up(reader.session.inputs())
        assert ("now follows" in again.answer) == is_told
        assert again.played() is None


@pytest.mark.parametrize("by_file", [False, True])
@pytest.mark.parametrize(("choice", "played"), [("accept", THEIRS), ("decline", None)])
def test_a_reader_with_other_rules_sees_the_changes_and_chooses(by_file, choice, played):
    reader = Reader(MINE, "" if by_file else OFFER)
    if by_file:
        reader.upload("open", write_rules(THEIRS).encode())
    assert reader.played() is None
    assert "Ceiling: 95 (was 85)" in reader.answer
    assert f"turn: {AS_WRITTEN.altreal.iv_drop} (was 7)" in reader.answer
    assert reader.click(choice).played() == played
    assert reader.session.link() == {}
    assert "would change" not in reader.answer
    assert reader.click("accept").played() is None


def test_in_a_notebook_the_published_rules_are_the_readers_own():
    reader = Reader(MINE, published=MINE, site="")
    assert reader.upload("open", write_rules(THEIRS).encode()).played() is None
    assert "publish your own" in reader.click("decline", "share").text


@pytest.mark.parametrize("rules", [AS_WRITTEN, MINE])
@pytest.mark.parametrize(
    ("parcel", "cause"),
    [
        (OFFER[:-12], "cut off"),
        (OFFER.replace(".", ".A", 1), "damaged"),
        (pack("rules", "[aeious]\nceiling = 500"), "ceiling"),
    ],
)
def test_a_bad_link_changes_nothing(rules, parcel, cause):
    reader = Reader(rules, parcel)
    assert cause in reader.answer
    assert "Your rules are unchanged" in reader.answer
    assert (reader.played(), reader.session.link()) == (None, {})


def test_a_bad_file_changes_nothing():
    reader = Reader(AS_WRITTEN).upload("open", b"celing = 95", "ours.toml")
    assert "ours.toml" in reader.answer
    assert reader.played() is None


def test_the_same_rules_say_so():
    reader = Reader(THEIRS, OFFER)
    assert "already play" in reader.answer
    assert (reader.played(), reader.session.link()) == (None, {})


def test_it_looks_the_same_whatever_was_published_until_asked_to_share():
    reader = Reader(THEIRS)
    assert reader.html == Reader(THEIRS, published=THEIRS, site="").html
    assert "<svg" not in reader.html
    assert f'data-copy="{SITE}reference/edition.html#v=1&amp;rules_in_force.link={OFFER}"' in (
        reader.click("share").html
    )
    assert "<svg" in reader.html


def test_the_sample_link_opens_whole():
    link = (SAMPLES / "rules-link-1.txt").read_text()
    assert Reader(AS_WRITTEN, parcel_in(link)).played() == WORDY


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
