import pytest
from bs4 import BeautifulSoup

from aeious import AS_WRITTEN, Label, load_rules, notes
from aeious.fights import Fight, combat
from aeious.settings.content import notes_of
from aeious_widgets.aeious.screen import aeious_screen
from aeious_widgets.altreal.screen import altreal_screen
from aeious_widgets.kit.printed import callouts, labelled
from aeious_widgets.live.markup import join
from aeious_widgets.live.spec import Spec
from aeious_widgets.tools.reference.differences import differences, edition_notice
from support.editions import SAMPLES

RULES = load_rules(SAMPLES / "house-rules-2.toml")
LANDING, HOLDING = (own.text for own in RULES.rewordings)
HITS, WIND = "takes you out.", "regain 5 PR."


def boxes(printed):
    return BeautifulSoup(join(printed.html), "html.parser").select(".callout, li")


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        (callouts(RULES, notes.LANDING), [LANDING]),
        (callouts(RULES, notes.NO_DAMAGE, notes.NO_COMBOS), [HITS]),
        (labelled(RULES, notes.ALL, Label.RULING), [LANDING]),
        (aeious_screen(RULES), [LANDING, HITS]),
        (altreal_screen(RULES), [HOLDING, WIND]),
        (differences(RULES), [LANDING, HITS, HOLDING, WIND]),
        # The other game's changes are still in force, so they are still listed.
        (differences(RULES.changed({"games": ["altreal"]})), [LANDING, HITS, HOLDING, WIND]),
    ],
)
def test_a_tables_words_show_as_typed_and_as_a_house_rule(printed, expected):
    words = (LANDING, HITS, HOLDING, WIND)
    found = [(text, box) for box in boxes(printed) for text in words if text in box.text]
    assert [text for text, _ in found] == expected
    assert all([badge.text for badge in box.select(".badge")] == ["House rule"] for _, box in found)
    assert notes.LANDING.text not in join(printed.html)


def test_a_filled_gap_is_still_shown_as_missing():
    shown = boxes(callouts(RULES, notes.NO_DAMAGE))
    assert [box.select_one(".badge").text for box in shown] == ["Missing", "House rule"]


def test_a_rewording_does_not_hide_a_switch():
    own = {"game": "aeious", "note": "lowest_target", "text": "Some things cannot be done."}
    rules = AS_WRITTEN.changed({"rewordings": [own], "aeious.lowest_target": 0})
    [box] = boxes(callouts(rules, notes.LOWEST_TARGET))
    assert own["text"] in box.text
    assert "never falls below 0." in box.text


def test_words_alone_make_an_edition():
    rules = RULES.changed({"aeious.ceiling": 90})
    assert "4 changes" in edition_notice(rules).html
    assert "played as written" not in join(differences(rules).html)


def test_only_what_quotes_the_source_is_marked_as_written():
    every = [*notes_of("aeious").values(), *notes_of("altreal").values()]
    paragraphs = [p for box in boxes(callouts(AS_WRITTEN, *every)) for p in box.select("p")]
    marked = [p for p in paragraphs if "as-written" in p.get("class", ())]
    assert marked == [p for p in paragraphs if p.text.startswith("As written")] != []


def test_words_travel_with_a_calculator_and_a_saved_fight():
    spec = Spec("module", "name", "id", {"rules": RULES})
    assert Spec.from_json(spec.to_json()) == spec
    reopened = Fight(combat.GAME)
    reopened.open(Fight(combat.GAME, rules=RULES).save().encode(), "fight.json")
    assert reopened.scene.rules == RULES
