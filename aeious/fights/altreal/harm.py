"""What wounds and the passing of an instant do to an AltReal fighter."""

from dataclasses import replace

from aeious.altreal.health import countdown_step, death_countdown, wound
from aeious.core.working import Step, count
from aeious.fights.altreal.fighters import Combat, Fighter, present_iv
from aeious.fights.engine import pools
from aeious.fights.engine.conditions import endings, round_ended
from aeious.fights.engine.scene import Dice
from aeious.settings import altreal_notes as notes
from aeious.settings.ruleset import Ruleset

Harmed = tuple[Fighter, list[Step]]


def wounded(fighter: Fighter, ph: int, mh: int, pain: int, dice: Dice, rules: Ruleset) -> Harmed:
    hit = wound(fighter.monitors, ph, mh, pain, rules=rules)
    fighter, steps = counting_down(pools.changed(fighter, vars(hit.after)), dice, rules)
    return fighter, [*hit.working, *steps]


def set_bleeding(fighter: Fighter, amount: int) -> Harmed:
    """A critical's bleeding, which spares the instant in which it is dealt."""
    if not amount:
        return fighter, []
    step = Step(f"The wound will bleed {amount:,} PH an instant, from the next instant on.")
    return replace(fighter, fresh_bleeding=fighter.fresh_bleeding + amount), [step]


def counting_down(fighter: Fighter, dice: Dice, rules: Ruleset) -> Harmed:
    """Starts the death countdown of someone below 0 PH, with the roll "death"."""
    if fighter.ph >= 0 or fighter.countdown is not None:
        return fighter, []
    roll = dice.of(fighter).roll("death", rules.altreal.death_die)
    dying = replace(fighter, countdown=death_countdown(roll, rules=rules), fresh_countdown=True)
    return dying, [countdown_step(roll, 0, rules)]


def after_harm(scene: Combat, harmed: Fighter, *, simultaneous: bool = True) -> Combat:
    """The fallen lose their turns, all but one on the present IV if the harm came on that IV."""
    if not harmed.standing and scene[harmed.id].standing:
        tied = simultaneous and harmed.next_iv == present_iv(scene)
        harmed = replace(harmed, next_iv=harmed.next_iv if tied else None, held=0, evading=False)
    return scene.having(harmed)


def instant_over(fighter: Fighter, dice: Dice, rules: Ruleset) -> Harmed:
    """Per-instant damage and the countdown, then a fresh start."""
    steps = []
    if fighter.countdown and not fighter.fresh_countdown:
        fighter = replace(fighter, countdown=fighter.countdown - 1)
        left = count(fighter.countdown or 0, "instant")
        steps.append(Step(f"{left} to live." if fighter.countdown else "Death comes."))
    if fighter.bleeds and fighter.bleeding:
        steps.append(Step(f"Bleeding takes {fighter.bleeding:,} PH."))
        fighter, effects = wounded(fighter, fighter.bleeding, 0, 0, dice, rules)
        steps += effects
    if fighter.bleeds and fighter.fresh_bleeding:
        steps.append(Step("This instant's critical does no damage yet."))
    if fighter.held:
        steps.append(rules.step("An unused held action is lost.", note=notes.HOLDING))
    counted = round_ended(fighter)
    rested = replace(
        counted,
        next_iv=counted.first_turn(rules),
        bleeding=fighter.total_bleeding,
        fresh_bleeding=0,
        fresh_countdown=False,
        held=0,
        evading=False,
        free_used=(),
    )
    named = (replace(step, text=f"{fighter.label}: {step.text}") for step in steps)
    return rested, [*named, *endings(fighter, counted)]
