"""The AEIOUS odds lab's questions about a fight."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, RulesError, Ruleset, exchange, odds
from aeious.core.stats import stats_of
from aeious.core.working import percent
from aeious.fights import period, read_roster
from aeious.fights.engine.sides import is_on, side_called, side_names, side_of
from aeious.odds.exchanges import mean_hits_dealt
from aeious.table import shelves
from aeious.table.samples import PARTY
from aeious.table.table import Table
from aeious_widgets.kit.html_pieces import headline, shaded, table
from aeious_widgets.kit.inputs import fold, number_box, open_slider, pick, row
from aeious_widgets.kit.notices import not_counted, noticed
from aeious_widgets.kit.panel import ToolPanel, View
from aeious_widgets.kit.python_lines import follow, part, recorded, recording
from aeious_widgets.live.markup import Content, join
from aeious_widgets.tools.bench.labs import lab
from aeious_widgets.tools.bench.library_menus import (
    LibraryMenu,
    LibraryPanel,
    character_choices,
    chosen_character,
    foe_choices,
    foe_groups,
)
from aeious_widgets.tools.bench.odds_labs import average, distribution_table

_MOST_IN_A_PARTY, _COLUMNS = 30, 5
_HEADER = "Name, A#, Offence, Defence, Dodge, Attack minuses\n"
_COMBAT_VALUES = ("offence", "defence", "dodge")
_WHOLE_PARTY = "party"
_Party = Sequence[period.Character]


@dataclass(frozen=True)
class _Question:
    path: tuple[str, ...]
    """The attributes that lead from an exchange to its chance."""
    verb: str
    caption: str
    is_defenders: bool = False

    def ask(
        self, rollers: _Party, others: _Party, rules: Ruleset
    ) -> tuple[list[list[Fraction]], str, str]:
        """A row for each of those whose chance it is, the best pairing, and its chance."""
        way = -1 if self.is_defenders else 1
        blows = recorded(odds.matchups, "blows")(*(rollers, others)[::way], rules=rules)
        rows, columns = range(len(rollers)), range(len(others))
        grid = [[follow(blows, *(r, c)[::way], *self.path) for c in columns] for r in rows]
        one, other = max(product(rows, columns), key=lambda pair: grid[pair[0]][pair[1]])
        best = recorded(percent)(part(blows, *(one, other)[::way], *self.path, name="best"))
        return grid, f"{rollers[one].name} {self.verb} {others[other].name}", best


_QUESTIONS = {
    "land": _Question(("chance",), "lands on", "attacks: the chance to land"),
    "attack": _Question(("attack", "chance"), "attacks", "attacks: the chance before any dodge"),
    "dodge": _Question(
        ("dodge", "chance"),
        "dodges",
        "dodges: the chance to dodge each attacker",
        is_defenders=True,
    ),
}


@lab
def party_matrix(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    shown = pick("Show the chance to", _QUESTIONS)
    ours = _party(
        "Your party", "Ana, 5, 130, 45, 85, 20\nBor, 4, 115, 55, 60, 30\nCyra, 4, 100, 35, 95, 15"
    )
    theirs = _party(
        "Their party",
        "Captain, 5, 125, 50, 75, 25\nBandit, 2, 85, 25, 55, 10\nHound, 2, 80, 30, 65, 5",
    )

    menus = [
        LibraryMenu(
            "our-record",
            "Your party, from the library",
            lambda table, record: {ours: _as_roster(_heroes(table, record), rules)},
            lambda table, game: [
                ("The whole party", _WHOLE_PARTY),
                *character_choices(table, game),
            ],
        ),
        LibraryMenu(
            "their-record",
            "Theirs, from the library",
            lambda table, record: {theirs: _as_roster(_foes(table, record), rules)},
            foe_choices,
        ),
    ]

    def solve() -> View:
        us, them, notices = _sides(ours, theirs)
        us, them = part(us, name="ours"), part(them, name="theirs")
        question, best, tables = _QUESTIONS[shown.value], [], []
        for whose, rollers, others in (("Your", us, them), ("Their", them, us)):
            grid, pairing, chance = question.ask(rollers, others, rules)
            best.append((pairing, chance))
            roller = "Dodger" if question.is_defenders else "Attacker"
            tables.append(_matrix(f"{whose} {question.caption}", roller, rollers, others, grid))
        remark = f"That is your best pairing. Theirs: {', '.join(best[1])}."
        return View(noticed(headline(": ".join(best[0]), remark), notices), tables=join(tables))

    inputs = {"chance": shown, "ours": ours, "theirs": theirs}
    layout = [shown, row(*menus), fold("The two parties, as rosters", ours, theirs)]
    return LibraryPanel(period.GAME, menus, solve, inputs, layout)


@lab
def period_odds(attacks: int = 6, *, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    made, slots = (
        open_slider("Attacks on the defender", attacks, 0, 30),
        open_slider("Defender's slots", 3, 0, 30),
    )
    values = {
        "offence": number_box("Offence", 120),
        "defence": number_box("Defence", 50),
        "dodge": number_box("Dodge", 80),
        "minuses": number_box("Attack minuses", 20),
    }

    def solve() -> View:
        blow = recorded(exchange, "blow")(
            **{name: box.value for name, box in values.items()}, rules=rules
        )
        hits = recorded(odds.hits_in_period, "hits")(blow, made.value, slots.value)
        remark = (
            f"Each attack lands {percent(blow.chance)} of the time while the defender has slots, "
            f"and {percent(blow.attack.chance)} afterwards."
        )
        dealt = mean_hits_dealt(blow, made.value, slots.value, rules=rules)
        if dealt != hits.mean():
            with recording():  # a remark, which the lines of Python leave out
                remark += f" With your tables' damage, they deal {average(dealt, 'Hit')}."
        mean = recorded(hits.mean, "mean")()
        answer = headline(f"Expect {average(mean, 'hit')}", remark)
        answer = noticed(answer, not_counted(*odds.hits_dealt(blow, rules=rules).left_out))
        return View(answer, distribution_table(hits, "Hits"), blow.working)

    return ToolPanel(
        solve,
        {"attacks": made, "slots": slots} | values,
        [made, slots],
        after=[row(*values.values())],
    )


def _party(description: str, members: str) -> widgets.Textarea:
    return widgets.Textarea(_HEADER + members, description=description, rows=5)


def _heroes(table: Table, record: str) -> list[Any]:
    if record == _WHOLE_PARTY:
        return shelves.party(table, period.GAME)
    return [chosen_character(table, period.GAME, record)]


def _foes(table: Table, record: str) -> list[Any]:
    return [foe for foe, _ in foe_groups(table, period.GAME, record)]


def _as_roster(party: Iterable[period.Character], rules: Ruleset) -> str:
    """As conditions leave them. Their own two checks are on Offence and Dodge."""
    text = io.StringIO()
    rows = (
        (
            it.name,
            it.slots,
            max(0, it.offence + shift),
            it.defence,
            max(0, it.dodge + shift),
            it.minuses,
        )
        for it, shift in (one.in_combat(rules) for one in party)
    )
    csv.writer(text, lineterminator="\n").writerows(rows)
    return _HEADER + text.getvalue()


def _sides(ours: widgets.Textarea, theirs: widgets.Textarea) -> tuple[_Party, _Party, list[str]]:
    """The two parties, and the notices about them. A Side column outranks the boxes."""
    us, notices = _read(ours)
    named = {side: name for side, name in side_names(us).items() if name}
    own = named.get(side_called(PARTY)) or next(iter(named.values()), PARTY)
    if foes := [one for one in us if side_of(one) in named and not is_on(one, own)]:
        said = f"By its Side column, your roster sets {own} against the rest, so theirs is unused."
        return [one for one in us if one not in foes], foes, [*notices, said]
    them, their_notices = _read(theirs)
    friends = [one for one in them if is_on(one, own)]
    if 0 < len(friends) < len(them):
        said = f"By its Side column, their roster sets {own} against the rest, so yours is unused."
        return friends, [one for one in them if one not in friends], [*their_notices, said]
    return us, them, notices + their_notices


def _read(box: widgets.Textarea) -> tuple[_Party, list[str]]:
    """A party, and the notices about it."""
    try:
        roster = read_roster(box.value, period.GAME)
    except RulesError as error:
        raise RulesError(f"{box.description}: {error}") from None
    if len(roster.combatants) > _MOST_IN_A_PARTY:
        raise RulesError(f"{box.description} may hold {_MOST_IN_A_PARTY} at most.")
    notices, stats = [*roster.notices], stats_of(period.Character)
    if absent := [stats[name].title for name in _COMBAT_VALUES if name not in roster.given]:
        notices.append(f"Not given, and so counted as 0: {', '.join(absent)}.")
    return roster.combatants, [f"{box.description}:", *notices] if notices else []


def _matrix(
    caption: str,
    roller: str,
    rollers: _Party,
    others: _Party,
    grid: list[list[Fraction]],
) -> Markup:
    """A few columns at a time, so that it fits a phone."""
    tables = []
    for start in range(0, len(others), _COLUMNS):
        some = slice(start, start + _COLUMNS)
        rows: list[list[Content]] = [
            [one.name, *(shaded(chance) for chance in line[some])]
            for one, line in zip(rollers, grid, strict=True)
        ]
        head: list[Content] = [roller, *(other.name for other in others[some])]
        tables.append(table(caption, head, rows, cls="tight named matrix"))
    return join(tables)
