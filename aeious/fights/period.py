"""The moves of an AEIOUS fight. Each takes a scene, and names combatants by their `id`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from aeious import notes
from aeious.checks import Check, Kind
from aeious.combat import exchange
from aeious.core.dice import show_roll
from aeious.core.errors import PlainInts, RulesError, quoted, whole
from aeious.core.stats import stat
from aeious.core.working import Step, Working, count
from aeious.fights.aeious.attempts import SkillLine, activating, parts_of
from aeious.fights.engine.abilities import KnownPower, Skill, picked
from aeious.fights.engine.chosen_options import chosen
from aeious.fights.engine.pools import spending
from aeious.fights.engine.scene import (
    Clock,
    Combatant,
    Dice,
    Game,
    Move,
    Scene,
    adding,
    overriding,
    set_clock,
)
from aeious.fights.engine.scene import removing as remove
from aeious.period import ATTACK, DEFEND, Action, Speed, leave, objection, reflex_allowance
from aeious.powers import clash, power_kind, turn_off_omega
from aeious.settings.labelling import strongest
from aeious.settings.ruleset import Ruleset

__all__ = [
    "GAME",
    "Character",
    "act",
    "activate",
    "add",
    "attack",
    "change_form",
    "end_turn",
    "heal",
    "hurt",
    "likely_target",
    "next_period",
    "override",
    "remove",
    "set_clock",
    "skill_lines",
    "turn_off",
    "use_power",
    "use_skill",
]


@dataclass(frozen=True)
class Power(PlainInts):
    name: str
    kind: Kind
    level: int


@dataclass(frozen=True, kw_only=True)
class Character(Combatant):
    slots: int = stat(0, "A#", "action slots", "actions", high=1000)
    offence: int = stat(0, "Offence", "offense", "attack")
    defence: int = stat(0, "Defence", "defense")
    dodge: int = stat(0, "Dodge")
    minuses: int = stat(0, "Attack minuses", "minus")
    chions: int | None = stat(None, "Chions")
    """None where the table does not count them. So too for Luck."""
    luck: int | None = stat(None, "Luck")
    hits: int | None = stat(None, "Hits", low=1, after_notes=True)
    """By the starter wounds, how many they can take. None where nothing is counted."""
    hits_dealt: int = stat(1, "Hits dealt", after_notes=True)
    hits_taken: int = stat(0, "Hits taken", in_roster=False)
    most_chions: int | None = stat(None, "Full Chions", in_roster=False)
    """None while the pool is full, or its size is not known. So too for Luck."""
    most_luck: int | None = stat(None, "Full Luck", in_roster=False)
    skills: tuple[Skill, ...] = stat((), "Skills", in_roster=False)
    known_powers: tuple[KnownPower, ...] = stat((), "Powers", in_roster=False)
    spent: int = stat(0, "Slots spent", in_roster=False)
    turn: tuple[Action, ...] = ()
    powers: tuple[Power, ...] = ()
    """Those that are on."""

    lasting = ("chions", "luck", "hits_taken")

    @property
    def hits_left(self) -> int | None:
        return None if self.hits is None else max(0, self.hits - self.hits_taken)

    @property
    def standing(self) -> bool:
        """False for someone who is out, by the starter wounds."""
        return self.hits_left != 0

    @property
    def slots_left(self) -> int:
        return max(0, self.slots - self.spent) if self.standing else 0

    @property
    def has_acted(self) -> bool:
        """Whether the present turn has had its Full action."""
        return any(action.speed is Speed.FULL for action in self.turn)

    def reflexes_left(self, rules: Ruleset) -> int:
        """In the present turn."""
        reflex = Action("", Speed.REFLEX)
        if not self.standing or objection(self.turn, reflex, self.slots, self.slots_left, rules):
            return 0
        used = sum(action.speed is Speed.REFLEX for action in self.turn)
        return reflex_allowance(self.slots, rules=rules) - used


@dataclass(frozen=True, kw_only=True)
class PeriodClock(Clock):
    period: int = stat(1, "Period", low=1)


GAME = Game("aeious", Character, PeriodClock, required="slots")
Period = Scene[Character, PeriodClock]
Played = Move[Character, PeriodClock]


def add(scene: Period, characters: Iterable[Character]) -> Played:
    return adding(scene, characters)


def override(scene: Period, who: int, /, **stats: Any) -> Played:
    return overriding(scene, who, stats)


def act(scene: Period, who: int, action: Action) -> Played:
    """Any action that needs no roll."""
    after = _taking(scene, who, action)
    return Move(
        after,
        f"{scene[who].label}: {action.name}, a {action.speed} action.",
        _leave(scene, who, action),
    )


def attack(
    scene: Period,
    who: int,
    target: int,
    dice: Dice,
    *,
    defended: bool = True,
    attack_luck: int = 0,
    dodge_luck: int = 0,
) -> Played:
    """Uses the rolls "attack" and "dodge". A defender with no slots left cannot defend."""
    if who == target:
        raise RulesError("An attack needs somebody else as its target.")
    attacker, defender = scene[who], scene[target]
    after = _paying(_taking(scene, who, ATTACK), who, "luck", attack_luck).changing(
        who, target=target
    )
    options = {"no defence": not defended, "Luck on the attack": attack_luck}
    can_dodge = defended and defender.slots_left
    steps = [*chosen(options | {"Luck on the dodge": dodge_luck if can_dodge else 0})]
    if not defender.standing:
        text = f"{defender.label} is out, and cannot defend."
        steps.append(scene.rules.step(text, note=notes.STARTER_WOUNDS))
    elif defended and not defender.slots_left:
        steps.append(Step(f"{defender.label} has no slots left, and cannot defend."))
    elif defended:
        after = _paying(_taking(after, target, DEFEND), target, "luck", dodge_luck)
    dodge = defender.dodge if can_dodge else None
    luck = {"attack_luck": attack_luck, "dodge_luck": dodge_luck}
    blow = exchange(
        attacker.offence, defender.defence, dodge, attacker.minuses, **luck, rules=scene.rules
    )

    rolls = [dice.roll("attack")]
    opposed = scene.rules.step("", note=notes.COMBAT_VALUES)
    steps.append(_rolled("Attack", blow.attack, rolls[0], opposed))
    hit = blow.attack.succeeds(rolls[0])
    if hit and blow.dodge:
        rolls.append(dice.roll("dodge"))
        steps.append(_rolled("Dodge", blow.dodge, rolls[1], opposed))
    lands = blow.lands(*rolls)
    result = "it lands" if lands else "it is dodged" if hit else "it misses"
    text = f"{attacker.label} attacks {defender.label}: {result}."
    if lands and defender.hits_left:
        wound = _with_hits(after, target, defender.hits_left - attacker.hits_dealt, text)
        return replace(wound, working=(*steps, *wound.working))
    return Move(after, text, tuple(steps))


def hurt(scene: Period, who: int, hits: int = 1) -> Played:
    """Hits that the GM takes directly, as for a power or a fall. It spends no slot."""
    label, left, hits = scene[who].label, _counted(scene[who]), whole(hits, "Hits", 1)
    if not left:
        raise RulesError(f"{label} is already out.", topic=notes.STARTER_WOUNDS.id)
    return _with_hits(scene, who, left - hits, f"{label} takes {count(hits, 'Hit')}.")


def heal(scene: Period, who: int, hits: int = 1) -> Played:
    """Gives Hits back, up to the character's full number."""
    label, left = scene[who].label, _counted(scene[who])
    hits = min(whole(hits, "Hits", 1), (scene[who].hits or 0) - left)
    if not hits:
        raise RulesError(f"{label} has lost no Hits.", topic=notes.STARTER_WOUNDS.id)
    return _with_hits(scene, who, left + hits, f"{label} regains {count(hits, 'Hit')}.")


