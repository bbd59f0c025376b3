import json
import re
from base64 import b64decode
from contextlib import suppress

import pytest

from aeious import AS_WRITTEN, Kind, RulesError, check, load_rules
from aeious.settings import altreal_notes
from aeious.settings.house_rules import read_rules
from aeious.settings.ruleset import SETTINGS
from aeious.table.earlier.rules import draft_edits
from aeious.table.posted_rules import posting
from aeious.tuning.aeious_measures import TARGETS
from aeious.tuning.balance import effect_on, effects
from aeious.tuning.goals import ways_to
from aeious.tuning.measures import MEASURES
from aeious_widgets.aeious.tools import aeious_workbench
from aeious_widgets.altreal.tools import altreal_workbench
from aeious_widgets.jupyter.file_host import FileHost
from aeious_widgets.tools.bench.change_report import effect_text
from support import devices
from support.driving import Driver
from support.editions import SAMPLES

BENCHES = {"aeious": aeious_workbench, "altreal": altreal_workbench}
pytestmark = pytest.mark.usefixtures("few_fights")


def downloaded(driver):
    return read_rules(b64decode(re.search(r"base64,([^\"]*)", driver.html)[1]), "download")


def test_every_setting_has_a_control():
    keys = {
        f"{game}.{key}" for game, bench in BENCHES.items() for key in Driver(bench).session.controls
    }
    assert keys >= SETTINGS.keys()


def test_what_if_the_ceiling_were_95():
    driver = Driver(aeious_workbench).set(ceiling=95)
    assert "Up to +5 points" in driver.text
    assert "Skill Level 91 to 8,589, by up to 5 nobody" in driver.text
    assert downloaded(driver).differences() == {"aeious.ceiling": 95}


@pytest.mark.parametrize("name", ["odd-rules.toml", "house-rules-2.toml"])
@pytest.mark.parametrize("bench", BENCHES.values())
def test_a_file_survives_upload_share_link_and_download_whole(bench, name):
    sample = SAMPLES / name
    opened, linked = Driver(bench).upload("open", sample.read_bytes()), Driver(bench)
    assert linked.session.follow_link(opened.session.link())
    assert downloaded(linked) == load_rules(sample)
    assert "<script>" not in linked.html


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"celing = 1", "Did you"), (b" " * 1_000_001, "1 MB")],
    ids=["key", "size"],
)
def test_a_bad_upload_changes_nothing(content, cause):
    driver = Driver(aeious_workbench).set(ceiling=70).upload("open", content, "mine.toml")
    assert re.search(f"mine.toml.*{cause}", driver.text)
    assert downloaded(driver).aeious.ceiling == 70


def test_an_impossible_combination_is_explained_and_offers_no_file():
    driver = Driver(altreal_workbench).set(**{"chart.key": 99})
    assert "“Key number” (99) cannot be above “Second key number” (96)" in driver.answer
    assert "download=" not in driver.html


@pytest.mark.parametrize("bench", BENCHES.values())
def test_each_preset_is_playable_and_the_first_undoes_it(bench):
    driver = Driver(bench)
    written, *presets = [key for key in driver.session.controls if key.startswith("preset")]
    assert len({downloaded(driver.click(preset)) for preset in presets} - {AS_WRITTEN}) == len(
        presets
    )
    assert downloaded(driver.click(written)) == AS_WRITTEN


class Device(devices.Device):
    def visit(self, game, link=None):
        tab = self.open(BENCHES[game], link=link, published=self.published)
        assert tab.link_is_sound
        return tab

    @property
    def sets(self):
        return {one.name: one.changes for one in self.table.rule_sets()}


def shared(tab):
    """As Copy link gives it."""
    return {key: text for key, text in tab.session.link().items() if key != "this-device"}


def changes(driver):
    return downloaded(driver).differences()


def other_values(setting):
    """The rules under each of a few other values that work by themselves."""
    if setting.choices or isinstance(setting.default, bool):
        values = setting.choices or (not setting.default,)
    else:
        values = (setting.low, setting.high, setting.default - 1, setting.default + 1)
    for value in values:
        with suppress(RulesError):
            if value != setting.default:
                yield value, AS_WRITTEN.changed({setting.key: value})


