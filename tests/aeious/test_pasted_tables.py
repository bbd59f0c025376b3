import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aeious import AS_WRITTEN, RulesError
from aeious.core.dice import COMMON_DICE
from aeious.settings.d100_rows import TableRow, read_rows, read_table
from aeious.settings.house_rules import read_rules, write_rules

FORMS = {
    "plain": "01-10 Head\n11-60 Upper body\n61-00 A limb",
    "tabs": "1–10\tHead\n11–60\tUpper body\n61–100\tA limb",
    "markdown": "| d100 | Where |\n|:--|--:|\n| 01-10 | Head |\n| 11-60 | Upper body |\n"
    "| 61-00 | A limb |",
    "bare markdown": "Roll | Where\n--- | ---\n01-10 | Head\n11-60 | Upper body\n61-00 | A limb",
    "title": "## Table 3: Where it lands\n\n01-10 Head\n11-60 Upper body\n61-00 A limb",
    "header": "1d100\tResult\n01-10\tHead\n11-60\tUpper body\n61-00\tA limb",
    "header again": "d% Result\n01-10 Head\n\nd% Result\n11-60 Upper body\n61-00 A limb",
    "wrapped": "01-10 Head\n11-60 Upper\n   body\n61-00 A\nlimb",
    "own line": "01-10\nHead\n\n11-60\n\nUpper body\n61-00:\nA limb",
    "from and to, tabs": "From\tTo\tResult\n1\t10\tHead\n11\t60\tUpper body\n61\t100\tA limb",
    "from and to, commas": "1,10,Head\n11,60,Upper body\n61,100,A limb",
    "from and to, semicolons": "1;10;Head;;\n;;;;\n11;60;Upper body;;\n61;00;A limb;;",
    "from and to, bars": "| 1 | 10 | Head |\n| 11 | 60 | Upper body |\n| 61 | 100 | A limb |",
    "from and to, spaces": "01 10 Head\n11 60 Upper body\n61 00 A limb",
    "from and to, quoted": '"1","10","Head"\n"11","60","Upper body"\n"61","100","A limb"',
    "quoted": '"Roll","Result"\n"01-10","Head"\n"11-60","Upper body"\n"61-00","A limb"',
    "a cell of two lines": '1,10,Head\n11,60,"Upper\nbody"\n61,100,A limb',
    "rolls last, commas": "Result,Roll\nHead,1-10\nUpper body,11-60\nA limb,61-100",
    "plus": "01-10 Head\n11-60 Upper body\n61+ A limb",
    "or less": "10 or less: Head\n11 to 60: Upper body\n61 or more: A limb",
    "signs": "≤10 Head\n11-60 Upper body\n>60 A limb",
    "up to": "Up to 10 Head\n11-60 Upper body\n61 and up A limb",
    "from nothing": "0-10 Head\n11-60 Upper body\n61-100 A limb",
    "bullets": "- 01-10 Head\n* 11-60 Upper body\n•\t61-00 A limb",
    "numbered": "1. 01-10 Head\n2. 11-60 Upper body\n3) 61-00 A limb",
    "bold": "**01-10** Head\n- **11-60:** *Upper* body\n__61-00__ **A limb**",
    "percent": "1-10% Head\n11%-60% Upper body\n61-100% A limb",
    "brackets": "(01-10) Head\n[11-60] Upper body\n61-00 → A limb",
    "rolls last": "Where\tRoll\nHead\t01-10\nUpper body\t11-60\nA limb\t61-00",
    "side by side": "01-10\tHead\t61-00\tA limb\n11-60\tUpper body",
    "a web page's spaces": "\ufeff01\xa0–\xa010\xa0Head\r\n11-60 Upper body\u200b\r\n61-00 A limb",
}


def read(text, die=None):
    return [str(row) for row in read_rows(text.splitlines(), die)]


def rules_with(rows):
    return AS_WRITTEN.changed({"d100_tables": [{"use": "critical", "rows": rows}]})


@pytest.mark.parametrize("form", FORMS)
def test_every_ordinary_form_is_the_same_table(form):
    assert rules_with(FORMS[form]) == rules_with(FORMS["plain"])
    assert read(FORMS[form]) == ["01-10 Head", "11-60 Upper body", "61-00 A limb"]


