"""A line of a fight's log. It records the outcome of a move, so opening a save replays no rule."""

import json
from dataclasses import dataclass, replace
from typing import Generic

from aeious.core.errors import RulesError
from aeious.core.stats import Stat
from aeious.core.working import Label, Shown, Step, Summary, Working
from aeious.fights.engine.deeds import Deed
from aeious.fights.engine.replay import Record, Replay
from aeious.fights.engine.scene import Game, Move, Scene, When, Who
from aeious.settings.formats import rules_in_a_log
from aeious.settings.ruleset import AS_WRITTEN

_LABEL = Stat(Label, "A label")
_DEED = Stat(Deed, "A deed")
_LABELS = tuple(label.value for label in Label)
_COMPACT = json.JSONEncoder(separators=(",", ":"), default=vars, check_circular=False)
BETWEEN_ENTRIES = len(",\n")
SCENE_EVERY = 200
"""Every so many entries, one gets its scene at once, so that no undo has more to replay."""


@dataclass(slots=True, eq=False)
class Entry(Shown, Generic[Who, When]):
    json: str
    place: int
    """In its own fight, whose opening entry is 0."""
    size: int
    """Of its fight's log up to here, in bytes."""
    game: Game[Who, When]
    source: "Scene[Who, When] | Entry[Who, When]"
    """Its scene, or until that is asked for, the entry before it."""

    @property
    def scene(self) -> Scene[Who, When]:
        """How things stood afterwards."""
        entry, lines = self, []
        while isinstance(entry.source, Entry):
            lines.append(entry.json)
            entry = entry.source
        if not lines:
            return entry.source
        replay = Replay(self.game, entry.source)
        for line in reversed(lines):
            replay.apply(json.loads(line))
        self.source = scene = replay.scene()
        return scene

    @property
    def text(self) -> str:
        return str(json.loads(self.json)["text"])

    @property
    def working(self) -> Working:
        return _working(json.loads(self.json))

    @property
    def deed(self) -> Deed | None:
        """What the players may know of it."""
        return _deed(json.loads(self.json)) if '"deed":' in self.json else None

    def summary(self) -> Summary:
        return Summary(self.text, self.working)


def record_of(move: Move[Who, When], before: Scene[Who, When] | None) -> Record:
    """What a move changed. With no scene before it, it opens a fight and carries the rules."""
    parts = {
        "working": [[step.text, step.label] for step in move.working],
        "deed": _witnessed(move, before),
    }
    opening = {} if before else rules_in_a_log(move.scene.rules)
    record = {"text": move.text, **opening, **{name: part for name, part in parts.items() if part}}
    return dict(json.loads(compact(record | changes_between(before, move.scene))))


def changes_between(before: Scene[Who, When] | None, after: Scene[Who, When]) -> Record:
    """The new values of whatever differs. One who has left is None."""
    earlier = {one.id: one for one in before.combatants} if before else {}
    changes: dict[str, object] = dict.fromkeys(
        map(str, earlier.keys() - {c.id for c in after.combatants})
    )
    for one in after.combatants:
        if one is not earlier.get(one.id) and (fields := _changed(one, earlier.get(one.id))):
            changes[str(one.id)] = fields
    clock = _changed(after.clock, before.clock if before else None)
    return {name: part for name, part in (("clock", clock), ("combatants", changes)) if part}


class Reader(Generic[Who, When]):
    """Play and opening a file both come through here, so whatever was recorded can be opened."""

    def __init__(self, game: Game[Who, When], last: Entry[Who, When] | None = None) -> None:
        self._game, self.last = game, last
        self._replay = Replay(game, last.scene if last else Scene(AS_WRITTEN, game.clock()))

    def read(self, record: object) -> Entry[Who, When]:
        """The entry that follows the last. All of the record is checked now."""
        if not (isinstance(record, dict) and isinstance(record.get("text"), str)):
            raise RulesError("It has no text.")
        for _, label in record.get("working", ()):
            if label not in _LABELS:
                _LABEL.decode(label)
        _deed(record)
        if self.last is None and "rules" not in record:
            raise RulesError("The log does not begin with its rules.")
        self._replay.apply(record)
        before = None if "rules" in record else self.last
        place = before.place + 1 if before else 0
        source = before if before and place % SCENE_EVERY else self._replay.scene()
        text = compact(record)
        size = (before.size if before else 0) + len(text) + BETWEEN_ENTRIES
        self.last = Entry(text, place, size, self._game, source)
        return self.last


def compact(value: object) -> str:
    """ASCII, so that its length is its size in bytes."""
    return _COMPACT.encode(value)


def _changed(now: object, before: object) -> Record:
    earlier = vars(before) if before else {}
    return {k: v for k, v in vars(now).items() if k not in earlier or earlier[k] != v}


def _working(record: Record) -> Working:
    lines = record.get("working", ())
    return tuple(Step(str(text), _LABEL.decode(label)) for text, label in lines)


def _deed(record: Record) -> Deed | None:
    return _DEED.decode(record["deed"]) if "deed" in record else None


def _witnessed(move: Move[Who, When], before: Scene[Who, When] | None) -> Deed | None:
    """What was done out of sight stays a secret, even once its doer is revealed."""
    if not (move.deed and before):
        return None
    concerned = (move.scene[who] for who in (move.deed.who, move.deed.whom) if who)
    is_seen = all(one.in_sight for one in concerned)
    return replace(move.deed, time=before.clock.now) if is_seen else None