@pytest.mark.parametrize("game", BENCHES)
def test_every_setting_moves_the_headline_and_shows_its_effect_beside_its_control(game):
    driver = Driver(BENCHES[game])
    for key in (key for key in SETTINGS if key.startswith(game)):
        name, told = key.removeprefix(f"{game}."), 0
        for value, rules in other_values(SETTINGS[key]):
            # Every measure is tried, so one that fails to list this setting is caught.
            moved = [it for each in MEASURES[game] if (it := effect_on(each, AS_WRITTEN, rules))]
            assert effects(game, AS_WRITTEN, rules) == moved, key
            if told == 2:
                continue  # the page has shown both ends, or two other values
            text = driver.set(**{name: int(value) if isinstance(value, bool) else value}).text
            assert "is changed. Move" not in text
            if moved:
                told += 1
                assert moved[0].measure.at(moved[0].case) in text
                beside = driver.html.rpartition(f'data-key="{name}"')[2].partition("data-key")[0]
                assert effect_text(moved[0]) in beside
        driver.click(f"reset-{key}")
        assert told, key
    assert "is changed. Move" in driver.text


@pytest.mark.parametrize(
    ("game", "values", "said"),
    [
        ("aeious", {"turn_off_divisor": 10}, "Turning off: 60% → 12%"),  # 120 ÷ 2, and 120 ÷ 10
        ("aeious", {"chions.omega": 7}, "Chions: 1,000 → 700"),
        ("altreal", {"iv_drop": 20}, "Turns: 4 → 2"),  # IV 40: 40, 30, 20, 10, and 40, 20
        ("altreal", {"damage.a": 200}, "Damage: 30 → 40"),
        ("altreal", {"damage.c": 300}, "Rounds in a sample duel"),
    ],
)
def test_the_headline_gives_figures_that_can_be_checked_by_hand(game, values, said):
    assert said in Driver(BENCHES[game]).set(**values).text


def test_only_what_changed_is_shown():
    assert "<table" not in Driver(aeious_workbench).html + Driver(altreal_workbench).html


def test_one_draft_holds_both_games_and_each_change_has_its_own_reset():
    device = Device()
    device.visit("aeious").set(ceiling=95)
    driver = device.visit("altreal").set(iv_drop=20)
    assert changes(driver) == {"aeious.ceiling": 95, "altreal.iv_drop": 20}
    assert "Ceiling: 90 → 95" in driver.text.replace(" :", ":")
    assert changes(driver.click("reset-aeious.ceiling")) == {"altreal.iv_drop": 20}
    assert changes(device.visit("aeious").click("undo"))["aeious.ceiling"] == 95


@pytest.mark.parametrize(
    "deed",
    [
        lambda driver: driver.click("preset-gritty"),
        lambda driver: driver.click("reset"),
    ],
    ids=["preset", "reset"],
)
def test_a_deed_can_be_undone_even_after_a_reload(deed):
    device, mine = Device(), {"aeious.ceiling": 70, "altreal.iv_drop": 20}
    device.visit("altreal").set(iv_drop=20)
    driver = deed(device.visit("aeious").set(ceiling=70))
    assert changes(driver) != mine
    assert changes(device.visit("aeious", driver.session.link()).click("undo")) == mine


def test_a_file_is_added_beside_the_draft_and_is_not_played():
    device = Device()
    tab = device.visit("altreal").set(iv_drop=20).upload("open", b"[aeious]\nceiling = 95")
    assert changes(tab) == {"aeious.ceiling": 95}
    assert list(device.sets.values()) == [{"altreal.iv_drop": 20}, {"aeious.ceiling": 95}]
    assert device.table.rules == AS_WRITTEN


