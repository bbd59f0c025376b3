"""Where an AEIOUS fight stands: its characters, and the period."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

from aeious.checks import Kind
from aeious.core.errors import PlainInts
from aeious.core.stats import stat
from aeious.fights.engine import conditions
from aeious.fights.engine.abilities import KnownPower, Skill
from aeious.fights.engine.scene import Clock, Combatant, Game, Move, Scene
from aeious.period import Action, Speed, objection, reflex_allowance
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

_ATTACKS, _WOUNDS = "combat#attack-against-dodge", "combat#after-the-blow-lands"


@dataclass(frozen=True)
class Power(PlainInts):
    name: str
    kind: Kind
    level: int


@dataclass(frozen=True, kw_only=True)
class Character(Combatant):
    slots: int = stat(
        0,
        "A#",
        "action slots",
        "actions",
        high=1000,
        means="Action Slots: how often you can attack or defend in a period.",
        rule="periods#periods-and-action-slots",
    )
    offence: int = stat(
        0,
        "Offence",
        "offense",
        "attack",
        means="How well you attack. The foe's Defence comes off it.",
        rule=_ATTACKS,
    )
    defence: int = stat(
        0,
        "Defence",
        "defense",
        means="It comes off the Offence of anyone who attacks you.",
        rule=_ATTACKS,
    )
    dodge: int = stat(
        0, "Dodge", means="How well you avoid an attack, if you spend a slot.", rule=_ATTACKS
    )
    minuses: int = stat(
        0,
        "Attack minuses",
        "minus",
        means="They come off the Dodge of anyone you attack.",
        rule=_ATTACKS,
    )
    chions: int | None = stat(
        None, "Chions", means="The energy that your powers spend.", rule="powers#paying-in-chions"
    )
    """None where the table does not count them. So too for Luck."""
    luck: int | None = stat(
        None,
        "Luck",
        means="Points that you can spend to make a roll easier.",
        rule="check#modifiers-and-luck",
    )
    hits: int | None = stat(
        None,
        "Hits",
        low=1,
        after_notes=True,
        means="How many blows put you out of a fight. A House rule.",
        rule=_WOUNDS,
    )
    """By the starter wounds, how many they can take. None where nothing is counted."""
    hits_dealt: int = stat(
        1,
        "Hits dealt",
        after_notes=True,
        means="How many Hits each of your blows takes. A House rule.",
        rule=_WOUNDS,
    )
    hits_taken: int = stat(
        0, "Hits taken", in_roster=False, means="Your wounds so far. A House rule.", rule=_WOUNDS
    )
    most_chions: int | None = stat(None, "Full Chions", in_roster=False)
    """None while the pool is full, or its size is not known. So too for Luck."""
    most_luck: int | None = stat(None, "Full Luck", in_roster=False)
    skills: tuple[Skill, ...] = stat((), "Skills", in_roster=False)
    known_powers: tuple[KnownPower, ...] = stat((), "Powers", in_roster=False)
    spent: int = stat(0, "Slots spent", in_roster=False)
    turn: tuple[Action, ...] = ()
    powers: tuple[Power, ...] = ()
    """Those that are on."""

    game = "aeious"
    lasting = ("chions", "luck", "hits_taken")

    @property
    def hits_left(self) -> int | None:
        return None if self.hits is None else max(0, self.hits - self.hits_taken)

    @property
    def standing(self) -> bool:
        """False for someone who is out, by the starter wounds."""
        return self.hits_left != 0

    @property
    def slots_now(self) -> int:
        """A#, as conditions leave it. They hold their own effects, so no rules are needed."""
        return conditions.affected(self, AS_WRITTEN).slots if self.conditions else self.slots

    def in_combat(self, rules: Ruleset) -> tuple["Character", int]:
        """Their stats as conditions leave them, and the modifier on each of their checks."""
        return conditions.affected(self, rules), conditions.check_modifier(self, rules)

    def turns_a_round(self, rules: Ruleset) -> int:
        return self.slots

    @property
    def slots_left(self) -> int:
        lost = conditions.lost_each_round(self, AS_WRITTEN) if self.conditions else 0
        return (
            max(0, self.slots_now - lost - self.spent) if self.standing and self.takes_part else 0
        )

    @property
    def has_acted(self) -> bool:
        """Whether the present turn has had its Full action."""
        return any(action.speed is Speed.FULL for action in self.turn)

    def marked_by(self, fought: Self) -> Self:
        """Nobody loses more Hits than they have."""
        return replace(self, hits_taken=min(self.hits_taken, self.hits or self.hits_taken))

    def reflexes_left(self, rules: Ruleset) -> int:
        """In the present turn."""
        reflex = Action("", Speed.REFLEX)
        if not (self.standing and self.takes_part) or objection(
            self.turn, reflex, self.slots_now, self.slots_left, rules
        ):
            return 0
        used = sum(action.speed is Speed.REFLEX for action in self.turn)
        return reflex_allowance(self.slots_now, rules=rules) - used


@dataclass(frozen=True, kw_only=True)
class PeriodClock(Clock):
    period: int = stat(1, "Period", low=1)
    acting: int = 0
    """Who last had the turn. The GM passes it on."""

    unit = "period"


GAME = Game("aeious", Character, PeriodClock, required="slots")
Period = Scene[Character, PeriodClock]
Played = Move[Character, PeriodClock]


def acting(scene: Period) -> Character | None:
    """Whoever has the turn, or else whoever is in the middle of one, or else the first."""
    taking_part = (one for one in scene.combatants if one.standing and one.takes_part)
    able = [*taking_part] if scene.clock.fighting else []
    chosen = (one for one in able if one.id == scene.clock.acting)
    in_a_turn = (one for one in able if one.turn and not any(done.defends for done in one.turn))
    return next(chain(chosen, in_a_turn, able), None)
