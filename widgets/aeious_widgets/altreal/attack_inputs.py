"""The inputs for an AltReal attacker, a defender and their dice."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from aeious import AS_WRITTEN, Ruleset
from aeious.altreal import Attack, Call, Defence
from aeious.altreal.attack import Readiness
from aeious.altreal.blow import ROLL_NAMES, TABLE_ROLLS, WEAPON, own_rolls, rolls_in_play
from aeious.core.errors import LARGEST
from aeious.outcomes import carrying
from aeious_widgets.altreal.chart import sc_slider
from aeious_widgets.altreal.gear import or_named, value_in
from aeious_widgets.kit.inputs import RollInput, digits_box, number_box, pick, row
from aeious_widgets.kit.own_dice import OwnDice
from aeious_widgets.live.tree import set_shown


def call_input() -> widgets.ToggleButtons:
    return pick("Called shot", [("No call", Call.NONE), ("Area", Call.AREA), ("Spot", Call.SPOT)])


def weapon_input() -> widgets.ToggleButtons:
    states = {
        "Ready": Readiness.READY,
        "Not ready": Readiness.UNREADY,
        "Unstrung bow": Readiness.UNSTRUNG,
    }
    return pick("Weapon", states.items())


def signed_box(description: str, value: int = 0) -> widgets.BoundedIntText:
    return number_box(description, value, -LARGEST)


class AttackInputs:
    def __init__(self, sc: int, rules: Ruleset) -> None:
        self.named = {
            "sc": sc_slider("Attacker's SC", sc, rules),
            "call": call_input(),
            "weapon": or_named(number_box("Weapon base", 12), rules.weapons),
            "db": signed_box("DB", 2),
            "quality": signed_box("Quality"),
            "penalty": signed_box("Penalty to SC"),
            "health_modifier": signed_box("Health modifier"),
            "critical_extra": number_box("Critical's extra"),
            "aid_sc": digits_box("Aider's SC", hint="none"),
            "aid_penalty": signed_box("Aider's penalty"),
        }

    def rows(self) -> list[widgets.Widget]:
        """Everything but the SC and the call."""
        lines = (
            ("weapon", "db", "quality"),
            ("penalty", "health_modifier"),
            ("critical_extra", "aid_sc", "aid_penalty"),
        )
        return [row(*(self.named[name] for name in line)) for line in lines]

    def filling(self, strike: Attack) -> dict[widgets.Widget, object]:
        stats = {name: getattr(strike, name) for name in ("sc", "weapon", "db", "quality")}
        return {self.named[name]: value for name, value in stats.items()}

    def read(self) -> Attack:
        return Attack(**_values(self.named))


class DefenceInputs:
    def __init__(self, rules: Ruleset = AS_WRITTEN) -> None:
        self.named = {
            "agility": digits_box("AGL, to Free Dodge", 38, hint="none"),
            "evasion_sc": digits_box("Evasion SC", hint="none"),
            "evasion_penalty": signed_box("Evasion penalty"),
            "fp_sc": digits_box("FP SC", hint="none"),
            "fs_sc": digits_box("FS SC", hint="none"),
            "armor": or_named(number_box("Armor", 3), rules.armor),
        }

    def rows(self) -> list[widgets.Widget]:
        """Everything but AGL."""
        lines = (("evasion_sc", "evasion_penalty"), ("fp_sc", "fs_sc", "armor"))
        return [row(*(self.named[name] for name in line)) for line in lines]

    def filling(self, who: Defence) -> dict[widgets.Widget, object]:
        """Not their evasion, which costs an action."""
        stats = {"agility": who.agility, "fp_sc": who.fp_sc, "fs_sc": who.fs_sc, "armor": who.armor}
        return {self.named[name]: value for name, value in stats.items()}

    def read(self) -> Defence:
        return Defence(**_values(self.named))


def rolls_on_a_d100(rules: Ruleset) -> list[str]:
    """The table rolls that have a d100 box of their own. Any other die is asked for by name."""
    found = {name: rules.tables("altreal", name) for name in TABLE_ROLLS}
    return [name for name, tables in found.items() if tables and tables[0].die == 100]


class AttackDice:
    """A roll for each part of an attack. Only those in play are shown."""

    def __init__(self, rules: Ruleset = AS_WRITTEN, **rolled: str) -> None:
        self._tables = rolls_on_a_d100(rules)
        self._dice = {
            name: RollInput(f"The {name} roll", f"Roll {name}", rolled.get(name, ""))
            for name in (*ROLL_NAMES, *self._tables)
        }
        self.named = {f"{name.lower()}_roll": dice for name, dice in self._dice.items()}
        self._in_play: list[str] = []
        self.own = OwnDice(name for name in _own_rolls(rules) if name not in self._tables)

    def read(self, attack: Attack, defence: Defence) -> dict[str, int]:
        self._in_play = [*rolls_in_play(attack, defence), *self._tables]
        for name, dice in self._dice.items():
            set_shown(dice, name in self._in_play)
        return {name: roll for name in self._in_play if (roll := self._dice[name].roll)}

    def for_each(self, action: Callable[[RollInput], None]) -> None:
        for name in self._in_play:
            action(self._dice[name])


def _own_rolls(rules: Ruleset) -> list[str]:
    """Every roll that the house rules may add, whichever weapon and condition are chosen."""
    conditions = (
        carrying(one.name, rules.unfolded(one.game, one.effects))
        for one in rules.conditions_of("altreal")
    )
    attacks = [Attack(0, 0), *(Attack(0, 0, effects=effects) for effects in conditions)]
    for one in rules.weapons:
        effects = carrying(one.name, one.effects, WEAPON)
        attacks.append(Attack(0, 0, dice=one.damage if one.damage.dice else None, effects=effects))
    return [*dict.fromkeys(name for attack in attacks for name in own_rolls(attack, rules))]


def _values(controls: dict[str, widgets.Widget]) -> dict[str, Any]:
    return {name: value_in(control) for name, control in controls.items()}
