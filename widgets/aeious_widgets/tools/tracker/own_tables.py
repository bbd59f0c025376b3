"""The table's own tables, rolled by hand."""

from collections.abc import Callable
from typing import Any

from aeious.core.dice import Amount, read_throw
from aeious.fights.engine.condition_moves import TABLE
from aeious.fights.engine.scene import Move
from aeious.outcomes import Lookup, lookup_step
from aeious_widgets.kit.form_parts import offer, section
from aeious_widgets.kit.inputs import digits_box, fold, menu, row
from aeious_widgets.live.tree import set_shown
from aeious_widgets.tools.tracker.one_offs import OneOffs
from aeious_widgets.tools.tracker.running_fight import RunningFight

_NOBODY = 0


class OwnTables:
    def __init__(
        self, tracker: RunningFight[Any, Any], once: OneOffs, make_move: Callable[..., None]
    ) -> None:
        self._tracker, self._once, self._make_move = tracker, once, make_move
        self._table, self._victim = menu("Table", []), menu("Its effects fall on", [])
        self._roll = self._once.option(digits_box("Your own roll", hint="auto"))
        controls = {"which": self._table, "on": self._victim, "own": self._roll}
        controls["roll"] = tracker.button("Roll on it", self._roll_on_it, "primary")
        self.form = fold("Roll on a table", section("table", controls, row(*controls.values())))
        self._picked = _NOBODY

    def show(self, picked: int = _NOBODY) -> None:
        scene = self._tracker.scene
        tables = scene.rules.tables(self._tracker.game.name)
        set_shown(self.form, bool(tables))
        if tables:
            offer(self._table, [(f"{one.heading} (d{one.die})", one.heading) for one in tables])
            everyone = [("Nobody", _NOBODY), *((one.label, one.id) for one in scene.combatants)]
            offer(self._victim, everyone, picked if picked not in (self._picked, _NOBODY) else None)
        self._picked = picked

    def _roll_on_it(self) -> None:
        tracker, heading = self._tracker, self._table.value
        tables = tracker.scene.rules.tables(tracker.game.name)
        table = next(one for one in tables if one.heading == heading)
        typed = {}
        if own := self._roll.value.strip():
            typed[TABLE] = read_throw(own, Amount(0, 1, table.die), "The roll")
        dice = self._once.dice(typed)
        if self._victim.value != _NOBODY:
            self._make_move(tracker.game.roll_table, self._victim.value, heading, dice)
            return
        lookup = Lookup(TABLE, dice.roll(TABLE, table.die), table)
        text = f"{heading}: {lookup.result.rstrip('.')}."
        self._make_move(lambda scene: Move(scene, text, (lookup_step(lookup),)))
