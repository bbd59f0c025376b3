"""The AEIOUS period tracker."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from aeious import AS_WRITTEN, Kind, Ruleset, Speed, reflex_allowance
from aeious.fights import period
from aeious.fights.period import Character, Period, PeriodClock, Played
from aeious.period import ATTACK, COMMON_ACTIONS, POWER_ACTIONS
from aeious.powers import POWERS
from aeious.working import count, number
from aeious_widgets import calculator
from aeious_widgets.aeious.check import kind_input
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
from aeious_widgets.kit.html_pieces import cells, pips, table_of
from aeious_widgets.kit.inputs import fold, menu, number_box, pick, row, switch
from aeious_widgets.live.markup import Content, join, tag
from aeious_widgets.live.tree import set_shown

_WITH_OWN_FORM = (ATTACK, *POWER_ACTIONS.values())
_ACTIONS = {a.name: a for a in COMMON_ACTIONS if a not in _WITH_OWN_FORM}


@calculator
def period_tracker(*, rules: Ruleset = AS_WRITTEN) -> widgets.Widget:
    return PeriodTracker(rules)


class PeriodTracker(Tracker[Character, PeriodClock]):
    def __init__(self, rules: Ruleset) -> None:
        self._actor, self._about = pick("Who acts", []), widgets.HTML()
        self._actor.observe(lambda _: self._show_actor(newly_chosen=True), "value")
        choosing = section("", {"actor": self._actor}, self._actor, self._about)
        actions = self._action_forms()
        folds = [
            fold("Powers", self._power_form()),
            fold("Change of form, and wounds", *self._form_and_wounds()),
        ]
        advance = self.button("Next period", lambda: self.fight.play(period.next_period))
        super().__init__(period.GAME, rules, advance, [choosing, *actions], folds)

    def add(self, scene: Period, newcomers: Sequence[Character]) -> Played:
        return period.add(scene, newcomers)

    def override(self, scene: Period, who: int, stats: dict[str, Any]) -> Played:
        return period.override(scene, who, **stats)

    def status(self) -> tuple[str, Content]:
        everyone = self.scene.combatants
        spent = [one.label for one in everyone if not one.slots_left]
        listed = ", ".join(spent) if len(spent) <= 4 else count(len(spent), "character")
        remark = f"{count(sum(one.slots_left for one in everyone), 'slot')} left in all."
        return f"Period {self.scene.clock.period}", remark + f" Cannot defend: {listed}." * bool(
            spent
        )

    def roll_call(self) -> Markup:
        rules = self.scene.rules
        rows = [
            _row(one, reflex_allowance(one.slots, rules=rules)) for one in self.scene.combatants
        ]
        head = ["Character", "Slots left", "Reflex a turn", "Chions"]
        return table_of("Everyone", head, rows, cls="named")

    def show_controls(self) -> None:
        offer(self._actor, named(self.scene.combatants))
        self._show_actor()

    def _show_actor(self, *, newly_chosen: bool = False) -> None:
        scene = self.scene
        actor = next((one for one in scene.combatants if one.id == self._actor.value), None)
        if actor is None:
            return
        done = ", ".join(action.name for action in actor.turn)
        reflexes = count(actor.reflexes_left(scene.rules), "Reflex action")
        left = f": {count(actor.slots_left, 'slot')} and {reflexes} left."
        self._about.value = tag(
            "p", tag("strong", actor.label), left, f" This turn: {done}." * bool(done)
        )
        likely = scene.likely_target(actor.id) if newly_chosen else None
        others = (one for one in scene.combatants if one is not actor)
        offer(self._target, named(others), likely.id if likely else None)
        offer(self._active, [(power.name, power.name) for power in actor.powers])
        set_shown(self._turning_off, bool(actor.powers))
        if newly_chosen:
            self._new_slots.value = actor.slots

    def _action_forms(self) -> list[widgets.Widget]:
        self._target, defended = menu("Target", []), switch("The target defends, if able", True)
        dice = TypedDice(attack="Attack roll", dodge="Dodge roll")
        luck = Amounts(attack_luck="Attacker's Luck", dodge_luck="Defender's Luck")
        other = menu(
            "Another action",
            [(f"{a.speed}: {name}", name) for name, a in _ACTIONS.items()],
            "Glance",
        )

        def attack() -> None:
            pair = chosen(self._actor), chosen(self._target)
            self.fight.play(
                period.attack, *pair, dice.read(), defended=defended.value, **luck.read()
            )
            clear(dice.named, luck.named)

        def act() -> None:
            self.fight.play(period.act, chosen(self._actor), _ACTIONS[other.value])

        strike, take = self.button("Attack", attack, "primary"), self.button("Take it", act)
        end = self.button("End turn", lambda: self.fight.play(period.end_turn, chosen(self._actor)))
        named_controls = {"target": self._target, "go": strike, "defended": defended}
        return [
            section(
                "attack",
                named_controls | dice.named | luck.named,
                row(self._target, strike),
                fold(
                    "Your own dice, Luck and defence",
                    row(*dice.named.values()),
                    luck.row(),
                    defended,
                ),
            ),
            section("action", {"kind": other, "take": take, "end": end}, row(other, take, end)),
        ]

    def _power_form(self) -> widgets.Widget:
        name = widgets.Text("Blast", description="The power's name")
        level, kind = number_box("Its level", 300), kind_input(POWERS, value=Kind.SEQURA)
        speed = pick("Marked", [(speed.upper(), speed) for speed in Speed])
        racial, lasting = switch("Racial"), switch("It stays on", True)
        dice = TypedDice(power="Power roll")
        amounts = Amounts(
            signed={"modifier"}, modifier="Modifier", luck="Luck", sequra_cost="Sequra's cost"
        )
        self._active = menu("Powers that are on", [])

        def activate() -> None:
            power = (name.value, kind.value, level.value, speed.value)
            options = amounts.read() | {"racial": racial.value, "stays_on": lasting.value}
            self.fight.play(period.activate, chosen(self._actor), *power, dice.read(), **options)
            clear(dice.named, {"luck": amounts.named["luck"]})

        def turn_off() -> None:
            self.fight.play(period.turn_off, chosen(self._actor), self._active.value, dice.read())
            clear(dice.named)

        on, off = self.button("Activate", activate, "primary"), self.button("Turn off", turn_off)
        self._turning_off = row(self._active, off)
        described = {"name": name, "level": level, "kind": kind, "speed": speed, "racial": racial}
        acting = {"lasting": lasting, "on": on, "active": self._active, "off": off}
        return section(
            "power",
            described | acting | dice.named | amounts.named,
            *(row(name, level), kind, speed, amounts.row(), row(racial, lasting)),
            *(row(*dice.named.values(), on), self._turning_off),
        )

    def _form_and_wounds(self) -> list[widgets.Widget]:
        self._new_slots = number_box("The new form's A#", 0, 0, 1000)
        normal, wound = (
            switch("It drops to Normal Mode"),
            widgets.Text(description="A wound or other note"),
        )
        whom = {"the target": self._target, "the actor": self._actor}
        victim = pick("Note it on", list(whom))

        def change() -> None:
            who, slots = chosen(self._actor), self._new_slots.value
            self.fight.play(period.change_form, who, slots, to_normal_mode=normal.value)

        def note() -> None:
            who = chosen(whom[victim.value])
            notes = "; ".join(filter(None, (self.scene[who].notes, wound.value.strip())))
            self.fight.play(period.override, who, notes=notes)
            wound.value = ""

        shift, noting = (
            self.button("Change form", change, "primary"),
            self.button("Note it", note, "primary"),
        )
        form = {"slots": self._new_slots, "normal": normal, "change": shift}
        return [
            section("form", form, row(self._new_slots, shift), normal),
            section(
                "wound", {"text": wound, "on": victim, "note": noting}, victim, row(wound, noting)
            ),
        ]


@lru_cache(maxsize=512)
def _row(one: Character, allowance: int) -> Markup:
    remarks = [one.side, *(f"{power.name} is on" for power in one.powers), one.notes]
    name = tag("th", one.label, tag("small", " · ".join(filter(None, remarks))), scope="row")
    slots = join(pips(one.slots_left, one.slots), " ", one.slots_left)
    helpless = None if one.slots_left else tag("small", "cannot defend", cls="refusal")
    chions = "–" if one.chions is None else number(one.chions)
    return tag("tr", name, cells([join(slots, helpless), allowance, chions]))
