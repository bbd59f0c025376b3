import csv
import re
from base64 import b64decode

import pytest

from aeious_widgets.aeious.chances import aeious_curves, aeious_tries
from aeious_widgets.aeious.parties import party_matrix
from aeious_widgets.aeious.workbench import aeious_workbench
from aeious_widgets.altreal.blows import duel_odds
from aeious_widgets.altreal.workbench import altreal_workbench
from support.driving import Driver


@pytest.mark.parametrize("name", ["=1+1", "+1", "@SUM(A1)", "1/2", 'Zoë, "the Red"'])
def test_a_name_stays_text_in_the_csv(name):
    html = Driver(aeious_curves).set(name2=name, name3="", name4=" ").html
    text = b64decode(re.search(r'base64,([^"]*)', html)[1]).decode("utf-8-sig")
    header, *rows = csv.reader(text.splitlines())
    assert header == ["Level", "Chance in % for Skill", f"Chance in % for {name}"]
    assert ["300", "90.0", "60.0"] in rows


@pytest.mark.parametrize("tries", [3, 30, 1000])
def test_a_distributions_rows_cover_every_outcome_once(tries):
    spans = re.findall(
        r'scope="row">([\d,]+)–?([\d,]*)', Driver(aeious_tries).set(tries=tries).html
    )
    ends = [[int(end.replace(",", "")) for end in (low, high or low)] for low, high in spans]
    assert [n for low, high in ends for n in range(low, high + 1)] == [*range(tries + 1)]
    assert len(spans) <= 12


def test_the_matrix_names_the_party_with_a_bad_row():
    assert "Their party: Line 1, column 2" in Driver(party_matrix).set(theirs="Orc, many").answer


def test_a_duel_that_cannot_end_says_so():
    assert "never end" in Driver(duel_odds).set(first_armor=99, second_armor=99).answer


def test_the_workbenches_show_a_matchup_before_and_after():
    # 130 − 45 attacks and 75 − 20 dodges: 85% × 45% as written, and 80% × 45% at a ceiling of 80.
    assert "Ana lands 38.3% 36%" in Driver(aeious_workbench).set(ceiling=80).text
    before, after = re.search(
        r"wins (\S+) (\S+)", Driver(altreal_workbench).click("preset-deadly").text
    ).groups()
    assert before != after
