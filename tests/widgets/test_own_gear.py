import nbformat
import pytest
from bs4 import BeautifulSoup

from aeious import AS_WRITTEN, load_rules, notes
from aeious.settings.content import CHAPTERS
from aeious_widgets import callouts, edition_differences, table_rules
from aeious_widgets.aeious.screen import aeious_screen
from aeious_widgets.altreal.action import action_calculator
from aeious_widgets.altreal.blows import called_shot_odds, damage_odds, duel_odds
from aeious_widgets.altreal.screen import altreal_screen
from aeious_widgets.altreal.tracker import combat_tracker
from aeious_widgets.live.markup import join
from aeious_widgets.live.styles import SITE_VARIABLE
from support import editions
from support.driving import Driver
from support.editions import ROOT, SAMPLES

RULES = load_rules(SAMPLES / "house-rules-2-attacks.toml")

pytestmark = pytest.mark.usefixtures("few_fights")


def soup(printed):
    return BeautifulSoup(join(printed.html), "html.parser")


@pytest.mark.parametrize(
    ("calculator", "weapon", "armor"),
    [
        (action_calculator, "weapon", "armor"),
        (damage_odds, "weapon", "armor"),
        (called_shot_odds, "base", "spot"),
        (duel_odds, "first_base", "second_armor"),
    ],
)
def test_a_name_gives_the_answer_of_its_number(calculator, weapon, armor):
    plain, own = Driver(calculator), Driver(calculator, rules=RULES)
    before = own.answer
    assert before == plain.answer
    own.set(**{weapon: "longsword", armor: "Chain mail"})
    assert before != own.answer == plain.set(**{weapon: 17, armor: 5}).answer
    assert "Did you mean Chain mail?" in own.set(**{armor: "chainmale"}).answer


def test_the_action_calculator_has_dice_only_for_tables_that_exist():
    assert "location_roll" not in Driver(action_calculator).session.controls
    page = Driver(action_calculator, rules=RULES).set(location_roll="00")
    assert "Location: A <i>limb</i>" in page.answer


def test_the_tracker_takes_names_and_typed_table_dice():
    page = Driver(combat_tracker, rules=RULES)
    page.set(roster_text="Name,IV,SC,Weapon,Side\nAna,47,65,Longsword,Us\nBor,30,50,9,Them")
    page.click("roster-add")
    page.with_dice("attack-go", 30, 5)
    assert "17 damage" in page.text
    assert "The location roll is 05: Head." in page.text


@pytest.mark.parametrize(
    "printed",
    [table_rules(RULES, "altreal/action"), altreal_screen(RULES), edition_differences(RULES)],
)
def test_each_list_is_printed_as_text_under_its_label(printed):
    tables = soup(printed).select(".own-gear, .own-rolls")
    titles = ["Weapons", "Armor", "Hit location", "Criticals"]
    assert [table.caption.text for table in tables] == [f"{one} House rule" for one in titles]
    assert "Bor's <b>axe</b>" in tables[0].text
    assert "61–00A <i>limb</i>" in tables[2].text


def test_a_chapter_shows_its_own_rules_and_no_others():
    rules = load_rules(SAMPLES / "house-rules-2.toml")
    assert "regain 5 PR" in soup(table_rules(rules, "altreal/health")).text
    assert join(table_rules(rules, "altreal/action").html, table_rules(RULES, "x").html) == ""


def test_every_chapter_is_on_offer_and_prints_its_entries():
    offered = [f"{game}/{page}" for game, listed in CHAPTERS.items() for page in listed]
    assert offered == editions.CHAPTERS
    for page in offered:
        cells = nbformat.read(ROOT / f"book/{page}.ipynb", as_version=4).cells
        assert f'table_rules(rules, "{page}")' in [cell.source for cell in cells]


def test_only_a_missing_box_leads_to_the_workbench(monkeypatch):
    def links():
        boxes = callouts(AS_WRITTEN, notes.NO_DAMAGE, notes.LANDING)
        assert "workbench" not in boxes._repr_markdown_()
        return [link["href"] for link in soup(boxes).select("a")]

    monkeypatch.delenv(SITE_VARIABLE, raising=False)
    assert links() == ["../aeious/workbench.ipynb"]
    monkeypatch.setenv(SITE_VARIABLE, "1")
    bench = "aeious_workbench"
    assert links() == [f"../aeious/workbench.html?v=1&{bench}.fill=no_damage#{bench}"]


def test_effects_print_in_plain_words_and_only_in_their_own_game():
    rules = load_rules(SAMPLES / "house-rules-3.toml")
    altreal = ["On a hit: bleeds 1.", "2d8+1", "While worn: AGL −20.", "Bleeds 2, 1d4 pain."]
    altreal += ["Dazed, loses 1d4 MH each instant.", "Lasts until removed.", "gap {see the map}"]
    aeious = ["Loses 2 slots each period, Dodge −20.", "Rolled on a fumble", "5–6A backlash"]
    for printed, wanted in [
        (table_rules(rules, "altreal/action"), altreal),
        (altreal_screen(rules), altreal),
        (table_rules(rules, "aeious/combat"), aeious),
        (aeious_screen(rules), aeious),
        (edition_differences(rules), altreal + aeious),
    ]:
        text = soup(printed).text
        assert [words for words in altreal + aeious if words in text] == wanted
