"""Where an AltReal fight stands: its combatants, and whose turn it is."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from aeious.altreal.attack import Attack
from aeious.altreal.defence import Defence, FreeAction
from aeious.altreal.health import Condition, Monitors
from aeious.altreal.loop import by_starting_iv, in_order, turn_ivs, turns_from
from aeious.core.errors import LARGEST
from aeious.core.stats import stat
from aeious.fights.engine import conditions
from aeious.fights.engine.abilities import (
    CHART,
    DAMAGE,
    GEAR,
    LONGEST_NAME,
    Arm,
    Knack,
    dice_stat,
    effects_stat,
    picked,
    weapon_dice,
)
from aeious.fights.engine.active_conditions import usable
from aeious.fights.engine.scene import Clock, Combatant, Game, Move, Scene
from aeious.outcomes import Carried, carrying
from aeious.settings.effects import Does
from aeious.settings.gear import gear_called
from aeious.settings.ruleset import AS_WRITTEN, Ruleset

_MONITORS = "health#the-three-monitors"
_DODGE, _FREE = "defence#the-free-dodge", "defence#several-defences-at-once"


@dataclass(frozen=True)
class FreeUse:
    action: FreeAction
    iv: int


@dataclass(frozen=True, kw_only=True)
class Fighter(Combatant):
    """The sizes of the monitors are missing from the game, so their defaults are only samples."""

    iv: int = stat(
        0,
        "IV",
        "initiative",
        "init",
        means="Initiative: how early you act in a fight, and how often.",
        rule="loop#one-instant",
    )
    sc: int = stat(
        0,
        "SC",
        "attack",
        "attack sc",
        means="Success Chance: how well you attack with your main weapon.",
        rule=CHART,
    )
    weapon: int = stat(
        0,
        "Weapon base",
        "damage",
        "base damage",
        means="The damage that your main weapon starts from.",
        rule=DAMAGE,
    )
    ph: int = stat(
        50, "PH", low=-LARGEST, means="Physical Health. Wounds drain it.", rule=_MONITORS
    )
    mh: int = stat(
        30, "MH", low=-LARGEST, means="Mental Health. Attacks on the mind drain it.", rule=_MONITORS
    )
    pr: int = stat(10, "PR", means="Pain Resistance. Pain drains it first.", rule=_MONITORS)
    agility: int | None = stat(
        None, "AGL", means="Agility, which gives your chance of a Free Dodge.", rule=_DODGE
    )
    armor: int = stat(
        0, "Armor", "armour", means="How much damage it stops from each blow.", rule=DAMAGE
    )
    evasion_sc: int | None = stat(
        None,
        "Evasion SC",
        "evasion",
        "evade",
        means="Your Success Chance when you spend an action to evade.",
        rule="defence#evading",
    )
    db: int = stat(
        0,
        "DB",
        low=-LARGEST,
        means="Damage Bonus, which is added to any weapon's base.",
        rule=DAMAGE,
    )
    quality: int = stat(
        0,
        "Quality",
        low=-LARGEST,
        means="How well your main weapon is made. It adds to the base.",
        rule=DAMAGE,
    )
    fp_sc: int | None = stat(
        None,
        "FP SC",
        "fp",
        means="Your Success Chance with a Free Parry, if you have one.",
        rule=_FREE,
    )
    fs_sc: int | None = stat(
        None,
        "FS SC",
        "fs",
        means="Your Success Chance with a Free Shield, if you have one.",
        rule=_FREE,
    )
    fd_uses: int | None = stat(
        None,
        "FDs an instant",
        "free dodges",
        means="How many Free Dodges you get. Leave it blank for the usual number.",
        rule=_DODGE,
    )
    """None for as many as the rules give everyone."""
    fp_uses: int = stat(
        1, "FPs an instant", means="How many Free Parries you get in each instant.", rule=_FREE
    )
    fs_uses: int = stat(
        1, "FSs an instant", means="How many Free Shields you get in each instant.", rule=_FREE
    )
    readying: int = stat(
        0,
        "Actions to ready",
        means="How many actions you spend before your weapon can be used.",
        rule="action#declaring-steps-1-and-2",
    )
    weapon_name: str = stat(
        "",
        "Weapon name",
        high=LONGEST_NAME,
        after_notes=True,
        means="Your main weapon. One from your house rules fills in its numbers.",
        rule=GEAR,
    )
    weapon_dice: str = dice_stat()
    weapon_effects: str = effects_stat("altreal", "Weapon effects")
    """Besides those of the table's weapon of that name."""
    armor_name: str = stat(
        "",
        "Armor name",
        "armour name",
        high=LONGEST_NAME,
        after_notes=True,
        means="What you wear. Armor from your house rules fills in its number.",
        rule=GEAR,
    )
    other_weapons: tuple[Arm, ...] = stat((), "Other weapons", in_roster=False)
    skills: tuple[Knack, ...] = stat((), "Skills", in_roster=False)
    most_ph: int | None = stat(None, "Full PH", in_roster=False)
    """None while the monitor is full, or its size is not known. So too for MH and PR."""
    most_mh: int | None = stat(None, "Full MH", in_roster=False)
    most_pr: int | None = stat(None, "Full PR", in_roster=False)
    next_iv: int | None = stat(None, "Next turn on IV", in_roster=False, high=1000)
    """None once their turns in this instant are over."""
    held: int = stat(0, "Held actions", in_roster=False)
    bleeding: int = stat(
        0,
        "Bleeding",
        in_roster=False,
        means="The PH that you lose at the end of each instant.",
        rule=_MONITORS,
    )
    fresh_bleeding: int = stat(0, "Fresh bleeding", in_roster=False)
    """From this instant's criticals, so it does no damage yet."""
    countdown: int | None = stat(
        None,
        "Instants to live",
        in_roster=False,
        means="How long you have left, once you are dying.",
        rule="health#coma-and-death",
    )
    fresh_countdown: bool = False
    evading: bool = False
    free_used: tuple[FreeUse, ...] = ()

    game = "altreal"
    lasting = ("ph", "mh", "pr", "countdown", "bleeding")

    @property
    def weapons(self) -> tuple[Arm, ...]:
        """The one in hand first."""
        name, dice, effects = self.weapon_name or "Weapon", self.weapon_dice, self.weapon_effects
        in_hand = Arm(name, self.sc, self.weapon, self.quality, dice, effects)
        return (in_hand, *self.other_weapons)

    @property
    def monitors(self) -> Monitors:
        return Monitors(self.ph, self.mh, self.pr)

    @property
    def condition(self) -> Condition:
        if self.countdown is None:
            return self.monitors.condition
        return Condition.DYING if self.countdown else Condition.DEAD

    @property
    def standing(self) -> bool:
        return self.countdown is None and self.ph > 0

    @property
    def total_bleeding(self) -> int:
        """What they will lose in each instant after this one."""
        return self.bleeding + self.fresh_bleeding

    @property
    def bleeds(self) -> bool:
        return self.countdown != 0 and bool(self.total_bleeding)

    def out_of_combat(self) -> Self:
        return replace(self, bleeding=self.total_bleeding, fresh_bleeding=0)

    def marked_by(self, fought: Self) -> Self:
        """Healing on the sheet may have kept them from dying. It cannot raise the dead."""
        is_spared = bool(self.countdown) and fought.ph < 0 <= self.ph
        return replace(self, countdown=None) if is_spared else self

    def free_left(self, action: FreeAction, rules: Ruleset) -> int:
        """In this instant."""
        dodges = rules.altreal.free_dodges if self.fd_uses is None else self.fd_uses
        sc, uses = {
            FreeAction.FD: (self.agility, dodges),
            FreeAction.FP: (self.fp_sc, self.fp_uses),
            FreeAction.FS: (self.fs_sc, self.fs_uses),
        }[action]
        return (
            0
            if sc is None or not self.takes_part
            else max(0, uses - sum(use.action is action for use in self.free_used))
        )

    def turns_left(self, rules: Ruleset) -> list[int]:
        """The IVs of their turns still to come in this instant."""
        if self.next_iv is None:
            return []
        return list(turns_from(self.next_iv, rules)) if self.standing else [self.next_iv]

    def turn_taken(self, rules: Ruleset) -> "Fighter":
        following = next(iter(self.turns_left(rules)[1:]), None)
        return conditions.turn_ended(replace(self, next_iv=following))

    def first_turn(self, rules: Ruleset, from_iv: int = LARGEST) -> int | None:
        has_turns = self.standing and self.takes_part
        turns = turn_ivs(self.affected(rules).iv, rules=rules) if has_turns else ()
        return next((iv for iv in turns if iv <= from_iv), None)

    def placed(self, scene: Scene[Any, Any]) -> Self:
        count_stands = present_iv(scene) if scene.clock.begun else LARGEST
        next_iv = self.first_turn(scene.rules, count_stands)
        return replace(self, next_iv=next_iv, held=0, evading=False)

    def worn(self, rules: Ruleset) -> tuple[Carried, ...]:
        armor = gear_called(self.armor_name, rules.armor) if self.armor_name else None
        return carrying(armor.name, armor.effects) if armor else ()

    def affected(self, rules: Ruleset) -> Self:
        return conditions.affected(self, rules)

    def turns_a_round(self, rules: Ruleset) -> int:
        return len(turn_ivs(self.iv, rules=rules))

    def turn_lost_to(self, rules: Ruleset) -> str:
        """The name of whatever costs them their next turn, if anything does."""
        causes = (one for one in conditions.borne(self, rules) if one.effect.does is Does.LOSE)
        return next((one.source for one in causes), "")

    def defending(self, rules: Ruleset) -> Defence:
        """Every defence that they have, as their conditions leave it."""
        now, modifier = self.affected(rules), conditions.check_modifier(self, rules)
        evasion, fp, fs = (
            None if sc is None else sc + modifier for sc in (now.evasion_sc, now.fp_sc, now.fs_sc)
        )
        return Defence(evasion, 0, now.agility, fp, fs, now.armor, modifier)

    def striking(self, weapon: int = 0, *, rules: Ruleset = AS_WRITTEN, **extras: Any) -> Attack:
        """An effect on SC, Weapon base or Quality holds for whichever weapon they use."""
        arm = picked(self.weapons, weapon, self.label, "weapon")
        now = replace(self, sc=arm.sc, weapon=arm.weapon, quality=arm.quality).affected(rules)
        gear = gear_called(arm.name, rules.weapons)
        own = dict.fromkeys(
            (*(gear.effects if gear else ()), *usable(arm.effects, self.game, rules))
        )
        effects = (
            *carrying(arm.name or "Weapon", own, "weapon"),
            *conditions.on_blows(self, rules),
        )
        sc, dice = now.sc + conditions.check_modifier(self, rules), weapon_dice(arm.dice)
        return Attack(sc, now.weapon, now.db, now.quality, dice=dice, effects=effects, **extras)