def likely_target(scene: Period, who: int) -> Character | None:
    return scene.likely_target(who)


def activate(
    scene: Period,
    who: int,
    name: str,
    kind: str,
    level: int,
    speed: Speed,
    dice: Dice,
    *,
    modifier: int = 0,
    luck: int = 0,
    racial: bool = False,
    sequra_cost: int = 0,
    stays_on: bool = True,
) -> Played:
    """Uses the roll "power"."""
    known = KnownPower(name, power_kind(kind), level, speed, racial, sequra_cost, stays_on)
    return _activating(scene, who, known, dice, modifier, luck)


def _activating(
    scene: Period, who: int, known: KnownPower, dice: Dice, modifier: int, luck: int
) -> Played:
    power, character = Power(known.name.strip(), known.kind, known.level), scene[who]
    if not 0 < len(power.name) <= 80:
        raise RulesError("A power needs a name, of up to 80 characters.")
    for active in character.powers:
        if active.name.casefold() == power.name.casefold():
            raise RulesError(f"{character.label} already has {active.name} on.", topic="powers")
        if not clash(active.kind, power.kind).combinable:
            raise RulesError(
                f"An IA cannot be used with a Sequra or another IA: turn {active.name} off first.",
                topic="powers",
            )
    attempt, action = (
        activating(known, modifier, luck, scene.rules),
        Action(power.name, known.speed),
    )
    attempt.must_be_affordable(_taking(scene, who, action)[who])  # before the roll

    roll = dice.roll("power")
    works, paid = attempt.check.succeeds(roll), attempt.cost(roll, scene.rules)
    after = _taking(scene, who, replace(action, failed=not works))
    after = after.having(attempt.made(after[who], roll, scene.rules))
    if works and known.stays_on:
        after = after.changing(who, powers=(*character.powers, power))
    cost = Step(f"It costs {count(paid, 'Chion')}.", strongest(attempt.cost_working))
    allowed = (*chosen({"modifier": modifier, "Luck": luck}), *_leave(scene, who, action))
    text = f"{character.label} {'activates' if works else 'fails to activate'} {power.name}."
    return Move(after, text, (*allowed, _rolled(power.kind.term, attempt.check, roll), cost))