def test_back_and_reload_neither_rewind_nor_duplicate_a_draft():
    device = Device()
    old = device.visit("aeious").set(ceiling=95).session
    device.visit("altreal").set(iv_drop=20).click("reset-aeious.ceiling")
    device.visit("aeious").set(expertise_step=500)
    driver = device.visit("aeious", old.link())
    driver.session.take_up(old.inputs())  # as a page does that the browser has kept whole
    assert changes(driver) == {"aeious.expertise_step": 500, "altreal.iv_drop": 20}
    assert len(device.sets) == 1


def test_a_link_adds_a_set_or_finds_it_and_leaves_the_draft():
    device, link = Device(), Device().visit("aeious").set(ceiling=80).session.link()
    device.visit("aeious").set(expertise_step=500)
    for _ in range(2):
        tab = device.visit("aeious", link)
        assert changes(tab) == {"aeious.ceiling": 80}
    assert list(device.sets.values()) == [{"aeious.expertise_step": 500}, {"aeious.ceiling": 80}]
    assert changes(tab.click("undo")) == {"aeious.expertise_step": 500}


@pytest.mark.parametrize("bad", [{"ceiling": "500"}, {"ceiling": "80", "x": "1"}, {"carried": "="}])
def test_a_damaged_link_adds_nothing(bad):
    device = Device()
    assert not device.open(aeious_workbench, link=bad).link_is_sound
    assert not device.sets


def test_a_drag_is_one_change():
    tab = Device().visit("aeious")
    for ceiling in (91, 92, 93):
        tab.set(ceiling=ceiling)
    assert len(tab.host.table.ledger.history) == 1
    assert changes(tab.click("undo")) == {}


def add_weapon(tab, name):
    return (
        tab.click("content-add_weapons")
        .set(content_name=name, content_base=9)
        .click("content-save")
    )


@pytest.mark.parametrize("keys", [["reset"], ["content-edit_weapons_1", "content-remove"]])
def test_taking_back_reset_or_remove_keeps_later_entries(keys):
    tab = add_weapon(Device().visit("altreal"), "Axe").click(*keys)
    assert changes(tab) == {}
    removal = next(iter(tab.host.table.ledger.history)).id
    add_weapon(tab, "Club").host.table.take_back(removal)
    assert [one.name for one in downloaded(tab.look()).weapons] == ["Axe", "Club"]


def test_a_released_link_opens():
    link = {"ceiling": "95", "title": "Ours", "carried": "format = 1\n\n[altreal]\niv_drop = 7\n"}
    wanted = {"title": "Ours", "aeious.ceiling": 95, "altreal.iv_drop": 7}
    assert changes(Device().visit("aeious", link)) == wanted


def test_a_contradiction_survives_a_reload_and_a_visit_to_the_other_game():
    device = Device()
    device.visit("altreal").set(**{"chart.key": 97})
    driver = device.visit("aeious").set(ceiling=95).click("play")
    assert "do not work together" in driver.answer
    assert device.table.rules == AS_WRITTEN
    driver = device.visit("altreal").set(**{"chart.second_key": 97})
    wanted = {"aeious.ceiling": 95, "altreal.chart.key": 97, "altreal.chart.second_key": 97}
    assert changes(driver) == wanted


@pytest.mark.parametrize("game", BENCHES)
def test_links_rest_on_the_published_rules_and_the_page_starts_from_those_in_force(game):
    odd, device = load_rules(SAMPLES / "odd-rules.toml"), Device()
    device.posted[0] = json.dumps(posting(odd))
    in_force = device.visit(game)
    assert downloaded(in_force) == downloaded(Device().visit(game, shared(in_force))) == odd
    edition = Device(odd)
    assert edition.visit(game).session.link() == {}
    link = shared(edition.visit(game).click("preset-as-written"))
    assert changes(Device(odd).visit(game, link)) == edition.sets["House rules"]


def test_a_slider_never_changes_the_rules_in_force():
    device = Device()
    tab = device.visit("aeious").set(ceiling=95)
    assert device.posted == [None, None]
    assert devices.SITE in tab.click("play", "give").html
    assert devices.SITE not in tab.set(ceiling=94).html
    assert device.table.rules.aeious.ceiling == 95
    assert "ceiling = 95" in device.posted[0]
    assert [one["aeious.ceiling"] for one in device.sets.values()] == [95, 94]


