"""Whatever a table has switched, changed or reworded, no page says otherwise."""

import ast
import re
from functools import cache
from string import Formatter

import nbformat
import pytest

from aeious import AS_WRITTEN, Label
from aeious.settings.content import notes_of
from aeious.settings.ruleset import GAMES, SETTINGS
from aeious_publish.edition.contents import pages, read_toc
from aeious_widgets.aeious import aeious_screen
from aeious_widgets.altreal import altreal_screen
from aeious_widgets.cells.source import run_statements, value_of
from aeious_widgets.edition import following
from aeious_widgets.kit.calculator import Calculator, described_only
from aeious_widgets.kit.printed import Printed
from aeious_widgets.live.markup import join, plain_text
from aeious_widgets.live.session import Session
from support.editions import ROOT
from support.tuning import tunings

# For each choice of each switch, the ways in which a sentence might state it.
CLAIMS = {
    "aeious.expertise_rounding": {
        "nearest": r"(bonus|expertise)[^.]* nearest",
        "down": r"round the bonus down|(bonus|expertise) rounds down",
        "up": r"round the bonus up|(bonus|expertise) rounds up",
    },
    "aeious.level_rounds_up": {
        False: r"level,? rounds? down|÷ \d+ rounds down|drop the remainder",
        True: r"level,? rounds? up|÷ \d+ rounds up",
    },
    "aeious.modifier_on_target": {
        False: r"modifiers? (by the divisor|comes? before the ceiling)|soak up a penalty",
        True: r"then add the modifier|modifiers? appl\w+ to the final target",
    },
    "aeious.turn_off_expertise": {
        True: r"Omega off[^.]* earns expertise|expertise (helps|applies) to turn",
        False: r"Omega off[^.]* no expertise",
    },
    "aeious.chions.racial_rounds_up": {
        True: r"racial[^.]* cost (rounds )?up",
        False: r"racial[^.]* cost (rounds )?down",
    },
    "aeious.chions.paid_on_failure": {
        True: r"failed \w+ (still )?costs (as much|the same)|pay before you roll|paid per attempt",
        False: r"failed \w+ costs no|pay only if",
    },
    "aeious.reflex_rounds_up": {
        False: r"Reflex (actions|allowance) (rounds )?down",
        True: r"Reflex (actions|allowance) (rounds )?up\b(?! to)",
    },
    "aeious.reflex_without_slots": {
        False: r"only Special actions",
        True: r"no slots[^.]* still take Reflex",
    },
    "altreal.everyone_acts": {
        False: r"never acts",
        True: r"still gets one turn|acts once all the same",
    },
    "altreal.free_dodge_on_chart": {
        True: r"Free Dodge[^.]* rounds down|on the chart as an SC",
        False: r"Free Dodge keeps its exact|no chance is lost to rounding",
    },
    "altreal.pain_overflows": {
        True: r"pain[^.]* (then|off|to|into) MH|other \d+ goes to MH|pain that PR cannot",
        False: r"(pain|other \d+)[^.]* is ignored",
    },
}
NOTES = [note for game in GAMES for note in notes_of(game).values()]
PAGES = [page.removeprefix("book/") for page in pages(read_toc(ROOT))]
SCREENS = {"aeious": aeious_screen, "altreal": altreal_screen}
_EXPRESSION = re.compile(r"\{eval\}`(.*?)`")
_SWITCHES_TITLES = re.compile("|".join(re.escape(SETTINGS[key].title) for key in CLAIMS))


def choices(key):
    """The choice as written comes first."""
    return [SETTINGS[key].default, *(rules.value(key) for rules in tunings(key))]


# Between them, these take every choice of every switch.
EDITIONS = [
    AS_WRITTEN,
    AS_WRITTEN.changed({key: choices(key)[1] for key in CLAIMS}),
    AS_WRITTEN.changed({"aeious.expertise_rounding": "up"}),
]


def words_of(html):
    """Each block ends a sentence. A switch's own title states nothing, since a value follows it."""
    text = plain_text(re.sub(r"</(p|li|td|th|div|label|h\d|summary)>", ". ", str(html)))
    return _SWITCHES_TITLES.sub("", text)


def shown_by(thing):
    if isinstance(thing, Printed):
        return words_of(join(thing.html))
    if not isinstance(thing, Calculator):
        return ""
    if thing.spec.arguments.get("from_source"):  # it is marked "as written"
        return thing.spec.arguments["sentence"]
    return words_of("".join(Session(thing.spec.make_tree(), thing.spec.id).fragments()))


