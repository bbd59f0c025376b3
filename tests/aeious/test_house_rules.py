import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import aeious
from aeious import AS_WRITTEN, Kind, RulesError, altreal
from aeious.settings.house_rules import read_rules, template, write_rules
from aeious.settings.ruleset import SETTINGS
from aeious.tuning.aeious_measures import TARGETS
from aeious.tuning.balance import effect_on
from support.editions import ROOT, SAMPLES
from support.strategies import rulesets

SAMPLE = SAMPLES / "house-rules-1.toml"


def test_a_file_of_format_1_still_opens():
    rules = aeious.load_rules(SAMPLE)
    assert rules.differences() == {
        "title": "Thursday table",
        "aeious.ceiling": 95,
        "aeious.expertise_step": 500,
        "aeious.expertise_rounding": "down",
        "aeious.divisors.sequra": 4,
        "altreal.everyone_acts": True,
        "altreal.calls.spot_lands": "C",
    }
    assert aeious.functional_level("sequra", rules=rules) == 380


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: re.sub(r"(?m)^[^=\n]+", lambda key: key[0].upper(), text),
        lambda text: text.replace('"down"', '"Down"').replace('"C"', '"c"'),
        lambda text: "\n\n" + text.replace("\n", "  \n\n\t").rstrip(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(resave):
    assert read_rules(resave(SAMPLE.read_text()).encode(), "x") == aeious.load_rules(SAMPLE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[aeious]\nceilling = 95", "'aeious.ceilling'. Did you mean aeious.ceiling?"),
        ("ceiling = 95", "Did you mean aeious.ceiling?"),
        ("[aeios]\nceiling = 95", "Did you mean aeious.ceiling?"),
        ("[aeios]", "no setting 'aeios'"),
        ("aeious = 5", "aeious must be a heading"),
        ('[aeious]\nceiling = "95"', "aeious.ceiling must be a whole number, not '95'"),
        ("[aeious]\nceiling = true", "aeious.ceiling must be a whole number"),
        ("[altreal]\neveryone_acts = 1", "altreal.everyone_acts must be true or false"),
        ("[aeious]\nexpertise_step = 0", "aeious.expertise_step must be from 1"),
        ("[aeious]\nceiling = 95\nexpertise_cap = 94", "aeious.ceiling (95) cannot be above"),
        ("[aeious]\nceiling = 95\nCeiling = 94", "aeious.ceiling is set twice"),
        ("[altreal.chart]\ntop_key = 99", "altreal.chart.top_key (99) is too high"),
        ("[altreal.chart]\nthird_from = 100", "cannot be above altreal.chart.third_from"),
        ("format = 4\nnovelty = 1", "format is newer"),
        ("games = []", "games must list"),
        ("title = “Sons”\n", "title = “Sons”"),
        ("[aeious]\nexpertise_step = 1,000\n", "expertise_step = 1,000"),
        pytest.param("#" * 1_000_001, "over 1 MB", id="large"),
        pytest.param("a = " + "[" * 5000, "not valid TOML", id="deep"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, text, message):
    path = tmp_path / "ours.toml"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(RulesError, match=rf"(?s)ours\.toml: .*{re.escape(message)}"):
        aeious.load_rules(path)


def test_another_encoding_and_a_missing_file_are_named(tmp_path):
    with pytest.raises(RulesError, match="Save it again as UTF-8"):
        read_rules('title = "Zoë"'.encode("utf-16"), "x")
    with pytest.raises(RulesError, match=r"absent\.toml cannot be read"):
        aeious.load_rules(tmp_path / "absent.toml")


@given(rulesets, st.text(max_size=40))
def test_what_is_written_reads_back(rules, title):
    rules = rules.changed({"title": title})
    assert read_rules(write_rules(rules).encode(), "x") == rules


def test_the_template_changes_nothing_and_offers_every_setting():
    assert read_rules(template().encode(), "x") == AS_WRITTEN
    uncommented = re.sub(r"(?m)^# (?!title|games)(\w+ =)", r"\1", template().partition("# [[")[0])
    assert read_rules(uncommented.encode(), "x") == AS_WRITTEN
    assert len(re.findall(r"(?m)^\w+ =", uncommented)) == len(SETTINGS) + 1


def test_the_manuals_example_reads():
    example, *_ = re.findall(r"(?s)```toml\n(.*?)```", (ROOT / "docs/house-rules.md").read_text())
    assert read_rules(example.encode(), "x").aeious.ceiling == 95


@given(rulesets, st.integers(-10, 600))
def test_any_accepted_chart_gives_each_roll_one_result(rules, sc):
    row = altreal.success_chart(sc, rules=rules)
    assert all(row.bands.values())
    assert [roll for band in (*row.bands.values(), row.failures) for roll in band] == [
        *range(1, 101)
    ]


def test_gains_and_losses_match_a_walk_over_every_level():
    after = AS_WRITTEN.changed({"aeious.ceiling": 95, "aeious.divisors.sequra": 7})
    changes = {
        level: aeious.check(level, "sequra", rules=after).target
        - aeious.check(level, "sequra").target
        for level in range(10_000)
    }
    effect = effect_on(TARGETS[Kind.SEQURA], AS_WRITTEN, after)
    for shift, sign in zip((effect.gain, effect.loss), (1, -1), strict=True):
        felt = {level: change for level, change in changes.items() if change * sign > 0}
        assert (shift.first, shift.last, shift.most) == (
            min(felt),
            max(felt),
            max(felt.values(), key=abs),
        )


@pytest.mark.parametrize("shape", ["{}", "[{}]", "[[{}]]", "{{ a = {{ b = {} }} }}"])
@pytest.mark.parametrize(
    "value", ["0x" + "f" * 4000, "9" * 5000, "nan", "1979-05-27"], ids=lambda value: value[:4]
)
def test_no_value_of_any_key_escapes_as_another_error(shape, value):
    for key in ("format", "title", "games", "aeious", "unknown", *SETTINGS):
        with pytest.raises(RulesError, match=r"^mine\.toml: "):
            read_rules(f"{key} = {shape.format(value)}".encode(), "mine.toml")


@pytest.mark.parametrize(
    "content",
    [
        b"games = " + b"[" * 3000 + b"]" * 3000,
        b"[aeious.ceiling" + b".a" * 1500 + b"]",
        b"a." * 9000 + b"a=1",
    ],
    ids=["lists", "headings", "keys"],
)
def test_deep_nesting_is_refused(content):
    with pytest.raises(RulesError, match=r"^mine\.toml: "):
        read_rules(content, "mine.toml")


def test_rich_text_is_named():
    with pytest.raises(RulesError, match=r"is rich text, not plain text\. Save it as plain text"):
        read_rules(rb"{\rtf1\ansi format = 1}", "mine.toml")
