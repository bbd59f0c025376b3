"""One AltReal action from intent to damage, in the game's ten steps."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from aeious.altreal import notes
from aeious.altreal.attack import Attack, Call, Readiness, aid_points, is_critical
from aeious.altreal.chart import ChartRow, Grade
from aeious.altreal.defence import Defence, FreeAction, evasion_points
from aeious.dice import show_roll, valid_roll
from aeious.errors import RulesError, one_of, quoted
from aeious.ruleset import AS_WRITTEN, Ruleset
from aeious.working import Label, Note, Step, Working, count, number, signed

ROLL_NAMES = ("attack", "evasion", "aid", *FreeAction)
_NO_OTHER_SC, _NOTHING_TO_ROLL = "There is none, so skip this.", "There is nothing to roll."


class Stage(Enum):
    INTENT = "The actor declares"
    RESPONSE = "The defender or aider declares"
    ACTOR_SC = "The actor's SC"
    ACTOR_ROLL = "The actor rolls"
    OTHER_SC = "The defender's or aider's SC"
    OTHER_ROLL = "The defender or aider rolls"
    SUCCESS = "Modify the success"
    OUTCOME = "Location, armor and critical"
    DAMAGE = "Work out the damage"
    APPLY = "Apply it"


@dataclass(frozen=True)
class Resolution:
    stages: tuple[tuple[Stage, Working], ...]
    """The steps that were reached, each with its working."""
    rolls: tuple[tuple[str, int], ...]
    """The rolls that were used, in order."""
    waiting_for: str | None = None
    """The name of the roll that must be made before the action can go on."""
    grade: Grade | None = None
    percent: int = 0
    critical: bool = False
    as_called: bool = False
    damage: int = 0

    @property
    def working(self) -> Working:
        return tuple(step for _, steps in self.stages for step in steps)

    @property
    def outline(self) -> Working:
        """For a log: the gist less the steps at which nothing happened."""
        idle = (_NO_OTHER_SC, _NOTHING_TO_ROLL)
        return tuple(s for s in self.gist if s.text not in idle and s.label is not Label.MISSING)

    @property
    def gist(self) -> Working:
        """The working less its opening and closing formalities."""
        skipped = (Stage.INTENT, Stage.RESPONSE, Stage.APPLY)
        return tuple(step for stage, steps in self.stages if stage not in skipped for step in steps)


def resolve_attack(
    attack: Attack,
    defence: Defence,
    rolls: Mapping[str, int],
    *,
    weapon: str = Readiness.READY,
    rules: Ruleset = AS_WRITTEN,
) -> Resolution:
    """Play an attack as far as the rolls allow. Each roll goes by one of `ROLL_NAMES`."""
    for name, roll in rolls.items():
        if name not in ROLL_NAMES:
            raise RulesError(f"A roll is one of {', '.join(ROLL_NAMES)}, not {quoted(name)}.")
        valid_roll(roll)
    play = _Play(attack, defence, rolls, rules)
    try:
        return play.through(one_of(Readiness, weapon, "The weapon"))
    except _NotRolledError as missing:
        return play.so_far(waiting_for=str(missing))


class _NotRolledError(Exception):
    """Stops the sequence at a roll that nobody has made yet."""


class _Play:
    """The sequence while it is under way."""

    def __init__(
        self, attack: Attack, defence: Defence, rolls: Mapping[str, int], rules: Ruleset
    ) -> None:
        self.attack, self.defence, self.rolls, self.rules = attack, defence, rolls, rules
        self.evasion, self.aid = defence.evasion(rules), attack.aid(rules)
        self.free_actions = defence.free_actions(rules)
        self.stages: dict[Stage, list[Step]] = {}
        self.used: dict[str, int] = {}

    def through(self, weapon: Readiness) -> Resolution:
        if actions := weapon.actions(self.rules):
            text = f"The weapon is not ready. Readying it takes {count(actions, 'action')}."
            keys = ["altreal.stringing_actions"] if weapon is Readiness.UNSTRUNG else []
            self.say(Stage.INTENT, text, *keys)
            return self.so_far()
        self.declare()
        grade = self.strike()
        if grade is None:
            return self.so_far()
        points = self.modify(grade, self.respond(grade))
        critical, as_called = (
            is_critical(grade, points),
            self.attack.call.lands_on(grade, self.rules),
        )
        self.locate(grade, critical=critical, as_called=as_called)
        damage = self.hurt(grade, points, critical=critical)
        working, used = self.so_far().stages, tuple(self.used.items())
        return Resolution(working, used, None, grade, max(0, points), critical, as_called, damage)

    def so_far(self, waiting_for: str | None = None) -> Resolution:
        stages = tuple((stage, tuple(steps)) for stage, steps in self.stages.items())
        return Resolution(stages, tuple(self.used.items()), waiting_for)

    def declare(self) -> None:
        self.say(Stage.INTENT, "The actor attacks with a ready weapon.")
        if self.evasion:
            self.say(Stage.RESPONSE, "The defender spends an action to evade.")
        if self.free_actions:
            self.say(Stage.RESPONSE, f"Free actions on hand: {', '.join(self.free_actions)}.")
        if self.aid:
            self.say(Stage.RESPONSE, "An aider helps the actor.")
        if Stage.RESPONSE not in self.stages:
            self.say(Stage.RESPONSE, "Nobody defends or aids.")

    def strike(self) -> Grade | None:
        attack, row = self.attack, self.attack.row(self.rules)
        if attack.call is not Call.NONE:
            text = f"Calling the {attack.call} costs {attack.call.penalty(self.rules)} SC."
            self.say(Stage.ACTOR_SC, text, note=notes.CALL_TABLE)
        if attack.penalty:
            self.say(Stage.ACTOR_SC, f"Other modifiers: {signed(-attack.penalty)} SC.")
        self.state_chance(Stage.ACTOR_SC, "The attack", row)
        grade, _ = self.roll(Stage.ACTOR_ROLL, "attack", row)
        if grade is None:
            self.say(Stage.ACTOR_ROLL, "A miss does nothing.")
        return grade

    def respond(self, grade: Grade) -> list[int]:
        """The terms of the damage percentage: the grade's own, then one for each response."""
        declared = [("Evasion", self.evasion), ("Aid", self.aid), *self.free_actions.items()]
        for name, row in declared:
            if row:
                self.state_chance(Stage.OTHER_SC, name, row)
        if Stage.OTHER_SC not in self.stages:
            self.say(Stage.OTHER_SC, _NO_OTHER_SC)
            self.say(Stage.OTHER_ROLL, _NOTHING_TO_ROLL)

        terms = [grade.read_from(self.rules.altreal.damage)]
        if self.evasion:
            terms.append(self.evade("evasion", self.evasion))
        if self.aid:
            terms.append(aid_points(self.roll(Stage.OTHER_ROLL, "aid", self.aid)[0], self.rules))
            if terms[-1]:
                self.say(
                    Stage.OTHER_ROLL,
                    f"That adds {count(terms[-1], 'point')}.",
                    note=notes.AID_TABLE,
                )
        for action, free in self.free_actions.items():
            points = sum(terms) + self.attack.health_modifier
            if self.attack.damage(grade, points, self.defence.armor):
                terms.append(self.evade(action, free))
            else:
                self.say(Stage.OTHER_ROLL, f"No damage is left, so {action} is not needed.")
        return terms

    def evade(self, name: str, row: ChartRow) -> int:
        grade, fumbled = self.roll(Stage.OTHER_ROLL, name, row)
        points = evasion_points(grade, fumbled=fumbled, rules=self.rules)
        if grade:
            self.say(
                Stage.OTHER_ROLL,
                f"That takes off {count(-points, 'point')}.",
                note=notes.EVASION_TABLE,
            )
        if fumbled:
            text, key = f"That adds {count(points, 'point')}.", "altreal.fumbled_evasion"
            self.say(Stage.OTHER_ROLL, text, key, note=notes.FUMBLED_EVASION)
        return points

    def modify(self, grade: Grade, terms: list[int]) -> int:
        own, *responses = terms
        table = None if grade is Grade.A else notes.DAMAGE_TABLE
        self.say(Stage.SUCCESS, f"Grade {grade} does {own}%.", "altreal.damage.a", note=table)
        if health := self.attack.health_modifier:
            self.say(Stage.SUCCESS, f"The health modifier is {signed(health)}.")
        points = sum(terms) + health
        if changes := " ".join(signed(term) for term in (*responses, health) if term):
            text = f"{own} {changes} leaves {max(0, points)}%."
            self.stages[Stage.SUCCESS].append(Step(text, Label.HOUSE_RULE))
        return points

    def locate(self, grade: Grade, *, critical: bool, as_called: bool) -> None:
        if self.attack.call is Call.NONE:
            self.say(Stage.OUTCOME, "The GM says where it lands.", note=notes.NO_WOUNDS)
        else:
            text = "It lands as called." if as_called else "It strays: the GM says where to."
            self.say(Stage.OUTCOME, text, note=notes.CALL_TABLE)
        if self.defence.armor:
            self.say(Stage.OUTCOME, f"The armor there is {number(self.defence.armor)}.")
        if critical:
            self.say(Stage.OUTCOME, "It is a critical, and may have a special effect.")
        elif grade is Grade.A:
            self.say(Stage.OUTCOME, "Evaded to 0%, it is no critical.", note=notes.EVASION_TABLE)

    def hurt(self, grade: Grade, points: int, *, critical: bool) -> int:
        attack, armor = self.attack, self.defence.armor
        damage = attack.damage(grade, points, armor)
        parts = f"{number(attack.weapon)} {signed(attack.db)} {signed(attack.quality)}"
        self.say(Stage.DAMAGE, f"Weapon, DB and Quality: {parts} = {number(attack.base_damage)}.")
        text = f"{max(0, points)}% of {number(attack.base_damage)}"
        if critical and attack.critical_extra:
            text += f", plus {number(attack.critical_extra)} for the critical"
        if armor:
            text += f", less {number(armor)} for armor"
        note = notes.DAMAGE_SUM if critical and attack.critical_extra else notes.DAMAGE_ROUNDING
        self.say(Stage.DAMAGE, f"{text}: {number(damage)}.", note=note)
        taken = f"Take any pain off PR and then MH, and {number(damage)} off PH or MH."
        self.say(Stage.APPLY, taken if damage else "There is no damage to apply.")
        return damage

    def state_chance(self, stage: Stage, name: str, row: ChartRow) -> None:
        text = f"{name} is at SC {number(row.sc)}, and succeeds up to {show_roll(row.tops[-1])}."
        changed = any(step.label is Label.HOUSE_RULE for step in row.working)
        reading = notes.FREE_DODGE if name == FreeAction.FD else None
        step = Step(text, Label.HOUSE_RULE) if changed else self.rules.step(text, note=reading)
        self.stages.setdefault(stage, []).append(step)

    def roll(self, stage: Stage, name: str, row: ChartRow) -> tuple[Grade | None, bool]:
        if name not in self.rolls:
            raise _NotRolledError(name)
        roll = self.used[name] = self.rolls[name]
        grade, fumbled = row.grade(roll), row.is_fumble(roll)
        result = f"grade {grade}" if grade else "a fumble" if fumbled else "a failure"
        text = f"The {name} roll is {show_roll(roll)}: {result}."
        self.say(stage, text, note=notes.FUMBLES if fumbled else None)
        return grade, fumbled

    def say(self, stage: Stage, text: str, *keys: str, note: Note | None = None) -> None:
        self.stages.setdefault(stage, []).append(self.rules.step(text, *keys, note=note))