def use_power(
    scene: Period, who: int, index: int, dice: Dice, *, modifier: int = 0, luck: int = 0
) -> Played:
    """Activates one of `known_powers`, with the roll "power"."""
    known = picked(scene[who].known_powers, index, scene[who].label, "power")
    return _activating(scene, who, replace(known, name=known.name or "Power"), dice, modifier, luck)


def skill_lines(character: Character, rules: Ruleset) -> list[SkillLine]:
    """Every aptitude and forte that the character can roll, each with a `label` and a `level`."""
    return [
        SkillLine(part.name, part.kind, part.level, skill.name or "Skill")
        for skill in character.skills
        for part in parts_of(skill, rules)[0]
    ]


def use_skill(
    scene: Period, who: int, index: int, dice: Dice, *, modifier: int = 0, luck: int = 0
) -> Played:
    """A Full action on one of `skill_lines`, with the roll "skill"."""
    label, rules = scene[who].label, scene.rules
    line = picked(skill_lines(scene[who], rules), index, label, "Skill")
    attempt = line.attempt(modifier, luck, rules)
    after = _taking(scene, who, Action(line.skill, Speed.FULL))
    attempt.must_be_affordable(after[who])
    roll = dice.roll("skill")
    result = "it succeeds" if attempt.check.succeeds(roll) else "it fails"
    options = chosen({"modifier": modifier, "Luck": luck})
    return Move(
        after.having(attempt.made(after[who], roll, rules)),
        f"{label} uses {line.skill} ({line.name or line.kind}): {result}.",
        (*options, _rolled("Skill", attempt.check, roll)),
    )


def turn_off(scene: Period, who: int, name: str, dice: Dice) -> Played:
    """An Omega uses the roll "power". The source asks nothing for ending a Sequra."""
    character = scene[who]
    power = next((power for power in character.powers if power.name == name), None)
    if power is None:
        raise RulesError(f"{character.label} has no power on called {quoted(name)}.")
    steps: list[Step] = []
    if power.kind is not Kind.SEQURA:
        action = Action(f"Turn off {name}", Speed.REFLEX)
        steps += _leave(scene, who, action)
        scene = _taking(scene, who, action)
    if power.kind is Kind.IA:
        steps.append(scene.rules.step("No check is given for this.", note=notes.NO_IA_TURN_OFF))
    if power.kind is Kind.OMEGA:
        needed, roll = turn_off_omega(power.level, rules=scene.rules), dice.roll("power")
        steps.append(_rolled("Turning off", needed, roll))
        if not needed.succeeds(roll):
            return Move(scene, f"{character.label} fails to turn off {name}.", tuple(steps))
    after = scene.changing(who, powers=tuple(on for on in character.powers if on is not power))
    return Move(after, f"{character.label} turns off {name}.", tuple(steps))


