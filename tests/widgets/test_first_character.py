"""The guided start, and the words and links that explain a sheet."""

import re
from html import unescape

import nbformat
import pytest

from aeious import AS_WRITTEN
from aeious.fights import combat
from aeious.table import moves
from aeious.table.backup_file import write_backup
from aeious.table.characters import Shelf
from aeious.table.loading import load_table
from aeious_widgets.aeious import (
    aeious_archetypes,
    aeious_first_character,
    aeious_sheet,
    aeious_workbench,
)
from aeious_widgets.altreal import altreal_first_character, altreal_sheet
from aeious_widgets.kit.effect_builder import EffectBuilder
from aeious_widgets.live.state import State
from aeious_widgets.live.tree import children_of
from aeious_widgets.live.values import VALUED
from aeious_widgets.tools.arrivals.control import Arrivals
from aeious_widgets.tools.reference.differences import edition_differences
from aeious_widgets.tools.sheet.conditions import SheetConditions
from support.devices import Device
from support.editions import ROOT

GAMES = {
    "aeious": (aeious_first_character, aeious_sheet, {}),
    "altreal": (altreal_first_character, altreal_sheet, {"background": 11}),
}
BOTH = pytest.mark.parametrize("game", GAMES)
OWN = {"game": "aeious", "name": "<b>Corsair", "stats": "A# 2, Offence 60"}


def guide(game, device, **choices):
    calculator, _, roll = GAMES[game]
    return device.open(calculator).set(**roll, **choices)


def names(game, device):
    return [one.name for one in device.table.party(game)]


@BOTH
def test_a_hero_is_kept_once_and_opens_on_their_sheet(game):
    device = Device()
    device.edit(moves.adding_character, combat.GAME, Shelf.BESTIARY, combat.Fighter(name="Mira"))
    guide(game, device, name="Earlier").click("keep")
    tab, other = (guide(game, device, name=name, strength=3) for name in (" Mira ", "mira"))
    assert names(game, device) == ["Earlier"]
    assert tab.click("keep", "keep").wishes["go"] == f"{game}/sheet"
    other.click("keep")
    assert names(game, device) == ["Earlier", "Mira"]
    sheet = device.open(GAMES[game][1])
    assert sheet.answer.startswith("Mira.")
    assert "07, " in sheet.set(own="07").click("roll-0").answer


@BOTH
def test_half_made_choices_come_back_from_the_address(game):
    archetype = {"aeious": "Mystic", "altreal": "Scout"}[game]
    tab = guide(game, Device(), archetype=archetype, name="Mira", signature=2, skill=3, roll="40")
    again = Device().open(GAMES[game][0], link=tab.session.link())
    assert again.link_is_sound
    assert again.html == tab.html
    assert again.answer.startswith(f"Mira the {archetype}")


def test_back_finds_a_renamed_hero_and_remakes_them_only_when_asked():
    device = Device()
    link = guide("altreal", device, name="Mira").click("keep").session.link()
    device.open(altreal_sheet).click("ph-down").set(view="Edit", edit_name="Myra")
    back = device.open(altreal_first_character, link=link)
    assert "Remake" not in back.text
    back.set(strength=3).click("keep")
    assert [(one.name, one.ph) for one in device.table.party("altreal")] == [("Myra", 49)]
    back.click("rebuild")
    assert [(one.name, one.ph) for one in device.table.party("altreal")] == [("Myra", 69)]
    assert back.click("undo").device.table.party("altreal")[0].ph == 49
    assert "Roll this first" in back.set(name="Tam").click("keep").text
    back.set(background=3).click("keep")
    assert names("altreal", device) == ["Myra", "Tam"]


@BOTH
def test_another_character_starts_with_no_name_and_none_of_the_last_ones_rolls(game):
    device = Device()
    tab = guide(game, device, name="Mira", roll="40")
    assert "Make another" not in tab.text
    assert tab.click("keep", "another").session.link() == {}
    assert "comes-into-view" in tab.html
    tab.set(**GAMES[game][2], name="Tam").click("keep")
    assert names(game, device) == ["Mira", "Tam"]


def test_the_sheet_opens_on_the_hero_who_was_there_last():
    device = Device()
    for name in ("Mira", "Tam"):
        guide("aeious", device, name=name).click("keep")
        sheet = device.open(aeious_sheet)
    assert device.open(aeious_sheet).answer.startswith("Tam.")
    device.open(aeious_sheet).set(choose=device.table.party("aeious")[0].record)
    assert device.open(aeious_sheet).answer.startswith("Mira.")
    assert sheet.look().answer.startswith("Tam.")


