import json
import re
from importlib import import_module

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aeious import AS_WRITTEN, RulesError, load_rules
from aeious.settings.content import notes_of
from aeious.settings.house_rules import read_rules, template, write_rules
from aeious.settings.ruleset import GAMES
from support.editions import ROOT, SAMPLES

SAMPLE = SAMPLES / "house-rules-2.toml"
REWORD = '[[rewordings]]\ngame = "aeious"\ntext = "Ours."\n'
RULE = '[[rules_in_words]]\ngame = "aeious"\ntitle = "Ours"\n'


def test_a_file_of_format_2_opens_whole_and_only_content_needs_that_format():
    rules = load_rules(SAMPLE)
    assert write_rules(rules) == SAMPLE.read_text(encoding="utf-8")
    bare = rules.changed({"rewordings": [], "rules_in_words": []})
    assert write_rules(bare).startswith("format = 1\n")


def test_content_reads_the_same_however_it_was_saved():
    names = r"(?m)^(\[.*|(game|note|fills) = .*|\w+ =)"
    shouted = re.sub(names, lambda found: found[0].upper(), SAMPLE.read_text(encoding="utf-8"))
    shouted = shouted.replace("\\n", "\\r\\n  ")
    assert read_rules(shouted.replace("\n", "\r\n").encode("utf-8-sig"), "x") == load_rules(SAMPLE)


@given(st.text(st.characters(exclude_categories=("Cc", "Cs")) | st.just("\n")))
def test_any_text_travels_through_the_file_and_through_json(text):
    rule = {"game": "altreal", "title": "Ours", "text": f"x{text}"}
    rules = AS_WRITTEN.changed({"rules_in_words": [rule]})
    from_json = AS_WRITTEN.changed(json.loads(json.dumps(rules.differences())))
    assert {rules, from_json, read_rules(write_rules(rules).encode(), "x")} == {rules}
    assert rules != AS_WRITTEN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (REWORD + 'note = "who_act"', "no aeious note 'who_act'. Did you mean who_acts?"),
        (REWORD + 'note = "no_damage"', 'fills = "no_damage"'),
        (REWORD, "It needs note."),
        ((REWORD + 'note = "luck"\n') * 2, "entry 2: An earlier entry has the same note"),
        (RULE + 'text = "a"\nfills = "no_damge"', "Did you mean no_damage?"),
        (RULE + 'txt = "a"', "Did you mean text?"),
        (RULE + 'text = "a"\nText = "b"', "text is set twice"),
        (RULE + 'text = " "', "text cannot be empty"),
        (RULE + "text = 5", "text must be text"),
        (RULE + 'text = "\\u0000"', "cannot be printed"),
        (RULE.replace("aeious", "aeios") + 'text = "a"', "Did you mean aeious?"),
        ('[rewordings]\ngame = "aeious"', "[[rewordings]] above each entry"),
        ("[[rewording]]", "Did you mean rewordings?"),
        ("rewordings = [1]", "must be a table of game, note, text and title"),
        pytest.param(RULE + f'text = "{"a" * 5001}"', "the most is 5,000", id="long"),
        pytest.param(RULE * 201, "the most is 200", id="many"),
        pytest.param(
            "".join(RULE.replace("Ours", str(n)) + f'text = "{"a" * 5000}"\n' for n in range(20)),
            "the most is 100,000",
            id="much",
        ),
    ],
)
def test_a_bad_entry_is_refused_with_the_cause(text, message):
    with pytest.raises(RulesError, match=rf"^ours\.toml: .*{re.escape(message)}"):
        read_rules(text.encode(), "ours.toml")


@pytest.mark.parametrize("game", GAMES)
def test_every_note_has_its_own_id_in_the_template(game):
    module = import_module("aeious.notes" if game == "aeious" else "aeious.altreal.notes")
    # The constants' names are released, so ids that match them cannot drift.
    assert all(getattr(module, id.upper()) is note for id, note in notes_of(game).items())
    assert len(notes_of(game)) == len(module.ALL)
    for note in module.ALL:
        assert note.game == game
        assert re.search(rf"#   {note.id} +{note.label}: {re.escape(note.title)}\n", template())


def test_the_templates_entries_are_the_manuals_and_they_read():
    entries = "# [[" + template().partition("# [[")[2]
    offered = read_rules(re.sub(r"(?m)^# (\[\[|\w+ =)", r"\1", entries).encode(), "x")
    manual = (ROOT / "docs/house-rules.md").read_text()
    _, example, altreal_archetype = re.findall(r"(?s)```toml\n(.*?)```", manual)
    assert read_rules(altreal_archetype.encode(), "x").archetypes
    assert offered == read_rules(example.encode(), "x")
    assert len(offered.content("aeious")) == 4
