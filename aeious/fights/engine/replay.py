"""Applies a log's records, checking each, and makes a Scene only when one is asked for.

Making the frozen combatants anew after each line would be most of the time that opening takes.
"""

from operator import attrgetter
from typing import Any, Generic

from aeious.core.errors import RulesError, quoted
from aeious.core.stats import decoded, described
from aeious.fights.engine import pools
from aeious.fights.engine.scene import MOST_COMBATANTS, Game, Scene, When, Who, pools_of
from aeious.settings.formats import logged_rules

Record = dict[str, Any]


class Replay(Generic[Who, When]):
    """After it has refused a record, it is of no further use."""

    def __init__(self, game: Game[Who, When], scene: Scene[Who, When]) -> None:
        self._game = game
        self._made: dict[str, Who] = {}
        self._changed: dict[str, Record] = {}
        """By id, the stats of those who have changed since they were last made."""
        self._pools = pools_of(game.combatant())
        self._seen: dict[tuple[str, str], object] = {}
        self._stand_at(scene)

    def apply(self, record: Record) -> None:
        if "rules" in record:
            rules = logged_rules(_table(record, "rules"), record.get("rules_format"))
            self._stand_at(Scene(rules, self._game.clock()))
        if "clock" in record:
            self._clock.update(decoded(self._game.clock, record["clock"]))
        if "combatants" in record:
            for who, fields in _table(record, "combatants").items():
                if fields is None:
                    self._made.pop(who, None)
                    self._changed.pop(who, None)
                else:
                    self._change(who, self._decoded(fields))

    def scene(self) -> Scene[Who, When]:
        """It shares with the scene before it whoever did not change."""
        self._made |= {who: self._game.combatant(**now) for who, now in self._changed.items()}
        self._changed = {}
        everyone = tuple(sorted(self._made.values(), key=attrgetter("id")))
        return Scene(self._rules, self._game.clock(**self._clock), everyone)

    def _stand_at(self, scene: Scene[Who, When]) -> None:
        self._rules, self._clock = scene.rules, dict(vars(scene.clock))
        self._made = {str(one.id): one for one in scene.combatants}
        self._changed = {}

    def _change(self, who: str, values: Record) -> None:
        if who in self._made:
            self._changed[who] = dict(vars(self._made.pop(who)))
        # Format 1 noted neither the size of a pool nor who joined together, but its log shows both.
        if stats := self._changed.get(who):
            stats.update(values, **pools.sizes(self._pools, stats, values))
        else:
            newcomer = self._game.combatant(**{"band": self._clock["joined"], **values})
            stats = self._changed[who] = dict(vars(newcomer))
            if len(self._made) + len(self._changed) > MOST_COMBATANTS:
                raise RulesError(f"A fight holds {MOST_COMBATANTS} combatants at most.")
        if str(stats["id"]) != who or stats["id"] > self._clock["joined"]:
            raise RulesError(f"Combatant {quoted(who)} never joined the fight.")

    def _decoded(self, fields: object) -> Record:
        """As `decoded` gives them. A log repeats a few values, so each is checked only once."""
        if not isinstance(fields, dict):
            return decoded(self._game.combatant, fields)
        values = {}
        for name, value in fields.items():
            if (key := (name, repr(value))) not in self._seen:
                self._seen[key] = decoded(self._game.combatant, {name: value})[name]
            values[name] = self._seen[key]
        return values


def _table(record: Record, name: str) -> Record:
    table = record[name]
    if not isinstance(table, dict):
        raise RulesError(f"Its {name} cannot be {described(table)}.")
    return table
