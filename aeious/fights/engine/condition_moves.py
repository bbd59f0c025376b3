"""The GM's moves with conditions and tables, in either game. None of them takes a turn."""

from dataclasses import replace

from aeious.core.errors import RulesError, known, quoted
from aeious.fights.engine import conditions
from aeious.fights.engine.scene import Dice, Move, Scene, When, Who
from aeious.outcomes import Lookup, house_rule
from aeious.settings.effect_reading import read_duration
from aeious.settings.fight_content import NamedCondition

TABLE = "table"
"""The name of the roll on a table that is rolled by hand."""


def put_on(
    scene: Scene[Who, When],
    who: int,
    name: str,
    *,
    lasts: str = "",
    effects: str | None = None,
    begun: bool = False,
) -> Move[Who, When]:
    """A condition of the house rules, or with `effects`, even blank ones, one that is made up."""
    before, rules = scene[who], scene.rules
    if effects is None:
        named = rules.condition(before.game, name)
    elif name.strip():
        named = NamedCondition(game=before.game, name=name, effects=effects)  # type: ignore[arg-type]
    else:
        raise RulesError("A condition needs a name.")
    new = conditions.active(named, rules, read_duration(lasts, named.game) if lasts else None)
    after = conditions.with_condition(before, new, rules, begun=begun)
    now = conditions.condition_on(after, new.name)
    if after == before:
        raise RulesError(f"{before.label} already has {now}. The same one does not stack.")
    does = house_rule(f"{now.name}: {now.in_words() or 'it changes no number'}.")
    return Move(scene.having(after), f"{after.label} has {now}.", (does,))


def take_off(scene: Scene[Who, When], who: int, name: str) -> Move[Who, When]:
    gone = conditions.condition_on(scene[who], name)
    after = conditions.without_condition(scene[who], name)
    return Move(scene.having(after), conditions.ending(gone, after))


def set_time(scene: Scene[Who, When], who: int, name: str, lasts: str) -> Move[Who, When]:
    """`lasts` is such as "3 turns" or "until removed"."""
    after = conditions.with_time(scene[who], name, read_duration(lasts, scene[who].game))
    if after == scene[who]:
        raise RulesError("Nothing has been changed.")
    return Move(scene.having(after), f"{after.label} has {conditions.condition_on(after, name)}.")


def fight_over(move: Move[Who, When]) -> Move[Who, When]:
    """The move that ends a fight also ends every condition but those that last until removed."""
    everyone = move.scene.combatants
    after = [replace(one, conditions=one.lasting_conditions) for one in everyone]
    return with_endings(move.scene, replace(move, scene=move.scene.having(*after)))


def with_endings(before: Scene[Who, When], move: Move[Who, When]) -> Move[Who, When]:
    """With a step for each condition that has ended."""
    bearers = (one for one in before.combatants if one.conditions)
    steps = (step for one in bearers for step in conditions.endings(one, move.scene[one.id]))
    return replace(move, working=(*move.working, *steps))


def rolled_by_hand(scene: Scene[Who, When], who: int, name: str, dice: Dice) -> tuple[Lookup, str]:
    """The row that the table with this heading gives, and the log's line for it."""
    tables = {one.heading: one for one in scene.rules.tables(scene[who].game)}
    if not tables:
        raise RulesError(f"There is no table {quoted(name)}: this fight's house rules have none.")
    exact = next((one for one in tables if one.casefold() == name.strip().casefold()), name)
    table = tables[known(exact, tables, "table")]
    lookup = Lookup(TABLE, dice.roll(TABLE, table.die), table)
    return lookup, f"{table.heading}, for {scene[who].label}: {lookup.result.rstrip('.')}."
