"""The AEIOUS odds lab's questions about a fight."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import chain

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, RulesError, Ruleset, exchange, odds
from aeious.combat import Exchange
from aeious.fights import period, read_roster
from aeious.fights.stats import stats_of
from aeious.working import percent
from aeious_widgets import calculator
from aeious_widgets.frames.labs import average, distribution_table
from aeious_widgets.kit.html_pieces import headline, shaded, table
from aeious_widgets.kit.inputs import fold, number_box, open_slider, pick, row
from aeious_widgets.kit.notices import noticed
from aeious_widgets.kit.panel import Panel, View
from aeious_widgets.live.markup import Content, join

_MOST_IN_A_PARTY, _COLUMNS = 30, 5
_HEADER = "Name, A#, Offence, Defence, Dodge, Attack minuses\n"
_COMBAT_VALUES = ("offence", "defence", "dodge")
_CHANCES: dict[str, Callable[[Exchange], Fraction]] = {
    "land": lambda blow: blow.chance,
    "attack": lambda blow: blow.attack.chance,
    "dodge": lambda blow: blow.dodge.chance if blow.dodge else Fraction(),
}


@calculator
def party_matrix(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    shown = pick("Show the chance to", _CHANCES)
    ours = _party(
        "Your party", "Ana, 5, 130, 45, 85, 20\nBor, 4, 115, 55, 60, 30\nCyra, 4, 100, 35, 95, 15"
    )
    theirs = _party(
        "Their party",
        "Captain, 5, 125, 50, 75, 25\nBandit, 2, 85, 25, 55, 10\nHound, 2, 80, 30, 65, 5",
    )

    def solve() -> View:
        (us, our_notices), (them, their_notices) = _read(ours), _read(theirs)
        chance, means, tables = _CHANCES[shown.value], [], []
        for whose, attackers, defenders in (("Your", us, them), ("Their", them, us)):
            grid = [
                [chance(blow) for blow in line]
                for line in odds.matchups(attackers, defenders, rules=rules)
            ]
            means.append(percent(sum(chain(*grid), Fraction()) / (len(us) * len(them))))
            tables.append(
                _matrix(f"{whose} attacks: the chance to {shown.value}", attackers, defenders, grid)
            )
        remark = f"The mean chance to {shown.value}, on your attacks and on theirs."
        answer = headline(" against ".join(means), remark)
        return View(noticed(answer, our_notices + their_notices), tables=join(tables))

    inputs = {"chance": shown, "ours": ours, "theirs": theirs}
    return Panel(solve, inputs, [shown, fold("The two parties, as rosters", ours, theirs)])


@calculator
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
        blow = exchange(**{name: box.value for name, box in values.items()}, rules=rules)
        hits = odds.hits_in_period(blow, made.value, slots.value)
        remark = (
            f"Each attack lands {percent(blow.chance)} of the time while the defender has slots, "
            f"and {percent(blow.attack.chance)} afterwards."
        )
        answer = headline(f"Expect {average(hits.mean(), 'hit')}", remark)
        return View(answer, distribution_table(hits, "Hits"), blow.working)

    return Panel(
        solve,
        {"attacks": made, "slots": slots} | values,
        [made, slots],
        after=[row(*values.values())],
    )


def _party(description: str, members: str) -> widgets.Textarea:
    return widgets.Textarea(_HEADER + members, description=description, rows=5)


def _read(box: widgets.Textarea) -> tuple[Sequence[period.Character], list[str]]:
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
    attackers: Sequence[period.Character],
    defenders: Sequence[period.Character],
    grid: list[list[Fraction]],
) -> Markup:
    """A few defenders at a time, so that it fits a phone."""
    tables = []
    for start in range(0, len(defenders), _COLUMNS):
        some = slice(start, start + _COLUMNS)
        rows: list[list[Content]] = [
            [one.name, *(shaded(chance) for chance in line[some])]
            for one, line in zip(attackers, grid, strict=True)
        ]
        head: list[Content] = ["Attacker", *(d.name for d in defenders[some])]
        tables.append(table(caption, head, rows, cls="tight named matrix"))
    return join(tables)
