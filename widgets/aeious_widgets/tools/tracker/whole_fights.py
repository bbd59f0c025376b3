"""Starting a fight, saving its file, and going back to an earlier one."""

from typing import Generic

from aeious import RulesError
from aeious.fights.engine.scene import When, Who
from aeious.table import samples
from aeious.table.fight_records import MOST_FIGHTS, FightRecord
from aeious.table.fights import choosing_fight, deleting_fight, starting_fight
from aeious.table.ledger.changes import Change
from aeious_widgets.kit.form_parts import advice, offer, section
from aeious_widgets.kit.inputs import fold, menu, row
from aeious_widgets.live.markup import Content
from aeious_widgets.live.tree import name_controls, set_shown
from aeious_widgets.tools.tracker.running_fight import RunningFight


class WholeFights(Generic[Who, When]):
    """The tracker places the three buttons, and the fold `earlier`."""

    def __init__(self, tracker: RunningFight[Who, When]) -> None:
        self._tracker = tracker
        self.example = tracker.button("Load example", self._load_example)
        self.new = tracker.button("New fight", self._begin)
        self.save = tracker.button("Save to a file", self._save)
        name_controls({"example": self.example, "new": self.new, "save": self.save})
        self._menu = menu("Fight", [])
        back = tracker.button("Go back to it", self._go_back, "primary")
        delete = tracker.button("Delete it", self._delete)
        controls = {"which": self._menu, "back": back, "delete": delete}
        bound = advice(
            f"Your table keeps up to {MOST_FIGHTS} fights. None is deleted unless you delete it."
        )
        self.earlier = fold(
            "Earlier fights", section("fights", controls, row(*controls.values()), bound)
        )

    def draw(self) -> None:
        table, present = self._tracker.table, self._tracker.present.place
        options = []
        for number, fight in enumerate(table.fights(self._tracker.game.name), start=1):
            for place, tip in reversed([*enumerate(fight.versions(table.logs[fight.record]))]):
                if (fight.record, tip) != present:
                    version = f" (version {place + 1})" if place else ""
                    options.append((f"{number}. {fight.name}{version}", f"{fight.record}/{tip}"))
        newest_first = options[::-1]
        is_new = bool(options) and newest_first[0] not in self._menu.options
        offer(self._menu, newest_first, prefer=newest_first[0][1] if is_new else None)
        set_shown(self.earlier, bool(options))

    def _load_example(self) -> Change:
        tracker, game = self._tracker, self._tracker.fight.game
        edits = starting_fight(tracker.table, game, samples.example(game), tracker.rules)
        return Change("The example fight begins.", edits)

    def _begin(self) -> Change | Content:
        if self._tracker.present.record is None:
            return "This fight is still empty."
        return Change("A new fight begins.", choosing_fight(self._tracker.game.name, None))

    def _save(self) -> Content:
        tracker, record = self._tracker, self._tracker.present.record
        saved = record.saved(tracker.fight) if record else tracker.fight.save()
        try:
            return tracker.host.offer(f"{tracker.game.name}-fight.json", saved)
        except OSError as error:
            raise RulesError(f"It could not be saved: {error.strerror}.") from None

    def _chosen(self) -> tuple[FightRecord, str]:
        table = self._tracker.table
        record, _, tip = str(self._menu.value).partition("/")
        fight = table.thing(record)
        if not (isinstance(fight, FightRecord) and tip in fight.versions(table.logs[record])):
            raise RulesError("That fight has changed in another tab. Choose it again.")
        return fight, tip

    def _go_back(self) -> Content:
        change = self._tracker.present.going_back(*self._chosen())
        self._tracker.make(change)  # which alters no record, for another version of this fight
        return change.text

    def _delete(self) -> Change:
        fight, tip = self._chosen()
        edits = deleting_fight(self._tracker.table, fight, tip)
        return Change(f"Deleted the fight with {fight.name}.", edits)
