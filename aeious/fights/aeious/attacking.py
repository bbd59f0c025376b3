"""An attack in an AEIOUS fight."""

from dataclasses import replace

from aeious.combat import Exchange, exchange, is_critical, is_fumble
from aeious.core.errors import RulesError
from aeious.core.working import Step, count
from aeious.fights.aeious.actions import paying, rolled, taking
from aeious.fights.aeious.characters import Character, Period, Played
from aeious.fights.aeious.effects import action_lands, who_is_out
from aeious.fights.aeious.harm import with_hits
from aeious.fights.engine.ambush import in_the_open
from aeious.fights.engine.chosen_options import chosen
from aeious.fights.engine.condition_moves import with_endings
from aeious.fights.engine.conditions import affected, influences, on_blows
from aeious.fights.engine.deeds import Act, Deed, Outcome, open_rolls
from aeious.fights.engine.scene import Dice, Move
from aeious.outcomes import (
    damage_under,
    dealing,
    effect_step,
    house_rule,
    looked_up,
    lookup_step,
    on_the_blow,
    sum_in_words,
    tables_for,
)
from aeious.period import ATTACK, DEFEND
from aeious.settings import aeious_notes as notes
from aeious.settings.fight_content import CRITICAL, FUMBLE, HIT, LOCATION
from aeious.settings.ruleset import Ruleset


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
    scene, revealed = in_the_open(scene, who, target)
    attacker, defender = scene[who], scene[target]
    after = paying(taking(scene, who, ATTACK), who, "luck", attack_luck).changing(
        who, target=target
    )
    options = {"no defence": not defended, "Luck on the attack": attack_luck}
    can_dodge = defended and defender.slots_left
    steps = [*chosen(options | {"Luck on the dodge": dodge_luck if can_dodge else 0}), *revealed]
    if not defender.standing:
        text = f"{defender.label} is out, and cannot defend."
        steps.append(scene.rules.step(text, note=notes.STARTER_WOUNDS))
    elif defended and not (defender.slots_left or defender.surprised):
        steps.append(Step(f"{defender.label} has no slots left, and cannot defend."))
    elif can_dodge:
        after = paying(taking(after, target, DEFEND), target, "luck", dodge_luck)
    luck = {"attack_luck": attack_luck, "dodge_luck": dodge_luck}
    blow = exchange_between(attacker, defender, scene.rules, dodges=bool(can_dodge), **luck)
    steps += influences(attacker, scene.rules, "offence", "minuses", "hits_dealt")
    guards = ("defence", "dodge") if can_dodge else ("defence",)
    steps += influences(defender, scene.rules, *guards, rolls=bool(can_dodge))

    dice = dice.of(attacker)
    rolls = [dice.roll("attack")]
    opposed = scene.rules.step("", note=notes.COMBAT_VALUES)
    steps.append(rolled("Attack", blow.attack, rolls[0], opposed))
    hit = blow.attack.succeeds(rolls[0])
    if hit and blow.dodge:
        rolls.append(dice.of(defender).roll("dodge"))
        steps.append(rolled("Dodge", blow.dodge, rolls[1], opposed))
    lands = blow.lands(*rolls)
    result = "it lands" if lands else "it is dodged" if hit else "it misses"
    text = f"{attacker.label} attacks {defender.label}: {result}."
    move = Move(after, text, tuple(steps))
    if lands:
        move = _landed(move, attacker, defender, dice, critical=is_critical(rolls[0]))
    elif is_fumble(rolls[0]):
        move = _fumbled(move, attacker, dice)
    outcome = Outcome.SUCCESS if lands else Outcome.DODGED if hit else Outcome.FAILURE
    deed = Deed(Act.ATTACK, who, target, outcome, rolls=open_rolls(tuple(steps)))
    return replace(with_endings(scene, move), deed=deed)


def exchange_between(
    attacker: Character, defender: Character, rules: Ruleset, *, dodges: bool, **luck: int
) -> Exchange:
    """With their conditions."""
    (ours, on_attack), (theirs, on_dodge) = attacker.in_combat(rules), defender.in_combat(rules)
    values = ours.offence, theirs.defence, theirs.dodge if dodges else None, ours.minuses
    return exchange(*values, modifiers=(on_attack, on_dodge), **luck, rules=rules)


def _landed(
    move: Played, attacker: Character, defender: Character, dice: Dice, *, critical: bool
) -> Played:
    """The tables are rolled, the Hits are taken, and then every other effect falls."""
    scene, rules = move.scene, move.scene.rules
    uses = (LOCATION, HIT, CRITICAL) if critical else (LOCATION, HIT)
    lookups = looked_up(tables_for(rules, attacker.game, *uses), dice.throw)
    from_rows = (one for lookup in lookups for one in lookup.carried)
    dealt = dealing((*on_blows(attacker, rules), *from_rows), dice.throw)
    usual = affected(attacker, rules).hits_dealt
    hits, steps = damage_under(usual, dealt), [*move.working]
    if critical and rules.tables(attacker.game, CRITICAL):
        steps.append(rules.step("An attack that lands on 01 is a critical.", note=notes.CRITICALS))
    steps += map(lookup_step, lookups)
    if changes := on_the_blow(dealt):
        total = f"Hits dealt: {usual:,}{sum_in_words(changes)}: {count(hits, 'Hit')}."
        steps += [*map(effect_step, changes), house_rule(total)]
    if defender.hits_left:
        move = with_hits(scene, defender.id, defender.hits_left - hits, move.text)
        steps += move.working
    after, effects = action_lands(move.scene, attacker.id, defender.id, dealt)
    return Move(after, move.text + who_is_out(move.scene, after), (*steps, *effects))


def _fumbled(move: Played, attacker: Character, dice: Dice) -> Played:
    lookups = looked_up(tables_for(move.scene.rules, attacker.game, FUMBLE), dice.throw)
    if not lookups:
        return move
    dealt = dealing((one for lookup in lookups for one in lookup.carried), dice.throw)
    after, effects = action_lands(move.scene, attacker.id, attacker.id, dealt)
    fumble = move.scene.rules.step("An attack roll of 00 is a fumble.", note=notes.CRITICALS)
    steps = (fumble, *map(lookup_step, lookups), *effects)
    return Move(after, move.text + who_is_out(move.scene, after), (*move.working, *steps))
