import csv
import re
from base64 import b64decode
from html import unescape
from io import StringIO
from math import comb

import pytest

from aeious_widgets.aeious.chances import aeious_curves, aeious_tries
from aeious_widgets.aeious.parties import party_matrix
from aeious_widgets.aeious.tools import aeious_workbench
from aeious_widgets.altreal.blows import duel_odds
from aeious_widgets.altreal.chances import altreal_curves
from aeious_widgets.altreal.tools import altreal_workbench
from support.driving import Driver


def csv_rows(driver, separator=","):
    text = b64decode(re.search(r'base64,([^"]*)', driver.html)[1]).decode("utf-8-sig")
    return list(csv.reader(StringIO(text, newline=""), delimiter=separator))


@pytest.mark.parametrize("name", ["=1+1", "+1", "@SUM(A1)", "1/2", 'Zoë, "the Red"'])
def test_a_name_stays_text_in_the_csv(name):
    header, *rows = csv_rows(Driver(aeious_curves).set(name2=name, name3="", name4=" "))
    assert header == ["Level", "Chance in % for Skill", f"Chance in % for {name}"]
    assert ["300", "90.0", "60.0"] in rows


@pytest.mark.parametrize("tries", [3, 30, 1000])
def test_a_distributions_rows_cover_every_outcome_once(tries):
    spans = re.findall(
        r'scope="row">([\d,]+)–?([\d,]*)', Driver(aeious_tries).set(tries=tries).html
    )
    ends = [[int(end.replace(",", "")) for end in (low, high or low)] for low, high in spans]
    assert [n for low, high in ends for n in range(low, high + 1)] == [*range(tries + 1)]
    assert len(spans) <= 14


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("name", ["x{0}=1+1{0}", 'x{0}"@A1', "x{0} -1{0}+1{0}1/2", "x\n=1\r=2"])
def test_no_separator_makes_a_formula_of_a_name(name, separator):
    rows = csv_rows(Driver(aeious_curves).set(name2=name.format(separator)), separator)
    cells = [cell.strip() for row in rows for cell in row]
    assert any("for x" in cell for cell in cells)
    assert [cell for cell in cells if cell.startswith((*"=+-@", "1/2"))] == []


@pytest.mark.parametrize(
    ("curves", "inputs", "at"),
    [
        *((aeious_curves, {"reach": top, "level": 457}, 457) for top in (150, 1500, 12_000)),
        (altreal_curves, {"sc": 300}, 300),
    ],
)
def test_the_csv_holds_what_the_table_and_the_headline_show(curves, inputs, at):
    driver = Driver(curves).set(**inputs)
    saved = {int(row[0]): [*map(float, row[1:])] for row in csv_rows(driver)[1:]}
    shown = re.findall(r'scope="row">([\d,]+)</th>(.*?)</tr>', driver.html)
    assert len(shown) > 2
    for level, chances in [*shown, (str(at), driver.answer)]:
        assert saved[int(level.replace(",", ""))] == [*map(float, re.findall(r"(\d+)%", chances))]


@pytest.mark.parametrize(("tries", "wanted"), [*((20, n) for n in range(21)), (200, 131), (200, 3)])
def test_the_marked_row_agrees_with_the_headline(tries, wanted):
    driver = Driver(aeious_tries).set(tries=tries, wanted=wanted)
    row = re.search(
        r'<tr aria-current="true"><th scope="row">(\d+).*?>([^>]*)</td></tr>', driver.html
    )
    assert int(row[1]) == wanted
    assert driver.answer.startswith(unescape(row[2]))
    exact = sum(comb(tries, n) * 0.6**n * 0.4 ** (tries - n) for n in range(wanted, tries + 1))
    assert float(unescape(row[2]).strip("<>%")) == pytest.approx(100 * exact, abs=0.1)


def test_tries_are_counted_in_good_english_and_never_below_zero():
    driver = Driver(aeious_tries)
    assert "at least 1 success in 1 try at" in driver.set(tries=1, wanted=1).answer
    assert "at least 2 successes in 3 tries at" in driver.set(tries=3, wanted=2).answer
    assert driver.set(wanted=-3).answer == "The number of successes must be 0 or more, not -3."


def test_the_matrix_names_the_party_with_a_bad_row():
    assert "Their party: Line 1, column 2" in Driver(party_matrix).set(theirs="Orc, many").answer


def test_a_duel_that_cannot_end_says_so():
    assert "never end" in Driver(duel_odds).set(first_armor=99, second_armor=99).answer


@pytest.mark.usefixtures("few_fights")
def test_the_workbenches_show_a_matchup_before_and_after():
    # 130 − 20 attacks and 50 − 20 dodges: 90% × 70% as written, and 80% × 70% at a ceiling of 80.
    assert (
        "Ana lands 63% 56%"
        in Driver(aeious_workbench).set(foe="sample-aeious-goblin", ceiling=80).text
    )
    before, after = re.search(
        r"Ana wins (\S+) (\S+)", Driver(altreal_workbench).click("preset-deadly").text
    ).groups()
    assert before != after
