"""A sheet on paper, filled in or blank."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from markupsafe import Markup

from aeious import AS_WRITTEN, Ruleset
from aeious.core.stats import stats_of
from aeious.core.working import number
from aeious.fights.engine.conditions import affected
from aeious.fights.engine.scene import Who
from aeious.settings.ruleset import GAMES
from aeious_widgets.kit.html_pieces import table_of
from aeious_widgets.kit.page_links import explained
from aeious_widgets.kit.printed import Printed, lines_of
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.tools.conditions import beside_base
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.game_parts import Rollable
from aeious_widgets.tools.sheet.conditions import effects_on

# Each style, and the number of lines past which a sheet needs it to keep to two sides.
_SMALLER_TYPE = {"dense": 36, "denser": 140, "densest": 300}


def boxes(
    game: Game[Who, Any],
    who: Who | None,
    names: Sequence[str],
    rules: Ruleset = AS_WRITTEN,
    *,
    with_help: bool = False,
) -> Markup:
    """Stats under their titles. With nobody, each is left for a pencil."""
    stats, drawn = stats_of(game.engine.combatant), []
    now = affected(who, rules) if who else None
    for name in names:
        value = getattr(who, name, None)
        text = "" if value is None else beside_base(getattr(now, name), value)
        if who and text and name in game.pools:
            text += f" of {number(who.full(name))}"
        if text or who is None:
            words = tag("dd", explained(stats[name], game.name), cls="help") if with_help else None
            drawn.append(tag("div", tag("dt", stats[name].title), tag("dd", text), words))
    return tag("dl", drawn, cls="stat-boxes")


def paper_lines(lines: Sequence[Rollable[Who]], notes: str) -> Markup:
    """The notes end the last column: below the columns, they would start a side of their own."""
    groups = [
        join(tag("p", title, cls="group"), map(line_on_paper, members))
        for title, members in groupby(lines, lambda line: line.group)
    ]
    sizes = [name for name, above in _SMALLER_TYPE.items() if len(lines) > above]
    return tag("div", groups, _notes(notes), cls=" ".join(["paper-lines", *sizes]))


def filled(game: Game[Who, Any], who: Who, lines: Markup, rules: Ruleset) -> Markup:
    stats = boxes(game, who, (*game.pools, *game.facts), rules)
    wounds = tag("p", told) if (told := game.condition(who)) else None
    return _page(who.name, stats, wounds, effects_on(who, rules), lines)


def blank(game: Game[Who, Any]) -> Printed:
    tables = [
        table_of(title, head, [tag("tr", [tag("td")] * len(head))] * rows, cls="to-fill")
        for title, head, rows in game.blank_tables
    ]
    page = _page(
        "Name:", boxes(game, None, (*game.pools, *game.facts, *game.wounds)), tables, _notes("")
    )
    return Printed(f"A blank {GAMES[game.engine.name]} character sheet", page)


def line_on_paper(line: Rollable[Who]) -> Markup:
    return tag("div", tag("span", tag("b", line.name), " ", tag("small", line.about)), line.needs)


def _notes(notes: str) -> Markup:
    return join(tag("p", "Notes", cls="group"), tag("p", lines_of(notes), cls="paper-notes"))


def _page(name: str, *body: Content) -> Markup:
    return tag("div", tag("p", name, cls="paper-name"), body, cls="paper-sheet")
