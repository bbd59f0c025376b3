"""The table's own tables, rolled by hand."""

from typing import Any

from aeious.fights.engine.condition_moves import TABLE
from aeious.fights.engine.scene import Dice, Move, Scene, When, Who
from aeious.outcomes import Lookup, lookup_step
from aeious_widgets.kit.form_parts import offer, section
from aeious_widgets.kit.inputs import fold, menu, row
from aeious_widgets.live.tree import set_shown
from aeious_widgets.tools.tracker.own_rolls import OwnRolls
from aeious_widgets.tools.tracker.running_fight import RunningFight

_NOBODY = 0


def roll_for_nobody(scene: Scene[Who, When], game: str, name: str, dice: Dice) -> Move[Who, When]:
    table = {one.heading: one for one in scene.rules.tables(game)}[name]
    lookup = Lookup(TABLE, dice.roll(TABLE, table.die), table)
    return Move(scene, f"{name}: {lookup.result.rstrip('.')}.", (lookup_step(lookup),))


class OwnTables:
    def __init__(self, tracker: RunningFight[Any, Any], rolls: OwnRolls[Any, Any]) -> None:
        self._tracker, self._rolls = tracker, rolls
        self._table, self._victim = menu("Table", []), menu("Apply its effects to", [])
        controls = {"which": self._table, "on": self._victim}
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
        tracker, name, who = self._tracker, self._table.value, self._victim.value
        if who == _NOBODY:
            self._rolls.play(f"{name}.", roll_for_nobody, game=tracker.game.name, name=name)
        else:
            about = f"{name}, for {tracker.scene[who].label}."
            self._rolls.play(about, tracker.game.roll_table, who=who, name=name)
