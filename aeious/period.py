"""AEIOUS periods and actions: what may be done in a turn, and in what order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from aeious.core.errors import one_of, whole
from aeious.core.rounding import divide
from aeious.core.working import Label, Shown, Step, Summary, Working, count
from aeious.settings import aeious_notes as notes
from aeious.settings.ruleset import AS_WRITTEN, Ruleset


class Speed(StrEnum):
    FULL = "Full"
    REFLEX = "Reflex"
    SPECIAL = "Special"


@dataclass(frozen=True)
class Action(Shown):
    name: str
    """Two Reflex actions of one name are of one kind."""
    speed: Speed
    defends: bool = False
    failed: bool = False
    """A power that did not activate."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "speed", one_of(Speed, self.speed, "An action's speed"))

    @property
    def slots(self) -> int:
        return int(self.speed is Speed.FULL)


ATTACK = Action("Attack", Speed.FULL)
DEFEND = Action("Defend", Speed.FULL, defends=True)
SAVE_CHECK = Action("SAVE check", Speed.SPECIAL)
POWER_ACTIONS = {speed: Action(f"{speed.upper()} power", speed) for speed in Speed}
"""Using a power of each marking. Not a field of Action, since its fields are the save format."""


def _actions(speed: Speed, *names: str) -> tuple[Action, ...]:
    return tuple(Action(name, speed) for name in names)


COMMON_ACTIONS = (
    ATTACK,
    DEFEND,
    *_actions(Speed.FULL, "Combo", "Jump"),
    POWER_ACTIONS[Speed.FULL],
    *_actions(Speed.FULL, "Say a sentence", "Use a Skill", "Full move"),
    *_actions(Speed.FULL, "Observe", "Read", "Hand over", "Catch"),
    *_actions(Speed.REFLEX, "Glance", "Half move", "Say a phrase", "Flip an object"),
    POWER_ACTIONS[Speed.REFLEX],
    SAVE_CHECK,
    POWER_ACTIONS[Speed.SPECIAL],
    *_actions(Speed.SPECIAL, "e# check", "Tap Chions", "Tap Luck"),
)


def reflex_allowance(action_slots: int, *, rules: Ruleset = AS_WRITTEN) -> int:
    """How many Reflex actions fit in one turn, by the present form's A#."""
    settings = rules.aeious
    slots = whole(action_slots, "A#", 0)
    return divide(slots, settings.reflex_divisor, up=settings.reflex_rounds_up)


def objection(
    turn: Sequence[Action], action: Action, action_slots: int, slots_left: int, rules: Ruleset
) -> Step | None:
    """The rule that forbids adding this action to the turn so far, if there is one."""
    same = [done for done in turn if done.name.casefold() == action.name.casefold()]
    if any(done.failed for done in same):
        return Step("A power that failed cannot be tried again in the same turn.")
    full = next((done for done in turn if done.speed is Speed.FULL), None)
    reflexes = sum(done.speed is Speed.REFLEX for done in turn)

    if action.speed is Speed.FULL:
        if slots_left == 0:
            return Step(
                "With no slots left, a character can take no Full action, not even to defend."
            )
        if full:
            return rules.step("A turn holds only one Full action.", note=notes.TURN)
        if action.defends and reflexes:
            return Step("On defence, Reflex actions come after the Full action, never before it.")

    if action.speed is Speed.REFLEX:
        allowance = reflex_allowance(action_slots, rules=rules)
        if slots_left == 0 and not full and not rules.aeious.reflex_without_slots:
            return rules.step(
                "With no slots left, only Special actions remain.", note=notes.NO_SLOTS
            )
        if full and not full.defends:
            return Step("On offence, Reflex actions come before the Full action, never after it.")
        if same:
            return Step("No kind of Reflex action may be used twice in one turn.")
        if reflexes >= allowance:
            text = f"A# {action_slots} allows {count(allowance, 'Reflex action')} in a turn."
            odd = notes.REFLEX_ROUNDING if action_slots % rules.aeious.reflex_divisor else None
            return rules.step(text, "aeious.reflex_divisor", note=odd)
    return None


def leave(
    turn: Sequence[Action], action: Action, action_slots: int, slots_left: int, rules: Ruleset
) -> Working:
    """For an action that is allowed: a House rule step, if the rules as written would forbid it."""
    if "aeious" in rules.tuned_games and objection(
        turn, action, action_slots, slots_left, AS_WRITTEN
    ):
        return (Step(f"{action.name} is allowed only by this table's rules.", Label.HOUSE_RULE),)
    return ()


@dataclass(frozen=True)
class TurnReview(Shown):
    objections: tuple[Step | None, ...]
    """One for each action in order: the rule that it breaks, or None."""
    slots_left: int
    """After the actions that are allowed."""
    leaves: Working = ()
    """A step for each action that only a house rule allows."""

    @property
    def legal(self) -> bool:
        return not any(self.objections)

    def summary(self) -> Summary:
        broken = tuple(
            Step(f"Action {place}: {step.text}", step.label)
            for place, step in enumerate(self.objections, start=1)
            if step
        )
        verdict = f"{count(len(broken), 'action')} not allowed" if broken else "A legal turn"
        return Summary(f"{verdict}, {count(self.slots_left, 'slot')} left", broken + self.leaves)


def review_turn(
    actions: Iterable[Action],
    action_slots: int,
    slots_spent: int = 0,
    *,
    rules: Ruleset = AS_WRITTEN,
) -> TurnReview:
    """Judge a whole turn. An action that is not allowed is skipped, and the rest go on."""
    left = max(0, whole(action_slots, "A#", 0) - whole(slots_spent, "The slots spent", 0))
    turn: list[Action] = []
    objections = []
    leaves: Working = ()
    for action in actions:
        objections.append(objection(turn, action, action_slots, left, rules))
        if objections[-1] is None:
            leaves += leave(turn, action, action_slots, left, rules)
            turn.append(action)
            left -= action.slots
    return TurnReview(tuple(objections), left, leaves)
