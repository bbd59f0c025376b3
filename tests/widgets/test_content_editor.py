from dataclasses import fields

import ipywidgets as widgets
import pytest

from aeious import AS_WRITTEN
from aeious.settings.content import LISTS
from aeious.settings.starters import with_starters
from aeious_widgets import Answer, calculator
from aeious_widgets.tools.bench.content_editor import ContentEditor
from support.driving import Driver

SWORD, AXE = {"name": "Sword", "base": 14}, {"name": "Axe", "base": 16}


@calculator
def holder(editor):
    return widgets.VBox([Answer(), editor])


def editor_of_its_own():
    editor = ContentEditor("aeious", lambda lists, _: setattr(editor, "value", lists))
    return editor


def opened(**lists):
    editor = editor_of_its_own()
    editor.value = lists
    return editor, Driver(holder, editor)


@pytest.mark.parametrize("key", LISTS)
def test_every_kind_is_added_reopened_and_removed(key):
    editor, page = opened()
    examples = {part.name: part.metadata["example"] for part in fields(LISTS[key])}
    page.click(f"content-add_{key}")
    examples.pop("effects", None)
    if examples.pop("lasts", None):
        examples["lasts"] = "until removed"
        page.set(content_lasts="removed")
    for name, value in examples.items():
        if name != "lasts" and f"content-{name}" in page.session.controls:
            page.set(**{f"content-{name}": "\n".join(value) if type(value) is list else str(value)})
    assert page.session.link() == {}
    expected = AS_WRITTEN.changed({key: [examples]}).differences()
    page.click("content-save")
    assert editor.value == expected
    page.click(f"content-edit_{key}_1", "content-save")
    assert editor.value == expected
    page.click(f"content-edit_{key}_1", "content-remove")
    assert editor.value == {}


def test_an_edit_keeps_its_place_and_a_refusal_keeps_what_was_typed():
    editor, page = opened(weapons=[SWORD, AXE])
    page.click("content-edit_weapons_1").set(content_name="axe", content_base="lots")
    assert "Base damage must be a whole number, not 'lots'" in page.click("content-save").text
    assert "'axe' is there already" in page.set(content_base=9).click("content-save").text
    assert editor.value == {"weapons": [SWORD, AXE]}
    page.set(content_name="<b>Club</b>").click("content-save")
    assert editor.value == {"weapons": [{"name": "<b>Club</b>", "base": 9}, AXE]}
    assert "&lt;b&gt;Club" in page.html


def test_it_begins_on_a_missing_note():
    editor = editor_of_its_own()
    editor.begin("altreal", fills="no_mind")
    Driver(holder, editor).set(content_text="You faint.").click("content-save")
    [rule] = AS_WRITTEN.changed(editor.value).rules_in_words
    assert (rule.game, rule.fills, rule.title) == ("altreal", "no_mind", "When MH runs out")


def test_the_choices_follow_the_game_and_keep_an_editions_own_page():
    rule = {"game": "aeious", "title": "Ours", "text": "So.", "chapter": "our/page"}
    editor, page = opened(rules_in_words=[rule])
    page.click("content-edit_rules_in_words_1", "content-save")
    assert editor.value == {"rules_in_words": [rule]}
    page.click("content-edit_rules_in_words_1").set(content_game="altreal")
    page.set(content_chapter="altreal/loop").click("content-save")
    assert editor.value["rules_in_words"] == [rule | {"game": "altreal", "chapter": "altreal/loop"}]


def rules_in(editor):
    return AS_WRITTEN.changed(editor.value)


def test_a_pasted_table_is_shown_as_it_was_read_before_it_is_kept():
    editor, page = opened()
    pasted = "| Roll | Wound |\n|-|-|\n| 1-4 | <b>Cut</b> {bleed 2} |\n| 5+ | Maimed |"
    page.click("content-add_d100_tables").set(content_rows=pasted)
    assert "Choose the die" in page.text
    page.set(content_die=8)
    for seen in ("a d8 table of 2 rows", "1–4 <b>Cut</b> bleeds 2", "5–8 Maimed", "as a heading"):
        assert seen in page.text
    assert editor.value == {}
    page.click("content-save")
    [table] = rules_in(editor).d100_tables
    assert (table.game, table.die, table.result(8)) == ("aeious", 8, "Maimed")


def test_a_rows_effects_are_added_and_removed_from_menus():
    editor, page = opened()
    page.click("content-add_d100_tables").set(content_rows="1-5 Cut {{x}} {bleed 2}\n6 Maimed")
    page.click("content-effects-remove1").set(content_row=6, content_effects_what="multiply")
    page.click("content-effects-add").set(content_effects_what="lose").click("content-save")
    [table] = rules_in(editor).d100_tables
    assert table.rows == ("1-5 Cut {{x}}", "6 Maimed {damage x2} {lose 1 slot}")


def test_a_condition_is_made_from_menus_for_either_game():
    editor, page = opened()
    page.click("content-add_conditions").set(content_game="altreal", content_name="Burning")
    page.set(content_effects_what="ph", content_effects_amount="1d4")
    assert "Loses 1d4 PH each instant" in page.text
    page.set(content_lasts="instant", content_lasts_count=3).click("content-save")
    made = {"name": "Burning", "effects": "{drain 1d4 ph}", "lasts": "for 3 instants"}
    assert editor.value == {"conditions": [{"game": "altreal", **made}]}


def test_one_tap_adds_the_starters_and_each_reopens_unchanged():
    editor, page = opened()
    page.click("content-starter_criticals")
    expected = with_starters(AS_WRITTEN, "aeious").differences()
    assert editor.value == expected
    assert page.session.controls["content-starter_conditions"].disabled
    for key in [key for key in page.session.controls if key.startswith("content-edit_")]:
        page.click(key, "content-save")
        assert editor.value == expected


def test_a_renamed_condition_keeps_its_place_and_whatever_gives_it():
    lists = with_starters(AS_WRITTEN, "altreal").differences()
    editor, page = opened(**lists, weapons=[SWORD | {"effects": "{condition dazed for 1 turn}"}])
    page.click("content-edit_conditions_1", "content-remove")
    assert "“Sword” gives this condition" in page.text
    page.set(content_name="Groggy").click("content-save")
    rules = rules_in(editor)
    assert rules.conditions[0].name == "Groggy"
    assert rules.weapons[0].in_words() == "Groggy for 1 turn"
    assert rules.d100_tables[0].band(80).in_words() == "Their head rings (Groggy)"


def test_bold_is_taken_off_pasted_rows_but_not_off_kept_ones():
    editor, page = opened(d100_tables=[{"use": "critical", "rows": ["01-50: *Ow*", "51-00 Arm"]}])
    page.click("content-edit_d100_tables_1").set(content_rows="01-50: *Ow*\n51-00 **Leg**")
    page.click("content-save")
    assert rules_in(editor).d100_tables[0].rows == ("01-50: *Ow*", "51-00 Leg")