def test_nothing_is_kept_without_a_name_or_the_background_roll():
    tab = (device := Device()).open(altreal_first_character)
    assert "Give your character a name" in tab.click("keep").text
    assert "80 characters or fewer" in tab.set(name="x" * 81).click("keep").text
    assert "Roll this first" in tab.set(name="Mira").click("keep").text
    assert "from 1 to 20, not 21" in tab.set(background=21).click("keep").text
    assert (device.lines, tab.wishes.get("go")) == ({}, None)
    tab.click("background-dice", "keep")
    assert "Extraordinary attribute: " in device.table.party("altreal")[0].notes


def test_the_practice_swing_goes_by_the_target_on_show():
    tab = guide("aeious", Device(), strength=2)
    assert "A hit!You rolled 70, and needed 70 or lower" in tab.set(roll="70").text
    assert "A miss." in tab.set(roll="71").text


@BOTH
def test_an_empty_sheet_leads_to_the_guide_which_fills_it_in(game):
    device = Device()
    sheet = device.open(GAMES[game][1]).click("new")
    assert "This sheet is empty" in sheet.text
    link = {"hero": device.table.party(game)[0].record}
    guide(game, device, name="Mir").click("keep")
    tab = device.open(GAMES[game][0], link=link).set(**GAMES[game][2], name="Mir")
    tab.set(name="Mira").click("keep")
    assert names(game, device) == ["Mira", "Mir"]
    assert "This sheet is empty" not in sheet.look().set(who=link["hero"]).text


def test_a_tables_archetype_is_offered_first_as_text_and_listed_everywhere():
    rules = AS_WRITTEN.changed({"archetypes": [OWN]})
    tab = Device().open(aeious_first_character, rules=rules)
    assert "Which power" not in tab.text
    assert "Which power" in tab.set(archetype="Blade", skill=4, strength=4).text
    tab.set(archetype=OWN["name"], name="Mira").click("keep")
    assert tab.device.table.party("aeious")[0].offence == 80
    for html in (
        tab.html,
        *(f(rules)._repr_html_() for f in (edition_differences, aeious_archetypes)),
    ):
        assert "&lt;b&gt;Corsair" in html
        assert "<b>Corsair" not in html


def test_an_archetype_from_the_bench_travels_in_a_backup(tmp_path):
    bench = (device := Device()).open(aeious_workbench).click("content-add_archetypes")
    bench.set(content_game="altreal", content_name="Corsair", content_stats="IV 30, Luck 4")
    assert "Cutlass: SC 70" in bench.html
    assert "There is no stat 'Luck'" in bench.click("content-save").text
    bench.set(content_stats="IV 30", content_signatures="Hook: SC 60, base 9\nOar: SC 40, base 12")
    bench.click("content-save", "play")
    (backup := tmp_path / "backup.json").write_text(write_backup(device.table))
    tab = Device().open(altreal_first_character, rules=load_table(backup).rules)
    assert "Oar. You hit 4 times in 10, and a middling hit does 12 damage." in tab.text


def boxes_in(widget):
    """The titles of what is filled in. A form for effects or conditions is explained as one."""
    if isinstance(widget, SheetConditions):
        yield "Conditions"
    elif isinstance(widget, EffectBuilder):
        yield re.match("<b>(.*?)</b>", widget.children[0].value)[1]
    elif isinstance(widget, VALUED) and not isinstance(widget, State):
        yield widget.description
    elif not isinstance(widget, Arrivals):
        for child in children_of(widget):
            yield from boxes_in(child)


def sections_of(page):
    cells = nbformat.read(ROOT / "book" / f"{page}.ipynb", 4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"\W+", "-", heading.lower()).strip("-") for heading in headings}


@BOTH
def test_every_box_on_a_sheet_says_what_it_is_and_links_to_a_section_that_exists(game):
    tab = Device().open(GAMES[game][1]).click("copy")
    playing, editing = tab.html, tab.set(view="Edit").html
    explained = re.findall(
        r'class="help"[^>]*>([^<]*)<a href="[^"]*" data-page="([^"#]*)#?([^"]*)" target="_blank">'
        r'[^<]*<span class="unseen"> for (.*?), in a new tab',
        playing + editing,
    )
    for means, page, section, title in explained:
        assert len(means.split()) >= 4, title
        assert section in sections_of(page), title
    boxes = {*boxes_in(tab.session.tree)} - {"Character", "View"}
    boxes |= set(re.findall("<dt>(.*?)</dt>", playing))
    assert len(boxes) > 25
    assert boxes - {unescape(title) for *_, title in explained} == set()
