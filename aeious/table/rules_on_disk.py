"""The rules in force in a notebook: `house-rules.toml`, which people also edit by hand.

The table notes which file it last saw. If the file has changed since then, its rules are added and
played. If only the table has, the file is written. A file that cannot be read is never written.
"""

from contextlib import suppress
from itertools import count
from pathlib import Path
from zlib import crc32

from aeious.core.errors import RulesError
from aeious.settings.house_rules import load_rules, read_rules, rules_id, write_rules
from aeious.settings.ruleset import Ruleset
from aeious.table.folder import play_folder
from aeious.table.kinds import ABOUT
from aeious.table.ledger.changes import Change, together
from aeious.table.ledger.ledger import Unreadable
from aeious.table.moves import noting
from aeious.table.rule_moves import PUBLISHED, adding_rules, name_in, playing
from aeious.table.table import Table

EARLIER = "earlier-rules"
"""In the play folder, for files that were written by hand and hold comments that no set does."""
_SEEN = "rules file"


class RulesOnDisk:
    def __init__(self, table: Table, path: Path) -> None:
        self._table, self._path = table, path
        self._parsed: tuple[bytes, Ruleset] = b"", table.published
        self._last_settled = table.rules

    def settle(self) -> None:
        """Make the file and the table agree. A RulesError says why the table had to give way."""
        try:
            if self._take_in():
                self._write()
        except RulesError as error:
            self._adopt(self._parsed[1], self._parsed[0], str(error))
            raise
        finally:
            self._last_settled = self._table.rules

    def settle_move(self) -> None:
        """The same after the reader's own move, which is taken back if the file cannot follow."""
        table = self._table
        if table.rules == self._last_settled:
            return
        try:
            if not self._take_in():
                reason = table.ledger.unreadable[_SEEN].reason
                raise RulesError(f"{reason} That file is left as it is. Mend it or move it away.")
            self._write()
        except RulesError as error:
            table.take_back(next(iter(table.ledger.history)).id)
            raise RulesError(f"{error} The rules in force are unchanged.") from None
        finally:
            self._last_settled = table.rules

    def _take_in(self) -> bool:
        """Add and play the file's rules if they are news. False if it cannot be read."""
        table, content, trouble = self._table, b"", None
        try:
            content = self._content()
            rules = self._rules_in(content)
            if table.fields(ABOUT).get(_SEEN, _mark(b"")) != _mark(content):
                self._adopt(rules, content, f"{self._path.name} has changed.")
        except RulesError as error:
            trouble = Unreadable(self._path.name, str(error), content.decode(errors="replace"))
        table.ledger.set_aside(_SEEN, trouble)
        return trouble is None

    def _content(self) -> bytes:
        try:
            return self._path.read_bytes() if self._path.exists() else b""
        except OSError as error:
            raise RulesError(f"{self._path.name} cannot be read: {error.strerror}.") from None

    def _rules_in(self, content: bytes) -> Ruleset:
        if content != self._parsed[0]:
            self._parsed = content, read_rules(content, self._path.name)
        return self._parsed[1]

    def _adopt(self, rules: Ruleset, content: bytes, reason: str) -> None:
        table, seen = self._table, noting({_SEEN: _mark(content)})
        if rules == table.rules:
            table.apply(Change("", seen))
            return
        record, name = PUBLISHED, "the rules as written"
        if rules != table.published:
            # Two notebooks that both find it then make the same record.
            wanted = rules.title or f"From {self._path.name}"
            added = adding_rules(table, rules, wanted, f"file-{rules_id(rules)}")
            record, name = next(iter(added)), f"“{name_in(table, added)}”"
            table.apply(Change("", added))
        table.apply(together(f"{reason} Every page follows {name}.", playing(table, record)))
        table.apply(Change("", seen))

    def _write(self) -> None:
        try:
            if self._parsed[1] != self._table.rules:
                self._replace(*self._parsed)
        except OSError as error:
            raise RulesError(f"{self._path.name} cannot be written: {error.strerror}.") from None

    def _replace(self, old: bytes, old_rules: Ruleset) -> None:
        folder, wanted = play_folder(self._path.parent) / EARLIER, self._table.rules
        copies = sorted(folder.glob("*.toml"), key=lambda copy: -copy.stat().st_mtime_ns)
        is_by_hand = old not in (b"", write_rules(old_rules).encode())
        if is_by_hand and all(copy.read_bytes() != old for copy in copies):
            folder.mkdir(exist_ok=True)
            numbered = (folder / f"{self._path.stem}-{n}.toml" for n in count(1))
            next(path for path in numbered if not path.exists()).write_bytes(old)
        # Going back to rules that were written by hand brings their comments back too.
        by_hand = (copy.read_bytes() for copy in copies if _holds(copy, wanted))
        content = next(by_hand, write_rules(wanted).encode())
        fresh = self._path.with_name(f".{self._path.name}.new")
        fresh.write_bytes(content)
        fresh.replace(self._path)
        self._table.apply(Change("", noting({_SEEN: _mark(content)})))


def _holds(path: Path, rules: Ruleset) -> bool:
    with suppress(RulesError):
        return load_rules(path) == rules
    return False


def _mark(content: bytes) -> str:
    return f"{crc32(content):08x}"
