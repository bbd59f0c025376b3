"""A game's present fight as one tab plays it, kept in step with the table."""

from typing import Generic

from aeious.fights.engine.fight import Fight
from aeious.fights.engine.scene import Game, When, Who
from aeious.settings.ruleset import Ruleset
from aeious.table.backup_file import last_backup
from aeious.table.fight_logs import Extent
from aeious.table.fight_records import FightRecord, Version
from aeious.table.fights import choosing_fight, keeping_fight, name_for, present_fight
from aeious.table.kinds import ABOUT
from aeious.table.ledger.changes import Change, PastChange
from aeious.table.table import Table

MOST_LINES = 2000
MOST_WASTE = 200_000
"""Past either, the log is written again as one line. Waste is the bytes of what was undone."""


class PresentFight(Generic[Who, When]):
    """Play in `fight`, and then call `keep`. It follows the table only in `catch_up`."""

    def __init__(self, table: Table, game: Game[Who, When], rules: Ruleset) -> None:
        """`rules` are those of the empty fight that stands in while the table has none."""
        self._table, self._game, self._rules = table, game, rules
        self._id = ""
        self._version = self._empty()
        self.catch_up()

    @property
    def fight(self) -> Fight[Who, When]:
        return self._version.fight

    @property
    def record(self) -> FightRecord | None:
        found = self._table.thing(self._id)
        return found if isinstance(found, FightRecord) else None

    @property
    def place(self) -> tuple[str, str]:
        """Its record, and the last line of its version."""
        return self._id, self._version.tip

    @property
    def damage(self) -> str:
        """Why some of its log cannot be read, unless the reader has discarded that part."""
        damage = self._version.damage
        return damage.reason if damage and not self._table.has_discarded(damage.content) else ""

    @property
    def has_other_versions(self) -> bool:
        return len(self._versions_of(self.record)) > 1

    @property
    def is_behind(self) -> bool:
        record = present_fight(self._table, self._game.name)
        tips = self._versions_of(record)
        return self.place != ((record.record, tips[0]) if record and tips else ("", ""))

    def catch_up(self) -> None:
        record = present_fight(self._table, self._game.name)
        if not (record and (tips := self._versions_of(record))):
            self._id, self._version = "", self._empty()
            return
        if record.record != self._id:
            self._id, self._version = record.record, Version(self._game, record.name)
        if tips[0] != self._version.tip:
            self._version.read_to(self._table.logs[self._id], tips[0])

    def keep(self, tool: str) -> None:
        """Write what was played. The first move of an empty fight adds it to the table."""
        if (record := self.record) is None:
            change = Change(self.fight.latest.text, keeping_fight(self._table, self.fight))
            try:
                self._table.apply(change, tool=tool)
            finally:
                self.catch_up()
            return
        self._write(record)
        # The second field makes the record count as changed since the last backup.
        fields = {"name": name_for(self.fight.scene), "played": last_backup(self._table) or None}
        if any(self._table.fields(self._id).get(name) != fields[name] for name in fields):
            self._table.apply(Change("", {self._id: fields}))

    def going_back(self, record: FightRecord, tip: str) -> Change:
        """To an earlier fight. Another version is shown by making it the one played last."""
        if tip != self._versions_of(record)[0]:
            version = Version(self._game, record.name).read_to(self._table.logs[record.record], tip)
            self._write(record, version)
        text = f"Went back to the fight with {record.name}."
        return Change(text, choosing_fight(self._game.name, record.record))

    def change_to_undo(self, last: PastChange | None) -> PastChange | None:
        """The tracker's last change to the table, if Undo should take that back and not a move."""
        if last is None:
            return None
        is_latest = last.stamp > self._version.tip
        if self._id not in (last.after.get(ABOUT) or {}).values():
            return last if is_latest else None
        displaced_a_fight = any(last.before[ABOUT].values())
        return last if not self.fight.can_undo or (is_latest and displaced_a_fight) else None

    def change_to_redo(self, undoing: PastChange | None) -> PastChange | None:
        """The same for Redo, given the change that its last Undo made. New play forfeits it."""
        if undoing is None or (self.fight.can_redo and undoing.stamp < self._version.tip):
            return None
        for line in self._table.logs[self._id].back_from(self._version.tip):
            if line.stamp < undoing.stamp:
                break
            if line.extent != Extent.STEP:
                return None
        return undoing

    def _write(self, record: FightRecord, other: Version[Who, When] | None = None) -> None:
        version = other or self._version
        fight, follows = version.fight, version.tip
        extent, line = Extent.MORE if fight.has_new_play else Extent.STEP, fight.changes()
        if version.damage:  # a fresh start, so that the lines which cannot be read stay as they are
            follows, version.damage = "", None
        if not follows or version.lines > MOST_LINES or version.size > 2 * fight.size + MOST_WASTE:
            extent, line = Extent.WHOLE, fight.line_from(0)
            version.lines = version.size = 0
        version.tip = self._table.logs.write(record.game, record.record, extent, line, follows)
        version.lines += 1
        version.size += len(line)

    def _versions_of(self, record: FightRecord | None) -> list[str]:
        return record.versions(self._table.logs[record.record]) if record else []

    def _empty(self) -> Version[Who, When]:
        version = Version(self._game, "")
        version.fight = Fight(self._game, rules=self._rules)
        return version
