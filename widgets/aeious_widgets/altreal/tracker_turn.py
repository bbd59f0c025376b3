"""What the combat tracker's actor can do with a turn or a held action."""

from collections.abc import Callable
from functools import partial

import ipywidgets as widgets

from aeious import RulesError
from aeious.fights import combat
from aeious.fights.altreal.fighters import CombatClock, Fighter, Played
from aeious_widgets.altreal.attack_inputs import call_input
from aeious_widgets.altreal.rolls import skill_lines, weapon_lines
from aeious_widgets.kit.form_parts import ButtonList, number_field, section
from aeious_widgets.kit.inputs import fold, row, switch
from aeious_widgets.live.tree import name_controls, set_shown
from aeious_widgets.tools.tracker.tracker import Tracker

ROLLING = (
    combat.attack,
    combat.use_skill,
    combat.next_turn,
    combat.hold,
    combat.use_held,
    combat.declare_evasion,
    combat.ready_weapon,
)
_INSTANT_ENDS = "The instant is ending."
"""An action with no roll of its own needs dice only for what the end of an instant does."""
_AMOUNTS = {
    "penalty": "Penalty to SC",
    "evasion_penalty": "Evasion penalty",
    "health_modifier": "Health modifier",
    "aid_sc": "Aider's SC",
    "pain": "Pain",
    "critical_extra": "Extra damage on a critical",
}


class Turn:
    def __init__(self, tracker: Tracker[Fighter, CombatClock]) -> None:
        self._tracker, self._once = tracker, tracker.one_offs
        strike = tracker.button("Attack", partial(self._attack, 0), "primary", "a")
        self._hold = tracker.button("Hold", partial(self._spend, combat.hold), shortcut="h")
        advance = tracker.button("Next turn", self._next_turn, shortcut="n")
        name_controls({"attack-go": strike, "attack-hold": self._hold, "next": advance})
        self.main = [strike, self._hold, advance]
        self.forms = [self._other_actions(), self._own(), self._options()]

    def holder(self) -> Fighter | None:
        """Whoever the GM has chosen to use a held action."""
        return self._tracker.picked_actor.among(
            one for one in self._tracker.scene.combatants if one.held
        )

    def show(self, actor: Fighter | None) -> None:
        holds = self.holder() is not None
        self._hold.disabled = holds or actor is None
        set_shown(self._ready, bool(actor and actor.readying))
        set_shown(self._declare, not holds and actor is not None and actor.evasion_sc is not None)
        rules = self._tracker.scene.rules
        self._weapons.show(
            [(name, about) for name, about, _ in weapon_lines(actor, rules)] if actor else []
        )
        self._skills.show(
            [(name, about) for name, about, _ in skill_lines(actor, rules)] if actor else []
        )

    def _other_actions(self) -> widgets.Widget:
        button = self._tracker.button
        self._evade = self._once.option(switch("The target evades"))
        self._declare = button("Declare evasion", partial(self._spend, combat.declare_evasion))
        self._ready = button("Ready the weapon", self._ready_weapon)
        controls = {"evade": self._evade, "declare": self._declare, "ready": self._ready}
        return section("attack", controls, row(*controls.values()))

    def _own(self) -> widgets.Widget:
        attempt = self._tracker.attempt
        self._weapons = ButtonList("weapon", lambda at: attempt(partial(self._attack, at)))
        self._skills = ButtonList("skill", lambda at: attempt(partial(self._use_skill, at)))
        return fold("Weapons and skills", self._weapons, self._skills)

    def _options(self) -> widgets.Widget:
        once = self._once
        self._amounts = {
            name: once.option(number_field(text, signed=name == "health_modifier"))
            for name, text in _AMOUNTS.items()
        }
        self._choices = {
            "call": once.option(call_input()),
            "free_actions": once.option(switch("The target uses free actions", True)),
            "mental": once.option(switch("The damage is to MH")),
        }
        strike = self._tracker.button("Attack with these", partial(self._attack, 0), "primary")
        controls = self._amounts | self._choices | {"with": strike}
        rows = row(*self._amounts.values()), *self._choices.values(), strike
        return fold("Called shots and modifiers", section("attack", controls, *rows))

    def _held_by(self) -> int | None:
        return holder.id if (holder := self.holder()) else None

    def _spend(self, move: Callable[..., Played]) -> None:
        if holder := self.holder():
            raise RulesError(f"That takes a turn, and {holder.label} is using a held action.")
        self._tracker.rolls.play(_INSTANT_ENDS, move)

    def _attack(self, weapon: int) -> None:
        tracker = self._tracker
        options = self._once.read(evade=self._evade, **self._amounts, **self._choices)
        options |= {"target": tracker.target_id(), "held_by": self._held_by(), "weapon": weapon}
        tracker.rolls.play(tracker.attack_in_words(), combat.attack, **options)

    def _use_skill(self, skill: int) -> None:
        tracker = self._tracker
        penalty = self._once.read(penalty=self._amounts["penalty"]).get("penalty", 0)
        tracker.rolls.play(
            f"{tracker.scene[tracker.actor_id()].label} uses a skill.",
            combat.use_skill,
            index=skill,
            held_by=self._held_by(),
            modifier=-penalty,
            target=tracker.aimed_id(),
        )

    def _ready_weapon(self) -> None:
        self._tracker.rolls.play(_INSTANT_ENDS, combat.ready_weapon, held_by=self._held_by())

    def _next_turn(self) -> None:
        """It spends the action of whoever the screen shows as acting."""
        if holder := self.holder():
            self._tracker.rolls.play(_INSTANT_ENDS, combat.use_held, who=holder.id)
        else:
            self._spend(combat.next_turn)
