import re
from base64 import b64decode
from unittest.mock import patch

import nbformat
import pytest
from hypothesis import given, settings

import aeious_widgets
from aeious import AS_WRITTEN, load_rules
from aeious.house_rules import read_rules
from aeious.ruleset import SETTINGS
from aeious_widgets.aeious.workbench import aeious_workbench
from aeious_widgets.altreal.workbench import altreal_workbench
from support.driving import Driver
from support.editions import PAGES, ROOT, SAMPLES
from support.strategies import rulesets

BENCHES = {"aeious": aeious_workbench, "altreal": altreal_workbench}


def downloaded(driver):
    return read_rules(b64decode(re.search(r"base64,([^\"]*)", driver.html)[1]), "download")


def test_every_setting_has_a_control():
    keys = {
        f"{game}.{key}" for game, bench in BENCHES.items() for key in Driver(bench).session.controls
    }
    assert keys >= SETTINGS.keys()


def test_what_if_the_ceiling_were_95():
    driver = Driver(aeious_workbench).set(ceiling=95)
    assert "Up to +5 points" in driver.answer
    assert "Skill Level 91 to 8,589, by up to 5 nobody" in driver.text
    assert downloaded(driver).differences() == {"aeious.ceiling": 95}


@pytest.mark.parametrize("name", ["odd-rules.toml", "house-rules-2.toml"])
@pytest.mark.parametrize("bench", BENCHES.values())
def test_a_file_survives_upload_share_link_and_download_whole(bench, name):
    sample = SAMPLES / name
    opened, shared = Driver(bench).upload("open", sample.read_bytes()), Driver(bench)
    assert shared.session.follow_link(opened.session.link())
    assert downloaded(shared) == load_rules(sample)
    assert "<script>" not in shared.html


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


@settings(max_examples=12)
@given(rulesets)
def test_every_page_runs_under_any_accepted_rules(rules):
    with patch.object(aeious_widgets, "edition_rules", lambda: rules):
        for page in PAGES:
            names = {}
            for cell in nbformat.read(ROOT / "book" / f"{page}.ipynb", 4).cells:
                if cell.cell_type == "code":
                    exec(cell.source, names)
            assert names.get("rules", rules) is rules
