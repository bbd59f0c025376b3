from dataclasses import fields

import ipywidgets as widgets
import pytest

from aeious import AS_WRITTEN
from aeious.settings.content import LISTS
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
    for name, value in examples.items():
        if f"content-{name}" in page.session.controls:
            page.set(**{f"content-{name}": "\n".join(value) if name == "rows" else str(value)})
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
