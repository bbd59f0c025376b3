"""What the period tracker's actor can do."""

from functools import partial

import ipywidgets as widgets

from aeious import Kind, Speed
from aeious.core.working import count, number
from aeious.fights import period
from aeious.fights.aeious.characters import Character, PeriodClock
from aeious.period import ATTACK, COMMON_ACTIONS, POWER_ACTIONS
from aeious.powers import POWERS
from aeious_widgets.aeious.check import kind_input
from aeious_widgets.kit.form_parts import ButtonList, needed_in, number_field, numbers_in, section
from aeious_widgets.kit.inputs import fold, menu, pick, row, switch
from aeious_widgets.live.markup import tag
from aeious_widgets.live.tree import name_controls
from aeious_widgets.tools.tracker.tracker import Tracker

ROLLING = (
    period.attack,
    period.activate,
    period.use_power,
    period.use_skill,
    period.turn_off,
    period.next_period,
)
_WITH_OWN_FORM = (ATTACK, *POWER_ACTIONS.values())
_ACTIONS = {action.name: action for action in COMMON_ACTIONS if action not in _WITH_OWN_FORM}


class Turn:
    def __init__(self, tracker: Tracker[Character, PeriodClock]) -> None:
        self._tracker, self._once = tracker, tracker.one_offs
        self._so_far = widgets.HTML()
        self._listed: object = None
        strike = tracker.button("Attack", self._attack, "primary", "a")
        end = tracker.button("End turn", self._end_turn, shortcut="e")
        advance = tracker.button("Next period", self._next_period, shortcut="n")
        name_controls({"attack-go": strike, "action-end": end, "next": advance})
        self.main = [strike, end, advance]
        self.forms = [self._other_action(), self._so_far, self._own(), self._attack_options()]

    def show(self, actor: Character | None) -> None:
        if actor is None:
            return
        rules = self._tracker.scene.rules
        done = ", ".join(action.name for action in actor.turn)
        left = f"{actor.label} has {count(actor.reflexes_left(rules), 'Reflex action')} left."
        self._so_far.value = tag("p", left, done and f" So far this turn: {done}.", cls="advice")
        if (listed := (actor.skills, actor.known_powers, actor.powers, rules)) == self._listed:
            return
        self._listed = listed
        self._powers.show(
            [
                (one.name, f"{one.kind.term} {number(one.level)}, {one.speed.upper()}")
                for one in actor.known_powers
            ]
        )
        self._active.show([(f"Turn off {one.name}", one.kind.term) for one in actor.powers])
        skills = period.skill_lines(actor, rules)
        self._skills.show([(one.label, f"level {number(one.level)}") for one in skills])

    def _other_action(self) -> widgets.Widget:
        tracker = self._tracker
        options = [(f"{action.speed}: {name}", name) for name, action in _ACTIONS.items()]
        other = menu("Another action", options, "Glance").add_class("unlabelled")
        take = tracker.button(
            "Take this action",
            lambda: tracker.fight.play(period.act, tracker.actor_id(), _ACTIONS[other.value]),
        )
        return section("action", {"kind": other, "take": take}, row(other, take))

    def _own(self) -> widgets.Widget:
        attempt, once = self._tracker.attempt, self._once
        self._powers = ButtonList("known", lambda at: attempt(partial(self._use_power, at)))
        self._active = ButtonList("off", lambda at: attempt(partial(self._turn_off, at)))
        self._skills = ButtonList("skill", lambda at: attempt(partial(self._use_skill, at)))
        self._edge = {
            "modifier": once.option(number_field("Modifier", signed=True)),
            "luck": once.option(number_field("Luck")),
        }
        lists = self._powers, self._active, self._skills
        edge = section("power", self._edge, row(*self._edge.values()))
        return fold(
            "Skills and powers",
            *lists,
            edge,
            fold("A power that is not on the sheet", self._new_power()),
        )

    def _new_power(self) -> widgets.Widget:
        tracker = self._tracker
        name, level = (
            widgets.Text("Blast", description="The power's name"),
            number_field("Its level"),
        )
        level.value, cost = "300", number_field("Sequra's cost")
        kind = kind_input(POWERS, value=Kind.SEQURA)
        speed = pick("Its speed", [(speed.upper(), speed) for speed in Speed])
        racial, lasting = switch("It is racial"), switch("It stays on", True)

        def activate() -> None:
            actor = self._actor()
            power = {"name": name.value, "kind": kind.value, "level": needed_in(level)}
            power |= {"speed": speed.value, "racial": racial.value, "stays_on": lasting.value}
            power |= self._once.read(**self._edge) | numbers_in({"sequra_cost": cost})
            about = f"{actor.label} uses a power."
            tracker.rolls.play(about, period.activate, who=actor.id, **power)

        on = tracker.button("Activate", activate, "primary")
        controls = {"name": name, "level": level, "sequra_cost": cost, "kind": kind}
        controls |= {"speed": speed, "racial": racial, "lasting": lasting, "on": on}
        return section(
            "power", controls, row(name, level, cost), kind, speed, row(racial, lasting, on)
        )

    def _attack_options(self) -> widgets.Widget:
        once = self._once
        self._options = {
            "attack_luck": once.option(number_field("Attacker's Luck")),
            "dodge_luck": once.option(number_field("Defender's Luck")),
            "defended": once.option(switch("The target dodges, if they can", True)),
        }
        strike = self._tracker.button("Attack with these", self._attack, "primary")
        controls = self._options | {"with": strike}
        return fold("Luck and defence", section("attack", controls, row(*controls.values())))

    def _actor(self) -> Character:
        return self._tracker.scene[self._tracker.actor_id()]

    def _attack(self) -> None:
        tracker, options = self._tracker, self._once.read(**self._options)
        options |= {"who": tracker.actor_id(), "target": tracker.target_id()}
        tracker.rolls.play(tracker.attack_in_words(), period.attack, **options)

    def _end_turn(self) -> None:
        self._tracker.fight.play(period.end_turn, self._tracker.actor_id())

    def _next_period(self) -> None:
        self._tracker.rolls.play("The period is ending.", period.next_period)

    def _use_power(self, place: int) -> None:
        actor, options = self._actor(), self._once.read(**self._edge)
        options |= {"who": actor.id, "index": place, "target": self._tracker.aimed_id()}
        self._tracker.rolls.play(f"{actor.label} uses a power.", period.use_power, **options)

    def _use_skill(self, place: int) -> None:
        actor, options = self._actor(), self._once.read(**self._edge)
        options |= {"who": actor.id, "index": place}
        self._tracker.rolls.play(f"{actor.label} uses a Skill.", period.use_skill, **options)

    def _turn_off(self, place: int) -> None:
        actor = self._actor()
        name = actor.powers[place].name
        about = f"{actor.label} tries to turn off {name}."
        self._tracker.rolls.play(about, period.turn_off, who=actor.id, name=name)
