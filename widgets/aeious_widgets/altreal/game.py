"""AltReal, as the shared tools see it."""

from collections.abc import Mapping
from typing import Any

from aeious.altreal import Grade
from aeious.creation.guide import Guide
from aeious.fights import Dice, combat
from aeious.fights.altreal.fighters import Combat, CombatClock, Fighter, Played
from aeious.fights.altreal.monitors import MONITORS, healing, losing
from aeious.tuning.altreal_measures import SUCCESS
from aeious_widgets.altreal.chapters import CHAPTERS, SHORT_FORMS
from aeious_widgets.altreal.rolls import ROLL_TERMS, condition, rollables
from aeious_widgets.altreal.tracker_views import lines_of, seats_of
from aeious_widgets.tools.game import Game
from aeious_widgets.tools.game_parts import Comparison
from aeious_widgets.tools.reference.screen import Sheet

_PRESETS: dict[str, dict[str, object]] = {
    "Deadly": {"altreal.damage.a": 200, "altreal.damage.b": 150, "altreal.death_die": 2},
    "Short instants": {"altreal.iv_drop": 20, "altreal.everyone_acts": True},
    "Fallible masters": {
        "altreal.chart.key": 88,
        "altreal.chart.second_key": 90,
        "altreal.chart.third_key": 92,
        "altreal.chart.top_key": 94,
    },
    "Nimble": {"altreal.free_dodges": 2, "altreal.free_dodge_percent": 75},
}


def _comparison() -> Comparison[Fighter]:
    from aeious_widgets.altreal.comparison import comparison  # only the workbench pays for it

    return comparison()


def _guide() -> Guide[Fighter]:
    from aeious.creation.altreal import GUIDE  # only its own page pays for it

    return GUIDE


def _screen(sheet: Sheet) -> object:
    from aeious_widgets.altreal.screen import screen_blocks  # loaded when a rule is looked up

    return screen_blocks(sheet)


def _override(scene: Combat, who: int, stats: Mapping[str, Any], dice: Dice) -> Played:
    return combat.override(scene, who, dice, **stats)


GAME = Game[Fighter, CombatClock](
    engine=combat.GAME,
    equipped=combat.equipped,
    add=combat.add,
    override=_override,
    end_fight=combat.end_fight,
    put_on=combat.put_on,
    take_off=combat.take_off,
    roll_table=combat.roll_table,
    time=lambda clock: f"Instant {clock.instant}",
    lines=lines_of,
    seats=seats_of,
    summary=("iv", "sc", "weapon", "ph", "armor"),
    pools=MONITORS,
    wounds=("bleeding", "countdown"),
    facts=("iv", "agility", "armor", "db"),
    roll_terms=ROLL_TERMS,
    blank_tables=(
        ("Weapons", ("Weapon", "Base", "Quality", "SC", *Grade), 5),
        ("Defences, skills and spells", ("Name", "SC", *Grade), 16),
    ),
    rollables=rollables,
    losing=losing,
    regaining=healing,
    condition=condition,
    guide=_guide,
    sample_foe="Orc",
    sample_foes=7,
    leading_settings=("altreal.chart.key", "altreal.iv_drop"),
    goal=(SUCCESS.topic, 120, 90),
    presets=_PRESETS,
    comparison=_comparison,
    screen=_screen,
    chapters=CHAPTERS,
    short_forms=SHORT_FORMS,
)