def test_two_notebooks_edit_one_draft(tmp_path):
    first, second = Driver(aeious_workbench), Driver(altreal_workbench)
    for driver, values in ((first, {"ceiling": 95}), (second, {"iv_drop": 20})):
        (host := FileHost(tmp_path, ["table"])).catch_up()
        driver.session.keep_in(host)
        driver.set(**values)
        host.collect()
    assert changes(second) == {"aeious.ceiling": 95, "altreal.iv_drop": 20}


def test_a_missing_note_is_filled_listed_and_reset():
    driver = Device().visit("aeious", {"fill": "no_damage"})
    assert driver.session.link() == {}
    driver.set(**{"content-text": "Three hits and you are <b>out</b>."}).click("content-save")
    assert downloaded(driver).rules_in_words[0].fills == "no_damage"
    (reset,) = (key for key in driver.session.controls if key.startswith("reset-"))
    assert changes(driver.click(reset)) == {}


@pytest.mark.parametrize(("level", "wanted"), [(1500, 95), (300, 75), (1500, 90), (20, 99)])
def test_goal_seek_finds_the_settings_that_trying_every_value_finds(level, wanted):
    def meets(key, value):
        with suppress(RulesError):
            return check(level, "sequra", rules=AS_WRITTEN.changed({key: value})).target == wanted

    measure = TARGETS[Kind.SEQURA]
    ways = ways_to(measure, level, wanted, AS_WRITTEN)
    assert all(meets(key, value) for key, value in ways.items())
    for key in set(measure.keys) - ways.keys():
        assert not any(meets(key, it) for it in (*range(101), True, *SETTINGS[key].choices))


def test_one_tap_applies_a_way_to_the_goal():
    driver = Driver(aeious_workbench).set(goal_kind="roll", part="goal").click("goal-find")
    assert "Omega up: Level" in driver.text
    driver.click("goal-apply-aeious.expertise_step")
    assert not any(key.startswith("goal-apply") for key in driver.session.controls)
    assert check(1500, "sequra", rules=downloaded(driver.set(part="rules"))).target == 95


def test_a_draft_of_format_1_opens():
    device = Device()
    device.edit(draft_edits, (SAMPLES / "draft-1.jsonl").read_text().splitlines())
    assert changes(device.visit("aeious")) == {"aeious.ceiling": 95, "altreal.iv_drop": 20}


@pytest.mark.parametrize(
    ("line", "cause"),
    [("{torn", "damaged"), ('{"format": 2}', "newer"), ('{"a":' + "[" * 100_000, "more deeply")],
    ids=["torn", "newer", "deep"],
)
def test_a_draft_that_cannot_be_read_is_refused(line, cause):
    with pytest.raises(RulesError, match=cause):
        draft_edits(Device().table, [line])


def test_playing_takes_along_the_entry_that_is_being_written():
    bench = (device := devices.Device()).open(aeious_workbench).set(period_seconds=30)
    bench.click("content-add_archetypes").set(content_name="Corsair")
    assert "Finish your archetype first" in bench.click("play").text
    assert device.table.rules == AS_WRITTEN
    bench.set(content_stats="A# 4").click("play")
    assert [one.name for one in device.table.rules.archetypes] == ["Corsair"]
    assert device.table.rules.aeious.period_seconds == 30


def test_a_note_to_reword_is_shown_as_the_draft_has_it():
    note = altreal_notes.PAIN
    rules = AS_WRITTEN.changed({"altreal.pain_overflows": False})
    bench = devices.Device().open(altreal_workbench).set(pain_overflows=0)
    bench.click("content-add_rewordings").set(content_note=note.id)
    assert rules.stated(note).text in bench.text
    assert AS_WRITTEN.stated(note).text not in bench.text
    bench.set(content_text="It only stings.").click("content-save", "content-edit_rewordings_1")
    assert f"We say: {rules.stated(note).text}" in bench.text
    assert "We say: " in bench.set(content_game="aeious").text
