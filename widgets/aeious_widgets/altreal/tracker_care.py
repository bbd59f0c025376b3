"""What the GM does to a fighter by hand: wounds, healing, first aid and a critical's effects."""

from typing import Any

import ipywidgets as widgets

from aeious import RulesError
from aeious.fights import combat
from aeious.fights.altreal.fighters import CombatClock, Fighter
from aeious.fights.altreal.monitors import MONITORS
from aeious_widgets.altreal.attack_inputs import weapon_input
from aeious_widgets.kit.form_parts import needed_in, number_field, numbers_in, section
from aeious_widgets.kit.inputs import fold, menu, row, switch
from aeious_widgets.live.internals import css
from aeious_widgets.live.marks import marks
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import set_shown
from aeious_widgets.tools.tracker.tracker import Tracker


class Care:
    """For whoever is picked."""

    def __init__(self, tracker: Tracker[Fighter, CombatClock]) -> None:
        self._tracker, self._once = tracker, tracker.one_offs
        self._name = widgets.HTML(**css("picked"))
        rare = fold("Bleeding, first aid and weapon", self._grave(), self._aid(), self._weapon())
        self.forms = [self._quick(), fold("Edit, remove and more", rare, tracker.editor.form)]

    def show(self, picked: Fighter | None) -> None:
        self._name.value = tag("b", picked.label) if picked else ""

    def _quick(self) -> widgets.Widget:
        self._amount = self._once.option(number_field("Amount", hint="Amount"))
        marks(self._amount).shortcut = "d"
        self._monitor = self._once.option(
            menu("PH, MH or PR", [(one.upper(), one) for one in MONITORS])
        )
        controls = {
            "amount": self._amount,
            "monitor": self._monitor,
            "hurt": self._tracker.button("Hurt", self._hurt, "primary"),
            "heal": self._tracker.button("Heal", self._heal),
        }
        return section("care", controls, self._name, row(*controls.values())).add_class("quick")

    def _hurt(self) -> None:
        monitor = self._monitor.value
        harm = {"pain" if monitor == "pr" else monitor: needed_in(self._amount)}
        _deal_harm(self._tracker, self._tracker.picked_id(), harm)

    def _heal(self) -> None:
        regained = {self._monitor.value: needed_in(self._amount)}
        self._tracker.fight.play(combat.heal, self._tracker.picked_id(), **regained)

    def _grave(self) -> widgets.Widget:
        tracker, once = self._tracker, self._once
        bleeding, doom = once.option(number_field("Bleeding")), once.option(switch("Instant Death"))

        def deal() -> None:
            harm = numbers_in({"bleeding": bleeding}) | {"instant_death": doom.value}
            _deal_harm(tracker, tracker.picked_id(), harm)

        go = tracker.button("Apply the harm", deal, "primary")
        return section(
            "harm", {"bleeding": bleeding, "doom": doom, "deal": go}, row(bleeding, doom, go)
        )

    def _aid(self) -> widgets.Widget:
        tracker, once = self._tracker, self._once
        gained = once.option(number_field("Extra instants to live"))
        staunch = once.option(switch("It stops the bleeding", True))

        def tend() -> None:
            aid = numbers_in({"instants": gained}) | {"stop_bleeding": staunch.value}
            tracker.fight.play(combat.first_aid, tracker.picked_id(), **aid)

        controls = {"instants": gained, "staunch": staunch}
        controls["give"] = tracker.button("Give first aid", tend, "primary")
        return section("aid", controls, row(*controls.values()))

    def _weapon(self) -> widgets.Widget:
        tracker, state = self._tracker, weapon_input()
        arm = tracker.button(
            "Set the weapon",
            lambda: tracker.fight.play(combat.set_weapon, tracker.picked_id(), state.value),
        )
        return section("readiness", {"state": state, "set": arm}, row(state, arm))


class CriticalEffects:
    """The game's tables of criticals are missing, so the result of one asks what it does."""

    def __init__(self, tracker: Tracker[Fighter, CombatClock]) -> None:
        self._tracker, once, self._question = tracker, tracker.one_offs, widgets.HTML()
        titles = {"ph": "Extra PH", "mh": "Extra MH", "pain": "Pain", "bleeding": "Bleeding"}
        self._harm = {name: once.option(number_field(title)) for name, title in titles.items()}
        self._doom = once.option(switch("Instant Death"))
        deal = tracker.button("Apply the effects", self._deal, "primary")
        controls = self._harm | {"doom": self._doom, "deal": deal}
        layout = self._question, row(*self._harm.values()), row(self._doom, deal)
        self.form = section("critical", controls, *layout).add_class("asking").add_class("critical")

    def show(self) -> None:
        scene = self._tracker.scene
        victim = combat.awaiting_effects(scene)
        set_shown(self.form, victim is not None)
        if victim is not None:
            self._question.value = tag("p", f"A critical on {scene[victim].label}. Any effects?")

    def _deal(self) -> None:
        tracker = self._tracker
        if (victim := combat.awaiting_effects(tracker.scene)) is None:
            raise RulesError("No critical is waiting for its effects.")
        harm = numbers_in(self._harm) | {"instant_death": self._doom.value}
        _deal_harm(tracker, victim, harm)


def _deal_harm(tracker: Tracker[Fighter, CombatClock], who: int, harm: dict[str, Any]) -> None:
    tracker.rolls.play(f"{tracker.scene[who].label} is hurt.", combat.hurt, who=who, **harm)
