"""Looking rules up from a fight."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from aeious import AS_WRITTEN, Label, RulesError, notes
from aeious.altreal import notes as altreal_notes
from aeious.fights import Fight, combat, period
from aeious.settings.content import CHAPTERS, RuleInWords
from aeious.settings.fight_content import Weapon
from aeious_widgets.aeious.game import GAME as AEIOUS
from aeious_widgets.aeious.tracker import period_tracker
from aeious_widgets.altreal.game import GAME as ALTREAL
from aeious_widgets.kit.html_pieces import badge
from aeious_widgets.tools.tracker.rule_index import RuleIndex
from support.driving import Driver
from support.fights import example_fight, random_move

ROOT = Path(__file__).parents[2]
BOTH = pytest.mark.parametrize(("game", "module"), [(AEIOUS, notes), (ALTREAL, altreal_notes)])


def titles(rules):
    return [rule.title for rule in rules]


@BOTH
def test_every_note_is_filed_once_under_a_chapter_of_the_book(game, module):
    filed = [note.id for chapter in game.chapters for note in chapter.notes]
    assert sorted(filed) == sorted(note.id for note in module.ALL)
    assert {chapter.page for chapter in game.chapters} == set(CHAPTERS[game.name])
    for chapter in game.chapters:
        page = ROOT / "book" / game.name / f"{chapter.page}.ipynb"
        assert f"# {chapter.title}\\n" in page.read_text(encoding="utf-8")


@BOTH
def test_each_short_form_is_the_glossarys_and_finds_what_its_long_form_does(game, module):
    glossary = (ROOT / "book/reference/glossary.ipynb").read_text(encoding="utf-8").casefold()
    index = RuleIndex(game, AS_WRITTEN)
    for short, long in game.short_forms.items():
        assert re.search(rf'"{short.casefold()}\\n",\s+"[^"]*{long.casefold()}', glossary)
        assert index.search(short) == index.search(long) != []


@pytest.mark.parametrize(("ours", "theirs"), [("armour", "ARMOR"), ("defence", " Defense ")])
def test_either_spelling_finds_the_same_rules(ours, theirs):
    index = RuleIndex(ALTREAL, AS_WRITTEN)
    assert index.search(ours) == index.search(theirs) != []


def test_an_abbreviation_is_matched_whole_and_titles_come_first():
    index = RuleIndex(ALTREAL, AS_WRITTEN)
    assert titles(index.search("ost"))[0] == altreal_notes.NO_TABLES.title
    assert titles(index.search("FD"))[0] == altreal_notes.FREE_DODGE.title
    assert index.search("mos") == index.search("(*") == []
    assert "Periods and actions" in titles(RuleIndex(AEIOUS, AS_WRITTEN).search("a#"))


def test_the_tables_own_rules_are_there_as_text_and_labelled():
    rules = AS_WRITTEN.changed({"aeious.reflex_divisor": 7})
    ours, written = (
        RuleIndex(AEIOUS, one).bearing(Label.HOUSE_RULE) for one in (rules, AS_WRITTEN)
    )
    assert set(titles(ours)) - set(titles(written)) == {"Periods and actions"}
    own = RuleInWords(game="aeious", title="<b>Grit", text="Reroll once.", chapter="aeious/check")
    (found,) = RuleIndex(AEIOUS, replace(rules, rules_in_words=(own,))).search("reroll")
    assert found.page == "aeious/check"
    assert found.bears(Label.HOUSE_RULE)
    assert "&lt;b&gt;Grit" in found.html


@pytest.mark.parametrize(("game", "engine"), [(AEIOUS, period), (ALTREAL, combat)])
def test_every_topic_that_a_fight_refuses_by_leads_to_a_rule(game, engine):
    fight, random, topics = example_fight(engine), Random(3), set()

    def noting(move, *arguments, play=fight.play, **options):
        try:
            play(move, *arguments, **options)
        except RulesError as error:
            topics.add(error.topic)

    fight.play = noting
    for _ in range(400):
        random_move(fight, random)
    index = RuleIndex(game, AS_WRITTEN)
    assert len(topics - {""}) >= 3
    assert [topic for topic in topics if topic and not index.about(topic)] == []


def test_the_panel_follows_the_rules_of_the_fight_that_is_open():
    table = Driver(period_tracker).click("rules-open").set(rules_find="reflex actions a turn")
    assert "A# ÷ 2 Reflex" in table.text
    saved = Fight(period.GAME, rules=AS_WRITTEN.changed({"aeious.reflex_divisor": 7})).save()
    assert "A# ÷ 7 Reflex" in table.upload("open", saved.encode()).text
    assert "No rule here mentions “<b>zzz”" in table.set(rules_find="<b>zzz").text
    assert "rules-panel" not in table.click("rules-close").html


@pytest.mark.parametrize("game", [AEIOUS, ALTREAL], ids=["AEIOUS", "AltReal"])
def test_a_rule_bears_the_labels_that_it_shows(game):
    changed = AS_WRITTEN.changed({"aeious.ceiling": 80, "altreal.everyone_acts": True})
    filling = RuleInWords(game="aeious", title="Wounds", text="Roll.", fills=notes.NO_DAMAGE.id)
    own = replace(changed, rules_in_words=(filling,), weapons=(Weapon(name="Pike", base=9),))
    for rule in (*RuleIndex(game, AS_WRITTEN).all, *RuleIndex(game, own).all):
        shown = {label for label in Label if badge(label) and badge(label) in rule.html}
        assert set(filter(rule.bears, Label)) == shown, rule.title
