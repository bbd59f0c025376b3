"""A line of a fight's log. It records the outcome of a move, so opening a save replays no rule."""

import json
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Generic

from aeious.core.errors import RulesError, quoted
from aeious.core.stats import Stat, decoded, described
from aeious.core.working import Label, Shown, Step, Summary, Working
from aeious.fights.engine import pools
from aeious.fights.engine.scene import MOST_COMBATANTS, Game, Move, Scene, When, Who
from aeious.settings.ruleset import AS_WRITTEN

Record = dict[str, Any]
_LABEL = Stat(Label, "A label")


@dataclass(frozen=True, slots=True, eq=False)
class Entry(Shown, Generic[Who, When]):
    scene: Scene[Who, When]
    """How things stood afterwards. Scenes share whatever did not change."""
    json: str
    place: int
    """In its own fight, whose opening entry is 0."""
    size: int
    """Of its fight's log up to here, in bytes."""

    @property
    def text(self) -> str:
        return str(json.loads(self.json)["text"])

    @property
    def working(self) -> Working:
        return _working(json.loads(self.json))

    def summary(self) -> Summary:
        return Summary(self.text, self.working)


def record_of(move: Move[Who, When], before: Scene[Who, When] | None) -> Record:
    """What a move changed. With no scene before it, it opens a fight and carries the rules."""
    after = move.scene
    earlier = {one.id: one for one in before.combatants} if before else {}
    changes: dict[str, object] = dict.fromkeys(
        map(str, earlier.keys() - {c.id for c in after.combatants})
    )
    for one in after.combatants:
        if one is not earlier.get(one.id) and (fields := _changed(one, earlier.get(one.id))):
            changes[str(one.id)] = fields
    parts = {
        "working": [[step.text, step.label] for step in move.working],
        "clock": _changed(after.clock, before.clock if before else None),
        "combatants": changes,
    }
    opening = {} if before else {"rules": after.rules.differences()}
    record = {"text": move.text, **opening, **{name: part for name, part in parts.items() if part}}
    return dict(json.loads(compact(record)))


def entry_from(
    record: object, game: Game[Who, When], previous: Entry[Who, When] | None
) -> Entry[Who, When]:
    """Play and opening a file both come through here, so whatever was recorded can be opened."""
    if not (isinstance(record, dict) and isinstance(record.get("text"), str)):
        raise RulesError("It has no text.")
    _working(record)
    if "rules" in record:
        scene: Scene[Who, When] = Scene(AS_WRITTEN.changed(_table(record, "rules")), game.clock())
        place = size = 0
    elif previous is None:
        raise RulesError("The log does not begin with its rules.")
    else:
        scene, place, size = previous.scene, previous.place + 1, previous.size
    if "clock" in record:
        scene = scene.at(**decoded(game.clock, record["clock"]))
    if "combatants" in record:
        scene = _with_changes(scene, game, _table(record, "combatants"))
    text = compact(record)
    return Entry(scene, text, place, size + len(text) + len(",\n"))


def compact(value: object) -> str:
    """ASCII, so that its length is its size in bytes."""
    return json.dumps(value, separators=(",", ":"), default=vars)


def _with_changes(
    scene: Scene[Who, When], game: Game[Who, When], changes: Record
) -> Scene[Who, When]:
    everyone = {str(one.id): one for one in scene.combatants}
    for who, fields in changes.items():
        if fields is None:
            everyone.pop(who, None)
            continue
        values = decoded(game.combatant, fields)
        # Format 1 noted neither the size of a pool nor who joined together, but its log shows both.
        if known := everyone.get(who):
            everyone[who] = pools.changed(known, values)
        else:
            everyone[who] = game.combatant(**{"band": scene.clock.joined, **values})
        if str(everyone[who].id) != who or everyone[who].id > scene.clock.joined:
            raise RulesError(f"Combatant {quoted(who)} never joined the fight.")
        if len(everyone) > MOST_COMBATANTS:
            raise RulesError(f"A fight holds {MOST_COMBATANTS} combatants at most.")
    return Scene(scene.rules, scene.clock, tuple(sorted(everyone.values(), key=attrgetter("id"))))


def _changed(now: object, before: object) -> Record:
    earlier = vars(before) if before else {}
    return {k: v for k, v in vars(now).items() if k not in earlier or earlier[k] != v}


def _table(record: Record, name: str) -> Record:
    if not isinstance(record[name], dict):
        raise RulesError(f"Its {name} cannot be {described(record[name])}.")
    return dict(record[name])


def _working(record: Record) -> Working:
    lines = record.get("working", ())
    return tuple(Step(str(text), _LABEL.decode(label)) for text, label in lines)