@pytest.mark.parametrize(
    ("text", "die", "rows"),
    [
        ("00-09 Head\n10-99 Body", None, ["01-09 Head", "10-99 Body", "00 Head"]),
        ("0-4 Head\n5-9 Body", None, ["1-4 Head", "5-9 Body", "10 Head"]),
        ("1-4 Head\n5-0 Body", None, ["1-4 Head", "5-10 Body"]),
        ("1-2 Head\n3-6 Body", None, ["1-2 Head", "3-6 Body"]),
        ("1. A\n2. 2 teeth\n3. C\n4. D", None, ["1 A", "2: 2 teeth", "3 C", "4 D"]),
        ("d20 Result\n01-10 Head\n11+ Body", None, ["1-10 Head", "11-20 Body"]),
        ("1-4 Head\n5+ Body", 8, ["1-4 Head", "5-8 Body"]),
        ("1 or less Head\n2-5 Arm\n6 or more Leg", 6, ["1 Head", "2-5 Arm", "6 Leg"]),
        ("1\tA\t5\tE\n2-4\tB\t6-8\tF", None, ["1 A", "2-4 B", "5 E", "6-8 F"]),
        ("Result,Roll\nHead,1-5\nLeg,6", None, ["1-5 Head", "6 Leg"]),
        ("1. 1-4 Head\n2. 5-8 Leg", 8, ["1-4 Head", "5-8 Leg"]),
        ("1,,Eye\n2,5,Arm\n6,6,Leg", None, ["1 Eye", "2-5 Arm", "6 Leg"]),
        (
            "Roll\n1-5 Cut for\n1d6 more\n6 +2 damage",
            None,
            ["1-5 Cut for 1d6 more", "6: +2 damage"],
        ),
        ("| 1-6 | Cut | {bleed 2} |", None, ["1-6 Cut, {bleed 2}"]),
    ],
)
def test_each_face_of_the_die_keeps_its_result(text, die, rows):
    assert read(text, die) == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1-4 Head\n5+ Body", "could end at 6 or on any larger die"),
        ("01-10 Head\n11-20 Arm", "a d20 table or only the start of a d100 table"),
        ("d100\n1-10 Head\n11-20 Arm", "no row covers 21–00 on a d100"),
        ("2d6 Result\n2-6 Head\n7-12 Arm", "one die, and this one is for 2d6"),
        ("1. 1-2 days\n2. 3-4 days\n3. 5-6 days\n4. 7-8 days", "could be for a d8"),
        ("1. 01-10 A\n2. 11-20 B\n3. 31-40 C\n4. 41-00 D", "no row covers 21–30"),
        ("01-50 Stunned for\n2 turns\n51-00 Dead", "overlap on 02. If one is the end of a long"),
        ("01-50 Head\n51-00 Arm\n\nSee page 4", "'See page 4' has no rolls"),
        ("01-50\n51-00\nHead\nArm", "'01-50' needs rolls and then words"),
        ("1,10,Head\n21,100,Arm", "no row covers 11–20"),
    ],
)
def test_what_is_unclear_is_refused_with_the_reason(text, message):
    with pytest.raises(RulesError, match=re.escape(message)):
        read(text)


def test_what_was_taken_for_granted_is_told():
    assert read_table(["Wounds", "1-5 A deep", "cut", "6 Dead"]).remarks == [
        "'Wounds' is read as a heading, and left out.",
        "'cut' has no rolls, so it is joined to the row above.",
    ]


@pytest.mark.parametrize("words", ["**Head**", "Head | neck |", '"Head"', "or less", "10 Head,,"])
def test_a_plain_table_keeps_its_words_as_released_versions_did(words):
    assert read_rows([f"01 {words}", "02-00 Body"])[0].text == words


@pytest.mark.parametrize("size", [5_001, 29_900])
def test_a_long_row_is_read_back(size):
    rules = rules_with(f"1 {'a' * size}\n2-00 b")
    assert read_rules(write_rules(rules).encode(), "ours") == rules
    with pytest.raises(RulesError, match="the most is 30,000"):
        rules_with(f"1 {'a' * size}\n2-00 {'b' * 25_000}")


PIECES = [*"ab1 0-+|,;.:*_\"'\t\n", "or less", "to", "Through 6", "**", "2-6", "d6", "\n4 ", "é"]
WORDS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)


@st.composite
def pasted(draw):
    die = draw(st.sampled_from(COMMON_DICE))
    lasts = sorted({die, *draw(st.lists(st.integers(1, die), max_size=4))})
    shape = draw(st.sampled_from(["{}-{} ", "| {} | {} | ", "- **{}-{}** ", "{},{},", "{}-{}\n"]))
    ends = zip([0, *lasts], lasts, strict=False)
    return "\n".join(shape.format(before + 1, last) + draw(WORDS) for before, last in ends)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(pasted())
def test_whatever_loads_is_read_back_the_same(text):
    try:
        rules = rules_with(text)
    except RulesError:
        return
    assert read_rules(write_rules(rules).encode(), "ours") == rules
    assert read_rows(rules.d100_tables[0].rows) == read_rows(text.splitlines())


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(COMMON_DICE), WORDS.map(lambda words: " ".join(words.split())).filter(bool))
def test_any_words_stay_apart_from_their_rolls(die, words):
    rows = [TableRow(range(1, 2), words, die), TableRow(range(2, die + 1), words, die)]
    assert read_rows(map(str, rows)) == rows
