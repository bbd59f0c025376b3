"""The AltReal combat tracker."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Ruleset
from aeious.altreal import Call
from aeious.altreal.blow import TABLE_ROLLS
from aeious.altreal.defence import FreeAction
from aeious.altreal.loop import rungs
from aeious.fights import Dice, combat
from aeious.fights.combat.ladder import (
    Combat,
    CombatClock,
    Fighter,
    Played,
    likely_target,
    present_iv,
)
from aeious.working import count, number
from aeious_widgets import calculator
from aeious_widgets.altreal.sides import call_input, weapon_input
from aeious_widgets.frames.trackers.forms import (
    Amounts,
    TypedDice,
    chosen,
    clear,
    named,
    offer,
    section,
)
from aeious_widgets.frames.trackers.tracker import Tracker
from aeious_widgets.kit.html_pieces import cells, table, table_of
from aeious_widgets.kit.inputs import DICE, fold, menu, row, switch
from aeious_widgets.live.markup import Content, tag
from aeious_widgets.live.tree import set_shown

_RUNGS_SHOWN = 5
_IN_TURN = 0  # no combatant has this id


@calculator
def combat_tracker(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return CombatTracker(rules)


class CombatTracker(Tracker[Fighter, CombatClock]):
    def __init__(self, rules: Ruleset) -> None:
        self._ladder, self._shown_for = widgets.HTML(), 0
        self._death_die = TypedDice(death="Death die")
        advance = self.button("Next turn", self._next_turn, "primary")
        self._ending = self.button("End the fight", self._end_or_resume)
        controls = [*self._turn_forms(), self._ladder]
        ending = section("", {"end": self._ending}, self._ending)
        folds = [ending, fold("Wounds, first aid and weapons", *self._care_forms())]
        super().__init__(combat.equipped(rules), rules, advance, controls, folds)

    def add(self, scene: Combat, newcomers: Sequence[Fighter]) -> Played:
        return combat.add(scene, newcomers)

    def override(self, scene: Combat, who: int, stats: dict[str, Any]) -> Played:
        return combat.override(scene, who, Dice(random=DICE), **stats)

    def status(self) -> tuple[str, Content]:
        scene, turns = self.scene, combat.turns_to_come(self.scene)
        instant = f"Instant {scene.clock.instant}"
        if not combat.in_combat_time(scene):
            return "Combat time is over", f"{instant}. Nobody fights, bleeds or is dying."
        aftermath = (
            "" if scene.clock.fighting else " The fight is over, but someone bleeds or is dying."
        )
        if not turns:
            return instant, f"No turns are left. Next turn ends the instant.{aftermath}"
        (iv, actor), *later = turns
        following = (
            f"{later[0][1].label} on IV {later[0][0]}" if later else "the end of the instant"
        )
        tied = " (a tie)" if later and later[0][0] == iv else ""
        return f"{instant}, IV {iv}: {actor.label}", f"Next: {following}{tied}.{aftermath}"

    def roll_call(self) -> Markup:
        actor, rules = combat.acting(self.scene), self.scene.rules
        rows = [
            _row(one, tuple(one.free_left(action, rules) for action in FreeAction), one is actor)
            for one in self.scene.combatants
        ]
        return table_of("Everyone", ["Fighter", "Next IV", "PH", "MH", "PR"], rows, cls="named")

    def show_controls(self) -> None:
        scene, in_turn = self.scene, combat.acting(self.scene)
        holders = [
            (f"{one.label}, with a held action", one.id) for one in scene.combatants if one.held
        ]
        offer(self._actor, [(in_turn.label, _IN_TURN), *holders] if in_turn else holders)
        set_shown(self._actor, bool(holders))
        for name, box in self._table_dice.items():
            set_shown(box, scene.rules.d100_table(name) is not None)
        self._show_actor()
        offer(self._patient, named(scene.combatants))
        self._ending.description = "End the fight" if scene.clock.fighting else "Resume the fight"
        self._ladder.value = _ladder(scene)

    def _show_actor(self) -> None:
        scene, holder = self.scene, self._actor.value
        actor = next((one for one in scene.combatants if one.id == holder), combat.acting(scene))
        set_shown(self._acting, actor is not None)
        if actor is None:
            return
        likely = likely_target(scene, actor.id) if actor.id != self._shown_for else None
        self._shown_for = actor.id
        others = [one for one in scene.combatants if one is not actor]
        options = [
            (one.label + ("" if one.standing else f" ({one.condition})"), one.id) for one in others
        ]
        offer(self._target, options, likely.id if likely else None)
        set_shown(self._ready, bool(actor.readying))
        set_shown(self._use_held, bool(holder))
        set_shown(self._hold, not holder)
        set_shown(self._declare, not holder and actor.evasion_sc is not None)

    def _dice(self, typed: TypedDice | None = None) -> Dice:
        return Dice({**self._death_die.read().typed, **(typed.read().typed if typed else {})}, DICE)

    def _play(self, move: Any, *args: Any, **options: Any) -> None:
        self.fight.play(move, *args, **options)
        clear(self._death_die.named)
        if self._actor.options:
            self._actor.index = 0

    def _next_turn(self) -> None:
        self._play(combat.next_turn, self._dice())

    def _end_or_resume(self) -> None:
        self._play(combat.end_fight, resume=not self.scene.clock.fighting)

    def _turn_forms(self) -> list[widgets.Widget]:
        self._actor, self._target = menu("Who acts", []), menu("Target", [])
        self._actor.observe(lambda _: self._show_actor(), "value")
        call, evade = call_input(), switch("The target evades")
        free, mental = switch("The target uses free actions", True), switch("The damage is to MH")
        dice = TypedDice(
            attack="Attack roll",
            evasion="Evasion roll",
            aid="Aid roll",
            **{a: f"{a} roll" for a in FreeAction},
            **{name: f"{name.capitalize()} roll" for name in TABLE_ROLLS},
        )
        self._table_dice = {name: dice.boxes[name] for name in TABLE_ROLLS}
        amounts = Amounts(
            signed={"health_modifier"},
            penalty="Penalty to SC",
            evasion_penalty="Evasion penalty",
            health_modifier="Health modifier",
            aid_sc="Aider's SC",
            pain="Pain",
            critical_extra="Critical's extra",
            bleeding="Critical's bleeding",
        )

        def held_by() -> int | None:
            return self._actor.value or None

        def attack() -> None:
            choices = {"evade": evade, "free_actions": free, "mental": mental, "call": call}
            options = amounts.read() | {name: choice.value for name, choice in choices.items()}
            self._play(
                combat.attack, chosen(self._target), self._dice(dice), held_by=held_by(), **options
            )
            clear(dice.named, amounts.named)
            evade.value, free.value, mental.value, call.value = False, True, False, Call.NONE

        strike = self.button("Attack", attack, "primary")
        self._hold = self.button("Hold", lambda: self._play(combat.hold, self._dice()))
        self._declare = self.button(
            "Declare evasion", lambda: self._play(combat.declare_evasion, self._dice())
        )
        self._ready = self.button(
            "Ready the weapon",
            lambda: self._play(combat.ready_weapon, self._dice(), held_by=held_by()),
        )
        self._use_held = self.button(
            "Do something else", lambda: self._play(combat.use_held, held_by(), self._dice())
        )
        other = {
            "hold": self._hold,
            "declare": self._declare,
            "ready": self._ready,
            "held": self._use_held,
        }
        choices = {"actor": self._actor, "target": self._target, "go": strike, "call": call}
        switches = {"evade": evade, "free": free, "mental": mental}
        details = (row(*dice.named.values()), call, amounts.row(), free, mental)
        self._acting = section(
            "attack",
            choices | switches | other | dice.named | amounts.named,
            *(self._actor, row(self._target, strike), evade, row(*other.values())),
            fold("Your own dice, calls and modifiers", *details),
        )
        return [self._acting]

    def _care_forms(self) -> list[widgets.Widget]:
        self._patient, weapon = menu("For", []), weapon_input()
        harm = Amounts(ph="PH lost", mh="MH lost", pain="Pain", bleeding="Critical's bleeding")
        aid, doom = Amounts(instants="Instants gained"), switch("Instant Death")
        staunch = switch("It stops the bleeding", True)

        def hurt() -> None:
            self._play(
                combat.hurt,
                chosen(self._patient),
                self._dice(),
                instant_death=doom.value,
                **harm.read(),
            )
            clear(harm.named)
            doom.value = False

        def tend() -> None:
            self._play(
                combat.first_aid, chosen(self._patient), stop_bleeding=staunch.value, **aid.read()
            )
            clear(aid.named)

        deal, give = (
            self.button("Deal it", hurt, "primary"),
            self.button("Give first aid", tend, "primary"),
        )
        arm = self.button(
            "Set the weapon",
            lambda: self._play(combat.set_weapon, chosen(self._patient), weapon.value),
        )
        harming = harm.named | self._death_die.named
        return [
            section("care", {"who": self._patient}, self._patient),
            section(
                "harm",
                harming | {"doom": doom, "deal": deal},
                row(*harming.values()),
                row(doom, deal),
            ),
            section(
                "aid",
                aid.named | {"staunch": staunch, "give": give},
                row(*aid.named.values(), give),
                staunch,
            ),
            section("weapon", {"state": weapon, "set": arm}, weapon, arm),
        ]


def _ladder(scene: Combat) -> Markup:
    turns, actor, present = combat.turns_to_come(scene), combat.acting(scene), present_iv(scene)
    rows: list[list[Content]] = [
        [iv, [_chip(one.label, now=iv == present and one is actor) for one in tied]]
        for iv, tied in islice(rungs(turns).items(), _RUNGS_SHOWN)
    ]
    caption = f"The ladder: {count(len(turns), 'turn')} to come in this instant"
    return table(caption, ["IV", "Who acts"], rows, cls="wordy ladder")


@lru_cache(maxsize=512)
def _chip(label: str, *, now: bool) -> Markup:
    return tag("span", f"{label}: now" if now else label, cls="chip own" if now else "chip")


@lru_cache(maxsize=512)
def _row(one: Fighter, free: tuple[int, ...], acting: bool) -> Markup:
    alarms = [
        None if one.standing else one.condition,
        f"{count(one.countdown, 'instant')} to live" if one.countdown else None,
        f"bleeding {number(one.total_bleeding)}" if one.bleeds else None,
    ]
    free_left = ", ".join(
        f"{action} {left}" for action, left in zip(FreeAction, free, strict=True) if left
    )
    remarks = [
        one.side,
        (free_left or "no free actions") if one.standing else None,
        f"holds {one.held}" if one.held else None,
        "will evade" if one.evading else None,
        f"{count(one.readying, 'action')} to ready" if one.readying else None,
        one.notes,
    ]
    name = tag(
        "th",
        one.label,
        tag("small", " · ".join(filter(None, alarms)), cls="refusal"),
        tag("small", " · ".join(filter(None, remarks))),
        scope="row",
    )
    figures = ["–" if one.next_iv is None else one.next_iv, *map(number, (one.ph, one.mh, one.pr))]
    return tag("tr", name, cells(figures), aria_current=acting and "true")