@dataclass(frozen=True, kw_only=True)
class CombatClock(Clock):
    instant: int = stat(1, "Instant", low=1)
    begun: bool = False
    """Whether anybody has had a turn in this instant."""
    acted_on: int | None = None
    """The IV of the action just taken. Format 1 did not note it."""
    critical_on: int | None = None
    """Whom that action struck with a critical, until its effects are entered."""

    unit = "instant"


GAME = Game("altreal", Fighter, CombatClock, required="iv")
Combat = Scene[Fighter, CombatClock]
Played = Move[Fighter, CombatClock]


def equipped(rules: Ruleset) -> Game[Fighter, CombatClock]:
    """The game, for rosters that name a table's own weapons and armor."""
    return replace(GAME, gear={"weapon": rules.weapons, "armor": rules.armor})


def as_listed(fighters: Iterable[Fighter]) -> list[Fighter]:
    """The order of the tracker's list, and so of any tie: by starting IV, then by joining."""
    return [one for one, _ in by_starting_iv((one, one.iv) for one in fighters)]


def acting(scene: Combat) -> Fighter | None:
    """Whose turn it is. Nothing stores this, so joining and leaving cannot put it out of step."""
    waiting = (one for one in as_listed(scene.combatants) if one.next_iv is not None)
    return max(waiting, key=lambda one: one.next_iv or 0, default=None)  # the first of any tie


def present_iv(scene: Combat) -> int:
    """0 once the count has run out."""
    actor = acting(scene)
    return (actor.next_iv or 0) if actor else 0


def turns_to_come(scene: Combat) -> list[tuple[int, Fighter]]:
    everyone = as_listed(scene.combatants)
    return in_order((iv, one) for one in everyone for iv in one.turns_left(scene.rules))


def awaiting_effects(scene: Combat) -> int | None:
    """The victim of a critical just struck, until `hurt` deals its effects or play moves on."""
    return next((one.id for one in scene.combatants if one.id == scene.clock.critical_on), None)


def in_combat_time(scene: Combat) -> bool:
    return scene.clock.fighting or any(one.bleeds or one.countdown for one in scene.combatants)