def change_form(scene: Period, who: int, slots: int, *, to_normal_mode: bool = False) -> Played:
    before = scene[who]
    ended = [on for on in before.powers if to_normal_mode and on.kind is Kind.OMEGA]
    powers = tuple(on for on in before.powers if on not in ended)
    after = replace(before, slots=whole(slots, "A#", 0), powers=powers)
    left = scene.rules.step(f"{count(after.slots_left, 'slot')} left.", note=notes.FORM_CHANGE)
    steps = (left, *(Step(f"The Omega {on.name} ends.") for on in ended))
    change = "drops to Normal Mode" if to_normal_mode else "changes form"
    return Move(scene.having(after), f"{before.label} {change}, with A# {slots}.", steps)


def end_turn(scene: Period, who: int) -> Played:
    afresh = scene.rules.step("The limits of a turn start afresh.", note=notes.TURN_SPAN)
    return Move(scene.changing(who, turn=()), f"{scene[who].label}'s turn ends.", (afresh,))


def next_period(scene: Period) -> Played:
    rested = scene.having(*(replace(one, spent=0, turn=()) for one in scene.combatants))
    period = scene.clock.period + 1
    return Move(rested.at(period=period), f"Period {period} begins, and all slots return.")


def _taking(scene: Period, who: int, action: Action) -> Period:
    """The scene once a character has taken an action, if the rules allow it."""
    character = scene[who]
    if not character.standing:
        raise RulesError(
            f"{character.label} is out, by the starter wounds, and cannot act.",
            topic=notes.STARTER_WOUNDS.id,
        )
    turn = character.turn
    retry = any(done.failed and done.name.casefold() == action.name.casefold() for done in turn)
    if action.speed is Speed.FULL and character.has_acted and not retry:
        turn = ()  # the next Full action opens the next turn
    if broken := objection(turn, action, character.slots, character.slots_left, scene.rules):
        topic = broken.note.id if broken.note else "powers" if retry else "periods"
        raise RulesError(f"{character.label} cannot: {broken}", topic=topic)
    if action.speed is Speed.SPECIAL and not action.failed:
        return scene
    scene = scene.changing(who, turn=(*turn, action), spent=character.spent + action.slots)
    if action.speed is Speed.SPECIAL or any(done.defends for done in scene[who].turn):
        return scene
    # Going on the offensive closes everyone else's finished turn.
    finished = (one for one in scene.combatants if one.id != who and one.has_acted)
    return scene.having(*(replace(one, turn=()) for one in finished))


def _counted(character: Character) -> int:
    if character.hits_left is None:
        raise RulesError(
            f"{character.label}'s Hits are blank, so none are counted.",
            topic=notes.STARTER_WOUNDS.id,
        )
    return character.hits_left


def _with_hits(scene: Period, who: int, left: int, text: str) -> Played:
    """A move that leaves a character this many Hits, and never fewer than none."""
    label, full, left = scene[who].label, scene[who].hits or 0, max(0, left)
    state = f"{label} has {left:,} of {count(full, 'Hit')} left."
    return Move(
        scene.changing(who, hits_taken=full - left),
        text if left else f"{text} {label} is out.",
        (scene.rules.step(state, note=notes.STARTER_WOUNDS),),
    )


def _leave(scene: Period, who: int, action: Action) -> Working:
    if action.speed is not Speed.REFLEX:  # no setting bears on the others
        return ()
    character = scene[who]
    return leave(character.turn, action, character.slots, character.slots_left, scene.rules)


def _paying(scene: Period, who: int, pool: str, amount: int) -> Period:
    return scene.having(spending(scene[who], pool, amount))


def _rolled(name: str, needed: Check, roll: int, *grounds: Step) -> Step:
    result = "succeeds" if needed.succeeds(roll) else "fails"
    text = f"{name}: {show_roll(roll)} against a target of {needed.target} {result}."
    return Step(text, strongest((*grounds, *needed.working)))