@cache
def reading(page, rules, *, calculators=True):
    """A page's headings, prose, tables and calculators, with every fold and step of a story."""
    names, said = {}, []
    with following(rules, AS_WRITTEN), described_only():
        for cell in nbformat.read(ROOT / "book" / f"{page}.ipynb", 4).cells:
            if cell.cell_type != "code":
                said.append(_EXPRESSION.sub(lambda found: str(eval(found[1], names)), cell.source))
            elif page != "reference/api" and (closing := run_statements(cell.source, names)):
                thing = value_of(closing, names)
                said.append(shown_by(thing) if calculators or isinstance(thing, Printed) else "")
    return ". ".join(said)


def stating(claim, text):
    return [found[0] for found in re.finditer(claim, text, re.IGNORECASE)]


def test_every_choice_of_every_switch_is_looked_for():
    switches = [
        key
        for key, setting in SETTINGS.items()
        if isinstance(setting.default, bool) or (setting.choices and setting.label is Label.RULING)
    ]
    assert {key: set(CLAIMS.get(key, ())) for key in switches} == {
        key: set(choices(key)) for key in switches
    }
    assert all({rules.value(key) for rules in EDITIONS} == set(CLAIMS[key]) for key in CLAIMS)


@pytest.mark.parametrize("page", PAGES)
def test_no_page_states_the_other_choice(page):
    for rules in EDITIONS:
        # No calculator has a sentence of its own for the third edition's one change.
        text = reading(page, rules, calculators=rules is not EDITIONS[-1])
        others = (it for key in CLAIMS for to, it in CLAIMS[key].items() if to != rules.value(key))
        assert stating("|".join(others), text) == []


@pytest.mark.parametrize(("key", "choice"), [(key, to) for key in CLAIMS for to in CLAIMS[key]])
def test_a_switchs_note_and_its_screen_state_its_own_choice_alone(key, choice):
    rules, game = AS_WRITTEN.changed({key: choice}), key.split(".")[0]
    [note] = [note for note in NOTES if key in note.keys]
    said = rules.stated(note)
    assert [to for to, claim in CLAIMS[key].items() if stating(claim, said.text)] == [choice]
    assert said.label is (Label.RULING if rules == AS_WRITTEN else Label.HOUSE_RULE)
    assert f"{said.text} {said.label}" in words_of(SCREENS[game](rules).html)


def strings_in(code):
    """All but its docstrings."""
    nodes = list(ast.walk(ast.parse(code)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return [str(n.value) for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]


def test_no_code_words_a_choice_without_reading_its_switch():
    """This reaches the sentences that a page shows only after a tap."""
    files = [*(ROOT / "aeious").rglob("*.py"), *(ROOT / "widgets").rglob("*.py")]
    any_choice = {key.split(".")[-1]: "|".join(claims.values()) for key, claims in CLAIMS.items()}
    found = []
    for path in (path for path in files if path.parent.name != "settings"):
        code = path.read_text(encoding="utf-8")
        claims = "|".join(claim for switch, claim in any_choice.items() if switch not in code)
        if stating(claims, code):
            found += [(path.name, text) for text in strings_in(code) if stating(claims, text)]
    assert found == []


def settings_named_by(note):
    names = (name for _, name, _, _ in Formatter().parse(note.text) if name)
    return [f"{note.game}.{name.removeprefix('s.')}" for name in names]


def test_a_note_with_a_changed_number_is_a_house_rule():
    changes = [(note, tunings(key)[0]) for note in NOTES for key in settings_named_by(note)]
    assert {rules.stated(note).label for note, rules in changes} == {Label.HOUSE_RULE}


def test_no_page_keeps_our_words_for_a_note_that_is_reworded():
    ours = [note for note in NOTES if note.label is not Label.MISSING]
    own = [{"game": note.game, "note": note.id, "text": "Ask Ada."} for note in ours]
    rules = AS_WRITTEN.changed({"rewordings": own})
    for page in PAGES:
        text = reading(page, rules, calculators=page.endswith("/play"))
        assert [n.id for n in ours if AS_WRITTEN.stated(n).text in text] == [], page
    assert "Ask Ada. House rule" in reading("reference/side-by-side", rules, calculators=False)


def test_the_story_has_the_tables_period():
    text = reading("aeious/play", AS_WRITTEN.changed({"aeious.period_seconds": 30}))
    assert set(stating(r"minute|\d+ seconds", text)) == {"30 seconds"}


def test_a_rule_that_fills_a_gap_is_in_one_chapter_once():
    gaps = [note for note in NOTES if note.label is Label.MISSING]
    homes = {f"Rule {n.game} {n.id}.": (n, f"{n.game}/{n.chapter}") for n in gaps}
    own = [
        {"game": note.game, "title": note.id, "text": text, "fills": note.id, "chapter": page}
        for text, (note, page) in homes.items()
    ]
    rules = AS_WRITTEN.changed({"rules_in_words": own})
    chapters = {page: reading(page, rules, calculators=False) for _, page in homes.values()}
    for text, (_, home) in homes.items():
        counts = {page: said.count(text) for page, said in chapters.items() if text in said}
        assert counts == {home: 1}
