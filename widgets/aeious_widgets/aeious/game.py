"""AEIOUS, as the shared tools see it."""

from collections.abc import Mapping
from typing import Any

from aeious import Kind, Speed
from aeious.creation.guide import Guide
from aeious.fights import Dice, period
from aeious.fights.aeious.characters import Character, Period, PeriodClock, Played
from aeious.fights.engine.pools import regaining, spending
from aeious.powers import POWERS
from aeious_widgets.aeious.chapters import CHAPTERS, SHORT_FORMS
from aeious_widgets.aeious.rolls import ROLL_TERMS, caution, condition, rollables
from aeious_widgets.aeious.tracker_views import lines_of, seats_of
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.game_parts import Comparison
from aeious_widgets.tools.reference.screen import Sheet

_PRESETS: dict[str, dict[str, object]] = {
    "Heroic": {"aeious.ceiling": 95, "aeious.expertise_step": 500},
    "Gritty": {"aeious.ceiling": 80, "aeious.expertise_cap": 95},
    "Easy powers": {
        "aeious.divisors.sequra": 3,
        "aeious.divisors.ia": 6,
        "aeious.divisors.omega": 10,
    },
}


def _comparison() -> Comparison[Character]:
    from aeious_widgets.aeious.comparison import comparison  # only the workbench pays for it

    return comparison()


def _guide() -> Guide[Character]:
    from aeious.creation.aeious import GUIDE  # only its own page pays for it

    return GUIDE


def _screen(sheet: Sheet) -> object:
    from aeious_widgets.aeious.screen import screen_blocks  # loaded when a rule is looked up

    return screen_blocks(sheet)


def _override(scene: Period, who: int, stats: Mapping[str, Any], dice: Dice) -> Played:
    return period.override(scene, who, **stats)


GAME = Game[Character, PeriodClock](
    engine=period.GAME,
    equipped=lambda rules: period.GAME,
    add=period.add,
    override=_override,
    end_fight=period.end_fight,
    put_on=period.put_on,
    take_off=period.take_off,
    roll_table=period.roll_table,
    time=lambda clock: f"Period {clock.period}",
    lines=lines_of,
    seats=seats_of,
    summary=("slots", "offence", "defence", "dodge"),
    pools=("chions", "luck"),
    wounds=("hits_taken",),
    facts=("slots", "offence", "defence", "dodge", "minuses", "hits"),
    has_luck=True,
    choices={
        "kind": [(kind.term, kind) for kind in POWERS],
        "speed": [(str(speed), speed) for speed in Speed],
    },
    roll_terms=ROLL_TERMS,
    blank_tables=(
        ("Skills", ("Skill", "Level", "Aptitude or forte", "Its level", "Target"), 14),
        ("Powers", ("Power", "Kind", "Level", "Speed", "Cost", "Target"), 7),
    ),
    rollables=rollables,
    losing=lambda who, pool, amount, rules: spending(who, pool, amount),
    regaining=regaining,
    caution=caution,
    condition=condition,
    guide=_guide,
    sample_foe="Bandit",
    sample_foes=10,
    unfit=lambda who: "has blank Hits, and so cannot fall" if who.hits is None else "",
    leading_settings=("aeious.ceiling", "aeious.expertise_step"),
    goal=(Kind.SEQURA.term, 1500, 95),
    presets=_PRESETS,
    comparison=_comparison,
    screen=_screen,
    chapters=CHAPTERS,
    short_forms=SHORT_FORMS,
)
